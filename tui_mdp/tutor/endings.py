"""What is said at the end of a run, and where the learner can go from there."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from textwrap import shorten

from tui_mdp.text.blocks import (
    Block,
    Blocks,
    Heading,
    Line,
    Paragraph,
    Span,
    Table,
    line,
    paragraph,
    unstyled,
)
from tui_mdp.text.numbers import brief, count
from tui_mdp.tutor import feedback
from tui_mdp.tutor.exam import Exam, Mark
from tui_mdp.tutor.run import Run
from tui_mdp.tutor.turn import Turn
from tui_mdp.tutor.tutor import Sequel


@dataclass(frozen=True)
class Ending:
    title: str
    text: Blocks
    sequels: Sequence[Sequel] = ()
    suggested: int = 0


def ending_of(run: Run) -> Ending:
    if isinstance(run, Exam):
        return _marked_paper(run) if run.plan.finished else _overview(run)
    if run.plan.mode == "walk":
        again = Sequel("Try a new problem", run.tutor.drill)
        return Ending(
            "Walk complete", [paragraph("You have been through the whole of it.")], [again]
        )
    turns = {index: run.reel(index).turns[0] for index in range(len(run.plan.items))}
    asked = {index: turn for index, turn in turns.items() if turn.cells}
    right = sum(turn.score is True for turn in asked.values())
    text: list[Block] = []
    if asked:
        text += [
            paragraph(Span(f"{right} of {len(asked)}", "strong"), " right first time, unaided.")
        ]
        text += [Table([], [[_outcome(turn), line(_gist(turn))] for turn in asked.values()])]
    missed = _retry(run, [index for index, turn in asked.items() if not turn.score])
    if run.plan.mode != "lesson":
        return Ending("Summary", text, missed)
    left = run.unanswered()
    back = (
        [Sequel(f"Go back to the {len(left)} not finished", partial(run.go_to, left[0]))]
        if left
        else []
    )
    after = run.tutor.lesson_after(run.plan.name)
    onward = (
        [Sequel(f"Next lesson: {after.title}", partial(run.tutor.learn, after.path))]
        if after
        else []
    )
    return Ending("End of the lesson" if left else "Lesson complete", text, back + onward + missed)


def _retry(run: Run, missed: list[int]) -> list[Sequel]:
    items = [run.plan.items[index] for index in missed]
    return [
        Sequel(f"Retry the ones I missed ({len(items)})", partial(run.tutor.retry, items))
    ] * bool(items)


def _outcome(turn: Turn) -> Line:
    if turn.score:
        return line("✓ right", style="right")
    if turn.score is None:
        return line("– skipped", style="muted")
    helped = turn.is_over and not turn.was_shown
    return line("~ with help", style="accent") if helped else line("✗ missed", style="wrong")


def _gist(turn: Turn) -> str:
    paragraphs = [block for block in turn.card.text if isinstance(block, Paragraph)]
    words = turn.card.title or (unstyled(paragraphs[-1].spans) if paragraphs else "A question")
    return shorten(words, 56, placeholder=" …")


def _standing(turn: Turn) -> str:
    cells = [cell for cell in turn.cells if cell.is_open]
    if not all(cell.answer for cell in cells):
        return "BLANK"
    verdicts = (cell.part.judge(cell.answer, lenient=False) for cell in cells)
    return "UNCLEAR" if any(verdict.kind == "retry" for verdict in verdicts) else "answered"


def _overview(exam: Exam) -> Ending:
    sequels, blanks = list[Sequel](), list[int]()
    for number, (index, turn) in enumerate(exam.questions(), 1):
        standing = _standing(turn)
        blanks += [len(sequels)] * (standing != "answered")
        label = f"{number:>2}. {standing:8}  {_gist(turn)}"
        sequels.append(Sequel(label, partial(exam.go_to, index)))
    blank = len(blanks)
    state = (
        f"{count(blank, 'question')} still to answer." if blank else "Every question has an answer."
    )
    text = [paragraph(f"{state} Go back to any of them, or hand in to be marked.")]
    return Ending(
        "Your paper",
        text,
        [*sequels, Sequel("Hand in", exam.hand_in)],
        min(blanks, default=len(sequels) - 1),
    )


def _share(marks: list[Mark]) -> Fraction:
    return Fraction(sum(mark.earns for mark in marks), len(marks))


def _marked_paper(exam: Exam) -> Ending:
    total = sum(map(_share, exam.marks.values()), Fraction(0))
    timed_out = "Time is up. " * (exam.seconds_left == 0)
    text: list[Block] = [
        paragraph(timed_out, Span(f"{brief(round(total, 2))} out of {len(exam.marks)}.", "strong"))
    ]
    for number, (index, marks) in enumerate(exam.marks.items(), 1):
        turn = exam.reel(index).turn
        text += [
            Heading(line(f"Question {number}: {brief(round(_share(marks), 2))} of 1")),
            *turn.card.text,
        ]
        text += [block for mark in marks for block in _comment(mark)]
        text += [*feedback.working(turn), *turn.card.explain]
    missed = [index for index, marks in exam.marks.items() if _share(marks) < 1]
    return Ending("Marked paper", text, _retry(exam, missed))


def _comment(mark: Mark) -> list[Block]:
    part, answer = mark.cell.part, mark.cell.answer
    label = f"{part.label}: " * bool(part.label)
    yours, key = (part.kept(text).replace("\n", "; ") for text in (answer, part.answer))
    if mark.verdict.kind == "right":
        return [paragraph(Span("✓ Right. ", "right"), f"{label}{key}")]
    if mark.carried:
        note = (
            f"{label}{yours} follows correctly from your own earlier answer. From the right one "
            f"it is {key}."
        )
        return [paragraph(Span("✓ Credit. ", "right"), note)]
    head = Span("✗ Not right. " if answer else "✗ No answer. ", "wrong")
    said = paragraph(head, label, f"You gave {yours}. " * bool(yours), f"The answer: {key}")
    return [said, *(mark.verdict.message if answer else ())]
