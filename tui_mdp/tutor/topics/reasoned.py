"""What the topics share whose key is argued in words, and not calculated."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.course.calls.table import Record
from tui_mdp.expr.tree import Extreme, Node, Quantity
from tui_mdp.tutor.topics.topic import Topic, WrongMethod

R = TypeVar("R")


class ReasonedTopic(Topic[R]):
    """A topic whose hints, steps and working come from a rule in words."""

    @abstractmethod
    def rule(self) -> str:
        """How the key follows from the `earlier` records. It does not give the key away."""

    @abstractmethod
    def argument(self) -> str:
        """The rule as applied to this record, which ends in the key."""

    def earlier(self) -> Sequence[Record]:
        """The records that are found first."""
        return []

    def against(self, name: str) -> str:
        """What is wrong with picking this name, or with leaving it out of a set."""
        return self.rule()

    def own_hints(self) -> list[Blocks]:
        return [[paragraph(self.rule())]]

    def uses_discount(self) -> bool:
        return False

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return []


def choice_among(names: Sequence[str], right: Collection[str]) -> Node:
    """The tree of a choice in which each right name scores 1, and the others 0."""
    scores = tuple(Quantity(int(name in right)) for name in names)
    return Extreme("max", scores, names=tuple(names))
