"""A scrolling container that leaves the keyboard to its screen."""

from collections.abc import Callable, Mapping

from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.layout import DockArrangeResult
from textual.widget import Widget

from tui_mdp.ui.widgets.containers import LeanWidget

# Given where each child stands and the rows in view, returns the row to have at the top.
ChooseTop = Callable[[Mapping[Widget, Region], int], int]


class ScrollPane(VerticalScroll, LeanWidget, can_focus=False, inherit_bindings=False):
    """A column that scrolls by the wheel, and by its screen's PgUp and PgDn."""

    _choose_top: ChooseTop | None = None

    def scroll_with_layout(self, choose_top: ChooseTop) -> None:
        """Scroll as part of the layout that is due, so that the pane is painted only once."""
        self._choose_top = choose_top
        self.refresh(layout=True, repaint=False)
        self.call_after_refresh(self._finish_scroll)

    def arrange(self, size: Size, optimal: bool = False) -> DockArrangeResult:
        arranged = super().arrange(size, optimal)
        if self._choose_top:
            regions = {place.widget: place.region for place in arranged.placements}
            top = self._choose_top(regions, size.height)
            self.set_scroll(None, max(min(top, arranged.total_region.bottom - size.height), 0))
        return arranged

    def _finish_scroll(self) -> None:
        """Bring up to date all that `set_scroll` leaves out."""
        self._choose_top = None
        self.scroll_target_y = self.vertical_scrollbar.position = self.scroll_y
        self._refresh_footer()

    @property
    def has_more(self) -> bool:
        """Whether there is more below what is in view."""
        return self.scroll_y < self.max_scroll_y

    def scroll_rows(self, rows: int) -> bool:
        """Scroll down by some rows, or up if they are negative. Return whether it moved."""
        before = self.scroll_y
        self.scroll_to(y=before + rows, animate=False, immediate=True)
        return self.scroll_y != before

    def scroll_pages(self, pages: int) -> bool:
        """Scroll down by some pages, which overlap a little. Return whether it moved."""
        return self.scroll_rows(pages * max(self.size.height - 2, 1))

    def _refresh_footer(self) -> None:
        if self.is_attached:  # a scroll can outlast its screen
            self.refresh_bindings()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._refresh_footer()

    def watch_virtual_size(self) -> None:
        """Have the footer offer PgDn only while there is more to see."""
        self.call_later(self._refresh_footer)

    def on_resize(self) -> None:
        self._refresh_footer()
