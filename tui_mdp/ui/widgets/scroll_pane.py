"""A scrolling container that leaves the keyboard to its screen."""

from textual.containers import VerticalScroll

from tui_mdp.ui.widgets.containers import LeanWidget


class ScrollPane(VerticalScroll, LeanWidget, can_focus=False, inherit_bindings=False):
    """A column that scrolls by the wheel, and by its screen's PgUp and PgDn."""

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
