"""What an answer is held against: the forms of the key's calculation, and the numbers near it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from tui_mdp.course.calls.table import Result
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Node, Power, Quantity, Role, quantities, substitute
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.long_run import Gain
from tui_mdp.mdp.planning.lookahead import Backup
from tui_mdp.tutor.diagnosis.formula_leaves import result_leaf
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same, piece_of
from tui_mdp.tutor.topics.explain import source_of
from tui_mdp.tutor.topics.table import topic_of

_MOST_SPELT_OUT = 8  # sub-results of one form
_MOST_NEIGHBOURS = 24
_TOO_COMMON = (0, 1, 2)  # numbers that are typed for too many reasons to be given one
_SMALL_COUNT = 3
_PAYOFFS = (Role.REWARD, Role.COST, Role.VALUE)


@immutable(eq=False)
class Reference:
    """The right calculation of one number, in each form that a learner might give it."""

    trees: Sequence[Node]  # the usual form first
    results: Sequence[Result] = ()  # of the solver, which the trees are made from
    is_one_result: bool = False  # whether they are the calculation of the first of those

    @staticmethod
    def of(key: Key) -> Reference:
        """The reference for a key that is a number."""
        if not key.result:
            entries = key.table_entries
            is_lookup = bool(entries) and isinstance(key.tree, Quantity) and not key.results
            return Reference([key.tree], [*key.results, *entries], is_lookup)
        return Reference([key.tree, *topic_of(key.result).other_forms()], [key.result], True)

    @cached_property
    def forms(self) -> list[Piece]:
        """The trees as pieces, with the calculations of their sub-results beneath them."""
        return [self._spelt_out(tree) for tree in self.trees]

    @property
    def value(self) -> float:
        """What every form comes to."""
        return self.forms[0].value

    @cached_property
    def workable(self) -> Piece | None:
        """The form that can be worked through without knowing the answer, if there is one."""
        if not (self.is_one_result and topic_of(self.results[0]).equations()):
            return next((form for form in self.forms if form.parts), self.forms[0])
        return self.forms[1] if len(self.forms) > 1 else None

    @property
    def is_of_counts(self) -> bool:
        """Whether it is made only of counts, so that many other questions share its few values."""
        return all(leaf.role is Role.COUNT for leaf in self.forms[0].leaves)

    def at_own_value(self, number: float) -> Piece:
        """The usual form, with this number wherever it reads the value that is asked for."""

        def guessed(leaf: Quantity) -> Quantity:
            return replace(leaf, value=number) if leaf.source == self.results[0].record else leaf

        return piece_of(substitute(self.trees[0], guessed))

    @cached_property
    def discount(self) -> float:
        """The discount, or 1 if the calculation has none."""
        discounts = (leaf.value for leaf in self.forms[0].leaves if leaf.role is Role.DISCOUNT)
        return next(discounts, 1)

    @cached_property
    def neighbours(self) -> list[tuple[Result, str]]:
        """The results that could be mistaken for the key's own, each with what sets it apart."""
        found = [
            (Result(neighbour.record, result.model), neighbour.distinction)
            for result in self.results[:_MOST_NEIGHBOURS]
            for neighbour in topic_of(result).neighbours()
        ]
        return list(dict.fromkeys(found))[:_MOST_NEIGHBOURS]

    def what_is(self, number: Piece, role: Role, is_negative: bool = False) -> Piece | None:
        """What a typed number stands for, if just one of the problem's numbers has its value.

        `role` is that of the place where it was typed. It is never said to be the key.
        """
        if number.unsigned.parts and not number.is_fraction:  # a bracket's value is chance
            return None
        if is_same(abs(number.value), abs(self.value)) or number.is_rounding_of(self.value):
            return None
        if number.value in _TOO_COMMON or (role is Role.COUNT and number.value <= _SMALL_COUNT):
            return None
        in_each = (  # two forms may have two names for one number
            [piece for piece in _within_reach(form) if number.stands_for(piece.value)]
            for form in self.forms
        )
        fitting = next(filter(None, in_each), [])
        # A small count equals some other number too often for that to show anything.
        fitting = [piece for piece in fitting if (piece.role is Role.COUNT) == (role is Role.COUNT)]
        given = [piece for piece in fitting if piece.is_given]
        given = given or [piece for piece in fitting if piece.role is role is Role.PROBABILITY]
        nearby = [leaf for leaf in self._numbers_nearby if number.stands_for(leaf.value)]
        nearby = [leaf for leaf in nearby if _could_pass_for(leaf.role, role)]
        nearby = [leaf for leaf in nearby if leaf.role is role or not given]
        worked_out = [piece for piece in fitting if _could_pass_for(piece.role, role)]
        found = [*given, *nearby] or worked_out
        found = [piece for piece in found if piece.value < 0 or not is_negative]
        return found[0] if len({piece.meaning for piece in found}) == 1 else None

    def is_ambiguous(self, number: Piece, role: Role) -> bool:
        """Whether several of the calculation's given numbers in this role have the typed value."""
        given = (leaf for leaf in self.forms[0].leaves if leaf.is_given and leaf.role is role)
        return len({leaf.meaning for leaf in given if is_same(leaf.value, number.value)}) > 1

    def reads_the_answer(self, piece: Piece) -> bool:
        """Whether this piece of the key holds the very value that is asked for."""
        sources = (leaf.node.source for leaf in piece.leaves if isinstance(leaf.node, Quantity))
        return self.is_one_result and self.results[0].record in sources

    @cached_property
    def _numbers_nearby(self) -> list[Piece]:
        """The problem's data that the neighbours are made of."""
        pieces = []
        for result, distinction in self.neighbours:
            with suppress(TutorError, ArithmeticError):
                leaves = quantities(topic_of(result).tree())
                leaves = [result_leaf(result)] if len(leaves) == 1 else leaves
                if result.model.world:  # every move on a grid has the same few chances
                    leaves = [leaf for leaf in leaves if leaf.role is not Role.PROBABILITY]
                if not distinction:
                    pieces += [piece_of(leaf) for leaf in leaves if _is_telling(leaf)]
                elif isinstance(result.record, Backup | Gain):
                    pieces += _values_under([result_leaf(result), *leaves], distinction)
        return pieces

    def _spelt_out(self, tree: Node) -> Piece:
        whole = piece_of(tree)
        if not self.results:
            return whole
        waiting, spelt = [(whole, self.results[0])], 0
        for piece, result in waiting:
            source = source_of(piece.node, result) if isinstance(piece.node, Quantity) else None
            if source and spelt < _MOST_SPELT_OUT and (inner := _calculation_of(source)):
                piece.parts, spelt = (inner,), spelt + 1
            waiting += [(part, source or result) for part in piece.parts]
        return whole


