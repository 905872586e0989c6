"""A recursive-descent parser for arithmetic as it is written by hand.

sum     = product { ("+" | "-") product }
product = signed { ["*" | "x" | "/"] signed }     so 3/4 v is (3/4)·v
signed  = ("+" | "-") signed | atom ["%"] ["^" signed]
atom    = number | unknown | "(" sum ")" | function atom
"""

import math
import re
from dataclasses import replace

from tui_mdp.expr import arithmetic
from tui_mdp.expr.tree import (
    Extreme,
    Function,
    Negative,
    Node,
    Power,
    Product,
    Quantity,
    Quotient,
    Sum,
    Unknown,
)
from tui_mdp.expr.tree_value import FUNCTIONS
from tui_mdp.expr.typed import numerals
from tui_mdp.expr.typed.notation import Unreadable, closing
from tui_mdp.expr.typed.spellings import Spellings
from tui_mdp.expr.typed.traced import TracedText
from tui_mdp.expr.values import Number, shorten

MAX_DEPTH = 50  # of brackets, signs and powers

_CONSTANTS = dict.fromkeys(["∞", "inf", "infty", "infinity", "infinite"], math.inf)
_CONSTANTS |= dict.fromkeys(["undefined", "nan"], math.nan)
_KEYWORD = re.compile(
    rf"[∞√]|\\?(?ai:inf(?:inity|inite|ty)?|undefined|nan|max|min|ln|{'|'.join(FUNCTIONS)})(?![^\W\d])"
    r"|e(?!\w)"
)
_BRACKETS_OPTIONAL = {"√": "sqrt", "sqrt": "sqrt", "ln": "log", "log": "log"}
_WORD = re.compile(r"\\?[^\W\d_]\w*")
_TIMES = re.compile(r"[xX](?= ?[\d.(√∞¼-¾⅐-⅞]| [^\W\d])|(?<= )[xX](?= [-+]\S)")


def parse(typed: TracedText, spellings: Spellings) -> Node:
    """The tree of a tidied text. Each node has its span in the text as it was typed."""
    return _Parser(typed, spellings, depth=0).whole()


