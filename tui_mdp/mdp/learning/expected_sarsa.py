"""Expected SARSA, whose target averages the next state's estimates under an ε-greedy policy."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property
from typing import ClassVar

from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.estimates import Estimates
from tui_mdp.mdp.learning.exploring import EpsilonGreedy
from tui_mdp.mdp.learning.one_step import OneStepReplay, OneStepUpdate
from tui_mdp.mdp.model import Number

EXPLORING = "Exploring picks among all the actions, the greedy one included. Ties share 1 − ε."


@immutable
class ExpectedUpdate(OneStepUpdate):
    """The update from one sample. Like Q-learning's, it reads every action of the next state."""

    epsilon: Number
    rewritten: EpsilonGreedy | None = None  # the policy as someone took it to be

    @cached_property
    def policy(self) -> EpsilonGreedy:
        """The ε-greedy policy in the next state."""
        best = super().following
        greedy = tuple(action for action, value in self.ahead if value == best)
        return self.rewritten or EpsilonGreedy(self.epsilon, greedy, tuple(dict(self.ahead)))

    @property
    def following(self) -> Number:
        """The mean of the next state's estimates, each weighted by its action's chance."""
        chances = ((self.policy.chance(action), value) for action, value in self.ahead)
        return sum(chance * value for chance, value in chances if chance)


@immutable
class ExpectedReplay(OneStepReplay):
    """A replay by Expected SARSA. Its `method` is "QL", whose table it shares."""

    epsilon: Number = 0
    convention: ClassVar[str] = EXPLORING

    @property
    def name(self) -> str:
        return "Expected SARSA"

    @property
    def settings(self) -> dict[str, Number]:
        return {"α": self.alpha, "ε": self.epsilon}

    def updates(self, table: Estimates) -> Iterator[ExpectedUpdate]:
        for update in super().updates(table):
            shared = {field.name: getattr(update, field.name) for field in fields(update)}
            yield ExpectedUpdate(**shared, epsilon=self.epsilon)
