"""Optimal values of a large discounted model by sweeps, for as long as those make headway.

Modified policy iteration settles a model whose states mix in a few dozen sweeps, whatever the
discount. Where states are far apart, it stalls, and sweeps that follow the distances take over.
"""

import math

import numpy as np

from tui_mdp.mdp.bounds import TOLERANCE, bracket
from tui_mdp.mdp.effort import spend
from tui_mdp.mdp.matrices import Matrices
from tui_mdp.mdp.model import MDP, Array
from tui_mdp.mdp.ripples import ripple

DEEPEST = 100  # sweeps of one policy
STALLED = 0.9  # a sweep that leaves more than this share of the error is not worth repeating
ROUNDS = 60


def estimate(mdp: MDP) -> tuple[Array, Array, bool]:
    """Values and greedy pairs, and whether they are proved to be within the tolerance."""
    whole = Matrices(mdp)
    merged = whole.merged()
    step = _modified_policy_iteration(merged)
    if step.proved and merged is not whole:  # rows only seemed the same, so they are no proof
        step = _Step(whole, whole.backup(step.before), step.before, step.pairs)
    if not step.proved:
        values = ripple(whole)
        step = _Step(whole, whole.backup(values), values, step.pairs)
    values = step.after
    if not step.low <= 0 <= step.high:
        values[whole.live] += (step.low + step.high) / 2
    return mdp.sign * values + 0.0, step.pairs, step.proved


class _Step:
    """One backup, and what it proves."""

    def __init__(self, model: Matrices, q: Array, before: Array, pairs: Array) -> None:
        self.before = before
        self.after, self.pairs = model.improve(q, pairs)
        self.low, self.high = bracket(model.mdp, before, self.after)
        self.error = self.high - self.low
        self.proved = bool(self.error < TOLERANCE)


def _modified_policy_iteration(model: Matrices) -> _Step:
    step = _Step(model, model.rewards, model.mdp.zeros(), model.first)
    changed = 1.0
    for _ in range(ROUNDS):
        if step.proved:
            break
        # The more of the policy is still changing, the less its exact values are worth having.
        wanted = max(step.error * min(0.2, changed**2), TOLERANCE / 3)
        values = _followed(model, step, wanted)
        if values is None:
            break
        last, step = step, _Step(model, model.backup(values), values, step.pairs)
        changed = np.count_nonzero(step.pairs != last.pairs) / len(step.pairs)
    return step


def _followed(model: Matrices, step: _Step, wanted: float) -> Array | None:
    """The step's values after sweeps of its policy shrink the error so far; None if they stall."""
    moves, rewards = model.rows(step.pairs), model.rewards[step.pairs]
    values, error, done, depth = step.after, step.error, 0, 2
    while done < DEEPEST:
        spend(100 + depth * (10 + moves.size / 800))
        for _ in range(depth):
            before, values = values, model.mdp.zeros()
            values[model.live] = rewards + moves @ (model.discount * before)
        done += depth
        error = float(np.ptp(values - before)) * model.discount / (1 - model.discount)
        if error <= wanted:
            break
        rate = (error / step.error) ** (1 / done)
        if not rate < STALLED:
            if done > 8:
                return None
            depth = 4
        else:
            depth = min(math.ceil(math.log(wanted / error) / math.log(rate)), 2 * done + 4)
    return values
