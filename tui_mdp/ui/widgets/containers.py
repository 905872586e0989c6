"""Textual's containers, less two pieces of work that it would do at nearly every key."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget


class LeanWidget(Widget):
    """A widget that is laid out once when it changes, and can be restyled without its children."""

    # A layout sets this. In `Widget`, setting it asks for a second layout and a repaint.
    virtual_size = Reactive(Size(), repaint=False)

    def set_own_class(self, wanted: bool, name: str) -> None:
        """Add or remove a CSS class on which no descendant's style depends."""
        if wanted != self.has_class(name):
            self.set_class(wanted, name, update=False)
            self.app.stylesheet.update_nodes([self], animate=True)


class LeanVertical(Vertical, LeanWidget):
    """Widgets from top to bottom."""


class LeanHorizontal(Horizontal, LeanWidget):
    """Widgets from left to right."""
