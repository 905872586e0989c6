"""A run that has a due date: it says what each question is worth, and keeps the score in view."""

from __future__ import annotations

from typing import Self

from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.runs.leaks import Disclosure
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.scores import Credit, Score, homework_scores
from tui_mdp.tutor.runs.stakes import worth
from tui_mdp.tutor.runs.stated_keys import states_key


class Homework(Run):
    """A lesson of a unit that has a due date, or another go at that unit's questions."""

    score: Score | None = None  # of its unit, as it was when last saved

    def save(self) -> None:
        """Store the run, and bring its score up to date."""
        super().save()
        name = self.plan.items[0].lesson
        lessons = [each for each in self.tutor.lessons() if each.unit and name in each.unit.lessons]
        self.score = next(iter(homework_scores(self.tutor.store, lessons)), None)

    @property
    def is_late(self) -> bool:
        """Whether the due date has passed."""
        return self.score is not None and self.tutor.clock() > self.score.due

    @property
    def score_so_far(self) -> str:
        """The unit's score so far, and whether it is past due."""
        if not self.score:
            return ""
        return f"{self.score.tally}, past due" if self.is_late else self.score.tally

    @property
    def position(self) -> str:
        return " · ".join(filter(None, [super().position, self.score_so_far]))

    def _worth(self, card: Card, at: RunPage) -> str:
        questions = self.score.questions if self.score and card.parts else ()
        question = next(
            (q for q in questions if (q.lesson.id, q.page) == (at.lesson, at.page)), None
        )
        if not question:
            return ""
        if question.credit is Credit.EARNED:
            return "You have this question's point."
        if self.is_late:
            return "Past due: your answer is kept, but not scored."
        return worth(question, card, at)

    def go_to(self, place: int) -> Self:
        """Go to a page. An open question before it, that it gives away, then counts as helped."""
        if place < len(self.plan.items) and not self.cards_at(place).error:
            for earlier in range(place):
                if self._tells(place, earlier):
                    self.cards_at(earlier).turns[0].note_help("told")
        return super().go_to(place)

    def _tells(self, place: int, earlier: int) -> bool:
        """Return whether a page shows the key of an earlier one that is open, or will once over."""
        item, other = self.plan.items[place], self.plan.items[earlier]
        page, is_in_chain = self.page(place), other.page in item.chain
        if other.lesson != item.lesson or (page.is_task and not is_in_chain):
            return False
        turn = self.cards_at(earlier).turns[0]
        if turn.helped or not turn.is_asking:
            return False
        if not page.is_task:
            return states_key(page, self.page(earlier))
        shown = Disclosure(page, self.cards_at(place).turns[0].card)
        asked = Disclosure(self.page(earlier), turn.card)
        return shown.pins_key_of(asked) or shown.ever_tells(asked) or shown.states_key_of(asked)
