"""The words of an author's text, for searching. They are the same at any width, in any medium."""

from collections.abc import Iterator
from typing import assert_never

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Bullets,
    Chain,
    Code,
    CutShort,
    Diagram,
    Entries,
    Equation,
    Heading,
    Mark,
    Maths,
    Meter,
    Options,
    Paragraph,
    Quote,
    Table,
    unstyled,
)
from tui_mdp.content.charts import BarChart, Plot, Trend
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.content.latex.text import inline
from tui_mdp.content.tiles import Grid


def words_of(blocks: Blocks) -> str:
    """The text of blocks that came from Markdown, with a line for each paragraph or table cell."""
    return "\n".join(text for block in blocks for text in _texts(block)).replace("\xa0", " ")


def _texts(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(spans) | Heading(spans):
            yield unstyled(spans)
        case Bullets(items):
            yield from map(words_of, items)
        case Quote(blocks):
            yield words_of(blocks)
        case Code(text):
            yield text
        case Maths(latex):
            yield inline(latex)
        case Table(header, rows):
            cells = (cell for row in (header, *rows) for cell in row)
            yield from (unstyled(cell) for cell in cells if isinstance(cell, tuple))
        case Equation() | Grid() | BarChart() | Chain() | Mark() | Options() | Entries():
            pass  # these are generated
        case Meter() | Plot() | Trend() | Diagram() | BackupTree() | Matrices() | CutShort():
            pass  # and so are these
        case _:
            assert_never(block)
