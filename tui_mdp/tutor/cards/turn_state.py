"""How a turn at one card stands.

Every change to it is an event, so that it can be rebuilt from the card's journal.
"""

from collections.abc import Sequence
from dataclasses import replace

from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.cards.journal import Event, Journal, Kind
from tui_mdp.tutor.questions.forms import RowsForm

_WRONG = ("wrong", "unexplained", "working")
_HELP = ("hint", "steps", "shown", "sandbox", "formulas", "told")


class TurnState:
    """The state of each cell of a card, and the score, as the journal's events have left them."""

    def __init__(self, card: Card, journal: Journal, tries: int) -> None:
        # The wrong answers after which a cell is shown.
        self.tries = tries + max((part.extra_tries for part in card.parts), default=0)
        self.card, self.journal = card, journal
        decides = not all(part.is_given for part in card.parts)
        self.cells = [Cell(p, "given" if decides and p.is_given else "open") for p in card.parts]
        self.focus = 0
        self.helped = self.seen = self.watched = self._near_granted = False
        self.score: bool | None = None
        for event in self.journal.past(card.step):
            if event.part < max(len(self.cells), 1):
                self._replay(event)
        self._refocus()

    @property
    def cell(self) -> Cell:
        """The cell in focus."""
        return self.cells[self.focus]

    @property
    def is_asking(self) -> bool:
        """Whether any cell is still open."""
        return any(cell.is_open for cell in self.cells)

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left to do here but go on."""
        return not self.is_asking if self.cells else self.seen or not self.card.explain

    @property
    def was_shown(self) -> bool:
        """Whether the answer to any cell had to be shown."""
        return any(cell.status == "shown" for cell in self.cells)

    def _replay(self, event: Event) -> None:
        """Apply an event from the journal, allowing for edits to the lesson since."""
        if self.cells and event.answer:
            part = self.cells[event.part].part
            answer = part.recalled(event.answer)
            changed = event.key != part.kept(part.answer)  # the lesson has been edited since
            if changed and event.kind == "right" and part.judge(answer).kind != "right":
                answer = part.answer
            event = replace(event, answer=answer)
        self._apply(event)
        if self.cells and (event.answer or event.kind == "draft"):
            self._restore_draft(event)

    def _restore_draft(self, event: Event) -> None:
        """Put back what was typed. Once checked it is left out, unless it is a whole model."""
        cell = self.cells[event.part]
        is_wanted = event.kind == "draft" or isinstance(cell.part.form, RowsForm)
        cell.draft = cell.logged_draft = event.answer if is_wanted else ""
        if cell.draft:
            self.focus = event.part

    def _apply(self, event: Event) -> None:
        """Change the turn's state as the event says, without logging it."""
        self.score = self.score if event.score is None else event.score
        self.helped |= event.kind in (*_WRONG, *_HELP)
        self.watched |= event.kind == "watched"
        self.seen |= event.kind == "seen"
        self._near_granted |= event.kind == "near"
        if not self.cells:
            return
        cell = self.cells[event.part]
        if not cell.is_open and not self.card.recheck:  # a second copy of the app got there later
            return
        if event.kind in (*_WRONG, "near"):
            cell.tried.append(event.answer)
        if event.kind == "hint":
            cell.hints += 1
        if event.kind in _WRONG:
            cell.answer, cell.status = event.answer, "open"
            cell.wrong_events.append(event.kind)
        if event.kind == "right":
            cell.answer, cell.status = event.answer, "right"
        if event.kind in ("shown", "watched") or (
            event.kind == "wrong" and cell.tries >= self.tries
        ):
            cell.status = "shown"

    def _event(
        self, kind: Kind, part: int = 0, answer: str = "", mistakes: Sequence[str] = ()
    ) -> Event:
        return Event(self.card.step, kind, part, answer, mistakes=mistakes, helped=self.helped)

    def _record(self, *new_events: Event) -> None:
        """Apply events and log them together, with the score if they have decided it."""
        events = []
        for event in new_events:
            self._apply(event)
            if event.answer or event.kind == "draft":
                self.cells[event.part].logged_draft = event.answer
            if event.answer:
                part = self.cells[event.part].part
                event = replace(event, answer=part.kept(event.answer), key=part.kept(part.answer))
            events.append(event)
        if self.cells and self.score is None and not self.watched and (self.helped or self.is_over):
            self.score = not self.helped
            events[-1] = replace(events[-1], score=self.score if self.card.counts else None)
        self.journal.write(events, self.card)
        self._refocus()

    def keep_drafts(self) -> None:
        """Log what has been typed in each open cell, and not yet checked or logged."""
        drafts = [
            self._event("draft", index, cell.draft)
            for index, cell in enumerate(self.cells)
            if cell.is_open and cell.draft != cell.logged_draft
        ]
        if drafts:
            self._record(*drafts)

    def _refocus(self) -> None:
        if self.is_asking and not self.cell.is_open:
            self.shift_focus(1)

    def shift_focus(self, by: int) -> None:
        """Move the focus to the next open cell or, with -1, to the one before."""
        order = [(self.focus + by * n) % len(self.cells) for n in range(1, len(self.cells) + 1)]
        self.focus = next((index for index in order if self.cells[index].is_open), self.focus)
