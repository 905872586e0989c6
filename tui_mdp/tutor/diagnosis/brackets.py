"""Finds a calculation whose only fault is how far a division, a power or a function reaches."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.expr.tree import Function, TextSpan
from tui_mdp.expr.tree_value import value_from
from tui_mdp.expr.typed.answers import Unreadable, read_number
from tui_mdp.expr.values import ExpressionError, shorten
from tui_mdp.tutor.diagnosis.finding import Finding
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same
from tui_mdp.tutor.diagnosis.repairs import comes_to, value_with

_MOST_TRIED = 8  # ways of bracketing, each of which is read afresh
_LONGEST = 80  # characters
_MOST_NUMBERS = 10
_BETWEEN = re.compile(r"[-−+*×·/÷^]")


def missing_brackets(text: str, typed: Piece, key: Piece) -> Finding | None:
    """The divisor or the base that lacks its brackets, if all comes right with them."""
    whole = typed.node.span
    if not whole or whole.end - whole.start > _LONGEST:
        return None
    for spans, is_power in islice(_bracketings(text, whole), _MOST_TRIED):
        with suppress(Unreadable, ExpressionError, OverflowError):
            if is_same(float(read_number(_bracketed(text, whole, spans))), key.value):
                return Finding(_missing(text, spans, is_power), spans)
    return None


def _missing(text: str, spans: Sequence[TextSpan], is_power: bool) -> Line:
    first, *others = (_quoted(text, span) for span in spans)
    said = line("The numbers are right, but brackets are missing around the marked ", first)
    if others:
        said = line(said, " and around ", others[0])
    effect = "the power applies to just the last" if is_power else "you divide by just one"
    return line(said, f". Without them, {effect} number.")


def _bracketings(text: str, whole: TextSpan) -> Iterator[tuple[list[TextSpan], bool]]:
    """Each stretch that could be a divisor, alone and with all before it, or a power's base."""
    signs = [found.start() for found in _BETWEEN.finditer(text, *whole)]
    for place in signs:
        if text[place] in "/÷":
            ends = [*(each for each in signs if each > place), whole.end][1:]
            top = _stretch(text, whole.start, place)
            for bottom in filter(None, (_stretch(text, place + 1, end) for end in ends[::-1])):
                yield [bottom], False
                if top and bottom.end == whole.end:
                    yield [top, bottom], False
        elif text[place] == "^":
            starts = [whole.start, *(each + 1 for each in signs if each < place)][:-1]
            for base in filter(None, (_stretch(text, start, place) for start in starts[::-1])):
                yield [base], True


def _stretch(text: str, start: int, end: int) -> TextSpan | None:
    """This part of the text without the spaces around it, unless it cuts through a bracket."""
    part = text[start:end]
    if not part.strip() or part.count("(") != part.count(")"):
        return None
    return TextSpan(end - len(part.lstrip()), start + len(part.rstrip()))


def _bracketed(text: str, whole: TextSpan, spans: Sequence[TextSpan]) -> str:
    written, done = "", whole.start
    for start, end in spans:
        written, done = f"{written}{text[done:start]}({text[start:end]})", end
    return written + text[done : whole.end]


def misplaced_factor(text: str, typed: Piece, key: Piece) -> Finding | None:
    """The number that is on the wrong side of a function's bracket, if that is the only fault."""
    numbers = [leaf for leaf in typed.leaves if leaf.is_data and leaf.value not in (0, 1)]
    for call in typed.everything if len(numbers) <= _MOST_NUMBERS else ():
        for number in numbers:
            is_call = isinstance(call.node, Function)
            if (
                is_call
                and call.node.span
                and number.node.span
                and _mends_by_moving(number, call, typed, key)
            ):
                side = "outside" if number in call.everything else "inside"
                said = line(
                    "The numbers are right, but the marked ", _quoted(text, number.node.span)
                )
                where = line(f" belongs {side} ", _quoted(text, call.node.span), ".")
                return Finding(line(said, where), [number.node.span])
    return None


def _mends_by_moving(number: Piece, call: Piece, typed: Piece, key: Piece) -> bool:
    """Whether all comes right if the number multiplies or divides on the call's other side."""
    for factor in (number.value, 1 / number.value):
        with suppress(ExpressionError):
            if number in call.everything:
                moved = value_with(call, {number: 1}) * factor
            else:
                moved = float(value_from(call.node, [call.parts[0].value * factor]))
            if comes_to(typed, {number: 1, call: moved}, key):
                return True
    return False


def _quoted(text: str, span: TextSpan) -> Span:
    return Span(shorten(text[span.start : span.end], 30), "strong")
