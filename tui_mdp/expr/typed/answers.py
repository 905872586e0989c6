"""Reads what a learner types: a number or a calculation, a formula, or an equation."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache

from tui_mdp.expr import arithmetic
from tui_mdp.expr.tree import Node, unknowns_in, with_values
from tui_mdp.expr.tree_value import value_of
from tui_mdp.expr.typed.notation import Unreadable, split, tidy
from tui_mdp.expr.typed.numerals import places_shown
from tui_mdp.expr.typed.parser import parse
from tui_mdp.expr.typed.spellings import Spellings
from tui_mdp.expr.typed.traced import TracedText
from tui_mdp.expr.typed.units import without_units
from tui_mdp.expr.values import ExpressionError, Number
from tui_mdp.immutable import immutable
from tui_mdp.work import Budget, TooMuchWork, only

__all__ = ["Formula", "Unreadable", "read_equation", "read_formula", "read_number", "read_working"]

MAX_LENGTH = 500
_MAX_TIDIED = 600  # tidying can lengthen text, and each term takes a level of the stack
_UNITS = 10_000  # a few milliseconds, since an answer is read again at every key
_BECOMES = re.compile(r"(?<=[\w)]) ?←|(?<=[\w)]) <- ")  # as in an update: V ← V + α(…)

_index = lru_cache(maxsize=16)(Spellings)


@contextmanager
def _for_a_learner() -> Iterator[None]:
    """A context that reports a failed calculation as unreadable input."""
    try:
        yield
    except TooMuchWork:
        raise Unreadable("That is too much to work out. Use smaller numbers.") from None
    except ExpressionError as error:
        message = str(error)
        raise Unreadable(message[0].upper() + message[1:]) from None


@immutable
class Formula:
    """A typed calculation that may hold unknowns. Call it with their values."""

    tree: Node

    @property
    def names(self) -> frozenset[str]:
        """The ids of its unknowns."""
        return unknowns_in(self.tree)

    def __call__(self, values: Mapping[str, Number]) -> Number:
        """Its value at this point."""
        with _for_a_learner(), only(Budget(_UNITS)):
            return value_of(self.tree, values)


def read_number(text: str, symbols: Mapping[str, Number] | None = None) -> Number:
    """The last figure in `label = working ≈ figure`, or the working if the figure rounds it.

    `symbols` are the names that may stand for numbers. Units are ignored.
    """
    *earlier, last = map(without_units, _sides(text))
    with only(Budget(_UNITS)):
        _, value = _calculation(last, symbols or {})
        for side in reversed(earlier):
            try:
                _, exact = _calculation(side, symbols or {})
                if not _rounds(last.text, value, exact):
                    break
            except (Unreadable, ExpressionError, TooMuchWork):
                break  # a label, or working that the figure replaces
            last, value = side, exact
    return value


def read_working(text: str, symbols: Mapping[str, Number] | None = None) -> list[Node]:
    """The tree of each side of `label = working = figure` that has a value, in order.

    A symbol becomes a quantity, so the trees hold no unknowns.
    """
    trees = []
    with only(Budget(_UNITS)):
        for side in _sides(text):
            with suppress(Unreadable):
                tree, _ = _calculation(without_units(side), symbols or {})
                trees.append(with_values(tree, symbols or {}))
    return trees


def read_formula(text: str, spellings: Mapping[str, str], symbols: Iterable[str] = ()) -> Formula:
    """A formula in the unknowns, after any label. `spellings` maps ways of writing them to ids.

    `symbols` are further names that it may hold, for numbers that are known.
    """
    return _formula(_sides(text)[-1], spellings, symbols)


def read_equation(text: str, spellings: Mapping[str, str]) -> tuple[Formula | None, Formula]:
    """The first and last sides of an equation. There is no first where only one is written."""
    *earlier, last = _sides(text)
    left = _formula(earlier[0], spellings) if earlier and earlier[0].text else None
    return left, _formula(last, spellings)


def _sides(text: str) -> list[TracedText]:
    """The tidied pieces between `=`, `≈` and `←` signs."""
    if len(text) > MAX_LENGTH or len((typed := tidy(text)).text) > _MAX_TIDIED:
        raise Unreadable(f"That is too long. Keep it to {MAX_LENGTH} characters.")
    typed = typed.between(0, len(typed.text.removesuffix("."))).replaced(_BECOMES, "=")
    sides = [side.stripped() for side in split(typed, "=")]
    if any(side.text.endswith(("<", ">", "!")) for side in sides[:-1]):
        raise Unreadable("That is an inequality. Type the value itself.")
    if not sides[-1].text:
        raise Unreadable("Type a value after the = sign." if sides[1:] else "Type an answer first.")
    return sides


def _formula(
    side: TracedText, spellings: Mapping[str, str], symbols: Iterable[str] = ()
) -> Formula:
    with _for_a_learner(), only(Budget(_UNITS)):
        return Formula(parse(side, _index(tuple(spellings.items()), tuple(symbols))))


def _calculation(side: TracedText, symbols: Mapping[str, Number]) -> tuple[Node, Number]:
    """The tree of one side, and its value."""
    with _for_a_learner():
        tree = parse(side, _index((), tuple(symbols)))
        return tree, value_of(tree, symbols)


def _rounds(written: str, figure: Number, exact: Number) -> bool:
    """Whether the figure is the exact value rounded, or cut off after some decimals."""
    places = places_shown(written)
    if places is None or (isinstance(exact, float) and not math.isfinite(exact)):
        return False
    shortfall = arithmetic.subtract(exact, figure) * (-1 if exact < 0 else 1)
    units = arithmetic.multiply(shortfall, arithmetic.power(10, places))
    return bool(abs(units) <= Fraction(1, 2) or (places > 0 and 0 < units < 1))
