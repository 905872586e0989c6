"""The one terminal layout of blocks: never wider than asked, and with nothing cut off."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, assert_never

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Bullets,
    Chain,
    Code,
    CutShort,
    Diagram,
    Entries,
    Equation,
    Heading,
    Line,
    Mark,
    Maths,
    Meter,
    Options,
    Paragraph,
    Quote,
    Span,
    Table,
    unstyled,
)
from tui_mdp.content.charts import BarChart, Plot, Trend
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.content.tiles import Grid
from tui_mdp.render.signs import cut_short_line, headed, is_fault, mark_line, trend_line
from tui_mdp.render.terminal.chains import chain_lines
from tui_mdp.render.terminal.entries import entries_line
from tui_mdp.render.terminal.equations import equation_lines
from tui_mdp.render.terminal.meters import meter_line
from tui_mdp.render.terminal.options import options_lines
from tui_mdp.render.terminal.spans import (
    cell_width,
    drawable,
    gap,
    trimmed,
    with_hanging_indent,
    with_role,
)
from tui_mdp.render.terminal.tables import table_lines
from tui_mdp.render.terminal.wrapping import wrap, wrap_at_edge

if TYPE_CHECKING:
    from tui_mdp.render.terminal.tile_layout import Place

_NARROWEST = 8  # nesting stops indenting here
_PROSE = 30  # the width that prose asks for, since it can wrap
_UNLIMITED = 1_000_000
_INDENT = 2
_ENTRY_GAP = 4


def layout(blocks: Blocks, width: int, height: int | None = None) -> list[Line]:
    """The blocks as lines of at most `width` cells, for any width from 10 up.

    Given a `height`, grids and plots grow or shrink to share what the other blocks leave of it.
    """
    width = max(width, _NARROWEST)
    lines = _stacked(blocks, width, picture_height=_picture_height(blocks, width, height))
    return [trimmed(spans) for spans in lines]


def _picture_height(blocks: Blocks, width: int, height: int | None) -> int | None:
    """The rows that each grid or plot may take, if a height is given."""
    others = [block for block in blocks if not isinstance(block, Grid | Plot)]
    count = len(blocks) - len(others)
    if height is None or not count:
        return None
    taken = len(_stacked(others, width)) + (count if others else count - 1)
    return max((height - taken) // count, 1)


def grid_tile_at(blocks: Blocks, width: int, height: int | None, x: int, y: int) -> Place | None:
    """The row and column of the tile at this position, if the blocks start with a grid."""
    from tui_mdp.render.terminal.tile_layout import fit_tiles

    if not (blocks and isinstance(grid := blocks[0], Grid) and any(grid.rows)):
        return None
    return fit_tiles(grid, width, _picture_height(blocks, width, height)).place_at(x, y)


def to_text(blocks: Blocks, width: int = 80, spelt: Callable[[str], str] = str) -> str:
    """The blocks as plain text, with a line of carets under each fault in a calculation.

    `spelt` gives a text as it will be printed, which in ASCII may be longer.
    """
    from tui_mdp.render.terminal.grids import UNFILLED

    rows = []
    for spans in layout(blocks, width):
        has_fault = any(map(is_fault, spans))
        if has_fault:
            spans = tuple(span._replace(text=spelt(span.text)) for span in spans)
        rows.append(unstyled(spans).translate(UNFILLED).replace("\xa0", " ").rstrip())
        if has_fault:
            carets = (("^" if is_fault(span) else " ") * cell_width((span,)) for span in spans)
            rows.append("".join(carets).rstrip())
    return "\n".join(rows)


def natural_width(blocks: Blocks) -> int:
    """The width at which only prose has to wrap."""
    return max(map(_natural_width, _groups(blocks)), default=0)


def _natural_width(group: Blocks) -> int:
    """The width of the group when nothing wraps, except that prose asks for little."""
    first = group[0]
    if isinstance(first, Bullets):
        marker = max(map(len, _markers(first)), default=0)
        return marker + max(map(natural_width, first.items), default=0)
    if isinstance(first, Quote):
        return _INDENT + natural_width(first.blocks)
    if isinstance(first, Matrices | Diagram | Grid):
        from tui_mdp.render.terminal.pictures import picture_width

        return picture_width(first, natural_width)
    if isinstance(first, Mark):
        return natural_width(headed(mark_line(first), first.message))
    widest = max(map(cell_width, _group_lines(group, _UNLIMITED)), default=0)
    return (
        min(widest, _PROSE)
        if isinstance(first, Paragraph | Heading | Entries | CutShort)
        else widest
    )


def _groups(blocks: Blocks) -> Iterator[Blocks]:
    """Each block alone, except that consecutive equations, or chains, stay together."""
    for kind, group in groupby(blocks, type):
        if kind in (Equation, Chain):
            yield list(group)
        else:
            yield from ([block] for block in group)


def _stacked(
    blocks: Blocks, width: int, tight: bool = False, picture_height: int | None = None
) -> list[Line]:
    lines: list[Line] = []
    for group in _groups(blocks):
        drawn = _group_lines(group, width, picture_height)
        while drawn and not unstyled(drawn[-1]).strip():
            drawn.pop()
        if lines and drawn and not tight:
            lines.append(())
        lines += drawn
    return lines


def _group_lines(group: Blocks, width: int, picture_height: int | None = None) -> list[Line]:
    if chains := [block for block in group if isinstance(block, Chain)]:
        return chain_lines(chains, width)
    return [spans for block in group for spans in _block_lines(block, width, picture_height)]


def _block_lines(block: Block, width: int, picture_height: int | None) -> list[Line]:
    match block:
        case Paragraph(spans):
            return wrap(drawable(spans, "\n"), width)
        case Heading(spans):
            return wrap(with_role(drawable(spans, "\n"), "strong accent"), width)
        case Bullets():
            return _bullet_lines(block, width)
        case Quote(blocks):
            bar = (Span("│ ", "muted"),) if width - _INDENT >= _NARROWEST else ()
            return [bar + spans for spans in _stacked(blocks, width - cell_width(bar), block.tight)]
        case Code(text):
            code = drawable((Span(text.expandtabs(4), "code"),), "\n")
            return with_hanging_indent(gap(_INDENT), wrap_at_edge(code, width - _INDENT))
        case Maths(latex):
            return _maths_lines(latex, width)
        case Equation():
            return equation_lines(block, width)
        case Table():
            return table_lines(block, width)
        case CutShort():
            return wrap(drawable(cut_short_line(block)), width)
        case Chain():
            return chain_lines([block], width)
        case Mark():
            return _stacked(headed(mark_line(block), block.message), width)
        case Options():
            return options_lines(block, width)
        case Entries():
            return wrap(drawable(entries_line(block, _ENTRY_GAP)), width)
        case Meter():
            return wrap(meter_line(block), width)
        case Grid() | Plot() | Diagram() | BackupTree() | Matrices() | BarChart():
            from tui_mdp.render.terminal.pictures import picture_lines

            return picture_lines(block, width, picture_height, layout)
        case Trend():
            whole = replace(block, summary=block.summary.replace(" ", "\xa0"))  # it wraps as one
            return wrap(drawable(trend_line(whole)), width)
        case _:
            assert_never(block)


def _markers(bullets: Bullets) -> list[str]:
    if bullets.start is None:
        return ["• "] * len(bullets.items)
    stop = bullets.start + len(bullets.items)
    return [f"{number:>{len(str(stop - 1))}}. " for number in range(bullets.start, stop)]


def _bullet_lines(bullets: Bullets, width: int) -> list[Line]:
    """The rows of a list, with blank ones between items if any item has several blocks."""
    tight = all(isinstance(block, Bullets) for item in bullets.items for block in item[1:])
    lines: list[Line] = []
    for text, item in zip(_markers(bullets), bullets.items, strict=True):
        marker = (Span(text, "muted"),)
        if lines and not tight:
            lines.append(())
        if width - len(text) >= _NARROWEST:
            lines += with_hanging_indent(marker, _stacked(item, width - len(text), tight))
        else:
            lines += wrap(marker, width) + _stacked(item, width, tight)
    return lines


def _maths_lines(latex: str, width: int) -> list[Line]:
    from tui_mdp.content.latex.roles import with_roles
    from tui_mdp.render.terminal.maths import display

    return [(*gap(_INDENT), *with_roles(row)) for row in display(latex, width - _INDENT)]
