"""The λ-return: a weighted mean of all the n-step returns from one step of an episode.

With N steps left, the n-step return has weight (1 − λ)·λⁿ⁻¹ for n < N, and the longest has all
the weight that remains, λᴺ⁻¹.
"""

from functools import cached_property

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.n_step import NStepReturn, Stretch
from tui_mdp.mdp.model import Number


@immutable
class WeightedReturn:
    """An n-step return, with the form of its weight."""

    n_step_return: NStepReturn
    power: int  # of λ
    takes_the_rest: bool  # whether its weight is that power alone, with no factor 1 − λ

    def weight(self, lam: Number) -> Number:
        """Its weight for this λ."""
        return lam**self.power if self.takes_the_rest else (1 - lam) * lam**self.power


@immutable
class LambdaReturn:
    """The sum of a stretch's n-step returns, each times its weight."""

    stretch: Stretch
    lam: Number
    terms: tuple[WeightedReturn, ...]

    @cached_property
    def value(self) -> Number:
        """The return itself."""
        total: Number = 0
        for term in self.terms:
            costs.charge_return(1, term.power, self.lam)
            costs.charge_mean_term(term.n_step_return.value, total)
            total += term.weight(self.lam) * term.n_step_return.value
        return total


def lambda_return(stretch: Stretch, lam: Number) -> LambdaReturn:
    """The λ-return of a stretch that runs to the end of its episode."""
    terms = (
        WeightedReturn(stretch.n_step_return(n), n - 1, takes_the_rest=n == stretch.steps)
        for n in range(1, stretch.steps + 1)
    )
    return LambdaReturn(stretch, lam, tuple(terms))
