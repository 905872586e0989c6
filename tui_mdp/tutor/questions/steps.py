"""Unfolds a part into the steps that lead to it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from string import ascii_uppercase

from tui_mdp.content.blocks import unstyled
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input, is_finite
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Quotient, Subtotal, descendants, quantities
from tui_mdp.expr.tree_value import value_of
from tui_mdp.mdp.planning.lookahead import BestActions, Lookahead, StateValue, TransitionProbability
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.chain_equation import ChainEquationPart
from tui_mdp.tutor.questions.equation import EquationPart
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.questions.unknowns import FormulaPart
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.backup_trees import BackupTrees
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.equations import Equations
from tui_mdp.tutor.topics.policy_trials import states_in_reach, trials
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.working.breakdown import breakdown, lookups
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_formula

_SWEEPS_SHOWN = (1, 2, 3, 4)


def steps_to(part: Part) -> list[Part]:
    """The smaller parts whose answers give this one's. Empty if it cannot be broken down."""
    part = part.underlying
    if not part.has_steps:
        return []
    givens, steps = part.givens, []
    for step in _steps(part):
        steps.append(replace(step, givens=givens))
        if isinstance(step, NumberPart):
            givens = givens.after(step.key.results)
    return steps


def _steps(part: Part) -> list[Part]:
    """The steps that take working out or, if there are none such, the numbers to look up."""
    if isinstance(part, FormulaPart):
        return _example_steps(part)
    if isinstance(part, NumberPart) and part.calculation:
        return _pieces(breakdown(part.calculation.tree), part)
    if not (result := part.key.result):
        return _formula_steps(part)
    topic = topic_of(result)
    equations = topic.equations()
    if isinstance(equations, ChainEquations):
        return _chain_steps(equations, part)
    if isinstance(equations, Equations):
        if not is_finite(equations.record.value):
            return _first_sweeps(equations)
        if not equations.record.options:
            return []
        by_hand = (
            _trial_steps(equations) if equations.has_maximum else _solving_steps(equations, part)
        )
        is_too_large = equations.has_maximum or not equations.is_solved_by_hand
        return by_hand or (_first_sweeps(equations) if is_too_large else [])
    earlier = explain.ingredients(result, part.givens)
    steps = [*map(part_for, earlier), *_pieces(breakdown(topic.tree()), part)]
    return steps or _pieces(lookups(topic.tree()), part)


def _pieces(calculations: Sequence[Calculation], whole: Part) -> list[Part]:
    """A part for each piece of the whole's calculation, or for the last few of many."""
    return [
        NumberPart(
            label=piece.label,
            key=Key(piece.result),
            about=piece.meaning,
            calculation=piece,
            symbols=whole.symbols,
        )
        for piece in calculations[-explain.MAX_INGREDIENTS :]
    ]


def _formula_steps(part: Part) -> list[Part]:
    """The results that an author's formula needs, and then the pieces of its arithmetic."""
    formula = part.authors_formula
    if not formula.calculation and [call.value for call in formula.calls] == [part.key.value]:
        # The formula is only a way of picking out that one result.
        return _steps(replace(part_for(formula.calls[0]), givens=part.givens))
    has_arithmetic = formula.calculation or formula.compared
    pieces = breakdown(part.key.tree) if has_arithmetic else []
    needed = formula.needed[: explain.MAX_INGREDIENTS]
    calls = formula.calls[: explain.MAX_INGREDIENTS]
    return [*map(part_for, needed), *_pieces(pieces, part)] or list(map(part_for, calls))


def _solving_steps(equations: Equations, whole: Part) -> list[Part]:
    """The way to a policy's value: the equations of a loop, and then how they are solved."""
    model, lookahead, state = equations.notation.model, equations.lookahead, equations.record.state
    if not equations.states:
        return []
    looping = equations.looping
    ahead = [
        part_for(Result(StateValue(lookahead, other), model))
        for other in equations.states
        if other != state and other not in looping
        if StateValue(lookahead, other) not in whole.givens.stated
    ]
    ahead = [*_counted_chances(equations, looping or [state], whole), *ahead]
    if not looping:
        return [*ahead, *_pieces(breakdown(whole.key.tree), whole)]
    written = [EquationPart.of(model, lookahead, each) for each in looping]
    return [*ahead, *written, *_pieces(_constant_and_weight(equations), whole)]


