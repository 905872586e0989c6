"""Compares one typed term with one term of the key, factor by factor."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from tui_mdp.expr.tree import Power, Role
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same, steps_between
from tui_mdp.tutor.diagnosis.terms import Factor, Term, minus_before, size_of
from tui_mdp.work import spend

# Compares what is inside two factors, such as two divisors. None if they are not alike.
CompareInside = Callable[[Piece, Piece], Comparison | None]

_MOST_GROUPED = 4  # factors that one number may be the product of


def compare_terms(typed: Term, key: Term, inside: CompareInside) -> Comparison:
    """What agrees and what differs between two terms."""
    spend(20 + 4 * len(typed.factors) * len(key.factors))
    found = Comparison()
    mine, wanted = list(typed.factors), list(key.factors)
    _cancel(mine, wanted, found)
    mended = typed.value  # with the sign that it has once all is right within its factors
    for factor, other in [(factor, other) for factor in mine for other in wanted]:
        is_open = factor in mine and other in wanted and factor.divides == other.divides
        if is_open and factor.piece.parts and (within := inside(factor.piece, other.piece)):
            held = [replace(each, holder=factor.piece) for each in within.differences]
            found.include(replace(within, differences=held))
            mended *= math.copysign(1, factor.piece.value * other.piece.value)
            mine.remove(factor)
            wanted.remove(other)
    leftovers = _leftovers(mine, wanted)
    has_other_sign = False  # whether a wrong or missing number brings its own sign
    found.differences += leftovers
    if any(each.kind in (Kind.NUMBER, Kind.MISSING_FACTOR) for each in leftovers):
        has_other_sign |= any(factor.piece.value < 0 for factor in mine + wanted)
        has_other_sign |= any(minus_before(factor.piece, typed) for factor in mine)
    if mended * key.value < 0 and not has_other_sign:
        found.differences.append(Difference(Kind.SIGN))
    return found


def _cancel(mine: list[Factor], wanted: list[Factor], found: Comparison) -> None:
    """Take what agrees out of both lists: single factors, and then products of several."""

    def settle(typed: Sequence[Factor], key: Sequence[Factor]) -> None:
        found.agreeing += [(one.piece, other.piece) for one in typed for other in key]
        if not is_same(size_of(typed), size_of(key)):
            found.rounded += [factor.piece for factor in typed]
        for factor in typed:
            mine.remove(factor)
        for factor in key:
            wanted.remove(factor)

    for factor in list(mine):
        if same := [other for other in wanted if is_same(factor.size, other.size)]:
            settle([factor], same[:1])
    for factor in list(mine):
        groups = (each for each in _groups(wanted, 1) if _could_gather(factor, each))
        if group := next((each for each in groups if _stands_for(factor, each)), None):
            settle([factor], group)
    for other in list(wanted):
        products = (each for each in _groups(mine, 2) if is_same(size_of(each), other.size))
        if other.size != 1 and (group := next(products, None)):
            settle(group, [other])
    if found.agreeing and mine and wanted and is_same(size_of(mine), size_of(wanted)):
        settle(list(mine), list(wanted))


def _groups(factors: Sequence[Factor], fewest: int) -> Iterator[tuple[Factor, ...]]:
    for count in range(fewest, min(len(factors), _MOST_GROUPED) + 1):
        spend(3 * math.comb(len(factors), count))
        yield from combinations(factors, count)


def _could_gather(factor: Factor, group: Sequence[Factor]) -> bool:
    """Whether a match would be telling. A number of the problem equals a long product by chance."""
    return not factor.piece.is_data or sum(1 for each in group if each.size != 1) <= 2


def _stands_for(factor: Factor, group: Sequence[Factor]) -> bool:
    """Whether the typed factor is the product of these, rounded or not."""
    size = size_of(group)
    if factor.divides and not all(each.divides for each in group):
        return is_same(factor.size, size)
    return size > 0 and factor.piece.stands_for(1 / size if factor.divides else size)


def _leftovers(mine: list[Factor], wanted: list[Factor]) -> list[Difference]:
    """The differences that the factors which do not cancel amount to. A factor of 1 is no loss."""
    mine, wanted = _without_ones(mine, wanted), _without_ones(wanted, mine)
    if not mine:
        return [Difference(Kind.MISSING_FACTOR, (), (factor,)) for factor in wanted]
    if not wanted:
        return [Difference(Kind.EXTRA_FACTOR, (factor,)) for factor in mine]
    if is_same(size_of(mine) * size_of(wanted), 1) and mine[0].divides != wanted[0].divides:
        return [Difference(Kind.UPSIDE_DOWN, tuple(mine), tuple(wanted))]
    if len(wanted) == 1 and (difference := _wrong_power(mine, wanted[0])):
        return [difference]
    if apart := _discount_apart(mine, wanted):
        return apart
    if len(mine) == len(wanted) > 1:
        pairs = zip(_by_size(mine), _by_size(wanted), strict=True)
        return [Difference(Kind.NUMBER, (one,), (other,)) for one, other in pairs]
    return [Difference(Kind.NUMBER, tuple(mine), tuple(wanted))]


def _discount_apart(mine: list[Factor], wanted: list[Factor]) -> list[Difference]:
    """The differences, if the discount is wrong or absent besides some other fault."""
    discount = next((each for each in wanted if each.piece.role is Role.DISCOUNT), None)
    if not discount or discount.piece.is_complement or discount.divides:
        return []
    base = abs(discount.piece.base.value)
    powers = [each for each in mine if not each.divides and steps_between(each.size, base)]
    rest = [each for each in mine if each not in powers]
    others = [each for each in wanted if each is not discount]
    is_average = bool(others) and all(each.divides for each in mine)
    if not (is_average or (powers and rest)):
        return []
    return _leftovers(powers, [discount]) + _leftovers(rest, others)


def _by_size(factors: list[Factor]) -> list[Factor]:
    return sorted(factors, key=lambda factor: factor.size)


def _without_ones(factors: list[Factor], opposite: list[Factor]) -> list[Factor]:
    """The factors other than 1, unless a 1 is all there is to set against the opposite ones."""
    others = [factor for factor in factors if factor.size != 1]
    return others or (factors[:1] if size_of(opposite) != 1 else [])


def _wrong_power(mine: list[Factor], wanted: Factor) -> Difference | None:
    """The difference, if the typed factors are another power of the wanted one's base."""
    has_power = isinstance(wanted.piece.node, Power) or wanted.piece.role is Role.DISCOUNT
    if has_power and steps_between(size_of(mine), abs(wanted.piece.base.value)):
        return Difference(Kind.POWER, tuple(mine), (wanted,))
    return None
