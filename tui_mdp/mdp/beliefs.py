"""Beliefs: the chance of each state, when the state is hidden and only observations are seen.

After action a and observation o, b′(s′) is in proportion to O(o|s′) · Σ p(s′|s,a)·b(s).
A terminal state stays as it is, and a state with only one action takes that.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from functools import cached_property

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.estimates import Entry
from tui_mdp.mdp.model import MDP, ModelError, Number

# For a state arrived in, and perhaps only by one action, the chance of each observation.
Observations = Mapping[Entry, Mapping[str, Number]]
Move = tuple[int, int, Number]  # a state, a next state, and the chance of going there


@immutable
class BeliefStep:
    """One update of a belief: an action, and what was observed after it."""

    number: int  # from 1
    prior: tuple[Number, ...]  # the belief before it
    action: str
    moves: tuple[Move, ...]
    observation: str
    likelihoods: tuple[Number, ...]  # for each state arrived in, the chance of the observation
    # The step that gave the prior, unless that is given.
    earlier: BeliefStep | None = field(default=None, compare=False, repr=False)

    @cached_property
    def predicted(self) -> list[Number]:
        """The chance of each state after the action, before anything is observed."""
        chances: list[Number] = [0] * len(self.prior)
        for state, successor, chance in self.moves:
            costs.charge_mean_term(self.prior[state], chances[successor])
            chances[successor] += chance * self.prior[state]
        return chances

    @cached_property
    def weighed(self) -> list[Number]:
        """The chance of arriving in each state and making the observation there."""
        return [p * chance for p, chance in zip(self.likelihoods, self.predicted, strict=True)]

    def check_possible(self) -> None:
        """Refuse an observation that has no chance of being made."""
        if not any(self.weighed):
            raise ModelError(
                f"the observation {self.observation} is impossible at step {self.number}: no "
                f"state that {self.action} can lead to gives it. Change it, or the first belief."
            )

    @cached_property
    def posterior(self) -> tuple[Number, ...]:
        """The belief after the step."""
        total = sum(self.weighed)
        for weight in self.weighed:
            costs.charge_update(weight)
        divisor = total if isinstance(total, float) else Fraction(total)
        return tuple(weight / divisor for weight in self.weighed)


def belief_step(
    mdp: MDP,
    observations: Observations,
    before: tuple[Number, ...] | BeliefStep,
    action: str,
    observation: str,
) -> BeliefStep:
    """The step that follows a first belief, or an earlier step."""
    earlier = before if isinstance(before, BeliefStep) else None
    prior = before.posterior if isinstance(before, BeliefStep) else before
    number = earlier.number + 1 if earlier else 1
    costs.charge_reading_estimates(5 * len(prior))
    moves: dict[tuple[int, int], Number] = {}
    for state, name in enumerate(mdp.states):
        offered = mdp.offered(state)
        if not offered:
            moves[state, state] = 1
        elif action in offered or len(offered) == 1:
            for successor, chance, _ in mdp.outcomes(offered.get(action, mdp.pairs(state)[0])):
                moves[state, successor] = moves.get((state, successor), 0) + chance
        elif prior[state]:
            cause = f"at step {number} the state may be {name}, which has no action {action}."
            raise ModelError(f"{cause} Offer it there, or take another.")
    reached = {successor for state, successor in moves if prior[state]}
    likelihoods = []
    for state, name in enumerate(mdp.states):
        row = observations.get((name, action), observations.get((name, None), {}))
        if not row and state in reached:
            cause = f"observations has nothing for {name}, where {action} may lead."
            raise ModelError(f"{cause} Add the chance of each observation there.")
        likelihoods.append(row.get(observation, 0))
    listed = tuple((state, successor, chance) for (state, successor), chance in moves.items())
    return BeliefStep(number, prior, action, listed, observation, tuple(likelihoods), earlier)


@immutable
class _OfState:
    """A number that a step gives for one state."""

    step: BeliefStep
    state: int


class Prediction(_OfState):
    """The record of a state's chance after the action, before the observation."""

    @property
    def value(self) -> Number:
        """The chance itself."""
        return self.step.predicted[self.state]


class WeighedPrediction(_OfState):
    """The record of the chance of arriving in a state and making the observation there."""

    @property
    def value(self) -> Number:
        """The chance itself."""
        return self.step.weighed[self.state]


class Belief(_OfState):
    """The record of a state's chance after a step."""

    @property
    def value(self) -> Number:
        """The chance itself."""
        return self.step.posterior[self.state]
