"""A running estimate of a reward: the mean so far, or an average with a constant rate."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.model import Number


@immutable
class RunningAverage:
    """The record of an estimate that has moved toward each reward in turn."""

    rewards: tuple[Number, ...]
    alpha: Number | None = None  # None for the mean, whose rate is 1/n
    start: Number = 0
    earlier: int = 0  # how many rewards `start` is already the mean of
    arm: str | None = None
    is_interim: bool = False  # whether it is only a stage on the way to another

    @property
    def count(self) -> int:
        """How many rewards have been seen in all."""
        return self.earlier + len(self.rewards)

    @cached_property
    def value(self) -> Number:
        """The estimate after the last reward."""
        estimate = self.start
        for count, reward in enumerate(self.rewards, self.earlier + 1):
            costs.charge_update(estimate)
            rate = Fraction(1, count) if self.alpha is None else self.alpha
            estimate += rate * (reward - estimate)
        return estimate

    def before_last(self) -> RunningAverage:
        """The estimate as it stood before the last reward."""
        return replace(self, rewards=self.rewards[:-1], is_interim=True)
