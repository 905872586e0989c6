"""Blocks as a screen reader needs them: nothing is said by position or by a symbol alone."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from typing import assert_never

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Bullets,
    Chain,
    ChainStep,
    Code,
    CutShort,
    Diagram,
    Entries,
    Entry,
    Equation,
    EquationStep,
    Heading,
    Line,
    Mark,
    MarkedCell,
    MarkKind,
    Maths,
    Meter,
    Option,
    Options,
    Paragraph,
    Quote,
    Table,
    TableCell,
    line,
    paragraph,
    unstyled,
)
from tui_mdp.content.charts import BarChart, Plot, Trend
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.content.latex.text import inline
from tui_mdp.content.tiles import Grid
from tui_mdp.render.graph_words import graph_words, tree_words
from tui_mdp.render.picture_words import bar_chart_words, grid_words, plot_words
from tui_mdp.render.signs import headed, is_fault

_COLUMNS = {"s": "state", "a": "action"}
_MARKS: dict[MarkKind, str] = {
    "right": "right",
    "wrong": "wrong",
    "retry": "not counted",
    "shown": "shown",
    "helped": "with help",
    "skipped": "skipped",
}


def spoken(blocks: Blocks) -> list[Block]:
    """The blocks as paragraphs, lists, code and equations that make sense when read aloud."""
    return [said for block in blocks for said in _spoken_block(block)]


def _spoken_block(block: Block) -> Blocks:
    match block:
        case Paragraph(spans) | Heading(spans):
            return [Paragraph(_with_faults_named(spans))]
        case Quote(blocks):
            return spoken(blocks)
        case Bullets(items, start):
            return [Bullets([spoken(item) for item in items], start)]
        case Code():
            return [block]
        case Maths(latex):
            return [paragraph(inline(latex))]
        case Equation(left, steps):
            named = [EquationStep(_with_faults_named(s.text), s.approximate) for s in steps]
            return [Equation(_with_faults_named(left), named)]
        case Table():
            return [paragraph("\n".join(_table(block)))]
        case CutShort(shown, total, noun):
            return [paragraph(f"{shown} of {total:,} {noun}")]
        case Grid():
            return [paragraph("\n".join(grid_words(block)))]
        case Chain():
            return [paragraph(_episode(block) if block.start else _rewards(block))]
        case Mark():
            headline = _headline(block)
            return spoken(headed(line(headline), block.message) if headline else block.message)
        case Options(items):
            return [paragraph("\n".join(map(_option, items)))]
        case Entries() | Meter():
            return [paragraph(_cell(block))]
        case Plot():
            return [paragraph("\n".join(plot_words(block)))]
        case Diagram(graph) | Matrices(graph):
            return [paragraph(graph_words(graph))]
        case BackupTree():
            return [paragraph(tree_words(block))]
        case BarChart():
            return [paragraph("\n".join(bar_chart_words(block)))]
        case Trend():
            return [paragraph(block.summary)]
        case _:
            assert_never(block)


def _with_faults_named(spans: Line) -> Line:
    """The spans, with words in place of the style of a fault."""
    pieces = (
        f"[mistake: {unstyled(tuple(group))}]" if faulty else tuple(group)
        for faulty, group in groupby(spans, is_fault)
    )
    return line(*pieces)


def _words(spans: Line) -> str:
    return unstyled(_with_faults_named(spans)).strip()


def _joined(between: str, pieces: Iterable[str]) -> str:
    """The pieces that are not empty, joined."""
    return between.join(filter(None, pieces))


def _headline(mark: Mark) -> str:
    """The mark's headline, and its kind where the headline and the message do not give it."""
    is_bare = not (mark.headline or mark.message)
    if mark.kind == "retry" or is_bare:
        return _joined(" ", [f"{_MARKS[mark.kind].capitalize()}.", mark.headline])
    return mark.headline


def _entry(entry: Entry) -> str:
    text = _words(entry.text)
    return f"{text} ({_MARKS[entry.mark]})" if entry.mark else text


def _option(option: Option) -> str:
    text = _joined(". ", [option.letter, _entry(Entry(option.text, option.mark))])
    return f"{text} (picked)" if option.picked else text


def _meter(meter: Meter) -> str:
    if meter.counted:
        return f"{meter.done:.0f} of {meter.total:.0f}"
    return f"{meter.done / meter.total:.0%}"


def _cell(cell: TableCell) -> str:
    match cell:
        case tuple():
            return _words(cell)
        case MarkedCell(text):
            return f"{_words(text)} (marked)"
        case Mark():
            return _headline(cell)
        case Meter():
            return _meter(cell)
        case Entries(items):
            return _joined(", ", [*map(_entry, items), "and so on" if cell.cut_short else ""])
        case _:
            assert_never(cell)


def _table(table: Table) -> Iterator[str]:
    """A line for each row, which names its columns and repeats a first cell that is implied."""
    names = [_COLUMNS.get(name, name) for name in map(_words, table.header)]
    first = ""
    for row in table.rows:
        cells = list(map(_cell, row))
        if names and cells:
            first = cells[0] = cells[0] or first
        named = zip_longest(names, cells, fillvalue="")
        yield _joined("; " if names else ": ", (_joined(": ", pair) for pair in named if pair[1]))


def _episode(chain: Chain) -> str:
    """A line for each step: from where, by which action, paying what, and to where."""
    origins = [_noted(chain.start, chain.start_note), *(step.state for step in chain.steps)]
    told = "\n".join(map(_step, origins, chain.steps)) or f"in {chain.start}"
    if chain.cut_short:
        told += ", and so on"
    elif chain.next_action:
        told += f", then {chain.next_action}"
    return _joined(":\n", [_words(chain.label), told])


def _step(origin: str, step: ChainStep) -> str:
    arrival = f"to {_noted(step.state, step.note)}" if step.state else ""
    reward = _noted(step.reward, step.weight and f"weight {step.weight}")
    return f"from {origin}: " + _joined(", ", [step.action, f"paying {reward}", arrival])


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _rewards(chain: Chain) -> str:
    """The rewards of an episode that has no states, each with its weight."""
    rewards = [f"{s.reward} (weight {s.weight})" if s.weight else s.reward for s in chain.steps]
    if chain.cut_short:
        rewards.append("and so on")
    return _joined(": ", [_words(chain.label), ", ".join(rewards)])
