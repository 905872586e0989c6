"""The steps to a state's value in the limit: a policy's, or the optimal one."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from tui_mdp.content.numbers import format_count, is_finite
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme, Node, Quantity, Quotient, Subtotal, quantities
from tui_mdp.mdp.planning.lookahead import (
    BestActions,
    Lookahead,
    QValue,
    StateValue,
    TransitionProbability,
)
from tui_mdp.tutor.questions.equation import EquationPart
from tui_mdp.tutor.questions.equation_steps import (
    last_equation_steps,
    never_leaves,
    solving_steps,
    with_told_values,
)
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.questions.unfolding import Unfolding, calculation_for, pieces, through
from tui_mdp.tutor.topics.backup_trees import BackupTrees
from tui_mdp.tutor.topics.equations import MAX_UNKNOWNS, Equations
from tui_mdp.tutor.topics.explain import MAX_INGREDIENTS
from tui_mdp.tutor.topics.policy_trials import from_the_end, states_in_reach, trials
from tui_mdp.tutor.topics.solving import isolated
from tui_mdp.tutor.working.calculation import Calculation

_SWEEPS_SHOWN = (1, 2, 3, 4)
_LONGEST_WAY = 16  # states that are worked through from the end


def value_steps(equations: Equations, whole: Part) -> Unfolding:
    """The way to a value that equations define."""
    if not equations.record.options:
        return Unfolding()
    if not is_finite(equations.record.value):
        return _first_sweeps(equations, "See whether such totals rise or fall without limit.")
    found = (_optimal_steps if equations.has_maximum else _policy_steps)(equations, whole)
    if found.last or found.steps:
        return found
    return _first_sweeps(equations, "Go on sweeping in this way, until the value settles.")


def _policy_steps(equations: Equations, whole: Part) -> Unfolding:
    """The way to a policy's value: the equations of a loop, and then how they are solved."""
    notation, lookahead, state = equations.notation, equations.lookahead, equations.record.state
    unknown, looping = notation.unknowns[state], equations.looping
    if not looping and (ahead := _way_ahead(equations)) is not None:
        earlier = [*_counted_chances(equations, [state], whole), *_values(equations, ahead, whole)]
        return through(_backup(equations), whole, earlier)
    if not equations.is_solved_by_hand:
        solved = isolated(_backup(equations), state, notation.state(state))
        written = EquationPart.of(notation.model, lookahead, state)
        return last_equation_steps(solved, unknown, whole, written)
    others = [other for other in equations.states if other not in (state, *looping)]
    earlier = [
        *_counted_chances(equations, looping or [state], whole),
        *_values(equations, others, whole),
        *(EquationPart.of(notation.model, lookahead, each) for each in looping),
    ]
    how = "put in the other equations" if len(looping) > 1 else "multiply out"
    return solving_steps(equations.solved_forms()[0], unknown, how, whole, earlier)


def _optimal_steps(equations: Equations, whole: Part) -> Unfolding:
    """The way to an optimal value, by the simplest method that the model allows."""
    record, model = equations.record, equations.notation.model
    mdp = record.lookahead.model
    if (ahead := from_the_end(mdp, record.state, MAX_INGREDIENTS)) is not None:
        options = [option for option, _ in record.options] if len(record.options) > 1 else []
        earlier = [
            *_values(equations, ahead, whole),
            *(part_for(Result(option, model)) for option in options),
        ]
        return through(BackupTrees(equations.notation).state_value(record), whole, earlier)
    if equations.states and (states := states_in_reach(mdp, record.state, MAX_UNKNOWNS)):
        return _trial_steps(equations, states)
    if (ahead := _way_ahead(equations)) is not None:
        found = through(_backup(equations), whole, _values(equations, ahead, whole))
        return replace(found, advice="Back up the action that begins the best way.")
    return _last_choice_steps(equations, whole)


