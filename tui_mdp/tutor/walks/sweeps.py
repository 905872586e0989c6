"""Value iteration and iterative policy evaluation, a sweep at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tui_mdp.course.model import Model
from tui_mdp.course.scope import Result
from tui_mdp.course.walks import SweepWalk
from tui_mdp.mdp.bellman import sweep, sweep_in_place
from tui_mdp.mdp.lookahead import BestActions, Lookahead, StateValue
from tui_mdp.mdp.model import Array
from tui_mdp.text.blocks import Block, Blocks, Span, paragraph
from tui_mdp.text.numbers import brief, count, is_finite
from tui_mdp.tutor.card import Card, Panel, Script, Sight
from tui_mdp.tutor.pictures.panels import Figure, backup_figure
from tui_mdp.tutor.questions.steps import part_for
from tui_mdp.tutor.walks.fading import YOUR_TURN, Fading, shared_out, telling_states
from tui_mdp.tutor.working import explain
from tui_mdp.tutor.working.notation import notation
from tui_mdp.tutor.working.systems import loops_named

_SETTLED = 0.001
_PATIENCE = 2000  # sweeps, in finding how many it takes to settle
_BARS = "▁▂▃▄▅▆▇█"


def sweep_script(walk: SweepWalk) -> Script:
    model, fading, total = walk.model, Fading(), walk.sweeps.k or 1
    n, policy = notation(model), walk.sweeps.policy
    stages = ("Start", "Sweep", "Limit", *(() if policy else ("Policy",)))

    def card(
        step: str,
        stage: int,
        text: Blocks,
        pin: Callable[[Sight], list[Panel]],
        note: str = "",
        **more: Any,
    ) -> Card:
        status = " · ".join(filter(None, [n.aim, note]))
        return Card(
            step=step,
            text=text,
            pin=pin,
            status=status,
            stages=stages,
            stage=stage,
            model=model,
            **more,
        )

    first = replace(walk.sweeps, k=1)
    yield card(
        "start",
        0,
        _opening(model, first),
        partial(_before, model, replace(first, in_place=False), 2),
    )
    for k in range(1, total + 1):
        step, note = replace(walk.sweeps, k=k), f"sweep {k}"
        telling = telling_states(step)
        worked, asked = shared_out(walk.states, telling, k == 1)
        for state in asked:
            part = part_for(Result(StateValue(step, state), model))
            example = [block for s in worked[-1:] for block in _spelled_out(model, step, s)]
            support = fading.support("backup", example, part.hints()[0][-1])
            ask = paragraph(
                YOUR_TURN, f"back up {'cell' if model.grid else 'state'} {n.state(state)}."
            )
            pin = partial(_before, model, step, part.places)
            fading.note(
                "backup", (yield card(f"{k}.{state}", 1, [*support, ask], pin, note, parts=[part]))
            )
            worked = [state]
        change = _largest_change(step.sweep.before, step.sweep.after)
        text = [
            paragraph(
                Span(f"Sweep {k} is complete. ", "strong"),
                f"The largest change was {brief(change)}.",
            )
        ]
        inspect = partial(_spelled_out, model, step)
        yield card(
            f"{k}.done",
            1,
            text,
            _after(model, step).panels,
            note,
            inspect=inspect,
            state=telling[0],
        )
        if not change:
            break
    limit = Lookahead(model.mdp, policy)
    solved = Figure(
        model, policy, values=limit.sweep.after, values_name=n.marked(n.symbols.value, limit)
    )
    yield card("limit", 2, _convergence(model, first, limit), solved.panels)
    if policy:
        return
    telling = [
        s
        for s in (telling_states(limit) if walk.states is None else walk.states)
        if len(model.mdp.pairs(s)) > 1
    ]
    if picks := [part_for(Result(BestActions(limit, state), model)) for state in telling]:
        ask = paragraph(
            YOUR_TURN,
            f"read the policy off these values. In each state, take the action with the {n.most} {n.symbols.q}.",
        )
        yield card("policy", 3, [ask], replace(solved, places=3).panels, parts=picks)
    best = np.flatnonzero(limit.tied).tolist()
    final = replace(
        solved,
        best=best,
        columns={
            "best": lambda s: " or ".join(n.action(p) for p in model.mdp.pairs(s) if limit.tied[p])
        },
    )
    text = [paragraph(Span("These are the optimal values, with every best action. ", "strong"))]
    yield card(
        "end",
        len(stages),
        text,
        final.panels,
        inspect=partial(_spelled_out, model, limit),
        state=int(model.mdp.live[0]),
    )


def _opening(model: Model, step: Lookahead) -> Blocks:
    n = notation(model)
    goal = (
        f"the value of the policy {n.policy(step.policy)}" if step.policy else "the optimal values"
    )
    how = (
        "following the policy"
        if step.policy
        else f"taking the action with the {n.most} {n.symbols.q}"
    )
    reads = (
        "the newest values, even this sweep's"
        if step.in_place
        else "only the previous sweep's values"
    )
    return [
        paragraph(
            f"We close in on {goal} by repeating one calculation. Start from the guess {n.marked(n.symbols.value, step, back=1)}."
        ),
        paragraph(
            f"A sweep backs up every state: it looks one step ahead, {how}, and it reads {reads}."
        ),
    ]


def _before(model: Model, step: Lookahead, places: int, sight: Sight) -> list[Panel]:
    return backup_figure(model, step, places, sight).panels(sight)


def _after(model: Model, step: Lookahead) -> Figure:
    n, before = notation(model), step.sweep.before
    best = [] if step.policy else np.flatnonzero(step.tied).tolist()
    return Figure(
        model,
        step.policy,
        values=step.sweep.after,
        values_name=n.marked(n.symbols.value, step),
        best=best,
        columns={f"was {n.marked(n.symbols.value, step, back=1)}": lambda s: brief(before[s])},
    )


def _spelled_out(model: Model, step: Lookahead, state: int) -> Blocks:
    return explain.working(Result(StateValue(step, state), model), 2)


def _largest_change(before: Array, after: Array) -> float:
    return float(np.abs(after.astype(float) - before.astype(float)).max())


def _convergence(model: Model, first: Lookahead, limit: Lookahead) -> Blocks:
    n, target = notation(model), limit.sweep.after
    if not all(map(is_finite, target)):
        return [
            paragraph(Span("These sweeps never settle.", "strong")),
            *loops_named(n, limit.policy or limit.greedy),
        ]
    chain = (model.mdp.under(first.policy) if first.policy else model.mdp).floats
    values, errors = first.sweep.before.astype(float), list[float]()
    while len(errors) <= _PATIENCE and (error := _largest_change(values, target)) >= _SETTLED:
        errors.append(error)
        values = sweep_in_place(chain, values)[1] if first.in_place else sweep(chain, values)
    blocks: list[Block] = [
        paragraph(
            Span("The sweeps go on the same way. ", "strong"),
            "The values shown are the exact solution of the Bellman equation.",
        )
    ]
    if len(errors) > _PATIENCE:
        return [
            *blocks,
            paragraph(
                f"After {_PATIENCE:,} sweeps the values are still {brief(errors[-1])} from it."
            ),
        ]
    blocks.append(
        paragraph(
            f"From the start, it takes {count(len(errors), 'sweep')} to come within {_SETTLED} of it."
        )
    )
    return (
        [*blocks, paragraph(Span("Error by sweep  ", "muted"), Span(_sparkline(errors), "accent"))]
        if len(errors) > 3
        else blocks
    )


def _sparkline(errors: Sequence[float], width: int = 20) -> str:
    picked = errors[:: -(-len(errors) // width)]
    return "".join(_BARS[round(error / max(errors) * (len(_BARS) - 1))] for error in picked)
