"""The row beneath a scene: an algorithm's dials, or the actions that a player can take."""

from textual.app import ComposeResult

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input
from tui_mdp.tutor.live.algorithms.algorithm import DIALS
from tui_mdp.tutor.live.lab import Lab
from tui_mdp.tutor.live.live import Live
from tui_mdp.tutor.live.play import Play
from tui_mdp.tutor.live.pulling import Pulling
from tui_mdp.tutor.working.notation import notation_of
from tui_mdp.ui.live.keys import LETTERS, is_steered
from tui_mdp.ui.widgets.containers import LeanHorizontal
from tui_mdp.ui.widgets.dial import Dial

SPEED = "speed"  # the name of the dial that every lab has


def speed_words(live: Live) -> str:
    """The speed, as in `50 episodes/s`."""
    unit = "step" if " " in live.speed.unit else live.speed.unit
    return f"{format_count(live.speed.per_second, unit)}/s"


def lab_status(lab: Lab, shows_plot_alone: bool) -> Line:
    """How far a lab has got, after the key that gives its plot the room or takes it back."""
    words = " Pictures   " if shows_plot_alone else " Big plot   "
    key = line(Span("v", "strong accent"), words) if lab.has_plot else ()
    return line(key, lab.status, style="muted")


class Dials(LeanHorizontal):
    """A dial for each setting of a lab, and one for its speed."""

    DEFAULT_CSS = """
    Dials { height: 2; padding-left: 2; }
    Dials Dial { width: 1fr; max-width: 40; margin-right: 2; }
    Dials #speed { min-width: 24; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._dials = {name: Dial(dial.symbol) for name, dial in DIALS.items()}
        self._dials[SPEED] = Dial("-+")
        self._dials[SPEED].id = SPEED

    def compose(self) -> ComposeResult:
        yield from self._dials.values()

    def name_of(self, key: str) -> str:
        """Return the name of the setting whose dial has this key."""
        return next(name for name, dial in self._dials.items() if dial.key == key)

    def show_dials(self, lab: Lab, selected: str) -> None:
        """Show the lab's dials as they stand."""
        for name, dial in self._dials.items():
            dial.display = name in (*lab.dials, SPEED)
            if name in lab.dials:
                text, position = format_input(lab.dials[name]), lab.dial_position(name)
                meaning = DIALS[name].meaning if self.app.size.width >= 100 else "="
                dial.show_number(meaning, text, position, name == selected)
        self._dials[SPEED].show_number(
            "at", speed_words(lab), lab.speed_position, selected == SPEED
        )


def prompt(play: Play, first: int) -> Line:
    """What the player can do now. The actions are lettered from the one at index `first`."""
    where = notation_of(play.game.model).named(play.state)
    if is_steered(play):
        if play.cursor is not None:
            return line("Draw with the arrow keys. A cell with no arrow moves at random.")
        return (
            line(Span(play.ending, "strong accent"), " Move to begin another.")
            if play.ending
            else ()
        )
    if play.cursor is not None:
        lead = line(f"In {where}, always:", style="strong")
    elif play.ending:
        lead = line(Span(play.ending, "strong accent"), f" Again, from {where}:")
    else:
        lead = line(
            f"In {where}:" if play.game.is_open_to_hand else f"From {where}:", style="strong"
        )
    more = "  …" if len(play.offered) > len(LETTERS) else ""
    return line(lead, _lettered(list(play.offered)[first:]), more)


def pull_prompt(pulling: Pulling) -> Line:
    """The arms of a bandit with their letters, or that the pulls are used up."""
    if pulling.is_finished:
        return line(Span("No pulls are left.", "strong accent"), " Press r for another round.")
    return line(Span("Pull an arm:", "strong"), _lettered(pulling.names))


def _lettered(names: list[str]) -> Line:
    pairs = zip(LETTERS, names, strict=False)
    return line(
        *(line("  ", Span(key, "strong accent"), f"\xa0{format_name(name)}") for key, name in pairs)
    )
