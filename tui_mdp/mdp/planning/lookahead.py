"""Values, Q-values and best actions, each as a record of the one step that gives it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp.bellman import backup, best_values, first_of, sweep, sweep_in_place, ties
from tui_mdp.mdp.model import MDP, Array, Number, Policy
from tui_mdp.mdp.planning.best_actions import best_pairs
from tui_mdp.mdp.planning.optimal import attains, endless_pairs, optimal_policy, optimum
from tui_mdp.mdp.planning.policy_iteration import Round, evaluate


class Sweep(NamedTuple):
    """One sweep's numbers: the values that it reads, the Q-values, and the new values."""

    before: Array
    q: Array
    after: Array
    optimum: Round | None = None  # if these are the optimal values


@immutable
class Lookahead:
    """One backup of every state: the last of k sweeps, or with no k, at the fixed point."""

    model: MDP
    policy: Policy | None = None  # None: take the best action
    k: int | None = None
    start: tuple[Number, ...] | None = None  # before the first sweep; None is all zeros
    in_place: bool = False
    values: tuple[Number, ...] | None = None  # back these up, in place of what the rest implies
    order: tuple[int, ...] | None = None  # of a sweep in place; None is that of the states

    @property
    def is_fixed_point(self) -> bool:
        """Whether the values are the policy's own or the optimal ones, not those of k sweeps."""
        return self.k is None and self.values is None

    @cached_property
    def sweep(self) -> Sweep:
        """The numbers of this backup. Equal lookaheads share them."""
        return _sweep(self)

    @cached_property
    def tied(self) -> Array:
        """Per pair, whether it is among the best: optimal for optimal values, and else greedy."""
        return _tied(self)

    @cached_property
    def passed_over(self) -> Array:
        """Per pair, whether its Q-value ties for best and yet no optimal policy takes it."""
        return np.asarray(ties(self.model, self.sweep.q) & ~self.tied)

    @cached_property
    def greedy(self) -> Policy:
        """The policy of each state's first best action, unless that loops short of the optimum."""
        policy, found = first_of(self.model, self.tied), self.sweep.optimum
        return optimal_policy(self.model, found) if found and not self.accepts(policy) else policy

    def accepts(self, policy: Policy) -> bool:
        """Whether a greedy policy is as good as its Q-values promise."""
        found = self.sweep.optimum
        if self.model.discount < 1 or not found:
            return True
        if policy != found.policy and not attains(self.model, policy, found.values):
            return False
        return not self.suboptimal_endless_states(policy)

    def suboptimal_endless_states(self, policy: Policy) -> list[int]:
        """The states with no finite value in which the policy takes an action that is not best."""
        worse = endless_pairs(self.model, self.sweep.after) & ~self.tied
        return sorted({int(self.model.state_of[pair]) for pair in policy.pairs if worse[pair]})

    def ending_synchronously(self) -> Lookahead:
        """The same lookahead, but its last backup reads only the values after k − 1 sweeps."""
        if not (self.in_place and self.k):
            return self
        return replace(self, values=tuple(self.sweep.before.tolist()), in_place=False, order=None)

    @cached_property
    def turns(self) -> Array:
        """Per state, its place in the order of a sweep. Terminal states may be anywhere."""
        turns = np.arange(len(self.model.states))
        if self.order:
            turns[list(self.order)] = np.arange(len(self.order))
        return turns

    def seen_from(self, state: int) -> Array:
        """The values that this state's backup reads."""
        before, _, after, _ = self.sweep
        return np.where(self.turns < self.turns[state], after, before) if self.in_place else before

    def source_of(self, successor: int, state: int) -> StateValue | None:
        """The record of a value that this state's backup reads, unless it was simply given."""
        if self.values is not None:
            return None
        if self.k is None or (self.in_place and self.turns[successor] < self.turns[state]):
            return StateValue(self, successor)
        return StateValue(replace(self, k=self.k - 1), successor) if self.k > 1 else None

    def table(self, numbers: tuple[Number, ...] | None) -> Array:
        """Given values as an array, with 0 for the terminal states whatever was given."""
        values, live = self.model.zeros(), self.model.live
        if numbers is not None:
            values[live] = np.array(numbers, values.dtype)[live]
        return values


