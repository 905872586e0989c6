"""The call that tracks a belief through actions and observations, and its walk."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tui_mdp.course.calls.call import Call, Example, WalkCall
from tui_mdp.course.calls.chains import as_start
from tui_mdp.course.calls.policies import UNIFORM, NamedPolicy
from tui_mdp.course.calls.walks import Walk, asked_states
from tui_mdp.course.models.model import Model
from tui_mdp.course.values import as_name
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.immutable import immutable
from tui_mdp.mdp.beliefs import Belief, BeliefStep, belief_step
from tui_mdp.mdp.model import Number

MAX_WALKED = 12  # steps


@immutable
class BeliefWalk(Walk):
    """Updates of a belief. Each step has its prior as given."""

    steps: tuple[BeliefStep, ...]


def _first_belief(model: Model, start: Any) -> tuple[Number, ...]:
    """The chance of each state, from a state, a list, a table or `uniform`."""
    mdp = model.mdp
    name = start.name if isinstance(start, NamedPolicy) else start
    if name == UNIFORM and UNIFORM not in mdp.index:
        start = {mdp.states[state]: Fraction(1, len(mdp.live)) for state in mdp.live}
    return as_start(model, start)


def _action_and_observation(model: Model, given: Any) -> tuple[str, str]:
    """The names in one step. Where there is only one action, the observation alone will do."""
    actions = model.mdp.action_names
    if not isinstance(given, list) and len(actions) == 1:
        given = [actions[0], given]
    if not isinstance(given, list) or len(given) != 2:
        raise TutorError("each step is a list of two: write [[action, observation], …].")
    known = dict.fromkeys(name for row in model.observations.values() for name in row)
    action, name = model.action_named(given[0]), as_name(given[1])
    if (observation := match_name(name, known)) is None:
        raise TutorError(f"{model.name} has no observation {name}. {suggest(name, known)}")
    return action, observation


def _steps(model: Model, start: Any, steps: Any) -> list[BeliefStep]:
    """The steps that a call's arguments describe. An impossible one is refused."""
    if not model.observations:
        mend = "Add the chance of each, for every state."
        raise TutorError(f"the model {model.name} has no observations. {mend}")
    if not isinstance(steps, list):
        raise TutorError("the steps are a list: write [[action, observation], …].")
    first, made = _first_belief(model, start), list[BeliefStep]()
    for given in steps:
        names = _action_and_observation(model, given)
        made.append(belief_step(model.mdp, model.observations, made[-1] if made else first, *names))
        made[-1].check_possible()
    return made


def _belief(model: Model, start: Any, steps: Any) -> Mapping[str, Belief | Number]:
    """The chance of each state after these steps."""
    states = model.mdp.states
    if not (made := _steps(model, start, steps)):
        return dict(zip(states, _first_belief(model, start), strict=True))
    return {name: Belief(made[-1], state) for state, name in enumerate(states)}


def _walk(model: Model, start: Any, steps: Any, *, states: Any = None) -> BeliefWalk:
    """A walk through the updates of a belief."""
    made = _steps(model, start, steps)
    if not 0 < len(made) <= MAX_WALKED:
        raise TutorError(f"this walk has {len(made)} steps. Give it 1 to {MAX_WALKED}.")
    alone = tuple(replace(step, earlier=None) for step in made)
    return BeliefWalk(model, asked_states(model, states), alone)


_EXAMPLE_MODEL = """
discount = 0.9
states = ["dry", "wet"]
actions.wait = { matrix = [[0.7, 0.3], [0.1, 0.9]] }
observations = { dry = { drip = 0.17, hush = 0.83 }, wet = { drip = 0.6, hush = 0.4 } }
"""
_START = "{'dry': 0.8, 'wet': 0.2}"

CALLS = (
    Call("belief", _belief, Example(f"belief({_START}, [['wait', 'drip']])", _EXAMPLE_MODEL)),
    WalkCall(
        "belief_updates",
        _walk,
        Example(f"belief_updates({_START}, [['wait', 'drip']])", _EXAMPLE_MODEL),
    ),
)
