"""The cards of one page in a run: a question and any like problems, or the steps of a walk."""

from collections.abc import Callable, Sequence
from functools import reduce

from tui_mdp.content.blocks import paragraph
from tui_mdp.content.words import words_of
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.journal import Event, Journal
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.outcomes import Outcome, revised, walk_outcome
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.progress.store import Store
from tui_mdp.work import Budget, limit

_UNITS_PER_CARD = 6_000_000


class StoredJournal(Journal):
    """A page's journal that is read from, and written to, the learner's progress."""

    def __init__(self, store: Store, run_page: RunPage, clock: Callable[[], float]) -> None:
        self._store, self.run_page, self._clock = store, run_page, clock
        self._events = store.events(run_page)

    def past(self, step: str) -> Sequence[Event]:
        return [event for event in self._events if event.step == step]

    def write(self, events: Sequence[Event], card: Card) -> None:
        self._events += events
        has_answer = any(event.kind not in ("draft", "seen") for event in events)
        asked = " ".join((card.asked or words_of(card.text)).split()) if has_answer else ""
        numbers, framing = (card.numbers(), card.framing()) if has_answer else ("", "")
        self._store.log(self.run_page, events, card.params, self._clock(), asked, numbers, framing)


def broken_card(error: TutorError) -> Card:
    """Return the card that stands in for a page with a fault, and says what is wrong."""
    lead = paragraph(
        "This page cannot be shown. The rest of the lesson still works.", style="wrong"
    )
    return Card(step="broken", text=[lead, *map(paragraph, str(error).splitlines())])


def _outcome(turn: Turn) -> Outcome:
    if turn.was_shown:
        return "shown"
    return "unaided" if turn.score else "helped"


class PageCards:
    """The cards of one page, made from its script as they are reached and kept for going back."""

    def __init__(self, script: Script, begin: Callable[[Card], Turn]) -> None:
        self._script: Script | None = script
        self._begin = begin
        self.turns: list[Turn] = []
        self.error: TutorError | None = None  # why the last card could not be made
        while self.extend() and self.turns[-1].seen and self.turns[-1].is_over:
            pass
        self.at = len(self.turns) - 1

    @property
    def turn(self) -> Turn:
        """The turn at the card that the learner is on."""
        return self.turns[self.at]

    @property
    def is_task(self) -> bool:
        """Whether the page is a question or a walk."""
        card = self.turns[0].card
        return bool(card.parts or card.stages)

    @property
    def is_complete(self) -> bool:
        """Whether its question is over, or its walk has reached the end."""
        last = self.turns[-1].card
        return last.stage == len(last.stages) if last.stages else self.turns[0].is_over

    @property
    def outcome(self) -> Outcome:
        """How the page went, once complete. Solving a like problem makes up for being shown."""
        over = [turn for turn in self.turns if turn.cells and turn.is_over]
        if self.turns[0].card.stages:
            return walk_outcome([_outcome(turn) for turn in over if turn.card.counts])
        return reduce(revised, map(_outcome, over))

    def extend(self) -> bool:
        """Begin a turn at the script's next card, and return whether there was one."""
        if not self._script:
            return False
        try:
            with limit(Budget(_UNITS_PER_CARD)):
                card = self._script.send(self.turns[-1]) if self.turns else next(self._script)
        except StopIteration:
            self._script = None
            return False
        except TutorError as error:
            card, self._script, self.error = broken_card(error), None, error
        self.turns.append(self._begin(card))
        return True
