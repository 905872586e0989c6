"""How a walk through policy iteration ends: at the optimum, early, or stalled on a loop."""

from collections.abc import Sequence

from tui_mdp.course.model import Model
from tui_mdp.mdp.lookahead import Lookahead
from tui_mdp.mdp.model import Policy
from tui_mdp.text.blocks import Block, Blocks, Span, Table, line, paragraph
from tui_mdp.text.numbers import brief, count, superscript
from tui_mdp.tutor.pictures.tables import policy_column
from tui_mdp.tutor.walks.fading import SMALL
from tui_mdp.tutor.working.notation import notation
from tui_mdp.tutor.working.systems import listed, loops_named


def escape(model: Model, step: Lookahead) -> tuple[Policy, Blocks] | None:
    """For a stable policy that is not optimal, as happens with no discount: a better one, and why."""
    assert step.policy
    n, best = notation(model), Lookahead(model.mdp)
    if model.discount < 1 or best.accepts(step.policy):
        return None
    short = [
        s for s in model.mdp.live.tolist() if str(step.sweep.after[s]) != str(best.sweep.after[s])
    ]
    loops = loops_named(n, step.policy) or loops_named(n, best.greedy, "A better policy")
    why = paragraph(
        "With no discount, a loop can hide a better policy from a test that looks one step "
        f"ahead. This policy passes the test, yet falls short in {listed(n, short)}. So we go on "
        "from the policy that is best for a discount just under 1."
    )
    return best.greedy, [*loops, why]


def summary(model: Model, rounds: Sequence[Lookahead], untested: Policy | None) -> Blocks:
    n, live = notation(model), model.mdp.live.tolist()
    name = n.symbols.policy + superscript(len(rounds) - 1)
    if untested:
        head = paragraph(
            f"The walk ends here, after {count(len(rounds), 'round')}. The algorithm would go on to evaluate the new policy."
        )
    else:
        head = paragraph(
            Span(f"{name} is optimal. ", "strong"),
            f"No action beats it in any state, so its values are the {n.most} possible. It took {count(len(rounds), 'round')}.",
        )
    if len(live) > SMALL or len(rounds) == 1:
        return [head]
    rows = []
    for number, step in enumerate(rounds):
        assert step.policy
        actions = "; ".join(map(policy_column(n, step.policy), live))
        values = [line(brief(step.sweep.after[state])) for state in live]
        rows.append([line(n.symbols.policy + superscript(number)), line(actions), *values])
    header = [line(""), line("actions"), *(line(n.unknowns[state]) for state in live)]
    history: Block = Table(header, rows, "<<" + ">" * len(live))
    return [head, history]
