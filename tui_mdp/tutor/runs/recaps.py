"""What a learner has answered so far: in an exam that is still open, and in a walk."""

from collections.abc import Iterable

from tui_mdp.content.blocks import (
    Blocks,
    Line,
    Mark,
    Span,
    Table,
    TableCell,
    line,
)
from tui_mdp.content.numbers import equated
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.runs.summary import question_start

_LONGEST_QUESTION = 160  # characters
_MOST_CELLS = 4  # of a table, in the list of a walk's steps


def exam_answers(turns: Iterable[Turn]) -> Blocks:
    """Return each question in brief, with the answer that it has so far."""
    rows: list[list[TableCell]] = []
    for number, turn in enumerate(turns, 1):
        answers = [line("\n", _answer_in(cell)) for cell in turn.cells if cell.is_open]
        question = Span(question_start(turn, _LONGEST_QUESTION), "muted")
        rows.append([line(str(number), style="muted"), line(question, *answers)])
    return [Table([], rows, "><")] if rows else []


def _answer_in(cell: Cell) -> Line:
    """The answer in a cell, after its label. A lettered option has its words too."""
    part = cell.part
    if not cell.answer:
        return line(f"{part.label or 'Answer'}: ", Span("blank", "accent"))
    picks = part.picks(cell.answer) if part.letters else []
    options = (line(" · ", part.options[index]) for index in picks)
    return line(f"{part.label or 'Answer'}: ", Span(cell.answer, "strong"), *options)


def walk_steps(turns: Iterable[Turn]) -> Blocks:
    """Return the results of a walk's steps in order, each with how it was reached."""
    rows: list[list[TableCell]] = []
    for turn in turns:
        if turn.cells and turn.is_over:
            card, parts = turn.card, turn.card.parts_to_set
            results = [equated(part.label, part.answer) for part in parts[:_MOST_CELLS]]
            more = ["…"] if len(parts) > _MOST_CELLS else []
            stage = card.stages[card.stage] if card.stage < len(card.stages) else ""
            rows.append([_mark(turn), line(stage, style="muted"), line("\n".join(results + more))])
    return [Table([], rows, "<<<")] if rows else []


def _mark(turn: Turn) -> Mark:
    if turn.was_shown:
        return Mark("skipped", "watched") if turn.watched else Mark("wrong", "shown")
    return Mark("right", "right") if turn.score else Mark("helped", "with help")
