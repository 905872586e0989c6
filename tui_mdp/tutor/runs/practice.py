"""Runs that practise what a learner got wrong, and the test that lets a learner skip a lesson."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from tui_mdp.content.blocks import line
from tui_mdp.errors import TutorError
from tui_mdp.tutor.progress.plan import EXAM_RULES, Item
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.tutor.runs.tutor import QUIZ_LENGTH, REVIEW_LENGTH, Tutor

if TYPE_CHECKING:
    from tui_mdp.course.page import Page
    from tui_mdp.tutor.runs.choosing import Question
    from tui_mdp.tutor.runs.run import Run

TEST_LENGTH = 5
_REREAD = "Reread, then try again"


def retry_missed(tutor: Tutor) -> Run:
    """Start a quiz of the questions that are still missed, with new numbers."""
    questions = [(lesson.path, page) for lesson, page in tutor.missed(tutor.lessons())]
    if not questions:
        raise TutorError("You have no missed questions to try again.")
    return tutor.replacing(tutor.asking("quiz", "The ones you missed", questions, QUIZ_LENGTH))


def practise_skill(tutor: Tutor, skill: str, title: str) -> Run:
    """Start a run of this skill's questions, with new numbers."""
    from tui_mdp.tutor.runs.choosing import on_skill

    questions = on_skill(tutor.lessons(), skill, tutor.random)
    return tutor.replacing(tutor.asking("review", f"Practice: {title}", questions, REVIEW_LENGTH))


def practise_mistake(tutor: Tutor, mistake: str) -> Run:
    """Start a run of the questions on which this mistake was made, with new numbers."""
    made = [place for place, _ in tutor.store.mistakes()[mistake].most_common()]
    lessons = {lesson.id: lesson for lesson in tutor.lessons()}
    places = [(lessons[name], page) for name, page in made if name in lessons]
    questions = [(lesson.path, page) for lesson, page in places if page in lesson.questions]
    if not questions:  # it was made in a walk
        return tutor.step(places[0][0].path) if places else tutor.drill()
    return tutor.replacing(tutor.asking("review", "Practice", questions, REVIEW_LENGTH))


def skipping_test(tutor: Tutor, name: str) -> Run:
    """Start or resume a short exam on a lesson's skills. Its plan is named for the lesson."""
    from tui_mdp.tutor.runs.choosing import over_skills

    lesson = tutor.for_study(name)
    if old := tutor.store.unfinished("exam", lesson.id):
        return tutor.resume(old)
    questions = over_skills(lesson, tutor.random)
    plan = tutor.asking("exam", f"Test out: {lesson.title}", questions, TEST_LENGTH)
    plan.name, plan.rules = lesson.id, EXAM_RULES
    return tutor.start(plan)


def rereadings(tutor: Tutor, missed: Iterable[Question]) -> Iterator[RunOffer]:
    """Yield an offer for each page that teaches some of these questions."""
    from tui_mdp.tutor.cards.library import lesson_at
    from tui_mdp.tutor.cards.pages import page_title
    from tui_mdp.tutor.runs.summary import teaching_page

    taught: dict[Page, list[Question]] = {}
    for path, page_id in missed:
        with suppress(TutorError):  # its lesson has changed or gone
            if page := teaching_page(lesson_at(path).page(page_id)):
                taught.setdefault(page, []).append((path, page_id))
    for page, questions in taught.items():
        label = page_title(page) or f"Page {page.index + 1} of {page.lesson.title}"
        note = line(
            shorten(page.lesson.source.spec.title or "", 28, placeholder="…"), style="muted"
        )
        yield RunOffer(label, partial(_reread, tutor, page, questions), _REREAD, note)


def _reread(tutor: Tutor, page: Page, questions: list[Question]) -> Run:
    """Start a run of the page and then its questions. The place in the lesson does not move."""
    path = questions[0][0]
    title = f"Again: {tutor.for_study(path).title}"
    plan = tutor.asking("review", title, questions, REVIEW_LENGTH)
    if all(item.page != page.id for item in plan.items):
        plan.items.insert(0, Item(page.lesson.id, path, page.id))
    return tutor.replacing(plan)
