"""A model kept in the matrix in which it came. It gives a row per outcome on demand."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_mdp.immutable import immutable
from tui_mdp.mdp.arrays.numbers import Matrix, entries_of, is_sparse
from tui_mdp.mdp.columns import Columns

ROUNDING = 4e-15  # a row whose sum is this close to 1 is used as it is


@immutable(eq=False)
class Matrices:
    """A sound model in floats, as a transition matrix and a table of rewards.

    A *slot* is a place in that table, counted in reading order: action × states + state.
    """

    moves: Matrix  # the chances of the next states, with a row for each offered slot at least
    merits: NDArray[Any]  # by action and state: the reward or minus the cost; -inf if not offered
    row_of: NDArray[Any] | None = None  # per slot; None if the rows are in the slots' order
    paid: Matrix | None = None  # the reward of each entry of `moves`, if they were given so

    @cached_property
    def most_outcomes(self) -> int:
        """The greatest number of entries that a row of the matrix stores."""
        moves = self.moves
        return int(np.diff(moves.indptr).max() if is_sparse(moves) else moves.shape[1])

    @cached_property
    def terminal(self) -> NDArray[Any]:
        """The states that offer no action."""
        return np.flatnonzero(self.merits.max(axis=0) == -np.inf)

    def rows(self, slots: NDArray[Any]) -> NDArray[Any]:
        """The row of the matrix for each of these slots."""
        return slots if self.row_of is None else self.row_of.take(slots)

    def columns(self, sign: int) -> Columns:
        """The model with a row per outcome. The sign is -1 if its merits are negated costs."""
        width, size = self.merits.shape
        states, actions = np.nonzero(np.isfinite(self.merits.T))
        rows = self.rows(actions * size + states)
        pairs, successors, chances = entries_of(self.moves[rows])
        if self.paid is None or not len(pairs):
            rewards = sign * self.merits[actions, states][pairs]
        else:
            rewards = np.asarray(self.paid[rows[pairs], successors]).ravel()
        return Columns(
            tuple(map(str, range(size))),
            tuple(map(str, range(width))),
            actions,
            np.searchsorted(states, np.arange(size + 1)),
            np.searchsorted(pairs, np.arange(len(rows) + 1)),
            successors.astype(np.int32),
            chances / np.bincount(pairs, chances)[pairs],
            rewards,
        )
