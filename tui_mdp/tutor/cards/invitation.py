"""Asks for the calculation behind a wrong number that nothing explains."""

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.expr.tree import quantities
from tui_mdp.expr.typed.answers import read_working
from tui_mdp.expr.values import shorten
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.questions.part import Part

INVITED_GUIDE = "the calculation that you used, or a new answer"


def is_invited(cell: Cell) -> bool:
    """Whether the cell's last answer was such a number, and its calculation is yet to be read."""
    return cell.is_open and cell.wrong_events[-1:] == ["unexplained"]


def invitation(answer: str) -> Blocks:
    """The request for the calculation that gave this answer."""
    number = shorten(answer.strip(), 20)
    return [
        paragraph(
            f"How did you get {number}? Type the calculation itself, and I will look for the "
            "place where it goes wrong. Neither the number nor the calculation costs a try."
        )
    ]


def is_calculation(part: Part, text: str) -> bool:
    """Whether the text is arithmetic, as against one number."""
    return any(len(quantities(side)) > 1 for side in read_working(text, part.symbols()))
