"""The discounts at which the optimal policy flips, and what flips there."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tui_mdp.content.blocks import Block, Line, MarkedCell, Span, Table, TableCell, line, paragraph
from tui_mdp.content.numbers import format_fixed, format_in_full, format_input
from tui_mdp.mdp.bellman import ties
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.model import MDP, Array, Number, Objective
from tui_mdp.mdp.planning.breakpoints import Search
from tui_mdp.mdp.planning.families import is_small
from tui_mdp.mdp.planning.optimal import optimum
from tui_mdp.sandbox.notes import short_action
from tui_mdp.sandbox.planning_views import values_view
from tui_mdp.sandbox.results import ViewRequest, ViewResult
from tui_mdp.sandbox.table_model import TableModel
from tui_mdp.tutor.working.notation import Notation, notation_of
from tui_mdp.work import Budget, TooMuchWork, limit

_EXACT_STATES = 25  # with actions; a larger model is searched in floats, which is far quicker
_MOST_STATES = 400  # a larger model has too many flips to close in on each
_UNITS = 12_000_000  # of work for that search
_NAMED = 3  # states, for each flip
_ONLY_HUNDREDTHS = (
    "This model is large, so only 0.01, 0.02, … 0.99 were tried, and it may have other flips. "
)


class Flip(NamedTuple):
    """A discount at which some states' best actions change."""

    discount: Number
    label: str
    changes: dict[int, tuple[list[int], list[int]]]  # by state: its best pairs before and after


class Flips(NamedTuple):
    """A model's flips, in order."""

    found: list[Flip]
    is_complete: bool  # if not, only the policies at each hundredth were compared


@lru_cache(maxsize=4)
def find_flips(body: GridWorld | TableModel, objective: Objective) -> Flips:
    """The flips of a model between the discounts 0 and 1."""
    mdp = body.model(Fraction(1, 2), objective)
    if len(mdp.live) <= _MOST_STATES:
        with suppress(TooMuchWork), limit(Budget(_UNITS)):
            return Flips(_search(mdp), is_complete=True)
    return Flips(_compare_hundredths(mdp.floats), is_complete=False)


def _search(mdp: MDP) -> list[Flip]:
    """Every flip, found in exact arithmetic if the model is small."""

    def at(discount: Fraction) -> MDP:
        return replace(mdp, discount=discount if mdp.exact else float(discount))

    search = Search(at, 0, 1, is_large=len(mdp.live) > _EXACT_STATES or not is_small(mdp))
    points = search.points
    between = ((Fraction(str(a)) + Fraction(str(b))) / 2 for a, b in pairwise([0, *points, 1]))
    best = [search.best_at(discount)[2] for discount in between]
    labels = [format_in_full(point, 4) or f"≈ {format_fixed(point, 4)}" for point in points]
    if search.is_large:
        return _flips_in_floats(mdp, points, labels, best)
    return [
        Flip(point, label, _changes(mdp, states, *sides))
        for point, label, sides in zip(points, labels, pairwise(best), strict=True)
        if (states := np.unique(mdp.state_of[sides[0] != sides[1]]).tolist())
    ]


def _compare_hundredths(mdp: MDP) -> list[Flip]:
    """The flips that show when the model is solved at each hundredth."""
    points, best, guess = [Fraction(hundredths, 100) for hundredths in range(1, 100)], [], None
    for point in points:
        solution = optimum(at := replace(mdp, discount=float(point)), guess)
        best.append(ties(at, solution.q))
        guess = solution.policy
    labels = [f"by {format_fixed(point, 2)}" for point in points[1:]]
    return _flips_in_floats(mdp, points[1:], labels, best)


def _flips_in_floats(
    mdp: MDP, points: Sequence[Number], labels: Sequence[str], best: Sequence[Array]
) -> list[Flip]:
    """The flips among the points, given the best pairs before the first and after each.

    Floats see ties that are not there, so a tie that comes or goes is no flip.
    """
    found, held = [], best[0]
    for point, label, after in zip(points, labels, best[1:], strict=True):
        flipped = np.bincount(mdp.state_of[after & held], minlength=len(mdp.states)) == 0
        if states := mdp.live[flipped[mdp.live]].tolist():
            found.append(Flip(point, label, _changes(mdp, states, held, after)))
        held = after & (held | flipped[mdp.state_of])
    return found


def _changes(
    mdp: MDP, states: Iterable[int], before: Array, after: Array
) -> dict[int, tuple[list[int], list[int]]]:
    def among(best: Array, state: int) -> list[int]:
        return [pair for pair in mdp.pairs(state) if best[pair]]

    return {state: (among(before, state), among(after, state)) for state in states}


def flips_view(request: ViewRequest) -> ViewResult:
    """The Flips view: the discounts at which a best action changes, and where it does."""
    draft = request.draft
    notation = notation_of(draft.model)
    found, is_complete = find_flips(draft.body, draft.objective)
    words = "" if is_complete else _ONLY_HUNDREDTHS
    if found:
        words += "As the discount rises, the best action changes"
        words += " at:" if is_complete else ":"
    elif draft.model.mdp.has_choices:
        tried = "every discount between 0 and 1" if is_complete else "each"
        words += f"The best actions are the same at {tried}."
    else:
        words = "No state has a choice of actions, so there is nothing to flip."
    return replace(
        values_view(request),
        summary=[paragraph(words)],
        about=lambda state: [_table(notation, found, draft.discount, state)] if found else [],
    )


def _table(notation: Notation, found: Sequence[Flip], discount: Number, focus: int) -> Block:
    """The flips as a table, with the model's own discount among them.

    Each flip names the state in focus first.
    """

    def change(state: int, sides: Iterable[list[int]]) -> Line:
        old, new = ("/".join(short_action(notation, pair) for pair in pairs) for pairs in sides)
        style = "strong accent" if state == focus else ""
        return line(f"{notation.state(state)}: {old} to {new}", style=style)

    def row(flip: Flip) -> list[TableCell]:
        states = sorted(flip.changes, key=lambda state: state != focus)
        shown = states[: _NAMED if len(states) <= _NAMED else 1]
        changes = line(*(line("\n", change(s, flip.changes[s])) for s in shown))[1:]
        more = f"\xa0+\xa0{len(states) - len(shown)}\xa0more" if shown != states else ""
        return [line(flip.label), line(changes, Span(more, "muted"))]

    rows = [row(flip) for flip in found]
    here: list[TableCell] = [
        MarkedCell(line(format_input(discount), style="strong")),
        line("now", style="muted"),
    ]
    rows.insert(sum(flip.discount <= discount for flip in found), here)
    return Table([], rows, ">")
