"""The interface that every topic has, and what a typical mistake is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from tui_mdp.content.blocks import Blocks, Panel
from tui_mdp.content.names import format_name
from tui_mdp.course.models.model import Model
from tui_mdp.expr.tree import Node
from tui_mdp.immutable import immutable
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.defining import DefiningEquations
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.notation import Notation, notation_of

R = TypeVar("R")  # the type of record that a topic teaches


@immutable
class Mistake:
    """A typical mistake: the id that the log keeps, and its words."""

    id: str
    words: str  # to follow "this is what you get if you"; may hold {payoff} and {wrong_way}
    unless: tuple[Mistake, ...] = ()  # likelier ones; it is not named where one of them fits too

    def described(self, payoff: str = "reward") -> str:
        """Its words, for a model that has rewards or one that has costs."""
        wrong_way = "maximise" if payoff == "cost" else "minimise"
        return self.words.format(payoff=payoff, wrong_way=wrong_way)


@immutable(eq=False)
class WrongMethod(Generic[R]):
    """One way of making a mistake. Define each once, since they are told apart by identity."""

    mistake: Mistake
    rewrite: Callable[[R], R | None]  # the record as so worked, or None where it does not apply
    is_repeated: bool = True  # whether someone might use it in every update of a replay
    words: str = ""  # in place of the mistake's, if this way of making it can be told more exactly

    def described(self, payoff: str) -> str:
        """Its words, for a model that has rewards or one that has costs."""
        return replace(self.mistake, words=self.words or self.mistake.words).described(payoff)


@immutable
class Neighbour:
    """The record of a question that could be answered by mistake for another."""

    record: Any
    distinction: str = ""  # what sets it apart, if its label does not: "under the policy lazy"


@immutable(eq=False)
class Topic(ABC, Generic[R]):
    """The teaching of one record. Hints, working, steps and diagnosis are all made from it."""

    record: R
    model: Model  # whose names and symbols are used

    @abstractmethod
    def label(self) -> str:
        """The record's symbol, such as `Q₂(cool, fast)`."""

    @abstractmethod
    def meaning(self) -> str:
        """The record in words, such as "the value of taking fast in cool"."""

    @abstractmethod
    def tree(self) -> Node:
        """The last step of working the record out. It must come to the record's value."""

    @abstractmethod
    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """What must be on screen to work it out. It may give none of the `asked` records away."""

    @classmethod
    @abstractmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        """The typical wrong ways of working out such a record, the likeliest first."""

    def wrong_methods(self) -> Sequence[WrongMethod[R]]:
        """Those of the typical wrong methods that could be used on this very record."""
        return self.typical_methods()

    def other_forms(self) -> Sequence[Node]:
        """Other trees with the same value, which reordering and multiplying out do not give.

        For a value that equations define, the first must be one that does not read that value.
        """
        return []

    def neighbours(self) -> Sequence[Neighbour]:
        """The questions that are most like this one, such as another state's. Nearest first."""
        return []

    def other_policies(self) -> Sequence[Neighbour]:
        """For an optimal value, its records under other policies, each set apart by its choices."""
        return []

    def pins_values(self, asked: Sequence[object]) -> bool:
        """Whether its panels have the values that it reads, when these records are asked for."""
        return True

    def premise(self) -> Blocks:
        """What the working and the numbers of a hint take as found, such as the best policy."""
        return []

    def own_hints(self) -> list[Blocks]:
        """The hints, where the tree's formula and its numbers would not make good ones."""
        return []

    def remarks(self) -> Blocks:
        """What the working must say besides the calculation."""
        return []

    def uses_discount(self) -> bool:
        """Whether the learner must be told the discount, and whether to maximise or minimise."""
        return True

    def equations(self) -> DefiningEquations | None:
        """The equations that define the value, if its own calculation reads it."""
        return None

    def state(self) -> int | None:
        """The state of the model that the record is about, which pictures mark."""
        return None

    def is_trivial(self) -> bool:
        """Whether there is nothing to work out, as for a terminal state. Tables leave it out."""
        return False

    def identity(self) -> Hashable:
        """A value that is equal for any two records which are the same piece of work."""
        return self.record

    def in_floats(self) -> R:
        """The record in floats, where that is much quicker and good enough for diagnosis."""
        return self.record

    def nudged(self) -> R:
        """The record with its numbers moved a little, which tells a coincidence from a rule."""
        return self.record

    @property
    def notation(self) -> Notation:
        """How the model's names and symbols are written."""
        return notation_of(self.model)

    @cached_property
    def calculation(self) -> Calculation:
        """The tree, with the label, the meaning and the record's value."""
        value = getattr(self.record, "value")  # noqa: B009 - every record has one
        if isinstance(value, tuple):
            value = " or ".join(map(format_name, value))
        return Calculation(self.label(), self.meaning(), self.tree(), value)

    @property
    def calculation_without_key(self) -> Calculation:
        """The calculation, with unknowns in place of values that would give its own away."""
        equations = self.equations()
        if not equations:
            return self.calculation
        return replace(self.calculation, tree=equations.own.tree)
