"""Optimal values of a discounted model from its matrices, by the method that suits it.

Modified policy iteration settles a model whose states mix in a few dozen sweeps, whatever the
discount. Where value has far to spread from a few goals, sweeps that follow the distances go first.
"""

import numpy as np

from tui_mdp.mdp import costs
from tui_mdp.mdp.arrays.matrices import Matrices
from tui_mdp.mdp.arrays.numbers import is_sparse
from tui_mdp.mdp.bellman import TIE
from tui_mdp.mdp.bounds import TOLERANCE
from tui_mdp.mdp.large.backups import Backup
from tui_mdp.mdp.large.modified_policy_iteration import modified_policy_iteration
from tui_mdp.mdp.linear.chain import DENSE_STATES
from tui_mdp.mdp.model import Array

FEW_STATES = 100  # up to here, solving a policy's equations is as quick as sweeping
FULL_SHARE = 0.1  # with more of its entries above 0, a matrix leaves no state far from another
NEIGHBOURS = 9  # the most states from which a step can reach one cell of a grid
BRIEF_PATIENCE, MOST_PATIENCE = 10, 400  # a patience is the sweeps in which the error must halve
STATES_PER_SWEEP = 8  # of patience
MILD_DISCOUNT = 0.995  # up to here, the discount alone makes sweeps quicker than equations


def estimate_optimum(model: Matrices, discount: float) -> tuple[Array, Array, bool]:
    """Values, a greedy action for each state, and whether both are proved within the tolerance."""
    latest = _last_backup(model, discount)
    values, actions = latest.after, latest.greedy()
    if not latest.low <= 0 <= latest.high:
        values = values + (latest.low + latest.high) / 2
        values[model.terminal] = 0
    return values, actions, bool(latest.error < TOLERANCE)


def _last_backup(model: Matrices, discount: float) -> Backup:
    """The last backup after each method that suits the model has been tried in turn."""
    size = model.merits.shape[1]
    latest = Backup(model, discount, np.zeros(size))
    if size <= FEW_STATES:
        return _by_equations(model, discount, Backup(model, discount, latest.after))
    if is_sparse(model.moves) or (size > DENSE_STATES and not _is_full(model.moves)):
        latest = _after_spreading(model, discount, Backup(model, discount, latest.after))
        latest = modified_policy_iteration(model, discount, latest, _patience(size, discount))
        if size > DENSE_STATES:
            return latest
    else:
        latest = modified_policy_iteration(model, discount, latest, BRIEF_PATIENCE)
    return latest if latest.error < TOLERANCE else _by_equations(model, discount, latest)


def _patience(size: int, discount: float) -> int:
    """The patience for a sparse model. It grows with the cost of the equations that come next."""
    if size > DENSE_STATES and discount <= MILD_DISCOUNT:
        return MOST_PATIENCE
    return min(max(size, DENSE_STATES) // STATES_PER_SWEEP, MOST_PATIENCE)


def _is_full(moves: Array) -> bool:
    """Whether a sample of a dense matrix's rows has many entries above 0."""
    sample = moves[:: len(moves) // 20 + 1]
    return bool(np.count_nonzero(sample) > FULL_SHARE * sample.size)


def _after_spreading(model: Matrices, discount: float, latest: Backup) -> Backup:
    """The backup after Gauss-Seidel sweeps, if the model needs them; else a later one or the same.

    `latest` is the backup of each state's best reward. Where few states pay other than usual, it
    shows how far their effect goes in a step: to a few neighbours, as in a maze, or to most states.
    """
    rewards, size = latest.before, len(latest.before)
    sample = np.sort(rewards[:: size // 50 + 1])
    usual = float(sample[len(sample) // 2])
    rounding = TIE * np.abs(rewards).max()
    goals = np.flatnonzero(rewards > usual + rounding)
    if len(goals) > size / NEIGHBOURS:
        return latest
    sources = np.count_nonzero(np.abs(rewards - usual) > rounding)
    reached = np.count_nonzero(np.abs(latest.after - (1 + discount) * usual) > rounding)
    has_few_sources = sources <= size / NEIGHBOURS
    if has_few_sources and reached > size / 2:
        return latest
    if not has_few_sources or reached > NEIGHBOURS * sources:
        latest = modified_policy_iteration(model, discount, latest, BRIEF_PATIENCE)
    if latest.error < TOLERANCE:
        return latest
    from tui_mdp.mdp.large.gauss_seidel import gauss_seidel_values

    values = gauss_seidel_values(model, discount, goals if len(goals) else model.terminal, usual)
    return latest if values is None else Backup(model, discount, values)


def _by_equations(model: Matrices, discount: float, latest: Backup) -> Backup:
    """The last backup of plain policy iteration, in which each policy's equations are solved."""
    size, seen = len(latest.after), set()
    slots = latest.greedy_slots()
    while slots.tobytes() not in seen and np.isfinite(latest.error):
        seen.add(slots.tobytes())
        costs.charge_dense_solve(size**2)
        rows, rewards = model.moves[model.rows(slots)], model.merits.take(slots)
        weights = discount * (rows.toarray() if is_sparse(rows) else rows)
        weights[model.terminal], rewards[model.terminal] = 0, 0
        try:
            values = np.linalg.solve(np.eye(size) - weights, rewards)
        except np.linalg.LinAlgError:  # the discount is 1 but for rounding
            break
        values[model.terminal] = 0
        latest = Backup(model, discount, values)
        is_beaten = latest.after - latest.q.take(slots) > TIE * np.abs(values).max()
        slots = np.where(is_beaten, latest.greedy_slots(), slots)
    return latest
