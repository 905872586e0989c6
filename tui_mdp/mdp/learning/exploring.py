"""Rules for choosing an action from a table of estimates: greedy, ε-greedy, softmax and UCB."""

import math
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number, Objective


class Score(NamedTuple):
    """The number that a table has for one action."""

    action: str
    value: Number
    source: Hashable = None  # how it was worked out, unless it is given


Scores = tuple[Score, ...]


def greedy_actions(scores: Scores, objective: Objective) -> tuple[str, ...]:
    """The actions that tie for the highest score, or for the lowest."""
    best = (max if objective == "max" else min)(score.value for score in scores)
    return tuple(score.action for score in scores if score.value == best)


@immutable
class Rule:
    """A rule of choosing, applied to one row of a table."""

    scores: Scores
    state: str | None  # the row's name, if the table has several


@immutable
class GreedyChoice(Rule):
    """The record of picking the actions with the best score."""

    objective: Objective

    @property
    def value(self) -> tuple[str, ...]:
        """Every action that ties for best."""
        return greedy_actions(self.scores, self.objective)


@immutable
class EpsilonGreedy:
    """A policy in one state: the greedy actions share 1 − ε, and the explored ones share ε."""

    epsilon: Number
    greedy: tuple[str | None, ...]
    explored: tuple[str | None, ...]

    def chance(self, action: str | None) -> Number:
        """The chance that it takes this action."""
        shares = [(1 - self.epsilon, self.greedy), (self.epsilon, self.explored)]
        return sum(share / Fraction(len(among)) for share, among in shares if action in among)


@immutable
class EpsilonChance(Rule):
    """The record of the chance that ε-greedy takes an action."""

    action: str
    objective: Objective
    epsilon: Number
    rewritten: EpsilonGreedy | None = None  # the policy as someone took it to be

    @cached_property
    def policy(self) -> EpsilonGreedy:
        """The policy, which explores among all the actions."""
        actions = tuple(score.action for score in self.scores)
        greedy = greedy_actions(self.scores, self.objective)
        return self.rewritten or EpsilonGreedy(self.epsilon, greedy, actions)

    @property
    def value(self) -> Number:
        """The chance."""
        return self.policy.chance(self.action)


@immutable
class SoftmaxChance(Rule):
    """The record of an action's chance, when each is in proportion to exp(score / temperature)."""

    action: str
    temperature: Number

    @cached_property
    def value(self) -> Number:
        """The chance. The largest exponent is taken from all, so that none can overflow."""
        exponents = {each.action: each.value / Fraction(self.temperature) for each in self.scores}
        if len(set(exponents.values())) == 1:
            return Fraction(1, len(exponents))
        largest = max(exponents.values())
        weights = {action: math.exp(power - largest) for action, power in exponents.items()}
        return weights[self.action] / math.fsum(weights.values())


@immutable
class UpperBound(Rule):
    """The record of an arm's upper confidence bound: mean + c·√(ln N / n)."""

    action: str
    counts: tuple[int, ...]  # of each arm's pulls
    c: Number
    total: int  # N

    @property
    def own(self) -> tuple[Score, int]:
        """The arm's mean, and how often it has been pulled."""
        arms = zip(self.scores, self.counts, strict=True)
        return next((mean, count) for mean, count in arms if mean.action == self.action)

    @property
    def value(self) -> Number:
        """The bound. It is infinite for an arm that has never been pulled."""
        mean, count = self.own
        if not count:
            return math.inf
        bonus = self.c * math.sqrt(math.log(self.total) / count)
        return mean.value + bonus if bonus else mean.value
