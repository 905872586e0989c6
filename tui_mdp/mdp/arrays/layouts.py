"""Reads P and R, in any of the layouts that solvers use, as one matrix and a table of rewards."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_mdp.errors import TutorError
from tui_mdp.mdp.arrays.numbers import (
    Matrix,
    copied_if_small,
    entries_of,
    is_sparse,
    read_floats,
    read_matrix,
    refuse,
    stacked,
)

Layout = Literal["actions", "product", "pairs"]

_ORDER = (
    "The order is P[action][state, next state] and R[state, action]. "
    'For P[state, action, next state], add layout="product".'
)


class Arrays(NamedTuple):
    """A model's arrays, of the right shapes but otherwise unchecked."""

    moves: Matrix  # the chances of the next states, with a row for each state and action
    rewards: NDArray[Any]  # by action and state, the expected reward
    row_of: NDArray[Any] | None = None  # by action and state; None if the rows are in that order
    paid: Matrix | None = None  # the reward of each entry of `moves`, if they were given so


def read_layout(P: Any, R: Any, layout: Layout, s_indices: Any, a_indices: Any) -> Arrays:
    """The arrays of a model that is in this layout."""
    if layout not in ("actions", "product", "pairs"):
        raise TutorError(f'layout is {layout!r}. Use "actions", "product" or "pairs".')
    if any((indices is None) == (layout == "pairs") for indices in (s_indices, a_indices)):
        raise TutorError('layout="pairs", s_indices and a_indices go together. Give all or none.')
    if layout == "pairs":
        return _by_pair(read_matrix(P, "P"), read_floats(R, "R"), s_indices, a_indices)
    if layout == "product":
        return _by_state(read_floats(P, "P", masked=0), read_floats(R, "R"))
    return _by_action(P, R)


def _by_action(P: Any, R: Any) -> Arrays:
    """The arrays for `P[a][s, s2]`, with `R[s]`, `R[s, a]` or `R[a][s, s2]`."""
    rewards, P = _rewards_by_action(R), list(P) if isinstance(P, Iterator) else P
    if isinstance(rewards, list):
        shape, size, width = (len(rewards), *rewards[0].shape), rewards[0].shape[0], len(rewards)
    else:
        shape, size = rewards.shape, len(rewards)
        width = shape[1] if rewards.ndim == 2 else max(_count(P), 1)
    if _count(P) != width:
        raise TutorError(
            f"R has shape {shape}, so P must be a list of {width} matrices, one for each action. "
            f"{_ORDER}"
        )
    moves = _square_matrices(P, "P", size)
    if not isinstance(rewards, list):
        return Arrays(moves, rewards.T if rewards.ndim == 2 else np.tile(rewards, (width, 1)))
    paid = _square_matrices(rewards, "R", size)
    return Arrays(moves, _expected(moves, paid).reshape(width, size), paid=paid)


def _count(matrices: Any) -> int:
    """How many matrices a list or an array holds; 0 for anything else."""
    return sum(1 for _ in matrices) if np.iterable(matrices) and not is_sparse(matrices) else 0


def _rewards_by_action(R: Any) -> NDArray[Any] | list[Matrix]:
    """R as a vector or a table of floats, or else as a list with a matrix for each action."""
    may_hold_matrices = isinstance(R, list | tuple) or getattr(R, "dtype", None) == "object"
    if may_hold_matrices and any(map(is_sparse, R)):
        return [read_matrix(each, f"R[{action}]", np.nan) for action, each in enumerate(R)]
    rewards = read_floats(R.toarray() if is_sparse(R) else R, "R")
    if not (1 <= rewards.ndim <= 3 and rewards.size):
        raise TutorError(
            f"R has shape {rewards.shape}. It must be R[state], R[state, action] or "
            "R[action][state, next state]."
        )
    return list(rewards) if rewards.ndim == 3 else rewards


def _square_matrices(given: Any, name: str, size: int) -> Matrix:
    """The matrices of all the actions as one, which may be a view if they came as one array."""
    if type(given) is np.ndarray and given.shape[1:] == (size, size):
        return copied_if_small(read_floats(given, name).reshape(-1, size))
    matrices = [read_matrix(each, f"{name}[{action}]") for action, each in enumerate(given)]
    for action, matrix in enumerate(matrices):
        if matrix.shape != (size, size):
            raise TutorError(
                f"{name}[{action}], the matrix of action {action}, has shape {matrix.shape}. R has "
                f"{size} rows, one for each state, so it must be {(size, size)}. {_ORDER}"
            )
    return stacked(matrices)


def _expected(moves: Matrix, paid: Matrix) -> NDArray[Any]:
    """Per row, the mean reward. That of an impossible outcome counts only in an empty row."""
    rows, columns, chances = entries_of(moves)
    with np.errstate(invalid="ignore", over="ignore"):
        terms = chances * np.asarray(paid[rows, columns]).ravel()
        means = np.bincount(rows, terms, moves.shape[0])
        has_outcomes = np.bincount(rows, minlength=len(means)) > 0
        # A chance that is no number is left to be named, and must not pass for "not offered".
        means[rows[~np.isfinite(chances) | (chances < 0)]] = 0
        return np.where(has_outcomes, means, paid @ np.ones(paid.shape[1]))


def _by_state(moves: NDArray[Any], rewards: NDArray[Any]) -> Arrays:
    """The arrays for `P[s, a, s2]` and `R[s, a]`."""
    if rewards.ndim != 2 or not rewards.size or moves.shape != (*rewards.shape, len(rewards)):
        raise TutorError(
            f'P has shape {moves.shape} and R has {rewards.shape}. With layout="product" they '
            "are P[state, action, next state] and R[state, action]."
        )
    row_of = np.arange(rewards.size).reshape(rewards.shape).T.copy()
    return Arrays(copied_if_small(moves.reshape(-1, len(rewards))), rewards.T, row_of)


def _by_pair(moves: Matrix, rewards: NDArray[Any], s_indices: Any, a_indices: Any) -> Arrays:
    """The arrays for `P[pair, s2]` and `R[pair]`, with each pair's state and action."""
    if moves.ndim != 2 or 0 in moves.shape or rewards.shape != moves.shape[:1]:
        raise TutorError(
            f'P has shape {moves.shape} and R has {rewards.shape}. With layout="pairs" they are '
            "P[pair, next state] and R[pair]."
        )
    count, size = moves.shape
    states = _indices(s_indices, "s_indices", count, size)
    actions = _indices(a_indices, "a_indices", count, max(count, size, 1000))
    width, slots, pairs = actions.max() + 1, actions * size + states, np.arange(count)
    row_of, table = np.zeros(width * size, int), np.full(width * size, np.nan)
    row_of[slots], table[slots] = pairs, rewards
    repeated = np.flatnonzero(row_of[slots] != pairs)
    refuse(
        ((states[pair], actions[pair], "this pair is listed twice") for pair in repeated),
        "Give each state and action one row.",
    )
    return Arrays(copied_if_small(moves), table.reshape(width, size), row_of.reshape(width, size))


def _indices(given: Any, name: str, count: int, limit: int) -> NDArray[Any]:
    """So many whole numbers, each from 0 and below the limit."""
    numbers = read_floats(given, name)
    is_index = (numbers >= 0) & (numbers < limit) & (numbers == np.floor(numbers))
    if numbers.shape != (count,) or not is_index.all():
        raise TutorError(
            f"{name} must be {count} whole numbers from 0 to {limit - 1}, one for each row of P."
        )
    return numbers.astype(int)
