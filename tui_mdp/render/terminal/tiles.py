"""One tile of a grid, drawn at a given size. Whatever its colour says, a sign says too."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import set_cell_size

from tui_mdp.content.blocks import Line, Span, line, unstyled
from tui_mdp.content.names import ARROWS
from tui_mdp.content.tiles import Side, Tile
from tui_mdp.render.scales import value_text
from tui_mdp.render.signs import AGENT, ROUTE, arrows_text
from tui_mdp.render.terminal.spans import cell_width, drawable

ROOMY = 15  # the width from which a tile has a margin beside the numbers at its sides
_NONE = Span("")
_FOCUS = "selected accent"
Row = tuple[Span, Line, Span]  # what stands at a line's left, in its middle and at its right


@lru_cache(4096)
def text_width(text: str) -> int:
    """The cells that this text takes in a tile."""
    return cell_width(drawable(line(text)))


def fill_of(tile: Tile) -> str:
    """The role that gives the tile its background."""
    if tile.wall:
        return "wall"
    if tile.tone:
        return tile.tone
    if tile.on_route:
        return "route"
    heat = round(tile.heat or 0, 9)
    steps = math.ceil(4 * abs(heat))  # so that only a value of zero has the plain floor
    return f"heat{4 + steps if heat > 0 else 4 - steps}"


def sides_fit(sides: Sequence[Side], width: int, height: int) -> bool:
    """Whether a tile of this size has room for these numbers at its sides."""
    widest = max((text_width(value_text(side.value)) for side in sides), default=0)
    return height >= 3 and width >= 2 * widest + 3


def tile_rows(
    tile: Tile, value: str, sides: dict[str, str], side_style: str, width: int, height: int
) -> list[Line]:
    """The tile's lines, with this text for its value and these, by move, at its sides."""
    signs = AGENT if tile.agent else ARROWS.get(tile.trail, "")
    return _drawn(
        _Face(
            fill_of(tile),
            tile.label,
            signs,
            tuple(tile.actions),
            value,
            tuple(sides.items()),
            side_style,
            tile.terminal,
            tile.on_route,
            tile.selected,
        ),
        width,
        height,
    )


class _Face(NamedTuple):
    """What is drawn on a tile. Many tiles have the same, and are drawn once."""

    fill: str
    label: str
    signs: str  # the agent, or its trail
    actions: tuple[str, ...]
    value: str
    sides: tuple[tuple[str, str], ...]
    side_style: str
    terminal: bool
    on_route: bool
    selected: bool


@lru_cache(4096)
def _drawn(face: _Face, width: int, height: int) -> list[Line]:
    if face.fill == "wall":
        hatching = line("░" * (width - 2 if face.selected else width), style="faint")
        rows = [(_NONE, hatching, _NONE)] * height
    else:
        rows = _contents(face, width, height)
    if face.selected:
        rows = _with_focus(face, rows, width)
    return [_filled(row, width, face.fill) for row in rows]


def _contents(face: _Face, width: int, height: int) -> list[Row]:
    """The label and arrows with the value beneath them, and whatever stands round those."""
    sides = {move: Span(text, face.side_style) for move, text in face.sides}
    left, right = sides.get("left", _NONE), sides.get("right", _NONE)
    between = width - 2 * max(len(left.text), len(right.text))
    head = _head(face, width if height >= 5 and face.value else between)
    value = line(face.value, style="" if face.fill in ("good", "bad", "route") else "value")

    middles: list[Line] = [()] * height
    middle = (height - 1) // 2
    if not (face.value and height > 1):
        middles[middle if sides else height // 2] = head
    elif sides and height >= 5:
        middles[middle - 1], middles[middle + 1] = head, value
    elif head or height == 2:
        middles[middle : middle + 2] = head, value
    else:
        middles[middle] = value
    for y, move in ((0, "up"), (-1, "down")):
        if move in sides:
            middles[y] = (sides[move],)

    rows = [(_NONE, spans, _NONE) for spans in middles]
    if sides:
        margin = " " if width >= ROOMY else ""
        left, right = (
            Span(margin + left.text, left.style),
            Span(right.text + margin, right.style),
        )
        rows[middle] = (left, middles[middle], right)
    if face.on_route and cell_width(middles[0]) < width - 1:
        rows[0] = (*rows[0][:2], Span(ROUTE, "strong"))
    return rows


def _head(face: _Face, width: int) -> Line:
    """The label, the agent or its trail, and the arrows: as much of them as fits."""
    signs = Span(face.signs, _FOCUS if face.signs == AGENT else "accent")
    label, named = face.label, Span(face.label, "strong")
    arrows, joined = (Span(arrows_text(face.actions, short), "strong") for short in (False, True))
    apart = Span(" " if label and (face.signs or face.actions) else "")
    forms = [
        (named, apart, signs, arrows),
        (named, signs, arrows),
        (named, signs, joined),
        (signs, joined),
        (signs,) if face.signs else (named,),
    ]
    fitting = (drawable(form) for form in forms if cell_width(drawable(form)) <= width)
    return next(fitting, None) or drawable(line(set_cell_size(label, width).strip()))


def _with_focus(face: _Face, rows: list[Row], width: int) -> list[Row]:
    """The rows with a frame's corners, or with brackets where the tile is small."""
    marked = list(rows)
    edges = {0: "┏┓", -1: "┗┛"} if len(rows) > 1 else {0: "[]"}
    for y, (opening, closing) in ((y, tuple(pair)) for y, pair in edges.items()):
        _, middle, _ = rows[y]
        if cell_width(middle) <= width - 2:
            marked[y] = (Span(opening, _FOCUS), middle, Span(closing, _FOCUS))
    if marked == rows:
        text = unstyled(rows[0][1])
        kept = set_cell_size(text[1 - width :] if face.actions else text, width - 1)
        marked[0] = (Span("▸", _FOCUS), line(kept, style=_FOCUS), _NONE)
    return marked


def _filled(row: Row, width: int, fill: str) -> Line:
    """The row spread over the tile's width, on its background."""
    left, middle, right = row
    spare = width - cell_width(middle) - len(left.text) - len(right.text)
    before = max(min((width - cell_width(middle) + 1) // 2 - len(left.text), spare), 0)
    spans = (left, Span(" " * before), *middle, Span(" " * (spare - before)), right)
    return tuple([Span(text, f"{fill} {style}".rstrip()) for text, style, _ in spans if text])
