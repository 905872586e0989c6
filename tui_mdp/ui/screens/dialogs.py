"""Modal screens: a box over the screen beneath, for a form or a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from tui_mdp.content.blocks import Line, Span, line, paragraph
from tui_mdp.render.terminal.spans import cell_width, padded
from tui_mdp.ui.screens.tutor_screen import Result, TutorScreen
from tui_mdp.ui.widgets.blocks import BlocksView, literal
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.menu import Menu, menu_row

TICK_BOX = ("[ ]", "[x]")


class Dialog(TutorScreen[Result], ModalScreen[Result]):
    """A titled box with a sentence and some fields. Esc dismisses it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Cancel"),
        Binding("ctrl+g", "app.glossary", "Glossary", show=False),
        Binding("ctrl+t", "app.switch_theme", "Light or dark", show=False),
    ]

    def __init__(self, title: str, lead: str) -> None:
        super().__init__()
        self._title, self._lead = title, lead

    def body(self) -> ComposeResult:
        with LeanVertical(id="dialog") as box:
            box.border_title = literal(self._title)
            yield BlocksView([paragraph(self._lead)], id="lead")
            yield from self.fields()

    def fields(self) -> ComposeResult:
        """Yield the widgets under the sentence."""
        yield from ()

    def action_leave(self) -> None:
        self.dismiss(None)


class ChoiceDialog(Dialog[int]):
    """A question, such as whether to save. It is dismissed with the index of the answer chosen."""

    def __init__(self, title: str, question: str, answers: Sequence[str]) -> None:
        super().__init__(title, question)
        self._answers, self._menu = answers, Menu()

    def fields(self) -> ComposeResult:
        yield self._menu

    def on_mount(self) -> None:
        self._menu.show(menu_row(line(answer)) for answer in self._answers)

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.dismiss(event.option_index)


@dataclass
class Setting:
    """One line of a form: a tick box, or a name with values to step through."""

    name: str
    values: Sequence[str] = TICK_BOX
    chosen: int = 0

    @property
    def value(self) -> str:
        """The value that is chosen."""
        return self.values[self.chosen]


class _SettingsMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.start", "Start")]


class FormDialog(Dialog[bool]):
    """A form that changes its settings in place, and is dismissed with True on Enter."""

    HELP = "Change any line with Space or the left and right keys, then press Enter."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "change(1)", "Change", tooltip="The marked line's next value"),
        Binding("left", "change(-1)", "The value before", show=False),
        Binding("a", "tick_all", "All or none", tooltip="Tick every box, or clear them all"),
    ]

    def __init__(self, title: str, lead: str, settings: Sequence[Setting]) -> None:
        super().__init__(title, lead)
        self._settings, self._menu = settings, _SettingsMenu()
        self._boxes = [setting for setting in settings if setting.values is TICK_BOX]

    def fields(self) -> ComposeResult:
        yield self._menu

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "tick_all":
            return bool(self._boxes)
        return super().check_action(action, parameters)

    def draw(self) -> None:
        rows = [*map(self._row, self._settings), line("Start", style="title")]
        self._menu.show(map(menu_row, rows), self._menu.highlighted or 0)

    def _row(self, setting: Setting) -> Line:
        if setting.values is TICK_BOX:
            box = Span(setting.value, "right" if setting.chosen else "muted")
            return line(box, f" {setting.name}")
        names = [other.name for other in self._settings if other.values is not TICK_BOX]
        name = padded(line(setting.name), max(cell_width(line(name)) for name in names))
        return line(name, "  ‹ ", Span(setting.value, "strong accent"), " ›", style="muted")

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if event.option_index < len(self._settings):
            self.action_change(1)
        else:
            self.action_start()

    def action_change(self, by: int) -> None:
        """Step the highlighted setting to its next value, or to the one before."""
        index = self._menu.highlighted or 0
        if index < len(self._settings):
            setting = self._settings[index]
            setting.chosen = (setting.chosen + by) % len(setting.values)
            self.update()

    def action_tick_all(self) -> None:
        """Tick every box or, if all are ticked, clear them."""
        all_ticked = all(box.chosen for box in self._boxes)
        for box in self._boxes:
            box.chosen = 0 if all_ticked else 1
        self.update()

    def action_start(self) -> None:
        """Accept the settings."""
        self.dismiss(True)
