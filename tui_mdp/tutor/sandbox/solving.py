"""The views that show one backup of every state: solved, a sweep, or a round."""

from functools import lru_cache

import numpy as np

from tui_mdp.mdp.iteration import Round, policy_iteration
from tui_mdp.mdp.lookahead import Lookahead
from tui_mdp.mdp.loops import can_linger
from tui_mdp.mdp.model import MDP, Array, Policy, rounded
from tui_mdp.text.blocks import Block, paragraph
from tui_mdp.text.names import styled
from tui_mdp.text.numbers import brief, count, subscript
from tui_mdp.tutor.sandbox.draft import OWN, Draft
from tui_mdp.tutor.sandbox.scene import Request, Scene, all_tied, distances
from tui_mdp.tutor.working.notation import Notation, notation
from tui_mdp.tutor.working.systems import listed, loops_named

_SAME = 1e-9  # relative: values closer than this differ only by rounding


def policy_name(draft: Draft) -> str:
    name = draft.following
    return "the optimal policy" if not name else "your policy" if name == OWN else styled(name)


def best_of(draft: Draft) -> Lookahead:
    return Lookahead(draft.model.mdp)


def followed(draft: Draft) -> Policy:
    """The policy on show, with one action for each tie."""
    return draft.policy(draft.following) if draft.following else best_of(draft).greedy


def solved(request: Request) -> Scene:
    draft = request.draft
    n, best = notation(draft.model), best_of(draft)
    if not draft.following:
        notes = loops_named(n, best.greedy, "The optimal policy") or _idle_ties(n, best)
        return Scene(draft, "Optimal values and policy", best, all_tied(best), notes)
    policy, optimal = followed(draft), best.sweep.after
    step = Lookahead(best.model, policy)
    notes = [_shortfall(n, step.sweep.after, optimal), *loops_named(n, policy, "It")]
    return Scene(draft, f"Values of {policy_name(draft)}", step, policy, notes, optimal=optimal)


def _idle_ties(n: Notation, best: Lookahead) -> list[Block]:
    mdp = best.model
    idle = can_linger(mdp, best.tied) if mdp.discount == 1 else set()
    if not (states := sorted(state for state in idle if best.sweep.after[state] * mdp.sign > 0)):
        return []
    where = listed(n, states, 3)
    return [
        paragraph(
            f"With no discount, delay is free. From {where}, tied actions can loop for ever, and so miss these values."
        )
    ]


def _shortfall(n: Notation, values: Array, optimal: Array) -> Block:
    gaps = distances(values, optimal)
    if n.model.mdp.exact:
        short = (values != optimal) & ((values == values) | (optimal == optimal))
    else:
        short = gaps > _SAME * np.nan_to_num(abs(optimal), posinf=0).max()
    if not short.any():
        return paragraph("✓ This policy is optimal.", style="right")
    worst = int(np.argmax(np.where(short, gaps, -1)))
    where = f"{count(int(short.sum()), 'state')}, most in {n.state(worst)}"
    return paragraph(f"It falls short in {where}: by {brief(float(gaps[worst]))}.")


def swept(request: Request) -> Scene:
    draft, k = request.draft, request.steps
    n, best = notation(draft.model), best_of(draft)
    step, value = Lookahead(best.model, k=k), n.symbols.value
    title = f"{value}{subscript(k)}: after {count(k, 'sweep')}"
    if not k:
        lead = "Every value starts at 0. Press Space to sweep: to back up every state once."
        return Scene(draft, title, step, summary=[paragraph(lead)])
    change = float(distances(step.sweep.before, step.sweep.after).max())
    error = float(distances(step.sweep.after, best.sweep.after).max())
    words = f"Largest change {brief(change)}. Furthest from {value}*: {brief(error)}."
    if np.array_equal(step.sweep.before, step.sweep.after):
        words = "Nothing changed, so the sweeps have converged" + (
            f", but {brief(error)} from {value}*: a loop puts off the end." if error > 1e-6 else "."
        )
    endless = not np.isfinite(rounded(best.sweep.after)).all()
    loops = loops_named(n, best.greedy, "The optimal policy") if endless else []
    return Scene(draft, title, step, all_tied(step), [paragraph(words), *loops])


def rounds_of(draft: Draft) -> list[Round]:
    """From the policy on show or, if that is the optimal one, from each state's first action."""
    mdp = draft.model.mdp
    return _rounds(mdp, followed(draft) if draft.following else mdp.first_actions())


@lru_cache(maxsize=2)
def _rounds(mdp: MDP, start: Policy) -> list[Round]:
    return list(policy_iteration(mdp, start))


def start_name(draft: Draft) -> str:
    return policy_name(draft) if draft.following else "each state's first action"


def improved(request: Request) -> Scene:
    draft = request.draft
    n, rounds, optimal = notation(draft.model), rounds_of(draft), best_of(draft).sweep.after
    index = min(request.steps, len(rounds) - 1)
    mdp, now = draft.model.mdp, rounds[index]
    changed = sorted({int(mdp.state_of[p]) for p in {*now.policy.pairs} ^ {*now.improved.pairs}})
    lead = f"It starts from {start_name(draft)}. " * (index == 0)
    if index < len(rounds) - 1:
        notes = [paragraph(f"{lead}Space improves the policy in {listed(n, changed, 3)}.")]
    elif distances(now.values, optimal).max() < 1e-6:
        notes = [
            paragraph(f"✓ {lead}No action is better, so this policy is optimal.", style="right")
        ]
    else:
        stuck = "It stops here, short of the optimum: with no discount, one step ahead can hide it."
        notes = [paragraph(lead + stuck if mdp.discount == 1 else f"{lead}It stops here.")]
    return Scene(
        draft,
        f"Round {index + 1}: a policy and its values",
        Lookahead(mdp, now.policy),
        now.policy,
        [*notes, *loops_named(n, now.policy)],
        optimal=optimal,
        last_step=len(rounds) - 1,
    )