def _calculation_of(result: Result) -> Piece | None:
    """A sub-result's own calculation, unless it is looked up or is found by solving equations."""
    topic = topic_of(result)
    with suppress(ArithmeticError):
        if not topic.equations() and (piece := piece_of(topic.tree())).parts:
            return piece
    return None


def _within_reach(piece: Piece) -> Iterator[Piece]:
    """The pieces with a meaning, but for exponents and the working behind a given number."""
    if piece.meaning:
        yield piece
    if not piece.is_given:
        for part in [piece.base] if isinstance(piece.node, Power) else piece.parts:
            yield from _within_reach(part)


def _is_telling(leaf: Quantity) -> bool:
    """Whether typing this number of another question shows that it was meant."""
    is_common = leaf.role is Role.COUNT or leaf.value in (0, 1)
    return bool(leaf.meaning) and leaf.is_given and not is_common


def _values_under(leaves: Sequence[Quantity], policy: str) -> list[Piece]:
    """The results among another policy's leaves, but for whole ones, which match too easily."""
    found = (leaf for leaf in leaves if leaf.role is Role.VALUE or not leaf.is_given)
    values = (leaf for leaf in found if leaf.value % 1)
    return [piece_of(replace(leaf, meaning=f"{leaf.meaning} {policy}")) for leaf in values]


def _could_pass_for(role: Role, wanted: Role) -> bool:
    return role is wanted or wanted is Role.OTHER or (role in _PAYOFFS and wanted in _PAYOFFS)
