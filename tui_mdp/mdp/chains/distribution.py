"""Where a chain is after k steps: d_k(s′) = Σ d_{k−1}(s)·p(s′ | s)."""

from dataclasses import replace
from functools import cached_property, lru_cache

from tui_mdp.immutable import immutable
from tui_mdp.mdp.bellman import EXACT_SWEEPS
from tui_mdp.mdp.chains.chain import MarkovChain, weighted_sum
from tui_mdp.mdp.model import Number


@immutable
class Distribution:
    """The chance of each state after k steps from given chances."""

    start: tuple[Number, ...]
    chains: tuple[MarkovChain, ...]  # one for each step. The last serves for any further steps.
    k: int
    actions: tuple[str, ...] = ()  # that the chains come from, if not from one policy

    def chain_at(self, step: int) -> MarkovChain:
        """The chain that makes this step. The first is step 1."""
        return self.chains[min(max(step, 1), len(self.chains)) - 1]

    def after(self, k: int) -> "Distribution":
        """The distribution after another number of steps."""
        return replace(self, k=k)

    @cached_property
    def chances(self) -> tuple[Number, ...]:
        """The chance of each state."""
        return _chances(self)


@lru_cache(maxsize=256)
def _chances(distribution: Distribution) -> tuple[Number, ...]:
    chances = distribution.start
    if distribution.k > EXACT_SWEEPS:
        chances = tuple(map(float, chances))
    for step in range(1, distribution.k + 1):
        columns, before = distribution.chain_at(step).columns, chances
        chances = tuple(weighted_sum(column, before) for column in columns)
        if chances == before and step >= len(distribution.chains):
            break
    return chances


@immutable
class StateChance:
    """The record of one state's chance in a distribution."""

    distribution: Distribution
    state: int

    @property
    def value(self) -> Number:
        """d_k(s) itself."""
        return self.distribution.chances[self.state]
