"""What a policy is worth when nothing is discounted, and it may go round for ever.

A closed loop is worth 0 if every expected reward in it is 0, inf or -inf by the sign of its
average reward, and is otherwise undefined (nan), as is a chance of both infinities.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.bellman import TIE
from tui_mdp.mdp.linear.chain import solve_chain
from tui_mdp.mdp.model import MDP, Array, Number, Policy

NEARLY_ONE = 1 - 1e-9  # as close as a discount in floats can usefully come

Graph = list[list[int]]


@immutable
class Loop:
    """A closed loop of a chain, and its value with no discount."""

    states: tuple[int, ...]  # once among these, the chain never leaves them
    worth: Number


def undiscounted_values_and_loops(chain: MDP) -> tuple[Array, list[Loop]]:
    """The values of a model with one action in each state, and its closed loops."""
    sources, successors = chain.state_of[chain.pair_of].tolist(), chain.next.tolist()
    backward = graph(len(chain.states), successors, sources)
    if not (anchors := _one_state_per_loop(chain, backward)):
        return solve_chain(chain), []
    forward = graph(len(chain.states), sources, successors)
    circuits = [tuple(sorted(_reachable(forward, [anchor], set()))) for anchor in anchors]
    loops = list(map(Loop, circuits, _loop_values(chain, circuits)))
    endless: dict[int, float] = {}
    for worth in (math.inf, -math.inf, math.nan):
        starts = [loop.states[0] for loop in loops if str(loop.worth) == str(worth)]
        for state in _reachable(backward, starts, set()):
            endless[state] = endless.get(state, 0.0) + worth
    values = solve_chain(_restricted_to(chain, set(sources).difference(endless, *circuits)))
    values[list(endless)] = list(endless.values())
    return values, loops


def _loop_values(chain: MDP, circuits: list[tuple[int, ...]]) -> list[Number]:
    """The worth of each closed loop. Only where rewards of both signs meet is there a sum to do."""
    rewards = chain.zeros()
    rewards[chain.live] = chain.expected_reward
    if not chain.exact:  # outcomes that cancel leave a trace in floats
        gross = np.add.reduceat(chain.probability * abs(chain.reward), chain.first_outcome[:-1])
        rewards[chain.live[abs(chain.expected_reward) <= TIE * gross]] = 0
    signs = _signs(rewards, circuits)
    if mixed := [states for states, own in zip(circuits, signs, strict=True) if len(own) > 1]:
        settled = iter(_average_signs(_restricted_to(chain, set().union(*mixed)), mixed))
        signs = [(next(settled) or {1, -1}) if len(own) > 1 else own for own in signs]
    return [sum(sign * math.inf for sign in own) for own in signs]


def _signs(numbers: Array, groups: Iterable[Iterable[int]]) -> list[set[int]]:
    signs = np.select([numbers > 0, numbers < 0], [1, -1]).tolist()
    return [{signs[state] for state in group} - {0} for group in groups]


def _average_signs(chain: MDP, circuits: list[tuple[int, ...]]) -> list[set[int]]:
    """The sign of each loop's average reward: both signs, or neither, if that is 0."""
    if not chain.exact:
        # A lap can be too long for floats. The discounted values average out to the same sign.
        return _signs(solve_chain(replace(chain, discount=NEARLY_ONE)), circuits)
    anchors = [states[0] for states in circuits]
    return _signs(solve_chain(_stopped_at(chain, anchors)), [[anchor] for anchor in anchors])


def _restricted_to(chain: MDP, states: set[int]) -> MDP:
    """The chain in which all other states are terminal."""
    return chain.under(Policy(tuple(chain.first_pair[sorted(states)].tolist())))


def graph(size: int, tails: list[int], heads: list[int]) -> Graph:
    """The list, for each node, of the heads of the edges that start at it."""
    costs.charge_graph(size, len(tails))
    edges: Graph = [[] for _ in range(size)]
    for tail, head in zip(tails, heads, strict=True):
        edges[tail].append(head)
    return edges


def _reachable(edges: Graph, sources: Iterable[int], seen: set[int]) -> set[int]:
    """Add to `seen` all that the sources reach without passing through it, and return it."""
    frontier = list(sources)
    seen.update(frontier)
    while frontier:
        for state in edges[frontier.pop()]:
            if state not in seen:
                seen.add(state)
                frontier.append(state)
    return seen


def closed_classes(forward: Graph, backward: Graph) -> list[tuple[int, ...]]:
    """The smallest sets of nodes that no edge leaves. `backward` has the edges reversed."""
    anchors = _one_state_per_class(backward, set())
    return [tuple(sorted(_reachable(forward, [anchor], set()))) for anchor in anchors]


def _one_state_per_loop(chain: MDP, backward: Graph) -> list[int]:
    """One state from each closed loop."""
    terminal = np.flatnonzero(np.diff(chain.first_pair) == 0).tolist()
    return _one_state_per_class(backward, _reachable(backward, terminal, set()))


def _one_state_per_class(backward: Graph, passed_over: set[int]) -> list[int]:
    """One state from each closed class that is not among those passed over."""

    def roots(candidates: Iterable[int]) -> list[int]:
        seen = set(passed_over)
        return [s for s in candidates if s not in seen and _reachable(backward, [s], seen)]

    # The last search to find anything new starts in a closed loop, so go again in reverse.
    return roots(reversed(roots(range(len(backward)))))


def _stopped_at(chain: MDP, anchors: list[int]) -> MDP:
    """The chain in which arriving at an anchor ends the run, so that its value is one lap's."""
    return replace(
        chain,
        states=(*chain.states, "end"),
        first_pair=np.append(chain.first_pair, chain.first_pair[-1]),
        next=np.where(np.isin(chain.next, anchors), len(chain.states), chain.next),
    )


def states_that_can_avoid_ending(mdp: MDP, allowed: Array) -> set[int]:
    """The states from which the allowed pairs can avoid ending for ever.

    A state that can only ever return to itself counts as an end: tables write terminals so.
    """
    size, sources = len(mdp.states), mdp.state_of[mdp.pair_of]
    moving = np.bincount(sources[sources != mdp.next], minlength=size) > 0
    rows = allowed[mdp.pair_of]
    leads_to = graph(size, mdp.next[rows].tolist(), mdp.pair_of[rows].tolist())
    ways = np.where(moving, np.bincount(mdp.state_of[allowed], minlength=size), 0)
    ending, left = np.flatnonzero(ways == 0).tolist(), ways.tolist()
    owner, lost = mdp.state_of.tolist(), set()
    while ending:
        for pair in leads_to[ending.pop()]:
            if pair not in lost:
                lost.add(pair)
                left[owner[pair]] -= 1
                if left[owner[pair]] == 0:
                    ending.append(owner[pair])
    return {state for state, count in enumerate(left) if count > 0}
