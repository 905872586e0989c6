"""TD(λ) and SARSA(λ), with accumulating traces.

Each step has one TD error, δ = r + γ·V(s′) − V(s), and every estimate moves by α·δ·e, where e is
its trace. A visit adds 1 to a trace, and each later step multiplies the trace by γλ.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Episode
from tui_mdp.mdp.learning.estimates import Entry, Estimates, Replay, Update
from tui_mdp.mdp.learning.n_step import NStepUpdate, read_stretch
from tui_mdp.mdp.model import ModelError, Number


def _accumulated(ages: Sequence[int], decay: Number) -> Number:
    """The trace that visits of these ages leave, the oldest first."""
    costs.charge_return(len(ages), max(ages, default=0), decay)
    trace: Number = 0
    for age, following in pairwise((*ages, 0)):
        trace = (trace + 1) * decay ** (age - following)
    return trace


@immutable
class Trace:
    """The record of one entry's trace, some steps into an episode."""

    episode: Episode
    entry: Entry
    ages: tuple[int, ...]  # how many steps ago each visit was, the oldest first
    discount: Number
    lam: Number

    @cached_property
    def value(self) -> Number:
        """e itself."""
        return _accumulated(self.ages, self.discount * self.lam)


@immutable
class TDError:
    """The amount by which a step's one-step target exceeds the estimate that it began from."""

    one_step: NStepUpdate

    @cached_property
    def value(self) -> Number:
        """The error itself, δ."""
        return self.one_step.target - self.one_step.old


@immutable
class TraceUpdate(Update):
    """The update of one estimate by its part of a step's TD error."""

    error: TDError
    ages: tuple[int, ...]  # how many steps ago each visit in this episode was, the oldest first
    discount: Number
    lam: Number

    @cached_property
    def trace(self) -> Number:
        """The entry's trace, e."""
        return _accumulated(self.ages, self.discount * self.lam)

    @property
    def target(self) -> Number:
        """The old estimate plus δ·e, so that the estimate moves by α·δ·e."""
        return self.old + self.error.value * self.trace


@immutable(kw_only=True)
class TraceReplay(Replay[TraceUpdate]):
    """A replay in which each step updates every estimate that has a trace."""

    lam: Number

    convention = (
        "Traces start at 0 in each episode, and accumulate: a step multiplies them all by γλ, "
        "then adds 1 for where it began. Estimates change at every step."
    )

    @property
    def name(self) -> str:
        return f"{self.method}(λ)"

    @property
    def settings(self) -> dict[str, Number]:
        return {**super().settings, "λ": self.lam}

    def updates(self, table: Estimates) -> Iterator[TraceUpdate]:
        """Each step's update for its own visit alone. `steps` brings in the earlier visits."""
        for episode in self.model.replayed():
            for t in range(len(episode.rewards)):
                stretch = read_stretch(self, table, episode, t, 1)
                entry = stretch.visits[0].entry
                old = table[entry]
                error = TDError(NStepUpdate(entry, old, self.alpha, stretch.n_step_return(1)))
                yield TraceUpdate(entry, old, self.alpha, error, (0,), stretch.discount, self.lam)

    def steps(self, table: Estimates) -> Iterator[Sequence[TraceUpdate]]:
        for own in self.updates(table):
            updates = self._spread(own, table)
            if any(isinstance(u.value, float) and not math.isfinite(u.value) for u in updates):
                raise ModelError(
                    f"{self.name} diverges here: its estimates become infinite. "
                    "Traces can pass 1, so use a smaller alpha or lam."
                )
            yield updates

    def _spread(self, update: TraceUpdate, table: Estimates) -> Sequence[TraceUpdate]:
        """An update of each estimate whose trace is not 0, the latest visited first."""
        if not self.model.discount or not self.lam:
            return [update]
        stretch = update.error.one_step.n_step_return.stretch
        costs.charge_visit_search(stretch.t)
        ages: dict[Entry, list[int]] = {}
        for age, sample in enumerate(reversed(stretch.episode.samples[: stretch.t + 1])):
            ages.setdefault(self.entry(sample.state, sample.action), []).append(age)
        return [
            replace(update, entry=entry, old=table[entry], ages=tuple(reversed(own)))
            for entry, own in ages.items()
        ]
