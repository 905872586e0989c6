"""The steps to what a chain's equations give: a share, a gain, a bias, or a way to some states."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from string import ascii_uppercase

from tui_mdp.course.calls.table import Record, Result
from tui_mdp.expr.tree import (
    Extreme,
    Node,
    Quantity,
    Role,
    Subtotal,
    add,
    multiply,
    quantities,
    substitute,
    subtract,
)
from tui_mdp.mdp.chains.chain import chain_of
from tui_mdp.mdp.chains.classes import CommunicatingClass, Reach, Recurrence
from tui_mdp.mdp.chains.hitting import Hitting
from tui_mdp.mdp.chains.long_run import Bias, Gain, Share
from tui_mdp.mdp.model import Policy
from tui_mdp.tutor.questions.chain_equation import ChainEquationPart
from tui_mdp.tutor.questions.equation_steps import last_equation_steps, solving_steps
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.results import part_for, parts_to_reason_from
from tui_mdp.tutor.questions.unfolding import Unfolding, calculation_for, pieces, through
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.chain_leaves import gain_symbol, of_state
from tui_mdp.tutor.topics.long_run import GainTopic
from tui_mdp.tutor.topics.long_run_equations import BalanceEquations, EvaluationEquations
from tui_mdp.tutor.topics.solving import eliminated, isolated, state_of

_MOST_POLICIES = 4  # that are each tried
_IN_ONE_CLASS = (
    "A run ends up in one closed class. A state outside that class has no share, and a state "
    "that is alone in it has the whole."
)


def chain_steps(equations: ChainEquations, whole: Part) -> Unfolding:
    """The way to an unknown of a chain: the equations, their solution, and any adjustment."""
    record, model = equations.record, equations.notation.model
    state, names = record.state, tuple(model.mdp.states)
    if isinstance(record, Hitting) and state in record.problem.known:
        reach = Reach(record.problem.chain, names, state)
        return Unfolding(parts_to_reason_from([reach], model), advice=equations.advice)
    if isinstance(record, Share) and (state not in equations.states or len(equations.states) == 1):
        own = CommunicatingClass(record.chain, names, state)
        return Unfolding(parts_to_reason_from([own, Recurrence(own)], model), advice=_IN_ONE_CLASS)
    if not equations.is_solved_by_hand:
        own_equation = equations.worked_out(state)
        solved = isolated(own_equation.tree, state, equations.notation.state(state))
        written = ChainEquationPart.of(equations, state)
        return last_equation_steps(solved, own_equation.label, whole, written)
    earlier: list[Part] = [ChainEquationPart.of(equations, each) for each in equations.states]
    if isinstance(equations, EvaluationEquations):
        return _bias_steps(equations, whole, earlier)
    if isinstance(equations, BalanceEquations):
        weights = pieces(list(equations.system.stages().values()), whole)
        found = through(equations.solved_form(), whole, [*earlier, *weights])
        return replace(found, advice="Scale the weights, so that they add up to 1.")
    trees = {each: equations.worked_out(each).tree for each in equations.states}
    return _eliminating_steps(equations, trees, whole, earlier)


def _parts(equations: ChainEquations, records: Sequence[Record], whole: Part) -> list[Part]:
    """A part for each of these records, unless it is on screen."""
    lacking = (record for record in dict.fromkeys(records) if record not in whole.givens.stated)
    return [part_for(Result(record, equations.notation.model)) for record in lacking]


def _eliminating_steps(
    equations: ChainEquations, trees: dict[int, Node], whole: Part, earlier: list[Part]
) -> Unfolding:
    """The unknowns that do not lead back to the one asked for, and then that one."""
    state = equations.record.state
    solved = eliminated(trees, {each: equations.notation.state(each) for each in trees}, state)
    others = [leaf.source for leaf in quantities(solved) if isinstance(leaf.source, Hitting | Bias)]
    earlier = [*earlier, *_parts(equations, others, whole)]
    return solving_steps(solved, equations.own.label, "put in all the rest", whole, earlier)


def _bias_steps(equations: EvaluationEquations, whole: Part, written: list[Part]) -> Unfolding:
    """The gain, and then the bias from the equations or by a shift of other biases."""
    record, anchor = equations.record, equations.anchor
    if record.state == record.zero:
        return Unfolding()
    earlier = [*written, *_parts(equations, [Gain(record.gain.chain)], whole)]
    if record.zero != anchor:
        return _shifting_steps(equations, whole, earlier)

    def anchored(leaf: Quantity) -> Node:
        return replace(leaf, source=None) if state_of(leaf) == anchor else leaf

    others = (state for state in equations.states if state != anchor)
    trees = {state: substitute(equations.worked_out(state).tree, anchored) for state in others}
    return _eliminating_steps(equations, trees, whole, earlier)


def _shifting_steps(equations: EvaluationEquations, whole: Part, earlier: list[Part]) -> Unfolding:
    """The biases h′ with the anchor's at 0, and then the shift that gives those asked for."""
    record, notation, anchor = equations.record, equations.notation, equations.anchor
    leaves = {}
    for state in equations.states:
        anchored, symbol = (
            replace(record, zero=anchor, state=state),
            of_state(notation, "h′", state),
        )
        leaves[state] = Quantity(anchored.value, symbol, Role.VALUE, source=anchored)
    balance = equations.balance
    if record.zero is None:
        mean = add(multiply(balance.share(state), leaves[state]) for state in balance.states)
        shift: Node = Subtotal(mean, "Σ d(s)·h′(s)", "the long-run mean of those biases")
    else:
        shift = leaves[record.zero]
    tree, steps = subtract(leaves[record.state], shift), list(earlier)
    fixed = f"if you first fix that of {notation.state(anchor)} at 0"
    for leaf in dict.fromkeys(quantities(tree)):
        if isinstance(leaf.source, Share):
            steps += _parts(equations, [leaf.source], whole)
        elif isinstance(leaf.source, Bias) and leaf.source.state != anchor:
            part = part_for(Result(leaf.source, notation.model), label=leaf.symbol)
            steps.append(replace(part, about=f"{part.about}, {fixed}"))
    advice = f"Shift every bias by the same amount, so that {equations.convention}."
    return replace(through(tree, whole, steps), advice=advice)


def best_gain_steps(topic: GainTopic, whole: Part) -> Unfolding | None:
    """The gain of every policy, if the best gain is asked for and the policies are few."""
    if not (mdp := topic.record.best_in):
        return None
    notation, live = topic.notation, mdp.live.tolist()
    policies = list(map(Policy, islice(product(*map(mdp.pairs, live)), _MOST_POLICIES + 1)))
    gains = [Gain(chain_of(mdp, policy)) for policy in policies]
    if len(gains) > _MOST_POLICIES or any(len(gain.chain.classes) > 1 for gain in gains):
        return None
    steps, options = [], []
    for letter, gain in zip(ascii_uppercase, gains, strict=False):
        label = f"{gain_symbol(notation)} under policy {letter}"
        part = part_for(Result(gain, topic.model), label=label)
        choices = notation.choices(gain.chain.policy, live)
        steps.append(
            replace(part, about=f"{part.about} under policy {letter}, which takes {choices}")
        )
        options.append(Quantity(gain.value, label, Role.VALUE))
    best = calculation_for(whole, Extreme(mdp.objective, tuple(options)))
    return Unfolding(steps, best, "There is no other policy, so take the best of these.")
