"""The topic of an arm's upper confidence bound (UCB)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import Block, Table, line
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input
from tui_mdp.expr.tree import Function, Node, Quantity, Quotient, Role, Subtotal, add, multiply
from tui_mdp.expr.tree_value import value_of
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.exploring import UpperBound
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.scores import score_chart
from tui_mdp.tutor.topics.choosing import RuleTopic
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod
from tui_mdp.tutor.working import quantities

NO_BONUS = Mistake("no-bonus", "go by the estimate alone, with no bonus for exploring")
NO_BONUS_WEIGHT = Mistake("no-bonus-weight", "leave out c")
OWN_COUNT = Mistake("own-count", "take the logarithm of this arm's pulls, not of all the pulls")
BASE_TEN = Mistake("base-ten", "take the logarithm to base 10, not the natural one")
NO_ROOT = Mistake("no-root", "leave out the square root")
NO_LOGARITHM = Mistake("no-logarithm", "leave out the logarithm")

Spread = Callable[[Node, Node], Node]  # what c multiplies, given N and n


def _spread(total: Node, count: Node) -> Node:
    return Function("sqrt", Quotient(Function("log", total), count))


def _spread_in_base_ten(total: Node, count: Node) -> Node:
    logarithm = Quotient(Function("log", total), Function("log", Quantity(10)))
    return Function("sqrt", Quotient(logarithm, count))


@immutable
class _Miswritten(UpperBound):
    """The bound as someone works it who has its formula wrong."""

    spread: Spread

    @property
    def value(self) -> Number:
        mean, count = self.own
        if not count:
            return math.inf
        return mean.value + self.c * value_of(self.spread(Quantity(self.total), Quantity(count)))


def _miswriting(mistake: Mistake, spread: Spread) -> WrongMethod[UpperBound]:
    def rewrite(bound: UpperBound) -> UpperBound:
        row = bound.scores, bound.state, bound.action, bound.counts
        return _Miswritten(*row, bound.c, bound.total, spread)

    return WrongMethod(mistake, rewrite)


_METHODS: list[WrongMethod[UpperBound]] = [
    WrongMethod(NO_BONUS, lambda bound: replace(bound, c=0)),
    WrongMethod(NO_BONUS_WEIGHT, lambda bound: replace(bound, c=1)),
    _miswriting(BASE_TEN, _spread_in_base_ten),
    _miswriting(NO_ROOT, lambda total, count: Quotient(Function("log", total), count)),
    _miswriting(NO_LOGARITHM, lambda total, count: Function("sqrt", Quotient(total, count))),
    WrongMethod(OWN_COUNT, lambda bound: replace(bound, total=bound.own[1])),
]


def ucb_convention(c: Number) -> str:
    """The form of the bound that is meant, since books differ."""
    return f"The bonus is c·√(ln N / n), with c = {format_input(c)}. n counts the arm's pulls."


class UpperBoundTopic(RuleTopic[UpperBound]):
    """An arm's estimate, plus a bonus that is larger the less it has been pulled."""

    def label(self) -> str:
        return f"UCB({format_name(self.record.action)})"

    def meaning(self) -> str:
        return f"the upper confidence bound of {format_name(self.record.action)}"

    def tree(self) -> Node:
        bound, (mean, pulls) = self.record, self.record.own
        arm = format_name(bound.action)
        if not pulls:
            return Quantity(math.inf, f"infinite, as {arm} has never been pulled", Role.VALUE)
        c = Quantity(bound.c, "c", Role.RATE, "the weight of the bonus", format_input(bound.c))
        total = quantities.count(bound.total, "N", "the number of pulls of all the arms")
        count = quantities.count(pulls, "n", f"the number of pulls of {arm}")
        spread = bound.spread if isinstance(bound, _Miswritten) else _spread
        bonus = Subtotal(multiply(c, spread(total, count)), "bonus", f"the bonus for trying {arm}")
        return add([self.leaf(mean), bonus])

    def given(self, asked: Sequence[object]) -> list[Block]:
        bound = self.record
        if not self.sources:
            return score_chart(bound.scores, bound.counts)
        arms = zip(bound.scores, bound.counts, strict=True)
        rows = [
            [
                line(format_name(mean.action)),
                line("" if mean.source else format_input(mean.value)),
                line(format_count(count, "pull")),
            ]
            for mean, count in arms
        ]
        return [Table([], rows)]

    def convention(self) -> str:
        bound = self.record
        total = (
            "counts all pulls so far" if bound.total == sum(bound.counts) else f"= {bound.total}"
        )
        untried = "" if all(bound.counts) else " An untried arm's bound is infinite."
        return f"{ucb_convention(bound.c)} N {total}.{untried}"

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _METHODS
