import itertools
import random

from rich.cells import cell_len

from tui_mdp.content import blocks as b
from tui_mdp.content.blocks import (
    Bullets,
    Chain,
    ChainStep,
    Equation,
    EquationStep,
    Span,
    Table,
    line,
    paragraph,
    result_step,
    unstyled,
)
from tui_mdp.content.charts import Series
from tui_mdp.content.safe import has_control
from tui_mdp.content.tiles import Tile
from tui_mdp.render.terminal.layout import layout, natural_width, to_text


def lines(*texts):
    return [line(text) for text in texts]


def results(*texts):
    return [result_step(text) for text in texts]


def drawn(width, *blocks):
    return to_text(blocks, width).split("\n")


def test_short_maths_moves_to_the_next_line_whole():
    text = paragraph("We know ", Span("a + b = c", "math"), ". 世界 世界")
    assert drawn(14, text) == ["We know", "a + b = c.", "世界 世界"]


def test_a_fault_has_carets_under_it_in_plain_text():
    text = paragraph("2 + ", Span("1·", "fault"), Span("v", "fault math"))
    assert drawn(80, text) == ["2 + 1·v", "    ^^^"]


def test_blank_lines_come_only_between_blocks():
    equation = Equation(line("x"), results("1"))
    tight = Bullets([[paragraph("a")], [paragraph("b")]], start=9)
    loose = Bullets([[paragraph("c"), paragraph("d")], [paragraph("e")]])
    assert to_text([equation, equation, paragraph(), tight, loose, paragraph("f\n\n")]) == (
        "x = 1\nx = 1\n\n 9. a\n10. b\n\n• c\n\n  d\n\n• e\n\nf"
    )


def test_equation_steps_align_share_a_line_or_wrap():
    steps = results("3 + 0.9·(1/4·24.09 + 3/4·25.91) − 0", "3 + 22.91", "≈ 25.91")
    assert drawn(42, Equation(line("v₂"), steps)) == [
        "v₂ = 3 + 0.9·(1/4·24.09 + 3/4·25.91) − 0",
        "   = 3 + 22.91 ≈ 25.91",
    ]
    assert drawn(26, Equation(line("v₂"), steps[:1])) == [
        "v₂ = 3 + 0.9·(1/4·24.09",
        "     + 3/4·25.91) − 0",
    ]
    assert drawn(80, Equation((), results("1 + 2", "3"))) == ["1 + 2 = 3"]


def test_the_widest_column_of_a_table_wraps():
    table = Table(lines("s", "V", "why"), [lines("1", "24.09", "it is cheap to stay")], "<>")
    assert drawn(22, table) == ["s      V  why", "1  24.09  it is cheap", "          to stay"]
    assert layout([table], 80)[0][0] == Span("s", "muted")
    assert natural_width([table, paragraph("word " * 4)]) == 29
    assert natural_width([paragraph("word " * 40)]) == 30


def test_a_table_with_too_many_columns_continues_below():
    table = Table(lines("k", "a", "b", "c"), [lines("1", "0.25", "0.50", "0.75")])
    assert drawn(14, table) == ["k  a     b", "1  0.25  0.50", "", "k  c", "1  0.75"]


def test_chains_align_and_continue():
    first = Chain(line("E1"), [ChainStep("+1", state="b"), ChainStep("0", state="c")], "a")
    second = Chain(line("Long"), [ChainStep("+10", state="c")], "bbb")
    assert drawn(80, first, second) == ["E1     (a)  ─+1─→ (b) ─0→ (c)", "Long  (bbb) ─+10→ (c)"]
    assert drawn(18, first) == ["E1  (a) ─+1→ (b)", "     ─0→ (c)"]


def test_chains_of_one_length_share_a_row_of_weights():
    chain = Chain(line("E"), [ChainStep("5", weight="1"), ChainStep("7", weight="0.9")])
    assert drawn(80, chain, chain) == ["E  (5) → (7)", "E  (5) → (7)", "    1    0.9"]
    assert drawn(10, chain) == ["E  (5)", "    1", "    → (7)", "      0.9"]