class _Parser:
    """A reader of one text, or of the inside of one bracket, with a method for each rule."""

    def __init__(self, typed: TracedText, spellings: Spellings, depth: int) -> None:
        self._typed, self._text, self._at = typed, typed.text, 0
        self._spellings = spellings
        self._depth = depth
        self._number_end = -1

    def whole(self) -> Node:
        """The tree of all the text."""
        node = self._sum()
        if self._peek():
            raise Unreadable("A bracket is closed that was never opened. Remove it, or add its (.")
        return node

    def _inner(self, inside: TracedText) -> Node:
        return _Parser(inside, self._spellings, self._depth).whole()

    def _from(self, start: int, node: Node) -> Node:
        """The node, spanning from this position to what has just been read."""
        return replace(node, span=self._typed.span(start, self._at))

    def _peek(self) -> str:
        self._at += self._text.startswith(" ", self._at)
        return self._text[self._at : self._at + 1]

    def _take(self, symbols: str) -> str:
        """Consume and return the next character if it is one of these, or else return ""."""
        if (symbol := self._peek()) and symbol in symbols:
            self._at += 1
            return symbol
        return ""

    def _sum(self) -> Node:
        """Read terms that are joined by + and −."""
        start, terms = self._at, [self._product()]
        while sign := self._take("+-"):
            sign_at, term = self._at - 1, self._product()
            terms.append(term if sign == "+" else self._from(sign_at, Negative(term)))
        return terms[0] if len(terms) == 1 else self._from(start, Sum(tuple(terms)))

    def _product(self) -> Node:
        """Read factors that are multiplied, divided or written side by side."""
        start, node = self._at, self._signed()
        factors = [node]
        while self._peek() not in ("", "+", "-", ")"):
            if _TIMES.match(self._text, self._at) and not self._unknown():
                self._at += 1
            if self._take("*/") == "/":
                node = self._from(start, Quotient(node, self._signed()))
                factors = [node]
            else:
                factors.append(self._signed())
                node = self._from(start, Product(tuple(factors)))
        return node

    def _signed(self) -> Node:
        """Read one factor, with any sign before it and any % or power after it."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable("That is nested too deeply. Work out the inner part first.")
        start = self._at
        if sign := self._take("+-"):
            node = self._signed()
            if sign == "-":
                node = self._from(start, Negative(node))
        else:
            node = self._atom()
            if self._take("%"):
                node = self._from(start, _hundredth_of(node))
                self._number_end = self._at
            if self._take("^"):
                node = self._from(start, Power(node, self._signed()))
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        """Read a number, an unknown, a function's call or a bracket."""
        if self._peek() == "(":
            return self._inner(self._bracketed())
        start = self._at
        if (number := self._number()) is not None:
            return self._from(start, Quantity(number))
        keyword, unknown = _KEYWORD.match(self._text, self._at), self._unknown()
        if unknown and not (keyword and keyword.end() > unknown[1]):
            name, self._at = unknown
            return self._from(start, Unknown(name, self._text[start : self._at]))
        if keyword:
            self._at = keyword.end()
            return self._from(start, self._keyword(keyword[0].lower().lstrip("\\")))
        raise Unreadable(self._complaint())

    def _unknown(self) -> tuple[str, int] | None:
        return self._spellings.match(self._text, self._at)

    def _bracketed(self) -> TracedText:
        start, self._at = self._at + 1, closing(self._text, self._at) + 1
        return self._typed.between(start, self._at - 1)

    def _number(self) -> Number | None:
        """Read a decimal, a mixed number or a fraction such as ½. None if none starts here."""
        text, at = self._text, self._at
        before = text[:at].rstrip()
        value: Number | None
        if found := numerals.VULGAR.match(text, at):
            value = numerals.vulgar_value(found)
        elif (found := numerals.MIXED.match(text, at)) and not before.endswith(("/", "^")):
            value = numerals.mixed_value(found)
        elif found := numerals.NUMERAL.match(text, at):
            value = numerals.decimal_value(found)
        else:
            return None
        if value is None or len(before) == self._number_end:
            raise Unreadable("Two numbers stand side by side. Put +, −, * or / between them.")
        self._at = self._number_end = found.end()
        return value

    def _keyword(self, word: str) -> Node:
        """Read the constant, or the function with its arguments, that this word begins."""
        if word in _CONSTANTS:
            return Quantity(_CONSTANTS[word])
        if word == "e":
            return Function("exp", self._signed()) if self._take("^") else Quantity(math.e)
        if word == "log" and self._text[self._at : self._at + 1].isdecimal():
            raise Unreadable("log is the natural logarithm. For another base, write ln(x)/ln(2).")
        if name := _BRACKETS_OPTIONAL.get(word):
            return Function(name, self._atom() if self._peek() == "(" else self._signed())
        if self._peek() != "(":
            raise Unreadable(f"{word} needs brackets, as in {word}(…).")
        if word in FUNCTIONS:
            return Function(word, self._atom())
        options = tuple(map(self._inner, numerals.arguments(self._bracketed())))
        return Extreme("max" if word == "max" else "min", options)

    def _complaint(self) -> str:
        """The message that says why no number starts here."""
        if not (symbol := self._peek()):
            return "A number is missing. Finish the calculation, or remove the last sign."
        if word := _WORD.match(self._text, self._at):
            if not self._spellings.shown:
                return (
                    f"“{shorten(word[0])}” is not a number. Type one, or a sum like 2 + 0.9(3/4)."
                )
            names = shorten(", ".join(self._spellings.shown), 120)
            return f"“{shorten(word[0])}” has no value here. Use numbers, or {names}."
        if symbol in "*/^%)":
            return f"A number is missing before {symbol}. Add it, or remove the {symbol}."
        if symbol == ";":
            return "Only one number is asked for here."
        if symbol == ",":
            return "Type one number here, with no space after a decimal comma."
        return f"“{shorten(symbol)}” has no meaning here. Use numbers, brackets and + − * / ^."


def _hundredth_of(node: Node) -> Node:
    """The node as a percentage. A plain number stays one number."""
    if isinstance(node, Quantity):
        return Quantity(arithmetic.divide(node.value, 100))
    return Quotient(node, Quantity(100, span=node.span))
