"""The trees of a Bellman backup: a Q-value, a state's value, and its best actions."""

from dataclasses import replace

from tui_mdp.content.numbers import format_input
from tui_mdp.expr.tree import Extreme, Node, Quantity, Role, Subtotal, add, multiply, substitute
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.episodes import Experience
from tui_mdp.mdp.planning.lookahead import (
    BestActions,
    ExpectedReward,
    QValue,
    StateValue,
    Term,
    TransitionProbability,
)
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.notation import Notation
from tui_mdp.tutor.working.quantities import symbol_for_any


@immutable
class BackupTrees:
    """Builds the trees of one model's backups."""

    notation: Notation
    with_unknowns: bool = False  # whether the next states' values are unknowns, as in an equation

    def q_value(self, record: QValue) -> Node:
        """The reward, plus the discount times the expected value of the next state."""
        terms = record.terms
        if len({term.reward for term in terms}) > 1 and not self.notation.model.is_averaged:
            return self.outcome_by_outcome(record)
        mdp, reward = record.lookahead.model, self._reward(record)
        if self.notation.model.discount and not mdp.discount:  # a mistake: nothing ahead counts
            return reward
        if self.notation.model.is_averaged:
            return add([reward, self._expected_value(record)])
        discount = quantities.discount(self.notation, mdp.discount)
        return add([reward, multiply(discount, self._expected_value(record))])

    def state_value(self, record: StateValue) -> Node:
        """The best of the state's Q-values, or the policy's average of them."""
        lookahead, options = record.lookahead, record.options
        if not options:
            body, name = self.notation.model.body, lookahead.model.states[record.state]
            goes_on = isinstance(body, Experience) and body.goes_on(name)
            reason = "0, as no episode leaves it" if goes_on else "0, as it is terminal"
            return Quantity(0, reason, Role.VALUE)
        if lookahead.k == 0:
            return Quantity(record.value, "its starting value", Role.VALUE)
        if len(options) == 1:
            return self.q_value(options[0][0])
        if not lookahead.policy:
            values = tuple(self._option(option) for option, _ in options)
            return Extreme(lookahead.model.objective, values, self._any_option(record), "a")
        policy, state = self.notation.symbols.policy, self.notation.state(record.state)
        terms = []
        for option, weight in options:
            action = self.notation.action(option.pair)
            meaning = f"the chance that the policy takes {action} in {state}"
            symbol = f"{policy}({action}|{state})"
            chance = quantities.probability(self.notation, weight, symbol, meaning)
            terms.append(multiply(chance, self._option(option)))
        any_chance = symbol_for_any(f"{policy}(a|{state})", Role.PROBABILITY)
        return add(terms, multiply(any_chance, self._any_option(record)))

    def without_subresults(self, record: StateValue) -> Node:
        """The state's value, with the calculation of each Q-value in place of that value."""

        def spelt_out(leaf: Quantity) -> Node:
            return self.q_value(leaf.source) if isinstance(leaf.source, QValue) else leaf

        return substitute(self.state_value(record), spelt_out)

    def best_actions(self, record: BestActions) -> Node:
        """Which of the state's Q-values is the best."""
        return Extreme(
            record.lookahead.model.objective,
            tuple(self._option(option) for option in record.options),
            self._any_option(record),
            "a",
            tuple(record.lookahead.model.action_name(option.pair) for option in record.options),
        )

    def _option(self, record: QValue) -> Node:
        if self.with_unknowns:
            return self.q_value(record)
        symbol = self.notation.q(record.lookahead, record.pair)
        meaning = f"the value of taking {self.notation.taken(record.pair)}"
        return Quantity(record.value, symbol, Role.VALUE, meaning, source=record, is_given=False)

    def _any_option(self, record: StateValue | BestActions) -> Quantity:
        letter = self.notation.marked(self.notation.symbols.q, record.lookahead)
        return symbol_for_any(f"{letter}({self.notation.state(record.state)}, a)", Role.VALUE)

    def _reward(self, record: QValue) -> Node:
        notation, mdp, pair = self.notation, record.lookahead.model, record.pair
        symbol = f"{notation.symbols.reward}({notation.pair(pair)})"
        meaning = f"the immediate {notation.payoff} of {notation.taken(pair)}"
        paid, true = mdp.expected_reward[pair], notation.model.mdp.expected_reward[pair]
        if paid != true and paid == mdp.discount * true:  # a mistake: it has been discounted
            reward = quantities.reward(notation, true, symbol, meaning)
            return quantities.discounted(notation, mdp.discount, 1, reward)
        reward = quantities.reward(notation, paid, symbol, meaning)
        reward = replace(reward, source=ExpectedReward(mdp, pair))
        return Subtotal(reward, symbol, meaning, reward.role)

    def _expected_value(self, record: QValue) -> Node:
        terms, any_value = record.terms, self._any_value(record)
        if len(terms) == 1 and terms[0].probability == 1:
            total: Node = self._value(record, terms[0])
        else:
            total = add(
                (multiply(self._chance(record, term), self._value(record, term)) for term in terms),
                multiply(self._any_chance(record), any_value),
            )
        action = self.notation.action(record.pair)
        meaning = f"the expected value of the state that {action} leads to"
        return Subtotal(total, f"E[{any_value.symbol}]", meaning)

    def outcome_by_outcome(self, record: QValue) -> Node:
        """The Q-value as each outcome's chance, times its reward and its discounted value."""
        notation, letter = self.notation, self.notation.symbols.reward
        discount = quantities.discount(notation, record.lookahead.model.discount)
        terms = []
        for term in record.terms:
            place, value = notation.state(term.next), self._value(record, term)
            called = notation.called(term.next)
            meaning = f"the {notation.payoff} when {notation.taken(record.pair)} leads to {called}"
            reward = quantities.reward(notation, term.reward, letter, meaning)
            worth = Subtotal(
                add([reward, multiply(discount, value)]),
                f"{letter} + {discount.symbol}·{value.symbol}",
                f"what it is worth to have {notation.payoff} {reward.text} and land in {place}",
            )
            terms.append(multiply(self._chance(record, term), worth))
        any_reward = quantities.reward(notation, 0, letter, "")
        any_worth = add([any_reward, multiply(discount, self._any_value(record))])
        return add(terms, multiply(self._any_chance(record), any_worth))

    def _chance(self, record: QValue, term: Term) -> Quantity:
        notation, place = self.notation, self.notation.state(term.next)
        symbol = f"{notation.symbols.probability}({place}|{notation.pair(record.pair)})"
        called = notation.called(term.next)
        meaning = f"the chance that {notation.taken(record.pair)} leads to {called}"
        if any(other.next == term.next and other.reward != term.reward for other in record.terms):
            paid = format_input(term.reward)
            symbol = symbol.replace("|", f", {paid}|", 1)
            meaning = f"{meaning} with a {notation.payoff} of {paid}"
        chance = quantities.probability(notation, term.probability, symbol, meaning)
        if isinstance(notation.model.body, Experience) and term.probability != 1:
            counted = TransitionProbability(record.lookahead.model, record.pair, term.next)
            if counted.value == term.probability:
                return replace(chance, source=counted, is_given=False)
        return chance

    def _any_chance(self, record: QValue) -> Quantity:
        letter, pair = self.notation.symbols.probability, self.notation.pair(record.pair)
        return symbol_for_any(f"{letter}(s′|{pair})", Role.PROBABILITY)

    def _value(self, record: QValue, term: Term) -> Quantity:
        notation, lookahead = self.notation, record.lookahead
        value = Quantity(
            term.value,
            notation.value(lookahead, term.next, back=1),
            Role.VALUE,
            f"the value of {notation.called(term.next)}",
            source=lookahead.source_of(term.next, record.state),
        )
        if self.with_unknowns and lookahead.model.pairs(term.next):
            unknown = notation.unknowns[term.next]
            return replace(value, symbol=unknown, text=unknown)
        return value

    def _any_value(self, record: QValue) -> Quantity:
        if self.with_unknowns:
            return symbol_for_any(f"{self.notation.symbols.value.lower()}(s′)", Role.VALUE)
        return symbol_for_any(self.notation.value(record.lookahead, None, back=1), Role.VALUE)
