"""Whether a chain reaches some states, and how long that takes.

chance   h(s) = Σ p(s′ | s)·h(s′), with h = 1 in a target and 0 where none can be reached
time     t(s) = 1 + Σ p(s′ | s)·t(s′), with t = 0 in a target and ∞ where it may never arrive
"""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.chain import MarkovChain, solve
from tui_mdp.mdp.linear.substitution import StateEquation
from tui_mdp.mdp.model import Number
from tui_mdp.work import spend


@immutable
class HittingProblem:
    """The chance of reaching a chain's targets, or the mean number of steps, from every state."""

    chain: MarkovChain
    measure: Literal["chance", "time"]
    targets: frozenset[int]
    avoided: frozenset[int] = frozenset()  # a run that meets one of these first has failed

    @cached_property
    def known(self) -> dict[int, Number]:
        """The values that need no equation."""
        hopeless = set(range(len(self.chain.rows))) - self._leading_to(self.targets)
        if self.measure == "chance":
            return {**dict.fromkeys(hopeless, 0), **dict.fromkeys(self.targets, 1)}
        unsure = self._leading_to(hopeless)
        return {**dict.fromkeys(unsure, math.inf), **dict.fromkeys(self.targets, 0)}

    @cached_property
    def equations(self) -> dict[int, StateEquation]:
        """The equation of each other state, with the known values put in."""
        known, equations = self.known, {}
        for state, row in enumerate(self.chain.rows):
            if state not in known:
                step = 1 if self.measure == "time" else 0
                constant = step + sum(p * known[s] for s, p in row.items() if p and s in known)
                weights = {s: p for s, p in row.items() if p and s not in known}
                equations[state] = StateEquation(state, constant, weights)
        return equations

    @cached_property
    def values(self) -> list[Number]:
        """Each state's chance or time."""
        solved = solve(self.equations.values(), len(self.chain.rows))
        return [self.known.get(state, value) for state, value in enumerate(solved)]

    def _leading_to(self, states: Iterable[int]) -> set[int]:
        """These states, and those from which a run may come to one of them before it stops."""
        frontier = list(states)
        found, stops = set(frontier), self.targets | self.avoided
        while frontier:
            column = self.chain.columns[frontier.pop()]
            spend(1 + len(column) // 4)
            new = [s for s, p in column.items() if p and s not in found and s not in stops]
            found.update(new)
            frontier += new
        return found


@immutable
class Hitting:
    """The record of one state's chance of reaching the targets, or its mean time to do so."""

    problem: HittingProblem
    state: int

    @property
    def value(self) -> Number:
        """h(s) or t(s) itself."""
        return self.problem.values[self.state]
