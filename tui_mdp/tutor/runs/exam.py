"""An exam: answers are kept but not graded until the paper is handed in, which is final."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Self

from tui_mdp.content.blocks import Block, paragraph
from tui_mdp.content.numbers import format_count, format_short
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.figures.request import PanelRequest, View
from tui_mdp.tutor.progress.paper import Paper, paper_from
from tui_mdp.tutor.progress.plan import Plan
from tui_mdp.tutor.progress.store import Result
from tui_mdp.tutor.questions.verdict import Verdict, retry
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.exam_turn import KEPT, ExamTurn, is_attempted
from tui_mdp.tutor.runs.marking import MarkedQuestion, marked, own_number
from tui_mdp.tutor.runs.own_models import own_model_panels, parts_in_own_models
from tui_mdp.tutor.runs.page_cards import StoredJournal
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.run_state import RunStarter
from tui_mdp.tutor.runs.stakes import open_point, with_worth
from tui_mdp.tutor.runs.summary import Asked, by_skill, one_by_one

_PAPER_ROWS = 40  # of a longer table, the paper has only what the question needs
_ELSEWHERE = "This exam was handed in from another window or link. This is the paper that counts."


class Exam(Run):
    """A run that is marked at hand-in. Its clock runs only while it is open.

    Several copies of the app may have it open. The one that the learner last used runs the clock
    and saves; the others only follow.
    """

    def __init__(self, tutor: RunStarter, plan: Plan) -> None:
        self._ticked = tutor.stopwatch()
        self._is_held = False
        self._own_paper: Paper | None = None
        if stored := tutor.store.plan(plan.id):  # the plan may have been read a while ago
            plan.sitting, plan.elapsed = stored.sitting + 1, stored.elapsed
        super().__init__(tutor, plan)

    def _turn(self, card: Card, journal: StoredJournal) -> Turn:
        if worth := self._worth(card, journal.run_page):
            card = with_worth(card, f"{worth} A blank is no try.")
        return ExamTurn(replace(card, explain=card.explain if card.parts else ()), journal)

    def _run_clock(self) -> None:
        now = self.tutor.stopwatch()
        if not (self.plan.finished or self._is_held):
            self.plan.elapsed += max(now - self._ticked, 0)  # a clock may go back
        self._ticked = now

    def hold_clock(self, is_held: bool) -> None:
        self._run_clock()
        self._is_held = is_held

    @property
    def seconds_left(self) -> float | None:
        self._run_clock()
        limit = self.plan.rules.time_limit
        return None if limit is None else max(limit - self.plan.elapsed, 0)

    @property
    def takes_answers(self) -> bool:
        return not self.plan.finished and self.seconds_left != 0

    @property
    def position(self) -> str:
        left = self.seconds_left
        return super().position + ("" if left is None else f" · {ceil(left / 60)} min left")

    def _catch_up(self) -> Plan | None:
        """Adopt the clock of a copy used since this one, and return its plan, if there is one."""
        plan, stored = self.plan, self.tutor.store.plan(self.plan.id)
        if plan.finished or not stored or not (stored.finished or stored.sitting > plan.sitting):
            return None
        self._ticked, plan.elapsed = self.tutor.stopwatch(), stored.elapsed
        if stored.finished:
            plan.finished, plan.place = True, len(plan.items)
            self.notice = [paragraph(_ELSEWHERE, style="accent")] if self.paper else []
        return stored

    def _take_over(self) -> None:
        """Make this the copy that saves, with the answers that were given in any other."""
        if (stored := self._catch_up()) and not stored.finished:
            self.plan.sitting = stored.sitting + 1
            super().save()
            before, self.plan_cards.made = self.plan_cards.made, {}
            for place, cards in before.items():
                if len(self.cards_at(place).turn.cells) == len(cards.turn.cells):
                    self.cards_at(place).turn.focus = cards.turn.focus

    def save(self) -> None:
        """Store the answers and the clock or, if the time is up, hand in."""
        if self._catch_up() or self.plan.finished:
            self.tutor.store.commit()
        elif self.takes_answers:
            super().save()
        else:
            self.hand_in()

    def _panel_request(self, rows: int) -> PanelRequest:
        return self._panel_request_at(self.plan.place, rows)

    def _panel_request_at(self, place: int, rows: int) -> PanelRequest:
        """Return a request for panels that show earlier answers as the learner gave them."""
        own = {}
        for _, turn in self.questions(before=place):
            for cell in turn.cells:
                if cell.part.key.result:
                    given = own_number(cell)
                    own[cell.part.key.result.record] = format_short(given[1], 4) if given else "?"
        turn = self.cards_at(place).turn
        built = own_model_panels(self.plan_cards, place)
        return PanelRequest(turn.state, rows, turn.is_over, own, built=built)

    def questions(self, before: int | None = None) -> Iterator[tuple[int, Turn]]:
        """Return the index and turn of each page that asks something, or of those before one."""
        turns = (self.cards_at(index).turn for index in range(len(self.plan.items))[:before])
        return ((index, turn) for index, turn in enumerate(turns) if turn.cells)

    def has_open_point(self, place: int) -> bool:
        """Return whether the question at this index is homework whose point is still to earn."""
        return open_point(self.tutor, self.plan_cards.run_page(place)) is not None

    def missing(self) -> dict[int, str]:
        """Return, by its index, why each faulty question cannot be marked. Each is read again."""
        reasons = {}
        for place in range(len(self.plan.items)):
            if self._fault(place):
                del self.plan_cards.made[place]
                self.plan_cards.pages.pop(place, None)
                if reason := self._fault(place):
                    reasons[place] = reason
        return reasons

    def _fault(self, place: int) -> str:
        cards = self.cards_at(place)
        if cards.error:
            return str(cards.error)
        if not cards.turn.cells and any(event.answer for event in cards.turn.journal.past("")):
            return f"The page {self.plan.items[place].page} no longer asks a question."
        return ""

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Keep the answer, and move on to the next cell or question."""
        self._take_over()
        if Action.ANSWER not in self.available():
            self.save()
            return retry("No answer can be taken now.")
        turn, place = self.turn, self.plan.place
        verdict, focus = super().submit(text, whole), turn.focus
        assert isinstance(turn, ExamTurn)
        if verdict is KEPT and focus in turn.answered:
            rest = [
                i for i, cell in enumerate(turn.cells) if cell.is_open and i not in turn.answered
            ]
            later = [index for index in rest if index > focus]
            turn.focus = min(later or rest or turn.answered)
            if whole or not later:
                self.go_to(place + 1)
        return verdict

    def go_to(self, place: int) -> Self:
        self._take_over()
        if self.takes_answers:
            return super().go_to(place)
        self.save()
        return self

    def hand_in(self, without_missing: bool = False) -> Run:
        """Mark the exam and store its paper, unless questions are missing. Return the run."""
        self._take_over()
        if self.plan.finished:
            return self
        self._run_clock()
        self._keep_drafts()
        self.plan.place, self.notice = len(self.plan.items), ()
        missing = self.missing()
        if without_missing or not missing:
            own_parts = partial(parts_in_own_models, self.plan_cards)
            self._record(self._withholding(marked(self.questions(), own_parts)), len(missing))
            self.plan.finished = True
        super().save()
        return self

    def _withholding(self, questions: list[MarkedQuestion]) -> list[MarkedQuestion]:
        """Return the questions, keeping back the key of untried homework that can still earn."""
        found, withheld = [], set[tuple[str, str]]()
        for question in questions:
            item = self.plan.items[question.place]
            if not is_attempted(question.turn) and self.has_open_point(question.place):
                withheld.add((item.lesson, item.page))
                question = replace(question, withholds="key")
            elif any((item.lesson, page) in withheld for page in item.chain):
                question = replace(question, withholds="working")
            found.append(question)
        return found

    def _record(self, questions: list[MarkedQuestion], left_out: int) -> None:
        if not questions:
            return
        for question in questions:
            question.turn.journal.write(question.events(), question.turn.card)
        self._own_paper = paper = self._written(questions, left_out)
        self.tutor.store.keep_paper(paper.result, paper.content)

    def _written(self, questions: list[MarkedQuestion], left_out: int) -> Paper:
        """The marked paper: a summary, and then each question with its model, the misses first."""
        plan = self.plan
        asked = [
            Asked(number, self.page(question.place), question.turn, question.mark)
            for number, question in enumerate(questions, 1)
        ]
        text: list[Block] = [by_skill(asked), one_by_one(asked)]
        if left_out:
            note = f"This leaves out {format_count(left_out, 'question')} that could not be marked."
            text.insert(0, paragraph(note, style="accent"))
        summary_length = len(text)
        for number, question in sorted(
            enumerate(questions, 1), key=lambda pair: pair[1].points == 1
        ):
            turn, request = question.turn, self._panel_request_at(question.place, _PAPER_ROWS)
            panels = turn.card.pin(replace(request, about=turn.model, view=View.PICTURE))
            text += question.blocks(number, panels)
        points = float(sum(question.points for question in questions))
        result = Result(plan.id, self.tutor.clock(), plan.title, points, len(questions))
        missed = [plan.items[question.place] for question in questions if question.points < 1]
        return Paper(result, text, missed, summary_length)

    @property
    def paper(self) -> Paper | None:
        """The marked paper that is stored or, while nothing can be saved, this copy's own."""
        stored = self.tutor.store.paper(self.plan.id)
        return paper_from(*stored) if stored else self._own_paper
