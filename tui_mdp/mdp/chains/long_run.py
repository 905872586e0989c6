"""A chain in the long run: the share of the steps spent in each state, the gain and the bias.

balance      d(s′) = Σ d(s)·p(s′ | s), with Σ d(s) = 1
evaluation   h(s) = r(s) − g + Σ p(s′ | s)·h(s′)

Each set has one equation too few, so one state of each closed class, its anchor, is fixed first.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.chain import MarkovChain, solve, weighted_sum
from tui_mdp.mdp.linear.substitution import StateEquation
from tui_mdp.mdp.model import MDP, Number


def anchors(chain: MarkovChain, preferred: int | None = None) -> list[int]:
    """One state of each closed class: the preferred one if it is there, and else the last."""
    return [preferred if preferred in states else states[-1] for states in chain.classes]


def balance_equations(chain: MarkovChain, states: Sequence[int]) -> list[StateEquation]:
    """The balance equations of a closed class, with its last state's weight fixed at 1."""
    others = dict.fromkeys(states[:-1])
    return [
        StateEquation(
            state,
            chain.columns[state].get(states[-1], 0),
            {source: p for source, p in chain.columns[state].items() if source in others},
        )
        for state in others
    ]


@lru_cache(maxsize=256)
def class_shares(chain: MarkovChain) -> list[dict[int, Number]]:
    """For each closed class, the long-run shares of a run that has entered it."""
    equations = (each for states in chain.classes for each in balance_equations(chain, states))
    weights = solve(equations, len(chain.rows))
    shares: list[dict[int, Number]] = []
    for *others, anchor in chain.classes:
        share = Fraction(1) / (1 + sum(weights[state] for state in others))
        shares.append({**{state: weights[state] * share for state in others}, anchor: share})
    return shares


def long_run_means(chain: MarkovChain, values: Sequence[Number]) -> list[Number]:
    """From each state, the long-run mean of the values of the states that are visited."""
    means = [weighted_sum(shares, values) for shares in class_shares(chain)]
    if len(set(means)) == 1:
        return means[:1] * len(values)
    known = {s: mean for states, mean in zip(chain.classes, means, strict=True) for s in states}
    equations = (
        StateEquation(state, known[state], {}) if state in known else StateEquation(state, 0, row)
        for state, row in enumerate(chain.rows)
    )
    return solve(equations, len(values))


def biases(chain: MarkovChain, excess: Sequence[Number], zero: int | None = None) -> list[Number]:
    """The h for which h = excess + P·h. It is 0 in the state `zero`, or else in long-run mean."""
    fixed = set(anchors(chain, zero))
    free = ((state, row) for state, row in enumerate(chain.rows) if state not in fixed)
    totals = solve((StateEquation(state, excess[state], row) for state, row in free), len(excess))
    centred = [h - mean for h, mean in zip(totals, long_run_means(chain, totals), strict=True)]
    return centred if zero is None else [h - centred[zero] for h in centred]


@lru_cache(maxsize=256)
def relative_values(chain: MarkovChain, gain: Number, zero: int | None) -> list[Number]:
    """Each state's bias, in a chain whose gain is the same from every start."""
    return biases(chain, [reward - gain for reward in chain.rewards], zero)


@immutable
class Share:
    """The record of a state's long-run share, for a run that enters one closed class."""

    chain: MarkovChain
    state: int
    closed_class: int = 0  # its place among the chain's

    @property
    def shares(self) -> dict[int, Number]:
        """The share of each state of the class."""
        return class_shares(self.chain)[self.closed_class]

    @property
    def value(self) -> Number:
        """d(s) itself."""
        return self.shares.get(self.state, 0)


@immutable
class Gain:
    """The record of a chain's average reward for a step, which is the same from every start."""

    chain: MarkovChain
    best_in: MDP | None = None  # the model in which the chain's policy was found to be the best

    @property
    def value(self) -> Number:
        """g itself."""
        return weighted_sum(class_shares(self.chain)[0], self.chain.rewards)


@immutable
class Bias:
    """The record of how much more is collected from a state than the gain accounts for."""

    gain: Gain
    subtracted: Number  # from each step's reward: the gain's value
    zero: int | None  # the state whose bias is 0; with None, their long-run mean is
    state: int

    @property
    def value(self) -> Number:
        """h(s) itself."""
        return relative_values(self.gain.chain, self.subtracted, self.zero)[self.state]
