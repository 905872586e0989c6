"""Rows as people type and paste them."""

import random
from contextlib import suppress
from fractions import Fraction as F

import pytest

from tui_mdp.course.typed_rows.cells import Names, TypedRow, rows_text
from tui_mdp.course.typed_rows.editing import EditedRows
from tui_mdp.course.typed_rows.reading import read_cells, read_rows
from tui_mdp.course.typed_rows.splitting import split_rows
from tui_mdp.expr.typed.answers import Unreadable

ROWS = [
    ("high", "search", "high", F(7, 10), 4),
    ("high", "search", "low", F(3, 10), -3),
    ("high", "wait", "high", 1, 0),
]
WRITINGS = [
    "high search high 0.7 4\nhigh search low 0.3 -3\nhigh wait high 1 0",
    "high search high .7 4; low 1 - 0.7 −3; wait high",
    "high search high 0,7 4\r\nlow 0,3 -3\r\nwait High\r\n",
    "high\tsearch\thigh\t70%\t4\n\t\tlow\t30%\t-3\n\twait\thigh",
    "\ufeffstate,action,next,probability,reward\nhigh,search,high,0.7,4\n,,low,0.3,-3\n,wait,high,1,0",
    "high;search;high;0,7;4\nhigh;search;low;0,3;-3\nhigh;wait;high;1;0",
    "high, search -> high 7/10, +4\nhigh, search → low: 3/10, -3\nhigh --wait--> high",
    "high search high r=4 p=0.7\nlow p = 0.3 r = -3\nwait high",
    "(high, search, high, 0.7, 4), (high, search, low, 0.3, -3), (high, wait, high, 1, 0)",
    'transitions = [\n ["high", "search", "high", 0.7, 4],  # stays\n'
    ' ["high", "search", "low", "3/10", -3], ["high", "wait", "high", 1, 0],\n]',
    "| s | a | s' | r(s,a,s') | p(s'|s,a) |\n|---|:-:|---|---|---|"
    "\n| high | search | high | 4 | 0.7 |"
    "\n| | | low | -3 | 0.3 |\n| **high** | wait | high | 0 | 1 |",
    "state action next state prob reward\n1. high search high 0.7 4\n2. low 0.3 -3\n3. wait high",
]


@pytest.mark.parametrize("text", WRITINGS)
def test_every_way_of_writing_gives_the_same_rows(text):
    assert read_rows(text) == ROWS
    assert read_rows(rows_text(split_rows(text))) == ROWS


def test_states_may_be_numbers_or_have_spaces():
    assert read_rows("1 a 1 0.5 2; 2 0.5 3; b 2; 2 a 1 +4") == [
        ("1", "a", "1", 0.5, 2),
        ("1", "a", "2", 0.5, 3),
        ("1", "b", "2", 1, 0),
        ("2", "a", "1", 1, 4),
    ]
    assert read_rows('"bus stop" wait home; home go "bus stop"')[1].next == "bus stop"
    names = Names(["bus stop", "(1,2)"], ["wait"], closed=True)
    reading = read_cells(split_rows("bus stop w (1, 2)", names), names)
    assert list(reading.rows.values()) == [("bus stop", "wait", "(1,2)", 1, 0)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a go b 0.5 1; c 0.4 1", "Rows 1 and 2: the probabilities of go in a sum to 0.9"),
        ("a go b; b go a 4", "Row 2: a probability is from 0 to 1, not 4"),
        ("a go", "Row 1: the next state is missing"),
        ("a go b 1 lots", "Row 1: the reward lots cannot be read"),
        ("a go b; a b c d e f", "Row 2 has 6 items"),
        ("a go b\n" * 201, "too many rows"),
        ("a" * 30_000, "too long"),
        ("", "Type some rows"),
    ],
    ids=range(8),
)
def test_a_problem_is_told_by_its_row(text, said):
    with pytest.raises(Unreadable, match=said):
        read_rows(text)


def mangled(text, rng):
    pieces = [*"|,;\t\n\"'()[]=#-:%/ 0²\x1b", "->", "1e999", "9^9^9", "1/0", "p=", "s a s' p"]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(4) :]
    return text


def test_mangled_rows_give_only_our_own_messages():
    rng, refused = random.Random(1), 0
    for _ in range(400):
        try:
            read_rows(mangled(rng.choice(WRITINGS), rng))
        except Unreadable:
            refused += 1
    assert refused > 200


def test_no_keys_take_the_cursor_off_the_table():
    rng = random.Random(2)
    given = [TypedRow("a", "go"), TypedRow("b", "go")]
    for table in (EditedRows(), EditedRows(given, open_columns=[2, 3, 4])):
        moves = [table.move_on, table.move_back, table.add_row, table.delete_row, table.erase]
        for _ in range(500):
            table.type(rng.choice("ab .5,|"))
            rng.choice(moves)()
            if rng.random() < 0.1:
                table.go_to(rng.randint(-1, 9), rng.randrange(5))
            if rng.random() < 0.01:
                with suppress(Unreadable):
                    table.paste(mangled(WRITINGS[1], rng))
            assert table.row < len(table.rows) and table.column in table.open_columns
    assert {row[:2] for row in table.rows} == {("a", "go"), ("b", "go")}


def test_deleting_a_row_keeps_what_the_next_one_repeated():
    table = EditedRows(split_rows("a go b; b run a 0.5; b 0.5"))
    table.go_to(1, 0)
    table.delete_row()
    assert table.reading.rows[1][:3] == ("b", "run", "b")
