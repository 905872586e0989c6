"""What a page's `walk` asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tui_mdp.course.calls import as_policy, lookahead, replay
from tui_mdp.course.model import Model
from tui_mdp.course.values import as_whole
from tui_mdp.errors import TutorError
from tui_mdp.mdp.lookahead import Lookahead
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.samples import Method, Replay


@dataclass(frozen=True)
class Walk:
    model: Model
    states: tuple[int, ...] | None  # those that the learner computes; None leaves it to the tutor


@dataclass(frozen=True)
class PolicyWalk(Walk):
    start: Policy
    rounds: int | None = None


@dataclass(frozen=True)
class SweepWalk(Walk):
    sweeps: Lookahead  # with a policy, iterative evaluation; with none, value iteration


@dataclass(frozen=True)
class SampleWalk(Walk):
    replay: Replay


def _states(model: Model, states: Any) -> tuple[int, ...] | None:
    if states is None:
        return None
    if not isinstance(states, list):
        raise TutorError("states is a list, such as states=['a', 'b'].")
    return tuple(s for s in sorted(set(map(model.state, states))) if model.mdp.pairs(s))


def policy_iteration(model: Model, start: Any = None, *, k: Any = None, states: Any = None) -> Walk:
    policy = model.mdp.first_actions() if start is None else as_policy(model, start)
    rounds = None if k is None else as_whole(k, "k", least=1)
    return PolicyWalk(model, _states(model, states), policy, rounds)


def _policy_evaluation(
    model: Model,
    policy: Any,
    *,
    k: Any = 3,
    start: Any = None,
    in_place: Any = False,
    states: Any = None,
) -> Walk:
    sweeps = lookahead(model, policy, k, start, in_place, None)
    return SweepWalk(model, _states(model, states), sweeps)


def _value_iteration(
    model: Model, *, k: Any = 3, start: Any = None, in_place: Any = False, states: Any = None
) -> Walk:
    return _policy_evaluation(model, None, k=k, start=start, in_place=in_place, states=states)


def _sampling(method: Method) -> Callable[..., Walk]:
    def walk(
        model: Model, alpha: Any, *, k: Any = None, start: Any = 0, states: Any = None
    ) -> Walk:
        return SampleWalk(model, _states(model, states), replay(model, method, alpha, start, k))

    return walk


WALKS: dict[str, Callable[..., Walk]] = {
    "policy_iteration": policy_iteration,
    "value_iteration": _value_iteration,
    "policy_evaluation": _policy_evaluation,
    "td": _sampling("TD"),
    "q_learning": _sampling("QL"),
    "sarsa": _sampling("SARSA"),
}
