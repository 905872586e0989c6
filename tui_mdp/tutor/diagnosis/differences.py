"""The ways in which a typed calculation can differ from the key's, and how they group."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import combinations

from tui_mdp.expr.tree import Extreme, Role, Sum
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same, steps_between
from tui_mdp.tutor.diagnosis.terms import Factor, size_of


class Kind(Enum):
    """A kind of difference."""

    NUMBER = "a wrong number"
    SIGN = "a wrong sign"
    POWER = "a wrong power"
    MISSING_FACTOR = "a missing factor"
    EXTRA_FACTOR = "an extra factor"
    MISSING_TERM = "a missing term"
    EXTRA_TERM = "an extra term"
    UNWEIGHTED = "a count of like terms, where each has its own weight"
    UPSIDE_DOWN = "multiplying for dividing, or the other way round"
    REVERSED = "a subtraction the wrong way round"
    DIRECTION = "a maximum for a minimum, or the other way round"


# How far-fetched each is as an explanation. One ordinary error costs about 1.
_COSTS = {Kind.SIGN: 0.9, Kind.POWER: 0.9, Kind.EXTRA_FACTOR: 1.1, Kind.EXTRA_TERM: 1.2}
_COST_OF_REPEATING = 0.1  # the same error in one more term
_COST_OF_BREADTH = 0.25  # for each further factor that a wrong number covers
_COST_OF_DEPTH = 0.3  # when a term is missing from the working of a sub-result
_COST_OF_VAGUENESS = 0.15  # when what is wanted is a whole calculation, and not one number


@immutable
class Difference:
    """One place where the two calculations part."""

    kind: Kind
    typed: tuple[Factor, ...] = ()  # what the learner has there
    wanted: tuple[Factor, ...] = ()  # what the key has there
    typed_term: Piece | None = None  # the terms that they are in; for a missing term, its sum
    key_term: Piece | None = None
    holder: Piece | None = None  # the typed factor that it lies within, such as a divisor
    sub_result: Piece | None = None  # of the key, within whose own calculation a term is missing

    @property
    def cost(self) -> float:
        """How far-fetched it is as an explanation."""
        cost = _COSTS.get(self.kind, 1)
        if self.sub_result:
            cost += _COST_OF_DEPTH
        if self.kind is Kind.NUMBER:
            cost += _COST_OF_BREADTH * (len(self.typed) - 1)
            cost += _COST_OF_REPEATING * (len(self.wanted) - 1)
            pieces = [factor.piece for factor in self.typed + self.wanted]
            cost += _COST_OF_VAGUENESS * sum(1 for piece in pieces if _is_calculation(piece))
        return cost

    @property
    def is_compound(self) -> bool:
        """Whether its mend is more than one number for another, or counts for a plain average."""
        if self.kind is not Kind.NUMBER:
            return False
        typed = self.typed[0].piece
        if len(self.typed) > 1 or (_is_sum_of_data(typed) and not typed.value.is_integer()):
            return True
        return len(self.wanted) > 1 and any(f.piece.role is not Role.COUNT for f in self.wanted)

    @property
    def is_contrived(self) -> bool:
        """Whether it would put a quotient of the key's factors for a calculation or a weight."""
        is_average = all(f.divides and f.piece.value.is_integer() for f in self.typed)
        has_divisor = len(self.wanted) > 1 and any(factor.divides for factor in self.wanted)
        return self.kind is Kind.NUMBER and has_divisor and not is_average

    @property
    def is_signed_as_wanted(self) -> bool:
        """Whether a wrong sign lies in a negative number that is typed just as the key has it."""
        typed, wanted = self.typed[0].piece, self.wanted[0].piece
        return typed.value < 0 and wanted.value < 0

    @property
    def ratio(self) -> float:
        """What it multiplies its term by, without the sign. It is 0 where the key has a 0."""
        return size_of(self.typed) / size_of(self.wanted) if size_of(self.wanted) else 0

    @property
    def cause(self) -> Hashable:
        """A value that is equal for differences which are one error, seen in several terms."""
        wanted = tuple(factor.piece for factor in self.wanted)
        if self.kind is Kind.MISSING_FACTOR:
            is_weight = wanted[0].role in (Role.DISCOUNT, Role.PROBABILITY)
            factor = wanted[0].role if is_weight else wanted[0].node
            return self.kind, self.holder, factor, self.wanted[0].divides
        if self.kind is Kind.EXTRA_FACTOR:
            return self.kind, self.holder, self.ratio
        if self.kind is Kind.MISSING_TERM:
            return self.kind, self.key_term or wanted
        return self.kind, self.typed


