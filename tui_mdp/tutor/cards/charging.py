"""Decides what each judged answer costs, and what is said of that.

Once for a cell, a number that nothing explains costs no try, and nor does the calculation that is
then asked for. Both are wrong answers all the same, so what follows is not right first time.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from tui_mdp.content.blocks import paragraph
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.cards.invitation import invitation, is_calculation, is_invited
from tui_mdp.tutor.cards.journal import Kind
from tui_mdp.tutor.questions.verdict import Verdict

_SAME = paragraph("You have tried that already, so it costs nothing. Change it first.")
_FREE = paragraph("Showing your calculation has cost you nothing.", style="muted")


class Charge(NamedTuple):
    """The verdict on one cell's answer as it is told, and the event to log for it, if any."""

    verdict: Verdict
    kind: Kind | None


def was_tried(cell: Cell, text: str) -> bool:
    """Return whether the cell has had the same picks, number or words before."""

    def meaning(answer: str) -> object:
        if picks := cell.part.picks(answer):
            return sorted(picks)
        if (number := cell.part.number_in(answer)) is not None:
            return number
        return "".join(normalize("NFKC", answer).split())

    return any(meaning(answer) == meaning(text) for answer in cell.tried)


def charges(
    cells: Sequence[Cell],
    texts: Mapping[int, str],
    verdicts: Mapping[int, Verdict],
    repeated: Collection[int],
    tries: int,
) -> dict[int, Charge]:
    """Return the charge for each cell that has a verdict, where a cell has this many tries."""
    is_explained = any(each.message and not each.wants_working for each in verdicts.values())
    found = {}
    for index, verdict in verdicts.items():
        cell, text = cells[index], texts[index]
        may_ask = verdict.wants_working and not is_explained
        kind = _kind(cell, text, verdict, index in repeated, may_be_free=may_ask and tries > 1)
        is_still_invited = may_ask and kind is None and is_invited(cell)
        told_as = "unexplained" if is_still_invited else kind
        verdict = as_told(cell, text, verdict, told_as, verdicts.values())
        if kind is None:
            said = [_SAME, *verdict.message]
            verdict = Verdict("retry", said, typed=verdict.typed, marked=verdict.marked)
        found[index] = Charge(verdict, kind)
    return found


def as_told(
    cell: Cell, text: str, verdict: Verdict, kind: Kind | None, whole_table: Collection[Verdict]
) -> Verdict:
    """Return the verdict with what is said of an answer that is logged as this kind of event."""
    if kind == "unexplained":
        return replace(verdict, message=[*verdict.message, *invitation(text)])
    if verdict.kind == "wrong" and not any(each.message for each in whole_table):
        verdict = replace(verdict, message=cell.part.pointer(text))
    return replace(verdict, message=[*verdict.message, _FREE]) if kind == "working" else verdict


def _kind(
    cell: Cell, text: str, verdict: Verdict, is_repeated: bool, may_be_free: bool
) -> Kind | None:
    """The kind of event that the answer is logged as. One that has been tried is not logged."""
    if verdict.kind == "right":
        return "right"
    if verdict.kind == "wrong" and is_invited(cell) and is_calculation(cell.part, text):
        return "working"
    if is_repeated:
        return None
    if verdict.kind != "wrong":
        return "near"
    return "unexplained" if may_be_free and "unexplained" not in cell.wrong_events else "wrong"
