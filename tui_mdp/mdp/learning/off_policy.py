"""Off-policy Monte Carlo: estimating a target policy's values from a behaviour policy's episodes.

A return counts by its ratio, ρ = Π π(a|s) / b(a|s) over its steps. The ordinary estimate divides
Σ ρ·G by the number of returns, and the weighted one divides it by Σ ρ.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Episode, Experience, MeanReturn, Return
from tui_mdp.mdp.model import ModelError, Number

Chances = Mapping[str, Mapping[str, Number]]  # a policy: by state, each action's chance if not 0


class Choice(NamedTuple):
    """An action that was taken in a state, and the chance that each policy gives it."""

    state: str
    action: str
    target: Number
    behaviour: Number


@immutable
class Ratio:
    """The record of an episode's importance-sampling ratio, from step `first` on."""

    episode: Episode
    first: int
    choices: tuple[Choice, ...]

    @cached_property
    def value(self) -> Number:
        """How many times likelier these choices are under the target than under the behaviour."""
        ratio: Number = 1
        for choice in self.choices:
            costs.charge_mean_term(choice.target, ratio)
            ratio *= Fraction(choice.target) / Fraction(choice.behaviour)
        return ratio


@immutable(eq=False)
class Sampling:
    """Episodes, with the policy that they followed and the policy to be evaluated."""

    model: Experience
    target: Chances
    behaviour: Chances

    def ratio(self, episode: Episode, first: int) -> Ratio:
        """The ratio of the episode's steps from this one on."""
        samples = episode.samples[first:]
        costs.charge_reading_estimates(3 * len(samples))
        return Ratio(episode, first, tuple(self._choice(s.state, s.action) for s in samples))

    def _choice(self, state: str, action: str) -> Choice:
        for name, policy in (("target", self.target), ("behaviour", self.behaviour)):
            if state not in policy:
                raise ModelError(f"the {name} policy has no action for state {state}. Add one.")
        target, behaviour = self.target[state], self.behaviour[state]
        if action not in behaviour:
            raise ModelError(
                f"the behaviour policy never takes {action} in {state}, yet an episode does. "
                "Give it a chance above 0, or see whether the two policies are swapped."
            )
        if unseen := [other for other in target if other not in behaviour]:
            raise ModelError(
                f"the behaviour policy never takes {unseen[0]} in {state}, and the target does, "
                "so no episode can show what follows it. Give it a chance above 0."
            )
        return Choice(state, action, target.get(action, 0), behaviour[action])

    def estimate(self, state: str, every_visit: bool, is_weighted: bool) -> "OffPolicyMean":
        """The estimate of the state's value under the target policy."""
        mean = self.model.monte_carlo(state, every_visit)
        ratios = tuple(self.ratio(each.episode, each.first) for each in mean.returns)
        return OffPolicyMean(self, state, mean, ratios, every_visit, is_weighted)


@immutable
class OffPolicyMean:
    """The record of a mean of returns, each counted by its ratio."""

    sampling: Sampling
    state: str
    seen: MeanReturn  # the returns, and how often each was seen
    ratios: tuple[Ratio, ...]
    every_visit: bool
    is_weighted: bool

    @property
    def visits(self) -> list[tuple[int, Ratio, Return]]:
        """For each visit that is used: how often it was seen, its ratio and its return."""
        return list(zip(self.seen.counts, self.ratios, self.seen.returns, strict=True))

    @cached_property
    def divisor(self) -> Number:
        """The sum of the ratios if it is weighted, and otherwise the number of returns."""
        if self.is_weighted:
            return sum(count * ratio.value for count, ratio, _ in self.visits)
        return self.seen.total

    @cached_property
    def value(self) -> Number:
        """The estimate, which is 0 if there is nothing to divide by."""
        total: Number = 0
        for count, ratio, earned in self.visits:
            costs.charge_mean_term(ratio.value, total)
            total += count * ratio.value * Fraction(earned.value)
        return total / Fraction(self.divisor) if self.divisor else 0
