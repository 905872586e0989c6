"""One named calculation, and the lines of working that are written from its tree."""

from __future__ import annotations

from collections.abc import Sequence

from tui_mdp.content.blocks import Equation, EquationStep, line, result_step, unstyled
from tui_mdp.content.numbers import format_result, is_finite
from tui_mdp.expr.tree import (
    Node,
    Quantity,
    Subtotal,
    Sum,
    add,
    children,
    quantities,
    with_children,
)
from tui_mdp.expr.tree_value import value_of
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.working.latex import write_latex
from tui_mdp.tutor.working.writing import MAX_TERMS, write_formula, write_numbers


@immutable
class Calculation:
    """A tree, with the name of what it works out and the result that it comes to."""

    label: str  # "Q₂(cool, fast)"
    meaning: str  # "the value of taking fast in cool"
    tree: Node
    result: Number | str  # a choice among actions comes to their names

    @staticmethod
    def of(node: Node) -> Calculation:
        """A piece of a tree, under its name or, if it has none, under its formula."""
        symbol, meaning, tree = "", "", node
        if isinstance(node, Subtotal):
            symbol, meaning, tree = node.symbol, node.meaning, node.inner
        return Calculation(symbol or unstyled(write_formula(tree)), meaning, tree, value_of(tree))

    @property
    def is_lookup(self) -> bool:
        """Whether it is one number to read off, so that its numbers would be the key itself."""
        return len(quantities(self.tree)) == 1

    def formula(self) -> Equation:
        """The label, equal to the formula."""
        return self.equation([(self.tree, None)])

    def numbers(self, places: int) -> Equation:
        """The label, equal to the formula with this problem's numbers."""
        return self.equation([(self.tree, places)])

    def numbers_as_hint(self, places: int) -> list[Equation]:
        """The numbers, or nothing if they would be the key itself."""
        return [] if self.is_lookup else [self.numbers(places)]

    def worked(self, places: int, with_formula: bool = True) -> Equation:
        """The whole working: the formula, its numbers, its subtotals, and the result."""
        stages: list[tuple[Node, int | None]] = [(self.tree, None)] if with_formula else []
        if not self.is_lookup:
            stages.append((self.tree, places))
        if simpler := self._simplified():
            stages.append((simpler, places))
        if isinstance(self.result, str):
            return self.equation(stages, self.result)
        return self.equation(stages, format_result(self.result, places))

    def _simplified(self) -> Node | None:
        """The tree with each outermost subtotal worked out, if that is a line worth showing."""
        tree = self.tree
        if isinstance(self.result, str) or not is_finite(self.result):
            return None
        if isinstance(tree, Sum):
            if len(tree.terms) > MAX_TERMS:
                return None
            counted = [term for term in tree.terms if value_of(term) != 0]
            if counted and all(isinstance(term, Subtotal) for term in counted):
                tree = add(counted)
        simpler = with_subtotals_worked_out(tree)
        return simpler if 1 < len(quantities(simpler)) < len(quantities(self.tree)) else None

    def equation(self, stages: Sequence[tuple[Node, int | None]], result: str = "") -> Equation:
        """The label, then each tree with symbols or to its places. Nothing is written twice."""
        last = result_step(result, "strong")
        seen = {(self.label, False), (unstyled(last.text), last.approximate)}
        seen.add((result.partition(" ≈")[0].replace("/", " / "), False))  # the result's fraction
        steps: list[EquationStep] = []
        latex: list[str] = []
        for tree, places in stages:
            step = (
                EquationStep(write_formula(tree)) if places is None else write_numbers(tree, places)
            )
            written = (unstyled(step.text), step.approximate)
            if written not in seen:
                seen.add(written)
                steps.append(step)
                latex.append(write_latex(tree, places))
        if result:
            steps.append(last)
        return Equation(line(self.label, style="math"), steps, latex)


def with_subtotals_worked_out(node: Node) -> Node:
    """A copy of the tree in which each outermost subtotal is one number."""
    if not isinstance(node, Subtotal):
        return with_children(node, [with_subtotals_worked_out(each) for each in children(node)])
    if isinstance(node.inner, Quantity):
        return node.inner
    return Quantity(value_of(node), node.symbol, node.role, node.meaning)
