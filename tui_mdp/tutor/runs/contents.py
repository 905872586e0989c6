"""The table of contents of a run: each page's title, and how the learner has done on it."""

from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.pages import page_title
from tui_mdp.tutor.cards.prediction import is_withheld
from tui_mdp.tutor.runs.page_cards import PageCards
from tui_mdp.tutor.runs.plan_cards import PlanCards


class PageState(Enum):
    """How a learner has done on a page. Each value is the words for it."""

    UNAIDED = "unaided"
    HELPED = "helped"
    SHOWN = "shown"
    ANSWERED = "answered"  # and not marked until hand-in or, if a prediction, watched
    READ = "read"  # a page that asks nothing
    TO_DO = "to do"


class ContentsEntry(NamedTuple):
    """One page in the table of contents. Its index in the list is its place in the run."""

    title: str
    state: PageState
    is_current: bool


def _state_of(cards: PageCards, is_marked_at_once: bool) -> PageState:
    """Return the state of a question or walk that the learner has been to."""
    first, *later = cards.turns
    if is_withheld(first) and not any(turn.seen for turn in later):
        return PageState.ANSWERED
    if is_marked_at_once:
        return PageState(cards.outcome) if cards.is_complete else PageState.TO_DO
    is_answered = all(cell.answer for cell in cards.turn.cells if cell.is_open)
    return PageState.ANSWERED if is_answered else PageState.TO_DO


def _kind_of(page: Page, question_number: int) -> str:
    """Return what a page with no title is called, or nothing if it is only for reading."""
    if page.is_question:
        return f"Question {question_number}"
    kinds = {"Walk": page.spec.walk, "Play": page.spec.play, "Watch": page.spec.watch}
    return next((name for name, is_kind in kinds.items() if is_kind), "")


def entry_at(plan_cards: PlanCards, place: int) -> ContentsEntry:
    """Return the entry of the page at this index, solving the page only if it has been visited."""
    plan = plan_cards.plan
    is_current = place == plan.place
    title = f"{'Page' if plan.mode == 'lesson' else 'Question'} {place + 1}"
    if plan.mode == "lesson":  # elsewhere a title needs fresh numbers, which need solving
        with suppress(TutorError):  # the page itself will say what is wrong
            page = plan_cards.page(place)
            number = sum(plan_cards.page(earlier).is_question for earlier in range(place + 1))
            title = page_title(page) or _kind_of(page, number) or title
    if not (is_current or plan.items[place].visited):
        return ContentsEntry(title, PageState.TO_DO, is_current)
    cards = plan_cards.cards_at(place)
    state = _state_of(cards, plan.rules.is_marked_at_once) if cards.is_task else PageState.READ
    return ContentsEntry(title, state, is_current)