@immutable
class Error:
    """One thing that the learner did wrong, with every difference that it makes."""

    differences: Sequence[Difference]
    is_swap: bool = False  # whether it is two numbers, each in the other's place

    @property
    def cost(self) -> float:
        """How far-fetched it is as an explanation."""
        repeats = _COST_OF_REPEATING * (len(self.differences) - 1)
        return min(difference.cost for difference in self.differences) + repeats


@dataclass
class Comparison:
    """What differs between a typed calculation and one form of the key's, and what does not."""

    differences: list[Difference] = field(default_factory=list)
    agreeing: list[tuple[Piece, Piece]] = field(default_factory=list)  # typed, and the key's
    rounded: list[Piece] = field(default_factory=list)  # typed pieces that agree only as rounded

    def include(self, other: Comparison) -> None:
        """Add the findings for another part of the calculations."""
        self.differences += other.differences
        self.agreeing += other.agreeing
        self.rounded += other.rounded

    @cached_property
    def errors(self) -> list[Error]:
        """The differences, grouped by what caused them. Read it only when all are in."""
        powers = [each for each in self.differences if each.kind is Kind.POWER]
        groups: dict[Hashable, list[Difference]] = {}
        for difference in self.differences:
            is_power = bool(powers) and _changes_the_power(
                difference, powers[0].wanted[0].piece.base
            )
            cause = (Kind.POWER, difference.holder) if is_power else difference.cause
            same = (each for each, group in groups.items() if _is_repeat(group[0], difference))
            groups.setdefault(cause if cause in groups else next(same, cause), []).append(
                difference
            )
        for (one, first), (other, second) in combinations(groups.items(), 2):
            if all(_is_swap(mine, theirs) for mine in first for theirs in second):
                rest = [
                    Error(group) for cause, group in groups.items() if cause not in (one, other)
                ]
                return [Error([first[0], second[0]], is_swap=True), *rest]
        return [self._hidden_swap(group[0]) or Error(group) for group in groups.values()]

    def _hidden_swap(self, wrong: Difference) -> Error | None:
        """The swap of two numbers, if they also share a term, in which it makes no difference."""
        if wrong.kind is not Kind.NUMBER or len(wrong.typed) > 1 or len(wrong.wanted) > 1:
            return None
        number, wanted = wrong.typed[0].piece, wrong.wanted[0].piece
        places = [key for typed, key in self.agreeing if typed is number]
        others = [typed for typed, key in self.agreeing if key is wanted and typed is not number]
        if not (places and others):
            return None
        other = Difference(Kind.NUMBER, (Factor(others[0]),), (Factor(places[0]),))
        return Error([wrong, other], is_swap=True)

    @property
    def cost(self) -> float:
        """How far-fetched the errors are, all together."""
        return sum(error.cost for error in self.errors)

    @property
    def doubts(self) -> int:
        """How many typed pieces it takes for something other than what they look like.

        Those are the problem's own numbers taken for results, and sums of them for one number.
        """
        lucky = {typed for typed, key in self.agreeing if typed.is_data and _is_result(key)}
        wrong = (each.typed[0].piece for each in self.differences if each.kind is Kind.NUMBER)
        for_data = (typed for typed, key in self.agreeing if key.is_given and not key.parts)
        return len(lucky | set(filter(_is_sum_of_data, [*wrong, *for_data])))

    @property
    def is_complete(self) -> bool:
        """Whether its mends are so few and so small that no further fault can hide in them."""
        is_doubtful = self.doubts or any(each.kind is Kind.EXTRA_TERM for each in self.differences)
        is_sure = len(self.errors) == 1 or (len(self.errors) == 2 and not is_doubtful)
        has_compound = any(each.is_compound for each in self.differences)
        return is_sure and not has_compound and not self._has_shared_sign

    @property
    def _has_shared_sign(self) -> bool:
        """Whether mending a number's sign would spoil another term that it is a factor of."""
        wrong = [e.typed[0].piece.unsigned for e in self.differences if e.kind is Kind.SIGN]
        places = [typed for typed, _ in self.agreeing]
        return any(places.count(number) > wrong.count(number) for number in wrong)

    @property
    def evidence(self) -> int:
        """How many typed numbers are where the key has them. A 0 or a 1 shows nothing."""
        leaves = {leaf for typed, _ in self.agreeing for leaf in typed.leaves}
        return sum(1 for leaf in leaves if leaf.value not in (0, 1))

    @property
    def is_narrow(self) -> bool:
        """Whether each difference lies in a single typed piece."""
        return all(len(each.typed) <= 1 for each in self.differences)

    @property
    def is_in_place(self) -> bool:
        """Whether the calculation has the key's shape, and only single numbers are wrong."""
        return all(len(each.typed) == len(each.wanted) == 1 for each in self.differences)

    @property
    def is_vague(self) -> bool:
        """Whether it takes a whole typed calculation for one wrong number."""
        wrong = (each.typed[0].piece for each in self.differences if each.kind is Kind.NUMBER)
        return any(piece.parts and not piece.is_fraction for piece in wrong)

    @property
    def is_plausible(self) -> bool:
        """Whether it is worth telling when nothing better is found: something agrees."""
        if len(self.errors) == 1:
            return self.is_convincing or (self.is_narrow and bool(self.agreeing))
        return self.is_convincing or (
            self.is_narrow and not self.is_vague and len(self.errors) == 2 and self.evidence > 0
        )

    @property
    def is_convincing(self) -> bool:
        """Whether so much agrees that the differences are errors, and not another calculation."""
        if len(self.errors) > 1 and not self.is_narrow:
            return False
        swaps = sum(2 for error in self.errors if error.is_swap)
        return len(self.errors) <= min(self.evidence + swaps, 2) or (
            len(self.errors) == 3
            and self.evidence >= 4
            and not any(each.is_compound for each in self.differences)
        )


