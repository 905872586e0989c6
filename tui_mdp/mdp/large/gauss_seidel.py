"""Gauss-Seidel value iteration for models like mazes, in which value spreads from a few goals.

States are ranked by their distance from those, and updated in blocks: distances 0, B, 2B, …
together, then 1, B + 1, …. So a sweep carries a change in value B steps, at about the
price of carrying it one.

A slip away from the goals reads a value that the sweep has yet to update, and so leaves some error
behind. To make up for that, each change is made a little larger, which is over-relaxation.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tui_mdp.mdp import costs
from tui_mdp.mdp.arrays.matrices import Matrices
from tui_mdp.mdp.bounds import TOLERANCE
from tui_mdp.mdp.large.distances import distances
from tui_mdp.mdp.model import Array

FAR = 16  # steps
BALANCE = 1800  # outcomes ÷ B². More blocks mean fewer sweeps, but more calls to numpy in each.
CHECK_EVERY = 3  # sweeps
BASE_SWEEPS = 150  # sweeps, and one more for each step of the greatest distance
RELAXATION = 1 / 6  # 1/4 would cancel the slips of one policy, but grows errors where actions tie
RELAXED_DISCOUNT = 0.999  # beyond it, a value that overshoots in a loop hardly fades
GROWTH = 10  # sweeps whose change grows by this factor are diverging


class _Block(NamedTuple):
    """The update of some states: the best of rewards + moves @ values, less a share of the old."""

    rewards: Array  # by action and state
    moves: csr_array  # with a row for each reward
    excess: Array  # per state, that share


def gauss_seidel_values(
    model: Matrices, discount: float, goals: Array, usual_reward: float
) -> Array | None:
    """Values as near the optimum as a limited number of sweeps get; None if no state is far."""
    model = replace(model, moves=csr_array(model.moves))
    distance = distances(model, goals)
    farthest = int(distance.max())
    if farthest < FAR:
        return None
    count = min(max(int((model.moves.nnz / BALANCE) ** 0.5), 4), 32)
    block = (distance % count).astype(np.int8)
    block[model.terminal] = count  # these are never updated
    order = np.argsort(block, kind="stable")
    edges = np.searchsorted(block[order], np.arange(count + 1)).tolist()
    place = np.empty(len(order), model.moves.indices.dtype)
    place[order] = np.arange(len(order))
    parts = [slice(first, stop) for first, stop in pairwise(edges) if first < stop]
    for relaxation in (RELAXATION, 0) if discount <= RELAXED_DISCOUNT else (0,):
        blocks = [
            _block(model, discount, order[part], place, distance, relaxation) for part in parts
        ]
        # Starting from the usual reward for ever leaves only the differences from it to spread.
        values = np.zeros(len(order))
        values[: edges[-1]] = usual_reward / (1 - discount)
        if _sweep(values, parts, blocks, BASE_SWEEPS + farthest, TOLERANCE * (1 - discount)):
            break
    return values.take(place)


def _sweep(
    values: Array, parts: list[slice], blocks: list[_Block], most_sweeps: int, last_change: float
) -> bool:
    """Update each part of the values by its block, in turn, until they hardly change.

    It returns False as soon as the changes grow, which they can only with over-relaxation.
    """
    excess, taken = np.zeros(len(values)), np.empty(len(values))
    excess[: parts[-1].stop] = np.concatenate([block.excess for block in blocks])
    updates = [
        (values[part], taken[part], block.rewards, block.moves)
        for part, block in zip(parts, blocks, strict=True)
    ]
    outcomes, least_change = sum(block.moves.nnz for block in blocks), np.inf
    for _ in range(most_sweeps // CHECK_EVERY):
        for _ in range(CHECK_EVERY):
            costs.charge_block_sweep(len(blocks), outcomes)
            before = values.copy()
            np.multiply(values, excess, out=taken)
            for own, own_taken, rewards, moves in updates:
                q = (moves @ values).reshape(rewards.shape)
                q += rewards
                np.subtract(np.maximum.reduce(q), own_taken, out=own)
        change = np.abs(values - before).max()
        if change < last_change:
            break
        if not change < GROWTH * least_change:
            return False
        least_change = min(least_change, change)
    return True


def _block(
    model: Matrices,
    discount: float,
    states: Array,
    place: Array,
    distance: Array,
    relaxation: float,
) -> _Block:
    """The update of these states, reading values by place. An action is tried until it leaves."""
    width, size = model.merits.shape
    moves = model.moves[model.rows((states + size * np.arange(width)[:, None]).ravel())]
    lengths = np.diff(moves.indptr)
    self_loops = np.flatnonzero(moves.indices == np.tile(states, width).repeat(lengths))
    rows = moves.indptr.searchsorted(self_loops, "right") - 1
    staying = np.bincount(rows, moves.data[self_loops], len(lengths)).reshape(width, -1)
    tries = 1 / (1 - discount * staying)
    # If a move goes a step nearer or a step further, 1 − drift² is 4 × those chances' product.
    # The surest action sets the excess, since errors would grow along a sure move.
    drifts = ((moves @ distance).reshape(width, -1) - distance[states]) * tries
    drift = np.abs(drifts).max(axis=0)
    excess = np.where(drift > 1e-6, relaxation * np.maximum(1 - drift**2, 0), 0)
    factors = tries * (1 + excess)
    moves.data *= (discount * factors).ravel().repeat(lengths)
    moves.data[self_loops] = 0
    moves.indices = place.take(moves.indices)
    return _Block(model.merits.take(states, axis=1) * factors, moves, excess)
