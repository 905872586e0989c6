"""The steps to a key that the author wrote as a formula, and to one found by equating formulas."""

from dataclasses import replace
from fractions import Fraction

from tui_mdp.content.blocks import unstyled
from tui_mdp.content.numbers import format_input
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.author.formula import Search
from tui_mdp.expr.tree import Node, Quantity, children, with_values
from tui_mdp.expr.tree_value import value_of
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.questions.unfolding import Unfolding, pieces
from tui_mdp.tutor.questions.unknowns import FormulaPart
from tui_mdp.tutor.topics.breakpoints import BreakpointTopic
from tui_mdp.tutor.topics.explain import MAX_INGREDIENTS
from tui_mdp.tutor.working.breakdown import breakdown
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_MOST_TRIES = 3  # of a search
_PROBES = (Fraction(2, 7), Fraction(6, 11), Fraction(11, 13))  # at which formulas are compared


def formula_steps(whole: Part) -> Unfolding:
    """The results that an author's formula needs, and then the pieces of its arithmetic."""
    formula = whole.authors_formula
    has_arithmetic = formula.calculation or formula.compared
    found = pieces(breakdown(whole.key.tree), whole) if has_arithmetic else []
    needed, calls = formula.needed[:MAX_INGREDIENTS], formula.calls[:MAX_INGREDIENTS]
    steps = [*map(part_for, needed), *found] or list(map(part_for, calls))
    if formula.compared:
        left, right = (unstyled(write_formula(side)) for side in formula.compared)
        return Unfolding(steps, advice=f"Compare {left} with {right}.")
    return Unfolding(steps, formula.calculation)


def search_steps(search: Search, whole: Part) -> Unfolding:
    """Both sides of the comparison, at the last few numbers that are tried."""
    steps: list[Part] = []
    tried = list(search.tried.items())[-_MOST_TRIES:]
    for number, sides in tried:
        condition = f"if {search.variable} = {format_input(number)}"
        for side in sides:
            if isinstance(side, Quantity) and isinstance(side.source, Result):
                steps.append(part_for(side.source))
            elif children(side):
                label = f"{unstyled(write_formula(side))} {condition}"
                steps += pieces([Calculation(label, "", side, value_of(side))], whole)
    most = "smallest" if search.kind == "min" else "largest"
    left, right = map(_in_general, tried[-1][1])
    advice = f"Find the {most} {search.variable} for which {left} is {search.relation} {right}."
    return Unfolding(list({step.label: step for step in steps}.values()), advice=advice)


def _in_general(side: Node) -> str:
    """A side of a search's comparison, in words that suit every number that is tried."""
    if isinstance(side, Quantity) and side.source:
        return side.meaning
    return unstyled(write_formula(side))


def breakpoint_steps(topic: BreakpointTopic) -> Unfolding:
    """What each of the two actions is worth, as a formula in the number that varies."""
    symbol = topic.label()
    name = "gamma" if topic.record.varies_discount else topic.record.name
    steps = [_formula_part(label, tree, symbol, name) for label, tree in topic.formulas().items()]
    if not steps:
        return Unfolding()
    equation = " = ".join(step.answer for step in steps)
    advice = f"Set the two equal, and solve for {symbol}: {equation}."
    return Unfolding(steps, advice=advice, premise=[topic.which_actions()])


def _formula_part(label: str, tree: Node, symbol: str, name: str) -> Part:
    """The part that asks for a tree in one unknown, which is written `symbol` and typed `name`."""
    probes = [({name: x}, Key(value_of(with_values(tree, {symbol: x})))) for x in _PROBES]
    written = unstyled(write_numbers(tree, 6).text)
    part = FormulaPart(label=label, key=probes[0][1], probes=probes, wordings=lambda: [written])
    return replace(part, about=f"{label}, as a formula in {symbol}")
