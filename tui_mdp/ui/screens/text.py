"""A screen of text to read, with perhaps a list of things to do next."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_mdp.content.blocks import Blocks, line
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.ui.screens.tutor_screen import TutorScreen
from tui_mdp.ui.widgets.blocks import BlocksView, literal
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.menu import Menu, menu_row
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

_BORDER_ROWS = 2
SCROLL_KEYS = [
    Binding("up,k", "scroll_rows(-1)", "Scroll a line", show=False),
    Binding("down,j", "scroll_rows(1)", "Scroll a line", show=False),
    Binding("home", "scroll_rows(-1000000)", "To the top", show=False),
    Binding("end", "scroll_rows(1000000)", "To the bottom", show=False),
]


class TextScreen(TutorScreen[None]):
    """Text in a box that scrolls, above a menu of the runs that can be started from here."""

    CLOSED_BY_PALETTE = True
    BINDINGS: ClassVar[list[BindingType]] = [*SCROLL_KEYS]

    def __init__(
        self,
        heading: str,
        text: Blocks,
        offers: Sequence[RunOffer] = (),
        *,
        menu_title: str = "What next",
        context: str = "mdp-tutor",
    ) -> None:
        """The header names the `context`."""
        super().__init__()
        self.heading, self.text_view = heading, BlocksView(text)
        self._offers, self._context_name = offers, context
        self._menu = Menu(classes="panel")
        self._menu.border_title = literal(menu_title)
        self._pane = ScrollPane(id="reading", classes="panel")
        self._pane.border_title = literal(heading)

    def body(self) -> ComposeResult:
        with LeanVertical(id="sheet"):
            with self._pane:
                yield from self.reading()
            if self._offers:
                yield self._menu

    def reading(self) -> ComposeResult:
        """Yield the widgets inside the box that scrolls."""
        yield self.text_view

    def on_mount(self) -> None:
        if self._offers:
            self._menu.show((menu_row(line(each.label)) for each in self._offers), 0)

    def draw(self) -> None:
        self.header.show_line(line(self._context_name, style="title"))
        self.call_after_refresh(self._share_height)

    def _share_height(self) -> None:
        """Give the menu what the text leaves, and at least a third. The text has the rest."""
        if not (self.is_open and self._offers):
            return
        room = self.query_one("#sheet").size.height
        text_rows = sum(child.outer_size.height for child in self._pane.children) + _BORDER_ROWS
        menu_rows = min(len(self._offers) + _BORDER_ROWS, max(room - text_rows, room // 3))
        self._menu.styles.height = menu_rows
        self._pane.styles.max_height = room - menu_rows

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.before_leaving()
        self.app.begin(self._offers[event.option_index].start, replacing=self)
