"""The panels pinned to a page, and the choice of where they stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from tui_mdp.content.blocks import Blocks, Panel
from tui_mdp.content.charts import Plot
from tui_mdp.content.tiles import Grid
from tui_mdp.render.terminal.layout import grid_tile_at, natural_width
from tui_mdp.ui.widgets.blocks import PanelView
from tui_mdp.ui.widgets.recent_layouts import recent_layout
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

_LEAST_TEXT_WIDTH = 36
_EASY_TEXT_WIDTH = 42  # rather than leave less than this, panels stand above if they fit there
_ROOMY = 105  # the width from which panels stand beside the text by choice
_TITLE_MARGIN = 2
# Of the width, for panels beside the text. Most fit it, and so stay still from page to page.
_NARROW_SHARE, _ROOMY_SHARE = 0.45, 0.52


class PinnedPanel(PanelView):
    """A panel that reports a click on a tile of its grid."""

    @dataclass
    class TileClicked(Message):
        """The tile in this row and column was clicked."""

        row: int
        column: int

    _blocks: Blocks = ()
    _height: int | None = None

    def show_panel(self, panel: Panel, height: int | None = None) -> None:
        super().show_panel(panel, height)
        self._blocks, self._height = panel.blocks, height

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        if tile := grid_tile_at(self._blocks, self.size.width, self._height, *offset):
            self.post_message(self.TileClicked(*tile))


class PanelGrid(ScrollPane):
    """Panels above a page's text or in a column beside it, whichever hides less."""

    def __init__(self) -> None:
        super().__init__()
        self._views: list[PinnedPanel] = []
        self.text_room = Size()  # what the panels leave to the text
        self._widths: Sequence[int] = ()

    def show(
        self,
        panels: Sequence[Panel],
        extras: Sequence[Panel],
        room: Size,
        text_rows: Callable[[int], int],
    ) -> None:
        """Show the panels in a `room` shared with text that needs `text_rows` at a given width.

        The extras are shown only in rows that a column beside the text has to spare.
        """
        self.display, self.text_room = bool(panels), room
        if not panels:
            return
        self.call_after_refresh(self._scroll_to_selected)
        widest, is_roomy = max(map(_wanted_width, panels)), room.width >= _ROOMY
        usual = round(room.width * (_ROOMY_SHARE if is_roomy else _NARROW_SHARE))
        side = min(max(widest, usual), room.width - _LEAST_TEXT_WIDTH)
        beside = _row_heights(panels, [side])
        hidden_beside = max(sum(beside) - room.height, 0)
        hidden_beside += max(text_rows(room.width - side) - room.height, 0)
        is_easy = is_roomy and room.width - side >= _EASY_TEXT_WIDTH
        suits_side = is_easy or any(map(_has_grid, panels))  # a grid is too tall to stay above
        if not (suits_side and widest <= side and not hidden_beside):
            widths = _column_widths(panels, room.width)
            above = _row_heights(panels, widths)
            hidden_above = sum(above) + text_rows(room.width) - room.height
            if hidden_above <= hidden_beside:
                height = min(sum(above), max(room.height // 2, sum(above) - hidden_above))
                self._arrange("top", Size(room.width, height), widths, above, panels)
                self.text_room = Size(room.width, room.height - height)
                return
        self._show_beside(list(panels), beside, extras, Size(side, room.height))
        self.text_room = Size(room.width - side, room.height)

    @property
    def is_above(self) -> bool:
        """Whether there are panels, and they stand above the text."""
        return self.display and self.styles.dock == "top"

    def _show_beside(
        self, panels: list[Panel], heights: list[int], extras: Sequence[Panel], size: Size
    ) -> None:
        """Dock at the right. Spare rows go to a grid if there is one, or to padding and extras."""
        padding = 0
        if not any(map(_has_grid, panels)) and sum(heights) + 2 * len(panels) <= size.height:
            padding, heights = 1, [height + 2 for height in heights]
            for extra in extras:
                height = _row_heights([extra], [size.width])[0] + 2
                if sum(heights) + height <= size.height and _wanted_width(extra) <= size.width:
                    panels, heights = [*panels, extra], [*heights, height]
        self._arrange("right", size, [size.width], heights, panels, padding)

    def _arrange(
        self,
        edge: str,
        size: Size,
        widths: Sequence[int],
        heights: list[int],
        panels: Sequence[Panel],
        padding: int = 0,
    ) -> None:
        """Dock at an edge. Panels in a row are equally tall. Spare rows go to a grid or plot."""
        count = len(panels)
        growing = [index for index, panel in enumerate(panels) if _grows(panel)]
        spare = size.height - sum(heights)
        if growing and (spare > 0 or (count == 1 and _has_grid(panels[0]))):
            heights[growing[0] // len(widths)] += spare
        styles = self.styles
        if styles.dock != edge:
            styles.dock = edge
        styles.width, styles.height = size
        styles.overflow_y = "scroll" if sum(heights) > size.height else "auto"
        styles.grid_size_columns = len(widths)
        if widths != self._widths:
            self._widths = widths
            styles.grid_columns = " ".join(f"{width}fr" for width in widths)
        for index, view in enumerate(self._shown_views(count)):
            view.styles.min_height = height = heights[index // len(widths)]
            view.styles.padding = (padding, 1)
            view.show_panel(panels[index], height - PanelView.FRAME.height - 2 * padding)
            is_last = index == count - 1
            view.styles.column_span = len(widths) - index % len(widths) if is_last else 1

    def _shown_views(self, count: int) -> list[PinnedPanel]:
        """Return this many views, having mounted any that were lacking and hidden the rest."""
        while len(self._views) < count:
            self._views.append(PinnedPanel())
            self.mount(self._views[-1])
        for index, view in enumerate(self._views):
            view.display = index < count
        return self._views[:count]

    def _scroll_to_selected(self) -> None:
        """Bring into view the row or tile that the question is about."""
        for view in self._views:
            if not (view.display and self.max_scroll_y):
                continue
            for y, spans in enumerate(view.lines_at(view.size.width)):
                if any("selected" in span.style for span in spans):
                    around = Region(0, view.virtual_region.y + y, 1, 3)
                    self.scroll_to_region(around, animate=False, immediate=True)
                    return


def _has_grid(panel: Panel) -> bool:
    return any(isinstance(block, Grid) for block in panel.blocks)


def _grows(panel: Panel) -> bool:
    return any(isinstance(block, Grid | Plot) for block in panel.blocks)


def _wanted_width(panel: Panel) -> int:
    inside = max(natural_width(panel.blocks), len(panel.title) + _TITLE_MARGIN)
    return inside + PanelView.FRAME.width


def _column_widths(panels: Sequence[Panel], width: int) -> list[int]:
    """Return the widths of as many columns as leave every panel the width that it wants."""
    wanted = [_wanted_width(panel) for panel in panels]
    for count in range(len(panels), 1, -1):
        least = [max(wanted[column::count]) for column in range(count)]
        if max(least) <= width // count:  # equal columns stay still from page to page
            return [width // count] * count
        if sum(least) <= width:
            return [*least[:-1], width - sum(least[:-1])]
    return [width]


def _row_heights(panels: Sequence[Panel], widths: Sequence[int]) -> list[int]:
    """Return the height of each row of panels, in columns of these widths."""
    count, frame = len(widths), PanelView.FRAME
    heights = [
        len(recent_layout(panel.blocks, widths[index % count] - frame.width)) + frame.height
        for index, panel in enumerate(panels)
    ]
    return [max(heights[start : start + count]) for start in range(0, len(heights), count)]
