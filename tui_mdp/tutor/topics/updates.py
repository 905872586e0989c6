"""The topics of one update of an estimate: what all methods share, and the one-step methods."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from tui_mdp.content.blocks import Panel
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input
from tui_mdp.expr.tree import Extreme, Node, Quantity, Role, Subtotal, add, multiply, subtract
from tui_mdp.mdp.learning.episodes import ONLY_ACTION
from tui_mdp.mdp.learning.estimates import Entry, Update
from tui_mdp.mdp.learning.one_step import OneStepUpdate
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.topic import Topic, WrongMethod
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.quantities import symbol_for_any

U = TypeVar("U", bound=Update)
OLD_ESTIMATE = "old"  # the symbol of the estimate that an update replaces

# These go wrong after the target, so they suit every method.
RATE_METHODS: list[WrongMethod[Any]] = [
    WrongMethod(mistakes.SWAPPED_RATE, lambda update: replace(update, alpha=1 - update.alpha)),
    WrongMethod(mistakes.TARGET_ONLY, lambda update: replace(update, alpha=1), is_repeated=False),
]


class UpdateTopic(Topic[U]):
    """An estimate moved a fraction α of the way to a target. A subclass says what the target is."""

    @abstractmethod
    def target(self) -> Node:
        """The target's tree. Make each leaf that is read from the table with `estimate`."""

    @abstractmethod
    def target_in_words(self) -> str:
        """What any target of this method is made of, for the opening of a walk."""

    @abstractmethod
    def sample_in_words(self) -> str:
        """What happened that this update learns from, as a sentence."""

    def label(self) -> str:
        return f"new {self.notation.entry(self.record.entry)}"

    def meaning(self) -> str:
        return f"the new estimate of {self.notation.entry(self.record.entry)}"

    def tree(self) -> Node:
        old, rate, target = self._ingredients()
        return add([old, multiply(rate, subtract(target, old))])

    def other_forms(self) -> Sequence[Node]:
        """The update as a weighted average of the old estimate and the target."""
        old, rate, target = self._ingredients()
        return [add([multiply(subtract(Quantity(1), rate), old), multiply(rate, target)])]

    def _ingredients(self) -> tuple[Node, Node, Node]:
        """The old estimate, the learning rate and the target."""
        update = self.record
        old = replace(self.estimate(update.entry, update.old), symbol=OLD_ESTIMATE)
        old = replace(old, meaning=f"the old estimate of {self.notation.entry(update.entry)}")
        target = Subtotal(self.target(), "target", "the target: what this sample says the value is")
        return old, quantities.learning_rate(update.alpha), target

    def estimate(self, entry: Entry, value: Number) -> Quantity:
        """A leaf for an entry of the table, as it stands before this update."""
        symbol = self.notation.entry(entry)
        return Quantity(value, symbol, Role.VALUE, f"the estimate of {symbol}", source=entry)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """A picture of what the update uses, if it has one. A walk adds the table to it."""
        return []


def _with_reward_times(update: OneStepUpdate, share: Number) -> OneStepUpdate:
    return replace(update, sample=update.sample._replace(reward=share * update.sample.reward))


def _with_own_value(update: OneStepUpdate) -> OneStepUpdate:
    return replace(update, ahead=((update.sample.next_action, update.old),))


def _with_opposite_aim(update: OneStepUpdate) -> OneStepUpdate:
    return replace(update, objective="min" if update.objective == "max" else "max")


def _averaging(update: OneStepUpdate) -> OneStepUpdate:
    mean = sum(value for _, value in update.ahead) / Fraction(len(update.ahead) or 1)
    return replace(update, ahead=tuple((action, mean) for action, _ in update.ahead))


def _by_sarsa(update: OneStepUpdate) -> OneStepUpdate | None:
    applies = update.method == "QL" and update.sample.next_action is not None
    return replace(update, method="SARSA") if applies else None


def _by_q_learning(update: OneStepUpdate) -> OneStepUpdate | None:
    applies = update.method == "SARSA" and update.sample.next_action is not None
    return replace(update, method="QL") if applies else None


_ONE_STEP_METHODS: list[WrongMethod[OneStepUpdate]] = [
    WrongMethod(mistakes.NO_DISCOUNT, lambda update: replace(update, discount=1)),
    WrongMethod(
        mistakes.DISCOUNTED_REWARD, lambda update: _with_reward_times(update, update.discount)
    ),
    WrongMethod(mistakes.NO_REWARD, lambda update: _with_reward_times(update, 0)),
    WrongMethod(mistakes.IMMEDIATE_ONLY, lambda update: replace(update, discount=0)),
    WrongMethod(mistakes.ON_OFF_POLICY, _by_sarsa, words=mistakes.AS_SARSA),
    WrongMethod(mistakes.ON_OFF_POLICY, _by_q_learning, words=mistakes.AS_Q_LEARNING),
    WrongMethod(mistakes.OWN_VALUE, _with_own_value),
    WrongMethod(mistakes.WRONG_DIRECTION, _with_opposite_aim),
    WrongMethod(mistakes.AVERAGED_ACTIONS, _averaging),
    *RATE_METHODS,
]

_WHAT_FOLLOWS = {
    "TD": "the estimate of the next state",
    "QL": "the best estimate in the next state, whatever was in fact done there",
    "SARSA": "the estimate of the action in fact taken next",
}


class OneStepTopic(UpdateTopic[OneStepUpdate]):
    """An update by TD(0), Q-learning or SARSA."""

    def target(self) -> Node:
        notation, sample = self.notation, self.record.sample
        meaning = f"the {notation.payoff} of this step"
        reward = quantities.reward(notation, sample.reward, notation.symbols.reward, meaning)
        discount = quantities.discount(notation, self.record.discount)
        return add([reward, multiply(discount, self._following())])

    def _following(self) -> Subtotal:
        """The estimate of what follows the sample."""
        update, sample = self.record, self.record.sample
        meaning = f"the estimate of what follows, from {self.notation.place(sample.next)}"
        any_action = None if update.method == "TD" else "a′"
        symbol = self.notation.entry((sample.next, any_action))
        if not update.ahead:
            zero = Quantity(0, symbol, Role.VALUE, f"{meaning}, which is terminal")
            name = f"{update.objective} {symbol}" if update.method == "QL" else symbol
            return Subtotal(zero, name, zero.meaning)
        if update.method == "QL":
            options = tuple(self.estimate((sample.next, a), value) for a, value in update.ahead)
            best = Extreme(update.objective, options, symbol_for_any(symbol, Role.VALUE))
            return Subtotal(best, f"{update.objective} {symbol}", meaning)
        action = None if update.method == "TD" else sample.next_action or any_action
        taken = self.estimate((sample.next, action), update.following)
        return Subtotal(taken, taken.symbol, meaning)

    def target_in_words(self) -> str:
        follows = _WHAT_FOLLOWS[self.record.method]
        return f"the {self.notation.payoff} seen, plus the discount times {follows}"

    def sample_in_words(self) -> str:
        notation, update, sample = self.notation, self.record, self.record.sample
        did = "a step" if sample.action == ONLY_ACTION else f"“{format_name(sample.action)}”"
        then = ""
        if not update.ahead:
            then = ", which is terminal"
        elif update.method != "TD" and sample.next_action:
            then = f", where the next action was “{format_name(sample.next_action)}”"
        return (
            f"From {notation.place(sample.state)}, {did} had {notation.payoff} "
            f"{format_input(sample.reward)} and led to {notation.place(sample.next)}{then}."
        )

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _ONE_STEP_METHODS
