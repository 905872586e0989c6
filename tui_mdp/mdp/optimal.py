"""Optimal values and policies.

With no discount, "optimal" means optimal for all discounts close enough to 1.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from tui_mdp.mdp.bellman import greedy, ties
from tui_mdp.mdp.iteration import Round, evaluate, last_round, policy_iteration
from tui_mdp.mdp.large import optimum_in_floats
from tui_mdp.mdp.loops import can_linger
from tui_mdp.mdp.model import MDP, Array, Policy, scaled


@dataclass(frozen=True)
class Solution:
    """Arrays by index for a model made from arrays, else dicts by name."""

    values: Any
    policy: Any  # for a terminal state, -1 in an array and absent from a dict


def solve(mdp: MDP) -> Solution:
    """The optimal value of every state, and a policy that attains them."""
    found = optimum(mdp)
    pairs = np.array(found.policy.pairs, int)
    if mdp.numbered:
        actions = np.full(len(mdp.states), -1)
        actions[mdp.live] = mdp.action[pairs]
        return Solution(found.values, actions)
    return Solution(
        dict(zip(mdp.states, found.values.tolist(), strict=True)),
        {mdp.states[mdp.state_of[pair]]: mdp.action_name(pair) for pair in pairs},
    )


def optimum(mdp: MDP, guess: Policy | None = None) -> Round:
    """An optimal policy, with its values and Q. A good guess saves time."""
    if mdp.discount < 1 and not mdp.exact:
        return optimum_in_floats(mdp)
    guess = guess or _guess(mdp)
    found = last_round(mdp, guess)
    if mdp.discount < 1 or _is_settled(mdp, found):
        return found
    policy = last_round(replace(mdp, discount=_nearly_one(mdp)), found.policy).policy
    return next(policy_iteration(mdp, policy))


def attains(mdp: MDP, policy: Policy, values: Array) -> bool:
    """Whether a policy is worth these values. With no discount a greedy one may not be."""
    own = evaluate(mdp, policy)
    if mdp.exact:
        return all(a == b or (a != a and b != b) for a, b in zip(own, values, strict=True))
    return bool(np.allclose(own, values, rtol=1e-9, atol=1e-7, equal_nan=True))


def _guess(mdp: MDP) -> Policy:
    """Solve in floats first: it leaves little or nothing to improve in fractions."""
    rough = replace(mdp.floats, discount=min(float(mdp.discount), 1 - 1e-6))
    return last_round(rough, greedy(rough, rough.expected_reward)).policy


def _is_settled(mdp: MDP, found: Round) -> bool:
    """Whether a stable undiscounted policy is sure to be optimal.

    Only a loop of tied actions could still beat it, and only by putting off a loss for ever.
    """
    if found.improved != found.policy or not np.isfinite(found.values.astype(float)).all():
        return False
    losing = set(np.flatnonzero(found.values * mdp.sign < 0).tolist())
    return not losing or losing.isdisjoint(can_linger(mdp, ties(mdp, found.q)))


def _nearly_one(mdp: MDP) -> Fraction | float:
    """A discount so close to 1 that the order of the policies no longer changes."""
    if not mdp.exact:
        return 1 - 1e-9
    rewards, _ = scaled(mdp.expected_reward)
    _, odds = scaled(mdp.probability)
    size = len(mdp.live)
    # Two policies can differ by as little as the chance of a run through every state, twice.
    # The fractions grow with this number times the states, so a big model gets a shorter run.
    run = min(2 * size, max(4, 800 // size))
    return 1 - Fraction(1, 10**6 * max([1, *map(abs, rewards)]) * (2 * odds) ** run)