def test_a_column_makes_room_for_the_pointer_of_a_marked_cell():
    table = Table(lines("a"), [[b.MarkedCell(line("go"))], lines("stay")])
    assert drawn(80, table) == [" a", "▸go", " stay"]


class RandomBlocks:
    """Random blocks, in which every word holds a letter that is used nowhere else."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.letters = map(chr, itertools.count(0x4E00))
        self.used = set()

    def word(self):
        self.used.add(letter := next(self.letters))
        extras = ["", "", "ab", "x" * 25, "e\u0301", "\x1b[2J", "\n", "\t", " + ", "(", "❤\ufe0f"]
        return self.rng.choice(extras) + letter + self.rng.choice([*extras, "\u200d", "·"])

    def some(self, make, most=4):
        return [make() for _ in range(self.rng.randint(0, most))]

    def line(self):
        styles = ["", "math", "fault", "strong"]
        return tuple(self.some(lambda: Span(self.word() + " ", self.rng.choice(styles)), 3))

    def step(self):
        return ChainStep(self.word(), self.word(), self.word())

    def lines(self):
        return self.some(self.line)

    def blocks(self, depth=0):
        makers = [
            lambda: b.Paragraph(self.line()),
            lambda: b.Heading(self.line()),
            lambda: b.Code(unstyled(self.line())),
            lambda: b.Maths(r"\sum_{s'} \frac{a+b}{c} + \gamma V(s')"),
            lambda: Equation(self.line(), self.some(lambda: EquationStep(self.line()))),
            lambda: Table(self.lines(), self.some(self.lines), self.rng.choice(["", "><^"])),
            lambda: Chain(self.line(), self.some(self.step), self.word()),
            lambda: b.Grid(self.some(lambda: [Tile("−10", heat=self.rng.random())])),
            lambda: b.Options(
                self.some(lambda: b.Option(self.line(), "a")), self.rng.random() < 0.5
            ),
            lambda: b.Entries(self.some(lambda: b.Entry(self.line(), "right"))),
            lambda: b.Mark("wrong", self.word(), [b.Paragraph(self.line())]),
            lambda: b.Trend(self.word(), [3, 1, 0], self.word()),
            lambda: b.Meter(1, 3, counted=True),
            lambda: b.Plot("Error", [Series("mine", [3, 1, 0])], "k"),
            lambda: b.Quote(self.blocks(depth + 1)),
            lambda: Bullets(
                self.some(lambda: self.blocks(depth + 1), 2), self.rng.choice([None, 1, 10**9])
            ),
        ]
        return self.some(lambda: self.rng.choice(makers[: -2 if depth > 3 else None])())


def test_random_blocks_keep_to_the_width_and_lose_nothing():
    for seed in range(600):
        maker = RandomBlocks(seed)
        blocks = maker.blocks()
        width = maker.rng.choice([10, 11, 13, 20, 38, 80])
        rows = [unstyled(spans) for spans in layout(blocks, width)]
        assert all(cell_len(row) <= width for row in rows), seed
        assert maker.used <= set("".join(rows)), seed
        assert not any(has_control(row) or "\n" in row or "\t" in row for row in rows), seed
        assert not rows or rows[-1].strip(), seed


def test_nothing_but_prose_wraps_at_the_natural_width():
    for seed in range(300):
        blocks = [x for x in RandomBlocks(seed).blocks() if isinstance(x, Table | Chain | Equation)]
        assert to_text(blocks, natural_width(blocks)) == to_text(blocks, 5000), seed


def test_a_wrapped_cell_of_entries_ends_no_row_with_a_rule():
    outcomes = b.Entries([b.Entry(line("0.6 → cool")), b.Entry(line("0.4 → warm"))])
    table = Table([], [[line("fast"), outcomes]], ruled=True)
    assert [row.count("│") for row in drawn(40, table)] == [2]
    assert [row.count("│") for row in drawn(22, table)] == [1, 1]
