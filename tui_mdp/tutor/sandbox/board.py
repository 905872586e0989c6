"""The model with its values, as a grid or a table, cut to the room round the cursor."""

from collections.abc import Callable
from typing import NamedTuple

from tui_mdp.mdp.grid import GridWorld
from tui_mdp.text.blocks import Line, Span, Table, line
from tui_mdp.text.layout import grid_tile_at, layout
from tui_mdp.text.numbers import brief, decimal, is_finite
from tui_mdp.text.spans import padded, prepared, styled
from tui_mdp.tutor.pictures.grids import grid_picture, grid_rules
from tui_mdp.tutor.pictures.tables import model_table
from tui_mdp.tutor.sandbox.draft import Cursor
from tui_mdp.tutor.sandbox.scene import Scene
from tui_mdp.tutor.working.notation import notation

_TILE = (4, 9)  # the narrowest that holds a value, and the widest worth having


class Board(NamedTuple):
    lines: list[Line]
    cursor_at: Callable[[int, int], Cursor | None]  # what is drawn at x, y


def board(scene: Scene, cursor: Cursor, width: int, height: int) -> Board:
    body = scene.draft.body
    if isinstance(body, GridWorld):
        return _grid(scene, body, cursor, width, height)
    return _table(scene, cursor, width, height)


def _title(scene: Scene, above: bool, below: bool) -> Line:
    more = Span(" " + "▲" * above + "▼" * below + " more" * (above or below), "muted")
    return prepared(line(Span(scene.title, "title"), more))


def _top(focus: int, total: int, room: int) -> int:
    return max(min(focus - room // 2, total - room), 0)


def _fitted(value: float, width: int) -> str:
    """With fewer decimals where two do not fit."""
    if not is_finite(value):
        return min(decimal(value, 0), "undef.", key=len).center(width)
    forms = [f"{value:z.{places}f}" for places in (2, 1, 0)]
    text = next((form for form in forms if len(form) <= width), f"{value:.0e}")
    return text.replace("-", "−").center(width)


def _grid(scene: Scene, world: GridWorld, cursor: Cursor, width: int, height: int) -> Board:
    model, (columns, rows) = scene.draft.model, scene.draft.extent
    values = dict(zip(model.mdp.states, scene.values, strict=False))
    tile = min(max((width - 4) // columns - 3, _TILE[0] + 1), (width - 3) // columns - 1, _TILE[1])
    with_values = tile >= _TILE[0] and 2 * rows + 2 <= height
    grid = grid_picture(
        world,
        actions=scene.actions,
        texts={name: _fitted(v, tile) for name, v in values.items()} if with_values else None,
        heat=values,
        sign=model.mdp.sign,
        selected=world.name(*cursor),
    )
    *lines, labels = layout([grid], width)
    room = max(height - 2, 1)
    top = _top((2 * cursor.row + 1) * len(lines) // (2 * rows), len(lines), room)
    shown = [_title(scene, top > 0, top + room < len(lines)), *lines[top : top + room], labels]
    rules = layout([grid_rules(world, notation(model).payoff)], width)

    def cursor_at(x: int, y: int) -> Cursor | None:
        place = grid_tile_at(grid, width, x, y - 1 + top) if 0 < y <= room else None
        return Cursor(*place) if place else None

    return Board(shown + [(), *rules] * (len(shown) + len(rules) < height), cursor_at)


def _table(scene: Scene, cursor: Cursor, width: int, height: int) -> Board:
    n, step, mdp = notation(scene.draft.model), scene.step, scene.draft.model.mdp
    room, total = max(height - 2, 1), len(mdp.action)
    first = _top(cursor.row, total, room)
    pairs = range(first, min(first + room, total))
    table = model_table(n, pairs, scene.marked, None)[0]
    assert isinstance(table, Table)
    header, rows = [(), *table.header], []
    if step:
        header += [line(n.marked(letter, step)) for letter in (n.symbols.q, n.symbols.value)]
    for pair, row in zip(pairs, table.rows, strict=False):
        cells = [line("»" if pair == cursor.row else " ", style=f"accent row{pair}"), *row]
        if step:
            value = brief(scene.values[mdp.state_of[pair]]) if row[0][0].text else ""
            q = "" if step.k == 0 else brief(step.sweep.q[pair])
            cells += [line(q), line(value, style="strong")]
        rows.append(cells)
    head, *lines = layout([Table(header, rows, "<" * (len(table.header) + 1) + ">>")], width)
    owners = _owners(lines)
    top = _top(owners.index(cursor.row), len(lines), room)
    shown = [
        styled(padded(spans, width), "current") if owner == cursor.row else spans
        for spans, owner in zip(lines, owners, strict=True)
    ][top : top + room]
    title = _title(scene, first + top > 0, pairs.stop < total or top + room < len(lines))
    return Board(
        [title, head, *shown],
        lambda _, y: Cursor(owners[top + y - 2]) if 0 <= y - 2 < len(shown) else None,
    )


def _owners(lines: list[Line]) -> list[int]:
    """The pair that each line belongs to, as a row may wrap."""
    owners = [0]
    for spans in lines:
        roles = [role for span in spans for role in span.style.split() if role.startswith("row")]
        owners.append(int(roles[0][3:]) if roles else owners[-1])
    return owners[1:]
