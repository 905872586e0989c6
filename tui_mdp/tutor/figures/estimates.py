"""The estimates of a method that learns from samples, as a table or on the grid."""

from collections.abc import Mapping

from tui_mdp.content.blocks import Block, Panel
from tui_mdp.content.numbers import format_short
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.learning import estimates
from tui_mdp.mdp.learning.estimates import Replay, Update
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.grids import grid_picture
from tui_mdp.tutor.figures.tables import (
    estimates_table,
)
from tui_mdp.tutor.working.notation import notation_of


def estimates_panel(
    model: Model,
    replay: Replay[Update],
    table: Mapping[estimates.Entry, Number],
    title: str,
    places: int,
    focus: int | None = None,
) -> Panel:
    """A panel of the estimates of TD or Q-learning. TD's go on the grid, if there is one."""
    if model.grid and replay.method == "TD":
        return Panel(title, [estimates_grid(model, table, places, focus)])
    notation = notation_of(model)
    unnamed = notation.symbols.value if replay.method == "TD" else "any action"
    state = None if focus is None else model.mdp.states[focus]
    return Panel(title, estimates_table(notation, table, unnamed, places, state))


def estimates_grid(
    model: Model, table: Mapping[estimates.Entry, Number], places: int, focus: int | None
) -> Block:
    """The grid with each cell's best estimate, and the actions that have it."""
    assert model.grid
    rows: dict[str, dict[str | None, Number]] = {}
    for (state, action), value in table.items():
        rows.setdefault(state, {})[action] = value
    values = {
        s: (max if model.objective == "max" else min)(row.values()) for s, row in rows.items()
    }
    return grid_picture(
        model.grid,
        actions={s: [a for a, v in row.items() if a and v == values[s]] for s, row in rows.items()},
        texts={state: format_short(value, places) for state, value in values.items()},
        heat=values,
        sign=model.mdp.sign,
        selected=None if focus is None else model.mdp.states[focus],
    )
