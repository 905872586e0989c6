"""Sees that a widget which has moved is painted in its new place.

A layout repaints what has moved since Textual last worked out where the widgets stand. But Textual
also works that out by the way, if it paints a frame while a layout is due. The layout then finds
that nothing has moved, and a verdict that has just come into view stays off the terminal.
"""

import asyncio
from typing import Any

from textual.events import Resize
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget


class Repainter:
    """Repaints a screen whose widgets have moved without a layout."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._regions: dict[Widget, Region] = {}
        self._moved: list[Widget] = []

    def after_frame(self) -> None:
        """Look at where the widgets stand. If a layout led to the frame, `after_layout` follows."""
        before = self._regions
        self._regions = {widget: widget.region for widget in self._screen.walk_children(Widget)}
        self._moved = [widget for widget, now in self._regions.items() if now != before.get(widget)]
        if self._moved:
            asyncio.get_running_loop().call_soon(self._make_up_for_layout)

    def after_layout(self, _screen: object) -> None:
        """Note that whatever has just moved has been dealt with."""
        self._moved = []

    def _make_up_for_layout(self) -> None:
        """Repaint, and tell each widget that has moved of its size, as a layout would have."""
        if self._moved:
            self._screen.refresh(layout=True)
        for widget in self._moved:
            if size := self._regions[widget].size:
                widget.post_message(Resize(size, widget.virtual_size))
