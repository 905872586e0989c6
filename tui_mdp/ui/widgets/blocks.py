"""Widgets that draw our blocks and lines. No text that they draw is ever read as markup."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from tui_mdp.content.blocks import Blocks, Line, Panel, Span, line, unstyled
from tui_mdp.render.terminal.spans import cell_width, drawable, gap
from tui_mdp.render.terminal.wrapping import wrap_at_edge
from tui_mdp.ui.look import strip
from tui_mdp.ui.widgets.containers import LeanWidget
from tui_mdp.ui.widgets.recent_layouts import recent_layout

Drawing = Callable[[int], list[Line]]  # given a width in cells, returns the lines to draw
_LEAST_LEFT = 12  # cells kept for the left part of a bar


def literal(text: str) -> Content:
    """Return text for a border title or another stock widget, which would parse a bare string."""
    return Content(unstyled(drawable(line(text))))


def shortened(spans: Line, width: int) -> Line:
    """Return the line, cut with an ellipsis if it is wider than `width`."""
    spans = drawable(spans)
    if cell_width(spans) <= width:
        return spans
    return line(wrap_at_edge(spans, max(width - 1, 2))[0], Span("…", "muted"))


def justified(left: Line, right: Line, width: int) -> Line:
    """Return a line with text at both ends. The left is shortened if they do not both fit."""
    right = drawable(right)
    room = max(width - cell_width(right), _LEAST_LEFT)
    left = shortened(left, room - 2 if right else room)
    return line(left, gap(room - cell_width(left)), right)


class BlocksView(LeanWidget):
    """Blocks laid out at the widget's own width. Only the rows that change are repainted."""

    ALLOW_SELECT = False

    def __init__(self, blocks: Blocks = (), id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._drawing: Drawing = partial(recent_layout, blocks)
        self._lines_by_width: dict[int, list[Line]] = {}
        self._rows_measured = 0  # by the last layout

    def show(self, blocks: Blocks, height: int | None = None) -> None:
        """Replace what is drawn with these blocks. Given a height, their pictures fill it."""
        self.show_drawing(partial(recent_layout, blocks, height=height))

    def show_drawing(self, drawing: Drawing) -> None:
        """Replace what is drawn with the lines that a function returns for the widget's width."""
        width = self.size.width
        before = self._lines_by_width.get(width)
        self._drawing, self._lines_by_width = drawing, {}
        if before is None:
            self.refresh()
            if self.display and self.styles.auto_dimensions:
                self._ask_for_layout()
            return
        after = self.lines_at(width)
        if len(after) != len(before):
            self._ask_for_layout()
        for y, (old, new) in enumerate(zip_longest(before, after)):
            if old != new:
                self.refresh(Region(0, y, width, 1))

    def _ask_for_layout(self) -> None:
        self.refresh(layout=True, repaint=False)
        if self.styles.is_auto_height:
            self.call_after_refresh(self._mend_height)

    def _mend_height(self) -> None:
        """Ask again if the layout used an earlier drawing's height.

        Textual takes two requests as one, even if it has measured the widget between them.
        """
        if self.size.width and len(self.lines_at(self.size.width)) != self._rows_measured:
            self.refresh(layout=True)

    def lines_at(self, width: int) -> list[Line]:
        """Return the lines that the widget draws when it is this wide."""
        if width not in self._lines_by_width:
            self._lines_by_width[width] = self._drawing(width)
        return self._lines_by_width[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._rows_measured = len(self.lines_at(width))
        return self._rows_measured

    def render_line(self, y: int) -> Strip:
        lines = self.lines_at(self.size.width)
        spans = lines[y] if y < len(lines) else ()
        return strip(spans, self.size.width, self.app.theme, self.visual_style)


class LineView(BlocksView):
    """One row, with text at its left and at its right."""

    def show_line(self, left: Line, right: Line = ()) -> None:
        """Replace the text at both ends."""
        self.show_drawing(lambda width: [justified(left, right, width)])


class PanelView(BlocksView):
    """Blocks inside a border that has a title."""

    FRAME = Size(4, 2)  # the cells that the border and the padding take
    _title = ""

    def set_title(self, title: str) -> None:
        """Put this text in the top border."""
        if title != self._title:
            self._title, self.border_title = title, literal(title)

    def show_panel(self, panel: Panel, height: int | None = None) -> None:
        """Replace the title and the blocks. Given a height inside the border, pictures fill it."""
        self.set_title(panel.title)
        self.show(panel.blocks, height)


class PictureView(PanelView):
    """A panel whose grids and plots fill it. Its style sheet must give it a height, not `auto`."""

    _blocks: Blocks = ()

    def show(self, blocks: Blocks, height: int | None = None) -> None:
        self._blocks = blocks
        super().show(blocks, height or self.size.height or None)

    def on_resize(self) -> None:
        self.show(self._blocks)
