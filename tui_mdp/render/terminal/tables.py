"""Tables, which wrap and then continue below rather than lose anything."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import assert_never

from rich.cells import cell_len

from tui_mdp.content.blocks import (
    Entries,
    Line,
    Mark,
    MarkedCell,
    Meter,
    Span,
    Table,
    TableCell,
    line,
    unstyled,
)
from tui_mdp.render.signs import entry_lines, mark_line, marked_line
from tui_mdp.render.terminal.entries import entries_line
from tui_mdp.render.terminal.meters import meter_line
from tui_mdp.render.terminal.spans import cell_width, drawable, gap, padded, trimmed, with_role
from tui_mdp.render.terminal.wrapping import wrap

_GAP = 2
_RULE = line(" ", Span("│", "faint"), " ")
_NARROWEST = 10  # a column is not wrapped to less than this, if that can be helped

Column = Sequence[Line]


def table_lines(table: Table, width: int) -> list[Line]:
    """The table as rows of at most `width` cells. Columns that do not fit continue below."""
    header = [[with_role(cell, "muted") for cell in table.header]] if table.header else []
    rows: list[Sequence[TableCell]] = [*header, *table.rows]
    between = _RULE if table.ruled else gap(_GAP)
    apart = cell_width(between)
    columns = [_column(cells, table.ruled) for cells in zip_longest(*rows, fillvalue=())]
    aligns = table.align.ljust(len(columns), "<")
    wanted = [_widest(column, "\n") for column in columns]
    if _total(wanted, apart) <= width:
        return _drawn(columns, wanted, aligns, between)
    least = _least_widths(columns, wanted, width, apart)
    lines: list[Line] = []
    for part in _parts(least, width, apart):
        room = width - apart * (len(part) - 1)
        widths = _shared([least[index] for index in part], [wanted[index] for index in part], room)
        own = [columns[index] for index in part]
        lines += [(), *_drawn(own, widths, [aligns[index] for index in part], between)]
    return lines[1:]


def cell_line(cell: TableCell) -> Line:
    """What a table's cell holds, as one line."""
    match cell:
        case tuple():
            return cell
        case MarkedCell():
            return marked_line(cell)
        case Mark():
            return mark_line(cell)
        case Meter():
            return meter_line(cell)
        case Entries():
            return entries_line(cell, _GAP)
        case _:
            assert_never(cell)


def _column(cells: Sequence[TableCell], ruled: bool) -> Column:
    """The cells as lines. If any is marked, the others are indented past its pointer."""
    if ruled:
        cells = _with_entries_ruled(cells)
    indent = gap(1) if any(isinstance(cell, MarkedCell) for cell in cells) else ()
    return [
        (() if isinstance(cell, MarkedCell) else indent) + drawable(cell_line(cell), "\n")
        for cell in cells
    ]


def _with_entries_ruled(cells: Sequence[TableCell]) -> list[TableCell]:
    """The cells, with any entries lined up in ruled columns of their own."""
    lists = [entry_lines(cell) for cell in cells if isinstance(cell, Entries)]
    widths = [max(map(cell_width, column)) for column in zip_longest(*lists, fillvalue=())]

    def ruled(entries: Entries) -> Line:
        *leading, last = entry_lines(entries) or [()]
        closed = (padded(item, width) + _RULE for item, width in zip(leading, widths, strict=False))
        return line(*closed, last)

    return [ruled(cell) if isinstance(cell, Entries) else cell for cell in cells]


def _total(widths: Sequence[int], apart: int) -> int:
    return sum(widths) + apart * (len(widths) - 1)


def _widest(column: Column, separator: str | None) -> int:
    pieces = (piece for cell in column for piece in unstyled(cell).split(separator))
    return max(map(cell_len, pieces), default=0)


def _least_widths(columns: list[Column], wanted: list[int], width: int, apart: int) -> list[int]:
    """Room for each column's longest word, so long as any column fits beside the first."""
    first, *others = (
        min(most, max(_widest(column, None), min(_NARROWEST, width // 4)))
        for column, most in zip(columns, wanted, strict=True)
    )
    if not others:
        return [min(first, width)]
    room = width - apart
    first = min(first, max(room // 2, room - max(others)))
    return [first, *(min(other, room - first) for other in others)]


def _parts(least: list[int], width: int, apart: int) -> Iterator[list[int]]:
    """The columns that go side by side, each time led by the first."""
    part = [0]
    for column in range(1, len(least)):
        if _total([least[index] for index in (*part, column)], apart) > width:
            yield part
            part = [0]
        part.append(column)
    yield part


def _shared(least: list[int], wanted: list[int], width: int) -> list[int]:
    """The columns' widths. Spare cells go to the narrowest first, so that the widest wrap."""
    widths = list(least)
    for _ in range(width - sum(least)):
        if short := [index for index, most in enumerate(wanted) if widths[index] < most]:
            widths[min(short, key=widths.__getitem__)] += 1
    return widths


def _wrapped(cell: Line, width: int) -> list[Line]:
    """The cell as rows. Ruled entries break at a rule, which is left out, before they do within."""
    _, rule, _ = _RULE
    if rule not in cell or cell_width(cell) <= width:
        return wrap(cell, width)
    first, *others = (
        tuple(spans) for is_rule, spans in groupby(cell, lambda span: span == rule) if not is_rule
    )
    rows = [first]
    for entry in others:  # each begins with the space that follows a rule
        joined = (*rows[-1], rule, *entry)
        if cell_width(trimmed(joined)) <= width:
            rows[-1] = joined
        else:
            rows.append(entry[1:])
    return [spans for row in rows for spans in wrap(trimmed(row), width)]


def _drawn(
    columns: list[Column], widths: list[int], aligns: Sequence[str], between: Line
) -> list[Line]:
    lines = []
    for row in zip(*columns, strict=True):
        for cells in zip_longest(*map(_wrapped, row, widths), fillvalue=()):
            spans: Line = ()
            for cell in map(padded, cells, widths, aligns):
                spans += between + cell
            lines.append(spans[len(between) :])
    return lines
