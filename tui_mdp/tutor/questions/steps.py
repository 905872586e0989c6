"""Unfolds a part into the steps that lead to its key."""

from dataclasses import replace
from typing import Any

from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme, Subtotal
from tui_mdp.mdp.planning.lookahead import BestActions
from tui_mdp.tutor.questions.chain_steps import best_gain_steps, chain_steps
from tui_mdp.tutor.questions.formula_steps import breakpoint_steps, formula_steps, search_steps
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.results import part_for, parts_to_reason_from
from tui_mdp.tutor.questions.unfolding import Unfolding, calculation_for, pieces, through
from tui_mdp.tutor.questions.unknowns import FormulaPart
from tui_mdp.tutor.questions.value_steps import value_steps
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.breakpoints import BreakpointTopic
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.equations import Equations
from tui_mdp.tutor.topics.long_run import GainTopic
from tui_mdp.tutor.topics.reasoned import ReasonedTopic
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import Topic
from tui_mdp.tutor.working.breakdown import lookups, subtotals
from tui_mdp.tutor.working.calculation import Calculation

_TIE_IS_NOT_ENOUGH = "With no discount, a tie is not enough: see where each action leads."


def steps_to(part: Part) -> list[Part]:
    """The smaller parts whose answers give this one's. Empty if it cannot be broken down."""
    return list(unfolded(part).steps)


def unfolded(part: Part) -> Unfolding:
    """The way to a part's key. Each step may read the results of those before it."""
    part = part.underlying
    if not part.has_steps:
        return Unfolding()
    found, givens, steps = _unfolded(part), part.givens, []
    for step in found.steps:
        steps.append(replace(step, givens=givens, premise=found.premise))
        if isinstance(step, NumberPart):
            givens = givens.after(step.key.results)
    return replace(found, steps=steps)


def _unfolded(part: Part) -> Unfolding:
    if isinstance(part, FormulaPart):
        return _example_steps(part)
    if isinstance(part, NumberPart) and part.calculation:
        return through(part.calculation.tree, part)
    if result := part.key.result:
        return _result_steps(result, part)
    if search := part.key.search():
        return search_steps(search, part)
    formula = part.authors_formula
    if not formula.calculation and [call.value for call in formula.calls] == [part.key.value]:
        # The formula is only a way of picking out that one result.
        return _unfolded(replace(part_for(formula.calls[0]).underlying, givens=part.givens))
    return formula_steps(part)


def _result_steps(result: Result, part: Part) -> Unfolding:
    """The way to a result of the solver, which depends on its topic."""
    topic = topic_of(result)
    if isinstance(topic, ReasonedTopic):
        return Unfolding(parts_to_reason_from(topic.earlier(), result.model), advice=topic.rule())
    if isinstance(topic, BreakpointTopic):
        return breakpoint_steps(topic)
    if isinstance(topic, GainTopic) and (tried := best_gain_steps(topic, part)):
        return tried
    equations = topic.equations()
    if isinstance(equations, Equations):
        return value_steps(equations, part)
    if isinstance(equations, ChainEquations):
        found = chain_steps(equations, part)
    else:
        earlier = explain.ingredients(result, part.givens)
        found = through(topic.tree(), part, list(map(part_for, earlier)))
        found = found if found.steps else _reading_steps(topic, part)
    if isinstance(result.record, BestActions) and result.record.passed_over:
        found = replace(found, advice=_TIE_IS_NOT_ENOUGH)
    return replace(found, premise=[*topic.premise(), *found.premise])


def _reading_steps(topic: Topic[Any], part: Part) -> Unfolding:
    """The way to a result whose tree has no piece to work out, so that reading it is the work."""
    tree, asked = topic.tree(), lookups(topic.tree())
    if isinstance(tree, Extreme) and len(tree.names) > 1:
        meaning = (
            f"the {'highest' if tree.kind == 'max' else 'lowest'} of the values to choose among"
        )
        best = Calculation.of(Subtotal(replace(tree, names=()), tree.kind, meaning))
        return Unfolding(pieces([best], part), advice="See which actions have that value.")
    if topic.calculation.is_lookup and (forms := topic.other_forms()):
        tree, asked = forms[0], subtotals(forms[0])
    return Unfolding(pieces(asked, part), calculation_for(part, tree))


def _example_steps(part: FormulaPart) -> Unfolding:
    """The way to a formula: the same calculation with a round number for each unknown."""
    if not (example := part.example()):
        return Unfolding()
    point, key = example
    whole = part_for(key.result) if key.result else NumberPart(key=key, label="the answer")
    values = " and ".join(
        f"{format_name(name)} = {format_input(value)}" for name, value in point.items()
    )
    found = _unfolded(whole)
    steps = [
        replace(step, about=f"{step.about or step.label}, if {values}")
        for step in [*found.steps, whole]
    ]
    advice = "Write that same calculation, with the letter in place of the number."
    return Unfolding(steps, advice=advice, premise=found.premise)
