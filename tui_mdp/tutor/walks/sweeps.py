"""Value iteration and iterative policy evaluation, a sweep at a time."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from tui_mdp.content.blocks import Blocks, Panel, Span, paragraph
from tui_mdp.content.numbers import format_count, format_short
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.course.calls.walks import SweepWalk
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import Backup, BestActions, Lookahead, StateValue
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.panels import Figure, backup_figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.sweeps import sweep_history
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.walks.converging import convergence, largest_change
from tui_mdp.tutor.walks.fading import (
    YOUR_TURN,
    FadingSupport,
    example_and_asked,
    instructive_states,
)
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.working.notation import notation_of

START, SWEEP, LIMIT, POLICY = range(4)
_MOST_COLUMNS = 6


class SweepGuide(WalkGuide[SweepWalk]):
    """Sweeps toward a limit, or back from a horizon."""

    def cards(self) -> Script:
        return _cards(self.walk)

    def instruction(self) -> str:
        sweeps = self.walk.sweeps
        if self.walk.has_horizon:
            return (
                "Work back from the values shown. Give each state's value and best action, with "
                f"up to {format_count(sweeps.k or 1, 'step')} to go."
            )
        method = "iterative evaluation of the policy" if sweeps.policy else "value iteration"
        order = ", in place and in the order of the states" if sweeps.in_place else ""
        if sweeps.order:
            order = ", in place and in the order shown"
        return (
            f"From the values shown, do {format_count(sweeps.k or 1, 'sweep')} of {method}{order}. "
            "Give the values after each."
        )

    def works_out(self, record: Record) -> bool:
        if not isinstance(record, Backup):
            return False
        own, other = self.walk.sweeps, record.lookahead
        begins_alike = (other.policy, other.start) == (own.policy, own.start)
        return begins_alike and other.k is not None and 0 < other.k <= (own.k or 1)

    def units_to_print(self) -> float:
        return (self.walk.sweeps.k or 1) * self.units_for_a_round()

    def marked_policy(self) -> Policy | None:
        return self.walk.sweeps.policy


def _cards(walk: SweepWalk) -> Script:
    model, policy, fading = walk.model, walk.sweeps.policy, FadingSupport()
    notation, first = notation_of(model), replace(walk.sweeps, k=1)
    stages = ("Start", "Sweep", "Limit", *(() if policy else ("Policy",)))
    stages = ("Start", "Sweep", "Plan") if walk.has_horizon else stages
    base = Card(status=notation.aim, stages=stages, model=model)
    pin = partial(_before, model, replace(first, in_place=False), walk.places)
    yield replace(base, step="start", stage=START, text=_opening(walk, first), pin=pin)
    for k in range(1, (walk.sweeps.k or 1) + 1):
        lookahead = replace(walk.sweeps, k=k)
        yield from _sweep(
            walk,
            lookahead,
            replace(base, stage=SWEEP, status=f"{notation.aim} · sweep {k}"),
            fading,
        )
        if not (walk.has_horizon or largest_change(lookahead.sweep.before, lookahead.sweep.after)):
            break
    if walk.has_horizon:
        yield _plan(walk, base)
        return
    limit = Lookahead(model.mdp, policy)
    name = notation.marked(notation.symbols.value, limit)
    solved = Figure(model, policy, values=limit.sweep.after, values_name=name, places=walk.places)
    text = convergence(model, first, limit)
    yield replace(
        base, step="limit", stage=len(stages) if policy else LIMIT, text=text, pin=solved.panels
    )
    if not policy:
        yield from _policy(walk, limit, base, solved)


def _opening(walk: SweepWalk, lookahead: Lookahead) -> Blocks:
    notation = notation_of(walk.model)
    if walk.has_horizon:
        v = notation.symbols.value
        return [
            paragraph(f"{v}₀ is what each state is worth with no steps to go."),
            paragraph(
                f"Each sweep adds one step: {v}₁ looks ahead to {v}₀, and so on back to the start."
            ),
        ]
    goal, how = (
        "the optimal values",
        f"taking the action with the {notation.most} {notation.symbols.q}",
    )
    if lookahead.policy:
        goal, how = (
            f"the values of the policy {notation.policy(lookahead.policy)}",
            "following the policy",
        )
    reads = (
        "the newest values, even this sweep's" if lookahead.in_place else "the last sweep's values"
    )
    guess = notation.marked(notation.symbols.value, lookahead, back=1)
    return [
        paragraph(f"We close in on {goal} by repeating one calculation, from the guess {guess}."),
        paragraph(f"A sweep backs up every state: it looks one step ahead, {how}, with {reads}."),
    ]


def _sweep(walk: SweepWalk, lookahead: Lookahead, base: Card, fading: FadingSupport) -> Script:
    model, notation, instructive = (
        walk.model,
        notation_of(walk.model),
        sorted(instructive_states(lookahead), key=lambda state: lookahead.turns[state]),
    )
    worked, asked = example_and_asked(walk.states, instructive, lookahead.k == 1)
    if lookahead.in_place:
        worked, asked = _in_sweep_order(lookahead, worked, asked)
    known = [state for state in worked if state not in asked]
    for state in asked:
        part = part_for(Result(StateValue(lookahead, state), model), walk.decimals)
        example = [
            b
            for other in worked
            for b in explain.example(Result(StateValue(lookahead, other), model), walk.places)
        ]
        turn = yield replace(
            base,
            step=f"{lookahead.k}.{state}",
            lead=fading.lead("backup", example, part.hints()[0][-1]),
            text=[paragraph(YOUR_TURN, f"back up {notation.named(state)}.")],
            parts=[part],
            pin=partial(_with_history, walk, lookahead, tuple(known), part.places),
        )
        fading.note("backup", turn)
        worked = [state]
        known.append(state)
    before, _, after, _ = lookahead.sweep
    change = f"The largest change was {format_short(largest_change(before, after), walk.places)}."
    figure = Figure(
        model,
        lookahead.policy,
        values=after,
        values_name=notation.marked(notation.symbols.value, lookahead),
        places=walk.places,
        best=[] if lookahead.policy else np.flatnonzero(lookahead.tied).tolist(),
        columns={
            f"was {notation.marked(notation.symbols.value, lookahead, back=1)}": lambda s: (
                format_short(before[s], walk.places)
            )
        },
    )
    yield replace(
        base,
        step=f"{lookahead.k}.done",
        text=[paragraph(Span(f"Sweep {lookahead.k} is complete. ", "strong"), change)],
        pin=figure.panels,
        inspect=partial(_spelled_out, walk, lookahead),
        state=instructive[0],
    )


def _in_sweep_order(
    lookahead: Lookahead, worked: list[int], asked: list[int]
) -> tuple[list[int], list[int]]:
    """The example and the asked states, so ordered that none shows the answer to a later one."""
    ordered = sorted([*worked, *asked], key=lambda state: lookahead.turns[state])
    return [state for state in ordered[:1] if state in worked], [s for s in ordered if s in asked]


def _policy(walk: SweepWalk, limit: Lookahead, base: Card, solved: Figure) -> Script:
    model, mdp, notation = walk.model, walk.model.mdp, notation_of(walk.model)
    chosen = instructive_states(limit) if walk.states is None else walk.states
    records = [BestActions(limit, state) for state in chosen if len(mdp.pairs(state)) > 1]
    if picks := [part_for(Result(record, model)) for record in records]:
        best = f"the action with the {notation.most} {notation.symbols.q}"
        ask = f"read the policy off these values: {best}."
        pin = replace(solved, places=max(walk.places, 3)).panels
        yield replace(
            base,
            step="policy",
            stage=POLICY,
            text=[paragraph(YOUR_TURN, ask)],
            parts=picks,
            pin=pin,
        )

    yield replace(
        base,
        step="end",
        stage=len(base.stages),
        text=[paragraph("The optimal values, with every best action.", style="strong")],
        pin=replace(
            solved,
            best=np.flatnonzero(limit.tied).tolist(),
            columns={"best": partial(_best, model, limit)},
        ).panels,
        inspect=partial(_spelled_out, walk, limit),
        state=int(mdp.live[0]),
    )


def _plan(walk: SweepWalk, base: Card) -> Card:
    """The best actions for each number of steps to go."""
    model, last, notation = walk.model, walk.sweeps, notation_of(walk.model)
    steps = [replace(last, k=k) for k in range(last.k or 1, 0, -1)]
    figure = Figure(
        model,
        values=last.sweep.after,
        values_name=notation.marked(notation.symbols.value, last),
        best=np.flatnonzero(last.tied).tolist(),
        columns={
            f"{lookahead.k} to go": partial(_best, model, lookahead)
            for lookahead in steps[:_MOST_COLUMNS]
        },
        places=walk.places,
        local=False,
        title="The plan",
    )
    words = (
        f"With {format_count(len(steps), 'step')} to go, these values are exact. The best action "
        "can depend on the steps left."
    )
    return replace(
        base, step="end", stage=len(base.stages), text=[paragraph(words)], pin=figure.panels
    )


def _best(model: Model, lookahead: Lookahead, state: int) -> str:
    pairs = (pair for pair in model.mdp.pairs(state) if lookahead.tied[pair])
    return " or ".join(map(notation_of(model).action, pairs))


def _before(model: Model, lookahead: Lookahead, places: int, request: PanelRequest) -> list[Panel]:
    return backup_figure(model, lookahead, replace(request, places=places)).panels(request)


def _with_history(
    walk: SweepWalk,
    lookahead: Lookahead,
    known: Collection[int],
    places: int,
    request: PanelRequest,
) -> list[Panel]:
    """The panels for one backup, and then the values of the sweeps so far."""
    request = replace(request, places=places)
    history = sweep_history(walk.model, lookahead, walk.sweeps.k or 1, known, request)
    return [*_before(walk.model, lookahead, places, request), *history]


def _spelled_out(walk: SweepWalk, lookahead: Lookahead, state: int) -> Blocks:
    return explain.working(Result(StateValue(lookahead, state), walk.model), walk.places)
