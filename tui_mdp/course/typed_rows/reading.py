"""Reads typed cells as a model's rows, and says by its row what cannot be read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tui_mdp.content.numbers import format_input, format_series, is_finite
from tui_mdp.course.typed_rows.cells import (
    ACTION,
    NEXT,
    PROBABILITY,
    REWARD,
    STATE,
    Names,
    TypedRow,
    with_repeats,
)
from tui_mdp.course.typed_rows.splitting import ROW_SHAPE, split_rows
from tui_mdp.errors import suggest
from tui_mdp.expr.names import match_name
from tui_mdp.expr.typed.answers import Unreadable, read_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import SUM_TOLERANCE, Number, Row

Pair = tuple[str, str]  # a state, and one of its actions
_NOUNS = {STATE: "state", ACTION: "action", NEXT: "next state"}
_LARGEST = 10**12
_NEARLY_ONE = 0.011  # a sum this close to 1 comes of rounding


class Problem(NamedTuple):
    """What is the matter with some rows, in a sentence that names them."""

    rows: Sequence[int]  # indexes
    column: int
    message: str


@immutable
class Reading:
    """What typed rows come to."""

    rows: dict[int, Row]  # those that can be read, by index
    problems: list[Problem]  # with single cells first, and then with sums

    def by_pair(self) -> dict[Pair, dict[int, Row]]:
        """The rows of each state and action, by index."""
        pairs: dict[Pair, dict[int, Row]] = {}
        for index, row in self.rows.items():
            pairs.setdefault((row.state, row.action), {})[index] = row
        return pairs


def rows_named(indexes: Iterable[int]) -> str:
    """The rows as a message names them: `Row 2`, or `Rows 1 and 3`."""
    numbers = [str(index + 1) for index in indexes]
    return f"Row{'s' if len(numbers) > 1 else ''} {format_series(numbers)}"


def read_cells(typed: Sequence[TypedRow], names: Names | None = None) -> Reading:
    """The rows that the cells give, and their problems. Blank rows are passed over."""
    names = names or Names()
    reading = Reading({}, [])
    for index, row in enumerate(with_repeats(typed)):
        if not any(typed[index]):
            continue
        column = STATE
        try:
            state = _name(row, column, names)
            if state in names.terminal and names.closed:
                raise Unreadable(f"{state} is terminal, so it has no rows of its own.")
            action = _name(row, column := ACTION, names)
            names = names.with_those_of([TypedRow(state, action)])
            after = _name(row, column := NEXT, names)
            chance = _probability(row[column := PROBABILITY])
            reward = _number(row[column := REWARD] or "0", "reward")
        except Unreadable as error:
            reading.problems.append(Problem([index], column, f"{rows_named([index])}: {error}"))
        else:
            reading.rows[index] = Row(state, action, after, chance, reward)
            names = names.with_those_of([TypedRow(next=after)])
    reading.problems.extend(_sum_problems(reading))
    return reading


def read_rows(text: str) -> list[Row]:
    """The rows of the text. Raises `Unreadable` with the first problem that they have."""
    reading = read_cells(split_rows(text))
    if reading.problems:
        raise Unreadable(reading.problems[0].message)
    if not reading.rows:
        raise Unreadable(f"Type some rows first. {ROW_SHAPE}.")
    return list(reading.rows.values())


def _name(row: TypedRow, column: int, names: Names) -> str:
    text, known = row[column], names.of_column(column)
    if not text:
        raise Unreadable(f"the {_NOUNS[column]} is missing. {ROW_SHAPE}.")
    if not names.closed:  # A and a may well be two states, but Home and home are one
        return (len(text) > 1 and match_name(text, known)) or text
    if name := names.completed(column, text):
        return name
    noun = "action" if column == ACTION else "state"
    raise Unreadable(f"there is no {noun} {text}. {suggest(text, known)}")


def _number(text: str, noun: str) -> Number:
    try:
        value = read_number(text)
    except Unreadable as error:
        raise Unreadable(f"the {noun} {text} cannot be read. {error}") from None
    if not is_finite(value) or not -_LARGEST < value < _LARGEST:
        raise Unreadable(f"the {noun} {text} is too large.")
    return value


def _probability(text: str) -> Number:
    value = _number(text or "1", "probability")
    if not 0 <= value <= 1:
        mend = "If that is the reward, put the probability before it."
        raise Unreadable(f"a probability is from 0 to 1, not {text}. {mend}")
    return value


def _sum_problems(reading: Reading) -> list[Problem]:
    problems = []
    for (state, action), rows in reading.by_pair().items():
        total = sum(row.probability for row in rows.values())
        if abs(float(total) - 1) > SUM_TOLERANCE:
            message = (
                f"{rows_named(rows)}: the probabilities of {action} in {state} sum to "
                f"{format_input(total)}, not 1."
            )
            mend = " For thirds, write 1/3." if abs(float(total) - 1) < _NEARLY_ONE else ""
            problems.append(Problem(list(rows), PROBABILITY, message + mend))
    return problems
