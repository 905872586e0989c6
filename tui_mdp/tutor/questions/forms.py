"""The forms that an answer can take. Views and exports match on these, never on a part's class.

A card with several parts is a table, each cell of which has a form of its own.
"""

from collections.abc import Sequence
from contextlib import suppress

from tui_mdp.content.blocks import Blocks, Line, Span, Table, line
from tui_mdp.course.typed_rows.cells import ACTION, Names, TypedRow, with_repeats
from tui_mdp.course.typed_rows.editing import EditedRows
from tui_mdp.course.typed_rows.filling import add_text, has_whole_rows
from tui_mdp.course.typed_rows.reading import read_cells
from tui_mdp.course.typed_rows.splitting import split_rows
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number


@immutable
class Choice:
    """One option that can be picked, with whether it is right."""

    text: Line
    right: bool
    why: Blocks = ()  # the author's comment on it
    value: Number | None = None  # if it is a number


@immutable
class NumberForm:
    """A number, which is typed."""

    key: Number
    places: int  # the decimals that are asked for
    judged_places: int  # the decimals that must agree with the key's
    is_exact: bool  # whether only the key itself is right
    wanted: str  # in words: "a number to 2 decimals"


@immutable
class OneOf:
    """One pick from a list. Several options are right if they tie."""

    options: Sequence[Choice]
    letters: str = ""  # one for each option, or none if an option is typed by its name
    is_true_or_false: bool = False  # whether the options are true, then false


@immutable
class ManyOf:
    """Every option of a list that applies."""

    options: Sequence[Choice]
    letters: str  # one for each option


@immutable
class TextForm:
    """Text that only the part itself can mark, such as a formula."""

    unlisted: Sequence[Choice] = ()  # what it can be, if it is one of too many names to list


@immutable
class RowsForm:
    """A table of a model's rows, in which the learner fills in some columns."""

    names: Names
    open_columns: Sequence[int]
    given: Sequence[TypedRow]  # the table at the start, which is empty if all columns are open
    payoff: str  # "reward" or "cost"
    room: int  # on paper, the rows to leave for each that is given, or in all if none is

    @property
    def headings(self) -> list[str]:
        """The name of each column."""
        return ["state", "action", "next state", "probability", self.payoff]

    @property
    def legend(self) -> Line:
        """The names that the learner is to use."""
        names = self.names
        states = (f"{s} (terminal)" if s in names.terminal else s for s in names.states)
        spans = line(Span("States: ", "muted"), ", ".join(states), ".")
        if ACTION in self.open_columns:
            spans += line(Span(" Actions: ", "muted"), ", ".join(names.actions), ".")
        return spans

    def edited(self, draft: str = "") -> EditedRows:
        """The table to type in, holding the draft if it has one that can be read."""
        with suppress(Unreadable):
            if cells := self.cells_in(draft):
                return EditedRows(cells, self.names, self.open_columns)
        return EditedRows(self.given, self.names, self.open_columns)

    def cells_in(self, text: str) -> list[TypedRow]:
        """The rows of an answer, which gives them whole or else gives only their open cells."""
        table = EditedRows(self.given, self.names, self.open_columns)
        if has_whole_rows(table, text):
            return split_rows(text, self.names)
        add_text(table, text)
        return table.rows

    def table(self, rows: Sequence[TypedRow]) -> Table:
        """The rows as a numbered table. Those that can be read are spelt out in full."""
        read = read_cells(rows, self.names).rows
        spelt = (
            TypedRow.of(read[index]) if index in read and row not in self.given else row
            for index, row in enumerate(with_repeats(rows))
        )
        styles = ("muted", "", "", "", "probability", "")
        cells = ((str(number), *row) for number, row in enumerate(spelt, 1))
        lines = [[(span,) for span in map(Span, row, styles)] for row in cells]
        return Table([line(name) for name in ("row", *self.headings)], lines, "><<<>>")


Form = NumberForm | OneOf | ManyOf | TextForm | RowsForm
