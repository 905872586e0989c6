"""A look at the formula sheet is help with each formula that the learner has been asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.journal import Event
from tui_mdp.tutor.cards.library import lesson_at
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.runs.plan_cards import PlanCards
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.run_state import RunStarter


def note_look_at_formulas(tutor: RunStarter, open_runs: Sequence[Run] = ()) -> None:
    """Count as helped every question for a formula that has been on screen and is still open.

    It may be in one of the open runs, or in a run that was left.
    """
    runs = {
        plan.id: PlanCards(plan, tutor.store, tutor.clock, Turn)
        for plan in tutor.store.all_unfinished()
    }
    runs |= {run.plan.id: run.plan_cards for run in open_runs}
    for plan_cards in runs.values():
        for turn in _formulas_asked(plan_cards):
            if plan_cards.plan.rules.is_marked_at_once:
                turn.note_help("formulas")
            elif not turn.helped:  # an exam is scored at hand-in, but this earns no homework point
                turn.journal.write([Event(turn.card.step, "formulas")], turn.card)
    tutor.store.commit()


def _formulas_asked(plan_cards: PlanCards) -> Iterator[Turn]:
    """Yield the turn at each page that asks for a formula and has been on screen."""
    plan = plan_cards.plan
    for place, item in enumerate(plan.items):
        with suppress(TutorError):  # a page that has a fault, or is gone, asks for nothing
            is_seen = item.visited or place == plan.place
            if is_seen and lesson_at(item.path).page(item.page).spec.formula is not None:
                yield plan_cards.cards_at(place).turn
