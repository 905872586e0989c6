"""The words on the sandbox's tabs and controls."""

from tui_mdp.mdp.grid import GridWorld
from tui_mdp.text.blocks import Line, Span, line
from tui_mdp.text.names import styled
from tui_mdp.text.spans import prepared
from tui_mdp.tutor.sandbox.sandbox import Sandbox
from tui_mdp.tutor.sandbox.scene import View

_SHORT = {View.SWEEPS: "VI", View.ROUNDS: "PI"}
_LONGEST_SETTING = 24


def tabs(current: View, width: int) -> dict[str, Line]:
    def tab(key: str, view: View) -> Line:
        name = view.value if width >= 80 else _SHORT.get(view, view.value)
        if view is current:
            return line(f"{key}▸{name}", style="title current")
        return line(Span(key, "accent"), f" {name}", style="muted")

    return {str(number): tab(str(number), view) for number, view in enumerate(View, 1)}


def controls(sandbox: Sandbox) -> dict[str, Line]:
    """By key. The dial that − and + turn has them on either side."""
    labels: dict[str, Line] = {}
    for key, dial in sandbox.dials.items():
        text = (
            dial.text if len(dial.text) <= _LONGEST_SETTING else dial.text[:_LONGEST_SETTING] + "…"
        )
        labels[key] = line(Span(dial.name, "muted"), Span(f" {text}" * bool(text), "strong"))
        if key == sandbox.dial_key:
            labels[key] = line(f"{dial.name} ‹{text or 'none'}›", style="strong current")
    if isinstance(sandbox.draft.body, GridWorld):
        labels |= {"w": line("wall", style="muted"), "f": line("floor", style="muted")}
        labels["a"] = line("turn the arrow", style="muted")
    else:
        labels["a"] = line("take this action", style="muted")
    policy = Span(styled(sandbox.draft.following or "optimal"), "strong")
    labels["o"] = line("policy ", policy, style="muted")
    return {key: prepared(line(Span(f"{key} ", "accent"), label)) for key, label in labels.items()}
