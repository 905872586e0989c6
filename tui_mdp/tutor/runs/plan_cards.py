"""Makes the cards of a plan's pages, and replays onto them what the learner has done."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tui_mdp.course.calls.table import AnyWalk
from tui_mdp.course.calls.walks import PolicyWalk
from tui_mdp.course.page import Page
from tui_mdp.course.params import Draw
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.library import fresh, lesson_at, redrawn, version_of
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.plan import Item, Plan
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.page_cards import PageCards, StoredJournal
from tui_mdp.tutor.runs.page_scripts import live_script, paged_walk, question_script, started_from
from tui_mdp.tutor.walks.script import DEFAULT_WALK, first_walk


def page_of(item: Item, logged: Draw) -> Page:
    """Return the page that a plan's item names, with the logged numbers or else its seed's.

    The log comes first because a seed draws other numbers once the lesson or the tutor changes.
    """
    lesson = lesson_at(item.path)
    if item.seed is not None:
        known = {page.id for page in lesson.pages}
        chain = [page for page in item.chain if page in known]
        lesson = redrawn(lesson, item.page, logged) or fresh(lesson, chain, item.seed)
    return first_walk(lesson) if item.page == DEFAULT_WALK else lesson.page(item.page)


class PlanCards:
    """The cards of every page of a plan. A page's cards are made when they are first asked for."""

    def __init__(
        self,
        plan: Plan,
        store: Store,
        clock: Callable[[], float],
        begin_turn: Callable[[Card, StoredJournal], Turn],
    ) -> None:
        self.plan = plan
        self._store, self._clock, self._begin_turn = store, clock, begin_turn
        self.made: dict[int, PageCards] = {}  # by the page's index; delete one to make it afresh
        self.pages: dict[int, Page] = {}  # likewise

    def page(self, index: int) -> Page:
        """Return a page as it was when first reached, whatever has since become of its file."""
        if index not in self.pages:
            item = self.plan.items[index]
            self.pages[index] = page_of(item, self._store.tries.draw(self.plan.id, item))
        return self.pages[index]

    def cards_at(self, index: int) -> PageCards:
        """Return the cards of the page at this index, making them on first use."""
        if index not in self.made:
            journal = StoredJournal(self._store, self.run_page(index), self._clock)
            self.made[index] = PageCards(
                self._script(index), lambda card: self._begin_turn(card, journal)
            )
        return self.made[index]

    def run_page(self, index: int) -> RunPage:
        """Return the key under which the log keeps the page at this index."""
        item, skill, version = self.plan.items[index], "", ""
        with suppress(TutorError):  # the script will say what is wrong
            skill, version = self.page(index).skill, version_of(self.page(index))
        take = f"{item.seed}/{len(item.starts)}"
        return RunPage(self.plan.id, self.plan.mode, item.lesson, item.page, take, skill, version)

    def _script(self, index: int) -> Script:
        item, page = self.plan.items[index], self.page(index)
        if page.is_live and self.plan.mode == "lesson":
            yield from live_script(page, self.plan.seed)
            return
        if not page.spec.walk:
            seed = self.plan.seed if item.seed is None else self.plan.seed + index
            in_order = self.plan.mode == "lesson" and item.seed is None
            logged = partial(self._store.tries.draw, self.plan.id, item)
            yield from question_script(page, seed, in_order, self.plan.rules.hints, logged)
            return
        yield from paged_walk(page, self.walk(index))

    def walk(self, index: int) -> AnyWalk:
        """Return the walk of a page, from the policy that the learner last chose, if any."""
        walk, starts = self.page(index).walk(), self.plan.items[index].starts
        if starts and isinstance(walk, PolicyWalk):
            with suppress(TutorError):  # the model has been edited since
                return started_from(walk, starts[-1])
        return walk
