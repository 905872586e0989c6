"""Where the parts of a scene stand, in a room of a given size."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tui_mdp.content.blocks import Blocks, Line, Panel, Paragraph
from tui_mdp.content.tiles import Grid
from tui_mdp.render.terminal.layout import layout, natural_width
from tui_mdp.tutor.live.live import Scene
from tui_mdp.ui.widgets.blocks import PanelView

_FRAME = PanelView.FRAME
_LEAST_PLOT = Size(36, 6)
_TALLEST_PLOT = 20
_LOG_HEIGHT, _LOG_WIDTHS = 12, (36, 50)
_SPARE_ROWS = 1  # for a diagram that grows when it is given values
_ONE_LINE = 76  # the width from which a summary is given one row, and not two
_VALUED_TILE = Size(5, 2)  # the least room in which a tile shows its value
_TALL = 26  # rows, from which a lone picture has its plot beneath it and not beside it


class Places(NamedTuple):
    """The region of each part. Plots and a log for which there is no room have none."""

    panels: Sequence[Region]
    plots: Sequence[Region] = ()
    log: Region | None = None


def place(scene: Scene, room: Size) -> Places:
    """The places of a scene's parts. A grid takes all the room that the rest leave it."""
    whole = room.region
    if scene.log:
        return _place_game(scene, whole)
    if not scene.panels:
        return Places([], _columns(whole, len(scene.plots)))
    columns = _columns(whole, len(scene.panels))
    if not scene.plots:
        return Places(columns)
    if len(columns) == 1 and room.height < _TALL:
        width = max(_width_needed(scene.panels[0]), room.width // 2)
        if room.width - width >= _LEAST_PLOT.width:
            left, right = whole.split_vertical(width)
            return Places([left], [right])
    needed = max(_height_needed(panel, columns[0].width) for panel in scene.panels)
    plot_height = min(room.height - needed, _TALLEST_PLOT)
    if _grows(scene.panels[0]):
        plot_height = min(plot_height, max(room.height * 2 // 5, _LEAST_PLOT.height))
    if plot_height < _LEAST_PLOT.height:
        return Places(columns)
    above, below = whole.split_horizontal(room.height - plot_height)
    return Places(_columns(above, len(columns)), _columns(below, len(scene.plots)))


def _place_game(scene: Scene, whole: Region) -> Places:
    """The model beside its log and plot or, if it is too wide, above them."""
    model, (narrowest, widest) = scene.panels[0], _LOG_WIDTHS
    spare = whole.width - _width_needed(model)
    is_beneath_better = not _grows(model) and whole.height >= _TALL
    if spare >= narrowest and not is_beneath_better:
        left, right = whole.split_vertical(-max(narrowest, min(spare, whole.width // 3, widest)))
        if right.height < _LOG_HEIGHT + 2 * _LEAST_PLOT.height:
            return Places([left], [], right)
        log, plot = right.split_horizontal(_LOG_HEIGHT)
        return Places([left], [plot], log)
    height = min(whole.height - _height_needed(model, whole.width) - _SPARE_ROWS, _TALLEST_PLOT)
    if height < _LOG_HEIGHT:
        return Places([whole])
    above, below = whole.split_horizontal(-(_LOG_HEIGHT if _grows(model) else height))
    log, plot = below.split_vertical(max(narrowest, min(whole.width // 3, widest)))
    return Places([above], [plot] if plot.width >= _LEAST_PLOT.width else [], log)


def _columns(region: Region, count: int) -> list[Region]:
    width = region.width // max(count, 1)
    return [Region(region.x + at * width, region.y, width, region.height) for at in range(count)]


def _grows(panel: Panel) -> bool:
    return isinstance(panel.blocks[0], Grid)


def _width_needed(panel: Panel) -> int:
    return natural_width(panel.blocks[:1]) + _FRAME.width


def _height_needed(panel: Panel, width: int) -> int:
    """The rows that the panel takes when its picture is as small as still shows its values."""
    width -= _FRAME.width
    picture, summary = picture_and_summary(panel, width)
    least = 0
    if isinstance(grid := picture[0], Grid) and width // len(grid.rows[0]) >= _VALUED_TILE.width:
        least = _VALUED_TILE.height * len(grid.rows) + 1
    return max(len(layout(picture, width, height=0)), least) + len(summary) + _FRAME.height


def picture_and_summary(panel: Panel, width: int) -> tuple[Blocks, list[Line]]:
    """A panel's picture, and the lines of the paragraph that ends it, with room for it to grow."""
    *picture, last = panel.blocks
    if not isinstance(last, Paragraph):
        return panel.blocks, []
    lines = layout([last], width)
    return picture, lines if width >= _ONE_LINE or len(lines) > 1 else [*lines, ()]
