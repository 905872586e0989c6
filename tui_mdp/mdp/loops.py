"""What a policy is worth when nothing is discounted, and it may go round for ever.

A closed loop is worth 0 if every expected reward in it is 0, inf or -inf by the sign of its
average reward, and is otherwise undefined (nan), as is a chance of both infinities.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from tui_mdp.mdp.effort import spend
from tui_mdp.mdp.linear import solve_chain
from tui_mdp.mdp.model import MDP, Array, Number

Graph = list[list[int]]


@dataclass(frozen=True)
class Loop:
    states: tuple[int, ...]  # once among these, the chain never leaves them
    worth: Number


def undiscounted(chain: MDP) -> tuple[Array, list[Loop]]:
    """The values of a model with one action in each state, and its closed loops."""
    forward, backward = _graphs(chain)
    anchors = _anchors(chain, backward)
    # Stopping at the anchors makes every run end, and an anchor's value that of one lap.
    values = solve_chain(_stopped_at(chain, anchors))[:-1]
    rewards = dict(zip(chain.live.tolist(), chain.expected_reward, strict=True))
    loops = []
    for anchor in anchors:
        states = tuple(sorted(_reach(forward, [anchor], set())))
        loops.append(Loop(states, _worth(values[anchor], [rewards[s] for s in states])))
    endless: dict[int, float] = {}
    for worth in (math.inf, -math.inf, math.nan):
        sources = [loop.states[0] for loop in loops if str(loop.worth) == str(worth)]
        for state in _reach(backward, sources, set()):
            endless[state] = endless.get(state, 0.0) + worth
    for state, worth in endless.items():
        values[state] = worth
    return values, loops


def _worth(lap: Number, rewards: list[Number]) -> Number:
    if not any(rewards):
        return 0
    noise = 1e-9 * max(map(abs, rewards)) if isinstance(lap, float) else 0
    return math.inf if lap > noise else -math.inf if lap < -noise else math.nan


def _graphs(chain: MDP) -> tuple[Graph, Graph]:
    spend(50 + len(chain.next))
    forward: Graph = [[] for _ in chain.states]
    backward: Graph = [[] for _ in chain.states]
    sources = chain.state_of[chain.pair_of].tolist()
    for state, successor in zip(sources, chain.next.tolist(), strict=True):
        forward[state].append(successor)
        backward[successor].append(state)
    return forward, backward


def _reach(graph: Graph, sources: Iterable[int], seen: set[int]) -> set[int]:
    """Add to `seen` all that can be reached from the sources without passing through it."""
    frontier = list(sources)
    seen.update(frontier)
    while frontier:
        for state in graph[frontier.pop()]:
            if state not in seen:
                seen.add(state)
                frontier.append(state)
    return seen


def _anchors(chain: MDP, backward: Graph) -> list[int]:
    """One state from each closed loop."""
    terminal = np.flatnonzero(np.diff(chain.first_pair) == 0).tolist()
    can_end = _reach(backward, terminal, set())

    def roots(candidates: Iterable[int]) -> list[int]:
        seen = set(can_end)
        return [s for s in candidates if s not in seen and _reach(backward, [s], seen)]

    # The last search to find anything new starts in a closed loop, so go again in reverse.
    return roots(reversed(roots(range(len(chain.states)))))


def _stopped_at(chain: MDP, anchors: list[int]) -> MDP:
    """The chain in which arriving at an anchor pays its reward and ends the run."""
    return replace(
        chain,
        states=(*chain.states, "end"),
        first_pair=np.append(chain.first_pair, chain.first_pair[-1]),
        next=np.where(np.isin(chain.next, anchors), len(chain.states), chain.next),
    )


def can_linger(mdp: MDP, allowed: Array) -> set[int]:
    """The states from which the allowed pairs can avoid ending for ever.

    A state that can only ever return to itself counts as an end: tables write terminals so.
    """
    sources = mdp.state_of[mdp.pair_of]
    moving = set(sources[sources != mdp.next].tolist())
    rows = np.flatnonzero(allowed[mdp.pair_of])
    spend(50 + len(rows))
    leads_to: Graph = [[] for _ in mdp.states]
    for pair, successor in zip(mdp.pair_of[rows].tolist(), mdp.next[rows].tolist(), strict=True):
        leads_to[successor].append(pair)
    safe = {state: {p for p in mdp.pairs(state) if allowed[p]} for state in moving}
    ending = [state for state in range(len(mdp.states)) if state not in moving]
    owner = mdp.state_of.tolist()
    while ending:
        for pair in leads_to[ending.pop()]:
            if (state := owner[pair]) in safe:
                safe[state].discard(pair)
                if not safe[state]:
                    del safe[state]
                    ending.append(state)
    return set(safe)
