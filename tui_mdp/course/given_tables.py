"""A parameter that is a table of numbers, such as a Q-table, whose entries an answer reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from tui_mdp.course.values import as_name
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number

Keys = tuple[str, ...]  # a row's name and, in a table of rows, a column's

_MOST_ENTRIES = 200


@immutable
class GivenTable:
    """A parameter's name, and its entries in order."""

    name: str
    entries: tuple[tuple[Keys, Number], ...]


@immutable
class TableEntry:
    """The record of reading one entry of a given table."""

    table: GivenTable
    keys: Keys

    @property
    def value(self) -> Number:
        """The entry."""
        return dict(self.table.entries)[self.keys]


def table_entry(name: str, table: Any, keys: Sequence[Any]) -> TableEntry | None:
    """The entry that these keys lead to, if the value is a small table of numbers or of rows."""
    if not isinstance(table, Mapping) or len(keys) > 2:
        return None
    entries: list[tuple[Keys, Any]] = [((as_name(key),), item) for key, item in table.items()]
    if len(keys) == 2:
        entries = [
            ((*row_key, as_name(key)), item)
            for row_key, row in entries
            if isinstance(row, Mapping)
            for key, item in row.items()
        ]
    if not 0 < len(entries) <= _MOST_ENTRIES or not all(is_number(item) for _, item in entries):
        return None
    found = tuple(map(as_name, keys))
    return TableEntry(GivenTable(name, tuple(entries)), found) if found in dict(entries) else None
