"""A breakpoint as a record: the two plans whose values meet there, and the equation of that."""

from __future__ import annotations

import math
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp.bellman import backup
from tui_mdp.mdp.model import MDP, Number, Policy
from tui_mdp.mdp.planning.breakpoints import Search
from tui_mdp.mdp.planning.families import is_small
from tui_mdp.mdp.planning.policy_iteration import evaluate

MOST_STEPS = 12  # of a plan whose value is written out in powers of the discount
_ASIDE = Fraction(1, 10**6)  # how far to either side of the point its plans are sought


class Plan(NamedTuple):
    """An action in a state, and the policy that follows it."""

    mdp: MDP  # at a point where the plan is optimal
    pair: int
    policy: Policy

    def value_in(self, mdp: MDP) -> Number:
        """The plan's Q-value in another model of the family; NaN if its actions are others."""
        if not np.array_equal(mdp.first_pair, self.mdp.first_pair):
            return math.nan
        value: Number = backup(mdp, evaluate(mdp, self.policy))[self.pair]
        return value


class Polynomial(NamedTuple):
    """A plan's value in the number x that varies: Σ terms[k]·xᵏ, and then any endless tail."""

    terms: tuple[Number, ...]
    tail: Number = 0  # paid at every later step, so worth tail·xⁿ / (1 − x) after n terms


@immutable
class Breakpoint:
    """The record of one point at which the best actions change."""

    value: Number
    search: Search
    name: str = field(compare=False)  # of the parameter, or "discount"

    @cached_property
    def plans(self) -> tuple[Plan, Plan] | None:
        """A best plan just below the point and another just above, from a state that changes.

        It is None where the change is one of the states themselves.
        """
        search, point = self.search, Fraction(str(self.value))
        sides = max(point - _ASIDE, search.first), min(point + _ASIDE, search.last)
        (below, old_policy, old), (above, new_policy, new) = map(search.best_at, sides)
        if not np.array_equal(below.first_pair, above.first_pair):
            return None
        changed = np.unique(below.state_of[old != new]).tolist()
        states = [below.index[search.state]] if search.state else changed
        # A state in which one action gives way to another shows more than a tie that breaks.
        for state in sorted(states, key=lambda each: bool((old & new)[below.pairs(each)].any())):
            if state in changed:
                before = max(below.pairs(state), key=lambda pair: (old[pair], not new[pair]))
                after = max(below.pairs(state), key=lambda pair: (new[pair], not old[pair]))
                return Plan(below, before, old_policy), Plan(above, after, new_policy)
        return None

    @cached_property
    def polynomials(self) -> tuple[Polynomial, Polynomial] | None:
        """The two plans' values as formulas, if both are short enough to solve by hand."""
        if not self.plans or not (self.plans[0].mdp.exact and is_small(self.plans[0].mdp)):
            return None
        one, other = map(_by_steps if self.varies_discount else self._as_line, self.plans)
        return (one, other) if one and other else None

    @cached_property
    def varies_discount(self) -> bool:
        """Whether the number that varies is the discount, under any name, and nothing else."""
        ends = self.search.first, self.search.last
        one, other = map(self.search.family, ends)
        return (
            all(math.isclose(mdp.discount, at) for mdp, at in zip((one, other), ends, strict=True))
            and np.array_equal(one.probability, other.probability)
            and np.array_equal(one.reward, other.reward)
        )

    def _as_line(self, plan: Plan) -> Polynomial | None:
        """The plan's value as a + b·x, if it is a straight line."""
        low, high = self.search.first, self.search.last
        points = [low + (high - low) * Fraction(n, 97) for n in (11, 83, 29, 59)]
        values = [plan.value_in(self.search.family(at)) for at in points]
        if any(isinstance(value, float) for value in values):
            return None
        slope = (values[1] - values[0]) / (points[1] - points[0])
        constants = {value - slope * at for value, at in zip(values, points, strict=True)}
        return Polynomial((constants.pop(), slope)) if len(constants) == 1 else None


def _by_steps(plan: Plan) -> Polynomial | None:
    """The plan's expected reward at each step, if it soon ends or settles to one for ever."""
    mdp, terms = plan.mdp, list[Number]()
    pair_in = dict(zip(mdp.live.tolist(), plan.policy.pairs, strict=True))
    chances: dict[int, Number] = {plan.pair: 1}
    for _ in range(MOST_STEPS):
        reward = sum(chance * mdp.expected_reward[pair] for pair, chance in chances.items())
        later: dict[int, Number] = {}
        for pair, chance in chances.items():
            for state, p, _ in mdp.outcomes(pair):
                if state in pair_in:
                    later[pair_in[state]] = later.get(pair_in[state], 0) + chance * p
        if later == chances:
            return Polynomial(tuple(terms), reward)
        terms.append(reward)
        chances = later
    return None


def difference(one: Polynomial, other: Polynomial) -> dict[int, Number]:
    """By power, the terms of one less the other, times 1 − x if that is needed to end them."""
    count = max(len(one.terms), len(other.terms)) + 1
    first, second = ([*each.terms, *[each.tail] * count][:count] for each in (one, other))
    terms = [a - b for a, b in zip(first, second, strict=True)]
    if terms[-1]:
        terms = [term - before for term, before in zip(terms, [0, *terms], strict=False)]
    return {power: term for power, term in enumerate(terms) if term}
