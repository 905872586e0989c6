"""The pictures of a model, and what takes their place in a width that they do not fit."""

from collections.abc import Callable
from itertools import zip_longest

from tui_mdp.content.blocks import Block, Blocks, Diagram, Line, paragraph
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.render.drawing.diagram import diagram_drawing, wanted_width
from tui_mdp.render.drawing.matrices import matrices_drawing
from tui_mdp.render.drawing.shapes import Drawing
from tui_mdp.render.drawing.tree import tree_drawing, tree_outline
from tui_mdp.render.graph_words import graph_words, tree_words
from tui_mdp.render.terminal.drawings import drawing_lines
from tui_mdp.render.terminal.spans import cell_width, drawable, gap, padded, trimmed

Layout = Callable[[Blocks, int], list[Line]]
_BETWEEN = 4  # columns between blocks that stand side by side
_WIDEST_WANTED = 108  # a wider diagram asks only for the room that its stand-in needs


def diagram_lines(diagram: Diagram, width: int, layout: Layout) -> list[Line]:
    """The diagram in the middle of the width, or else its stand-in, or else its words."""
    if drawing := diagram_drawing(diagram.graph, width):
        return _centred(drawing, width)
    return _side_by_side(diagram.stand_in or [paragraph(graph_words(diagram.graph))], width, layout)


def diagram_width(diagram: Diagram, natural_width: Callable[[Blocks], int]) -> int:
    """The width that the diagram asks for."""
    wanted = wanted_width(diagram.graph)
    return natural_width(diagram.stand_in) if wanted > _WIDEST_WANTED else wanted


def tree_lines(tree: BackupTree, width: int, layout: Layout) -> list[Line]:
    """The tree, or else its outline, or its words if both are too wide."""
    drawing = tree_drawing(tree)
    if drawing.width <= width:
        return drawing_lines(drawing)
    outline = [drawable(row) for row in tree_outline(tree)]
    if max(map(cell_width, outline)) <= width:
        return outline
    return layout([paragraph(tree_words(tree))], width)


def matrices_lines(matrices: Matrices, width: int, layout: Layout) -> list[Line]:
    """The matrices, or the model's words if one of them is too wide."""
    if drawing := matrices_drawing(matrices, width):
        return drawing_lines(drawing)
    return layout([paragraph(graph_words(matrices.graph))], width)


def is_too_wide(block: Block, width: int) -> bool:
    """Whether this is a picture of a model that cannot be drawn in the width."""
    if isinstance(block, Diagram):
        return not diagram_drawing(block.graph, width)
    return isinstance(block, Matrices) and not matrices_drawing(block, width)


def _centred(drawing: Drawing, width: int) -> list[Line]:
    return [gap((width - drawing.width) // 2) + row for row in drawing_lines(drawing)]


def _side_by_side(blocks: Blocks, width: int, layout: Layout) -> list[Line]:
    """Each block to the right of the one before if it fits there, and otherwise below it."""
    done: list[Line] = []
    band: list[Line] = []
    for block in blocks:
        rows = [trimmed(row) for row in layout([block], width)]
        start = max(map(cell_width, band), default=0) + _BETWEEN
        if band and start + max(map(cell_width, rows), default=0) <= width:
            band = [padded(a, start) + b for a, b in zip_longest(band, rows, fillvalue=())]
        else:
            done, band = [*done, *band, ()] if band else done, rows
    return done + band
