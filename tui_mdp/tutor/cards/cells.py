"""Where each part of a question stands, and which parts a typed answer is meant for."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tui_mdp.content.blocks import Blocks
from tui_mdp.expr.typed.answers import MAX_LENGTH, Unreadable
from tui_mdp.expr.typed.lists import is_bracketed, split_label, splittings
from tui_mdp.expr.values import shorten
from tui_mdp.tutor.cards.journal import Kind
from tui_mdp.tutor.questions.forms import RowsForm
from tui_mdp.tutor.questions.labels import is_general, matching, with_cells
from tui_mdp.tutor.questions.part import Part

_MAX_TABLE_LENGTH = 20 * MAX_LENGTH
_DECIMAL_COMMA = re.compile(r"[-−]?\d+,\d+")
_MOST_LISTED = 8  # labels in a message


@dataclass(eq=False)
class Cell:
    """One part of a question, with the learner's answer, wrong tries and hints."""

    part: Part
    status: Literal["open", "right", "shown", "given"] = "open"
    answer: str = ""  # the last one checked
    draft: str = ""  # what is in the answer box
    logged_draft: str = ""  # what was in it when the log last heard of the cell
    hints: int = 0
    tried: list[str] = field(default_factory=list)  # the wrong answers and the near misses
    wrong_events: list[Kind] = field(default_factory=list)  # how each wrong answer was logged

    @property
    def tries(self) -> int:
        """How many tries its wrong answers have cost."""
        return self.wrong_events.count("wrong")

    @property
    def was_wrong(self) -> bool:
        """Whether it has had a wrong answer, even one that cost no try."""
        return bool(self.wrong_events)

    @property
    def awaits_mending(self) -> bool:
        """Whether its last answer was wrong and still stands. An edit replaces a whole model."""
        is_edited = isinstance(self.part.form, RowsForm) and self.draft != self.answer
        return self.is_open and self.was_wrong and not is_edited

    @cached_property
    def generated_hints(self) -> list[Blocks]:
        """The part's hints. They are slow to write, and every key press counts them."""
        return self.part.hints()

    @property
    def is_open(self) -> bool:
        """Whether it is still to be answered."""
        return self.status == "open"

    @property
    def settled(self) -> str:
        """The answer to go on from: the learner's if it is right, as it may be one of a tie."""
        return self.answer if self.status == "right" else self.part.answer


def addressed(cells: Sequence[Cell], text: str, focus: int | None) -> dict[int, str]:
    """Return each answer in the text, by its cell. With no focus, every open cell needs one.

    An answer with a label goes to the cell that the label names, and the rest go in order.
    Text that is all for other cells is taken out of the draft of the cell in focus.
    The text may also hold the zeros of terminal states, which the table does not ask for.
    """
    first, whole = cells[0].part, list(cells)
    if len(cells) > 1 or (first.terminals and not first.is_one_answer(text)):
        for position, terminal in first.terminals:
            whole.insert(position, Cell(terminal, "given"))
    try:
        answers = _addressed(whole, text, None if focus is None else whole.index(cells[focus]))
    except Unreadable:
        if len(cells) > 1:
            raise
        return {0: text}  # the part can say better what is wrong with it
    by_cell = {whole[index]: answer for index, answer in answers.items()}
    for cell, answer in by_cell.items():
        if cell not in cells and cell.part.judge(answer, lenient=False).kind != "right":
            cause = f"{cell.part.label} is {cell.part.answer}, as that state is terminal."
            raise Unreadable(f"{cause} Give that, or leave it out.")
    open_ = ((index, cell) for index, cell in enumerate(cells) if cell.is_open or len(cells) == 1)
    return {index: by_cell[cell] for index, cell in open_ if cell in by_cell}


