"""The topics of which states reach which: a state's class, its recurrence and its period."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from tui_mdp.content.blocks import Panel
from tui_mdp.content.numbers import format_series
from tui_mdp.course.calls.table import Record
from tui_mdp.expr.tree import Node, Quantity, Role
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.classes import (
    RECURRENT,
    TRANSIENT,
    CommunicatingClass,
    Period,
    Reach,
    Recurrence,
    StateSet,
    WaysBack,
)
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.chain_leaves import of_state
from tui_mdp.tutor.topics.reasoned import ReasonedTopic, choice_among
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod

ONE_WAY = Mistake("one-way", "count states as communicating though a path leads only one way")
SHORTEST_WAY_BACK = Mistake("shortest-way-back", "take the shortest way back for the period")

R = TypeVar("R")
_MOST_NAMED = 12  # states in a sentence


@immutable
class _Misjudged(CommunicatingClass):
    """A class as someone gets it wrong."""

    taken: frozenset[int]

    @property
    def members(self) -> frozenset[int]:
        return self.taken


class _ShortestWayBack(Period):
    """The length of the shortest way back, taken for the period."""

    @property
    def value(self) -> int:
        return self.shortest


def _taken_for_class(reach: Reach) -> CommunicatingClass:
    return _Misjudged(reach.chain, reach.names, reach.state, reach.members)


_CLASS_METHODS = (
    WrongMethod[CommunicatingClass](ONE_WAY, lambda record: _taken_for_class(record.ahead)),
    WrongMethod[CommunicatingClass](ONE_WAY, lambda record: _taken_for_class(record.behind)),
)
_PERIOD_METHODS = (WrongMethod[Period](SHORTEST_WAY_BACK, lambda each: _ShortestWayBack(each.of)),)


class LinksTopic(ReasonedTopic[R]):
    """What these topics share: they are about one state, and need only the moves on screen."""

    @property
    def subject(self) -> StateSet:
        """A record that has the chain, and the state that is asked about."""
        match self.record:
            case Recurrence(subject) | Period(subject) | WaysBack(Period(subject)):
                return subject
        assert isinstance(self.record, StateSet)
        return self.record

    def called(self, state: int) -> str:
        """A state's name, after the word "state" if it is only a number."""
        name = self.notation.state(state)
        return self.notation.named(state) if name[0].isdecimal() else name

    @property
    def name(self) -> str:
        """The name of the state that is asked about."""
        return self.called(self.subject.state)

    def symbol(self, word: str) -> str:
        """A word, with that state as its argument."""
        return of_state(self.notation, word, self.subject.state)

    def listed(self, states: Collection[int]) -> str:
        """Some states, as a sentence lists them."""
        return self.notation.listed(sorted(states), _MOST_NAMED)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return Figure(self.model, self.subject.chain.policy, local=False).panels(request)


class ReachTopic(LinksTopic[Reach]):
    """The states that one state reaches, or those that reach it."""

    def label(self) -> str:
        state = self.notation.state(self.record.state)
        return f"can reach {state}" if self.record.backward else f"reached from {state}"

    def meaning(self) -> str:
        if self.record.backward:
            return f"the states from which a run can get to {self.name}, counting itself"
        return f"the states that a run from {self.name} can get to, counting itself"

    def tree(self) -> Node:
        return choice_among(self.record.names, self.record.value)

    def rule(self) -> str:
        moves = "into" if self.record.backward else "out of"
        return (
            f"Mark {self.name}. Follow every move {moves} a marked state whose chance is above 0, "
            "and mark its other end. Stop when nothing new is marked."
        )

    def argument(self) -> str:
        if self.record.backward:
            return f"Paths lead to {self.name} from {self.listed(self.record.members)}."
        return f"Paths lead from {self.name} to {self.listed(self.record.members)}."

    def against(self, name: str) -> str:
        other = self.model.mdp.index[name]
        if other == self.record.state:
            return "A state reaches itself, in no moves at all."
        ends = [self.name, self.called(other)]
        start, end = reversed(ends) if self.record.backward else ends
        if other in self.record.members:
            return f"Look again for a path from {start} to {end}. It may take several moves."
        return f"No path leads from {start} to {end}."


