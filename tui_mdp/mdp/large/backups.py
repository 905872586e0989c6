"""Backups of a large model's matrices, each with the bounds on the optimum that it proves."""

import numpy as np

from tui_mdp.mdp import costs
from tui_mdp.mdp.arrays.matrices import ROUNDING, Matrices
from tui_mdp.mdp.bounds import EPSILON, bracket
from tui_mdp.mdp.model import MDP, Array


def matrices_of(mdp: MDP) -> Matrices:
    """A model's rows as matrices. A state's n-th pair is its action n, and a row is a pair."""
    from scipy.sparse import csr_array

    counts, starts = np.diff(mdp.first_pair), mdp.first_outcome.astype(mdp.next.dtype, copy=False)
    costs.charge_action_table(counts.max() * len(counts))
    moves = csr_array((mdp.probability, mdp.next, starts), (len(mdp.action), len(counts)))
    actions = np.arange(counts.max())[:, None]
    pairs = np.where(actions < counts, mdp.first_pair[:-1] + actions, 0)
    merits = np.where(actions < counts, mdp.sign * mdp.expected_reward[pairs], -np.inf)
    return Matrices(moves, merits, pairs)


def _q_values(model: Matrices, discount: float, values: Array, centre: float) -> Array:
    """Q by action and state; -inf where the action is not offered.

    Only differences from the centre are summed, so rounding grows with those and not with values.
    """
    costs.charge_matrix_backup(model.moves.size, model.merits.size)
    ahead = model.moves @ (discount * (values - centre))
    q: Array = (
        ahead.reshape(model.merits.shape) if model.row_of is None else ahead.take(model.row_of)
    )
    q += model.merits
    q += discount * centre
    return q


class Backup:
    """One backup of every state. Terminal states stay at 0."""

    def __init__(self, model: Matrices, discount: float, before: Array) -> None:
        least, most = before.min(), before.max()
        if least == most:  # where an action leads makes no difference
            self.q = model.merits + discount * least
        else:
            self.q = _q_values(model, discount, before, (least + most) / 2)
        self.before, self.after = before, self.q.max(axis=0)
        self.after[model.terminal] = 0
        # A row may miss 1 by what the check allows, and by the rounding of that check's sum.
        summing = (ROUNDING + EPSILON * model.most_outcomes) * (most - least)
        self.low, self.high = bracket(discount, before, self.after, summing)
        self.error = self.high - self.low

    def greedy(self) -> Array:
        """Per state, its first best action. It is the last of all in a terminal state."""
        width = len(self.q)
        # This is `argmax` down the columns, at which numpy is slow.
        countdown = np.arange(width - 1, -1, -1, dtype=np.min_scalar_type(width))[:, None]
        return np.asarray(width - 1 - ((self.q == self.after) * countdown).max(axis=0), int)

    def greedy_slots(self) -> Array:
        """Per state, the slot of its first best action."""
        size = len(self.after)
        return np.asarray(self.greedy() * size + np.arange(size))
