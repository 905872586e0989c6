"""Pairs the terms of a typed calculation with those of the key's, and collects what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

from tui_mdp.expr.tree import Product, Quantity, Quotient, Role
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.factors import CompareInside, compare_terms
from tui_mdp.tutor.diagnosis.pieces import Piece, chain_from, is_same
from tui_mdp.tutor.diagnosis.terms import Factor, Term, extent, minus_before
from tui_mdp.work import spend

_MOST_GATHERED = 4  # terms that one term may be the sum of
_MOST_STARTS = 4
_MOST_LEFT = 8  # with more unmatched terms than this, they are not searched for such sums
_COST_OF_NO_PAIR = 2.2  # an extra term and a missing one
_COST_OF_AN_EXTRA_TERM = 1.2
_COST_OF_MOVING = 0.4
# How strongly a factor that two terms share says that they are one term.
_LIKENESS = {Role.DISCOUNT: 0.1, Role.RATE: 0.1, Role.PROBABILITY: 0.3}
_LIKENESS_FROM_COMPLEMENT = 0.25
_USUAL_LIKENESS = 0.4
_WEIGHTS = (Role.DISCOUNT, Role.PROBABILITY)


class _Pair(NamedTuple):
    """A typed term and a term of the key that could be each other's."""

    typed: Term
    key: Term
    found: Comparison
    gain: float  # how much simpler the account is with them paired


