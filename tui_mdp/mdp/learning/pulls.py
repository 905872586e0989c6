"""A run on a bandit whose payouts are known in advance: greedy, or by upper confidence bounds."""

from collections.abc import Iterator

from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.averages import RunningAverage
from tui_mdp.mdp.learning.exploring import Score, Scores, UpperBound, greedy_actions
from tui_mdp.mdp.model import Number, Objective


@immutable
class Pull:
    """One pull: what was known before it, and the update of the arm that was pulled."""

    estimates: Scores
    counts: tuple[int, ...]
    bounds: tuple[UpperBound, ...]  # none if the choice is greedy
    arm: str
    update: RunningAverage


@immutable
class BanditRun:
    """Pulls of the arm that looks best, or the first of those that tie."""

    payouts: tuple[tuple[str, tuple[Number, ...]], ...]  # what each arm will pay, in order
    c: Number | None  # the weight of UCB's bonus; None for greedy
    alpha: Number | None
    start: Number
    objective: Objective

    def pulls(self) -> Iterator[Pull]:
        """Each pull in turn, until an arm is chosen whose payouts are used up."""
        payouts = dict(self.payouts)
        values, pulled = dict.fromkeys(payouts, self.start), dict.fromkeys(payouts, 0)
        while True:
            estimates = tuple(Score(arm, value) for arm, value in values.items())
            counts, bounds, scores = tuple(pulled.values()), tuple[UpperBound, ...](), estimates
            if (c := self.c) is not None:
                bounds = tuple(
                    UpperBound(estimates, None, arm, counts, c, sum(counts)) for arm in payouts
                )
                scores = tuple(Score(bound.action, bound.value) for bound in bounds)
            arm = greedy_actions(scores, self.objective)[0]
            if pulled[arm] == len(payouts[arm]):
                return
            reward = payouts[arm][pulled[arm]]
            update = RunningAverage((reward,), self.alpha, values[arm], pulled[arm], arm)
            yield Pull(estimates, counts, bounds, arm, update)
            values[arm], pulled[arm] = update.value, pulled[arm] + 1
