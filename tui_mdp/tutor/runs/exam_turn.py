"""A turn whose answers are kept, to be marked at hand-in."""

from __future__ import annotations

from collections.abc import Collection

from tui_mdp.content.blocks import paragraph
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.tutor.cards.cells import addressed
from tui_mdp.tutor.cards.journal import Event
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.verdict import Verdict, retry

KEPT = Verdict("kept")


class ExamTurn(Turn):
    """A turn whose answers are kept as drafts, and can be changed, but are not marked."""

    answered: Collection[int] = ()  # the cells that the last answer was for

    def _replay(self, event: Event) -> None:
        cell = self.cells[event.part] if self.cells else None
        if cell and event.kind == "draft":
            part, answer = cell.part, cell.part.recalled(event.answer)
            is_reworded = sorted(part.kept(answer).split("\n")) != sorted(event.answer.split("\n"))
            stale = event.answer and (is_reworded or event.key != part.kept(part.answer))
            cell.answer = cell.draft = "" if stale else answer
            changed = "This question has been edited since you answered it. Please answer it again."
            self.notice = [paragraph(changed, style="accent")] if stale else []

    def keep_drafts(self) -> None:
        """Log what has been typed in each cell as its answer."""
        changed = {i: cell for i, cell in enumerate(self.cells) if cell.draft != cell.answer}
        for cell in changed.values():
            cell.answer = cell.draft
        if changed:
            self._record(*(self._event("draft", i, cell.draft) for i, cell in changed.items()))

    def submit(self, text: str, whole: bool = False) -> Verdict:
        """Keep the answer. Return `KEPT`, or else the reason why it cannot be read."""
        self._clear()
        try:
            pieces = (
                addressed(self.cells, text, None if whole else self.focus) if text.strip() else {}
            )
        except Unreadable as error:
            self.verdict = retry(str(error))
            return self.verdict
        self.answered = pieces.keys() or [self.focus]
        for index, piece in pieces.items():
            self.cells[index].draft = piece
        self.keep_drafts()
        verdicts = (
            self.cells[index].part.judge(piece, lenient=False) for index, piece in pieces.items()
        )
        self.verdict = next((verdict for verdict in verdicts if verdict.kind == "retry"), None)
        return self.verdict or KEPT


def is_attempted(turn: Turn) -> bool:
    """Return whether any cell has an answer that can be read, as a try in a lesson needs."""
    answered = (cell for cell in turn.cells if cell.answer)
    return any(cell.part.judge(cell.answer, lenient=False).kind != "retry" for cell in answered)
