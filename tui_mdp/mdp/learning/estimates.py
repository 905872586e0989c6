"""What every method of learning from samples shares: a table of estimates, and updates to it.

An update moves one estimate a fraction α of the way to a target. Methods differ in the target.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import ClassVar, Generic, Literal, TypeVar

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Experience
from tui_mdp.mdp.model import Number

Method = Literal["TD", "QL", "SARSA"]
Entry = tuple[str, str | None]  # a state, with an action or with None for all of them alike
Estimates = dict[Entry, Number]


@immutable
class Update(ABC):
    """One change to one estimate."""

    entry: Entry
    old: Number
    alpha: Number

    @property
    @abstractmethod
    def target(self) -> Number:
        """What the sample says that the estimate should be."""

    @cached_property
    def value(self) -> Number:
        """The new estimate."""
        return self.old + self.alpha * (self.target - self.old)


U = TypeVar("U", bound=Update, covariant=True)


@immutable
class Replay(ABC, Generic[U]):
    """A method's pass over the episodes, each as often as it was seen, updating at each step."""

    model: Experience
    method: Method
    alpha: Number
    start: tuple[tuple[Entry, Number], ...] = ()
    k: int | None = None  # stop after this many steps
    default: Number = 0  # the first estimate, where `start` says nothing

    convention: ClassVar[str] = ""  # what a learner must be told, where books differ

    @property
    @abstractmethod
    def name(self) -> str:
        """What the method is called, such as "Q-learning"."""

    @property
    def settings(self) -> dict[str, Number]:
        """The numbers that the method is run with, by symbol."""
        return {"α": self.alpha}

    @abstractmethod
    def updates(self, table: Estimates) -> Iterator[U]:
        """Each step's update, read from the table as it then is. The caller changes the table."""

    def steps(self, table: Estimates) -> Iterator[Sequence[U]]:
        """The updates of each step, which take effect together. Most methods make only one."""
        return ([update] for update in self.updates(table))

    @cached_property
    def actions(self) -> dict[str, tuple[str, ...]]:
        """Every state that is not terminal, with its actions so far as they are known."""
        model, listed = self.model, dict[str, list[str]]()
        for (state, action), _ in self.start:
            listed.setdefault(state, []).extend([action] if action else [])
        return {
            state: model.actions(state, listed.get(state, ()))
            for state in (*model.states, *model.offered_in, *listed)
            if model.goes_on(state) or (state in listed and model.terminal is None)
        }

    @property
    def has_untried_actions(self) -> bool:
        """Whether a maximum over a state's actions counts some that no episode shows."""
        tried = self.model.chosen
        return self.method == "QL" and any(
            action not in tried.get(state, ())
            for state, actions in self.actions.items()
            for action in actions
        )

    def entry(self, state: str, action: str | None) -> Entry:
        """The entry that estimates taking this action in this state."""
        return state, None if self.method == "TD" else action

    def entries(self, state: str) -> list[Entry]:
        """The state's entries: none if it is terminal, and one for all if no action is known."""
        if state not in self.actions:
            return []
        if self.method == "TD" or not self.actions[state]:
            return [(state, None)]
        return [(state, action) for action in self.actions[state]]

    @cached_property
    def initial(self) -> Estimates:
        """The table before the first update."""
        start = dict(self.start)
        return {
            entry: start.get(entry, start.get((state, None), self.default))
            for state in self.actions
            for entry in self.entries(state)
        }

    def run_by_step(self, rewrite: Callable[[U], U] | None = None) -> Iterator[list[U]]:
        """The updates of each step in turn. `rewrite` may replace each before it takes effect."""
        table = dict(self.initial)
        for step in islice(self.steps(table), self.k):
            made = []
            for correct in step:
                costs.charge_update(correct.old)
                made.append(rewrite(correct) if rewrite else correct)
            table.update((update.entry, update.value) for update in made)
            yield made

    def run(self, rewrite: Callable[[U], U] | None = None) -> Iterator[U]:
        """The updates of all the steps, one after another."""
        return chain.from_iterable(self.run_by_step(rewrite))

    @cached_property
    def latest(self) -> dict[Entry, U]:
        """The last update of each entry that has had one."""
        return {update.entry: update for update in self.run()}


@immutable
class Estimate(Generic[U]):
    """One entry of the table, at the end of a replay."""

    replay: Replay[U]
    entry: Entry
    rewritten: U | None = None  # its last update as someone worked it, in place of the replay's
    is_interim: bool = False  # whether it is only a stage on the way to another

    @property
    def update(self) -> U | None:
        """Its last update, unless it has had none."""
        return self.rewritten or self.replay.latest.get(self.entry)

    @property
    def value(self) -> Number:
        """The estimate itself."""
        return self.update.value if self.update else self.replay.initial.get(self.entry, 0)

    def before_its_update(self) -> list[Estimate[U]]:
        """Each estimate that had been changed by the time of this one's last update."""
        steps = [[update.entry for update in step] for step in self.replay.run_by_step()]
        last = max(index for index, entries in enumerate(steps) if self.entry in entries)
        changed_by = {entry: k for k, entries in enumerate(steps[:last], 1) for entry in entries}
        return [
            Estimate(replace(self.replay, k=k), entry, is_interim=True)
            for entry, k in changed_by.items()
        ]
