"""State diagrams, backup trees and matrices, compared with snapshots and read back from text."""

import re
from collections import Counter
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

from tests.render.snapshot import assert_matches_snapshot
from tui_mdp.content.blocks import Diagram, paragraph
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.model import MDP, Policy, Row
from tui_mdp.render.html.markup import Markup
from tui_mdp.render.speech import spoken
from tui_mdp.render.terminal.ascii import to_ascii_cells
from tui_mdp.render.terminal.layout import layout, to_text
from tui_mdp.render.terminal.spans import cell_width
from tui_mdp.tutor.figures.graphs import draft_graph
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest, View

HALF = Fraction(1, 2)
CAR = [
    Row("cool", "slow", "cool", 1, 2),
    Row("cool", "fast", "cool", Fraction(3, 5), 5),
    Row("cool", "fast", "warm", Fraction(2, 5), 4),
    Row("warm", "slow", "cool", HALF, 2),
    Row("warm", "slow", "warm", HALF, 2),
    Row("warm", "fast", "broken", 1, -10),
]
CHAIN = [
    Row("sun", "go", "sun", HALF, 1),
    Row("sun", "go", "rain", HALF, 1),
    Row("rain", "go", "sun", 1, 0),
]


def model_of(rows, **more):
    states = list(dict.fromkeys(name for row in rows for name in (row.state, row.next)))
    return Model("model", MDP.from_rows(states, rows, HALF), **more)


def car_blocks(view, **more):
    figure = Figure(model_of(CAR, **more), Policy((1, 2)), values=[10, 6, 0], values_name="V₀")
    return [panel.blocks for panel in figure.panels(PanelRequest(pair=2, view=view))]


def pictures():
    draft = draft_graph(["a", "idle"], [Row("a", "try", "b", Fraction(9, 10), 1)])
    chain = Figure(model_of(CHAIN)).panels(PanelRequest(view=View.PICTURE))[0].blocks
    diagram, tree = car_blocks(View.ALL_PICTURES)
    return {
        "diagram": "\n\n".join([to_text(diagram, 70), to_ascii_cells(to_text(diagram, 70))]),
        "chain": to_text(chain, 40),
        "draft": to_text([Diagram(draft)], 50),
        "tree": to_text(tree),
        "matrices": to_text(car_blocks(View.PICTURE, in_matrices=True)[0], 100),
        "table": to_text(car_blocks(View.TABLES)[0]),
        "words": to_text(spoken([*diagram, *tree]), 120),
    }


@pytest.mark.parametrize("name", pictures())
def test_a_picture_is_as_in_its_snapshot(name):
    assert_matches_snapshot(f"model-{name}.txt", pictures()[name] + "\n")


def random_rows(random):
    states = [f"s{letter}" for letter in "abcdef"[: random.randint(1, 6)]]
    rows = []
    for state in random.sample(states, random.randint(1, len(states))):
        for action in random.sample(["go", "wait", "jump"], random.randint(1, 3)):
            count = random.randint(1, 3)
            shared = random.choice([None, random.randint(-9, 9)])
            for chance in [[10], [3, 7], [1, 4, 5]][count - 1]:
                reward = random.randint(-9, 9) if shared is None else shared
                rows.append(Row(state, action, random.choice(states), Fraction(chance, 10), reward))
    return states, rows


