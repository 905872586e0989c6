"""The size of a grid's tiles, and which of them are in view.

The size follows from the grid's shape and the room, so a grid is still while its values change.
"""

from tui_mdp.content.tiles import Grid
from tui_mdp.immutable import immutable
from tui_mdp.render.terminal.tiles import text_width

Place = tuple[int, int]  # a tile's row from the top, and its column

LARGEST = (22, 10)  # the cells across and down that a tile takes, with the gap after it
_USUAL = (8, 3)  # where no height is given
_NARROWEST = 2
_NO_GAP = 3  # tiles that are no wider have no gaps between them
_SMALL_VALUE = 4  # the characters of a value such as 0.59 or −100
_MANY_ROWS = 5  # where no height is given, a taller grid has no gaps between its rows


def window_around(focus: int, total: int, room: int) -> range:
    """The indexes below `total` that there is room for, centred on the focus."""
    first = max(min(focus - room // 2, total - room), 0)
    return range(first, min(first + room, total))


@immutable
class TileLayout:
    """Where a grid's tiles are drawn."""

    across: int  # the cells from one column of tiles to the next
    down: int  # the lines from one row to the next
    tile_width: int  # `across`, less the gap if there is room for one
    tile_height: int
    left: int  # the cells before the first column, which hold the y labels
    top: int  # the lines above the first row
    rows: range
    columns: range

    def place_at(self, x: int, y: int) -> Place | None:
        """The tile that is drawn at this position, if any."""
        row, column = (y - self.top) // self.down, (x - self.left) // self.across
        if 0 <= row < len(self.rows) and 0 <= column < len(self.columns):
            return self.rows[row], self.columns[column]
        return None


def fit_tiles(grid: Grid, width: int, height: int | None, scrolls: bool = False) -> TileLayout:
    """The largest tiles, near to square, that fit.

    If none do, the columns round the focus are shown. So are the rows if the grid `scrolls`;
    otherwise it is taller than asked. With a height, the grid is centred in the width.
    """
    rows, columns = len(grid.rows), max(map(len, grid.rows))
    label, text = _text_widths(grid)
    has_values = any(tile.value != "" for row in grid.rows for tile in row)
    gutter = len(str(rows)) + 1
    room = width - gutter
    across = max(room // columns, label, _NO_GAP if scrolls else _NARROWEST)
    if across * columns > room:
        room -= 1  # for the sign that more columns follow
        across = min(across, room)

    if height is None:
        down, widest = _USUAL[1] if rows <= _MANY_ROWS else 2, _USUAL[0]
    else:
        down = min((height - 1) // rows, max(across // 2, _USUAL[1]), LARGEST[1])
        widest = min(max(down * 2 + 4, _USUAL[0]), LARGEST[0])
    across = min(across, max(widest, max(label, text) + 3))
    if across % 2 and across > max(_USUAL[0], label + 3, text + 3):
        across -= 1  # so that a tile has a middle
    if across <= _NO_GAP or (height is None and rows > _MANY_ROWS and not has_values):
        down = 1
    down = max(down, 2 if 0 < text < across else 1)  # a question may need a value given as text

    row, column = _focus(grid)
    shown = max((height - 1) // down, 1) if height and scrolls else rows
    in_view = window_around(column, columns, room // across)
    has_gap = down > 2 or (down == 2 and not has_values)
    return TileLayout(
        across,
        down,
        across - 1 if across > max(label, _NO_GAP) else across,
        down - 1 if has_gap else down,
        gutter + ((room - across * len(in_view)) // 2 if height else 0),
        1 if has_gap and (height is None or height > down * rows + 1) else 0,
        window_around(row, rows, shown),
        in_view,
    )


def grid_width(grid: Grid) -> int:
    """The width at which every label, and every value that is given as text, is shown."""
    columns = max(map(len, grid.rows), default=0)
    return len(str(len(grid.rows))) + 1 + columns * (max(*_text_widths(grid), _SMALL_VALUE) + 1)


def _text_widths(grid: Grid) -> tuple[int, int]:
    """The widths of the grid's widest label, and of its widest value that is given as text."""
    labels = {tile.label for row in grid.rows for tile in row}
    texts = {tile.value for row in grid.rows for tile in row if isinstance(tile.value, str)}
    return max(map(text_width, labels), default=0), max(map(text_width, texts), default=0)


def _focus(grid: Grid) -> Place:
    """The place of the first tile that is selected or has the agent, or else the top left."""
    for y, row in enumerate(grid.rows):
        for x, tile in enumerate(row):
            if tile.selected or tile.agent:
                return y, x
    return 0, 0
