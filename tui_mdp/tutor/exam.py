"""An exam: answers are kept but not graded until the paper is handed in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

from tui_mdp.course.scope import Record
from tui_mdp.errors import TutorError
from tui_mdp.expr.typed import Unreadable, read_number
from tui_mdp.mdp.model import Number
from tui_mdp.text.blocks import paragraph
from tui_mdp.text.numbers import brief
from tui_mdp.tutor.card import Card, Sight
from tui_mdp.tutor.cells import Cell, addressed
from tui_mdp.tutor.following import followed
from tui_mdp.tutor.journal import Event
from tui_mdp.tutor.key import Key
from tui_mdp.tutor.plan import Plan
from tui_mdp.tutor.questions.choice import ChoicePart
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import RIGHT, Part, Verdict, retry
from tui_mdp.tutor.reel import StoredJournal
from tui_mdp.tutor.run import Run
from tui_mdp.tutor.turn import Turn

if TYPE_CHECKING:
    from tui_mdp.tutor.tutor import Tutor

KEPT = Verdict("kept")


class ExamTurn(Turn):
    def _replay(self, event: Event) -> None:
        cell = self.cells[event.part] if self.cells else None
        if cell and event.kind == "draft":
            stale = event.answer and event.key != cell.part.kept(cell.part.answer)
            cell.answer = cell.draft = "" if stale else cell.part.recalled(event.answer)
            changed = "This question has been edited since you answered it. Please answer it again."
            self.notice = [paragraph(changed, style="accent")] if stale else []

    @property
    def can_unfold(self) -> bool:
        return False

    def keep_drafts(self) -> None:
        changed = {i: cell for i, cell in enumerate(self.cells) if cell.draft != cell.answer}
        for cell in changed.values():
            cell.answer = cell.draft
        if changed:
            self._happen(*(self._event("draft", i, cell.draft) for i, cell in changed.items()))

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Only an answer that cannot be read gets a word back."""
        self._clear()
        try:
            pieces = (
                addressed(self.cells, text, None if whole else self.focus) if text.strip() else {}
            )
        except Unreadable as error:
            self.verdict = retry(str(error))
            return self.verdict
        for index, piece in pieces.items():
            self.cells[index].draft = piece
        self.keep_drafts()
        verdicts = (
            self.cells[index].part.judge(piece, lenient=False) for index, piece in pieces.items()
        )
        self.verdict = next((verdict for verdict in verdicts if verdict.kind == "retry"), None)
        return self.verdict or KEPT


@dataclass(frozen=True)
class Mark:
    cell: Cell
    verdict: Verdict
    carried: bool = False  # wrong, but rightly worked from the learner's own earlier answer

    @property
    def earns(self) -> bool:
        return self.carried or self.verdict.kind == "right"


def _number(cell: Cell) -> tuple[Record, Number] | None:
    """The result that a cell asks for, and the learner's value for it."""
    part, result = cell.part, cell.part.key.result
    with suppress(Unreadable):
        if result and isinstance(part, NumberPart):
            return result.record, read_number(cell.answer)
    if result and isinstance(part, ChoicePart) and (picks := part.picks(cell.answer)):
        value = part.choices[picks[0]].value
        return None if value is None else (result.record, value)
    return None


class Exam(Run):
    """Its clock runs only while it is open."""

    gives_help = False

    def __init__(self, tutor: Tutor, plan: Plan) -> None:
        self._ticked = tutor.clock()
        super().__init__(tutor, plan)

    def _turn(self, card: Card, journal: StoredJournal) -> Turn:
        return ExamTurn(replace(card, explain=card.explain if card.parts else ()), journal)

    @property
    def seconds_left(self) -> float | None:
        now = self.tutor.clock()
        if not self.plan.finished:
            self.plan.elapsed += max(now - self._ticked, 0)  # a clock may go back
        self._ticked = now
        return None if self.plan.limit is None else max(self.plan.limit - self.plan.elapsed, 0)

    @property
    def position(self) -> str:
        left = self.seconds_left
        return super().position + ("" if left is None else f" · {ceil(left / 60)} min left")

    def save(self) -> None:
        out_of_time = self.seconds_left == 0 and not self.plan.finished
        for reel in self._reels.values():
            assert isinstance(reel.turn, ExamTurn)
            reel.turn.keep_drafts()
        if out_of_time:
            self.hand_in()
        super().save()

    def _sight(self, rows: int) -> Sight:
        """Values that earlier questions asked for are shown as the learner gave them."""
        own = {}
        for _, turn in self.questions(before=self.plan.place):
            for cell in turn.cells:
                if cell.part.key.result:
                    given = _number(cell)
                    own[cell.part.key.result.record] = brief(given[1], 4) if given else "?"
        return replace(super()._sight(rows), own=own)

    def questions(self, before: int | None = None) -> Iterator[tuple[int, Turn]]:
        turns = (self.reel(index).turn for index in range(len(self.plan.items))[:before])
        return ((index, turn) for index, turn in enumerate(turns) if turn.cells)

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Keep the answer, and move on to the next cell or question."""
        turn, place = self.turn, self.plan.place
        verdict, focus = super().submit(text, whole), turn.focus
        if verdict is KEPT and not self.plan.finished:
            turn.shift_focus(1)
            if whole or ";" in text or turn.focus <= focus:
                self.go_to(place + 1)
        return verdict

    @property
    def can_go_back(self) -> bool:
        return not self.plan.finished and super().can_go_back

    def go_to(self, place: int) -> Run:
        return self if self.plan.finished else super().go_to(place)

    def hand_in(self) -> Run:
        if not self.plan.finished:
            self.plan.finished, self.plan.place = True, len(self.plan.items)
            for index, marks in self.marks.items():
                turn = self.reel(index).turn
                events = [
                    Event(
                        "",
                        "right" if mark.verdict is RIGHT else "wrong",
                        turn.cells.index(mark.cell),
                        mark.cell.part.kept(mark.cell.answer),
                        mistakes=mark.verdict.mistakes,
                    )
                    for mark in marks
                    if mark.cell.answer
                ]
                if events:
                    events[-1] = replace(events[-1], score=all(mark.earns for mark in marks))
                    turn.journal.write(events, turn.card.params)
            self.save()
        return self

    @cached_property
    def marks(self) -> dict[int, list[Mark]]:
        """By the question's place in the exam."""
        marks, beliefs = {}, dict[Record, Number]()
        for index, turn in self.questions():
            verdicts = {
                i: c.part.judge(c.answer, lenient=False)
                for i, c in enumerate(turn.cells)
                if c.is_open
            }
            verdicts |= turn.together({i: turn.cells[i].answer for i in verdicts}, verdicts)
            cells = [(turn.cells[i], verdict) for i, verdict in verdicts.items()]
            marks[index] = [
                Mark(c, v, v.kind == "wrong" and _follows(c, beliefs)) for c, v in cells
            ]
            beliefs |= dict(filter(None, map(_number, turn.cells)))
        return marks


def _follows(cell: Cell, beliefs: dict[Record, Number]) -> bool:
    part: Part | None = cell.part
    answer = cell.answer
    if isinstance(part, ChoicePart):
        answer = part.kept(answer)
        part = part.computed
    with suppress(TutorError, ArithmeticError):
        if (
            isinstance(part, NumberPart | NamePart)
            and (value := followed(part.key, beliefs)) is not None
        ):
            return replace(part, key=Key(value)).judge(answer, lenient=False) is RIGHT
    return False
