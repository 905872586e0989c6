"""A state's Bellman equation under a policy, typed in any equivalent form."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from tui_mdp.content.blocks import Blocks, Equation, line, paragraph, unstyled
from tui_mdp.content.numbers import format_series, is_finite
from tui_mdp.course.calls.table import Result
from tui_mdp.course.models.model import Model
from tui_mdp.expr.tree import Quantity, Unknown, substitute, with_values
from tui_mdp.expr.typed.answers import Formula, read_equation
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.linear.substitution import equation
from tui_mdp.mdp.model import Number
from tui_mdp.mdp.planning.lookahead import Lookahead, StateValue
from tui_mdp.tutor.diagnosis.equation_terms import spans_of_coefficients
from tui_mdp.tutor.diagnosis.finding import Finding, as_far_as_possible
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import diagnose, wrong_value
from tui_mdp.tutor.diagnosis.message import named_mistakes
from tui_mdp.tutor.diagnosis.precision import agrees
from tui_mdp.tutor.diagnosis.reading import Working
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.questions.coefficients import (
    Coefficients,
    Values,
    coefficients_of,
    is_linear,
    is_proportional,
    with_known_values,
    wrong_coefficients,
)
from tui_mdp.tutor.questions.forms import TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry, wrong_because
from tui_mdp.tutor.topics.equations import bellman_equation
from tui_mdp.tutor.topics.topic import WrongMethod
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.notation import DISCOUNT, Notation, notation_of
from tui_mdp.tutor.working.writing import write_numbers

_STAND_IN = 314.159265  # its multiples are unlike any number of a problem


@immutable(eq=False, kw_only=True)
class EquationPart(Part):
    """A part whose answer is one state's linear equation, in the states' unknown values."""

    model: Model
    lookahead: Lookahead
    about_state: int

    @staticmethod
    def of(model: Model, lookahead: Lookahead, state: int) -> "EquationPart":
        """The part that asks for this state's equation under the lookahead's policy."""
        notation = notation_of(model)
        zeros = replace(lookahead, values=(0,) * len(model.mdp.states))
        return EquationPart(
            label=notation.unknowns[state],
            key=Key.of(Result(StateValue(zeros, state), model)),
            about=f"the equation for {notation.state(state)}",
            model=model,
            lookahead=lookahead,
            about_state=state,
        )

    @cached_property
    def _notation(self) -> Notation:
        return notation_of(self.model)

    @cached_property
    def _equation(self) -> Calculation:
        return bellman_equation(self._notation, self.lookahead, self.about_state)

    @property
    def answer(self) -> str:
        return unstyled(write_numbers(self._equation.tree, 2).text)

    @property
    def form(self) -> TextForm:
        return TextForm()

    @property
    def guide(self) -> str:
        names = [
            self._notation.unknowns[state].translate(_PLAIN_DIGITS)
            for state in self._states_to_mention[:2]
        ]
        ahead = f"(2/7 {names[0]} + 5/7 {names[1]})" if len(names) > 1 else f" {names[0]}"
        return f"in the unknowns, such as 7 + 0.3{ahead}"

    @cached_property
    def _states_to_mention(self) -> list[int]:
        """The states for the guide's example: all of a small model, so as to give nothing away."""
        mdp = self.model.mdp
        if len(mdp.live) <= 6:
            return list(mdp.live.tolist())
        pairs = mdp.pairs(self.about_state)
        near = {state for pair in pairs for state, _, _ in mdp.outcomes(pair)}
        return sorted(state for state in near | {self.about_state} if mdp.pairs(state))

    def _judge(self, text: str, lenient: bool) -> Verdict:
        mdp, own = self.model.mdp, self.about_state
        left, right = read_equation(text, self._notation.spellings)
        named = right.names | (left.names if left else set())

        def residual(values: Values) -> Number:
            """The typed right side less the left, with these values for the states' unknowns."""
            point = {name: values.get(mdp.index.get(name, -1), 0) for name in named}
            point[DISCOUNT] = mdp.discount
            return right(point) - (left(point) if left else values.get(own, 0))

        assert self.lookahead.policy
        chain = mdp.under(self.lookahead.policy)
        true = equation(chain, own)
        mentioned = {mdp.index[name] for name in named - {DISCOUNT}}
        states = sorted({own, *true.weights, *filter(mdp.pairs, mentioned)})
        typed = coefficients_of(residual, states)
        if not is_linear(residual, typed, states):
            return wrong_because(Finding(line("Each unknown is only multiplied by a number.")))

        weights = {state: true.weights.get(state, 0) for state in states}
        weights[own] -= 1  # the left side
        others = (equation(chain, state) for state in states if state != own)
        known = {
            states.index(other.state) + 1: other.constant for other in others if not other.weights
        }
        given = with_known_values(typed, known)
        wanted = with_known_values([true.constant, *weights.values()], known)
        if is_proportional(given, wanted):
            return RIGHT
        if true.weights and not mentioned:
            return retry(f"Write the equation itself, {self.guide}. Solving it comes next.")
        subject = left.tree if left else None
        if isinstance(subject, Unknown) and subject.span and subject.name != mdp.states[own]:
            words = line(f"The left side should be {self.label}, whose equation is asked for.")
            return wrong_because(Finding(words, [subject.span]), text)
        methods = diagnose(self.key, lambda method: self._would_give(method, typed, states))
        with as_far_as_possible():
            if working := self._working(text, left, right):
                if methods:
                    words = named_mistakes(self.key, methods)
                    return wrong_because(working.after_naming(words), text, methods)
                if finding := working.errors():
                    return wrong_because(finding, text)
        if methods:
            return self.wrong_verdict(methods, as_equation=True)
        constant = "the part with no unknown" if known or left else f"the {self._notation.payoff}"
        terms = [constant, *(f"the weight on {self._notation.unknowns[state]}" for state in states)]
        wrong = wrong_coefficients(given, wanted)
        names = [None, *(mdp.states[state] for state in states)]
        sides = [subject] if subject and not isinstance(subject, Unknown) else []
        marked = spans_of_coefficients([*sides, right.tree], [names[index] for index in wrong])
        words = line(f"Check {format_series([terms[index] for index in wrong])}.")
        return wrong_because(Finding(words, marked), text)

    def _working(self, text: str, left: Formula | None, right: Formula) -> Working | None:
        """The typed right side against the key's, unless the equation has been rearranged.

        Each unknown gets a value of its own, by which it is recognised on both sides.
        """
        mdp = self.model.mdp
        own = mdp.states[self.about_state]
        if left and not (isinstance(left.tree, Unknown) and left.tree.name == own):
            return None

        def stand_in(state: int) -> Number:
            return _STAND_IN * (state + 3) ** 1.5 if mdp.pairs(state) else 0

        def as_unknown(leaf: Quantity) -> Quantity:
            if not isinstance(leaf.source, StateValue):
                return replace(leaf, source=None)
            return replace(leaf, value=stand_in(leaf.source.state), source=None)

        point = {name: stand_in(mdp.index[name]) for name in right.names - {DISCOUNT}}
        typed = with_values(right.tree, point | {DISCOUNT: mdp.discount})
        return Working(text, typed, Reference([substitute(self._equation.tree, as_unknown)]))

    def _would_give(
        self, method: WrongMethod[Any], typed: Coefficients, states: Sequence[int]
    ) -> bool:
        """Whether this wrong method leads to the equation with the typed coefficients."""

        def residual(values: Values) -> Number:
            table = tuple(values.get(state, 0) for state in range(len(self.model.mdp.states)))
            record = StateValue(replace(self.lookahead, values=table), self.about_state)
            value = wrong_value(method, Key.of(Result(record, self.model)))
            return value - values.get(self.about_state, 0) if is_number(value) else float("nan")

        if not agrees(typed[0], residual({}), 2) and typed[0] * residual({}) == 0:
            return False
        wrong = coefficients_of(residual, states)
        return all(map(is_finite, wrong)) and is_proportional(typed, wrong)

    @property
    def formula(self) -> Equation:
        """The equation in symbols."""
        return self._equation.formula()

    @property
    def is_key_shown_anyway(self) -> bool:
        return True

    def hints(self) -> list[Blocks]:
        words = (
            f"Take the policy's action: its {self._notation.payoff}, plus the discount times each "
            "next state's unknown, weighted by its chance."
        )
        return [[paragraph(words), self.formula]]

    def working(self) -> Blocks:
        return [
            Equation(self.formula.left, [*self.formula.steps, *self._equation.numbers(2).steps])
        ]


_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
