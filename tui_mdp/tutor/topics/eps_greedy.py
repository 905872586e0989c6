"""The topics of ε-greedy: an action's chance, and Expected SARSA's update, which averages by it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, format_series
from tui_mdp.expr.tree import (
    Node,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    add,
    children,
    multiply,
    subtract,
    with_children,
)
from tui_mdp.mdp.learning.expected_sarsa import EXPLORING, ExpectedUpdate
from tui_mdp.mdp.learning.exploring import EpsilonChance, EpsilonGreedy
from tui_mdp.tutor.topics.choosing import RuleTopic, with_opposite_aim
from tui_mdp.tutor.topics.mistakes import ON_OFF_POLICY, WRONG_DIRECTION
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod
from tui_mdp.tutor.topics.updates import OneStepTopic
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.calculation import with_subtotals_worked_out
from tui_mdp.tutor.working.quantities import symbol_for_any

OTHERS_ONLY = Mistake("others-only", "leave the greedy action out when exploring")
UNSHARED_EPSILON = Mistake("unshared-epsilon", "give one action all of ε, instead of its share")
UNSHARED_TIE = Mistake("unshared-tie", "give one action all of 1 − ε, though it ties with another")
SWAPPED_EPSILON = Mistake("swapped-epsilon", "exchange ε and 1 − ε")
NO_EXPLORING = Mistake("no-exploring", "take the best next estimate alone, as Q-learning does")
SAMPLED_ACTION = Mistake("sampled-action", "use only the action taken next, as plain SARSA does")


def chance_tree(policy: EpsilonGreedy, action: str | None) -> Node:
    """The chance of an action: its share of exploiting, plus its share of exploring."""
    value = policy.epsilon
    epsilon = Quantity(value, "ε", Role.RATE, "the chance of exploring", format_input(value))
    terms: list[Node] = []
    if action in policy.greedy:
        exploiting = subtract(Quantity(1), epsilon)
        ties = quantities.count(
            len(policy.greedy), "(number tied)", "how many actions tie for best"
        )
        terms.append(exploiting if ties.value == 1 else Quotient(exploiting, ties))
    if action in policy.explored:
        actions = quantities.count(len(policy.explored), "n", "how many actions there are")
        terms.append(Quotient(epsilon, actions))
    return add(terms)


def _misread(
    mistake: Mistake, change: Callable[[Any, EpsilonGreedy], EpsilonGreedy | None]
) -> WrongMethod[Any]:
    """The wrong method of taking a record's policy to be another."""

    def rewrite(record: Any) -> Any:
        policy = change(record, record.policy)
        return replace(record, rewritten=policy) if policy else None

    return WrongMethod(mistake, rewrite)


def _sparing_greedy(_: object, policy: EpsilonGreedy) -> EpsilonGreedy | None:
    others = tuple(action for action in policy.explored if action not in policy.greedy)
    return replace(policy, explored=others) if others else None


def _alone_in_tie(chance: EpsilonChance, policy: EpsilonGreedy) -> EpsilonGreedy | None:
    return replace(policy, greedy=(chance.action,)) if chance.action in policy.greedy else None


def _alone_in_exploring(chance: EpsilonChance, policy: EpsilonGreedy) -> EpsilonGreedy | None:
    return None if chance.action in policy.greedy else replace(policy, explored=(chance.action,))


def _as_sampled(update: ExpectedUpdate, policy: EpsilonGreedy) -> EpsilonGreedy | None:
    taken = update.sample.next_action
    return replace(policy, epsilon=0, greedy=(taken,)) if taken in policy.explored else None


_OF_ANY_POLICY = [
    _misread(OTHERS_ONLY, _sparing_greedy),
    _misread(SWAPPED_EPSILON, lambda _, policy: replace(policy, epsilon=1 - policy.epsilon)),
]
_CHANCE_METHODS = [
    *_OF_ANY_POLICY,
    _misread(UNSHARED_EPSILON, _alone_in_exploring),
    _misread(UNSHARED_TIE, _alone_in_tie),
    WrongMethod(WRONG_DIRECTION, with_opposite_aim),
]
_UPDATE_METHODS = [
    _misread(NO_EXPLORING, lambda _, policy: replace(policy, epsilon=0)),
    _misread(SAMPLED_ACTION, _as_sampled),
    *_OF_ANY_POLICY,
    *(method for method in OneStepTopic.typical_methods() if method.mistake != ON_OFF_POLICY),
]


def _with_plain_chances(node: Node) -> Node:
    if isinstance(node, Subtotal) and node.role is Role.PROBABILITY:
        return with_subtotals_worked_out(node)
    return with_children(node, [_with_plain_chances(child) for child in children(node)])


class EpsilonChanceTopic(RuleTopic[EpsilonChance]):
    """The chance that ε-greedy takes an action."""

    def label(self) -> str:
        return self.chance_label(self.record.action)

    def meaning(self) -> str:
        return f"the chance that ε-greedy takes {format_name(self.record.action)}{self.in_state}"

    def tree(self) -> Node:
        return chance_tree(self.record.policy, self.record.action)

    def convention(self) -> str:
        costs = " These are costs: lowest is best." if self.record.objective == "min" else ""
        return f"ε = {format_input(self.record.epsilon)}. {EXPLORING}{costs}"

    def remarks(self) -> Blocks:
        """The working of any scores that are not given, and which actions they make greedy."""
        record, greedy = self.record, self.record.policy.greedy
        names = [format_name(score.action) for score in record.scores if score.action in greedy]
        verdict = "is greedy" if len(names) == 1 else "tie for best"
        worked = [topic.calculation.worked(2, False) for topic in self.sources.values()]
        found = f"Of the n = {len(record.scores)} actions, {format_series(names)} {verdict}."
        return [*worked, paragraph(found)]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _CHANCE_METHODS


class ExpectedSarsaTopic(OneStepTopic):
    """An update by Expected SARSA."""

    record: ExpectedUpdate

    def _following(self) -> Subtotal:
        update, state, notation = self.record, self.record.sample.next, self.notation
        if not update.ahead:
            return super()._following()
        place, letter, terms = notation.place(state), notation.symbols.policy, []
        for action, value in update.ahead:
            name = format_name(action or "a′")
            meaning = f"the chance that ε-greedy takes {name} in {place}"
            symbol, policy = f"{letter}({name}|{place})", update.policy
            chance: Node = Quantity(policy.chance(action), symbol, Role.PROBABILITY, meaning)
            if policy.epsilon:
                chance = Subtotal(chance_tree(policy, action), symbol, meaning, Role.PROBABILITY)
            terms.append(multiply(chance, self.estimate((state, action), value)))
        typical = multiply(
            symbol_for_any(f"{letter}(a′|{place})", Role.PROBABILITY),
            symbol_for_any(notation.entry((state, "a′")), Role.VALUE),
        )
        meaning = f"the mean of the estimates in {place}, each weighted by its action's chance"
        return Subtotal(add(terms, typical), notation.entry((state, None)), meaning)

    def other_forms(self) -> Sequence[Node]:
        """Each form again with the chances as plain numbers, which is how most people type it."""
        forms = super().other_forms()
        return [*forms, *map(_with_plain_chances, (self.tree(), *forms))]

    def target_in_words(self) -> str:
        return (
            f"the {self.notation.payoff} seen, plus the discount times the mean of the next "
            "state's estimates, each weighted by the chance that ε-greedy takes its action"
        )

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _UPDATE_METHODS
