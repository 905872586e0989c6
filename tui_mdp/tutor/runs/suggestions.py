"""What home suggests doing next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tui_mdp.content.numbers import format_count
from tui_mdp.course.catalogue import Outline
from tui_mdp.immutable import immutable
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.runs.practice import retry_missed
from tui_mdp.tutor.runs.scores import Credit
from tui_mdp.tutor.runs.tutor import Tutor

if TYPE_CHECKING:
    from tui_mdp.tutor.runs.run import Run


@immutable
class Suggestion:
    """Something that home suggests doing next."""

    heading: str  # such as "Continue"
    subject: str  # such as the lesson's title
    start: Callable[[], Run]
    place: str = ""  # how far a run has got, such as "3 of 14"
    about: str = ""  # a few more words, for a view that has room
    lesson: str = ""  # the id of the lesson that it opens, if it opens one

    @property
    def label(self) -> str:
        """The suggestion on one line."""
        return ", ".join(filter(None, [f"{self.heading}: {self.subject}", self.place]))


def suggestions(tutor: Tutor, standings: Sequence[Standing]) -> list[Suggestion]:
    """Return what to do next, the best first."""
    now = tutor.clock()
    usable = [s for s in standings if s.lesson.is_open(now) and not s.lesson.problem]
    plan = tutor.unfinished()
    if plan and any(s.tested_out and s.lesson.id == plan.name for s in usable):
        plan = None
    found = []
    if plan:
        count = len(plan.items)
        place = f"{min(plan.place + 1, count)} of {count}" if count > 1 else ""
        if plan.mode == "exam" and plan.place == count:
            place = "not handed in"
        resume = partial(tutor.resume, plan)
        about = "where you left off"
        found.append(Suggestion("Continue", plan.title, resume, place, about, plan.name))
    lessons = [standing.lesson for standing in usable]
    homework = list(_homework(tutor, usable))
    found += [*homework, *_reviews(tutor, lessons)]
    if not (homework or (plan and plan.mode == "lesson")):
        found += _next_lesson(tutor, usable)
    found += _misses(tutor, lessons)
    return found or [Suggestion("Quiz yourself", "The whole course", tutor.quiz)]


def _homework(tutor: Tutor, standings: Sequence[Standing]) -> Iterator[Suggestion]:
    """Yield the homework that is due next: a lesson still to do, or else new numbers."""
    now = tutor.clock()
    waiting = (score for score in tutor.scores() if now <= score.due and score.to_earn)
    if score := min(waiting, key=lambda each: each.due, default=None):
        to_read = {s.lesson.id for s in standings if s.is_to_do}
        untried = (question.lesson for question in score.having(Credit.UNTRIED))
        unread = next((lesson for lesson in untried if lesson.id in to_read), None)
        lesson = unread or score.to_earn[0].lesson
        start = partial(tutor.learn if unread else tutor.homework, lesson.path)
        subject = f"{score.unit.title}, {score.tally}"
        yield Suggestion("Homework", subject, start, about=score.deadline(now), lesson=lesson.id)


def _reviews(tutor: Tutor, lessons: Sequence[Outline]) -> Iterator[Suggestion]:
    if due := tutor.due(lessons):
        names = ", ".join(skill.name for skill in due)
        subject = f"{format_count(len(due), 'skill')} due"
        yield Suggestion("Review", subject, tutor.review, about=names)


def _next_lesson(tutor: Tutor, standings: Sequence[Standing]) -> Iterator[Suggestion]:
    waiting = (s.lesson for s in standings if s.is_to_do)
    if first := next(waiting, None):
        heading = "Next" if any(s.finished or s.tested_out for s in standings) else "Start here"
        about = f"about {format_count(first.minutes, 'minute')}"
        learn = partial(tutor.learn, first.path)
        yield Suggestion(heading, first.title, learn, about=about, lesson=first.id)


def _misses(tutor: Tutor, lessons: Sequence[Outline]) -> Iterator[Suggestion]:
    if missed := tutor.missed(lessons):
        ((title, _),) = Counter(lesson.title for lesson, _ in missed).most_common(1)
        subject = f"{format_count(len(missed), 'question')} to retry"
        yield Suggestion("Missed", subject, partial(retry_missed, tutor), about=f"mostly: {title}")