class Pairing:
    """The matching of two lists of terms: first those that are equal, and then those most alike."""

    def __init__(self, typed: list[Term], key: list[Term], inside: CompareInside) -> None:
        self._typed, self._key, self._inside = typed, key, inside
        self._mine, self._wanted = list(typed), list(key)  # those still unmatched
        self._found = Comparison()

    def comparison(self) -> Comparison:
        """What agrees and what differs."""
        self._match_equal_terms()
        self._match_gathered_terms()
        self._match_counted_terms()
        self._match_similar_terms()
        self._found.differences = _separated(self._found.differences)
        extra = [term for term in self._mine if term.value]
        for term in extra:
            place = Factor(extent(term, extra, self._typed))
            self._found.differences.append(Difference(Kind.EXTRA_TERM, (place,)))
        missing = [term for term in self._wanted if term.value]
        for term in missing:
            absent = extent(term, missing, self._key)
            holder = next((each for each in term.within if absent in each.parts), None)
            around = (each for each in term.within if absent in each.everything[1:])
            inside = next((each for each in around if _is_sub_result(each, term)), None)
            self._found.differences.append(
                Difference(
                    Kind.MISSING_TERM, (), (Factor(absent),), key_term=holder, sub_result=inside
                )
            )
        return self._found

    def _match_equal_terms(self) -> None:
        spend(len(self._mine) * len(self._wanted))
        # Of two typed terms with one value, the one that is spelt out is the surer match.
        for term in sorted(self._mine, key=lambda term: -len(term.factors)):
            equal = [other for other in self._wanted if is_same(term.value, other.value)]
            found = [(compare_terms(term, other, self._inside), other) for other in equal[:4]]
            found = [(each, other) for each, other in found if not each.differences]
            if found:
                comparison, other = max(found, key=lambda pair: _likeness(pair[0]))
                self._accept(term, other, comparison)

    def _match_gathered_terms(self) -> None:
        """Match a term on either side with several on the other that add up to it."""
        for term in list(self._mine):
            groups = (each for each in _groups(self._wanted) if _is_total(term, each))
            if group := next(groups, None):
                self._accept_sum([term], group)
        for other in list(self._wanted):
            groups = (each for each in _groups(self._mine) if is_same(_total(each), other.value))
            if other.value and (group := next(groups, None)):
                self._accept_sum(group, [other])

    def _match_counted_terms(self) -> None:
        """Match a term such as 3·r with the three terms r + γr + γ²r that it takes to be equal."""
        for term in [each for each in self._mine if len(each.factors) == 2]:
            for count, repeated in permutations(term.factors):
                group = [other for other in self._wanted if _is_weighted_copy(other, repeated)]
                is_count = count.size == len(group) > 1 and not count.divides
                if is_count and all(term.value * other.value > 0 for other in group):
                    self._accept_counted(term, count, repeated, group)
                    break

    def _accept_counted(
        self, term: Term, count: Factor, repeated: Factor, key: Sequence[Term]
    ) -> None:
        factors = [factor for other in key for factor in other.factors]
        weights = [each for each in factors if each.size not in (repeated.size, 1)]
        if weights:
            self._found.agreeing.append((repeated.piece, key[0].within[-1]))
            self._found.differences.append(Difference(Kind.UNWEIGHTED, (count,), (weights[0],)))
            self._mine.remove(term)
            self._wanted = [other for other in self._wanted if other not in key]

    def _match_similar_terms(self) -> None:
        """Match the rest greedily, starting from whichever of the best pairs turns out best."""
        if len(self._mine) > _MOST_LEFT + len(self._wanted):  # too unlike to be worth the work
            return
        pairs = []
        for term in self._mine:
            for other in self._wanted:
                found = compare_terms(term, other, self._inside)
                if _is_worth_pairing(term, other, found):
                    pairs.append(_Pair(term, other, found, _gain(other, found)))
        pairs.sort(key=lambda pair: -pair.gain)
        matchings = [_greedy([first, *pairs]) for first in pairs[:_MOST_STARTS]]
        for pair in max(matchings, key=_total_gain, default=[]):
            self._accept(pair.typed, pair.key, pair.found)

    def _accept(self, term: Term, other: Term, found: Comparison) -> None:
        self._mine.remove(term)
        self._wanted.remove(other)
        placed = [self._placed(each, term, other, found) for each in found.differences]
        self._found.include(replace(found, differences=placed))

    def _accept_sum(self, typed: Sequence[Term], key: Sequence[Term]) -> None:
        pieces = [factor.piece for term in typed for factor in term.factors]
        self._found.agreeing += [(piece, key[0].within[0]) for piece in pieces]
        if not is_same(_total(typed), _total(key)):
            self._found.rounded += pieces
        self._mine = [term for term in self._mine if term not in typed]
        self._wanted = [term for term in self._wanted if term not in key]

    def _placed(
        self, difference: Difference, term: Term, other: Term, found: Comparison
    ) -> Difference:
        """The difference, with the terms that it is in. A sign gets the piece it belongs to."""
        if difference.holder:
            return difference
        typed_term, key_term = extent(term, [term], self._typed), extent(other, [other], self._key)
        placed = replace(difference, typed_term=typed_term, key_term=key_term)
        if difference.kind is not Kind.SIGN:
            return placed
        signed = [(mine, wanted) for mine, wanted in found.agreeing if wanted.value < 0]
        signed = signed or [pair for pair in found.agreeing if _is_negated_factor(pair[0], term)]
        mine, wanted = signed[0] if signed else (typed_term, key_term)
        mine = minus_before(mine, term) or mine
        return replace(placed, typed=(Factor(mine),), wanted=(Factor(wanted),))


def _separated(differences: Sequence[Difference]) -> list[Difference]:
    """The differences, with each missing factor that a wrong number would hide told by itself.

    If a typed number should be p in one term and p·γ in another, the second also lacks γ.
    """
    numbers = [
        each for each in differences if each.kind is Kind.NUMBER and not each.typed[0].divides
    ]
    found = []
    for whole in differences:
        same = (each.wanted for each in numbers if each.typed == whole.typed)
        fewer = (wanted for wanted in same if set(wanted) < set(whole.wanted))
        wanted = min(fewer, key=len, default=whole.wanted)
        found.append(replace(whole, wanted=wanted))
        found += [
            replace(whole, kind=Kind.MISSING_FACTOR, typed=(), wanted=(factor,))
            for factor in whole.wanted
            if factor not in wanted
        ]
    return found


def _is_negated_factor(number: Piece, term: Term) -> bool:
    """Whether the number has a minus of its own, and is multiplied or divided with it."""
    signed = minus_before(number, term)
    holders = (each.node for each in term.within if signed in each.parts)
    return any(isinstance(node, Product | Quotient) for node in holders)