def _is_calculation(piece: Piece) -> bool:
    """Whether the piece has to be worked out, as against being looked up or picked."""
    return bool(piece.parts) and not piece.is_given and not isinstance(piece.core.node, Extreme)


def _changes_the_power(difference: Difference, base: Piece) -> bool:
    """Whether the difference is that a term has this base too many or too few times."""
    kinds = (Kind.POWER, Kind.MISSING_FACTOR, Kind.EXTRA_FACTOR)
    return difference.kind in kinds and steps_between(difference.ratio, abs(base.value)) != 0


def _is_repeat(first: Difference, second: Difference) -> bool:
    """Whether both put the same wrong number in place of the same quantity."""
    return (
        first.kind is second.kind is Kind.NUMBER
        and [each.piece.node for each in first.wanted]
        == [each.piece.node for each in second.wanted]
        and is_same(size_of(first.typed), size_of(second.typed))
    )


def _is_swap(first: Difference, second: Difference) -> bool:
    """Whether each has the number that the other should have."""
    return (
        first.kind is second.kind is Kind.NUMBER
        and is_same(size_of(first.typed), size_of(second.wanted))
        and is_same(size_of(second.typed), size_of(first.wanted))
    )


def _is_sum_of_data(typed: Piece) -> bool:
    """Whether the typed piece adds up terms that hold several of the problem's own numbers."""
    is_sum = isinstance(typed.node, Sum) and not typed.is_complement
    return is_sum and sum(1 for leaf in typed.leaves if leaf.is_data) > 1


def _is_result(key: Piece) -> bool:
    """Whether the key's piece is a sum of several terms, which the problem does not give."""
    terms = key.core.parts if isinstance(key.core.node, Sum) else ()
    is_plain = key.is_given or key.is_complement
    return not is_plain and sum(1 for term in terms if term.value) > 1
