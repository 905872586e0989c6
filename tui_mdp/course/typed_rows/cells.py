"""A row of a model as five cells of text, and the names that such rows can use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tui_mdp.content.numbers import format_input
from tui_mdp.expr.names import DASHES, fold, match_name
from tui_mdp.expr.typed.notation import VULGAR_FRACTIONS
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Row

MAX_ROWS = 200
MAX_CELL_LENGTH = 60

STATE, ACTION, NEXT, PROBABILITY, REWARD = COLUMNS = range(5)
_NUMBER = re.compile(rf"[-+{DASHES}($€£ ]*\.?[\d{VULGAR_FRACTIONS}](?:[eE][-+]?\d|[\W\d])*")


class TypedRow(NamedTuple):
    """One row's cells, as they were typed.

    An empty state or action is that of the row above. An empty probability is 1, and an empty
    reward is 0.
    """

    state: str = ""
    action: str = ""
    next: str = ""
    probability: str = ""
    reward: str = ""

    @staticmethod
    def of(row: Row) -> TypedRow:
        """A model's row, as it would be typed."""
        numbers = format_input(row.probability), format_input(row.reward)
        return TypedRow(row.state, row.action, row.next, *numbers)

    def with_cell(self, column: int, text: str) -> TypedRow:
        """The row with this text in one column."""
        return TypedRow._make([*self[:column], text, *self[column + 1 :]])


@immutable
class Names:
    """The states and actions that are known. If they are `closed`, no others may be used."""

    states: Sequence[str] = ()
    actions: Sequence[str] = ()
    terminal: Sequence[str] = ()  # some of the states
    closed: bool = False

    def of_column(self, column: int) -> Sequence[str]:
        """The names that belong in a column. A column of numbers has none."""
        return {STATE: self.states, ACTION: self.actions, NEXT: self.states}.get(column, ())

    def with_those_of(self, rows: Iterable[TypedRow]) -> Names:
        """These names and, unless they are closed, those that the rows use."""
        if self.closed:
            return self
        states, actions = dict.fromkeys(self.states), dict.fromkeys(self.actions)
        for row in rows:
            states |= dict.fromkeys(filter(None, (row.state, row.next)))
            actions |= dict.fromkeys(filter(None, [row.action]))
        return replace(self, states=list(states), actions=list(actions))

    def completed(self, column: int, text: str) -> str | None:
        """The name that the text spells, or else the only one that begins with it."""
        names, start = self.of_column(column), fold(text)
        if spelt := match_name(text, names):
            return spelt
        longer = [name for name in names if fold(name).startswith(start)]
        return longer[0] if start and len(longer) == 1 else None


def is_numeric(text: str) -> bool:
    """Whether the text looks like a number or a calculation, as against a word."""
    return _NUMBER.fullmatch(text) is not None


def with_repeats(rows: Iterable[TypedRow]) -> list[TypedRow]:
    """The rows, with each empty state and action filled in from the row above."""
    filled, above = [], TypedRow()
    for row in rows:
        above = row._replace(state=row.state or above.state, action=row.action or above.action)
        filled.append(above)
    return filled


def rows_text(rows: Iterable[TypedRow]) -> str:
    """The rows as lines of a Markdown table, which `split_rows` turns into the same cells."""
    return "\n".join(f"| {' | '.join(row)} |" for row in rows if any(row))