def _is_sub_result(piece: Piece, term: Term) -> bool:
    """Whether the piece is a number to be worked out first, and not the whole in another name."""
    return isinstance(piece.node, Quantity) and piece not in chain_from(term.within[0])


def _gain(key: Term, found: Comparison) -> float:
    unpaired = _COST_OF_NO_PAIR if key.value else _COST_OF_AN_EXTRA_TERM
    return unpaired - _cost(found) + _likeness(found)


def _total_gain(pairs: Sequence[_Pair]) -> float:
    """The gain of a matching. It is less if it marks a factor that another term is said to need."""
    differences = [each for pair in pairs for each in pair.found.differences]
    extra = [each.typed[0].size for each in differences if each.kind is Kind.EXTRA_FACTOR]
    needed = [factor for each in differences if each.kind is Kind.NUMBER for factor in each.wanted]
    moved = sum(1 for size in extra if any(is_same(size, factor.size) for factor in needed))
    return round(sum(pair.gain for pair in pairs) - _COST_OF_MOVING * moved, 6)


def _greedy(pairs: Sequence[_Pair]) -> list[_Pair]:
    """Each pair in turn, unless one of its terms is already taken."""
    chosen: list[_Pair] = []
    for pair in pairs:
        if all(pair.typed is not each.typed and pair.key is not each.key for each in chosen):
            chosen.append(pair)
    return chosen


def _groups(terms: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    counted = [term for term in terms if term.value]
    if len(counted) <= _MOST_LEFT:
        for count in range(2, min(len(counted), _MOST_GATHERED) + 1):
            spend(2 * comb(len(counted), count))
            yield from combinations(counted, count)


def _total(terms: Sequence[Term]) -> float:
    return sum(term.value for term in terms)


def _is_total(term: Term, group: Sequence[Term]) -> bool:
    """Whether the typed term is these gathered: into one number, or around a common factor."""
    total, number = _total(group), term.factors[0].piece
    may_be_rounded = len(term.factors) == 1 and number.last_place < 1
    is_rounded = may_be_rounded and term.value * total > 0 and number.is_rounding_of(total)
    if not term.value or not (is_same(term.value, total) or is_rounded):
        return False
    return len(term.factors) == 1 or any(_is_in_all(factor, group) for factor in term.factors)


def _is_in_all(factor: Factor, terms: Sequence[Term]) -> bool:
    return all(any(is_same(factor.size, other.size) for other in term.factors) for term in terms)


def _is_weighted_copy(term: Term, payoff: Factor) -> bool:
    """Whether the key's term is this typed factor, times nothing but discounts and chances."""
    rest = [each for each in term.factors if each.piece.role not in _WEIGHTS]
    return len(rest) == 1 and is_same(rest[0].size, payoff.size)


def _cost(found: Comparison) -> float:
    return sum(difference.cost for difference in found.differences)


def _likeness(found: Comparison) -> float:
    return sum(_likeness_from(wanted) for _, wanted in found.agreeing)


def _likeness_from(shared: Piece) -> float:
    if shared.is_complement:
        return _LIKENESS_FROM_COMPLEMENT
    may_be_chance = shared.role is Role.OTHER and 0 < shared.value < 1
    return _LIKENESS.get(Role.PROBABILITY if may_be_chance else shared.role, _USUAL_LIKENESS)


def _is_worth_pairing(term: Term, other: Term, found: Comparison) -> bool:
    """Whether the two are better seen as one term gone wrong than as two unrelated ones."""
    if not (term.value and other.value):  # a term of 0 needs no partner
        has_own_factor = _likeness(found) >= _LIKENESS[Role.PROBABILITY]
        wanted = [factor.size for each in found.differences for factor in each.wanted]
        replaces_the_zero = bool(found.agreeing) and wanted == [0]
        if len(wanted) > 1 and 0 in wanted:  # it lacks the zero's own factors as well
            return False
        return (has_own_factor or replaces_the_zero) and _cost(found) < _COST_OF_AN_EXTRA_TERM
    if not found.agreeing and min(len(term.factors), len(other.factors)) > 1:
        return False
    return _cost(found) <= _COST_OF_NO_PAIR
