import pytest

from tui_mdp.content.blocks import (
    Chain,
    ChainStep,
    Entries,
    Entry,
    Mark,
    MarkedCell,
    Maths,
    Meter,
    Option,
    Options,
    Span,
    Table,
    line,
    paragraph,
)
from tui_mdp.content.charts import Plot, Series, Trend
from tui_mdp.content.tiles import Grid, Tile
from tui_mdp.render.speech import spoken
from tui_mdp.render.terminal.layout import to_text


def lines(*texts):
    return [line(text) for text in texts]


@pytest.mark.parametrize(
    ("block", "said"),
    [
        (
            Grid([[Tile(wall=True), Tile("+1")], [Tile("S", ["up", "right"], "0.5"), Tile()]]),
            "A grid 2 wide and 2 high, from the top row down. Cells are (x,y).\n"
            "(1,2) wall; (2,2) marked +1.\n"
            "(1,1) marked S, up or right, value 0.5; (2,1) open.",
        ),
        (
            Table(lines("s", "a", "r"), [lines("low", "fish", "3"), lines("", "rest", "")]),
            "state: low; action: fish; r: 3\nstate: low; action: rest",
        ),
        (
            Chain(line("E"), [ChainStep("2", "go", "b"), ChainStep("−1", "stay")], "a"),
            "E:\nfrom a: go, paying 2, to b\nfrom b: stay, paying −1",
        ),
        (
            Chain(line("E"), [ChainStep("5", weight="γ⁰"), ChainStep("7", weight="γ¹")]),
            "E: 5 (weight γ⁰), 7 (weight γ¹)",
        ),
        (Maths(r"\frac{1}{1 - \gamma}"), "1/(1 − γ)"),
        (Mark("wrong", "Not right."), "Not right."),
        (paragraph("~ 3 is an author's own text"), "~ 3 is an author's own text"),
        (Trend("Error by sweep", [8, 4, 1, 0]), ""),
        (Mark("retry", message=[paragraph("Give a number.")]), "Not counted. Give a number."),
        (Mark("shown", message=[paragraph("It is 3.")]), "It is 3."),
        (paragraph("2 + ", Span("1·", "fault"), Span("v", "fault math")), "2 + [mistake: 1·v]"),
        (Entries([Entry(line("V = 1"), "right"), Entry(line("W = ?"))]), "V = 1 (right), W = ?"),
        (
            Options([Option(line("up"), "a", mark="wrong"), Option(line("down"), "b")]),
            "a. up (wrong)\nb. down",
        ),
        (
            Table(
                lines("a", "done"), [[MarkedCell(line("go")), Meter(1, 4, helped=1, counted=True)]]
            ),
            "action: go (marked); done: 2 of 4",
        ),
        (
            Plot("Error", [Series("mine", [4, 2, 1])], "sweeps"),
            "A plot against sweeps: Error.\nmine: 4 at 0, ending with 1 at 2.",
        ),
    ],
)
def test_nothing_is_said_by_layout_alone(block, said):
    assert to_text(spoken([block])) == said
