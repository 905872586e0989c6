"""Grid worlds. A cell is named "x,y", with "1,1" at the bottom left."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.model import MDP, Array, Number, Objective, is_exact

WALL, FLOOR, START, DONE, EXIT = "#", ".", "S", "done", "exit"
MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # (row, column)
_AHEAD, _ONE_SIDE, _OTHER_SIDE, _ALL_WAYS = 1, 2, 4, 7  # the ways that a move can go, as bits

Cell = str | Number  # a wall, floor, a letter for marked floor, or what an end cell pays
Place = tuple[int, int]


@immutable
class Jump:
    """A rule that sends the agent from one cell to another, for a reward."""

    source: str
    target: str
    reward: Number
    on_entry: bool = False  # otherwise every action taken in the source jumps


@immutable
class RewardRule:
    """A reward that is paid instead of the usual one for moves from, into or between cells.

    Each end is a cell's name, a letter, or None for any cell. A bump goes from a cell into itself.
    """

    source: str | None
    target: str | None
    reward: Number


@immutable
class GridWorld:
    """A map of cells, with the rules for moving on it."""

    cells: tuple[tuple[Cell, ...], ...]  # top row first
    slip: Number = 0  # the total chance of veering, half to each side
    step_reward: Number = 0
    bump_reward: Number | None = None  # None: the step reward
    pay: Literal["exit", "entry"] = "exit"
    jumps: tuple[Jump, ...] = ()
    rewards: tuple[RewardRule, ...] = ()  # the last that matches a move wins
    terminal: tuple[str, ...] = ()  # the letters whose cells end a run

    def name(self, row: int, column: int) -> str:
        """The name "x,y" of the cell in this row, counted from the top, and column."""
        return f"{column + 1},{len(self.cells) - row}"

    @cached_property
    def open_cells(self) -> dict[Place, str]:
        """The name of every cell that is not a wall, by its place, in reading order."""
        return {
            (row, column): self.name(row, column)
            for row, cells in enumerate(self.cells)
            for column, cell in enumerate(cells)
            if cell != WALL
        }

    @cached_property
    def contents(self) -> dict[str, Cell]:
        """What is in every cell that is not a wall, by its name."""
        return {name: self.cells[row][column] for (row, column), name in self.open_cells.items()}

    @cached_property
    def letters(self) -> dict[str, list[str]]:
        """The names of the cells that each letter marks."""
        marked: dict[str, list[str]] = {}
        for name, cell in self.contents.items():
            if isinstance(cell, str) and cell != FLOOR:
                marked.setdefault(cell, []).append(name)
        return marked

    @cached_property
    def named_by_letter(self) -> dict[str, str]:
        """The cell that each letter names, for the letters that occur once."""
        return {letter: cells[0] for letter, cells in self.letters.items() if len(cells) == 1}

    def cells_called(self, name: str) -> list[str]:
        """The open cell that has this name, or all those that have this letter."""
        return [name] if name in self.contents else self.letters.get(name, [])

    @property
    def has_floor(self) -> bool:
        """Whether some cell is neither a wall nor an end cell."""
        return any(map(self.is_floor, self.contents))

    def is_floor(self, state: str) -> bool:
        """Whether the state is a cell that is neither a wall nor an end cell."""
        cell = self.contents.get(state)
        return isinstance(cell, str) and cell not in self.terminal

    def actions(self, state: str) -> tuple[str, ...]:
        """The state's actions: the moves on floor, and exit in an end cell that pays on exit."""
        if self.is_floor(state):
            return tuple(MOVES)
        has_number = not isinstance(self.contents.get(state, WALL), str)
        return (EXIT,) if has_number and self.pay == "exit" else ()

    def rule_for(self, source: str, target: str) -> RewardRule | None:
        """The rule that sets the reward of a move between these two open cells, if any does."""
        sources, targets = ((None, name, self.contents[name]) for name in (source, target))
        matching = (
            r for r in reversed(self.rewards) if r.source in sources and r.target in targets
        )
        return next(matching, None)

    def moves_paid_by(self, rule: RewardRule) -> Array:
        """By cell, action and way of veering, whether the rule matches the move."""
        entered = self._entered
        return np.asarray(
            self._among(rule.source)[:, None, None]
            & self._among(rule.target)[entered]
            & (entered >= 0)
        )

    def pays_for_a_bump(self, rule: RewardRule) -> bool:
        """Whether the rule matches a move that stays in its cell."""
        stays = self._entered == np.arange(len(self.contents))[:, None, None]
        return bool((self.moves_paid_by(rule) & stays).any())

    def _among(self, name: str | None) -> Array:
        """Per open cell, whether it is one of those so called."""
        called = self.contents.keys() if name is None else set(self.cells_called(name))
        return np.array([cell in called for cell in self.contents], bool)

    @cached_property
    def _entered(self) -> Array:
        """By cell, action and way of veering, the cell moved into, or -1 where no move starts."""
        index = {name: i for i, name in enumerate(self.contents)}
        reached = self._neighbours()
        entered = np.where(reached < 0, np.arange(len(index))[:, None, None], reached)
        for jump in self.jumps:
            if not jump.on_entry:
                entered[index[jump.source]] = index[jump.target]
        entered[[not self.is_floor(name) for name in index]] = -1
        return entered

    def model(self, discount: Number, objective: Objective = "max") -> MDP:
        """The MDP that these rules make."""
        costs.charge_grid(len(self.contents))
        pays = {name: cell for name, cell in self.contents.items() if not isinstance(cell, str)}
        states = (*self.contents, *([DONE] if pays and self.pay == "exit" else []))
        rewards: dict[Number, int] = {}  # each with its number, so that arrays can compare them
        successors, paid, offered = self._landings(states, pays, rewards)
        chances = [self._chance_of(ways) for ways in range(_ALL_WAYS + 1)]
        ways = _merged(successors * len(rewards) + paid)
        kept = np.array([bool(p) for p in chances])[ways] & offered[..., None]
        exact = is_exact(states, [discount, self.slip, *rewards])
        exits = np.array([name in pays for name in self.contents], bool)[:, None]
        actions = np.where(exits, len(MOVES), np.arange(len(MOVES)))[offered]
        used = list(dict.fromkeys(actions.tolist()))
        place = np.array([used.index(a) if a in used else 0 for a in range(len(MOVES) + 1)])
        action_counts = np.zeros(len(states), int)
        action_counts[: len(self.contents)] = offered.sum(axis=1)
        return MDP(
            states,
            tuple([*MOVES, EXIT][action] for action in used),
            place[actions],
            np.append(0, np.cumsum(action_counts)),
            np.append(0, np.cumsum(kept.sum(axis=2)[offered])),
            successors[kept],
            np.array(chances, object if exact else float)[ways[kept]],
            np.array(list(rewards), object if exact else float)[paid[kept]],
            Fraction(discount) if exact else float(discount),
            objective,
        )

    def _chance_of(self, ways: int) -> Number:
        """The chance that a move goes one of these ways, which are given as bits."""
        sides = (ways & (_ONE_SIDE | _OTHER_SIDE)).bit_count()
        veering = sides * self.slip / Fraction(2)
        return (1 - self.slip) + veering if ways & _AHEAD else veering

    def _landings(
        self, states: tuple[str, ...], pays: Mapping[str, Number], rewards: dict[Number, int]
    ) -> tuple[Array, Array, Array]:
        """By cell, action and way of veering, the next state and reward; and what is offered."""
        index = {name: i for i, name in enumerate(states)}

        def landing(state: str, reward: Number) -> tuple[int, int]:
            return index[state], rewards.setdefault(reward, len(rewards))

        usual = self.step_reward
        bump = rewards.setdefault(usual if self.bump_reward is None else self.bump_reward, 0)
        arrival = np.full((len(self.contents), 2), rewards.setdefault(usual, len(rewards)))
        arrival[:, 0] = own = np.arange(len(self.contents))
        if self.pay == "entry":
            for name, reward in pays.items():
                arrival[index[name]] = landing(name, reward)
        for jump in self.jumps:
            if jump.on_entry:
                arrival[index[jump.source]] = landing(jump.target, jump.reward)
        reached = self._neighbours()
        landings = np.where(reached[..., None] < 0, bump, arrival[reached])
        landings[..., 0] = np.where(reached < 0, own[:, None, None], landings[..., 0])
        for jump in self.jumps:
            if not jump.on_entry:
                landings[index[jump.source]] = landing(jump.target, jump.reward)
        for rule in self.rewards:
            landings[self.moves_paid_by(rule), 1] = rewards.setdefault(rule.reward, len(rewards))
        offered = np.ones(reached.shape[:2], bool)
        for letter in self.terminal:
            offered[self._among(letter)] = False
        for name, reward in pays.items():
            offered[index[name]] = False
            if self.pay == "exit":
                offered[index[name], 0], landings[index[name]] = True, landing(DONE, reward)
        return landings[..., 0], landings[..., 1], offered

    def _neighbours(self) -> Array:
        """By cell, action and way of veering, the cell moved into, or -1 for a wall."""
        rows, columns = np.array(list(self.open_cells), int).reshape(-1, 2).T + 1
        board = np.full((rows.max(initial=0) + 2, columns.max(initial=0) + 2), -1)
        board[rows, columns] = np.arange(len(rows))
        offsets = np.array([[(y, x), (-x, y), (x, -y)] for y, x in MOVES.values()])
        places = rows[:, None, None] + offsets[..., 0], columns[:, None, None] + offsets[..., 1]
        return np.asarray(board[places])


def _merged(outcomes: Array) -> Array:
    """Per outcome, the ways that lead to it, as bits, or 0 if it repeats an earlier one."""
    ahead, one, other = np.moveaxis(outcomes, -1, 0)
    first = _AHEAD | np.where(one == ahead, _ONE_SIDE, 0) | np.where(other == ahead, _OTHER_SIDE, 0)
    second = np.where(one == ahead, 0, _ONE_SIDE | np.where(other == one, _OTHER_SIDE, 0))
    return np.stack([first, second, _ALL_WAYS - first - second], axis=-1)
