"""Finding an optimal value by hand: from the end, or by trying a policy and improving it."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod

from tui_mdp.content.numbers import is_finite
from tui_mdp.mdp.model import MDP, Policy
from tui_mdp.mdp.planning.lookahead import Lookahead

_MOST_TRIALS = 4
_MOST_POLICIES = 12  # that are all tried
_MOST_STATES = 6


def _next_states(mdp: MDP, state: int) -> list[int]:
    """The states, other than terminal ones, that one move can lead to."""
    ahead = {place for pair in mdp.pairs(state) for place, _, _ in mdp.outcomes(pair)}
    return sorted(place for place in ahead if mdp.pairs(place))


def states_in_reach(mdp: MDP, state: int, most: int) -> list[int]:
    """The states, other than terminal ones, that any policy can reach. Empty if over `most`."""
    reached = [state]
    for each in reached:
        reached += [place for place in _next_states(mdp, each) if place not in reached]
        if len(reached) > most:
            return []
    return sorted(reached)


def from_the_end(mdp: MDP, state: int, most: int) -> list[int] | None:
    """The other states in reach, each after those that it leads to.

    None if there is a loop, or if they are over `most`.
    """
    needs = {each: _next_states(mdp, each) for each in states_in_reach(mdp, state, most + 1)}
    try:
        return list(TopologicalSorter(needs).static_order())[:-1] if needs else None
    except CycleError:
        return None


def trials(optimal: Lookahead, states: list[int]) -> list[Lookahead]:
    """The policies that are tried in these states, of which the last is optimal.

    The first takes whatever pays best at once, which needs no knowledge of the answer. If that
    way is too long, or meets a value that is not finite, only an optimal policy is tried.
    """
    tried = [replace(optimal, policy=replace(optimal, k=1).greedy)]
    while len(tried) <= _MOST_TRIALS and all(is_finite(tried[-1].sweep.after[s]) for s in states):
        last = tried[-1]
        if all(last.sweep.after[s] == optimal.sweep.after[s] for s in states):
            return tried
        tried.append(replace(last, policy=_improved(last)))
    return [replace(optimal, policy=optimal.greedy)]


def likely_policies(optimal: Lookahead, state: int) -> list[Policy]:
    """The policies that a learner may stop at: first the one that takes what pays best at once.

    If there are too many to try, the rest are those that are optimal in every other state.
    """
    mdp = optimal.model
    if not (in_reach := states_in_reach(mdp, state, _MOST_STATES)):
        return []
    is_small = prod(len(mdp.pairs(each)) for each in in_reach) <= _MOST_POLICIES
    free = in_reach if is_small else [state]
    options = [
        mdp.pairs(each) if each in free else [pair]
        for each, pair in zip(mdp.live.tolist(), optimal.greedy.pairs, strict=True)
    ]
    return list(dict.fromkeys([replace(optimal, k=1).greedy, *map(Policy, product(*options))]))


def _improved(trial: Lookahead) -> Policy:
    """The greedy policy, which keeps each action that ties for best."""
    assert trial.policy
    choices = zip(trial.policy.pairs, trial.greedy.pairs, strict=True)
    return Policy(tuple(old if trial.tied[old] else new for old, new in choices))
