"""Checks a caller's probabilities and rewards where they lie, and names what is wrong with them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_mdp.mdp.arrays.layouts import Arrays
from tui_mdp.mdp.arrays.matrices import ROUNDING, Matrices
from tui_mdp.mdp.arrays.numbers import Matrix, entries_of, is_sparse, refuse

CACHED_ENTRIES = 60_000  # this many fit in a processor's own cache
_NOT_OFFERED = "Where an action is not offered, set its reward to NaN or -inf."


@np.errstate(invalid="ignore", over="ignore")
def checked(arrays: Arrays, sign: int, tolerance: float) -> Matrices:
    """The arrays as a sound model. Rows that sum to within the tolerance of 1 are rescaled."""
    moves, rewards, row_of, paid = arrays
    merits = np.multiply(rewards, sign, order="C")
    sums, lowest = _sums_and_lowest(moves)
    misses = (sums.reshape(merits.shape) if row_of is None else sums.take(row_of)) - 1
    if not (offered := np.isfinite(merits)).all():
        if sign > 0 and (is_infinite := merits == np.inf).any():
            causes = ((s, a, "the reward is inf") for s, a in np.argwhere(is_infinite.T))
            refuse(causes, f"Rewards must be finite. {_NOT_OFFERED}")
        merits[~offered], misses[~offered] = -np.inf, 0
    if not (lowest == 0 and sums.max() < 2 and np.abs(misses).max() <= ROUNDING):
        moves = _mended(Matrices(moves, merits, row_of), sums, lowest == 0, tolerance)
    return Matrices(moves, merits, row_of, paid)


def _sums_and_lowest(moves: Matrix) -> tuple[NDArray[Any], float]:
    """Each row's sum, and the least of 0 and the entries, which is NaN if one of them is.

    A dense matrix is taken a few rows at a time, so that it is fetched from memory only once.
    """
    count, size = moves.shape
    ones = np.ones(size)
    if is_sparse(moves):
        return moves @ ones, moves.data.min(initial=0)
    sums, lowest, step = np.empty(count), 0.0, CACHED_ENTRIES // size + 1
    for first in range(0, count, step):
        rows = moves[first : first + step]
        np.matmul(rows, ones, out=sums[first : first + step])
        lowest = rows.min(initial=lowest)
    return sums, lowest


def _mended(model: Matrices, sums: NDArray[Any], is_positive: bool, tolerance: float) -> Matrix:
    """A copy of the matrix in which offered rows sum to 1 and others are 0. Faults are refused."""
    states, actions = np.nonzero(np.isfinite(model.merits.T))
    rows = model.rows(actions * model.merits.shape[1] + states)
    if not is_positive:
        pairs, successors, chances = entries_of(model.moves[rows])
        words = "the probability of state {} is {:g}".format
        refuse(
            (
                (states[pairs[i]], actions[pairs[i]], words(successors[i], chances[i]))
                for i in np.flatnonzero(~(chances >= 0))
            ),
            "Probabilities must be numbers from 0 to 1.",
        )
    refuse(
        (
            (states[i], actions[i], f"the probabilities sum to {sums[rows[i]]:.12g}")
            for i in np.flatnonzero(abs(sums[rows] - 1) > tolerance)
        ),
        f"Each row must sum to 1. {_NOT_OFFERED}",
    )
    factors = np.zeros(len(sums))
    factors[rows] = 1 / sums[rows]
    if not is_sparse(model.moves):
        return np.where(factors[:, None] > 0, model.moves * factors[:, None], 0)
    moves = model.moves.copy()
    factors = np.repeat(factors, np.diff(moves.indptr))
    moves.data = np.where(factors > 0, moves.data * factors, 0)
    return moves


def has_single_precision(P: Any) -> bool:
    """Whether P, or any matrix in it, is made of `float32`s, whose sums are rougher."""
    is_list = isinstance(P, list | tuple) or (getattr(P, "dtype", None) == "object" and P.ndim)
    return any(getattr(each, "dtype", None) == np.float32 for each in (P if is_list else [P]))
