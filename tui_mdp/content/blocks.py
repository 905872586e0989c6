"""Blocks: content that is built once, and that each renderer draws in its own way.

A block says what is to be shown, and never how wide. A span's style is a space-separated set of
roles, which each view maps to its own look:

- `strong`, `emphasis`, `code`, `math`, `muted`, `accent`, `right` and `wrong`;
- a quantity's: `reward`, `cost`, `probability`, `value`, `discount`, `rate` and `count`;
- `fault`, for the part of a calculation that went wrong.

The terminal renderer adds `title`, `selected`, `faint`, and the backgrounds and gaps of tiles.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_mdp.content.charts import BarChart, Plot, Trend
from tui_mdp.content.graphs import BackupTree, Graph, Matrices
from tui_mdp.content.tiles import Grid
from tui_mdp.immutable import immutable


class Span(NamedTuple):
    """A piece of text in one style."""

    text: str
    style: str = ""
    latex: str = ""  # the source of inline maths, for views that can typeset it


Line = tuple[Span, ...]


def line(*parts: str | Span | Line, style: str = "") -> Line:
    """Join text, spans and lines into one line. `style` applies to the bare text."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part, style))
        elif isinstance(part, Span):
            spans.append(part)
        else:
            spans.extend(part)
    return tuple(spans)


def unstyled(spans: Line) -> str:
    """The text of the spans, without their styles."""
    return "".join(span.text for span in spans)


@immutable
class Paragraph:
    """Running text."""

    spans: Line  # "\n" in a span is a hard break


def paragraph(*parts: str | Span | Line, style: str = "") -> Paragraph:
    """A paragraph of these parts, which are joined as by `line`."""
    return Paragraph(line(*parts, style=style))


@immutable
class Heading:
    """The title of what follows."""

    spans: Line


@immutable
class Bullets:
    """A list, with bullets or numbers."""

    items: Sequence[Blocks]
    start: int | None = None  # the first number of a numbered list


@immutable
class Quote:
    """Blocks that are set off from the rest, such as a quotation or a hint."""

    blocks: Blocks
    tight: bool = False  # with no blank lines between its blocks


@immutable
class Code:
    """Text whose spaces and line breaks are kept as they are."""

    text: str


@immutable
class Maths:
    """A formula that is displayed on lines of its own."""

    latex: str


@immutable
class EquationStep:
    """What follows one of an equation's signs."""

    text: Line
    approximate: bool = False  # whether its sign is ≈


def result_step(result: str, style: str = "") -> EquationStep:
    """The step that states a result, given as `format_result` writes it."""
    return EquationStep(line(result.removeprefix("≈ "), style=style), result.startswith("≈ "))


@immutable
class Equation:
    """A line of working: `left = step = step …`. The left side may be empty."""

    left: Line
    steps: Sequence[EquationStep]
    latex: Sequence[str] = ()  # the first steps again, for a medium that can typeset them


MarkKind = Literal["right", "wrong", "retry", "shown", "helped", "skipped"]


@immutable
class Mark:
    """How an answer or an action turned out. `retry` is for an answer that was not counted."""

    kind: MarkKind
    headline: str = ""  # such as "Not right.", with no sign: each medium has its own
    message: Blocks = ()  # a mark in a table's cell has none


@immutable
class Option:
    """One of the things that a learner may pick."""

    text: Line
    letter: str = ""  # what to type for it, if that is not its text
    picked: bool = False
    mark: Literal["right", "wrong"] | None = None


@immutable
class Options:
    """The options of a question, and which of them are picked or marked."""

    items: Sequence[Option]
    several: bool = False  # whether more than one may be picked
    closed: bool = False  # whether picking is over


@immutable
class Entry:
    """A short item that is read as a whole, such as `V(1) = 3`, and its mark if it has one."""

    text: Line
    mark: MarkKind | None = None


@immutable
class Entries:
    """A list of short items, which may stand side by side."""

    items: Sequence[Entry]
    cut_short: bool = False  # whether there are more than these


@immutable
class Meter:
    """How much of a total is done: unaided, with help, or only by being shown."""

    unaided: float
    total: float = 1
    helped: float = 0
    shown: float = 0
    counted: bool = False  # whether these are numbers of things, and are stated as such

    @property
    def done(self) -> float:
        """The amount that is done, with help or without."""
        return self.unaided + self.helped


@immutable
class MarkedCell:
    """The cell by which a table's row is marked, such as the action that a policy takes."""

    text: Line


TableCell = Line | MarkedCell | Mark | Meter | Entries


@immutable
class Table:
    """Rows of cells under an optional header."""

    header: Sequence[Line]  # empty for a table with no header
    rows: Sequence[Sequence[TableCell]]
    align: str = ""  # "<", ">" or "^" for each column; left where it says nothing
    ruled: bool = False  # whether lines part its columns, lest two numbers be read as one


@immutable
class CutShort:
    """A note that the table or the chains before it show only some of what there is."""

    shown: int
    total: int
    noun: str  # in the plural


@immutable
class ChainStep:
    """One time step of an episode. What is not known of it is left empty."""

    reward: str
    action: str = ""
    state: str = ""  # the one that it leads to
    weight: str = ""  # the discount on its reward
    current: bool = False
    note: str = ""  # about the state that it leads to


@immutable
class Chain:
    """An episode, step by step. With no `start`, only its rewards are known."""

    label: Line
    steps: Sequence[ChainStep]
    start: str = ""
    next_action: str = ""  # chosen in the last state, and not yet taken
    cut_short: bool = False  # whether it has more steps than these
    start_note: str = ""  # about its first state


@immutable
class Diagram:
    """A model's state diagram, and the blocks that take its place where it does not fit."""

    graph: Graph
    stand_in: Blocks = ()


Block = (
    Paragraph
    | Heading
    | Bullets
    | Quote
    | Code
    | Maths
    | Equation
    | Table
    | CutShort
    | Grid
    | Chain
    | Mark
    | Options
    | Entries
    | Meter
    | Plot
    | BarChart
    | Trend
    | Diagram
    | BackupTree
    | Matrices
)
Blocks = Sequence[Block]


@immutable
class Panel:
    """A titled box of blocks that is pinned beside a page, such as the model's table."""

    title: str
    blocks: Blocks

    @property
    def is_cut_short(self) -> bool:
        """Whether it leaves out rows, outcomes, episodes or steps."""
        stand_ins = (block.stand_in for block in self.blocks if isinstance(block, Diagram))
        blocks = [*self.blocks, *(block for stand_in in stand_ins for block in stand_in)]
        tables = (block for block in blocks if isinstance(block, Table))
        cells = (cell for table in tables for row in table.rows for cell in row)
        return any(
            isinstance(part, CutShort) or (isinstance(part, Chain | Entries) and part.cut_short)
            for part in (*blocks, *cells)
        )
