"""The n-step return, and the TD and SARSA updates that have it as their target.

    G = r₀ + γ·r₁ + … + γⁿ⁻¹·rₙ₋₁ + γⁿ·(the estimate of where those n steps led)

If fewer than n steps are left, it uses those that there are.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Episode, Return
from tui_mdp.mdp.learning.estimates import Entry, Estimates, Replay, Update
from tui_mdp.mdp.model import ModelError, Number, Objective


@immutable
class Visit:
    """A state that an episode reached, with the estimates of what follows from there."""

    entry: Entry  # the state, with the action chosen in it if the estimates are of actions
    estimates: tuple[tuple[Entry, Number], ...]  # all of the state's; none if it is terminal

    @property
    def entry_read(self) -> Entry:
        """The entry whose estimate is used: its own or, if no action was chosen, the first."""
        entries = [entry for entry, _ in self.estimates]
        return self.entry if self.entry in entries or not entries else entries[0]

    @property
    def estimate(self) -> Number:
        """The estimate of what the episode did from here, which is 0 in a terminal state."""
        estimates = dict(self.estimates)
        if self.entry in estimates:
            return estimates[self.entry]
        if len(set(estimates.values())) > 1:
            raise ModelError(
                f"SARSA needs the action taken next, in {self.entry[0]}. "
                "Add it to the end of that episode's actions."
            )
        return next(iter(estimates.values()), 0)


@immutable
class Stretch:
    """Some steps of an episode from step t on, with the estimates along the way."""

    episode: Episode
    t: int
    visits: tuple[Visit, ...]  # at steps t, t + 1, …
    discount: Number
    objective: Objective

    @property
    def steps(self) -> int:
        """How many steps it has."""
        return len(self.visits) - 1

    def n_step_return(self, n: int) -> NStepReturn:
        """The return that takes n of its rewards, or all if there are fewer."""
        steps = min(n, self.steps)
        rewards = Return(self.episode, self.discount, self.t, self.t + steps - 1, now=self.t)
        return NStepReturn(self, n, rewards, self.visits[steps], steps)


def read_stretch(
    replay: Replay[Update], table: Estimates, episode: Episode, t: int, steps: int
) -> Stretch:
    """The next steps of the episode from step t, or all that are left, with the table as it is."""
    samples = episode.samples[t : t + steps]
    places = [(samples[0].state, samples[0].action), *((s.next, s.next_action) for s in samples)]
    visits = []
    for state, action in places:
        estimates = tuple((entry, table[entry]) for entry in replay.entries(state))
        costs.charge_reading_estimates(1 + len(estimates))
        visits.append(Visit(replay.entry(state, action), estimates))
    return Stretch(episode, t, tuple(visits), replay.model.discount, replay.model.objective)


@immutable
class NStepReturn:
    """Up to n discounted rewards, and then an estimate in place of all the later ones."""

    stretch: Stretch
    n: int
    rewards: Return
    last: Visit  # whose estimate is used
    delay: int  # the power of the discount on that estimate

    @cached_property
    def value(self) -> Number:
        """The return itself."""
        return self.rewards.value + self.rewards.discount**self.delay * self.last.estimate


@immutable
class NStepUpdate(Update):
    """The update of the estimate at one step, toward the n-step return from there."""

    n_step_return: NStepReturn

    @property
    def target(self) -> Number:
        """The n-step return."""
        return self.n_step_return.value


@immutable(kw_only=True)
class NStepReplay(Replay[NStepUpdate]):
    """A replay that updates each step's estimate in time order, looking n steps ahead."""

    n: int

    convention = (
        "Updates go in time order, each from the table as it then is. With fewer than n steps "
        "left, a target stops at the episode's last state."
    )

    @property
    def name(self) -> str:
        return f"n-step {self.method}"

    @property
    def settings(self) -> dict[str, Number]:
        return {**super().settings, "n": self.n}

    def updates(self, table: Estimates) -> Iterator[NStepUpdate]:
        for episode in self.model.replayed():
            for t in range(len(episode.rewards)):
                # One step more than it needs, from which the return for n + 1 can be had too.
                stretch = read_stretch(self, table, episode, t, self.n + 1)
                entry = stretch.visits[0].entry
                yield NStepUpdate(entry, table[entry], self.alpha, stretch.n_step_return(self.n))
