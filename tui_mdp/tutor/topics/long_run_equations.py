"""A chain's balance equations and evaluation equations, and how they are solved by hand."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from tui_mdp.content.blocks import Block, paragraph
from tui_mdp.content.numbers import format_fraction, format_in_full
from tui_mdp.expr.tree import (
    Negative,
    Node,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    add,
    multiply,
    subtract,
)
from tui_mdp.expr.tree_value import value_of
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.long_run import (
    Bias,
    Share,
    anchors,
    balance_equations,
    relative_values,
)
from tui_mdp.mdp.linear.substitution import StateEquation
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.chain_leaves import gain_symbol, move_chance, of_state, step_reward
from tui_mdp.tutor.topics.equations import MAX_UNKNOWNS
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.elimination import LinearSystem
from tui_mdp.tutor.working.notation import Notation
from tui_mdp.tutor.working.quantities import symbol_for_any


@immutable
class BalanceEquations(ChainEquations):
    """The equations which say that a step leaves the long-run shares as they are."""

    record: Share
    notation: Notation

    @property
    def states(self) -> Sequence[int]:
        return self.record.chain.classes[self.record.closed_class]

    @property
    def unknowns(self) -> list[str]:
        return [of_state(self.notation, "d", state) for state in self.states]

    @property
    def is_solved_by_hand(self) -> bool:
        is_small = 1 < len(self.states) <= MAX_UNKNOWNS + 1
        return is_small and self.notation.model.mdp.exact and self.record.state in self.states

    @property
    def advice(self) -> str:
        return "Every state has such a balance equation, and the shares add up to 1."

    @property
    def reminder(self) -> str:
        return "Add up the ways in: each state's share, times its chance of moving here."

    def share(self, state: int) -> Quantity:
        """The leaf for a state's share."""
        record, symbol = replace(self.record, state=state), of_state(self.notation, "d", state)
        meaning = f"the long-run share of {self.notation.state(state)}"
        exact = format_in_full(record.value, 4) or format_fraction(record.value, 1000)
        return Quantity(record.value, symbol, Role.PROBABILITY, meaning, exact or "", 6, record)

    def worked_out(self, state: int) -> Calculation:
        notation, chain, own = self.notation, self.record.chain, self.share(state)
        terms = [
            multiply(move_chance(notation, chain, source, state), self.share(source))
            for source in chain.columns[state]
            if source in self.record.shares
        ]
        symbols = (f"{notation.symbols.probability}({notation.state(state)}|s)", "d(s)")
        typical = multiply(*(symbol_for_any(symbol, Role.PROBABILITY) for symbol in symbols))
        meaning = f"the balance equation for {notation.state(state)}"
        return Calculation(own.symbol, meaning, add(terms, typical), own.value)

    @cached_property
    def system(self) -> LinearSystem:
        notation, shares, anchor = self.notation, self.record.shares, self.states[-1]
        per = f"for each step in {notation.state(anchor)}"
        return LinearSystem(
            balance_equations(self.record.chain, self.states),
            {state: of_state(notation, "w", state) for state in shares},
            {state: share / shares[anchor] for state, share in shares.items()},
            {state: f"the steps in {notation.state(state)} {per}" for state in shares},
        )

    def solved_form(self) -> Node:
        weights = add(map(self.system.leaf, self.states))
        meaning = f"the sum of the weights, where {self.system.names[self.states[-1]]} = 1"
        return Quotient(self.system.leaf(self.record.state), Subtotal(weights, "Σ w", meaning))

    def solution(self, places: int) -> list[Block]:
        name = self.notation.state(self.record.state)
        if self.record.state not in self.states:
            if len(self.record.chain.classes) > 1:
                return [paragraph(f"This run is not in {name} in the long run, so its share is 0.")]
            return [paragraph(f"Sooner or later a run leaves {name} for good, so its share is 0.")]
        if len(self.states) == 1:
            return [paragraph(f"A run reaches {name} and never leaves it, so its share is 1.")]
        if not self.is_solved_by_hand:
            return []
        fixed = self.system.names[self.states[-1]]
        plan = f"These fix only the ratios. Solve them for weights w with {fixed} = 1, then scale."
        return [
            *self.stated(),
            paragraph(plan),
            *self.system.multiplied_out(),
            self.system.elimination(places),
            replace(self.own, tree=self.solved_form()).worked(places, with_formula=False),
        ]


