"""Modified policy iteration: backups of every action, with sweeps of one policy between them."""

from collections import deque

import numpy as np

from tui_mdp.mdp import costs
from tui_mdp.mdp.arrays.matrices import Matrices
from tui_mdp.mdp.bounds import TOLERANCE
from tui_mdp.mdp.large.backups import Backup
from tui_mdp.mdp.model import Array

BATCH = 6  # sweeps between extrapolations
ROUGH_BATCHES, FINAL_BATCHES = 3, 16  # at most, for a doubtful policy and for a settled one
ROUGH_SHARE = 0.15  # the share of the error that sweeps of a doubtful policy leave
FINAL_ERROR = 0.9 * TOLERANCE  # the rest is left for rounding
CLOSE_SHARE = 0.4  # of the span of the last change in the values
FEW_CLOSE = 0.09  # the share of all slots
REMEMBERED = 12  # the sweeps that an extrapolation mixes
SLOW_SHARE = 0.6  # sweeps that each leave more of the error than this are extrapolated
LONG_ROW = 200  # with more entries for each state, an extrapolation costs less than a sweep or two
ROUND_SWEEPS = 4  # what a backup counts as, in judging progress
LEEWAY = 4  # the factor by which the error may lag
USEFUL_SHARE = 0.7  # an extrapolation that leaves more of the error is a policy's last


def modified_policy_iteration(
    model: Matrices, discount: float, latest: Backup, patience: int
) -> Backup:
    """The last backup of modified policy iteration, once it is proved close or stalls.

    It has stalled if the error falls behind a pace of one halving in `patience` sweeps.
    """
    least, allowed = latest.error, np.inf
    while latest.error >= TOLERANCE and least < allowed:
        values, sweeps = _after_policy_sweeps(model, discount, latest)
        allowed = min(allowed, LEEWAY * least) / 2 ** ((sweeps + ROUND_SWEEPS) / patience)
        if not np.isfinite(values).all():  # they overflowed
            break
        latest = Backup(model, discount, values)
        least = min(least, latest.error)  # a better policy can raise the error for a while
    return latest


def _worth_sweeping(latest: Backup, scale: float) -> tuple[Array, float, int]:
    """The slots to sweep, the error to stop at, and the most batches to spend on them.

    The slots start with a greedy one for each state. While much of the policy is in doubt, a few
    sweeps are all that it is worth. Once few actions fall short by little enough to catch up,
    they are swept with it, to the end.
    """
    slots = latest.greedy_slots()
    close = (latest.q > latest.after - CLOSE_SHARE * latest.error / scale).ravel()
    close[slots] = False
    if np.count_nonzero(close) > FEW_CLOSE * close.size:
        return slots, max(FINAL_ERROR, latest.error * ROUGH_SHARE), ROUGH_BATCHES
    return np.concatenate([slots, close.nonzero()[0]]), FINAL_ERROR, FINAL_BATCHES


def _after_policy_sweeps(model: Matrices, discount: float, latest: Backup) -> tuple[Array, int]:
    """The values after sweeps of the latest policy, and the number of those."""
    size, scale = len(latest.after), discount / (1 - discount)
    slots, wanted, batches = _worth_sweeping(latest, scale)
    moves, rewards = model.moves[model.rows(slots)], model.merits.take(slots)
    contested, error = slots[size:] % size, latest.error
    values: Array = latest.after
    history: deque[tuple[Array, Array]] = deque(maxlen=REMEMBERED)
    may_extrapolate = True
    for batch in range(1, batches + 1):
        costs.charge_policy_sweeps(BATCH, moves.size)
        earlier_error = error
        for done in range(1, BATCH + 1):
            q = moves @ (discount * values)
            q += rewards
            before, values = values, q[:size]
            if len(contested):
                np.maximum.at(values, contested, q[size:])
            values[model.terminal] = 0
            history.append((before, values))
            if done % 2 == 0 and (error := scale * _span(values - before)) <= wanted:
                return values, (batch - 1) * BATCH + done
        is_slow = error > earlier_error * SLOW_SHARE**BATCH
        if may_extrapolate and (is_slow or moves.size > LONG_ROW * size):
            values, change = _extrapolated(np.array(history))
            may_extrapolate, error = scale * change < USEFUL_SHARE * error, scale * change
            if error <= wanted:
                break
    return values, batch * BATCH


def _span(numbers: Array) -> float:
    return float(numbers.max() - numbers.min())


def _extrapolated(history: Array) -> tuple[Array, float]:
    """The mix of sweeps whose change is most nearly even, and that change's span.

    `history` has the values before and after each. This is Anderson's extrapolation, which removes
    the few patterns of error that fade slowest.
    """
    count, _, size = history.shape
    changes = history[:, 1] - history[:, 0]
    changes -= changes.sum(axis=1, keepdims=True) / size
    products = changes @ changes.T
    products.flat[:: count + 1] += 1e-13 * products.diagonal() + 1e-300  # never singular
    weights = np.linalg.solve(products, np.ones(count))
    weights /= weights.sum()
    return weights @ history[:, 1], _span(weights @ changes)
