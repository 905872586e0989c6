"""The values of a walk of sweeps so far, with a column for each sweep."""

from collections.abc import Collection
from dataclasses import replace

from tui_mdp.content.blocks import Line, Panel, Table, line
from tui_mdp.content.charts import Bar, BarChart
from tui_mdp.content.numbers import format_short, subscript
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.planning.lookahead import Lookahead
from tui_mdp.tutor.figures.request import PanelRequest, View
from tui_mdp.tutor.figures.tables import state_cell
from tui_mdp.tutor.working.notation import notation_of

_MOST_SWEEPS = 5
_MOST_STATES = 8


def sweep_history(
    model: Model, now: Lookahead, last: int, known: Collection[int], request: PanelRequest
) -> list[Panel]:
    """A panel with a table and bars of the values up to sweep `now` of `last`.

    There is none for a grid or a large model, or unless all pictures are asked for. Of this
    sweep's values it has the `known` states', and that of the state in focus once it is answered.
    """
    mdp, notation, current = model.mdp, notation_of(model), now.k or 0
    if request.view is not View.ALL_PICTURES or model.grid or len(mdp.states) > _MOST_STATES:
        return []

    def cell(state: int, k: int) -> Line:
        is_asked = k == current and state == request.state and state not in known
        if is_asked and not request.done:
            return line("?", style="strong accent")
        is_to_come = k > current or (k == current and not is_asked and state not in known)
        if is_to_come and mdp.pairs(state):
            return line("·", style="muted")
        value = replace(now, k=min(k, current)).sweep.after[state]
        return line(format_short(value, request.places), style="value")

    first = max(current + 1 - _MOST_SWEEPS, 0)
    sweeps = range(first, min(last + 1, first + _MOST_SWEEPS))
    header = [line("s"), *(line(notation.symbols.value + subscript(k)) for k in sweeps)]
    rows = [
        [state_cell(notation.state(state), state == request.state)]
        + [cell(state, k) for k in sweeps]
        for state in range(len(mdp.states))
    ]
    table = Table(header, rows, "<" + ">" * len(sweeps), ruled=True)
    return [Panel("Values, sweep by sweep", [table, _bars(model, now, known, request)])]


def _bars(model: Model, now: Lookahead, known: Collection[int], request: PanelRequest) -> BarChart:
    """A bar for each state's latest value: this sweep's if it may be shown, or else the last's."""
    notation, current = notation_of(model), now.k or 0

    def bar(state: int) -> Bar:
        is_selected = state == request.state
        is_new = state in known or (is_selected and request.done) or not current
        value = replace(now, k=current if is_new else current - 1).sweep.after[state]
        text, note = format_short(value, request.places), "" if is_new else "so far"
        return Bar(notation.state(state), float(value), text, note=note, selected=is_selected)

    return BarChart([bar(state) for state in model.mdp.live.tolist()])
