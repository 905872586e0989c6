"""A lesson, walk, quiz or review being played, with no UI. Views call it, and draw its turn.

Everything that the learner does is saved before the call returns.
"""

from __future__ import annotations

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Panel
from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.figures.request import PanelRequest, View
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.questions.verdict import Verdict, retry
from tui_mdp.tutor.runs.actions import Action, actions_on
from tui_mdp.tutor.runs.own_models import own_model_panels
from tui_mdp.tutor.runs.page_cards import StoredJournal
from tui_mdp.tutor.runs.page_models import current_model, earlier_formulas, earlier_model, has_model
from tui_mdp.tutor.runs.restarting import StartingChoice, can_restart, restart, starting_choices
from tui_mdp.tutor.runs.run_state import RunState
from tui_mdp.tutor.runs.stakes import open_point, with_worth, worth


class Run(RunState):
    """A plan being played: what the learner can do on its pages, and what is shown beside them."""

    notice: Blocks = ()  # said of the run as a whole, at its end
    _place_before_paper: int | None = None

    def _turn(self, card: Card, journal: StoredJournal) -> Turn:
        return super()._turn(with_worth(card, self._worth(card, journal.run_page)), journal)

    def _worth(self, card: Card, at: RunPage) -> str:
        """Return what answering this card can earn, or nothing if it is not scored."""
        is_practice = self.plan.mode in ("quiz", "review", "exam")
        question = open_point(self.tutor, at) if is_practice and card.parts else None
        return f"Homework: {worth(question, card, at)}" if question else ""

    @property
    def seconds_left(self) -> float | None:
        """The time that is left, or None if there is no limit."""
        return None

    def hold_clock(self, is_held: bool) -> None:
        """Stop the clock, if there is one, or let it run again."""

    @property
    def takes_answers(self) -> bool:
        """Whether answers can still be given or changed."""
        return True

    @property
    def allows_looking_up(self) -> bool:
        """Whether the glossary and the formula sheet are open, as they are except in an exam."""
        return self.is_marked_at_once or self.plan.finished

    def available(self) -> set[Action]:
        """Return what may be done now. The run refuses everything else."""
        allowed = {
            Action.BACK: self.takes_answers and self.can_go_back,
            Action.JUMP: self.takes_answers and len(self.plan.items) > 1,
            Action.LOOK_UP: self.allows_looking_up,
        }
        if not self.at_end:
            allowed |= actions_on(self.turn, self.plan.rules, self.watching, self.takes_answers)
            allowed |= {Action.SKIP: self.can_skip, Action.RESTART: can_restart(self.turn.card)}
            allowed[Action.SANDBOX] = self.plan.rules.hints and has_model(self.plan_cards)
        return {action for action, is_allowed in allowed.items() if is_allowed}

    def shift_focus(self, by: int) -> None:
        """Move to the next open cell of a table or, with -1, to the one before."""
        if Action.NEXT_CELL in self.available():
            self.turn.shift_focus(by)
            self.save_drafts()

    def save_drafts(self) -> None:
        """Store what has been typed and not entered. Nothing else changes, so no view need draw."""
        if self.takes_answers and not self.at_end:
            self.turn.keep_drafts()
            self.tutor.store.commit()

    def open_paper(self) -> None:
        """Go to the list of all the questions, from which the paper is handed in."""
        if Action.PAPER in self.available():
            self._place_before_paper = self.plan.place
            self.go_to(len(self.plan.items))

    def close_paper(self) -> None:
        """Go back to the question from which that list was opened, or else to the last."""
        if Action.BACK in self.available():
            place, self._place_before_paper = self._place_before_paper, None
            self.go_to(len(self.plan.items) - 1 if place is None else place)

    def announce(self, notice: Blocks) -> None:
        """Say something on whichever screen the learner sees next."""
        if self.at_end:
            self.notice = notice
        else:
            self.turn.notice = [*notice, *self.turn.notice]

    def toggle_watching(self) -> None:
        """Switch between having a walk's steps shown and working them."""
        if self.available() & {Action.WATCH, Action.TAKE_OVER}:
            self.watching = not self.watching

    def panels(self, rows: int, view: View = View.TABLES) -> list[Panel]:
        """Return the panels pinned beside the card, with tables cut to about this many rows."""
        turn, request = self.turn, self._panel_request(rows)
        return turn.card.pin(replace(request, pair=turn.pair, about=turn.model, view=view))

    def earlier_model(self, rows: int) -> list[Panel]:
        """Return, for a page of reading, the current model as an earlier such page showed it."""
        return earlier_model(self.plan_cards, PanelRequest(rows=rows, view=View.PICTURE))

    def earlier_formulas(self) -> list[Panel]:
        """Return, for a page of reading, a panel of the latest formulas before it."""
        return earlier_formulas(self.plan_cards)

    def model_for_sandbox(self) -> Model:
        """Return the page's model. The sandbox solves it, so an open question is now helped."""
        if Action.SANDBOX not in self.available():
            raise TutorError("The sandbox cannot be opened from this page.")
        model = current_model(self.plan_cards)
        self.cards_at(self.plan.place).turn.note_help("sandbox")
        self.save()
        return model

    def _panel_request(self, rows: int) -> PanelRequest:
        built = own_model_panels(self.plan_cards, self.plan.place)
        return PanelRequest(self.turn.state, rows, self.turn.is_over, built=built)

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Answer the cell in focus or, with `whole`, every open cell, and return the verdict."""
        if Action.ANSWER not in self.available():
            return retry("No answer can be taken now.")
        verdict = self.turn.submit(text, whole)
        self.save()
        return verdict

    def hint(self) -> None:
        """Give the next hint or, after the last, the answer."""
        if self.available() & {Action.HINT, Action.SHOW}:
            self.turn.hint()
            self.save()

    def unfold(self) -> None:
        """Break the question into smaller ones."""
        if Action.STEPS in self.available():
            self.turn.unfold()
            self.save()

    def proceed(self) -> None:
        """Go on: reveal what is waiting to be, or else move to the next card."""
        available = self.available()
        if Action.PROCEED in available:
            self.skip()
        elif Action.REVEAL in available:
            if self.turn.is_asking:
                self.turn.show("watched")
            else:
                self.turn.see()
            self.save()

    def skip(self) -> None:
        """Go to the next card. From an open step of a walk, that is the next page."""
        if Action.SKIP not in self.available():
            return
        cards = self.cards_at(self.plan.place)
        if cards.turn.in_steps:
            cards.turn.leave_step()
        elif cards.at + 1 < len(cards.turns) or (cards.turn.is_over and cards.extend()):
            cards.turn.see()
            cards.at += 1
            self.save()
        elif cards.is_complete or self.plan.mode != "walk":
            self.go_to(self.plan.place + 1)

    def back(self) -> None:
        """Go to the card before, or from an unfolded step back to its question."""
        if Action.BACK not in self.available():
            return
        cards = None if self.at_end else self.cards_at(self.plan.place)
        if cards and cards.turn.in_steps:
            cards.turn.in_steps = False
        elif cards and cards.at:
            cards.at -= 1
        elif self.plan.place:
            self.go_to(self.plan.place - 1)

    def starting_choices(self) -> list[StartingChoice]:
        """Return each state that has a choice, its actions, and which the walk began with."""
        return starting_choices(self.plan_cards)

    def restart(self, actions: str) -> None:
        """Begin the walk again from the policy with these actions, separated by `;`."""
        if Action.RESTART not in self.available():
            raise TutorError("Only policy iteration starts from a policy.")
        restart(self.plan_cards, actions)
        self.save()
