"""Reads one side of a general equation into a tree."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from tui_mdp.expr.general.spelling import GREEK
from tui_mdp.expr.general.terms import (
    REWARD,
    Constant,
    Entry,
    Greek,
    Letter,
    Operation,
    Over,
    Term,
    implied_letters,
)
from tui_mdp.expr.typed.notation import Unreadable
from tui_mdp.expr.typed.traced import TracedText

_DEEPEST = 16  # brackets, sums and signs within one another
_KINDS: dict[str, Literal["sum", "max", "min"]] = {"max": "max", "min": "min"}
_TABLES = {"t": "p", "pr": "p", "mu": "pi", "u": "v", "j": "v"}  # other letters for them
_SHAPES = {
    "p": ((3, 4), "p(s'|s,a)"),
    "pi": ((1, 2), "pi(a|s)"),
    "r": ((1, 2, 3), "r(s,a) or r(s,a,s')"),
    "v": ((1,), "v(s)"),
    "q": ((2,), "q(s,a)"),
}

_LETTER = r"[a-z](?:_?\(t ?\+ ?1\)|_\(t\)|_t|'*)"
_MEMBER = rf"{_LETTER}(?: ?in ?[a-z](?:\^?\+|\({_LETTER}\))?)?"
_MARK = (
    r"(?:[_^]?\*|[_^]? ?pi|[_^]\( ?(?:\*|pi|old|new|[a-z](?: ?[-+] ?1)?) ?\)|_(?:old|new|[a-z]))"
)
_OVER = re.compile(
    rf"(sum|sigma|max|min) ?(?:(?:_ ?)?\( ?({_MEMBER}(?: ?, ?{_MEMBER})*) ?\)"
    rf"|(?:_ ?|over )({_LETTER}(?:,{_LETTER})*)|({_LETTER})(?= ))?"
)
_TABLE = re.compile(rf"(?:(pi|mu|pr|[pt])|([vquj])({_MARK}{{0,2}})) ?\(")
_REWARD_TABLE = re.compile(rf"(r) ?\((?= ?{_LETTER} ?[,|)])")


def parse(typed: TracedText) -> Term:
    """The tree of this text, which `plainly` has spelt. Raises `Unreadable` if it has none."""
    parser = _Parser(typed)
    term = parser.sum()
    if parser.take(r"\)"):
        raise Unreadable("A bracket is closed that was never opened. Remove it, or open it.")
    if parser.rest:
        raise parser.unexpected()
    return term


class _Parser:
    """A position in the text, with a method that reads each kind of term from there."""

    def __init__(self, typed: TracedText) -> None:
        self._typed, self._at, self._depth = typed, 0, 0
        self._text = re.sub("[A-Z]", lambda capital: capital[0].lower(), typed.text)

    @property
    def rest(self) -> str:
        """The text that is still to be read."""
        return self._text[self._at :].lstrip()

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern, if it comes next, and return its match."""
        found = re.compile(pattern).match(self._text, len(self._text) - len(self.rest))
        if found:
            self._at = found.end()
        return found

    def unexpected(self) -> Unreadable:
        """The error that what comes next has no place there."""
        if not self.rest:
            return Unreadable("That stops short. Finish the last term.")
        piece = re.match(r"\w{1,20}'*|.", self._typed.text[-len(self.rest) :], re.DOTALL)
        assert piece
        return Unreadable(
            f"I cannot read “{piece[0]}” there. An equation is made of tables such as v(s), "
            "gamma, numbers, sum_s' and max_a."
        )

    def _spanned(self, term: Term, start: int) -> Term:
        """The term, which has just been read from `start`, with its place in the typing."""
        return replace(term, span=self._typed.span(start, self._at))

    def _joined(self, kind: Literal["add", "multiply"], parts: list[Term], start: int) -> Term:
        if len(parts) == 1:
            return parts[0]
        return self._spanned(Operation(kind, parts=tuple(parts)), start)

    def sum(self) -> Term:
        """Read products with + and − between them."""
        start, terms = self._at, list[Term]()
        while (sign := self.take("[-+]")) or not terms:
            term = self._product()
            if sign and sign[0] == "-":
                term = self._spanned(Operation("negate", parts=(term,)), sign.start())
            terms.append(term)
        return self._joined("add", terms, start)

    def _product(self) -> Term:
        start, factors = self._at, [self._factor()]
        while self.rest and self.rest[0] not in "+-)":
            sign = self.take("[*/]")
            factor = self._factor()
            if sign and sign[0] == "/":
                factor = self._spanned(Operation("invert", parts=(factor,)), sign.start())
            factors.append(factor)
        return self._joined("multiply", factors, start)

    def _factor(self) -> Term:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Unreadable("That has too many brackets within brackets. Write it more simply.")
        start, term = self._at, self._atom()
        self._depth -= 1
        if not self.take(r"\^"):
            return term
        power = self.take(r"([1-9])(?![\d.])|\(([1-9])\)")
        if not power or not isinstance(term, Greek | Constant):
            raise Unreadable("Only a number or a Greek letter takes a power, from 1 to 9.")
        return self._joined("multiply", [term] * int(power[1] or power[2]), start)

    def _atom(self) -> Term:
        start = self._at
        if self.take(r"\("):
            return self._spanned(self._bracketed(), start)
        if self.take(r"[dt]?frac ?\("):
            above = self._bracketed()
            if not self.take(r"\("):
                raise self.unexpected()
            below = self._spanned(Operation("invert", parts=(self._bracketed(),)), start)
            return self._joined("multiply", [above, below], start)
        if found := self.take(r"[0-9]+\.?[0-9]*|\.[0-9]+"):
            return self._spanned(Constant(Fraction(found[0])), start)
        if found := self.take("|".join(GREEK.values())):
            return self._spanned(Greek(found[0]), start)
        if self.take("arg ?m(?:ax|in)"):
            raise Unreadable("An arg max gives an action, and this side is a number.")
        if self.take(r"(?:mathbb ?\(e\)|e)(?:_\w+|_\(\w+\))? ?\("):
            raise Unreadable("Write the expectation out, as a sum with its probabilities.")
        if found := self.take(_OVER):
            return self._over(found)
        if found := self.take(_TABLE) or self.take(_REWARD_TABLE):
            return self._entry(found)
        if self.take(r"r(?:_?\(t(?: ?\+ ?1)?\)|_t|'|(?=gamma)|\b)"):
            return self._spanned(Letter(REWARD), start)
        if found := self.take(r"(pi|[pvq])\b"):
            raise Unreadable(f"Say which entry you mean, as in {_SHAPES[found[1]][1]}.")
        raise self.unexpected()

    def _bracketed(self) -> Term:
        """Read a sum and the bracket that closes it."""
        term = self.sum()
        if not self.take(r"\)"):
            raise Unreadable("A bracket is still open. Close it with ).")
        return term

    def _over(self, head: re.Match[str]) -> Term:
        """Read the product that this sum or max reaches over."""
        kind, members = _KINDS.get(head[1], "sum"), head[2] or head[3] or head[4]
        named = re.findall(rf"(?:^|, ?)({_LETTER})", members or "")
        self._depth += len(named[1:])
        term = self._product()
        self._depth -= len(named[1:])
        letters = [_letter_name(each) for each in named] or implied_letters(kind, term)
        if not named and len(letters) != 1:
            raise Unreadable(f"Say which letter the {kind} runs over, as in {kind}_a.")
        for letter in reversed(letters):
            over = Over(kind, letter, self._typed.span(*head.span()), parts=(term,))
            term = self._spanned(over, head.start())
        return term

    def _entry(self, head: re.Match[str]) -> Term:
        """Read the letters of a table's entry, whose bracket has been opened."""
        name = head[1] or head[2]
        table = _TABLES.get(name, name)
        counts, example = _SHAPES[table]
        misshapen = Unreadable(f"Write that table's entry with its letters, as in {example}.")
        groups = [[self._argument(misshapen)]]
        while separator := self.take("[,|;]"):
            if separator[0] == "|":
                groups.append([])
            groups[-1].append(self._argument(misshapen))
        parts = tuple(part for group in reversed(groups) for part in group)
        if not self.take(r"\)") or len(parts) not in counts or len(groups) > 2:
            raise misshapen
        if table == "pi" and len(parts) == 1:
            raise Unreadable("pi(s) is an action, as in q(s,pi(s)). Its chance is pi(a|s).")
        mark = re.sub(r"[_^() ]", "", head[3]) if head.lastindex == 3 else ""
        written = self._typed.text[head.start() : head.start() + len(name)]
        return self._spanned(Entry(table, mark, written, parts=parts), head.start())

    def _argument(self, misshapen: Unreadable) -> Term:
        """Read a letter, or the action that a policy takes: pi(s)."""
        start = self._at
        if found := self.take(rf"(?:pi|mu) ?\( ?({_LETTER}) ?\)"):
            state = Letter(_letter_name(found[1]), span=self._typed.span(*found.span(1)))
            return self._spanned(Entry("pi", parts=(state,)), start)
        if found := self.take(_LETTER):
            return self._spanned(Letter(_letter_name(found[0])), start)
        raise misshapen


def _letter_name(typed: str) -> str:
    """A letter's name, in which time steps are primes: s_t is s, and s_(t+1) is s'."""
    if typed[0] == REWARD:
        return REWARD
    return f"{typed[0]}'" if "+" in typed else typed[0] + "'" * typed.count("'")
