"""Compares a calculation that has the key's own shape with it, place by place.

Nothing is multiplied out, so no number is matched with one that stands somewhere else.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations

from tui_mdp.expr.tree import Extreme, Function, Negative, Power, Product, Quotient, Role, Sum
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.pieces import Piece
from tui_mdp.tutor.diagnosis.terms import Factor
from tui_mdp.work import spend

_MOST_DIFFERENCES = 3
_MOST_REORDERED = 3  # parts of a sum or a product; more must be in the key's order
_WEIGHTS = (Role.DISCOUNT, Role.PROBABILITY, Role.RATE)


def same_shape(typed: Piece, forms: Sequence[Piece]) -> Comparison | None:
    """The comparison with a form that it follows but for two numbers, signs or weights, if any."""

    @cache
    def best(mine: Piece, key: Piece) -> Comparison | None:
        spend(8)
        return _simplest(ways(mine, key))

    def ways(mine: Piece, key: Piece) -> Iterator[Comparison]:
        if not mine.unsigned.parts or mine.is_fraction:
            yield from _as_one_number(mine, key)
        for pairs, missing in _placings(mine, key):
            inner = [best(*pair) for pair in pairs]
            if None not in inner:
                found = Comparison(
                    [Difference(Kind.MISSING_FACTOR, (), (Factor(each),), mine) for each in missing]
                )
                for each in filter(None, inner):
                    found.include(each)
                yield found

    found = _simplest(filter(None, (best(typed, form) for form in forms)))
    is_telling = found and len(found.errors) == 2 and found.evidence >= 2
    return found if is_telling else None


def _simplest(found: Iterable[Comparison]) -> Comparison | None:
    few = (each for each in found if len(each.differences) <= _MOST_DIFFERENCES)
    return min(few, key=lambda each: (len(each.differences), -len(each.agreeing)), default=None)


def _as_one_number(mine: Piece, key: Piece) -> Iterator[Comparison]:
    """The comparison of a typed number with the piece in its place, if that is one number too."""
    number, wanted = mine.unsigned, key.unsigned
    if number.stands_for(key.value):
        sign = Difference(Kind.SIGN, (Factor(mine),), (Factor(key),))
        yield Comparison([sign] if mine.value * key.value < 0 else [], [(number, wanted)])
    elif wanted.is_named and (wanted is key or number is not mine):
        yield Comparison([Difference(Kind.NUMBER, (Factor(number),), (Factor(wanted),))])


def _placings(mine: Piece, key: Piece) -> Iterator[tuple[list[tuple[Piece, Piece]], list[Piece]]]:
    """Each way to set the typed parts against the key's, with any weight that is left out."""
    key = key.core
    is_alike = type(mine.node) is type(key.node)
    if isinstance(key.node, Extreme):
        if mine.parts and not is_alike:
            yield [(mine, key.winner)], []
    elif isinstance(key.node, Sum | Product):
        typed = _flat(mine) if is_alike else [mine]
        for wanted in dict.fromkeys([key.parts, tuple(_flat(key))]):
            for kept in combinations(wanted, len(typed)) if len(wanted) - len(typed) <= 2 else ():
                missing = [each for each in wanted if each not in kept and not _is_idle(each, key)]
                is_weight = len(missing) == 1 and missing[0].role in _WEIGHTS
                if not missing or (is_weight and isinstance(key.node, Product)):
                    orders = permutations(kept) if len(kept) <= _MOST_REORDERED else [kept]
                    yield from ((list(zip(typed, each, strict=True)), missing) for each in orders)
    elif is_alike and isinstance(key.node, Negative | Quotient | Power):
        yield list(zip(mine.parts, key.parts, strict=True)), []
    elif _function_of(mine) and _function_of(mine) == _function_of(key):
        yield [(mine.parts[0], key.parts[0])], []


def _function_of(piece: Piece) -> str:
    return piece.node.name if isinstance(piece.node, Function) else ""


def _flat(piece: Piece) -> list[Piece]:
    """The parts of a sum or a product, with those of any part that is the same operation."""
    parts = []
    for part in piece.parts:
        is_nested = type(part.core.node) is type(piece.node)
        parts += _flat(part.core) if is_nested else [part]
    return parts


def _is_idle(part: Piece, whole: Piece) -> bool:
    """Whether it is a term of 0 or a factor of 1."""
    return part.value == (0 if isinstance(whole.node, Sum) else 1)
