"""Homework scores, derived from the log. Home and the report both get them here."""

from collections.abc import Iterable, Sequence
from enum import Enum

from tui_mdp.content.numbers import format_count
from tui_mdp.course.catalogue import Outline
from tui_mdp.course.units import Unit, format_date
from tui_mdp.course.versions import FIXED, is_replaced
from tui_mdp.immutable import immutable
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.progress.tries import Try
from tui_mdp.tutor.runs.mending import marked_tries


class Credit(Enum):
    """How one question of the homework stands. Each value is the words for it."""

    EARNED = "earned"
    LATE = "solved late"
    MISSED = "not yet earned"  # and other numbers could earn it
    SPENT = "first try missed"  # at a question that cannot vary
    UNTRIED = "not tried"


@immutable
class QuestionScore:
    """One question of the homework, with the learner's tries at it."""

    lesson: Outline
    page: str
    credit: Credit
    tries: Sequence[Try]


@immutable
class Score:
    """How a learner stands in a unit that has a due date. Each question is worth a point."""

    unit: Unit
    due: float
    questions: Sequence[QuestionScore]

    def having(self, *credits: Credit) -> list[QuestionScore]:
        """Return the questions that stand in any of these ways."""
        return [question for question in self.questions if question.credit in credits]

    @property
    def points(self) -> int:
        """The points earned."""
        return len(self.having(Credit.EARNED))

    @property
    def to_earn(self) -> list[QuestionScore]:
        """The questions that can still earn their point, while there is time."""
        return self.having(Credit.MISSED, Credit.UNTRIED)

    @property
    def tally(self) -> str:
        """The score in words, such as "3 of 8 points"."""
        return f"{self.points} of {format_count(len(self.questions), 'point')}"

    def deadline(self, now: float) -> str:
        """Return the due date in words, such as "due 8 Feb 2027"."""
        return f"{'was due' if now > self.due else 'due'} {format_date(self.due)}"


def homework_scores(store: Store, lessons: Iterable[Outline]) -> list[Score]:
    """Return the score in each unit that has a due date and questions, in the course's order."""
    scores: list[Score] = []
    for lesson in lessons:
        unit = lesson.unit
        if not unit or unit.due is None or not lesson.questions:
            continue
        tries: dict[str, list[Try]] = {page: [] for page in lesson.questions}
        for each in marked_tries(store, lesson):
            if each.is_question and each.setting.page in tries and not each.is_blank:
                tries[each.setting.page].append(each)
        earlier = scores.pop().questions if scores and scores[-1].unit == unit else ()
        questions = [
            QuestionScore(lesson, page, credit_for(own, lesson.versions[page], unit.due), own)
            for page, own in tries.items()
        ]
        scores.append(Score(unit, unit.due, [*earlier, *questions]))
    return scores


def credit_for(tries: Sequence[Try], version: str, due: float) -> Credit:
    """Return what a question's tries come to. A point outlasts its question's replacement."""
    times = [each.solving.time for each in tries if each.solving and is_unseen(each, tries)]
    if times:
        return Credit.EARNED if min(times) <= due else Credit.LATE
    current = [each.setting for each in tries if not is_replaced(each.setting.version, version)]
    if not current:
        return Credit.UNTRIED
    return Credit.SPENT if current[-1].numbers == FIXED else Credit.MISSED


def is_unseen(solved: Try, tries: Sequence[Try]) -> bool:
    """Return whether no other try at the same key was begun before this one was solved."""
    end = (solved.solving or solved.events[0]).id
    earlier = (each for each in tries if each is not solved and _start(each) < end)
    return not any(each.setting.shares_key_with(solved.setting) for each in earlier)


def _start(each: Try) -> int:
    return (each.before or each).events[0].id
