"""Decides what can truthfully be said about a wrong number that comes with no calculation."""

from collections.abc import Sequence

from tui_mdp.content.blocks import Line, line
from tui_mdp.tutor.diagnosis.carried import carried_mistakes
from tui_mdp.tutor.diagnosis.causes import (
    Cause,
    either_of,
    gives,
    is_beyond_chance,
    miscalculations,
    other_answers,
)
from tui_mdp.tutor.diagnosis.finding import Finding, tentative
from tui_mdp.tutor.diagnosis.phrases import what_gives
from tui_mdp.tutor.diagnosis.pieces import is_same
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.single_errors import single_errors

_SMALL = 10  # a rare error gives a whole number below this too easily

# These are vague on purpose, as to say more would be to give the key.
CHECK_SIGNS = Finding(
    line("Check your signs: what is gained and what is lost, and which is taken from which.")
)
CHECK_ENDS = Finding(
    line("If you were counting, check both ends: whether the first and the last are each counted."),
    is_tentative=True,
)
MAY_GO_ON = "Check whether the process has to end, and what each further round adds."
MAY_NOT_END = Finding(
    line("That is a total of steps that stop, or that count for less and less. ", MAY_GO_ON)
)
MUST_END = Finding(
    line(
        "An infinite total needs steps that go on counting in full. Check whether the chance of "
        "going on, or a discount, makes them count for less and less."
    )
)


def explain_number(
    number: float, reference: Reference, places: int, named: Sequence[float] = ()
) -> Finding | None:
    """The cause of a wrong number, if chance could hardly have given the match.

    A doubtful match is told as such, and only if it is exact and nothing else fits. `named` holds
    the values of the named mistakes, which are likelier still.
    """
    causes = [*other_answers(reference), *miscalculations(reference), *carried_mistakes(reference)]
    if not (fitting := _fitting(causes, number, reference, places)):
        return None
    first = fitting[0]
    likelier = [cause.value for cause in causes[: causes.index(first)]]
    if not first.forms:
        likelier += named
    slips = [cause.error for cause in fitting if cause.error and cause.is_common]
    if first.neighbour and slips:
        return Finding(
            what_gives([_answering(first.neighbour()), slips[0].words()]), is_tentative=True
        )
    is_far_fetched = not first.is_common and number.is_integer() and abs(number) < _SMALL
    if not is_far_fetched and is_beyond_chance(number, reference.value, likelier, places):
        return Finding(either_of(fitting) if first.error else first.words())
    data = [cause for cause in fitting if cause.is_datum and is_same(cause.value, number)]
    if len({cause.words() for cause in data}) == 1:
        return tentative(data[0].words())
    is_alone = len({cause.words() for cause in fitting}) == 1
    if is_alone and first.is_common and is_same(first.value, number) and not first.neighbour:
        return tentative(first.words())
    return None


def rival_cause(number: float, reference: Reference, places: int) -> Line:
    """The words for a way to this number that is as likely as a named mistake, and is none."""
    is_solved_for = reference.reads_the_answer(reference.forms[0])
    whole = reference.at_own_value(number) if is_solved_for else reference.forms[0]
    for error in single_errors(whole):
        if error.drops_an_outcome and gives(error.value, number, places):
            return error.words()
    others = _fitting(list(other_answers(reference)), number, reference, places)
    return next((_answering(cause.neighbour()) for cause in others if cause.neighbour), ())


def _fitting(
    causes: Sequence[Cause], number: float, reference: Reference, places: int
) -> list[Cause]:
    """The causes that give the number. Small counts give another question's key too often."""
    return [
        cause
        for cause in causes
        if gives(cause.value, number, places) and not gives(cause.value, reference.value, places)
        if not (reference.is_of_counts and cause.neighbour)
    ]


def _answering(neighbour: Line) -> Line:
    return line("answer with ", neighbour)