@immutable
class EvaluationEquations(ChainEquations):
    """The equations for the gain and the biases together."""

    record: Bias
    notation: Notation

    @property
    def states(self) -> Sequence[int]:
        return range(len(self.record.gain.chain.rows))

    @property
    def unknowns(self) -> list[str]:
        return [gain_symbol(self.notation), *(of_state(self.notation, "h", s) for s in self.states)]

    @property
    def anchor(self) -> int:
        """The state whose bias is 0 while solving. A run keeps coming back to it."""
        return anchors(self.record.gain.chain, self.record.zero)[0]

    @property
    def is_solved_by_hand(self) -> bool:
        is_small = len(self.states) <= MAX_UNKNOWNS and self.notation.model.mdp.exact
        return is_small and len(self.record.gain.chain.classes) == 1

    @property
    def convention(self) -> str:
        """What makes the biases unique."""
        if (zero := self.record.zero) is None:
            return "the long-run mean of h is 0"
        return f"{of_state(self.notation, 'h', zero)} = 0"

    @property
    def advice(self) -> str:
        gain = gain_symbol(self.notation)
        return f"Every state has such an equation, with one gain {gain}. Also, {self.convention}."

    @property
    def reminder(self) -> str:
        payoff = self.notation.payoff
        return f"Take the {payoff}, less the gain, plus each next bias times its chance."

    def _bias(self, state: int) -> Quantity:
        record, symbol = replace(self.record, state=state), of_state(self.notation, "h", state)
        meaning = f"the bias of {self.notation.state(state)}"
        return Quantity(record.value, symbol, Role.VALUE, meaning, source=record)

    def worked_out(self, state: int) -> Calculation:
        notation, gain, own = self.notation, self.record.gain, self._bias(state)
        terms = (
            multiply(move_chance(notation, gain.chain, state, successor), self._bias(successor))
            for successor in gain.chain.rows[state]
        )
        any_move = f"{notation.symbols.probability}(s′|{notation.state(state)})"
        typical = (symbol_for_any(any_move, Role.PROBABILITY), symbol_for_any("h(s′)", Role.VALUE))
        average = Quantity(
            self.record.subtracted, gain_symbol(notation), Role.VALUE, "the gain", source=gain
        )
        reward = step_reward(notation, gain.chain, state)
        tree = add([reward, Negative(average), add(terms, multiply(*typical))])
        return Calculation(own.symbol, f"the equation for {notation.state(state)}", tree, own.value)

    @cached_property
    def system(self) -> LinearSystem:
        """The equations with the anchor's bias at 0. The gain takes its place as an unknown."""
        notation, anchor, gain = self.notation, self.anchor, self.record.gain
        equations = []
        for state, row in enumerate(gain.chain.rows):
            weights = {successor: p for successor, p in row.items() if successor != anchor}
            if state != anchor:
                weights[anchor] = -1
            equations.append(StateEquation(state, gain.chain.rewards[state], weights))
        names = {state: of_state(notation, "h", state) for state in self.states}
        values = dict(enumerate(relative_values(gain.chain, gain.value, anchor)))
        meanings = {s: f"the bias of {notation.state(s)} if {names[anchor]} = 0" for s in names}
        return LinearSystem(
            equations,
            names | {anchor: gain_symbol(notation)},
            values | {anchor: gain.value},
            meanings | {anchor: "the gain"},
        )

    @property
    def balance(self) -> BalanceEquations:
        """The same chain's equations for its long-run shares."""
        return BalanceEquations(Share(self.record.gain.chain, self.record.state), self.notation)

    def _shares(self) -> list[Block]:
        shares = map(self.balance.share, self.balance.states)
        stated = (Calculation(each.symbol, "", each, each.value).worked(4) for each in shares)
        return [paragraph("The balance equations give the long-run shares:"), *stated]

    def _anchored(self, state: int) -> Quantity:
        return Quantity(0) if state == self.anchor else self.system.leaf(state)

    def solved_form(self) -> Node:
        state, zero = self.record.state, self.record.zero
        if zero == self.anchor:
            return Quantity(0) if state == zero else self.system.stages()[state].tree
        if zero is not None:
            return subtract(self._anchored(state), self._anchored(zero))
        balance = self.balance
        mean = add(multiply(balance.share(s), self._anchored(s)) for s in balance.states)
        meaning = "the long-run mean of those biases, weighted by the long-run shares"
        return subtract(self._anchored(state), Subtotal(mean, "Σ d(s)·h(s)", meaning))

    def solution(self, places: int) -> list[Block]:
        if not self.is_solved_by_hand:
            return []
        fixed = of_state(self.notation, "h", self.anchor)
        blocks = [
            *self.stated(),
            paragraph(f"These fix only the differences in h. Put {fixed} = 0:"),
            *self.system.multiplied_out(),
            self.system.elimination(places),
        ]
        if self.record.zero == self.anchor:
            return blocks
        shift = paragraph(f"Shift every bias by the same amount, so that {self.convention}:")
        form = self.solved_form()
        shifted = replace(self.own, tree=form, result=value_of(form))
        if self.record.zero is None:
            blocks += self._shares()
        return [*blocks, shift, shifted.worked(places, with_formula=False)]
