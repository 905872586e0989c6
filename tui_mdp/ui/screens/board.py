"""A screen that sums something up, lists what to do about it, and has the details beside."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_mdp.content.blocks import Blocks, Heading, Line, Panel, line
from tui_mdp.render.terminal.layout import layout
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.ui.screens.text import SCROLL_KEYS
from tui_mdp.ui.screens.tutor_screen import WIDE, TutorScreen
from tui_mdp.ui.widgets.blocks import BlocksView, PictureView, literal
from tui_mdp.ui.widgets.containers import LeanHorizontal, LeanVertical
from tui_mdp.ui.widgets.grouped_menu import GroupedMenu, Row, heading_rows
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

_BARS = 2  # the rows of the header and the footer
_BORDER = 2
_SIDES = 5  # the columns of a pane's border, least padding and scroll bar
_WIDEST = 100  # columns, with no details beside


class BoardScreen(TutorScreen[None]):
    """A summary above a menu. The details follow the summary or, in a wide window, stand beside."""

    CLOSED_BY_PALETTE = True
    DETAILS_WHEN_NARROW = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_KEYS,
        # These come before the menu's own, which has the arrows to move it.
        Binding("pageup", "page(-1)", "Scroll up", show=False, priority=True),
        Binding("pagedown", "page(1)", "More ▼", tooltip="Scroll down", priority=True),
    ]

    def __init__(
        self,
        context: str,
        summary: Panel,
        details: Panel,
        offers: Sequence[RunOffer],
        *,
        menu_title: str,
        suggested: int | None = 0,
        recap: Blocks = (),
    ) -> None:
        """The `suggested` offer is highlighted. The header names the `context`.

        The `recap` follows the details, in a wide window only.
        """
        super().__init__()
        self._context_name, self._summary, self._details = context, summary, details
        self._offers, self._suggested, self._recap = offers, suggested, recap
        self._summary_view, self._details_view = BlocksView(), BlocksView()
        self._summary_pane = ScrollPane(self._summary_view, id="summary", classes="panel")
        self._details_pane = ScrollPane(self._details_view, id="particulars", classes="panel")
        self._summary_pane.border_title = literal(summary.title)
        self._details_pane.border_title = literal(details.title)
        self._menu, self._picture = GroupedMenu(classes="panel"), PictureView(id="picture")
        self._menu.border_title = literal(menu_title)
        if suggested is None:
            self._menu.border_subtitle = literal("↑ ↓ to choose")
        self._main = LeanVertical()
        self._drawn_for: object = None

    def body(self) -> ComposeResult:
        with LeanHorizontal(id="board"):
            with self._main:
                yield self._summary_pane
                if self._offers:
                    yield self._menu
                yield self._picture
            yield self._details_pane

    def pictures(self) -> Iterator[Panel]:
        """Yield what might fill the room under the menu. The first that fits is shown."""
        yield from ()

    def status(self) -> Line:
        """Return what stands at the right of the header."""
        return ()

    def _picture_for(self, width: int, height: int) -> Panel | None:
        fitting = (p for p in self.pictures() if len(layout(p.blocks, width, height)) <= height)
        return next(fitting, None) if height > 0 else None

    def scroll_panes(self) -> list[ScrollPane]:
        return super().scroll_panes()[::-1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "page" and parameters == (-1,):
            return any(pane.scroll_y for pane in self.scroll_panes())
        return super().check_action(action, parameters)

    def draw(self) -> None:
        self.header.show_line(line(self._context_name, style="title"), self.status())
        if self._drawn_for == (size := self.app.size):
            return
        choice = self._menu.choice if self._drawn_for else self._suggested
        self._drawn_for, is_wide = size, size.width >= WIDE
        text, details = list(self._summary.blocks), self._details
        self._details_pane.display = is_wide and bool(details.blocks or self._recap)
        if self._details_pane.display:
            self._details_view.show([*details.blocks, *self._recap])
        elif details.blocks and self.DETAILS_WHEN_NARROW:
            text += [Heading(line(details.title)), *details.blocks]
        self._summary_view.show(text)
        rows = self._menu_rows(spaced=is_wide)
        self._menu.show_rows(rows, choice)
        self._share_height(len(rows), is_wide)

    def _menu_rows(self, spaced: bool) -> list[Row]:
        rows: list[Row] = []
        for group, members in groupby(enumerate(self._offers), lambda pair: pair[1].group):
            if group:
                rows += heading_rows(group, spaced=spaced and bool(rows))
            rows += [Row(line(offer.label), offer.note, index) for index, offer in members]
        return rows

    def _share_height(self, menu_rows: int, is_wide: bool) -> None:
        """Give the menu at least a third if it needs that, and the picture any room left over."""
        width, height = self.app.size
        room, padding = height - _BARS, 2 if is_wide else 0
        is_split = self._details_pane.display
        column = width // 2 if is_split else min(width, _WIDEST)
        self._main.styles.width = column
        text = len(self._summary_view.lines_at(column - _SIDES - padding)) + _BORDER + padding
        needed = menu_rows + _BORDER + padding if menu_rows else 0
        menu = min(needed, max(room - text, room // 3))
        spare = room - text - menu - _BORDER - padding
        picture = self._picture_for(column - _SIDES - padding, spare) if is_split else None
        self._picture.display = picture is not None
        if picture:
            self._picture.show_panel(picture)
        self._summary_pane.styles.height = min(text, room - menu)
        self._menu.styles.height = "1fr" if is_split and not picture else menu

    def on_option_list_option_selected(self) -> None:
        if (choice := self._menu.choice) is not None:
            self.before_leaving()
            self.app.begin(self._offers[choice].start, replacing=self)
