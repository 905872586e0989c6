"""One state's equation in a chain, such as its balance equation, typed in any equivalent form."""

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Equation, line, paragraph, unstyled
from tui_mdp.content.numbers import format_series
from tui_mdp.expr.tree import Quantity, quantities, substitute
from tui_mdp.expr.tree_value import value_of
from tui_mdp.expr.typed.answers import read_equation
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis.finding import Finding
from tui_mdp.tutor.questions.coefficients import (
    Values,
    coefficients_of,
    is_linear,
    is_proportional,
    wrong_coefficients,
)
from tui_mdp.tutor.questions.forms import TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry, wrong_because
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.long_run_equations import EvaluationEquations
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_numbers


@immutable(eq=False, kw_only=True)
class ChainEquationPart(Part):
    """A part whose answer is one state's equation, in the chain's unknowns."""

    equations: ChainEquations
    equation: Calculation

    @staticmethod
    def of(equations: ChainEquations, state: int) -> "ChainEquationPart":
        """The part that asks for this state's equation."""
        equation = equations.of_state(state)
        return ChainEquationPart(
            label=equation.label, about=equation.meaning, equations=equations, equation=equation
        )

    @property
    def answer(self) -> str:
        return unstyled(write_numbers(self.equation.tree, 2).text)

    @property
    def form(self) -> TextForm:
        return TextForm()

    @property
    def guide(self) -> str:
        leaves = quantities(self.equation.tree)
        names = self.equations.unknowns
        used = names if len(names) <= 5 else [leaf.symbol for leaf in leaves if leaf.source]
        return f"in the unknowns {format_series(used)}"

    @property
    def is_key_shown_anyway(self) -> bool:
        return True

    @property
    def has_steps(self) -> bool:
        return False

    def _judge(self, text: str, lenient: bool) -> Verdict:
        names = self.equations.unknowns
        left, right = read_equation(text, {name: name for name in names})
        if not (mentioned := right.names | (left.names if left else set())):
            return retry(f"Write the equation itself, {self.guide}. Solving it comes next.")
        read = {leaf.symbol for leaf in quantities(self.equation.tree) if leaf.source}
        # A bias that is fixed at 0 may be written or left out.
        free = sorted({self.label, *mentioned, *read} - self._fixed_at_zero())
        places = range(len(free))

        def point(values: Values) -> dict[str, Number]:
            return dict.fromkeys(names, 0) | {free[place]: x for place, x in values.items()}

        def typed_residual(values: Values) -> Number:
            at = point(values)
            return right(at) - (left(at) if left else at[self.label])

        def true_residual(values: Values) -> Number:
            at = point(values)

            def put_in(leaf: Quantity) -> Quantity:
                return replace(leaf, value=at[leaf.symbol]) if leaf.source else leaf

            return value_of(substitute(self.equation.tree, put_in)) - at[self.label]

        typed, wanted = (coefficients_of(each, places) for each in (typed_residual, true_residual))
        if not is_linear(typed_residual, typed, places):
            return wrong_because(Finding(line("Each unknown is only multiplied by a number.")))
        if is_proportional(typed, wanted):
            return RIGHT
        terms = ["the part with no unknown", *(f"the weight on {name}" for name in free)]
        wrong = [terms[index] for index in wrong_coefficients(typed, wanted)]
        said = f"Check {format_series(wrong)}. {self.equations.reminder}"
        return wrong_because(Finding(line(said)))

    def _fixed_at_zero(self) -> set[str]:
        equations = self.equations
        if isinstance(equations, EvaluationEquations) and equations.record.zero is not None:
            return {equations.of_state(equations.record.zero).label}
        return set()

    def hints(self) -> list[Blocks]:
        return [[paragraph(self.equations.reminder), self.equation.formula()]]

    def working(self) -> Blocks:
        formula = self.equation.formula()
        return [Equation(formula.left, [*formula.steps, *self.equation.numbers(2).steps])]