def rows_read_from(text):
    """Follow each stem from its box out to its lane, along that, and back in by every arrow."""
    lines = [row.ljust(1000) for row in text.splitlines()]
    middle = next(y for y, row in enumerate(lines) if re.search(r"│ +s[a-f] +│", row))
    boxes = {
        x: box[1] for box in re.finditer(r"│ +(\w+) +│", lines[middle]) for x in range(*box.span())
    }

    def words(x, y):
        return re.match(r"[\w .+−]*", lines[y][x + 1 :])[0].replace("−", "-").split()

    def branches(x, y, step):
        """The columns at which the lane turns in, going one way. It passes under other wires."""
        while True:
            x += step
            assert lines[y][x] in "─│┬┴╭╮╰╯"
            if lines[y][x] not in "─│":
                yield x
            if lines[y][x] in "╭╮╰╯":
                return

    for outward, stem, head in ((-1, "┴", "▼"), (1, "┬", "▲")):
        beside = middle + 2 * outward
        for x in (x for x, cell in enumerate(lines[middle + outward]) if cell == stem):
            action, *shared = words(x, beside)
            lane = beside
            while lines[lane][x] == "│":
                lane += outward
            assert lines[lane][x] in "●╭╮╰╯"
            for step in (-1, 1):
                if not leaves(lines[lane], x, step):
                    continue
                for end in branches(x, lane, step):
                    assert all(lines[y][end] == "│" for y in range(beside + outward, lane, outward))
                    assert lines[beside][end] == head
                    *chance, reward = [*words(end, beside), *shared]
                    p = Fraction(chance[0]) if chance else 1
                    yield Row(boxes[x], action, boxes[end], p, int(reward))


def leaves(row, x, step):
    """Whether a lane goes on from a corner or a dot, to the left (−1) or to the right (1)."""
    if row[x] == "●":
        return row[x + step] == "─"
    return row[x] in ("╭╰" if step > 0 else "╮╯")


@pytest.mark.parametrize("seed", range(60))
def test_the_arrows_that_are_drawn_lead_back_to_the_model(seed):
    states, rows = random_rows(Random(seed))
    text = to_text([Diagram(draft_graph(states, rows))], 600)
    assert Counter(rows_read_from(text)) == Counter(rows)


@pytest.mark.parametrize("seed", range(8))
def test_no_picture_is_wider_than_it_is_asked_to_be(seed):
    graph = draft_graph(*random_rows(Random(seed)))
    blocks = [Diagram(graph), BackupTree(graph, 0, "max"), Matrices(graph)]
    for width in (10, 30, 50, 76, 110):
        assert max(map(cell_width, layout(blocks, width))) <= width


def test_a_diagram_that_does_not_fit_gives_way_to_the_tree_and_the_table():
    (blocks,) = car_blocks(View.PICTURE)
    assert "╔" in to_text(blocks, 76) and "leads to" not in to_text(blocks, 76)
    narrow = to_text(blocks, 40)
    assert "╔" not in narrow and "leads to" in narrow and "V₀ 10" in " ".join(narrow.split())


def test_on_paper_each_outcome_has_an_arrowhead_and_names_stay_text():
    graph = draft_graph([], [*CAR, Row("<b>&", "go", "cool", 1, 0)])
    svg = ElementTree.fromstring(Markup().blocks([Diagram(graph, [paragraph("no room")])]))
    assert len(svg.findall(".//polygon")) == len(CAR) + 1
    assert "<b>&" in [text.text for text in svg.findall(".//text")]


def test_a_tree_that_does_not_fit_is_an_outline_with_a_row_for_each_outcome():
    _, tree = car_blocks(View.ALL_PICTURES)
    rows = [" ".join(row.split()) for row in to_text(tree, 30).splitlines()]
    assert rows[0] == "From warm:" and len(rows) == 6
    assert [row.split("→ ")[1] for row in rows if "→" in row] == [
        "cool V₀ 10",
        "warm V₀ 6",
        "broken V₀ 0",
    ]


@pytest.mark.parametrize("width", range(32, 60))
def test_a_narrow_table_breaks_between_outcomes_and_leaves_no_stray_rule(width):
    table, _ = car_blocks(View.TABLES)
    rows = to_text(table, width).splitlines()
    assert all(re.search(r"\w", row) and not re.search("│ │|│$", row) for row in rows)
    if width >= 38:
        assert all(outcome in "".join(rows) for outcome in ("0.6 → cool (5)", "0.4 → warm (4)"))