class ClassTopic(LinksTopic[CommunicatingClass]):
    """The states that communicate with one state."""

    def label(self) -> str:
        return self.symbol("class")

    def meaning(self) -> str:
        return f"the communicating class of {self.name}"

    def tree(self) -> Node:
        return choice_among(self.record.names, self.record.value)

    def earlier(self) -> Sequence[Record]:
        return [self.record.ahead, self.record.behind]

    def rule(self) -> str:
        return f"The class of {self.name} has the states that it reaches and that also reach it."

    def argument(self) -> str:
        return f"Only {self.listed(self.record.members)} can be reached and also lead back."

    def against(self, name: str) -> str:
        record, other = self.record, self.model.mdp.index[name]
        for reach in (record.ahead, record.behind):
            if other == record.state or other not in reach.members:
                return ReachTopic(reach, self.model).against(name)
        return "A path may take several moves, and the way back may be another."

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _CLASS_METHODS


class RecurrenceTopic(LinksTopic[Recurrence]):
    """Whether a state is recurrent or transient."""

    def label(self) -> str:
        return self.symbol("kind")

    def meaning(self) -> str:
        return f"whether {self.name} is recurrent or transient"

    def tree(self) -> Node:
        return choice_among((RECURRENT, TRANSIENT), self.record.value)

    def earlier(self) -> Sequence[Record]:
        return [self.record.of.ahead, self.record.of.behind]

    def rule(self) -> str:
        return (
            f"If every state that {self.name} reaches has a path back to it, its class is closed "
            "and it is recurrent. Otherwise it is transient."
        )

    def argument(self) -> str:
        if beyond := self.record.of.beyond:
            return f"There is no way back from {self.listed(beyond)}, so {self.name} is transient."
        return f"There is always a way back, so the class is closed and {self.name} is recurrent."

    def against(self, name: str) -> str:
        if beyond := self.record.of.beyond:
            other = self.called(min(beyond))
            return f"A run from {self.name} can get to {other}. Can it come back from there?"
        return f"Look for a state that {self.name} reaches with no way back. Is there one?"


class WaysBackTopic(LinksTopic[WaysBack]):
    """The numbers of moves after which a run can be back in a state."""

    def label(self) -> str:
        return "moves back"

    def meaning(self) -> str:
        return f"after which numbers of moves a run from {self.name} can be there again"

    def tree(self) -> Node:
        return choice_among([str(n + 1) for n in range(self.record.most)], self.record.value)

    def rule(self) -> str:
        return "List the states where a run can be after 1 move, then after 2, and so on."

    def argument(self) -> str:
        most, lengths = self.record.most, format_series(self.record.value)
        return f"In its first {most} moves, a run can be back in {self.name} after {lengths}."

    def against(self, name: str) -> str:
        if name in self.record.value:
            return f"Look again for a way back of length {name}. It may pass a state twice."
        return f"No way back to {self.name} has length {name}."


class PeriodTopic(LinksTopic[Period]):
    """The greatest common divisor of the lengths of the ways back to a state."""

    def label(self) -> str:
        return self.symbol("period")

    def meaning(self) -> str:
        return f"the period of {self.name}"

    def tree(self) -> Node:
        words = "the greatest common divisor of the lengths of the ways back"
        if isinstance(self.record, _ShortestWayBack):
            words = "the length of the shortest way back"
        return Quantity(self.record.value, words, Role.COUNT, words)

    def earlier(self) -> Sequence[Record]:
        return [WaysBack(self.record)]

    def rule(self) -> str:
        return f"Find the largest number that divides the length of every way back to {self.name}."

    def argument(self) -> str:
        return (
            f"The largest number that divides the length of every way back is {self.record.value}."
        )

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _PERIOD_METHODS
