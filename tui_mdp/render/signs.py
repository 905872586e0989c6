"""Parts of blocks as lines with signs and arrows, which the renderers share."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Chain,
    CutShort,
    Entries,
    Equation,
    EquationStep,
    Line,
    Mark,
    MarkedCell,
    MarkKind,
    Paragraph,
    Span,
    line,
    paragraph,
)
from tui_mdp.content.charts import Trend
from tui_mdp.content.names import ARROWS
from tui_mdp.content.tiles import Side, Tile
from tui_mdp.render.scales import value_text

_MARKS: dict[MarkKind, Span] = {
    "right": Span("✓", "right"),
    "wrong": Span("✗", "wrong"),
    "retry": Span("↻", "accent"),
    "shown": Span("▸", "accent"),
    "helped": Span("~", "accent"),
    "skipped": Span("–", "muted"),
}
_ARROW_ORDER = ("left", "up", "down", "right")
_ALL_TIED = "•"
AGENT, ROUTE = "◆", "∘"
_BARS = "▁▂▃▄▅▆▇█"


def is_fault(span: Span) -> bool:
    """Whether the span is in the part of a calculation that went wrong."""
    return "fault" in span.style.split()


def headed(head: Line, blocks: Blocks) -> list[Block]:
    """The blocks with `head` in front: within the first of them, if that is a paragraph."""
    if not head:
        return list(blocks)
    if blocks and isinstance(first := blocks[0], Paragraph):
        return [paragraph(head, " ", first.spans), *blocks[1:]]
    return [Paragraph(head), *blocks]


def mark_sign(kind: MarkKind) -> Span:
    """The sign of this kind of mark, in its style."""
    return _MARKS[kind]


def mark_line(mark: Mark) -> Line:
    """The mark's sign and headline, without its message."""
    sign = mark_sign(mark.kind)
    return line(f"{sign.text} {mark.headline}".rstrip(), style=sign.style)


def marked_line(cell: MarkedCell) -> Line:
    """The cell's text, after a pointer."""
    return line(Span("▸", "accent"), cell.text)


def entry_lines(entries: Entries) -> list[Line]:
    """Each entry's text with the sign of its mark, and an ellipsis if there are more."""
    lines = [
        line(entry.text, " ", mark_sign(entry.mark)) if entry.mark else entry.text
        for entry in entries.items
    ]
    return [*lines, line("…")] if entries.cut_short else lines


def cut_short_line(note: CutShort) -> Line:
    """A note such as `12 of 1,200 rows`."""
    return line(f"{note.shown} of {note.total:,} {note.noun}", style="muted")


def signed_step(step: EquationStep) -> Line:
    """The step's text after its sign, = or ≈."""
    return line("≈ " if step.approximate else "= ", step.text)


def equation_sides(equation: Equation) -> tuple[Line, list[Line]]:
    """What comes first, and each later step with its sign. With no left side, a step is first."""
    if equation.left or not equation.steps:
        return equation.left, list(map(signed_step, equation.steps))
    first, *later = equation.steps
    return signed_step(first) if first.approximate else first.text, list(map(signed_step, later))


def arrows_text(actions: Sequence[str], short: bool = False) -> str:
    """An arrow for each move, or a dot if all four tie. If `short`, opposite ones are joined."""
    arrows = "".join(ARROWS[action] for action in _ARROW_ORDER if action in actions)
    if len(arrows) == len(ARROWS):
        return _ALL_TIED
    if short and "←" in arrows and "→" in arrows:
        return arrows.replace("←", "↔").replace("→", "")
    return arrows.replace("↑↓", "↕") if short else arrows


def signed_sides(sides: Sequence[Side]) -> list[Side]:
    """The sides, each with the arrow of its move before its number."""
    return [Side(side.move, ARROWS[side.move] + value_text(side.value)) for side in sides]


def tile_head(tile: Tile) -> str:
    """The tile's label, the agent or its trail, and the arrows of its actions."""
    signs = AGENT if tile.agent else ARROWS.get(tile.trail, "")
    return " ".join(filter(None, [tile.label, signs, arrows_text(tile.actions)]))


class Link(NamedTuple):
    """One node of a chain, with the label of the arrow that leads to it and the note under it."""

    arrow: Line
    node: Line  # empty where an arrow leads to no named state
    note: Line = ()
    arrow_note: Line = ()  # stands under the arrow


def chain_links(chain: Chain) -> list[Link]:
    """The chain's states, joined by their steps. If it has no states, its rewards."""
    if chain.start:
        links = [Link((), line(chain.start), _unless_empty(chain.start_note, "accent"))]
        for step in chain.steps:
            label = f"{step.action}, {step.reward}" if step.action else step.reward
            arrow = line(label, style="strong accent" if step.current else "")
            note = _unless_empty(step.note, "accent")
            weight = _unless_empty(step.weight and f"×{step.weight}", "discount")
            links.append(Link(arrow, _unless_empty(step.state), note, weight))
    else:
        links = [Link((), line(s.reward), _unless_empty(s.weight, "muted")) for s in chain.steps]
    if chain.cut_short:
        links.append(Link((), line("…")))
    elif chain.next_action:
        links[-1] = links[-1]._replace(node=line(links[-1].node, f", then {chain.next_action}"))
    return links


def _unless_empty(text: str, style: str = "") -> Line:
    return line(text, style=style) if text else ()


def trend_line(trend: Trend) -> Line:
    """The caption, a bar for each size, and the summary."""
    drawn = line(Span(f"{trend.caption}  ", "muted"), Span(_bars(trend.sizes), "accent"))
    return line(drawn, f"  {trend.summary}") if trend.summary else drawn


def _bars(sizes: Sequence[float]) -> str:
    """A bar for each size, the tallest for the largest, and a dot for 0."""
    tallest = len(_BARS) - 1
    return "".join(_BARS[int(size / max(sizes) * tallest)] if size else "·" for size in sizes)
