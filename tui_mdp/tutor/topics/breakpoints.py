"""The topic of a breakpoint: the two actions whose Q-values meet there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Equation,
    EquationStep,
    Panel,
    line,
    paragraph,
    result_step,
)
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_result, is_finite, superscript
from tui_mdp.expr.tree import Node, Quantity, Role
from tui_mdp.expr.tree_value import value_of
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.mdp.planning.meeting import Breakpoint, Plan, Polynomial
from tui_mdp.tutor.figures.crossing import crossing_plot
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.breakpoint_trees import Balance, balance_of, formula, solved
from tui_mdp.tutor.topics.topic import Mistake, Topic, WrongMethod
from tui_mdp.tutor.working.writing import write_formula, write_numbers

ROOT_NOT_TAKEN = Mistake("root-not-taken", "stop at a power of the discount, and take no root")
DELAY_OFF_BY_ONE = Mistake("delay-off-by-one", "count one step too many or too few in a plan")
UPSIDE_DOWN = Mistake("upside-down", "divide the wrong way round in solving the equation")
LOST_SIGN = Mistake("lost-sign", "move a term across the equation without changing its sign")
SHARED_VALUE = Mistake("shared-value", "give what the two actions are worth where they tie")


@immutable
class _Misworked(Breakpoint):
    """A breakpoint as someone gets it wrong, with their calculation."""

    tree: Node


def _misworked(point: Breakpoint, tree: Node) -> Breakpoint:
    return _Misworked(value_of(tree), point.search, point.name, tree)


def _missolving(
    mistake: Mistake, change: Callable[[Balance], Balance | None], of_discount: bool | None = None
) -> WrongMethod[Breakpoint]:
    """The method of solving a changed equation, perhaps only if the discount varies, or doesn't."""

    def rewrite(point: Breakpoint) -> Breakpoint | None:
        balance = balance_of(point) if of_discount in (None, point.varies_discount) else None
        changed = balance and change(balance)
        return _misworked(point, solved(changed, point.name)) if changed and changed.k else None

    return WrongMethod(mistake, rewrite)


def _shared_value(point: Breakpoint) -> Number | None:
    """What both plans are worth at the point, or None if their values do not meet."""
    if not point.plans:
        return None
    mdp = point.search.floats_at(float(point.value))
    one, other = (float(plan.value_in(mdp)) for plan in point.plans)
    return one if is_finite(one) and abs(one - other) <= 1e-3 * max(abs(one), 1e-3) else None


def _giving_shared_value(point: Breakpoint) -> Breakpoint | None:
    value = _shared_value(point)
    return _misworked(point, Quantity(value, "Q", Role.VALUE)) if value else None


_METHODS = [
    _missolving(ROOT_NOT_TAKEN, lambda each: each._replace(k=1), of_discount=True),
    _missolving(DELAY_OFF_BY_ONE, lambda each: each._replace(k=each.k + 1), of_discount=True),
    _missolving(DELAY_OFF_BY_ONE, lambda each: each._replace(k=each.k - 1), of_discount=True),
    _missolving(LOST_SIGN, lambda each: each._replace(a=-each.a), of_discount=False),
    _missolving(UPSIDE_DOWN, lambda each: each._replace(a=each.b, b=each.a)),
    WrongMethod(SHARED_VALUE, _giving_shared_value),
]


class BreakpointTopic(Topic[Breakpoint]):
    """The value of the discount, or of a parameter, at which one action gives way to another."""

    def label(self) -> str:
        point = self.record
        return self.notation.symbols.discount if point.varies_discount else format_name(point.name)

    def meaning(self) -> str:
        return f"the value of {self.label()} at which the best action changes"

    def tree(self) -> Node:
        if isinstance(self.record, _Misworked):
            return self.record.tree
        if balance := balance_of(self.record):
            return solved(balance, self.label())
        return Quantity(self.record.value, "the point where they meet", meaning=self.meaning())

    def own_hints(self) -> list[Blocks]:
        """The idea, then the two actions, and then their values as formulas."""
        symbol = self.label()
        idea = (
            f"Where the best action changes, two actions tie. Find the {symbol} at which they do."
        )
        if not self.record.plans:
            return [[paragraph(idea)]]
        hints: list[Blocks] = [[paragraph(idea)], [self.which_actions(), self._tie()]]
        if formulas := self._formulas():
            return [*hints, formulas]
        search = f"Try a value of {symbol}, see which is better, and halve the range that is left."
        return [*hints, [paragraph(search)]]

    def remarks(self) -> Blocks:
        """The two actions, their values and their plot, and the equation that is solved."""
        point, symbol = self.record, self.label()
        if not point.plans:
            return [paragraph("The model's states or actions themselves change at this point.")]
        names = [self._q(plan) for plan in point.plans]
        blocks = [self.which_actions(), *self._formulas(), crossing_plot(point, names, symbol)]
        if balance := balance_of(point):
            left = formula(Polynomial((*[0] * balance.k, balance.b)), symbol)
            right = formula(Polynomial((balance.a,)), symbol)
            power = superscript(str(balance.k)) if balance.k > 1 else ""
            said = paragraph(f"Set them equal, and bring that to the form b·{symbol}{power} = a:")
            return [*blocks, said, Equation(write_formula(left), [write_numbers(right, 2)])]
        if (shared := _shared_value(point)) is None:
            return [*blocks, paragraph("They do not meet: one jumps past the other.")]
        said = paragraph(
            "Halve the range again and again, keeping the half where they cross, until"
        )
        return [*blocks, said, self._tie(result_step(format_result(shared, 3)))]

    def _action(self, plan: Plan) -> str:
        name = format_name(plan.mdp.action_name(plan.pair))
        return name if name[0].isalpha() else f"action {name}"

    def _state(self, plan: Plan) -> str:
        return plan.mdp.states[int(plan.mdp.state_of[plan.pair])]

    def _q(self, plan: Plan) -> str:
        return self.notation.entry((self._state(plan), plan.mdp.action_name(plan.pair)))

    def which_actions(self) -> Block:
        """A sentence that says which two actions meet at the point."""
        assert self.record.plans
        below, above = self.record.plans
        kind = "cell" if self.model.grid else "state"
        return paragraph(
            f"In {kind} {self.notation.place(self._state(below))}, {self._action(below)} is best "
            f"for {self.label()} just below the point, and {self._action(above)} just above it. "
            "Follow each with the actions that are best on its own side."
        )

    def _tie(self, *more: EquationStep) -> Block:
        """The equation that the two Q-values are equal."""
        assert self.record.plans
        one, other = (line(self._q(plan), style="math") for plan in self.record.plans)
        return Equation(one, [EquationStep(other), *more])

    def formulas(self) -> dict[str, Node]:
        """Each plan's Q-value in terms of the number that varies, by label, if those are short."""
        pairs = zip(self.record.plans or (), self.record.polynomials or (), strict=False)
        return {self._q(plan): formula(each, self.label()) for plan, each in pairs}

    def _formulas(self) -> list[Block]:
        return [
            Equation(line(label, style="math"), [write_numbers(tree, 2)])
            for label, tree in self.formulas().items()
        ]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model. The plot would give the point away, so it comes with the working."""
        first, *rest = Figure(self.model, local=False).panels(request)
        if not self.record.varies_discount:
            first = replace(first, title=f"{first.title}, for one value of {self.label()}")
        elif self.model.objective == "min":
            first = replace(first, title=f"{first.title}, with costs to minimise")
        return [first, *rest]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _METHODS

    def uses_discount(self) -> bool:
        return not self.record.varies_discount
