"""The block that pictures a grid world, and its tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tui_mdp.immutable import immutable


@immutable
class Side:
    """A number at one side of a tile: the Q-value, chance or reward of going that way."""

    move: str  # up, down, left or right
    value: str | float  # as for a tile's value


@immutable
class Tile:
    """One cell of a grid world."""

    label: str = ""  # its letter, and what it pays
    actions: Sequence[str] = ()  # any of up, down, left and right
    value: str | float = ""  # text is shown whole or not at all; a float is rounded to fit
    heat: float | None = None  # from −1, the worst, through 0 for a value of zero, to 1
    terminal: bool = False
    wall: bool = False
    selected: bool = False  # whether the question names it, or the cursor is on it
    tone: Literal["good", "bad"] | None = None  # of an end, or of a cell such as a cliff
    agent: bool = False  # whether the agent stands here
    trail: str = ""  # the move by which the agent last left it
    on_route: bool = False
    q_values: Sequence[Side] = ()  # shown where there is room
    chances: Sequence[Side] = ()  # of the ways that a move from here can go
    rewards: Sequence[Side] = ()  # for leaving by a side that has a reward of its own


@immutable
class Grid:
    """Tiles in reading order, labelled with x from 1 at the left and y from 1 at the bottom."""

    rows: Sequence[Sequence[Tile]]
