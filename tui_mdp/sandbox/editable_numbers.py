"""The numbers of a model that can be turned up and down, or typed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from tui_mdp.content.numbers import format_fraction, format_in_full, format_json
from tui_mdp.course.typed_rows.cells import is_numeric
from tui_mdp.course.values import as_number, as_share
from tui_mdp.expr.typed.answers import read_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.model import Number
from tui_mdp.sandbox import edits
from tui_mdp.sandbox.draft import Cursor, Draft
from tui_mdp.sandbox.table_model import TableModel, as_exact
from tui_mdp.tutor.working.notation import payoff_name

NUMBER_KEYS = "dsrzec"  # of every number that some model has
_SHARES = [Fraction(twentieths, 20) for twentieths in range(21)]
_DISCOUNTS = [*_SHARES, Fraction(98, 100), Fraction(99, 100)]
_SIZES = "0 0.01 0.02 0.04 0.1 0.2 0.5 1 2 3 4 5 10 20 50 100 1000"
_REWARDS = sorted({sign * Fraction(size) for size in _SIZES.split() for sign in (1, -1)})


@immutable
class EditableNumber:
    """A number of the model that the learner can type, or turn up and down."""

    key: str
    name: str
    text: str  # its setting, in a form that can be typed back
    guide: str
    typed: Callable[[str], Draft]  # the draft after this text is typed for it
    turned: Callable[[int], Draft]  # the draft after it is turned up (1) or down (−1)
    position: float | None = None  # from 0, its lowest stop, to 1, if it has stops


def editable_numbers(draft: Draft, cursor: Cursor) -> dict[str, EditableNumber]:
    """The numbers that can be edited with the cursor here, by key."""
    discount = _stepped_number(
        "d",
        "discount",
        draft.discount,
        "How much the next step counts, from 0 to 1: 0.9, 2/3 or 75%.",
        lambda value: replace(draft, discount=as_share(value, "The discount")),
        _DISCOUNTS,
    )
    if isinstance(draft.body, GridWorld):
        others = _grid_numbers(draft, draft.body, cursor, payoff_name(draft.objective))
    else:
        others = _row_numbers(draft, draft.body, cursor.row, payoff_name(draft.objective))
    return {number.key: number for number in (discount, *others)}


def read_exact(text: str) -> Number:
    """The exact number that is typed."""
    return as_number(as_exact(as_number(read_number(text), "The number")), "The number")


def _split_items(text: str) -> list[str]:
    """The items of a list, split at semicolons or, if there are none, at a comma and a space."""
    return text.strip(";, ").split(";" if ";" in text else ", ")


def format_typeable(value: Number) -> str:
    """A number as text that reads back as exactly the same number."""
    decimals = format_in_full(value, 20) if -(10**12) < value < 10**12 else None
    return decimals or format_fraction(value) or format_json(value)


def _next_stop(value: Number, by: int, stops: Sequence[Number]) -> Number:
    """The nearest stop above the value (`by` is 1) or below it (−1), or else the value."""
    beyond = [stop for stop in stops if (stop - value) * by > 0]
    return (min if by > 0 else max)(beyond, default=value)


def _position(value: Number, stops: Sequence[Number]) -> float:
    """How far along its stops a value is, from 0 to 1."""
    below = [stop for stop in stops if stop < value]
    return min(len(below) / (len(stops) - 1), 1)


def _stepped_number(
    key: str,
    name: str,
    value: Number,
    guide: str,
    put: Callable[[Number], Draft],
    stops: Sequence[Number],
) -> EditableNumber:
    """A number that turns through fixed stops. `put` gives the draft with a new value."""
    return EditableNumber(
        key,
        name,
        format_typeable(value),
        guide,
        lambda text: put(read_exact(text)),
        lambda by: put(_next_stop(value, by, stops)),
        _position(value, stops),
    )


def _grid_numbers(
    draft: Draft, world: GridWorld, cursor: Cursor, payoff: str
) -> list[EditableNumber]:
    (columns, rows), cell = draft.extent, world.cells[cursor.row][cursor.column]

    def with_size(text: str) -> Draft:
        across, *down = map(
            read_exact, re.split(r"\s*[x×*,]\s*|\s+", text.strip().lower(), maxsplit=1)
        )
        return replace(draft, body=edits.resized(world, across, down[0] if down else across))

    def with_end(reward: Number) -> Draft:
        return replace(draft, body=edits.with_cell(world, cursor, reward))

    slip = _stepped_number(
        "s",
        "slip",
        world.slip,
        "The chance of veering, half to each side, from 0 to 1.",
        lambda value: replace(draft, body=replace(world, slip=as_share(value, "The slip"))),
        _SHARES,
    )
    step = _stepped_number(
        "r",
        f"step {payoff}",
        world.step_reward,
        f"The {payoff} of every move.",
        lambda value: replace(draft, body=replace(world, step_reward=value)),
        _REWARDS,
    )
    size = EditableNumber(
        "z",
        "size",
        f"{columns}×{rows}",
        "Columns by rows, such as 8x6. It grows and shrinks at the top and the right.",
        with_size,
        lambda by: replace(draft, body=edits.resized(world, columns + by, rows + by)),
        max(columns, rows) / edits.LONGEST_SIDE,
    )
    guide = f"The {payoff} for ending in the marked cell. To be rid of an end cell, make it floor."
    end = _stepped_number(
        "e", "end cell", 0 if isinstance(cell, str) else cell, guide, with_end, _REWARDS
    )
    return [
        slip,
        step,
        size,
        replace(end, text="", position=None, turned=with_end) if isinstance(cell, str) else end,
    ]


def _row_numbers(draft: Draft, table: TableModel, row: int, payoff: str) -> list[EditableNumber]:
    state, action, ways = table.offers[row]
    rewards = [way.reward for way in ways]

    def with_rewards(rewards: Sequence[Number]) -> Draft:
        return replace(draft, body=edits.with_rewards(table, row, rewards))

    def with_chances(text: str) -> Draft:
        pieces = _split_items(text)
        if len(pieces) == 1 and ":" not in text and (text in table.states or not is_numeric(text)):
            pieces = [f"{text}: 1"]  # a bare next state
        items = (item.rpartition(":") for item in pieces)
        chances = [(name.strip(), read_exact(chance)) for name, _, chance in items]
        return replace(draft, body=edits.with_chances(table, row, chances))

    def with_first_chance(by: int) -> Draft:
        chance = _next_stop(ways[0].chance, by, _SHARES)
        return replace(draft, body=edits.with_first_chance(table, row, chance))

    reward = EditableNumber(
        "r",
        payoff,
        "; ".join(map(format_typeable, rewards if len(set(rewards)) > 1 else rewards[:1])),
        f"The {payoff} of {action} in {state}: one number, or one for each outcome with ; between.",
        lambda text: with_rewards([read_exact(item) for item in _split_items(text)]),
        lambda by: with_rewards([reward + by for reward in rewards]),
        _position(rewards[0], _REWARDS),
    )
    chances = EditableNumber(
        "c",
        "chances",
        "; ".join(f"{way.next}: {format_typeable(way.chance)}" for way in ways),
        f"Where {action} leads from {state}, as in {state}: 1/4; end: 3/4. "
        "A state with no rows of its own is terminal.",
        with_chances,
        with_first_chance,
    )
    return [reward, chances]
