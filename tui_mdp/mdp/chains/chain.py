"""The Markov chain that a policy or an action makes of a model. Terminal states absorb."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.linear.chain import solve_chain
from tui_mdp.mdp.linear.substitution import StateEquation
from tui_mdp.mdp.model import MDP, Number, Policy, Row
from tui_mdp.mdp.planning.loops import closed_classes, graph
from tui_mdp.work import spend


@immutable(eq=False)
class MarkovChain:
    """Each state's chances of moving to the others, and its expected reward for a step."""

    rows: Sequence[Mapping[int, Number]]
    rewards: Sequence[Number]
    policy: Policy  # that it comes from

    @cached_property
    def columns(self) -> list[dict[int, Number]]:
        """For each state, the chance of arriving there from each state that leads to it."""
        columns: list[dict[int, Number]] = [{} for _ in self.rows]
        for state, row in enumerate(self.rows):
            for successor, chance in row.items():
                columns[successor][state] = chance
        return columns

    @cached_property
    def classes(self) -> list[tuple[int, ...]]:
        """The closed classes: the smallest sets of states that are never left."""
        tails = [state for state, row in enumerate(self.rows) for _ in row]
        heads = [successor for row in self.rows for successor in row]
        size = len(self.rows)
        return sorted(closed_classes(graph(size, tails, heads), graph(size, heads, tails)))

    @cached_property
    def transposed(self) -> "MarkovChain":
        """The chain with its matrix read by columns."""
        return replace(self, rows=self.columns)


# Records are equal only if they have the very same chain, so it lasts as long as its model.
_CHAINS = WeakKeyDictionary[MDP, dict[Policy, MarkovChain]]()


def chain_of(mdp: MDP, policy: Policy) -> MarkovChain:
    """The chain of following a policy. A state in which it has no action has an empty row."""
    chains = _CHAINS.setdefault(mdp, {})
    if policy not in chains:
        chains[policy] = _new_chain(mdp, policy)
    return chains[policy]


def _new_chain(mdp: MDP, policy: Policy) -> MarkovChain:
    followed = mdp.under(policy)
    spend(100 + 6 * len(followed.next))
    rows: list[dict[int, Number]] = [{} if mdp.pairs(s) else {s: 1} for s in range(len(mdp.states))]
    rewards: list[Number] = [0] * len(rows)
    for pair, state in enumerate(followed.live.tolist()):
        for successor, chance, reward in sorted(followed.outcomes(pair)):
            rows[state][successor] = rows[state].get(successor, 0) + chance
            rewards[state] += chance * reward
    return MarkovChain(rows, rewards, policy)


def weighted_sum(weights: Mapping[int, Number], values: Sequence[Number]) -> Number:
    """Σ weights[s]·values[s]."""
    total = sum(weight * values[state] for state, weight in weights.items())
    costs.charge_weighted_sum(len(weights), total)
    return total


def solve(equations: Iterable[StateEquation], size: int) -> list[Number]:
    """Each state's unknown, which is 0 if the state has no equation."""
    names = [*map(str, range(size)), "end"]
    rows = []
    for each in equations:
        # As a model: one outcome pays the constant, and one makes the weights up to a sum of 1.
        outcomes: list[tuple[int, Number, Number]] = [(s, w, 0) for s, w in each.weights.items()]
        outcomes += [(size, 1, each.constant), (size, -sum(each.weights.values()), 0)]
        rows += [Row(names[each.state], "", names[s], w, paid) for s, w, paid in outcomes]
    spend(100 + 8 * len(rows))
    values: list[Number] = solve_chain(MDP.from_rows(names, rows, 1)).tolist()
    return values[:size]
