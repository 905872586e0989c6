"""The calls about linear values (V, Q and best with `weights=`), their weights, and the walk."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tui_mdp.content.numbers import format_count
from tui_mdp.course.calls.backups import action_values, best_actions
from tui_mdp.course.calls.call import Call, Example, WalkCall
from tui_mdp.course.calls.policies import Greedy
from tui_mdp.course.calls.walks import Walk, asked_states
from tui_mdp.course.models.model import Model
from tui_mdp.course.values import as_name, as_number, as_share, as_whole
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.expr.values import Worked, bare, describe, is_number, unwrap
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.estimates import Method
from tui_mdp.mdp.learning.features import (
    BestLinearValue,
    Features,
    LinearChoice,
    LinearValue,
    Vector,
    Weight,
    WeightReplay,
)
from tui_mdp.mdp.model import MDP
from tui_mdp.mdp.planning.lookahead import BestActions, QValue
from tui_mdp.work import spend

_METHODS: dict[str, Method] = {"TD": "TD", "QL": "QL", "Q-learning": "QL", "SARSA": "SARSA"}


@immutable
class WeightWalk(Walk):
    """Updates of the weights, made from the steps of episodes."""

    replay: WeightReplay


def _features(model: Model) -> Features:
    if not model.features:
        raise TutorError(f"the model {model.name} has no features. Add a list for each state.")
    return model.features


def _as_weights(model: Model, given: Any, what: str) -> Vector:
    """A weight for each feature, from a list or from one number for them all."""
    size = _features(model).size
    if is_number(given):
        given = [given] * size
    if not isinstance(given, list):
        raise TutorError(f"{what} is a list with a number for each feature, not {describe(given)}.")
    if len(given) != size:
        cause = f"{what} has {format_count(len(given), 'number')}"
        raise TutorError(f"{cause} for {format_count(size, 'feature')}. Give one for each.")
    return tuple(as_number(weight, "a weight") for weight in given)


class _Weights(NamedTuple):
    """The weights that `weights=` gives, and the replay that they are the end of, if any."""

    vector: Vector
    learned_by: WeightReplay | None


def _given_weights(model: Model, given: Any) -> _Weights:
    """The weights of `weights=`, whose entries are `Worked` where the solver gave them."""
    vector, items = _as_weights(model, bare(given), "weights"), unwrap(given)
    first = items[0] if isinstance(items, list) else None
    record = getattr(first.how, "record", None) if isinstance(first, Worked) else None
    step = record.replay.last if isinstance(record, Weight) else None
    if record and step and step.weights == vector and record.replay.features is model.features:
        return _Weights(vector, record.replay)
    return _Weights(vector, None)


def _states(model: Model) -> list[str]:
    return list(dict.fromkeys([*model.named_states, *_features(model).actions]))


def _state(model: Model, given: Any) -> str:
    name, states = model.state_name(given), _states(model)
    spend(10 * len(states))
    if found := match_name(name, states):
        return found
    raise TutorError(f"{model.name} has no state {name}. {suggest(name, states)}")


def _row(model: Model, state: str, weights: _Weights) -> dict[str, LinearValue]:
    """The linear value of each action of a state. A terminal state has none."""
    features, body = _features(model), model.body
    if features.is_terminal(body, state):
        return {}
    if isinstance(body, MDP):
        actions = tuple(body.offered(body.index[state]))
    else:
        listed = features.actions.get(state, [])
        offered = body.actions(state, listed)
        actions = tuple(dict.fromkeys([*(a for a in listed if a in offered), *offered]))
    if not actions:
        raise TutorError(f"features has no lists for state {state}. Add one for each action.")
    spend(10 * len(actions) * len(weights.vector))
    return {a: LinearValue((state, a), features.of((state, a)), *weights) for a in actions}


def _state_value(model: Model, state: str, weights: _Weights) -> LinearValue | BestLinearValue:
    features = _features(model)
    if features.is_terminal(model.body, state):
        return LinearValue((state, None), (), *weights)
    if features.are_by_action:
        return BestLinearValue(tuple(_row(model, state, weights).values()), model.objective)
    spend(10 * len(weights.vector))
    return LinearValue((state, None), features.of((state, None)), *weights)


def _state_values(
    model: Model, s: Any = None, *, weights: Any
) -> LinearValue | BestLinearValue | dict[str, LinearValue | BestLinearValue]:
    """w·f for state s, or a table of every state's. With features by action, the best action's."""
    given = _given_weights(model, weights)
    if s is not None:
        return _state_value(model, _state(model, s), given)
    return {state: _state_value(model, state, given) for state in _states(model)}


def _values_to_back_up(model: Model, weights: _Weights) -> dict[str, Any]:
    """Every state's linear value, for a known model whose features are those of states."""
    if not isinstance(model.body, MDP):
        cause = f"the features of {model.name} are by state, so they give V and not Q."
        raise TutorError(f"{cause} Give each state a table, with a list for each action.")
    return {state: _state_value(model, state, weights).value for state in model.mdp.states}


