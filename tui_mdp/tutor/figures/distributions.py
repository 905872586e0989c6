"""A distribution over states, as bars."""

from collections.abc import Callable, Sequence

from tui_mdp.content.blocks import Block, Panel
from tui_mdp.content.charts import Bar, BarChart
from tui_mdp.content.numbers import format_short
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.tables import with_note_if_cut
from tui_mdp.tutor.working.notation import Notation

_ALL_SHOWN = 6  # of more states than this, those with no chance are left out
_MOST_BARS = 40


def chance_bars(
    notation: Notation,
    chances: Sequence[Number],
    write: Callable[[Number], str],
    most: int,
    notes: Sequence[str] = (),
) -> list[Block]:
    """A bar for each state's chance, on a scale from 0 to 1, for at most `most` states."""
    states = [s for s, chance in enumerate(chances) if chance or len(chances) <= _ALL_SHOWN]
    bars = [
        Bar(notation.state(s), float(chances[s]), write(chances[s]), note=notes[s] if notes else "")
        for s in states[:most]
    ]
    chart = BarChart(bars, "probability", high=1)
    return with_note_if_cut([chart], len(bars), len(states), "states")


def distribution_panel(
    notation: Notation, title: str, chances: Sequence[Number], places: int
) -> Panel:
    """A panel with a bar for each state's chance, written to at least four places."""
    bars = chance_bars(notation, chances, lambda p: format_short(p, max(places, 4)), _MOST_BARS)
    return Panel(title, bars)
