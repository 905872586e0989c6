"""A model's rows as a table to type in, beside a state diagram that grows with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from tui_mdp.content.blocks import Diagram, Line, paragraph
from tui_mdp.course.typed_rows.editing import EditedRows, can_add_rows
from tui_mdp.course.typed_rows.reading import Problem
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.render.drawing.diagram import diagram_drawing
from tui_mdp.render.terminal.layout import layout
from tui_mdp.render.terminal.spans import padded
from tui_mdp.tutor.figures.graphs import draft_graph
from tui_mdp.ui.widgets.blocks import BlocksView
from tui_mdp.ui.widgets.row_lines import RowLines

_GAP = 2  # columns between the table and the diagram
_LEAST_ROWS = 3  # of the table that are in view


class RowEditor(BlocksView, can_focus=True):
    """A table of rows with a cursor. Its diagram stands beside it, or beneath, where it fits."""

    @dataclass
    class Changed(Message):
        """The text of the rows has changed."""

        is_new_row: bool = False  # whether the change before was in another row

    class Finished(Message):
        """Enter was pressed with no cell left to move on to."""

    TAKES_LINES = True  # so a paste reaches it with its lines and tabs
    HELP = (
        "Type a row for each outcome: state, action, next state, probability, reward. Space, Tab "
        "and Enter move on, and Tab completes a name. An empty state or action repeats the row "
        "above, an empty probability is 1, and an empty reward is 0. Rows can be pasted. Enter at "
        "the end of the table finishes."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "finish", "Done", tooltip="At the end of the table, finish"),
        Binding("enter", "move_on(False)", "Next", tooltip="The next cell, as does Space"),
        Binding("tab", "move_on(True)", "Complete the name, and move on", show=False),
        Binding("shift+tab", "move_back", "The cell before", show=False),
        Binding("left", "move_back", "The cell before", show=False),
        Binding("right", "move_on(True)", "The next cell", show=False),
        Binding("up", "move_rows(-1)", "The row above", show=False),
        Binding("down", "move_rows(1)", "The row below", show=False),
        Binding("ctrl+s", "done", "Done", tooltip="Finish, from any cell"),
        Binding("ctrl+s", "done_anyway", "Finish, from any cell", show=False),
        Binding("ctrl+n", "add_row", "Begin a row under this one", show=False),
        Binding("ctrl+k", "delete_row", "Drop row", tooltip="Remove this row"),
        Binding("backspace", "erase", "Rub out a character", show=False),
        Binding("delete,ctrl+u", "clear", "Empty the cell", show=False),
    ]

    def __init__(self, command_characters: str = "") -> None:
        """The `command_characters` are not typed, but left to the screen's bindings."""
        super().__init__()
        self.table = EditedRows()
        self._command_characters = command_characters
        self._room, self._first = 12, 0  # the lines that it may take, and the first row in view
        self._reward_name, self._refusal = "reward", ""
        self._marked: Sequence[Problem] = ()
        self._has_diagram = False
        self._text, self._changed_row = "", 0

    def edit(self, table: EditedRows, reward_name: str = "reward") -> None:
        """Show these rows, and let the keys change them."""
        self.table, self._reward_name, self._text = table, reward_name, table.text
        self._first, self._refusal, self._marked = 0, "", ()
        self._redraw()

    def set_room(self, lines: int) -> None:
        """Take at most this many lines, inside any border. A longer table scrolls."""
        self._room = lines
        self._redraw()

    def mark(self, problems: Sequence[Problem]) -> None:
        """Mark the cells of these problems, until the rows change."""
        self._marked = problems
        self._redraw()

    def on_mount(self) -> None:
        self._redraw()

    def on_resize(self) -> None:
        self.refresh_bindings()

    def _redraw(self) -> None:
        self.show_drawing(self._lines)
        if self.is_attached:
            self.refresh_bindings()

    def _after_key(self) -> None:
        if (text := self.table.text) != self._text:
            self._text, self._marked = text, ()
            self.post_message(self.Changed(self.table.row != self._changed_row))
            self._changed_row = self.table.row
        self._refusal = ""
        self._redraw()

    def _row_lines(self, width: int) -> RowLines:
        problems = [*self._marked, *self._settled_problems()]
        return RowLines(self.table, problems, self._reward_name, width, not self.disabled)

    def _settled_problems(self) -> list[Problem]:
        """The problems of the rows that the cursor has left, bar a sum that may yet be made up."""
        table = self.table
        under_way = {table.row}
        if table.row not in table.reading.rows and can_add_rows(table.open_columns):
            under_way.add(table.row - 1)
        return [
            problem
            for problem in table.reading.problems
            if all(map(table.is_begun, problem.rows))
            and table.row not in problem.rows
            and not (problem.rows[-1] in under_way and problem.rows[-1] in table.reading.rows)
        ]

    @property
    def has_diagram(self) -> bool:
        """Whether the diagram fits, beside the table or beneath it."""
        self.lines_at(self.size.width)
        return self._has_diagram

    def _lines(self, width: int) -> list[Line]:
        """The part of the table that is in view, the diagram, and the first problem."""
        table, drawn = self.table, self._row_lines(width)
        said = self._refusal or next((p.message for p in self._settled_problems()), "")
        note = layout([paragraph(said, style="cost")], width) if said and not self._marked else []
        room = self._room - len(note)
        count = max(room - 1, _LEAST_ROWS)
        self._first = min(self._first, table.row, max(len(table.rows) - count, 0))
        self._first = max(self._first, table.row - count + 1)
        lines = drawn.lines(range(self._first, min(self._first + count, len(table.rows))))
        self._has_diagram = True
        if beside := self._diagram(width - drawn.width - _GAP, room):
            pairs = zip_longest(lines, beside, fillvalue=())
            lines = [padded(left, drawn.width + _GAP) + right for left, right in pairs]
        elif beneath := self._diagram(width, room - len(lines) - 1):
            lines += [(), *beneath]
        else:
            self._has_diagram = False
        return lines + note

    def _diagram(self, width: int, height: int) -> list[Line]:
        """The diagram of the rows so far, or nothing if it does not fit."""
        table = self.table
        rows = [row for index, row in table.reading.rows.items() if table.is_begun(index)]
        costs = self._reward_name == "cost"
        graph = draft_graph(table.names.states, rows, table.names.terminal, costs)
        if not (graph.states and diagram_drawing(graph, width)):
            return []
        lines = layout([Diagram(graph)], width)
        return lines if len(lines) <= height else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("finish", "done"):
            return self.table.is_at_end == (action == "finish")
        if action in ("add_row", "delete_row"):
            return can_add_rows(self.table.open_columns)
        return True

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_text = character is not None and character.isprintable()
        return is_text and character not in set(self._command_characters)

    def on_key(self, event: events.Key) -> None:
        if event.character and self.check_consume_key(event.key, event.character):
            event.stop()
            self.table.type(event.character)
            self._after_key()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        try:
            self.table.paste(event.text)
        except Unreadable as error:
            self._refusal = f"Nothing was pasted. {error}"
            self._redraw()
        else:
            self._after_key()

    def on_click(self, event: events.Click) -> None:
        drawn = self._row_lines(self.size.width)
        if (offset := event.get_content_offset(self)) and offset.x < drawn.width:
            self.table.go_to(self._first + offset.y - 1, drawn.column_at(offset.x))
            self._after_key()

    def action_finish(self) -> None:
        """Say that the rows are complete."""
        self.table.settle()
        self._after_key()
        self.post_message(self.Finished())

    action_done = action_done_anyway = action_finish  # the footer shows one key at a time

    def action_move_on(self, complete: bool) -> None:
        """Go to the next cell."""
        self.table.move_on(complete)
        self._after_key()

    def action_move_back(self) -> None:
        """Go to the cell before."""
        self.table.move_back()
        self._after_key()

    def action_move_rows(self, by: int) -> None:
        """Go down a row or, with -1, up. A blank row is entered at its start."""
        table = self.table
        table.go_to(table.row + by, table.column)
        if not any(table.rows[table.row]):
            table.go_to(table.row, 0)
        self._after_key()

    def action_add_row(self) -> None:
        """Begin a row under the cursor's."""
        self.table.add_row()
        self._after_key()

    def action_delete_row(self) -> None:
        """Remove the cursor's row."""
        self.table.delete_row()
        self._after_key()

    def action_erase(self) -> None:
        """Rub out a character."""
        self.table.erase()
        self._after_key()

    def action_clear(self) -> None:
        """Empty the cell."""
        self.table.clear()
        self._after_key()