def _addressed(cells: Sequence[Cell], text: str, focus: int | None) -> dict[int, str]:
    """Each answer in the text by its cell, be that open or not."""
    if len(cells) == 1:
        return {0: text}
    if len(text) > _MAX_TABLE_LENGTH:
        raise Unreadable("That is too long. Answer one cell at a time.")
    open_ = [index for index, cell in enumerate(cells) if cell.is_open]
    asked = [index for index, cell in enumerate(cells) if cell.status != "given"]
    orders = {len(order): order for order in (list(range(len(cells))), asked, open_)}
    part = cells[next(iter(open_), 0) if focus is None else focus].part
    items = _items(cells, part, text, orders.keys())
    labelled, unlabelled = _by_label(cells, part, items)
    if not unlabelled:
        answers = labelled
    elif len(items) == 1 and focus is not None:
        return {focus: text}
    elif len(items) == 1 and len(open_) == 2 and _DECIMAL_COMMA.fullmatch(text.strip()):
        raise Unreadable(f"{text.strip()} could be one number or two. Put ; between two answers.")
    else:
        places = [index for index in orders.get(len(items), []) if index not in labelled]
        if len(places) != len(unlabelled):
            raise _miscounted(cells, open_)
        answers = labelled | dict(zip(places, unlabelled, strict=True))
    if focus is None and not set(open_) <= set(answers):
        raise _miscounted(cells, open_)
    if not set(open_) & set(answers):
        raise Unreadable(f"That is already settled. Still to answer: {_listed(cells, open_)}.")
    if focus is not None and focus not in answers and cells[focus].draft == text:
        cells[focus].draft = ""
    return answers


def _items(cells: Sequence[Cell], part: Part, text: str, sizes: Container[int]) -> list[str]:
    """The text as one answer, or else as a list: all labelled, or of one of these sizes."""
    by_semicolon, *others = splittings(text)
    lists = [items for items in (by_semicolon, *others) if len(items) > 1]
    labels = [cell.part.label for cell in cells]
    for items in lists:
        if paired := _paired_with_labels(items, part, labels):
            return paired
        typed = [split_label(item)[0] for item in items]
        if all(typed) and (
            items is by_semicolon
            or ", ".join(items) in text
            or all(_cells_named(label, part, labels) for label in typed)
        ):
            return items
    is_list = len(by_semicolon) > 1 or is_bracketed(text)
    if not is_list and part.is_one_answer(split_label(text)[1]):
        return [text]
    if fitting := next((items for items in lists if len(items) in sizes), None):
        return fitting
    return lists[0] if is_list and lists else by_semicolon


def _paired_with_labels(items: Sequence[str], part: Part, labels: Sequence[str]) -> list[str]:
    """The labelled answers in `town 1.8; bay 2`, if the items are labels and answers in turn."""
    names, answers = items[::2], items[1::2]
    are_labels = all(
        not split_label(name)[0]
        and not part.is_one_answer(name)
        and len(_cells_named(name, part, labels)) == 1
        for name in names
    )
    if are_labels and len(names) == len(answers) and all(map(part.is_one_answer, answers)):
        return [f"{name} = {answer}" for name, answer in zip(names, answers, strict=True)]
    return []


def _cells_named(typed: str, part: Part, labels: Sequence[str]) -> list[int]:
    """The indexes of the labels that the typed one fits. A map's letter stands for its cell."""
    letters = part.key.result.model.cell_letters if part.key.result else {}
    by_cell = [with_cells(label, letters) for label in labels]
    return matching(typed, labels) or matching(with_cells(typed, letters), by_cell)


def _by_label(
    cells: Sequence[Cell], part: Part, items: Sequence[str]
) -> tuple[dict[int, str], list[str]]:
    """The answers whose labels name a cell, by that cell, and then the other answers."""
    labels = [cell.part.label for cell in cells]
    labelled: dict[int, str] = {}
    unlabelled = []
    for item in items:
        typed, answer = split_label(item)
        places = _cells_named(typed, part, labels) if typed else []
        if len(places) == 1:
            if places[0] in labelled:
                raise Unreadable(f"{labels[places[0]]} is given twice. Give it once.")
            labelled[places[0]] = answer
        elif not typed or is_general(typed, part.label) or part.is_one_answer(typed):
            unlabelled.append(item)
        else:
            cause = "could mean more than one cell" if places else "is not asked for here"
            listed = _listed(cells, places or range(len(cells)))
            raise Unreadable(f"“{shorten(typed, 30)}” {cause}. Use one of: {listed}.")
    return labelled, unlabelled


def _listed(cells: Sequence[Cell], places: Sequence[int]) -> str:
    labels = "; ".join(cells[index].part.label for index in places[:_MOST_LISTED])
    return f"{labels}; …" if len(places) > _MOST_LISTED else labels


def _miscounted(cells: Sequence[Cell], open_: Sequence[int]) -> Unreadable:
    if len(open_) == 1:
        return Unreadable(f"Give one answer, for {_listed(cells, open_)}.")
    return Unreadable(f"Give {len(open_)} answers, with ; between them: {_listed(cells, open_)}.")
