"""The themes on a terminal with 256 colours, with 16, or with none.

Left to Textual, greys turn navy and teal, the light theme's accent becomes yellow on white, and
NO_COLOR paints in greys.
"""

from functools import cache
from math import dist
from typing import Literal

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.filter import LineFilter

from tui_mdp.render.terminal.grids import UNFILLED
from tui_mdp.ui.look import THEMES
from tui_mdp.ui.tile_colours import tile_fills

Depth = Literal[256, 16, 0]

# The terminal's colour for each of a theme's: dark with 256, dark with 16, light with 256 and 16.
_NUMBERS = {
    "background": (234, 0, 231, 15),
    "surface": (236, 0, 255, 15),
    "panel": (238, 4, 253, 7),
    "selection": (61, 5, 111, 14),
    "foreground": (253, 15, 235, 0),
    "quiet": (247, 7, 242, 8),
    "rule": (240, 8, 249, 7),
    "violet": (141, 13, 92, 5),
    "orange": (215, 3, 166, 3),
    "primary": (111, 12, 26, 4),
    "secondary": (117, 14, 24, 4),
    "accent": (179, 11, 130, 5),
    "success": (113, 10, 28, 2),
    "error": (210, 9, 160, 1),
    "heat0": (52, 0, 224, 15),
    "heat1": (52, 0, 224, 15),
    "heat2": (52, 0, 224, 15),
    "heat3": (52, 0, 224, 15),
    "heat4": (237, 0, 254, 15),
    "heat5": (22, 0, 194, 15),
    "heat6": (22, 0, 194, 15),
    "heat7": (22, 0, 194, 15),
    "heat8": (22, 0, 194, 15),
    "good": (28, 2, 114, 10),
    "bad": (124, 1, 210, 9),
    "route": (94, 4, 222, 11),
    "wall": (235, 0, 255, 15),
}
_UNCOLOURED = {  # what stands for a background: the marked row or the box, and the caret
    "panel": RichStyle(underline=True),
    "selection": RichStyle(reverse=True),
    "foreground": RichStyle(reverse=True),
}


@cache
def depth_filter(theme: str, depth: Depth) -> LineFilter:
    """Return the filter for this theme and depth: the same each time, as Textual caches by it."""
    return _DepthFilter(theme, depth)


class _DepthFilter(LineFilter):
    def __init__(self, theme: str, depth: Depth) -> None:
        super().__init__()
        self._theme, self._depth = theme, depth

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [self._reduce(segment) for segment in segments]

    def _reduce(self, segment: Segment) -> Segment:
        text, style, control = segment
        if style and self._depth < 256 and (ruled := _as_lattice(style, self._theme)):
            text, style = text.translate(UNFILLED), ruled
        return Segment(text, style and _reduced(style, self._theme, self._depth), control)


@cache
def _as_lattice(style: RichStyle, theme: str) -> RichStyle | None:
    """Return a style in which the gaps between tiles show as lines, if this is one of theirs."""
    if style.color and (style.color == style.bgcolor or _fill_named(style.color, theme)):
        return style + RichStyle(color=_colours(theme)["rule"].rich_color)
    return None


def _fill_named(colour: RichColor, theme: str) -> str:
    """Return the name of the tiles' background that is exactly this colour, if any is."""
    fills = tile_fills(THEMES[theme]).items()
    return next((name for name, fill in fills if fill.rgb == colour.get_truecolor()), "")


@cache
def _reduced(style: RichStyle, theme: str, depth: Depth) -> RichStyle:
    ink, paper = (_name(colour, theme) for colour in (style.color, style.bgcolor))
    if not depth:
        return style.without_color + _UNCOLOURED.get(paper, RichStyle())
    column = (0 if THEMES[theme].dark else 2) + (0 if depth == 256 else 1)
    numbers = (RichColor.from_ansi(_NUMBERS[n][column]) if n else None for n in (ink, paper))
    return style + RichStyle.from_color(*numbers)


def _name(colour: RichColor | None, theme: str) -> str:
    """Return the name of the theme's colour that this is, or is nearest to."""
    if not colour:
        return ""
    known = _colours(theme)
    nearest = min(known, key=lambda name: dist(known[name].rgb, colour.get_truecolor()))
    return _fill_named(colour, theme) or nearest


@cache
def _colours(name: str) -> dict[str, Color]:
    theme = THEMES[name]
    given = {n: vars(theme).get(n) or theme.variables.get(n) for n in _NUMBERS}
    colours = {n: Color.parse(value) for n, value in given.items() if value}
    selection = Color.parse(theme.to_color_system().generate()["input-selection-background"])
    return colours | {"selection": colours["background"] + selection}
