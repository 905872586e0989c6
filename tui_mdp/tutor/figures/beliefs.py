"""The panels of beliefs: what can be observed, where actions lead, and bars for the chances."""

from collections.abc import Mapping, Sequence

from tui_mdp.content.blocks import Block, Panel, Table, line
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_fraction, format_in_full, format_input, format_short
from tui_mdp.mdp.beliefs import BeliefStep, Observations
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.distributions import chance_bars
from tui_mdp.tutor.figures.tables import MAX_ROWS, with_note_if_cut
from tui_mdp.tutor.working.notation import Notation

PLACES = 6  # of a chance that is carried, so that a belief from it as shown comes out right
_MOST_COLUMNS = 6  # with more next states than this, the moves are listed one to a row


def _chance_table(corner: str, rows: Mapping[str, Mapping[str, Number]]) -> list[Block]:
    """A table of chances, with a column for every name that any row has."""
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    cells = [
        [line(label), *(line(format_input(row.get(c, 0)), style="probability") for c in columns)]
        for label, row in list(rows.items())[:MAX_ROWS]
    ]
    table = Table([line(corner), *(line(format_name(name)) for name in columns)], cells)
    return with_note_if_cut([table], len(cells), len(rows), "rows")


def observations_panel(observations: Observations, actions: Sequence[str] = ()) -> Panel:
    """A panel with the chance of each observation in each state, after these actions or any."""
    rows = {
        format_name(state) + (f", by {format_name(action)}" if action else ""): row
        for (state, action), row in observations.items()
        if not (action and actions) or action in actions
    }
    return Panel("Observations", _chance_table("arriving in", rows))


def _moves(notation: Notation, step: BeliefStep) -> dict[str, dict[str, Number]]:
    """The rows of a table of the chance that the step's action leads from each state to another."""
    has_columns = len(step.prior) <= _MOST_COLUMNS
    names = [notation.state(state) for state in range(len(step.prior))]
    rows: dict[str, dict[str, Number]] = {}
    for state, successor, chance in step.moves:
        if has_columns:
            row = rows.setdefault(names[state], {f"→ {name}": 0 for name in names})
            row[f"→ {names[successor]}"] = chance
        else:
            rows[f"{names[state]} → {names[successor]}"] = {"chance": chance}
    return rows


def moves_panel(notation: Notation, step: BeliefStep) -> Panel:
    """A panel with the chances of the moves that the step's action makes."""
    has_actions = len(notation.model.mdp.action_names) > 1
    title = f"Moves by {format_name(step.action)}" if has_actions else "Moves"
    return Panel(title, _chance_table("from", _moves(notation, step)))


def _action_panel(notation: Notation, steps: Sequence[BeliefStep]) -> Panel:
    """One table for steps with the same action: its moves, and the chances of what was observed."""
    rows = _moves(notation, steps[0])
    for step in steps:
        for state, chance in enumerate(step.likelihoods):
            rows[notation.state(state)][f"O({step.observation}|s)"] = chance
    title = f"{moves_panel(notation, steps[0]).title}, and observations"
    return Panel(title, _chance_table("s", rows))


def chances_panel(
    notation: Notation, title: str, chances: Sequence[Number], notes: Sequence[str] = ()
) -> Panel:
    """A panel with a bar for each state's chance. Of many states, those that are possible."""
    return Panel(title, chance_bars(notation, chances, format_chance, MAX_ROWS, notes))


def tracking_panels(notation: Notation, steps: Sequence[BeliefStep]) -> list[Panel]:
    """The belief before these steps, the moves of each action taken, and the observations."""
    by_action: dict[str, list[BeliefStep]] = {}
    for step in steps:
        by_action.setdefault(step.action, []).append(step)
    start = chances_panel(notation, "Belief at the start", steps[0].prior)
    size = len(steps[0].prior)
    has_every_row = all(len({move[0] for move in step.moves}) == size for step in steps)
    if size <= _MOST_COLUMNS and has_every_row:
        return [start, *(_action_panel(notation, alike) for alike in by_action.values())]
    moves = (moves_panel(notation, alike[0]) for alike in by_action.values())
    return [start, *moves, observations_panel(notation.model.observations, list(by_action))]


def format_chance(chance: Number) -> str:
    """A chance to calculate with: exact where that is short."""
    exact = format_in_full(chance, PLACES) or format_fraction(chance, 20)
    return exact or format_short(chance, PLACES)