def _backup(equations: Equations) -> Node:
    """The state's backup under the policy, or under an optimal one, with its Q-values spelt out."""
    record, trees = equations.record, BackupTrees(equations.notation)
    if not equations.has_maximum:
        return trees.without_subresults(record)
    [(best, _)] = StateValue(equations.lookahead, record.state).options
    return trees.q_value(QValue(record.lookahead, best.pair))


def _way_ahead(equations: Equations) -> list[int] | None:
    """The states that the policy leads to, from the end. None if it loops, or they are too many."""
    lookahead = equations.lookahead
    assert lookahead.policy
    chain = lookahead.model.under(lookahead.policy)
    return from_the_end(chain, equations.record.state, _LONGEST_WAY)


def _values(equations: Equations, states: Sequence[int], whole: Part) -> list[Part]:
    """A part for the value of each of these states, unless it is on screen."""
    records = (replace(equations.record, state=state) for state in states)
    lacking = (record for record in records if record not in whole.givens.stated)
    return [part_for(Result(record, equations.notation.model)) for record in lacking]


def _counted_chances(equations: Equations, states: Sequence[int], whole: Part) -> list[Part]:
    """The chances in these states' equations that must first be counted from episodes."""
    trees = BackupTrees(equations.notation)
    backups = (trees.without_subresults(StateValue(equations.lookahead, each)) for each in states)
    sources = dict.fromkeys(leaf.source for tree in backups for leaf in quantities(tree))
    return [
        part_for(Result(source, equations.notation.model))
        for source in sources
        if isinstance(source, TransitionProbability) and source not in whole.givens.stated
    ][:MAX_INGREDIENTS]


def _first_sweeps(equations: Equations, advice: str) -> Unfolding:
    """The totals of the first few steps, for a value that is infinite or too long to solve for."""
    record, steps = equations.record, []
    for k in _SWEEPS_SHOWN:
        early = replace(record, lookahead=replace(record.lookahead, k=k))
        part = part_for(Result(early, equations.notation.model))
        steps.append(replace(part, about=f"{part.about} with only {format_count(k, 'step')} to go"))
    return Unfolding(steps, advice=advice)


def _last_choice_steps(equations: Equations, whole: Part) -> Unfolding:
    """The way to one optimal value of too many: each action's worth, from the others' values."""
    record, notation = equations.record, equations.notation
    options = [option for option, _ in record.options if is_finite(option.value)]
    worths = tuple(worth for option in options if (worth := _kept_to(equations, option)))
    tree, told = with_told_values(Extreme(notation.model.objective, worths), whole.places)
    if not told or len(worths) > MAX_INGREDIENTS:
        return Unfolding()
    assert isinstance(tree, Extreme)
    named = (worth for worth in tree.options if isinstance(worth, Subtotal))
    steps = pieces([Calculation.of(worth) for worth in named], whole)
    return Unfolding(steps, calculation_for(whole, tree), "Take the best of the actions.", told)


def _kept_to(equations: Equations, option: QValue) -> Subtotal | None:
    """The state's value if it always takes this action, unless that loses without limit."""
    notation = equations.notation
    name, action = notation.called(option.state), notation.action(option.pair)
    solved = isolated(BackupTrees(notation).q_value(option), option.state, name)
    meaning = f"the value of {name} if you always take {action} there"
    if never_leaves(solved):
        if option.lookahead.model.expected_reward[option.pair]:
            return None
        solved = Quantity(0, "0, as it never leaves and is never paid")
    elif isinstance(solved, Quotient):
        meaning += ". That can lead back there, so solve its equation"
    return Subtotal(solved, f"{notation.symbols.value.lower()} with {action}", meaning)


def _trial_steps(equations: Equations, states: list[int]) -> Unfolding:
    """The way to an optimal value: the values of a policy, a test of it, and so on."""
    record = equations.record
    tried = dict(zip(ascii_uppercase, trials(record.lookahead, states), strict=False))
    steps = [step for letter in tried for step in _trial(equations, tried[letter], states, letter)]
    advice = f"No action beats those of policy {max(tried)}, so its values are the optimal ones."
    return Unfolding(steps, advice=advice)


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
