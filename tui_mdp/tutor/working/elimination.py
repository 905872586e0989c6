"""The algebra of solving linear equations by hand, line by line."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property

from tui_mdp.content.blocks import (
    Block,
    Equation,
    EquationStep,
    Line,
    Span,
    Table,
    line,
    result_step,
)
from tui_mdp.content.numbers import format_fraction, format_in_full, format_result, format_short
from tui_mdp.expr.tree import Negative, Node, Quantity, Quotient, Role, add, multiply, subtract
from tui_mdp.immutable import immutable
from tui_mdp.mdp.linear.substitution import StateEquation, eliminate, equation
from tui_mdp.mdp.model import Number
from tui_mdp.mdp.planning.lookahead import Lookahead
from tui_mdp.render.signs import signed_step
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.notation import Notation
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_PLACES = 5  # of a coefficient


@immutable
class LinearSystem:
    """An equation for each of some unknowns, with their names and their solution, by state."""

    equations: Sequence[StateEquation]
    names: Mapping[int, str]
    values: Mapping[int, Number]
    meanings: Mapping[int, str] = field(default_factory=dict)

    def leaf(self, state: int) -> Quantity:
        """An unknown, with its value."""
        meaning = self.meanings.get(state, "")
        return Quantity(self.values[state], self.names[state], Role.VALUE, meaning)

    def multiplied_out(self) -> list[Block]:
        """Each equation, with one coefficient for each unknown."""
        return [
            Equation(line(self.names[form.state], style="math"), [self._in_unknowns(form)])
            for form in self.equations
        ]

    def stages(self) -> dict[int, Calculation]:
        """Each unknown's calculation from those that are found before it, in that order."""
        stages = {}
        for stage in reversed(eliminate(self.equations)):
            form = stage.substituted
            tree, leaf = self._right_side(form, form.state), self.leaf(form.state)
            if own_weight := form.weights.get(form.state):
                tree = Quotient(tree, subtract(Quantity(1), self._coefficient(own_weight)))
            stages[form.state] = Calculation(leaf.symbol, leaf.meaning, tree, leaf.value)
        return stages

    def elimination(self, places: int) -> Table:
        """The solution for one unknown at a time and then back: each line beside what was done."""
        stages = eliminate(self.equations)
        rows: list[list[Line]] = []
        for stage in stages:
            state, before, after = stage.solved.state, stage.substituted, stage.solved
            name, own_weight = self.names[state], before.weights.get(state, 0)
            solved = result_step(format_result(self.values[state], places))
            if after.weights:
                solved = self._in_unknowns(after)
            if stage.used:
                used = ", ".join(self.names[other] for other in stage.used)
                right = self._in_unknowns(before) if own_weight else solved
                rows.append(_row(f"put in {used}", name, right))
            if own_weight:
                gathered = f"{self._coefficient(1 - own_weight).text}·{name}"
                rows.append(_row(f"gather {name}", gathered, self._in_unknowns(before, state)))
                rows.append(_row("divide" if own_weight != 1 else "a free loop", name, solved))
        for form in (stage.solved for stage in reversed(stages) if stage.solved.weights):
            result = result_step(format_result(self.values[form.state], places))
            numbers = write_numbers(self._right_side(form), places)
            if self._rounds(form):
                numbers = replace(numbers, approximate=True)
            rows.append(_row("work back", self.names[form.state], numbers, result))
        return Table([], rows)

    def _in_unknowns(self, form: StateEquation, skip: int | None = None) -> EquationStep:
        return EquationStep(write_formula(self._right_side(form, skip)), self._rounds(form))

    def _right_side(self, form: StateEquation, skip: int | None = None) -> Node:
        """The constant, plus each weight times its unknown."""
        terms: list[Node] = [self._coefficient(form.constant)] if form.constant else []
        for state, weight in form.weights.items():
            if state != skip:
                size, leaf = max(weight, -weight), self.leaf(state)
                term = leaf if size == 1 else multiply(self._coefficient(size), leaf)
                terms.append(Negative(term) if weight < 0 else term)
        return add(terms)

    @cached_property
    def _in_fractions(self) -> bool:
        """Whether coefficients may be fractions. Equations that begin in decimals stay so."""
        numbers = (n for form in self.equations for n in (form.constant, *form.weights.values()))
        return not all(format_in_full(number, _PLACES) for number in numbers)

    def _exactly(self, value: Number) -> str | None:
        fraction = format_fraction(value, 10**4) if self._in_fractions else None
        return format_in_full(value, _PLACES) or fraction

    def _coefficient(self, value: Number) -> Quantity:
        """One coefficient, rounded if it has no exact form of the system's kind."""
        return Quantity(value, text=self._exactly(value) or format_short(value, _PLACES))

    def _rounds(self, form: StateEquation) -> bool:
        """Whether any of the equation's coefficients is shown rounded."""
        return not all(map(self._exactly, (form.constant, *form.weights.values())))


def bellman_system(notation: Notation, lookahead: Lookahead, states: Sequence[int]) -> LinearSystem:
    """The Bellman equations of these states, under the lookahead's policy."""
    assert lookahead.policy
    chain = lookahead.model.under(lookahead.policy)
    return LinearSystem(
        [equation(chain, state) for state in states],
        dict(enumerate(notation.unknowns)),
        dict(enumerate(lookahead.sweep.after)),
    )


def _row(how: str, left: str, *steps: EquationStep) -> list[Line]:
    signed = (line(" ", signed_step(step)) for step in steps)
    return [line(how, style="muted"), line(Span(left, "math"), *signed)]
