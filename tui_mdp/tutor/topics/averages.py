"""The topic of a running estimate of a reward."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tui_mdp.content.blocks import Block, Panel, Table, line, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input
from tui_mdp.expr.tree import Node, Quantity, Quotient, Role, Subtotal, add, multiply, subtract
from tui_mdp.mdp.learning.averages import RunningAverage
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.mistakes import SWAPPED_RATE, TARGET_ONLY
from tui_mdp.tutor.topics.nudging import nudged_numbers, nudged_share
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working import quantities

PLAIN_MEAN = Mistake("plain-mean", "take the plain mean, instead of moving by α each time")
REVERSED_REWARDS = Mistake("reversed-rewards", "take the {payoff}s from last to first")
NO_START = Mistake("no-start", "start from 0, instead of the first estimate")
COUNTED_START = Mistake("counted-start", "count the first estimate as one of the {payoff}s")
STALE_COUNT = Mistake("stale-count", "divide by the count as it was before this {payoff}")
HALFWAY = Mistake("halfway", "go halfway to each new {payoff}, whatever the count")


def _with_stale_count(average: RunningAverage) -> RunningAverage | None:
    return replace(average, earlier=average.earlier - 1) if average.earlier > 1 else None


_WITH_RATE: list[WrongMethod[RunningAverage]] = [
    WrongMethod(SWAPPED_RATE, lambda average: replace(average, alpha=1 - (average.alpha or 0))),
    WrongMethod(PLAIN_MEAN, lambda average: replace(average, alpha=None, earlier=0)),
    WrongMethod(PLAIN_MEAN, lambda average: replace(average, alpha=None, earlier=1)),
    WrongMethod(TARGET_ONLY, lambda average: replace(average, alpha=1)),
    WrongMethod(NO_START, lambda average: replace(average, start=0)),
    WrongMethod(REVERSED_REWARDS, lambda average: replace(average, rewards=average.rewards[::-1])),
]
_OF_FIRST_MEAN = [WrongMethod[Any](COUNTED_START, lambda average: replace(average, earlier=1))]
_OF_LATER_MEAN: list[WrongMethod[RunningAverage]] = [
    WrongMethod(STALE_COUNT, _with_stale_count),
    WrongMethod(HALFWAY, lambda average: replace(average, alpha=Fraction(1, 2))),
]


class AverageTopic(Topic[RunningAverage]):
    """The mean of some rewards, or an estimate's last move toward one."""

    def label(self) -> str:
        average, letter = self.record, self.notation.symbols.q
        symbol = f"{letter}({format_name(average.arm)})" if average.arm else letter
        return f"{symbol} after {self._rewards()}" if average.is_interim else symbol

    def _rewards(self) -> str:
        return format_count(self.record.count, self.notation.payoff)

    def meaning(self) -> str:
        of_arm = f" for {format_name(self.record.arm)}" if self.record.arm else ""
        return f"the estimate{of_arm} after {self._rewards()}"

    def tree(self) -> Node:
        average = self.record
        if not average.rewards:
            return Quantity(average.start, "the first estimate, as nothing has changed it")
        if average.alpha is None and not average.earlier:
            letter = self.notation.symbols.reward
            rewards = [self._reward(index) for index in range(len(average.rewards))]
            total = add(rewards, quantities.symbol_for_any(letter, rewards[0].role))
            return Quotient(total, self._count())
        return self._moved()

    def other_forms(self) -> Sequence[Node]:
        """The last move, as a weighted average of the old estimate and the reward."""
        average = self.record
        if not average.rewards or (average.alpha is None and not average.earlier):
            return []
        old, reward = self._old(), self._reward(len(average.rewards) - 1)
        if average.alpha is None:
            before = quantities.count(average.count - 1, "(n − 1)", "the count before this one")
            return [Quotient(add([multiply(before, old), reward]), self._count())]
        rate = quantities.learning_rate(average.alpha)
        return [add([multiply(subtract(Quantity(1), rate), old), multiply(rate, reward)])]

    def neighbours(self) -> Sequence[Neighbour]:
        """The estimate with its first or its last reward left out."""
        average, payoff = self.record, self.notation.payoff
        if len(average.rewards) < 2:
            return []
        rests = {"first": average.rewards[1:], "last": average.rewards[:-1]}
        return [
            Neighbour(replace(average, rewards=rest), f"with the {end} {payoff} left out")
            for end, rest in rests.items()
        ]

    def _moved(self) -> Node:
        """The old estimate, moved toward the last reward."""
        average, old = self.record, self._old()
        gap = subtract(self._reward(len(average.rewards) - 1), old)
        error = Subtotal(gap, "error", f"the latest {self.notation.payoff}, less the old estimate")
        if average.alpha is None:
            return add([old, Quotient(error, self._count())])
        return add([old, multiply(quantities.learning_rate(average.alpha), error)])

    def _old(self) -> Quantity:
        before = self.record.before_last()
        old = Quantity(before.value, "old", Role.VALUE, "the old estimate")
        if not before.rewards:
            return old
        meaning = AverageTopic(before, self.model).meaning()
        return replace(old, meaning=meaning, source=before, is_given=False)

    def _reward(self, index: int) -> Quantity:
        notation, number = self.notation, self.record.earlier + index + 1
        meaning = f"{notation.payoff} number {number}"
        value = self.record.rewards[index]
        return quantities.reward(notation, value, notation.symbols.reward, meaning)

    def _count(self) -> Quantity:
        meaning = f"how many {self.notation.payoff}s there are, the latest included"
        return quantities.count(self.record.count, "n", meaning)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The rewards of every estimate that is asked for, and how it starts and moves."""
        average, payoff = self.record, self.notation.payoff
        others = (each for each in asked if isinstance(each, RunningAverage))
        paid = dict.fromkeys((each.arm, each.rewards) for each in (*others, average))
        rows = [
            [
                *([line(format_name(arm))] if arm else []),
                line(", ".join(map(format_input, rewards)) or "none", style=payoff),
            ]
            for arm, rewards in paid
        ]
        blocks: list[Block] = [Table([], rows) if average.arm else paragraph(rows[-1][0])]
        start = format_input(average.start)
        if average.alpha is not None:
            blocks.append(paragraph(f"Start from {start}, with α = {format_input(average.alpha)}."))
        elif average.earlier:
            earlier = format_count(average.earlier, f"earlier {payoff}")
            blocks.append(paragraph(f"The mean of {earlier} is {start}."))
        elif not all(rewards for _, rewards in paid):
            blocks.append(paragraph(f"Estimates start at {start}."))
        return [Panel(f"{payoff.capitalize()}s, oldest first", blocks)]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return [*_WITH_RATE, *_OF_FIRST_MEAN, *_OF_LATER_MEAN]

    def wrong_methods(self) -> Sequence[WrongMethod[RunningAverage]]:
        if self.record.alpha is not None:
            return _WITH_RATE
        return _OF_LATER_MEAN if self.record.earlier else _OF_FIRST_MEAN

    def uses_discount(self) -> bool:
        return False

    def identity(self) -> RunningAverage:
        return replace(self.record, is_interim=False)

    def nudged(self) -> RunningAverage:
        average = self.record
        alpha = average.alpha and nudged_share(average.alpha)
        return replace(average, rewards=nudged_numbers(average.rewards), alpha=alpha)
