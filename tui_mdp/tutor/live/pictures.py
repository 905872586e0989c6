"""A model's picture at one moment: its grid, or else its state diagram or a table."""

import math
from collections.abc import Collection, Sequence

from tui_mdp.content.blocks import Blocks, Span
from tui_mdp.content.numbers import format_fixed
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.mdp.grid import MOVES, GridWorld
from tui_mdp.mdp.learning.simulator import Move
from tui_mdp.tutor.figures.graphs import Marks
from tui_mdp.tutor.figures.grids import actions_by_state, grid_picture
from tui_mdp.tutor.figures.pictures import state_diagram
from tui_mdp.tutor.figures.tables import Column, state_table
from tui_mdp.tutor.working.notation import notation_of

_TABLE_ROWS = 12


def format_estimate(value: float) -> str:
    """A float to two places, or to none if it is large. An undefined one is a question mark."""
    if math.isnan(value):
        return "?"
    return format_fixed(float(value), 2 if abs(value) < 1000 else 0)


def value_span(value: float) -> Span:
    """A value or a return, in the colour of values."""
    return Span(format_estimate(value), "strong value")


@immutable
class Moment:
    """What a picture shows on top of the model."""

    model: Model
    values: Sequence[float] = ()  # per state
    q: Sequence[float] = ()  # per pair
    chosen: Collection[int] = ()  # the pairs that are drawn as a policy
    agent: int | None = None
    aim: int | None = None  # on a grid, the pair whose chances stand round the agent
    trail: Sequence[tuple[int, str]] = ()  # each state that was left, and which way
    route: Collection[int] = ()
    cursor: int | None = None

    def picture(self) -> Blocks:
        """Return the blocks that show it."""
        return self._grid(self.model.world) if self.model.world else self._diagram()

    def _grid(self, world: GridWorld) -> Blocks:
        mdp = self.model.mdp
        names, values = mdp.states, dict[str, float]()
        q_values: dict[str, dict[str, float]] = {}
        for state in mdp.live.tolist() if self.values else ():
            if not math.isnan(self.values[state]) and not _is_never_stood_on(world, names[state]):
                values[names[state]] = self.values[state]
                offered = mdp.offered(state).items() if self.q else ()
                q_values[names[state]] = {
                    move: self.q[pair] for move, pair in offered if not math.isnan(self.q[pair])
                }
        actions = actions_by_state(mdp, self.chosen)
        aim = None if self.aim is None else mdp.action_name(self.aim)
        grid = grid_picture(
            world,
            actions={s: moves for s, moves in actions.items() if not _is_never_stood_on(world, s)},
            texts=values,
            heat=values,
            sign=mdp.sign,
            selected=None if self.cursor is None else names[self.cursor],
            q_values=q_values,
            agent=None if self.agent is None else names[self.agent],
            move=aim if aim in MOVES and world.slip else None,
            trail={names[state]: way for state, way in self.trail if way in MOVES},
            route={names[state] for state in self.route},
        )
        return [grid]

    def _diagram(self) -> Blocks:
        notation, mdp = notation_of(self.model), self.model.mdp
        focus = self.agent if self.cursor is None else self.cursor
        letter, chosen = notation.symbols.value, set(self.chosen)

        def value_of(state: int) -> str:
            return format_estimate(self.values[state]) if self.values and mdp.pairs(state) else ""

        def actions(state: int) -> str:
            pairs = [pair for pair in mdp.pairs(state) if pair in chosen or not chosen]
            return ", ".join(map(notation.action, pairs))

        columns: dict[str, Column] = {notation.symbols.policy if chosen else "actions": actions}
        if self.values:
            columns[letter] = value_of
        first = max(0, min((focus or 0) - _TABLE_ROWS // 2, len(mdp.states) - _TABLE_ROWS))
        rows = range(len(mdp.states))[first : first + _TABLE_ROWS]
        table = state_table(notation, rows, columns, focus)
        lit = () if focus is None else mdp.pairs(focus)
        marks = Marks(focus, lit, dict.fromkeys(chosen, 1), value_of, letter if self.values else "")
        diagram = state_diagram(notation, marks, table)
        return [diagram] if diagram else table


def _is_never_stood_on(world: GridWorld, cell: str) -> bool:
    """Whether entering the cell sends the agent elsewhere, as a cliff does."""
    return any(jump.on_entry and jump.source == cell for jump in world.jumps)


def ways_to(model: Model, move: Move) -> dict[str, tuple[float, str]]:
    """The ways that a move on a grid may have gone, given where it ended.

    Each has its chance, and what it met: "wall", "jump" or nothing. Off a grid there are none.
    """
    mdp, world = model.mdp, model.world
    if not world or (aim := mdp.action_name(move.pair)) not in MOVES:
        return {}
    here, there = mdp.states[move.state], mdp.states[move.next]
    if any(jump.source == here and not jump.on_entry for jump in world.jumps):
        return {aim: (1, "jump")}
    row, column = next(place for place, name in world.open_cells.items() if name == here)
    jumps = {jump.source: jump for jump in world.jumps if jump.on_entry}
    ways = {}
    for way, (down, right) in MOVES.items():
        is_aside = down * MOVES[aim][0] + right * MOVES[aim][1] == 0
        if way != aim and not is_aside:
            continue
        chance = float(world.slip / 2 if is_aside else 1 - world.slip)
        entered = world.open_cells.get((row + down, column + right))
        jump = jumps.get(entered or "")
        if chance and there == (jump.target if jump else entered or here):
            ways[way] = (chance, "jump" if jump else "" if entered else "wall")
    paid = {jump.target for jump in jumps.values() if float(jump.reward) == move.reward}
    fitting = {way: how for way, how in ways.items() if (how[1] == "jump") == (there in paid)}
    return fitting or ways
