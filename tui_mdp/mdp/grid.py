"""Grid worlds. A cell is named "x,y", with "1,1" at the bottom left."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from tui_mdp.mdp.model import EXACT_STATES, MDP, Number, Objective, Row

WALL, FLOOR, START, DONE, EXIT = "#", ".", "S", "done", "exit"
MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # (row, column)

Cell = str | Number  # a wall, floor, a letter for marked floor, or what an end cell pays
Place = tuple[int, int]


@dataclass(frozen=True)
class Jump:
    source: str
    target: str
    reward: Number
    on_entry: bool = False  # otherwise every action taken in the source jumps


@dataclass(frozen=True)
class GridWorld:
    cells: tuple[tuple[Cell, ...], ...]  # top row first
    slip: Number = 0  # the total chance of veering, half to each side
    step_reward: Number = 0
    bump_reward: Number | None = None  # None: the step reward
    pay: Literal["exit", "entry"] = "exit"
    jumps: tuple[Jump, ...] = ()

    def name(self, row: int, column: int) -> str:
        return f"{column + 1},{len(self.cells) - row}"

    @cached_property
    def open_cells(self) -> dict[Place, str]:
        """The names of all but the walls, in reading order."""
        return {
            (row, column): self.name(row, column)
            for row, cells in enumerate(self.cells)
            for column, cell in enumerate(cells)
            if cell != WALL
        }

    @cached_property
    def contents(self) -> dict[str, Cell]:
        return {name: self.cells[row][column] for (row, column), name in self.open_cells.items()}

    def model(self, discount: Number, objective: Objective = "max") -> MDP:
        states = list(self.contents)
        if self.pay == "exit" and not all(isinstance(c, str) for c in self.contents.values()):
            states.append(DONE)
        rows = self._rows(exact=len(states) <= EXACT_STATES)
        return MDP.from_rows(states, rows, discount, objective)

    def _rows(self, exact: bool) -> Iterator[Row]:
        def number(value: Number) -> Number:
            return value if exact else float(value)  # much quicker to merge and to convert

        ahead, aside = number(1 - self.slip), number(self.slip / Fraction(2))
        step = number(self.step_reward)
        bump = step if self.bump_reward is None else number(self.bump_reward)
        arrival = {name: (name, step) for name in self.contents}
        if self.pay == "entry":
            ends = {name: c for name, c in self.contents.items() if not isinstance(c, str)}
            arrival |= {name: (name, number(pays)) for name, pays in ends.items()}
        arrival |= {j.source: (j.target, number(j.reward)) for j in self.jumps if j.on_entry}
        leaps = {jump.source: jump for jump in self.jumps if not jump.on_entry}
        for (row, column), state in self.open_cells.items():
            if not isinstance(cell := self.contents[state], str):
                if self.pay == "exit":
                    yield Row(state, EXIT, DONE, 1, cell)
                continue
            for action, (down, right) in MOVES.items():
                if leap := leaps.get(state):
                    yield Row(state, action, leap.target, 1, leap.reward)
                    continue
                for dy, dx, p in (down, right, ahead), (-right, down, aside), (right, -down, aside):
                    reached = self.open_cells.get((row + dy, column + dx))
                    successor, reward = arrival[reached] if reached else (state, bump)
                    yield Row(state, action, successor, p, reward)