Q = LinearValue | QValue


def _q_values(
    model: Model, s: Any = None, a: Any = None, *, weights: Any
) -> Q | Mapping[str, Q] | Mapping[str, Mapping[str, Q]]:
    """w·f for action a in state s, or a table over whichever is left out."""
    features, given = _features(model), _given_weights(model, weights)
    if not features.are_by_action:
        return action_values(model, s, a, values=_values_to_back_up(model, given))
    if s is None:
        return {state: row for state in features.actions if (row := _row(model, state, given))}
    state = _state(model, s)
    if a is None:
        return _row(model, state, given)
    if features.is_terminal(model.body, state):
        raise TutorError(f"state {state} has no action {as_name(a)}. It is terminal.")
    listed = features.actions.get(state, [])
    if (action := match_name(as_name(a), listed)) is None:
        cause = f"features has no list for {as_name(a)} in {state}."
        raise TutorError(f"{cause} {suggest(as_name(a), listed)}")
    return LinearValue((state, action), features.of((state, action)), *given)


def _best(
    model: Model, s: Any = None, *, weights: Any
) -> LinearChoice | BestActions | Mapping[str, LinearChoice | BestActions]:
    """The actions of state s that are greedy for the weights, or a table of every state's."""
    features, given = _features(model), _given_weights(model, weights)
    if not features.are_by_action:
        return best_actions(model, s, values=_values_to_back_up(model, given))
    if s is None:
        rows = {state: tuple(_row(model, state, given).values()) for state in features.actions}
        return Greedy({s: LinearChoice(row, model.objective) for s, row in rows.items() if row})
    if not (row := _row(model, state := _state(model, s), given)):
        raise TutorError(f"state {state} is terminal, so it has no actions. Ask about another.")
    return LinearChoice(tuple(row.values()), model.objective)


def _replay(model: Model, method: Any, alpha: Any, start: Any, k: Any) -> WeightReplay:
    """The replay that a call's arguments describe."""
    experience, features = model.experience, _features(model)
    if not isinstance(method, str) or (name := match_name(method, _METHODS)) is None:
        raise TutorError(f"method is 'TD', 'QL' or 'SARSA', not {describe(method)}.")
    if features.are_by_action and name == "TD":
        raise TutorError("TD learns V, and these features are by action. Use 'QL' or 'SARSA'.")
    if not features.are_by_action and name != "TD":
        raise TutorError(
            f"{name} needs features for each action, and these are by state. Use 'TD'."
        )
    if features.are_by_action and not experience.episodes[0].actions:
        raise TutorError(f"{name} needs episodes that record their actions. Add them.")
    rate, first = as_share(alpha, "alpha"), _as_weights(model, start, "start")
    steps = None if k is None else as_whole(k, "k")
    return WeightReplay(experience, features, _METHODS[name], rate, first, steps)


def _weights(model: Model, method: Any, alpha: Any, start: Any = 0, k: Any = None) -> list[Weight]:
    """The weights after a semi-gradient method's first k steps."""
    replay = _replay(model, method, alpha, start, k)
    return [Weight(replay, index) for index in range(len(replay.start))]


def _walk(
    model: Model, method: Any, alpha: Any, start: Any = 0, k: Any = None, *, states: Any = None
) -> WeightWalk:
    """A walk through a semi-gradient method's first k steps."""
    replay = _replay(model, method, alpha, start, k)
    if not replay.last:
        raise TutorError("a walk needs a step to take. Raise k.")
    return WeightWalk(model, asked_states(model, states), replay)


_BY_STATE = """
discount = 0.9
features = { a = [3, 7], b = [5, 2] }
episodes = [{ states = ["a", "b", "end"], rewards = [17, -12] }]
"""
_BY_ACTION = """
discount = 0.9
features = { a = { go = [3, 7], rest = [6, 4] }, b = { go = [5, 9], rest = [8, 2] } }
episodes = [{ states = ["a", "b", "end"], actions = ["go", "rest"], rewards = [17, -12] }]
"""
_START = "[1.3, 4.6]"

_WITH_WEIGHTS: list[tuple[str, Callable[..., Any], Example]] = [
    ("V", _state_values, Example(f"V('a', weights={_START})", _BY_STATE)),
    ("Q", _q_values, Example(f"Q('a', 'go', weights={_START})", _BY_ACTION)),
    ("best", _best, Example(f"best('a', weights={_START})", _BY_ACTION)),
]

CALLS = (
    *(Call(*entry, keyword="weights", traces_keyword=True) for entry in _WITH_WEIGHTS),
    Call("weights", _weights, Example(f"weights('QL', 0.1, start={_START}, k=1)", _BY_ACTION)),
    WalkCall("semi_gradient", _walk, Example(f"semi_gradient('TD', 0.1, {_START})", _BY_STATE)),
)
