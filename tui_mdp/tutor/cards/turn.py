"""What a learner can do at one card: answer, ask for hints or steps, and be shown."""

from __future__ import annotations

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.content.numbers import equated
from tui_mdp.course.models.model import Model
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.mdp.planning.lookahead import ExpectedReward, QValue, TransitionProbability
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.cells import Cell, addressed
from tui_mdp.tutor.cards.charging import as_told, charges, was_tried
from tui_mdp.tutor.cards.cursor import state_at, state_beside
from tui_mdp.tutor.cards.journal import Journal, Kind
from tui_mdp.tutor.cards.steps import step_cards
from tui_mdp.tutor.cards.table_causes import judged_as_a_table, with_other_cells
from tui_mdp.tutor.cards.turn_state import TurnState
from tui_mdp.tutor.questions.steps import steps_to
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry

TRIES = 2
_OUTSIDE_HELP: dict[Kind, str] = {  # what is said after each
    "sandbox": "You have had the sandbox open, so this question counts as helped.",
    "formulas": "You have had the formula sheet open, so this question counts as helped.",
    "told": "A later page has shown you this answer, so the question counts as helped.",
}


class Turn(TurnState):
    """A learner's go at one card, with what is being said about the last thing that they did."""

    def __init__(self, card: Card, journal: Journal | None = None, tries: int = TRIES) -> None:
        self.cursor: int | None = None  # the state being inspected
        self._offered = False  # whether the next request for a hint shows the answer
        self.verdict: Verdict | None = None  # on the last answer, until something else happens
        self.notice: Blocks = ()
        self.steps: list[Turn] = []
        self.unfolded_cell: Cell | None = None  # the one that the steps lead to
        self.in_steps = False
        super().__init__(card, journal or Journal(), tries)
        for event in self.journal.past(card.step):
            if event.kind in _OUTSIDE_HELP and self.is_asking:
                self.notice = [paragraph(_OUTSIDE_HELP[event.kind], style="muted")]
        if any(cell.awaits_mending for cell in self.cells):
            self._recall_verdict()

    def _recall_verdict(self) -> None:
        """Judge again the wrong answers that the journal left standing. Nothing is logged."""
        pieces = {i: c.answer for i, c in enumerate(self.cells) if c.awaits_mending}
        verdicts = {i: self.cells[i].part.judge(text, lenient=False) for i, text in pieces.items()}
        verdicts = self._judged_together(pieces, verdicts)
        wrong = {
            i: as_told(cell, cell.answer, verdicts[i], cell.wrong_events[-1], verdicts.values())
            for i, cell in enumerate(self.cells)
            if i in pieces and verdicts[i].kind == "wrong"  # the lesson may have been edited
        }
        if wrong:
            typing_in = self.focus if self.cell.draft else None
            self.verdict = self._summed_up(wrong)
            self.focus = self.focus if typing_in is None else typing_in

    @property
    def state(self) -> int | None:
        """The state in focus: under the cursor, or else the one being asked about."""
        candidates = (self.cursor, self.cell.part.state if self.cells else None, self.card.state)
        return next((state for state in candidates if state is not None), None)

    @property
    def model(self) -> Model | None:
        """The model that the part in focus is about, or else the card's."""
        result = self.cell.part.key.result if self.cells and self.cursor is None else None
        return result.model if result else self.card.model

    @property
    def pair(self) -> int | None:
        """The state and action that the part in focus names, unless the cursor has moved on."""
        result = self.cell.part.key.result if self.cells and self.cursor is None else None
        if result and isinstance(result.record, QValue | TransitionProbability | ExpectedReward):
            return result.record.pair
        return None

    def move_cursor(self, right: int, down: int) -> None:
        """Move the cursor to the next open cell that way on a grid, or to a table's next state."""
        model = self.card.model
        assert model and self.state is not None
        self.cursor = state_beside(model, self.state, right, down)

    def point_at(self, row: int, column: int) -> None:
        """Put the cursor on the grid's cell at this row and column, unless it is a wall."""
        model = self.card.model
        if model and (state := state_at(model, row, column)) is not None:
            self.cursor = state

    @property
    def active(self) -> Turn:
        """This turn, or the step of it that the learner has unfolded."""
        return next((s for s in self.steps if not s.seen), self).active if self.in_steps else self

    def _clear(self) -> None:
        self.verdict, self.notice, self._offered = None, (), False

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Check an answer to the cell in focus or, `whole` or with `;`, to all the open ones."""
        self._clear()
        try:
            pieces = addressed(self.cells, text, None if whole else self.focus)
        except Unreadable as error:
            self.verdict = retry(str(error))
            return self.verdict
        repeated = {i for i, piece in pieces.items() if was_tried(self.cells[i], piece)}
        verdicts = {
            i: self.cells[i].part.judge(piece, lenient=i in repeated or not self._near_granted)
            for i, piece in pieces.items()
        }
        unread = [i for i, v in verdicts.items() if v.kind == "retry" and not v.near]
        if not unread:
            verdicts = self._judged_together(pieces, verdicts)
            for index in verdicts:
                self.cells[index].draft = pieces.get(index, "")
            verdicts = self._settled(pieces, verdicts, repeated)
        self.verdict = self._summed_up({i: verdicts[i] for i in unread or verdicts})
        return self.verdict

    def _judged_together(
        self, pieces: dict[int, str], verdicts: dict[int, Verdict]
    ) -> dict[int, Verdict]:
        """Return the verdicts on single answers, with what the answers show as a whole."""
        answers = {i: (self.cells[i].part, piece) for i, piece in pieces.items()}
        verdicts = judged_as_a_table(answers, verdicts)
        return verdicts | self.together(pieces, verdicts)

    def _settled(
        self, pieces: dict[int, str], verdicts: dict[int, Verdict], repeated: set[int]
    ) -> dict[int, Verdict]:
        """Log the answers that count, and return the verdicts as they are told."""
        texts = {index: pieces.get(index, self.cells[index].answer) for index in verdicts}
        charged = charges(self.cells, texts, verdicts, repeated, self.tries)
        events = [
            self._event(kind, i, texts[i], self.cells[i].part.mistakes_to_record(verdict))
            for i, (verdict, kind) in charged.items()
            if kind
        ]
        if events:
            self._record(*events)
        return {index: charge.verdict for index, charge in charged.items()}

    def together(self, pieces: dict[int, str], verdicts: dict[int, Verdict]) -> dict[int, Verdict]:
        """Return wrong verdicts for the answers that are right alone but not together."""
        complete = all(verdicts.get(i) is RIGHT or not c.is_open for i, c in enumerate(self.cells))
        if not (self.card.recheck and complete):
            return {}
        short, why = self.card.recheck([pieces.get(i, c.settled) for i, c in enumerate(self.cells)])
        return {index: Verdict("wrong", () if n else why) for n, index in enumerate(short)}

    def _summed_up(self, verdicts: dict[int, Verdict]) -> Verdict:
        """Return one verdict for several cells, the worst, and move the focus to its cell."""
        for kind in ("wrong", "retry"):
            if chosen := [index for index, verdict in verdicts.items() if verdict.kind == kind]:
                told = next((index for index in chosen if verdicts[index].message), chosen[0])
                if self.cells[told].is_open:
                    self.focus = told
                labels = ", ".join(self.cells[index].part.label for index in chosen)
                others = [(self.cells[i].part.label, verdicts[i]) for i in chosen if i != told]
                verdict = with_other_cells(verdicts[told], others)
                return replace(verdict, about=labels if len(self.cells) > 1 else "")
        first = self.cells[next(iter(verdicts))].part
        return replace(
            RIGHT, about=equated(first.label, first.answer) if len(verdicts) == 1 else ""
        )

    def hints(self) -> list[Blocks]:
        """Return every hint for the cell in focus, given yet or not."""
        return [*self.card.hints, *([] if self.card.optional else self.cell.generated_hints)]

    @property
    def has_hint(self) -> bool:
        """Whether the cell in focus has a hint that is yet to be given."""
        return self.cell.hints < len(self.hints())

    def hint(self) -> None:
        """Give the next hint or, when they have run out, the answer. One request never shows it."""
        has_asked = self.cell.hints > 0 or self._offered
        self._clear()
        if self.has_hint:
            self._record(self._event("hint", self.focus))
        elif has_asked:
            self.show()
        else:
            self._offered = True
            self.notice = [
                paragraph("No hints here. Ask again to be shown the answer.", style="muted")
            ]

    def show(self, kind: Kind = "shown") -> None:
        """Give up the cell in focus. Watching, or an optional card, gives up all that are open."""
        self._clear()
        everything = kind == "watched" or self.card.optional
        chosen = [
            i
            for i, cell in enumerate(self.cells)
            if cell.is_open and (everything or i == self.focus)
        ]
        self.in_steps = False
        self._record(*(self._event(kind, index) for index in chosen))
        if self.is_asking:
            self.notice = self.cells[chosen[0]].part.working()

    def note_help(self, kind: Kind) -> None:
        """Count the question as helped, if it is open, since its answer was to be had elsewhere."""
        if self.is_asking and not self.helped:
            self._record(self._event(kind, self.focus))
            self.notice = [paragraph(_OUTSIDE_HELP[kind], style="muted")]

    def see(self) -> None:
        """Reveal what was to be thought about, or note that the learner has read on."""
        if not self.seen:
            self._record(self._event("seen"))

    @property
    def can_unfold(self) -> bool:
        """Whether the cell in focus can be broken into smaller questions."""
        return self.is_asking and not self.card.optional and bool(steps_to(self.cell.part))

    def unfold(self) -> None:
        """Take the cell in focus as a series of smaller questions."""
        self._clear()
        parts, self.steps, self.in_steps = steps_to(self.cell.part), [], True
        for card in step_cards(self.card, parts, f"{self.card.step}/{self.focus}"):
            self.steps.append(Turn(card, self.journal, self.tries))
        self.unfolded_cell = self.cell
        self._record(self._event("steps", self.focus))

    def leave_step(self) -> None:
        """Go on from the unfolded step that is showing: to the next, or back to the question."""
        owner = self
        while (step := next(s for s in owner.steps if not s.seen)).in_steps:
            owner = step
        step.seen = True
        owner.in_steps = not all(step.seen for step in owner.steps)
