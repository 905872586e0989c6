"""A page of reference, such as the glossary, that narrows to what is typed."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_mdp.content.blocks import Blocks, line
from tui_mdp.ui.screens.tutor_screen import TutorScreen
from tui_mdp.ui.widgets.answer_input import AnswerInput
from tui_mdp.ui.widgets.blocks import BlocksView, literal
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.scroll_pane import ScrollPane


class ReferenceScreen(TutorScreen[None]):
    """A line to search in, above the entries that match it."""

    HELP = "Type any words to see only the entries that have them. For γ, type gamma."
    CLOSED_BY_PALETTE = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_rows(-1)", "Scroll a line", show=False),
        Binding("down", "scroll_rows(1)", "Scroll a line", show=False),
    ]

    def __init__(self, heading: str, entries: Callable[[str], Blocks], query: str = "") -> None:
        """Set up the screen, for which `entries` returns the blocks that match a query."""
        super().__init__()
        self.heading, self._entries, self._first_query = heading, entries, query
        self._input, self._view = AnswerInput(), BlocksView(entries(query))
        self._input.placeholder = " Type to search"
        self._pane = ScrollPane(self._view, id="entries")

    def body(self) -> ComposeResult:
        with LeanVertical(id="reference"):
            with LeanVertical(id="search", classes="panel") as box:
                box.border_title = literal(self.heading)
                yield self._input
            yield self._pane

    def on_mount(self) -> None:
        self._input.put(self._first_query)
        self._input.select_all()  # so that typing begins a new search

    def draw(self) -> None:
        self.header.show_line(line("mdp-tutor", style="title"))

    def on_input_changed(self) -> None:
        self._view.show(self._entries(self._input.value))
        self._pane.scroll_home(animate=False, immediate=True)
