"""The panels of linear values: a table of features, and bars for the weights."""

from collections.abc import Collection

from tui_mdp.content.blocks import Panel, Table, line, paragraph
from tui_mdp.content.charts import Bar, BarChart
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, subscript
from tui_mdp.mdp.learning.features import Features, Vector
from tui_mdp.tutor.figures.tables import MAX_ROWS, with_note_if_cut


def features_panel(features: Features, states: Collection[str] | None = None) -> Panel:
    """A panel with the features of these states, or of all."""
    entries = [entry for entry in features.vectors if states is None or entry[0] in states]
    names = ["s", "a"] if features.are_by_action else ["s"]
    header = [*names, *(f"f{subscript(index + 1)}" for index in range(features.size))]
    rows = [
        [line(format_name(name)) for name in entry if name]
        + [line(format_input(feature)) for feature in features.of(entry)]
        for entry in entries[:MAX_ROWS]
    ]
    align = "<" * len(names) + ">" * features.size
    table = Table([line(name) for name in header], rows, align)
    return Panel("Features", with_note_if_cut([table], len(rows), len(entries), "rows"))


def weights_panel(weights: Vector, note: str = "") -> Panel:
    """A panel with a bar for each weight, and any note beneath."""
    bars = [
        Bar(f"w{subscript(number)}", float(weight), format_input(weight))
        for number, weight in enumerate(weights, 1)
    ]
    notes = [paragraph(note, style="muted")] if note else []
    return Panel("Weights", [BarChart(bars), *notes])
