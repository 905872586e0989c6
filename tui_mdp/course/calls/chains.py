"""The calls about where a chain is after some steps: distribution, and its walk."""

from collections.abc import Mapping
from typing import Any

from tui_mdp.course.calls.call import Call, Example, WalkCall
from tui_mdp.course.calls.policies import as_policy
from tui_mdp.course.calls.walks import Walk, as_rounds, asked_states
from tui_mdp.course.models.model import Model
from tui_mdp.course.values import as_chance, as_name, as_whole, summing_to_one
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.chain import MarkovChain, chain_of
from tui_mdp.mdp.chains.distribution import Distribution, StateChance
from tui_mdp.mdp.model import Number, Policy

EXAMPLE_MODEL = """
states = ["dry", "damp", "wet"]
chain = [[0.7, 0.2, 0.1], [0.35, 0.15, 0.5], [0.05, 0.55, 0.4]]
reward = [130, 47, -62]
"""


@immutable
class DistributionWalk(Walk):
    """A distribution, carried forward one step at a time."""

    last: Distribution


def as_chain(model: Model, policy: Any) -> MarkovChain:
    """The chain that a policy makes. A model with no choices needs none."""
    mdp = model.mdp
    if policy is not None:
        return chain_of(mdp, as_policy(model, policy))
    if mdp.has_choices:
        raise TutorError(f"{model.name} has actions to choose from. Say which, with policy=.")
    return chain_of(mdp, mdp.first_actions())


def as_start(model: Model, start: Any) -> tuple[Number, ...]:
    """Each state's chance, from one state, a table of chances or a list of them."""
    is_list = isinstance(start, list) and not (model.world and len(start) == 2)
    if not (is_list or isinstance(start, Mapping)):
        start = {as_name(start): 1}
    chances = [as_chance(chance, "a chance in start") for chance in model.values(start, "start")]
    return tuple(summing_to_one(chances, "the chances in start"))


def _following(model: Model, start: tuple[Number, ...], actions: Any) -> Distribution:
    """The distribution after a list of actions. A state with only one action takes that."""
    if not isinstance(actions, list):
        raise TutorError("actions is a list with one for each step, such as actions=['a', 'b'].")
    mdp, names, chains = model.mdp, [], []
    now = Distribution(start, (), 0)
    for step, action in enumerate(actions, 1):
        name = model.action_named(action)
        pairs = []
        for state in mdp.live.tolist():
            offered = mdp.offered(state)
            if name in offered or len(offered) == 1:
                pairs.append(offered.get(name, mdp.pairs(state)[0]))
            elif now.chances[state]:
                cause = f"step {step} may begin in state {mdp.states[state]}, which has no {name}."
                raise TutorError(f"{cause} Change that action, or use policy=.")
        names.append(name)
        chains.append(chain_of(mdp, Policy(tuple(pairs))))
        now = Distribution(now.chances, (chains[-1],), 1)
    unused = chain_of(mdp, mdp.first_actions())
    return Distribution(start, tuple(chains or [unused]), len(names), tuple(names))


def _as_distribution(model: Model, start: Any, k: Any, policy: Any, actions: Any) -> Distribution:
    chances, steps = as_start(model, start), None if k is None else as_whole(k, "k")
    if actions is None:
        return Distribution(chances, (as_chain(model, policy),), 1 if steps is None else steps)
    if policy is not None:
        raise TutorError("policy= and actions= both say what to do. Remove one of the two.")
    whole = _following(model, chances, actions)
    if steps is not None and steps > whole.k:
        raise TutorError(f"k = {steps} needs as many actions, and there are {whole.k}. Lower k.")
    return whole if steps is None else whole.after(steps)


def _distribution(
    model: Model, start: Any, k: Any = None, policy: Any = None, actions: Any = None
) -> dict[str, StateChance]:
    """The chance of each state after k steps under a policy, or after a list of actions."""
    distribution = _as_distribution(model, start, k, policy, actions)
    return {name: StateChance(distribution, state) for name, state in model.mdp.index.items()}


def _walk(
    model: Model,
    start: Any,
    k: Any = None,
    policy: Any = None,
    actions: Any = None,
    *,
    states: Any = None,
) -> DistributionWalk:
    """A walk through k steps of a distribution: 3, or one for each action."""
    last = _as_distribution(model, start, 3 if k is actions is None else k, policy, actions)
    as_rounds(last.k)
    return DistributionWalk(model, asked_states(model, states), last)


CALLS = (
    Call("distribution", _distribution, Example("distribution('dry', k=2)", EXAMPLE_MODEL)),
    WalkCall("distribution_steps", _walk, Example("distribution_steps('dry', k=2)", EXAMPLE_MODEL)),
)
