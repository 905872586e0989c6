"""Where each part of a question stands, and which parts a typed answer is meant for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tui_mdp.expr.names import match_name
from tui_mdp.expr.typed import Unreadable
from tui_mdp.tutor.questions.part import Part


@dataclass(eq=False)
class Cell:
    part: Part
    status: Literal["open", "right", "shown", "given"] = "open"
    answer: str = ""  # the last one checked
    draft: str = ""  # what is in the answer box
    tries: int = 0  # wrong ones
    hints: int = 0

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def settled(self) -> str:
        """The answer to go on from: the learner's if it is right, as it may be one of a tie."""
        return self.answer if self.status == "right" else self.part.answer


def _labelled(text: str, labels: list[str]) -> int | None:
    """By the whole label or, as `V(warm)` and `warm` mean `V₂(warm)`, by what is in brackets."""
    for typed, names in ((text, labels), (_subject(text), list(map(_subject, labels)))):
        if (name := match_name(typed, names)) and names.count(name) == 1:
            return names.index(name)
    return None


def _subject(label: str) -> str:
    return label.strip().split("(", 1)[-1].removesuffix(")")


def addressed(cells: Sequence[Cell], text: str, focus: int | None) -> dict[int, str]:
    """Each piece of the text, by its cell. With no focus, every open cell must have one."""
    open_ = [index for index, cell in enumerate(cells) if cell.is_open]
    pieces = [piece.strip() for piece in text.strip().removesuffix(";").split(";")]
    if len(cells) == 1 or (len(pieces) == 1 and focus is not None):
        return {focus or 0: text}
    labels = [cell.part.label for cell in cells]
    named = (_labelled(piece.partition("=")[0], labels) for piece in pieces if "=" in piece)
    labelled = [index for index in named if index is not None]
    asked = [index for index, cell in enumerate(cells) if cell.status != "given"]
    for order in (labelled, open_, asked, range(len(cells))):
        if len(order) == len(pieces) and set(open_) <= set(order):
            return {i: piece for i, piece in zip(order, pieces, strict=True) if cells[i].is_open}
    wanted = "; ".join(labels[index] for index in open_)
    raise Unreadable(f"Give {len(open_)} answers, with ; between them: {wanted}.")
