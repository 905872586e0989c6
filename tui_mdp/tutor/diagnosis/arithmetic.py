"""Finds a right calculation that is followed by something which it does not equal."""

from collections.abc import Callable, Sequence

from tui_mdp.content.blocks import Span, line
from tui_mdp.expr.tree import Negative, Node, Quantity
from tui_mdp.expr.tree_value import value_of
from tui_mdp.expr.values import shorten
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis.finding import Finding


def miscalculated(
    text: str, sides: Sequence[Node], is_right: Callable[[Number], bool]
) -> Finding | None:
    """The side of an = sign at which a right calculation goes wrong, if there is one."""
    right = [n for n, side in enumerate(sides[:-1]) if is_right(value_of(side))]
    if not right or is_one_number(sides[right[0]]) or not (span := sides[right[-1] + 1].span):
        return None
    quoted = Span(shorten(text[span.start : span.end], 30), "strong")
    words = line("Your calculation is right, but it does not come to the marked ", quoted)
    return Finding(line(words, ". Check the arithmetic, or give just the calculation."), [span])


def is_one_number(node: Node) -> bool:
    """Whether it is a figure, with or without a sign, as against a calculation."""
    return is_one_number(node.inner) if isinstance(node, Negative) else isinstance(node, Quantity)
