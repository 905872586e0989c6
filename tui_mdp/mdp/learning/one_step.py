"""TD(0), Q-learning and SARSA, whose target is r + γ·(the estimate of what follows)."""

from collections.abc import Iterator
from itertools import chain

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Sample
from tui_mdp.mdp.learning.estimates import Estimates, Method, Replay, Update
from tui_mdp.mdp.model import ModelError, Number, Objective

METHOD_NAMES = {"TD": "TD(0)", "QL": "Q-learning", "SARSA": "SARSA"}


@immutable
class OneStepUpdate(Update):
    """The update from one sample."""

    method: Method
    sample: Sample
    discount: Number
    objective: Objective
    ahead: tuple[tuple[str | None, Number], ...]  # the next state's estimates; none if terminal

    @property
    def following(self) -> Number:
        """The estimate of what follows the sample."""
        ahead = dict(self.ahead)
        if self.method == "SARSA" and len(set(ahead.values())) > 1:
            if self.sample.next_action not in ahead:
                raise ModelError(
                    f"SARSA needs the action taken next, in {self.sample.next}. "
                    "Add it to the end of that episode's actions."
                )
            return ahead[self.sample.next_action]
        best = max if self.objective == "max" else min
        return best(ahead.values(), default=0)

    @property
    def target(self) -> Number:
        """The reward plus the discounted estimate of what follows."""
        return self.sample.reward + self.discount * self.following


class OneStepReplay(Replay[OneStepUpdate]):
    """A replay that updates from one sample at a time."""

    @property
    def name(self) -> str:
        return METHOD_NAMES[self.method]

    def updates(self, table: Estimates) -> Iterator[OneStepUpdate]:
        for sample in chain.from_iterable(episode.samples for episode in self.model.replayed()):
            entry = self.entry(sample.state, sample.action)
            ahead = tuple((other[1], table[other]) for other in self.entries(sample.next))
            costs.charge_reading_estimates(len(ahead))
            yield OneStepUpdate(
                entry=entry,
                old=table[entry],
                alpha=self.alpha,
                method=self.method,
                sample=sample,
                discount=self.model.discount,
                objective=self.model.objective,
                ahead=ahead,
            )
