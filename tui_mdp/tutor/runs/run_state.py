"""Where a learner is in a run and what they have done there, and the saving of both."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, Self

from tui_mdp.course.catalogue import Outline
from tui_mdp.course.page import Page
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.mastery import scheduler
from tui_mdp.tutor.progress.plan import Item, Plan
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.actions import actions_on
from tui_mdp.tutor.runs.contents import ContentsEntry, entry_at
from tui_mdp.tutor.runs.page_cards import PageCards, StoredJournal
from tui_mdp.tutor.runs.plan_cards import PlanCards


class RunStarter(Protocol):
    """What a run needs of the `Tutor` that started it, which documents each."""

    store: Store
    clock: Callable[[], float]
    stopwatch: Callable[[], float]

    def drill_item(self) -> Item: ...
    def lessons(self) -> list[Outline]: ...


class RunState:
    """A plan, the cards of the pages reached so far, and the learner's place among them."""

    def __init__(self, tutor: RunStarter, plan: Plan) -> None:
        self.tutor, self.plan = tutor, plan
        self.watching = False
        self.plan_cards = PlanCards(plan, tutor.store, tutor.clock, self._turn)
        plan.in_use = True
        self.save()

    @property
    def at_end(self) -> bool:
        """Whether the learner has gone past the last page."""
        return self.plan.place >= len(self.plan.items)

    @property
    def is_marked_at_once(self) -> bool:
        """Whether each answer is marked as it is given, and not at hand-in."""
        return self.plan.rules.is_marked_at_once

    def page(self, index: int) -> Page:
        """Return the page at this index."""
        return self.plan_cards.page(index)

    def cards_at(self, index: int) -> PageCards:
        """Return the cards of the page at this index."""
        return self.plan_cards.cards_at(index)

    def is_repeat(self, index: int) -> bool:
        """Return whether this is a lesson begun afresh, and an earlier run tried the page."""
        params = self.cards_at(index).turns[0].card.params
        store = self.tutor.store
        return self.plan.mode == "lesson" and store.was_tried_before(
            self.plan_cards.run_page(index), params
        )

    def _turn(self, card: Card, journal: StoredJournal) -> Turn:
        return Turn(card, journal, 1 if card.is_prediction else self.plan.rules.tries)

    @property
    def turn(self) -> Turn:
        """What is on screen: the page's card, or an unfolded step of it."""
        return self.cards_at(self.plan.place).turn.active

    @property
    def in_steps(self) -> bool:
        """Whether an unfolded step is on screen."""
        return self.cards_at(self.plan.place).turn.in_steps

    @property
    def position(self) -> str:
        """The learner's place in words, such as `3/8`. It is empty for a run of one page."""
        if self.plan.mode == "drill":
            return f"problem {self.plan.place + 1}"
        return f"{self.plan.place + 1}/{len(self.plan.items)}" if len(self.plan.items) > 1 else ""

    @property
    def can_go_back(self) -> bool:
        """Whether there is a card before the one on screen."""
        return bool(self.plan.place or self.cards_at(0).at or self.in_steps)

    @property
    def can_skip(self) -> bool:
        """Whether there is a card to skip to. A walk opened by itself has no next page."""
        return self.plan.mode != "walk" or self.in_steps or self.turn.is_over

    def contents(self) -> list[ContentsEntry]:
        """Return each page's title and state. No page is solved that has not been visited."""
        return [entry_at(self.plan_cards, place) for place in range(len(self.plan.items))]

    def unanswered(self) -> list[int]:
        """Return the indexes of the questions and walks that are not complete."""
        pages = enumerate(map(self.cards_at, range(len(self.plan.items))))
        return [index for index, cards in pages if cards.is_task and not cards.is_complete]

    def prepare(self) -> None:
        """While the learner reads, get ready what the next answer and the next page need."""
        scheduler()
        if not self.at_end:
            self.turn.card.numbers()
            self.turn.card.framing()
        if self.plan.place + 1 < len(self.plan.items):
            coming = self.cards_at(self.plan.place + 1).turn
            actions_on(coming, self.plan.rules, watching=False, takes_answers=True)  # hints, steps

    def save(self) -> None:
        """Store the plan and, if the page on screen is complete, its outcome."""
        plan, store = self.plan, self.tutor.store
        self._keep_drafts()
        cards = self.plan_cards.made.get(plan.place)
        if self.is_marked_at_once and cards and cards.is_task and cards.is_complete:
            params = cards.turns[0].card.params
            store.finish_page(self.plan_cards.run_page(plan.place), cards.outcome, params)
            plan.finished |= plan.mode == "walk"
        store.save(plan)
        store.commit()

    def _keep_drafts(self) -> None:
        for cards in self.plan_cards.made.values():
            cards.turn.keep_drafts()

    def leave(self) -> None:
        """Save the run as left on purpose, so that it does not reopen at the next start."""
        self.plan.in_use = False
        self.save()

    def go_to(self, place: int) -> Self:
        """Go to the page at this index, or past the last to the end, and return the run."""
        plan = self.plan
        if plan.mode == "drill" and place == len(plan.items):
            plan.items.append(self.tutor.drill_item())
        if not self.at_end:
            plan.items[plan.place] = plan.items[plan.place]._replace(visited=True)
        plan.place, plan.in_use, self.watching = place, True, False
        if self.at_end and self.is_marked_at_once:
            plan.finished = plan.mode != "lesson" or not self.unanswered()
        self.save()
        return self