@lru_cache(maxsize=256)
def _sweep(lookahead: Lookahead) -> Sweep:
    mdp, policy = lookahead.model, lookahead.policy
    if lookahead.is_fixed_point:
        if policy:
            values = evaluate(mdp, policy)
            return Sweep(values, backup(mdp, values), values)
        found = optimum(mdp)
        return Sweep(found.values, found.q, found.values, found)
    chain = mdp.under(policy) if policy else mdp
    given = lookahead.values is not None
    values = lookahead.table(lookahead.values if given else lookahead.start)
    earlier = 0 if given else (lookahead.k or 0) - 1
    if lookahead.k == 0:
        return Sweep(values, backup(mdp, values), values)
    if lookahead.in_place:
        for _ in range(earlier):
            values = sweep_in_place(chain, values, order=lookahead.order)[1]
        return Sweep(values, *sweep_in_place(mdp, values, policy, lookahead.order))
    values = sweep(chain, values, earlier) if earlier else values
    q = backup(mdp, values)
    return Sweep(values, q, sweep(chain, values) if policy else best_values(mdp, q))


@lru_cache(maxsize=256)
def _tied(lookahead: Lookahead) -> Array:
    found = lookahead.sweep.optimum
    return best_pairs(lookahead.model, found) if found else ties(lookahead.model, lookahead.sweep.q)


class Term(NamedTuple):
    """One outcome in a Q-value's sum, with the value of its next state."""

    next: int
    probability: Number
    reward: Number
    value: Number


def _plain(number: Number) -> Number:
    return float(number) if isinstance(number, float) else number  # not numpy's own float


@immutable
class QValue:
    """The record of one pair's Q-value in a lookahead."""

    lookahead: Lookahead
    pair: int

    @property
    def state(self) -> int:
        """The state in which the action is taken."""
        return int(self.lookahead.model.state_of[self.pair])

    @property
    def value(self) -> Number:
        """Q(s, a) itself."""
        return _plain(self.lookahead.sweep.q[self.pair])

    @property
    def terms(self) -> list[Term]:
        """The outcomes that the Q-value sums over."""
        values = self.lookahead.seen_from(self.state)
        outcomes = self.lookahead.model.outcomes(self.pair)
        return [Term(state, p, r, _plain(values[state])) for state, p, r in outcomes]


@immutable
class StateValue:
    """The record of one state's value in a lookahead."""

    lookahead: Lookahead
    state: int

    @property
    def value(self) -> Number:
        """V(s) itself."""
        return _plain(self.lookahead.sweep.after[self.state])

    @property
    def options(self) -> list[tuple[QValue, Number]]:
        """The Q-values that the value is the best or the mean of, each with its weight."""
        mdp, policy = self.lookahead.model, self.lookahead.policy
        used = policy.at(mdp, self.state) if policy else [(p, 1) for p in mdp.pairs(self.state)]
        return [(QValue(self.lookahead, pair), weight) for pair, weight in used]


@immutable
class BestActions:
    """The record of one state's best actions in a lookahead."""

    lookahead: Lookahead
    state: int

    @property
    def options(self) -> list[QValue]:
        """The Q-values of all the state's actions."""
        return [QValue(self.lookahead, pair) for pair in self.lookahead.model.pairs(self.state)]

    @property
    def passed_over(self) -> list[int]:
        """The pairs whose Q-values tie for best, though no optimal policy takes them."""
        return [
            pair
            for pair in self.lookahead.model.pairs(self.state)
            if self.lookahead.passed_over[pair]
        ]

    @property
    def value(self) -> tuple[str, ...]:
        """Every tied action, beginning with the one that serves as the policy's."""
        mdp = self.lookahead.model
        first = [pair for pair, _ in self.lookahead.greedy.at(mdp, self.state)]
        tied = [pair for pair in mdp.pairs(self.state) if self.lookahead.tied[pair]]
        return tuple(map(mdp.action_name, dict.fromkeys(first + tied)))


Backup = QValue | StateValue | BestActions


@immutable
class TransitionProbability:
    """The record of P(s, a, s′), read from the model."""

    model: MDP
    pair: int
    next: int

    @property
    def value(self) -> Number:
        """The total probability of the pair's outcomes that lead to the next state."""
        return sum(p for state, p, _ in self.model.outcomes(self.pair) if state == self.next)


@immutable
class ExpectedReward:
    """The record of R(s, a), read from the model."""

    model: MDP
    pair: int

    @property
    def value(self) -> Number:
        """The mean reward of the pair's outcomes."""
        return _plain(self.model.expected_reward[self.pair])
