"""Draws a learner's own numbers for homework: ones whose key they have not seen."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from tui_mdp.course.page import Page
from tui_mdp.course.params import random_index
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.library import fresh, lesson_at, version_of
from tui_mdp.tutor.cards.sameness import can_vary, numbers_of
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.progress.tries import Setting, Try, logged_params
from tui_mdp.tutor.runs.choosing import SEEDS, chain_of
from tui_mdp.tutor.runs.scores import Score
from tui_mdp.tutor.runs.stated_keys import states_key

_SEEDS_TRIED = 40


def has_seen(page: Page, tries: Sequence[Try]) -> bool:
    """Return whether any of a lesson's tries had the key that the question has on this page."""
    params, version = logged_params(page.lesson.draw), version_of(page)
    setting = Setting("", "", page.lesson.id, page.id, "", "", version, params, numbers_of(page))
    own = (each for each in tries if each.is_question and each.setting.page == page.id)
    return any(each.setting.shares_key_with(setting) for each in own)


def own_items(
    path: str, page_id: str, wanted: Sequence[str], tries: Sequence[Try], random: Random
) -> tuple[list[Item], bool]:
    """Return the items of a question's chain, and whether any `wanted` one has an unseen key.

    The numbers are those that leave the fewest of the wanted keys seen, in a try or on a page of
    reading. If none can vary, they are the lesson's own.
    """
    lesson = lesson_at(path)
    chain = chain_of(lesson, page_id)
    asked = [page for page in chain if page in wanted]
    varying = [page for page in asked if can_vary(lesson.page(page))]
    reading = [page for page in lesson.pages if not page.is_task]
    seen: dict[int | None, int] = {}  # how many of the varying keys, by seed
    for _ in range(_SEEDS_TRIED if varying else 0):
        seed = random_index(random, SEEDS)
        with suppress(TutorError):  # a page with a fault says so when it is reached
            drawn = fresh(lesson, chain, seed)
            seen[seed] = sum(
                has_seen(page, tries) or any(states_key(each, page) for each in reading)
                for page in map(drawn.page, varying)
            )
        if 0 in seen.values():
            break
    best = min(seen, key=seen.__getitem__, default=None)
    is_new = seen.get(best, 0) < len(varying) or any(
        not has_seen(lesson.page(page), tries) for page in asked if page not in varying
    )
    return [Item(lesson.id, path, page, best, chain) for page in chain], is_new


def with_own_numbers(
    items: Sequence[Item], questions: Sequence[str], tries: Sequence[Try], random: Random
) -> list[Item]:
    """Return a lesson's items, with numbers drawn for each question that has none yet.

    Pages of reading keep the lesson's numbers, unless a question follows from them.
    """
    drawn: dict[str, Item] = {}
    for item in items:
        if item.page in questions and not item.chain and item.page not in drawn:
            chain, _ = own_items(item.path, item.page, questions, tries, random)
            drawn |= {each.page: each for each in chain}
    return [drawn.get(item.page, item)._replace(visited=item.visited) for item in items]


def items_to_earn(score: Score, random: Random) -> list[Item]:
    """Return, with what they follow from, the unit's questions that can still earn a point."""
    items: list[Item] = []
    for question in score.to_earn:
        lesson = question.lesson
        if any((item.lesson, item.page) == (lesson.id, question.page) for item in items):
            continue
        siblings = [each for each in score.to_earn if each.lesson is lesson]
        wanted = [each.page for each in siblings]
        tries = [tried for each in siblings for tried in each.tries]
        chain, is_new = own_items(lesson.path, question.page, wanted, tries, random)
        while is_new and chain[-1].page not in wanted:
            chain.pop()
        items += chain if is_new else []
    return items
