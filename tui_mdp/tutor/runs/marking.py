"""How an exam's answers are marked, and what the paper and the log say of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from tui_mdp.content.blocks import Block, Heading, Mark, Panel, Table, line, paragraph
from tui_mdp.content.numbers import format_short
from tui_mdp.course.calls.table import Record
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.cards.journal import Event, Kind
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.model_rows import ModelPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import Verdict

_KEY_WITHHELD = "Its homework point is still to earn, so this was no try and the key is not shown."
_WORKING_WITHHELD = "The working is not shown, as it would answer homework that you left blank."


@immutable
class MarkedAnswer:
    """The answer to one cell of an exam, with its verdict."""

    cell: Cell
    verdict: Verdict
    carried: bool = False  # wrong, but rightly worked from the learner's own earlier answer

    @property
    def earns(self) -> Fraction:
        """How much it earns of its share of the question's point, from 0 to 1."""
        if self.carried or self.verdict.kind == "right":
            return Fraction(1)
        return self.cell.part.share_right(self.cell.answer)

    @property
    def logged_as(self) -> Kind:
        """The kind of event that the log records for it."""
        if not self.cell.answer:
            return "blank"
        return "right" if self.verdict.kind == "right" else "wrong"


@immutable
class MarkedQuestion:
    """One question of an exam, with its marked answers."""

    place: int  # in the exam
    turn: Turn
    marks: Sequence[MarkedAnswer]  # one for each cell that was asked
    withholds: Literal["", "key", "working"] = ""  # what the paper leaves out

    @property
    def points(self) -> Fraction:
        """The points that it earns, from 0 to 1."""
        return Fraction(sum(mark.earns for mark in self.marks), len(self.marks))

    @property
    def mark(self) -> Mark:
        """How it went, in a word."""
        if self.points == 1:
            return Mark("right", "right")
        if self.points:
            return Mark("wrong", "in part")
        is_answered = any(mark.cell.answer for mark in self.marks)
        return Mark("wrong", "wrong") if is_answered else Mark("skipped", "blank")

    def events(self) -> list[Event]:
        """Return an event to log for each answer. The last has the score, if this was a try."""
        events = [
            Event(
                "",
                "blank" if self.withholds == "key" else mark.logged_as,
                self.turn.cells.index(mark.cell),
                mark.cell.part.kept(mark.cell.answer),
                mark.cell.part.kept(mark.cell.part.answer),
                mistakes=mark.cell.part.mistakes_to_record(mark.verdict),
            )
            for mark in self.marks
        ]
        score = None if self.withholds == "key" else self.points == 1
        return [*events[:-1], replace(events[-1], score=score)]

    def blocks(self, number: int, panels: Sequence[Panel]) -> list[Block]:
        """The question as it was asked beside these panels, the marks, and the working."""
        card, part = self.turn.card, self.turn.cells[0].part
        blocks: list[Block] = [
            Heading(line(f"Question {number}: {format_short(round(self.points, 2))} of 1"))
        ]
        if about := " · ".join(filter(None, [card.title, card.status])):
            blocks.append(paragraph(about, style="strong"))
        for panel in panels:
            blocks += [paragraph(panel.title, style="muted"), *panel.blocks]
        blocks += card.text
        if part.letters:
            options = zip(part.letters, part.options, strict=True)
            blocks.append(Table([], [[line(f"{letter}."), words] for letter, words in options]))
        if self.withholds == "key":
            is_typed = any(mark.cell.answer for mark in self.marks)
            words = "Your answer could not be read." if is_typed else "No answer."
            return [*blocks, Mark("skipped", words, [paragraph(_KEY_WITHHELD)])]
        if self.withholds == "working":
            verdicts = [_comment(mark)[0] for mark in self.marks]
            return [*blocks, *verdicts, paragraph(_WORKING_WITHHELD, style="muted")]
        blocks += [block for mark in self.marks for block in _comment(mark)]
        if not part.is_general_formula and (working := feedback.working(self.turn)):
            blocks += [paragraph("The working:", style="muted"), *working]
        return [*blocks, *card.explain]


def marked(
    questions: Iterable[tuple[int, Turn]],
    own_parts: Callable[[int], Sequence[Part]] = lambda place: (),
) -> list[MarkedQuestion]:
    """Return the questions, marked in order, since one may earn credit from earlier answers.

    `own_parts` gives the parts at an index as they are in any model that the learner has built.
    """
    found, own_values = [], dict[Record, Number]()
    for place, turn in questions:
        verdicts = {
            i: c.part.judge(c.answer, lenient=False) for i, c in enumerate(turn.cells) if c.is_open
        }
        verdicts |= turn.together({i: turn.cells[i].answer for i in verdicts}, verdicts)
        cells = [(turn.cells[i], verdict) for i, verdict in verdicts.items()]
        marks, own_by_label = [], {part.label: part.underlying for part in own_parts(place)}
        own_cells = []
        for cell, verdict in cells:
            carried = verdict.kind == "wrong" and cell.part.follows_from(cell.answer, own_values)
            if own_part := own_by_label.get(cell.part.label):
                answer = cell.part.kept(cell.answer)
                own_cells.append(Cell(own_part, answer=answer))
                is_right = own_part.judge(answer, lenient=False).kind == "right"
                carried |= verdict.kind == "wrong" and (
                    is_right or own_part.follows_from(answer, own_values)
                )
            marks.append(MarkedAnswer(cell, verdict, carried))
        found.append(MarkedQuestion(place, turn, marks))
        own_values |= dict(filter(None, map(own_number, [*turn.cells, *own_cells])))
    return found


def own_number(cell: Cell) -> tuple[Record, Number] | None:
    """The result that a cell asks for, and the learner's value for it."""
    result, number = cell.part.key.result, cell.part.number_in(cell.answer)
    return (result.record, number) if result and number is not None else None


def _comment(mark: MarkedAnswer) -> list[Block]:
    part, answer = mark.cell.part, mark.cell.answer
    if isinstance(part, ModelPart):
        return _comment_on_model(part, mark)
    label = f"{part.label}: " if part.label else ""
    yours, key = (part.kept(text).replace("\n", "; ") for text in (answer, part.answer))
    if mark.verdict.kind == "right":
        return [Mark("right", "Right.", [paragraph(label, key)])]
    if mark.carried:
        note = (
            f"{label}{yours} follows correctly from your own earlier answer. From the right one "
            f"it is {key}."
        )
        return [Mark("right", "Credit.", [paragraph(note)])]
    typed = mark.verdict.marked_typing if mark.verdict.marked else yours
    given = line("You gave ", typed, ". ") if yours else ""
    message = [paragraph(label, given, f"The answer: {key}")]
    said = Mark("wrong", "Not right." if answer else "No answer.", message)
    return [said, *(mark.verdict.message if answer else ())]


def _comment_on_model(part: ModelPart, mark: MarkedAnswer) -> list[Block]:
    """The verdict on a model, with the learner's rows if it is wrong. The working has the key."""
    if mark.verdict.kind == "right":
        return [Mark("right", "Right.")]
    if not mark.cell.answer:
        return [Mark("wrong", "No answer.")]
    said = Mark("wrong", "Not right.", [paragraph("You gave these rows.")])
    return [said, *part.picture(mark.cell.answer), *mark.verdict.message]
