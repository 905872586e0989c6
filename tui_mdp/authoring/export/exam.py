"""The questions of a printed exam, chosen across lessons so that none gives away another's key."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from tui_mdp.authoring.export.leaks import asks_for_hidden_entry, cannot_share_a_paper
from tui_mdp.authoring.export.variants import Losses, Variant
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError, suggest
from tui_mdp.immutable import immutable
from tui_mdp.tutor.questions.forms import NumberForm
from tui_mdp.tutor.runs.leaks import Disclosure

MOST_QUESTIONS = 40


@immutable
class Pick:
    """What the instructor named: one question of a lesson or, with no `question`, all of them."""

    path: Path
    question: str
    marks: int | None  # for each question; None gives one for each part


@immutable
class ExamQuestion:
    """One question of the exam. Each of its lists has an entry for each variant."""

    marks: int
    asked: list[Disclosure]
    reading: list[Disclosure]  # the reading page that it follows, if there is one

    @property
    def page(self) -> Page:
        """Its page in the first variant."""
        return self.asked[0].page

    @property
    def name(self) -> str:
        """Its lesson's id and its own."""
        return _name(self.page)


def _name(page: Page) -> str:
    return f"{page.lesson.id}/{page.id}"


def read_pick(text: str, locate: Callable[[str], Path]) -> Pick:
    """The pick that is written LESSON or LESSON/QUESTION, and then perhaps =MARKS."""
    name, equals, marks = text.partition("=")
    if equals and not re.fullmatch(r"[1-9]\d{0,2}", marks):
        raise TutorError(f"{text}: marks are a whole number from 1 to 999, as in {name}=2.")
    lesson, _, question = name.rpartition("/")
    if not lesson or name.lower().endswith(".toml"):
        lesson, question = name, ""
    return Pick(locate(lesson), question, int(marks) if equals else None)


def choose_questions(
    picks: Sequence[Pick], variants: dict[Path, list[Variant]], losses: Losses
) -> list[ExamQuestion]:
    """The picked questions, in order.

    One that cannot be set is an error if it was named, and is left out if its lesson was.
    """
    chosen: list[ExamQuestion] = []
    for pick in picks:
        is_alone = bool(pick.question) and [each.path for each in picks].count(pick.path) == 1
        cards = [list(variant.cards.items()) for variant in variants[pick.path]]
        pages = [[Disclosure(*each) for each in page] for page in zip(*cards, strict=True)]
        for index in _indexes(pick, [page[0].page for page in pages]):
            asked, reading = pages[index], []
            if index and asked[0].page.spec.follows and not pages[index - 1][0].is_task:
                reading = pages[index - 1]
            question = ExamQuestion(pick.marks or len(asked[0].card.parts_to_set), asked, reading)
            if not (obstacle := _obstacle(question, chosen, is_alone)):
                chosen.append(question)
            elif pick.question:
                raise TutorError(f"{question.name} {obstacle}. Change the list of questions.")
            else:
                losses.note(f"{question.name} is left out, since it {obstacle}")
            if len(chosen) > MOST_QUESTIONS:
                raise TutorError(f"An exam has at most {MOST_QUESTIONS} questions. Name fewer.")
    if not chosen:
        raise TutorError("There are no questions with a key to set. Add a page with an answer.")
    if repeated := [question.name for question in chosen if _repeats_an_answer(question)]:
        losses.note(f"Some variants have the same answer to these: {', '.join(repeated)}")
    return chosen


def _indexes(pick: Pick, pages: Sequence[Page]) -> list[int]:
    """The indexes of the pages that a pick names."""
    tasks = {page.id: page.index for page in pages if page.is_task}
    if not pick.question:
        return list(tasks.values())
    if pick.question not in tasks:
        hint = suggest(pick.question, tasks)
        raise TutorError(f"{pick.path.stem} has no question {pick.question}. {hint}")
    return [tasks[pick.question]]


def _obstacle(question: ExamQuestion, chosen: Sequence[ExamQuestion], is_alone: bool) -> str:
    """Why the question cannot come after those chosen, to follow its name, or "" if it can.

    It `is_alone` if no other question of its lesson is picked.
    """
    page = question.page
    if not page.is_graded:
        return "has no short answer to mark"
    if page in (earlier.page for earlier in chosen):
        return "is set already"
    if asks_for_hidden_entry(question.asked[0]) and not is_alone:
        return "asks for a number that its lesson's other questions may print in the model"
    if page.spec.follows and page.index and not question.reading:
        before = page.all_pages[page.index - 1]
        if not chosen or chosen[-1].page is not before:
            return f"must come straight after {_name(before)}"
    for earlier in chosen:
        if _clash(earlier, question):
            return f"cannot follow {earlier.name}, as one shows the other's key"
    return ""


def _clash(earlier: ExamQuestion, later: ExamQuestion) -> bool:
    """Whether either question, or its reading, shows the other's key in any variant."""
    return any(
        cannot_share_a_paper(first, second)
        for firsts in (earlier.reading, earlier.asked)
        for seconds in (later.reading, later.asked)
        for first, second in zip(firsts, seconds, strict=False)
    )


def _repeats_an_answer(question: ExamQuestion) -> bool:
    """Whether two variants have the same numbers for an answer."""
    answers = {
        tuple(
            part.underlying.answer
            for part in asked.card.parts_to_set
            if isinstance(part.underlying.form, NumberForm)
        )
        for asked in question.asked
    }
    return any(answers) and len(answers) < len(question.asked)
