"""Algorithms that know the model: value iteration, policy evaluation and policy iteration."""

import math
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from tui_mdp.content.blocks import Blocks, Line, Span, line
from tui_mdp.content.numbers import format_count, format_short
from tui_mdp.course.calls.policies import as_policy
from tui_mdp.course.calls.sweep_order import as_order
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.bellman import backup, greedy, sweep, sweep_in_place, ties
from tui_mdp.mdp.model import Array, Policy
from tui_mdp.tutor.live.algorithms.algorithm import Algorithm, Curve, true_values
from tui_mdp.tutor.live.pictures import Moment
from tui_mdp.tutor.live.setting_up import as_count
from tui_mdp.tutor.working.notation import notation_of

_MOST_UNITS = 1000
_STILL = 1e-4  # sweeps stop once no value changes by this much
_ERROR_PLACES = 9  # beyond these, an error is only the noise of floats


class Planner(Algorithm):
    """An algorithm whose values approach the optimal ones or, given a policy, that policy's."""

    evaluated: Policy | None = None
    values: Array

    def begin(self, random: Random) -> None:
        self.count, self._is_settled = 0, False
        self._errors: list[float] = []

    @property
    def is_settled(self) -> bool:
        return self._is_settled

    def turn(self, name: str, value: float) -> None:
        super().turn(name, value)
        self._is_settled = False
        self.__dict__.pop("_truth", None)

    @cached_property
    def _truth(self) -> Array:
        return np.array(true_values(self.mdp, self.evaluated))

    def _finish_unit(self) -> int:
        """Count a unit and note the error after it, and return the work that it took."""
        self.count += 1
        known = np.isfinite(self._truth)
        error = float(np.abs(self.values[known] - self._truth[known]).max(initial=0))
        is_meaningful = math.isfinite(error) and known[self.mdp.live].any()
        self._errors.append(round(error, _ERROR_PLACES) if is_meaningful else math.nan)
        return 100 + len(self.mdp.next) // 2

    def curve(self) -> Curve:
        notation = notation_of(self.model)
        truth = "the policy's true value" if self.evaluated else f"{notation.symbols.value}*"
        return Curve(f"Largest error from {truth}", self._errors, log=True)


class Sweeps(Planner):
    """Sweeps of backups: value iteration or, given a policy, iterative policy evaluation."""

    unit = "sweep"

    def __init__(
        self, model: Model, policy: Any, start: Any, in_place: Any, order: Any, k: Any
    ) -> None:
        title = "Value iteration" if policy is None else "Policy evaluation"
        length = as_count(k, "k", _MOST_UNITS)
        self._order = as_order(model, in_place, order)
        if in_place := in_place or self._order:
            title += " in place, in a given order" if self._order else " in place"
        super().__init__(title, model, length)
        self.evaluated = None if policy is None else as_policy(model, policy)
        self._in_place, self._start = bool(in_place), self.mdp.zeros()
        self._start[self.mdp.live] = np.array(model.values(start, "start"), float)[self.mdp.live]

    def begin(self, random: Random) -> None:
        super().begin(random)
        self.values, self._change = self._start, 0.0

    def advance(self, by_move: bool) -> int:
        mdp, before = self.mdp, self.values
        swept = mdp.under(self.evaluated) if self.evaluated else mdp
        self.values = (
            sweep_in_place(swept, before, order=self._order)[1]
            if self._in_place
            else sweep(swept, before)
        )
        self._change = float(np.abs(self.values - before).max())
        self._is_settled = self._change < _STILL
        return self._finish_unit() + (10 * len(mdp.live) if self._in_place else 0)

    def picture(self) -> Blocks:
        chosen = list(self.evaluated.pairs) if self.evaluated else []
        if self.count and not self.evaluated:
            chosen = np.flatnonzero(ties(self.mdp, backup(self.mdp, self.values))).tolist()
        return Moment(self.model, self.values.tolist(), chosen=chosen).picture()

    def summary(self) -> Line:
        sweeps = Span(format_count(self.count, "sweep"), "strong")
        if not self.count:
            return line("No sweeps yet.", style="muted")
        if self.is_settled:
            return line("Settled after ", sweeps, ".", style="muted")
        change = Span(format_short(self._change), "strong value")
        return line("After ", sweeps, ", the largest change was ", change, ".", style="muted")


class PolicyIteration(Planner):
    """Policy iteration. A round improves the policy, if it has been evaluated, and evaluates it."""

    unit = "round"

    def __init__(self, model: Model, start: Any = "uniform") -> None:
        super().__init__("Policy iteration", model, 100)
        self._start = as_policy(model, start)

    def begin(self, random: Random) -> None:
        super().begin(random)
        self.values, self._changed = self.mdp.zeros(), 0
        self._policy = self._improved = self._start

    def advance(self, by_move: bool) -> int:
        mdp, self._policy = self.mdp, self._improved
        self.values = np.array(true_values(mdp, self._policy))
        self._improved = greedy(mdp, backup(mdp, self.values), keep=self._policy)
        differing = set(self._policy.pairs) ^ set(self._improved.pairs)
        self._changed = len({int(mdp.state_of[pair]) for pair in differing})
        self._is_settled = not self._changed
        return 5 * self._finish_unit()

    def picture(self) -> Blocks:
        values = self.values.tolist() if self.count else []
        return Moment(self.model, values, chosen=self._policy.pairs).picture()

    def summary(self) -> Line:
        if not self.count:
            return line("The first policy, not yet evaluated.", style="muted")
        if not self.is_settled:
            states = Span(format_count(self._changed, "state"), "strong")
            return line(f"Round {self.count}: it can improve in ", states, ".", style="muted")
        rounds = Span(format_count(self.count, "round"), "strong")
        if np.isfinite(self.values).all():
            return line("Stable after ", rounds, ".", style="muted")
        return line("Stopped after ", rounds, ": not every value is finite.", style="muted")


def value_iteration(
    model: Model, *, k: Any = 100, start: Any = 0, in_place: Any = None, order: Any = None
) -> Sweeps:
    """Value iteration, which pauses when it settles or after k sweeps."""
    return Sweeps(model, None, start, in_place, order, k)


def policy_evaluation(
    model: Model,
    policy: Any = "uniform",
    *,
    k: Any = 100,
    start: Any = 0,
    in_place: Any = None,
    order: Any = None,
) -> Sweeps:
    """Iterative evaluation of a policy, which pauses when it settles or after k sweeps."""
    return Sweeps(model, policy, start, in_place, order, k)
