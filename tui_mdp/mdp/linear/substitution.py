"""Solving a policy's equations the way it is done by hand, keeping every line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import MDP, Number


@immutable
class StateEquation:
    """One state's equation: v[state] = constant + Σ weights[s]·v[s]."""

    state: int
    constant: Number
    weights: Mapping[int, Number]

    def isolated(self) -> StateEquation:
        """The same equation with its own unknown gathered on the left."""
        rest = 1 - Fraction(self.weights.get(self.state, 0))
        if not rest:  # a loop that pays nothing: v = v, and it is worth 0
            return StateEquation(self.state, 0, {})
        others = {s: w / rest for s, w in self.weights.items() if s != self.state}
        return StateEquation(self.state, self.constant / rest, others)

    def using(self, other: StateEquation) -> StateEquation:
        """The same equation with the other's unknown replaced by what it equals."""
        weights = dict(self.weights)
        factor = weights.pop(other.state, 0)
        for state, weight in other.weights.items():
            weights[state] = weights.get(state, 0) + factor * weight
        kept = {state: weights[state] for state in sorted(weights) if weights[state]}
        return StateEquation(self.state, self.constant + factor * other.constant, kept)


@immutable
class Elimination:
    """The elimination of one unknown: earlier ones go into its equation, which is then solved."""

    used: tuple[int, ...]
    substituted: StateEquation
    solved: StateEquation


def equation(chain: MDP, state: int) -> StateEquation:
    """A state's equation, in a model with one action each. Terminal states drop out, being 0."""
    pair = chain.pairs(state)[0]
    weights: dict[int, Number] = {}
    for successor, p, _ in sorted(chain.outcomes(pair)):
        if chain.pairs(successor) and chain.discount:
            weights[successor] = weights.get(successor, 0) + chain.discount * p
    return StateEquation(state, chain.expected_reward[pair], weights)


def involved_states(chain: MDP, state: int, most: int) -> list[int] | None:
    """The states whose equations this one's value depends on, or None if over `most`."""
    found = [state]
    for current in found:
        found += [other for other in equation(chain, current).weights if other not in found]
        if len(found) > most:
            return None
    return sorted(found)


def eliminate(equations: Sequence[StateEquation]) -> list[Elimination]:
    """The eliminations in order. The last gives a number, and the rest follow in reverse."""
    eliminations: list[Elimination] = []
    for current in sorted(equations, key=lambda each: len(each.weights.keys() - {each.state})):
        used = []
        for earlier in eliminations:
            if earlier.solved.state in current.weights:
                used.append(earlier.solved.state)
                current = current.using(earlier.solved)
        eliminations.append(Elimination(tuple(used), current, current.isolated()))
    return eliminations
