"""What an instructor sees of a question: its key, its working, and what wrong answers are told."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from tui_mdp.content.blocks import Blocks, Line, Paragraph, Table, line, paragraph
from tui_mdp.content.numbers import equated, format_short, rounded
from tui_mdp.content.words import words_of
from tui_mdp.expr.values import is_number
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.diagnosis.matching import wrong_values
from tui_mdp.tutor.questions.forms import Choice, ManyOf, NumberForm, OneOf, RowsForm, TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.topics.table import describe_mistake
from tui_mdp.tutor.working.notation import notation_of

_SPARE_PLACES = 6  # beyond those that are asked for


def worked_key(card: Card) -> Blocks:
    """The card's key, its working and the author's explanation."""
    turn = Turn(card)
    if not turn.is_asking:
        return card.explain
    turn.show("watched")
    keys = (equated(cell.part.label, cell.part.answer) for cell in turn.cells)
    key = paragraph(feedback.key_sentence(turn) or ";  ".join(keys), style="strong")
    return [key, *feedback.working(turn), *card.explain]


def wrong_numbers(part: Part) -> dict[str, list[Number]]:
    """The wrong numbers that each typical mistake can give for this part, by its id.

    Mistakes are worked in floats, so each is rounded to clear it of their error.
    """
    found: dict[str, list[Number]] = {}
    places = part.places + _SPARE_PLACES
    for method, value in wrong_values(part.key):
        if is_number(value) and not part.is_right(value):
            found.setdefault(method.mistake.id, []).append(rounded(value, places))
    return found


def diagnoses(part: Part) -> Blocks:
    """A table of the wrong answers that get a diagnosis, or nothing if none does."""
    match form := part.form:
        case NumberForm():
            rows = list(_number_rows(part))
        case OneOf(choices) | ManyOf(choices):
            rows = list(_option_rows(part, choices))
        case TextForm() | RowsForm():
            rows = []
        case _:
            assert_never(form)
    lead = paragraph("Wrong answers that get a diagnosis", style="muted")
    return [lead, Table([], rows)] if rows else []


def _number_rows(part: Part) -> Iterator[list[Line]]:
    """Each `why` and each typical mistake in words, beside the numbers that it gives."""
    for answer, message in part.whys:
        yield [line(" ".join(words_of(message).split())), line(format_short(answer, part.places))]
    if not part.key.results:
        return
    payoff = notation_of(part.key.results[0].model).payoff
    for mistake, values in wrong_numbers(part).items():
        written = dict.fromkeys(format_short(value, part.places) for value in values)
        yield [line(f"If you {describe_mistake(mistake, payoff)}"), line(",  ".join(written))]


def _option_rows(part: Part, choices: Sequence[Choice]) -> Iterator[list[Line]]:
    """Each wrong option, beside the first paragraph of what a learner who picks it is told."""
    for index, choice in enumerate(choices):
        if not choice.right:
            typed = part.typed([index])
            verdict = part.judge(typed, lenient=False)
            reason = verdict.reason or verdict.message
            if reason and isinstance(first := reason[0], Paragraph):
                yield [line(typed), first.spans]