def _counted_chances(equations: Equations, states: Sequence[int], whole: Part) -> list[Part]:
    """The chances in these states' equations that must first be counted from episodes."""
    trees = BackupTrees(equations.notation)
    backups = (trees.without_subresults(StateValue(equations.lookahead, each)) for each in states)
    sources = dict.fromkeys(leaf.source for tree in backups for leaf in quantities(tree))
    return [
        part_for(Result(source, equations.notation.model))
        for source in sources
        if isinstance(source, TransitionProbability) and source not in whole.givens.stated
    ][: explain.MAX_INGREDIENTS]


def _example_steps(part: FormulaPart) -> list[Part]:
    """The way to a formula: the same calculation with a round number for each unknown."""
    if not (example := part.example()):
        return []
    point, key = example
    whole = part_for(key.result) if key.result else NumberPart(key=key, label="the answer")
    values = " and ".join(
        f"{format_name(name)} = {format_input(value)}" for name, value in point.items()
    )
    *pieces, last = (
        replace(step, about=f"{step.about or step.label}, if {values}")
        for step in [*_steps(whole), whole]
    )
    advice = "The formula is this calculation, with the letter in place of the number"
    return [*pieces, replace(last, about=f"{last.about}. {advice}")]


def _chain_steps(equations: ChainEquations, whole: Part) -> list[Part]:
    """The way to an unknown of a chain: the equations, their solution, and any adjustment."""
    if not equations.is_solved_by_hand:
        return []
    written = [ChainEquationPart.of(equations, state) for state in equations.states]
    form, stages = equations.solved_form(), list(equations.system.stages().values())
    earlier = list(takewhile(lambda stage: stage.tree != form, stages))
    return [*written, *_pieces([*earlier, *breakdown(form)], whole)]


def _first_sweeps(equations: Equations) -> list[Part]:
    """The totals of the first few steps, for a value that is infinite or too long to solve for."""
    record, steps = equations.record, []
    for k in _SWEEPS_SHOWN:
        early = replace(record, lookahead=replace(record.lookahead, k=k))
        part = part_for(Result(early, equations.notation.model))
        steps.append(replace(part, about=f"{part.about} with only {format_count(k, 'step')} to go"))
    return steps


def _constant_and_weight(equations: Equations) -> list[Calculation]:
    """The b and the m of v = b + m·v, which is left when the other unknowns have been put in."""
    solved = equations.solved_forms()[0]
    assert isinstance(solved, Quotient) and isinstance(solved.top, Subtotal)
    *_, weight = (node for node in descendants(solved.bottom) if isinstance(node, Subtotal))
    unknown = equations.notation.unknowns[equations.record.state]
    how = "put in the other equations" if len(equations.looping) > 1 else "multiply out"
    form = f"{unknown} = b + m·{unknown}"
    pieces = [
        Calculation(
            "b", f"b, when you {how} to get {form}", solved.top.inner, value_of(solved.top)
        ),
        Calculation(
            "m", f"m in {form}. Then {unknown} = b / (1 − m)", weight.inner, value_of(weight)
        ),
    ]
    if all(piece.is_lookup for piece in pieces):
        meaning = f"what multiplies {unknown}, once both its terms are on the left"
        label = unstyled(write_formula(solved.bottom))
        return [Calculation(label, meaning, solved.bottom, value_of(solved.bottom))]
    return pieces


def _trial_steps(equations: Equations) -> list[Part]:
    """The way to an optimal value: the values of a policy, a test of it, and so on."""
    optimal = equations.record.lookahead
    states = states_in_reach(optimal.model, equations.record.state) if equations.states else []
    if not states:
        return []
    return [
        step
        for letter, trial in zip(ascii_uppercase, trials(optimal, states), strict=False)
        for step in _trial(equations, trial, states, letter)
    ]


def _trial(equations: Equations, trial: Lookahead, states: list[int], letter: str) -> list[Part]:
    """The steps that solve one policy, and then ask in each state whether it can be bettered."""
    notation, mdp, steps = equations.notation, trial.model, []
    assert trial.policy
    policy = f"policy {letter}"
    described = f"{policy}, which takes {notation.choices(trial.policy, states) or 'the only way'}"
    for state in states:
        part = part_for(Result(StateValue(trial, state), notation.model))
        about = f"{part.about} if you try {described}"
        steps.append(replace(part, label=f"{part.label} under {policy}", about=about))
    for state in (state for state in states if len(mdp.pairs(state)) > 1):
        part = part_for(Result(BestActions(trial, state), notation.model))
        about = (
            f"{part.about}, going by the values of {described}. "
            "A policy is optimal if no state has a better action"
        )
        steps.append(replace(part, label=f"{part.label} after {policy}", about=about))
    return steps
