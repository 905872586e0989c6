"""Where the optimal actions change, as one number of the model varies.

The range is sampled, then halved wherever neighbours disagree, or an action comes so close to
being the best that it might be between them. A large model has a quicker search, in floats.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp.bellman import best_values
from tui_mdp.mdp.model import MDP, Array, Number, Policy, rounded
from tui_mdp.mdp.planning.best_actions import best_pairs
from tui_mdp.mdp.planning.breakpoints_in_floats import breakpoints_in_floats, solved_in_floats
from tui_mdp.mdp.planning.dips import spans_around_dips
from tui_mdp.mdp.planning.families import Family, in_floats, without_usual_reward
from tui_mdp.mdp.planning.optimal import optimum

TICKS = 10**7  # per unit: the points tried are multiples of 1e-7
SAMPLES = 48


class _Sample(NamedTuple):
    """What is optimal at one value of the number that varies."""

    best: frozenset[tuple[str, str]]  # the optimal (state, action)s
    gaps: Array  # how far each pair falls short
    policy: Policy
    shape: bytes  # the policy carries over to models of the same shape


@immutable(eq=False)
class Search:
    """A search for the points strictly between low and high at which the best actions change."""

    family: Family
    low: Number
    high: Number
    state: str | None = None  # whose actions are watched; None for all
    is_large: bool = False  # whether it is made in floats

    @property
    def first(self) -> Fraction:
        """The lowest point that is tried."""
        return Fraction(round(self.low * TICKS) + 1, TICKS)

    @property
    def last(self) -> Fraction:
        """The highest point that is tried."""
        return Fraction(round(self.high * TICKS) - 1, TICKS)

    @cached_property
    def floats_at(self) -> Callable[[float], MDP]:
        """The family in floats."""
        return in_floats(self.family, self.first, self.last)

    @cached_property
    def points(self) -> list[Number]:
        """The points, ascending."""
        if self.last <= self.first:
            return []
        if not self.is_large:
            return _by_halving(
                self.family, int(self.first * TICKS), int(self.last * TICKS), self.state
            )
        ends = float(self.first), float(self.last)
        return [*breakpoints_in_floats(self._shifted_at, *ends, self.state)]

    def _shifted_at(self, at: float) -> MDP:
        return without_usual_reward(self.floats_at(at))

    def best_at(self, at: Fraction) -> tuple[MDP, Policy, Array]:
        """The model at a point, an optimal policy, and per pair whether it is among the best."""
        if self.is_large:
            solved = solved_in_floats(self._shifted_at(float(at)), float(at))
            return self.floats_at(float(at)), solved.policy, solved.best
        found = optimum(mdp := self.family(at))
        return mdp, found.policy, best_pairs(mdp, found)


def _by_halving(family: Family, first: int, last: int, state: str | None) -> list[Number]:
    """The points of change between two ticks."""
    samples: dict[int, _Sample] = {}
    near = None
    for tick in sorted({first + (last - first) * i // SAMPLES for i in range(SAMPLES + 1)}):
        near = samples[tick] = _sample(family(Fraction(tick, TICKS)), state, near)
    while spans := _spans_to_halve(samples):
        for left, right in spans:
            middle = (left + right) // 2
            samples[middle] = _sample(family(Fraction(middle, TICKS)), state, samples[left])
    changes: list[list[int]] = []
    for left, right in pairwise(sorted(samples)):
        if samples[left].best != samples[right].best:
            if changes and changes[-1][1] == left:  # a tie on the very tick: one change, not two
                changes[-1][1] = right
            else:
                changes.append([left, right])
    return [_point(a, b) for a, b in changes if samples[a].best != samples[b].best]


def _sample(mdp: MDP, state: str | None, near: _Sample | None) -> _Sample:
    """The model's optimal actions. `near` is a neighbour, whose policy is the first guess."""
    shape = mdp.first_pair.tobytes()
    found = optimum(mdp, near.policy if near and near.shape == shape else None)
    pairs = range(len(mdp.action)) if state is None else mdp.pairs(mdp.index[state])
    tied = best_pairs(mdp, found)
    best = frozenset((mdp.states[mdp.state_of[p]], mdp.action_name(p)) for p in pairs if tied[p])
    q = rounded(found.q)
    with np.errstate(invalid="ignore"):
        gaps = np.where(tied, 0, abs(best_values(mdp.floats, q)[mdp.state_of] - q))
    return _Sample(best, gaps[pairs.start : pairs.stop], found.policy, shape)


def _spans_to_halve(samples: dict[int, _Sample]) -> list[tuple[int, int]]:
    """The spans between neighbours that may hold a change and can still be halved."""
    ticks = sorted(samples)
    spans = {(a, b) for a, b in pairwise(ticks) if samples[a].best != samples[b].best}
    for _, alike in groupby(ticks, lambda tick: samples[tick].shape):
        spans |= spans_around_dips({tick: samples[tick].gaps for tick in alike})
    return sorted((a, b) for a, b in spans if b - a > 1)


def _point(left: int, right: int) -> Number:
    """The point of a change between two ticks. It is exact if a tick fell on the change."""
    return Fraction(left + 1, TICKS) if right - left == 2 else round((left + 0.5) / TICKS, 8)
