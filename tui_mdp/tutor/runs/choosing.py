"""Chooses the questions of a quiz, an exam or a review."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from random import Random

from tui_mdp.course.catalogue import Outline
from tui_mdp.course.lesson import Lesson
from tui_mdp.course.page import Page
from tui_mdp.course.params import random_index, shuffled
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.library import fresh, keys_of, lesson_at
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.progress.mastery import Skill
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.runs.leaks import Disclosure

SEEDS = 10**6
_SEEDS_TRIED = 8  # for a question whose key another shows, or that shows another's
Question = tuple[str, str]  # a lesson's path and a page's id
_TellsKey = Callable[[Disclosure, Disclosure], bool]  # whether one page tells the other's key


def chain_of(lesson: Lesson, page_id: str) -> list[str]:
    """The page, with those that it follows and those that follow it."""
    pages = lesson.pages
    first = last = lesson.page(page_id).index
    while pages[first].spec.follows:
        first -= 1
    while last + 1 < len(pages) and pages[last + 1].spec.follows and pages[last + 1].is_graded:
        last += 1
    return [page.id for page in pages[first : last + 1] if not page.spec.walk]


def _shows_key(page: Page, question: Page, tells: _TellsKey) -> bool:
    """Whether the page shows a key of the question, which has its own draw of the same lesson."""
    twin = page.all_pages[question.index]  # the question as it is with the page's numbers
    if not any(ours == its for ours, its in zip(keys_of(twin), keys_of(question), strict=False)):
        return False
    return tells(Disclosure(page, page_card(page)), Disclosure(twin, page_card(twin)))


def _share_a_key(lesson: Lesson, new: Item, others: list[Item], tells: _TellsKey) -> bool:
    """Whether a page of the new item's chain and another item show one another's key."""

    def drawn(item: Item, page: str) -> Page:
        return fresh(lesson, item.chain, item.seed or 0).page(page)

    pairs = ((drawn(new, page), drawn(old, old.page)) for page in new.chain for old in others)
    try:
        return any(_shows_key(a, b, tells) or _shows_key(b, a, tells) for a, b in pairs)
    except TutorError:  # a page with a fault says so when it is reached
        return False


def _drawn_apart(lesson: Lesson, new: Item, others: list[Item], random: Random) -> Item | None:
    """The item with a seed by which it shares no key with the lesson's other items.

    Failing that, a key may come up in a solution. If it would be in plain sight, there is no item.
    """
    tried = []
    for _ in range(_SEEDS_TRIED):
        tried.append(new._replace(seed=random_index(random, SEEDS)))
        if not _share_a_key(lesson, tried[-1], others, Disclosure.ever_tells):
            return tried[-1]
    at_once = Disclosure.tells_at_once
    return next((item for item in tried if not _share_a_key(lesson, item, others, at_once)), None)


def items_for(questions: Iterable[Question], most: int, random: Random) -> list[Item]:
    """Return at most `most` of the questions, with fresh numbers and the pages chained to each.

    A question is left out if, whatever its numbers, it would print another's key, or the reverse.
    """
    items: list[Item] = []
    asked, failure = 0, TutorError("There are no questions to ask. Choose lessons that have some.")
    for path, page_id in questions:
        if asked >= most:
            break
        if any((item.path, item.page) == (path, page_id) for item in items):
            continue
        try:
            lesson = lesson_at(path)
            pages = chain_of(lesson, page_id)
        except TutorError as error:  # one broken lesson does not stop a quiz on the others
            failure = error
            continue
        others = [item for item in items if item.path == path]
        drawn = _drawn_apart(lesson, Item(lesson.id, path, page_id, chain=pages), others, random)
        if drawn is None:
            continue
        for page in pages:
            if asked < most:
                items.append(drawn._replace(page=page))
                asked += lesson.page(page).is_graded
    if not items:
        raise failure
    return items


def _interleaved(groups: Iterable[Sequence[Question]]) -> list[Question]:
    return [question for question in chain(*zip_longest(*groups)) if question]


def across(lessons: Sequence[Outline], most: int, random: Random) -> list[Question]:
    """Return the lessons' questions, shuffled, each lesson having its share of the first `most`."""
    groups = [
        shuffled(random, ((lesson.path, page) for page in (*lesson.questions, *lesson.unseen)))
        for lesson in lessons
    ]
    questions = _interleaved(shuffled(random, groups))
    return shuffled(random, questions[:most]) + questions[most:]


def for_review(
    lessons: Sequence[Outline],
    skills: Sequence[Skill],
    met: set[tuple[str, str]],
    now: float,
    random: Random,
) -> list[Question]:
    """Return questions from lessons already begun: on due skills, then the rest, weakest first."""
    begun = {lesson for lesson, _ in met}
    pool: dict[str, list[tuple[bool, Question]]] = {}
    for lesson in (lesson for lesson in lessons if lesson.id in begun):
        for page, skill in lesson.questions.items():
            pool.setdefault(skill, []).append(((lesson.id, page) not in met, (lesson.path, page)))

    def of(skill: Skill) -> list[Question]:
        ranked = sorted(shuffled(random, pool.get(skill.name, [])), key=lambda entry: entry[0])
        return [question for _, question in ranked[: 1 if skill.level == "mastered" else 3]]

    due = _interleaved(of(skill) for skill in skills if skill.is_due(now))
    return due + _interleaved(of(skill) for skill in skills if not skill.is_due(now))


def on_skill(lessons: Sequence[Outline], skill: str, random: Random) -> list[Question]:
    """Return the lessons' questions on one skill, shuffled."""
    asked = ((each, page) for each in lessons for page in each.questions)
    return shuffled(
        random, [(each.path, page) for each, page in asked if each.questions[page] == skill]
    )


def over_skills(lesson: Outline, random: Random) -> list[Question]:
    """Return a lesson's questions, shuffled, with its skills taking turns."""
    skills = dict.fromkeys(lesson.questions.values())
    return _interleaved(on_skill([lesson], skill, random) for skill in skills)
