"""Where the best actions of a large model change, found in floats and with few solves.

Floats see ties that are not there, so a tie that comes or goes is not enough. A change is where
every action that a state has held to becomes clearly worse than another. The search goes from left
to right, and closes in on each change by the secant method.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.bellman import first_of
from tui_mdp.mdp.model import MDP, Array, ModelError, Policy
from tui_mdp.mdp.planning.dips import spans_around_dips
from tui_mdp.mdp.planning.optimal import optimum
from tui_mdp.mdp.planning.policy_iteration import evaluate
from tui_mdp.mdp.reductions import max_over_actions, sum_over_outcomes

SAMPLES = 48
WIDTH = 4e-7  # a change is found once it lies in so narrow a span
NOISE = 1e-11  # Q-values this close, relative to the terms that make them, may be equal
SMALLEST = 1e-280  # and so may any that are this small
HALVINGS = 10  # of the spans beside a dip
_OFF_CENTRE = 0.0137  # moves the first samples off round numbers, where actions tie exactly


@immutable(eq=False)
class Solved:
    """What is optimal at one value of the number that varies."""

    at: float
    mdp: MDP
    policy: Policy
    merits: Array  # per pair, its Q-value, negated if that is a cost
    size: Array | float  # of the terms that make the Q-values of each pair's state

    @cached_property
    def best(self) -> Array:
        """Per pair, whether no action of its state is clearly better."""
        return _near_best(self.mdp, self.merits, self.size)

    @cached_property
    def gaps(self) -> Array:
        """Per pair, how far it falls short, as a share of the terms' size; 0 for the best."""
        top = max_over_actions(self.mdp, self.merits)[self.mdp.state_of]
        return np.where(self.best, 0, (top - self.merits) / (self.size + SMALLEST))


def solved_in_floats(mdp: MDP, at: float, guess: Policy | None = None) -> Solved:
    """The model's best actions, told apart even in states whose values are tiny."""
    if mdp.discount == 1:
        found = optimum(mdp, guess)
        merits = np.nan_to_num(mdp.sign * found.q, nan=-1e200, posinf=1e250, neginf=-1e250)
        size = np.abs(found.q[np.isfinite(found.q)]).max(initial=0)
        return Solved(at, mdp, found.policy, merits, size)
    policy, seen = guess or optimum(mdp).policy, set()
    while policy not in seen:
        seen.add(policy)
        costs.charge_float_sweeps(4, len(mdp.next))
        values, pairs = evaluate(mdp, policy), range(len(mdp.action))
        ahead, sizes = (
            mdp.discount * sum_over_outcomes(mdp, mdp.probability, numbers, pairs)
            for numbers in (values, np.abs(values))
        )
        merits = mdp.sign * (mdp.expected_reward + ahead)
        size = max_over_actions(mdp, np.abs(mdp.expected_reward) + sizes)[mdp.state_of]
        policy = first_of(mdp, _near_best(mdp, merits, size / 100), keep=policy)
    return Solved(at, mdp, policy, merits, size)


def _near_best(mdp: MDP, merits: Array, size: Array | float) -> Array:
    """Per pair, whether it falls short of its state's best by no more than rounding could."""
    shortfall = max_over_actions(mdp, merits)[mdp.state_of] - merits
    return np.asarray(shortfall <= NOISE * size + SMALLEST)


def breakpoints_in_floats(
    family: Callable[[float], MDP], low: float, high: float, state: str | None
) -> list[float]:
    """The points from low to high where the best actions (of a state) change."""

    first = solved_in_floats(family(low), low)
    mdp, left, held, points = first.mdp, first, first.best, list[float]()
    watched = mdp.pairs(mdp.index[state]) if state else range(len(mdp.action))
    solved = partial(_solved_near, family)
    for sample in _samples(family, first, high, watched)[1:]:
        ahead, tried = [sample], [left, sample]  # of those ahead, the nearest is last
        while ahead:
            right = ahead[-1]
            is_lost = np.bincount(mdp.state_of, held & right.best)[mdp.state_of] == 0
            matters = is_lost[watched].any() or (
                is_lost.any() and (left.best != right.best)[watched].any()
            )
            if matters and right.at - left.at > WIDTH:
                at = _next_try(left, right, tried, is_lost)
                ahead.append(solved(at, left if at - left.at < right.at - at else right))
                tried.append(ahead[-1])
                continue
            if matters:
                points.append(_tidied(_crossing(left, right, left, right, is_lost)))
            held = np.where(is_lost, right.best, held & right.best)
            left = ahead.pop()
            if matters and ahead:
                tried = [left, ahead[-1]]
    return [b for a, b in zip([-np.inf, *points], points, strict=False) if b - a > WIDTH]


def _solved_near(family: Callable[[float], MDP], at: float, near: Solved) -> Solved:
    """What is optimal at a point, found from the policy of a point nearby."""
    mdp = family(at)
    if not np.array_equal(mdp.first_pair, near.mdp.first_pair):
        raise ModelError(
            "the states or actions change along the range, in a model too large for that. "
            "Use a range over which they stay the same."
        )
    return solved_in_floats(mdp, at, near.policy)


def _samples(
    family: Callable[[float], MDP], first: Solved, high: float, watched: range
) -> list[Solved]:
    """Samples in order: evenly spaced, and closer where an action nearly becomes the best."""
    samples, near = {first.at: first}, first
    for share in [*((np.arange(1, SAMPLES) + _OFF_CENTRE) / SAMPLES).tolist(), 1]:
        near = _solved_near(family, first.at + (high - first.at) * share, near)
        samples[near.at] = near
    for _ in range(HALVINGS):
        gaps = {at: each.gaps[watched.start : watched.stop] for at, each in samples.items()}
        for left, right in spans_around_dips(gaps):
            if right - left > WIDTH:
                middle = _solved_near(family, (left + right) / 2, samples[left])
                samples[middle.at] = middle
    return [samples[at] for at in sorted(samples)]


def _tidied(point: float) -> float:
    """The point as a short decimal if it is as good as one, and otherwise to seven places."""
    return round(point, 4 if abs(round(point, 4) - point) < WIDTH else 7)


def _next_try(left: Solved, right: Solved, tried: list[Solved], is_lost: Array) -> float:
    """The point to solve at next: where the last two tries point to, or else the middle."""
    at = _crossing(tried[-2], tried[-1], left, right, is_lost)
    is_slow = len(tried) > 4 and abs(at - tried[-1].at) > abs(tried[-2].at - tried[-3].at) / 2
    if is_slow or not left.at - WIDTH < at < right.at + WIDTH:
        return (left.at + right.at) / 2
    return min(max(at, left.at + 0.9 * WIDTH), right.at - 0.9 * WIDTH)


@np.errstate(all="ignore")
def _crossing(one: Solved, other: Solved, left: Solved, right: Solved, is_lost: Array) -> float:
    """The first point at which a lost state's old and new actions meet, by a line through two."""
    old, new = np.array(left.policy.pairs), np.array(right.policy.pairs)
    old, new = old[is_lost[old]], new[is_lost[old]]
    first, second = (
        (each.merits[new] - each.merits[old]) / (abs(each.merits[new]) + abs(each.merits[old]))
        for each in (one, other)
    )
    points = one.at + (other.at - one.at) * first / (first - second)
    points = points[(points > left.at - WIDTH) & (points < right.at + WIDTH)]
    return float(points.min()) if len(points) else (left.at + right.at) / 2
