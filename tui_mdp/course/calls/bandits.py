"""The call that reads a bandit's mean payouts, and the walk through a run of pulls."""

from itertools import islice
from typing import Any

from tui_mdp.course.calls.call import Call, Example, WalkCall
from tui_mdp.course.calls.exploring import EXAMPLE_MODEL, as_bonus_weight, as_rewards, as_table
from tui_mdp.course.calls.walks import Walk, as_rounds
from tui_mdp.course.models.model import Model
from tui_mdp.course.values import as_name, as_number, as_share
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.immutable import immutable
from tui_mdp.mdp.bandit import Arm
from tui_mdp.mdp.learning.pulls import BanditRun, Pull

_USUAL_PULLS = 6


@immutable
class BanditWalk(Walk):
    """Choices of an arm and updates of its estimate, pull by pull."""

    run: BanditRun
    pulls: tuple[Pull, ...]


def _payout(model: Model, arm: Any = None) -> Arm | dict[str, Arm]:
    """An arm's mean payout, or a table of every arm's."""
    arms = model.bandit
    if arm is None:
        return dict(arms)
    if (found := match_name(name := as_name(arm), arms)) is None:
        raise TutorError(f"{model.name} has no arm {name}. {suggest(name, arms)}")
    return arms[found]


def _walk(
    model: Model, payouts: Any, k: Any = None, *, c: Any = None, alpha: Any = None, start: Any = 0
) -> BanditWalk:
    """A walk through k pulls: greedy, or by UCB if c is given."""
    table = as_table(payouts, "payouts")
    run = BanditRun(
        tuple((arm, as_rewards(paid, f"the payouts of {arm}")) for arm, paid in table.items()),
        None if c is None else as_bonus_weight(c),
        None if alpha is None else as_share(alpha, "alpha"),
        as_number(start, "start"),
        model.objective if c is None else "max",
    )
    pulls = tuple(islice(run.pulls(), _USUAL_PULLS if k is None else as_rounds(k)))
    if len(pulls) < (1 if k is None else k):
        cause = f"pull {len(pulls) + 1} is of an arm whose payouts are used up."
        raise TutorError(f"{cause} Make the lists longer, or lower k.")
    return BanditWalk(model, None, run, pulls)


CALLS = (
    Call("payout", _payout, Example("payout('red')", EXAMPLE_MODEL)),
    WalkCall(
        "pulls",
        _walk,
        Example("pulls({'a': [17, 46, 29], 'b': [13, 38, 52]}, k=4, c=7)", EXAMPLE_MODEL),
        stands_alone=True,
    ),
)
