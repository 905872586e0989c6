"""Says which mistakes fit an answer, and shows the calculation with its fault marked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tui_mdp.content.blocks import Block, Blocks, Equation, EquationStep, Line, Paragraph, line
from tui_mdp.course.calls.table import Result
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Extreme, Node, Quantity, Subtotal, children, quantities
from tui_mdp.mdp.planning.lookahead import StateValue
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import worked_wrongly
from tui_mdp.tutor.diagnosis.phrases import what_gives
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.equations import bellman_equation
from tui_mdp.tutor.topics.explain import source_of
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod
from tui_mdp.tutor.working.notation import notation_of
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_OF_CHOOSING = (mistakes.WRONG_DIRECTION, mistakes.AVERAGED_ACTIONS)


def named_mistakes(
    key: Key, found: Sequence[WrongMethod[Any]], end: str = ".", rival: Line = ()
) -> Line:
    """The sentence that names the mistakes of these methods, after any rival way to the answer."""
    payoff = notation_of(key.results[0].model).payoff
    ways = [line(method.described(payoff)) for method in found]
    return what_gives([rival, *ways] if rival else ways, end)


def explain_mistakes(
    key: Key, found: Sequence[WrongMethod[Any]], places: int, as_equation: bool = False
) -> Blocks:
    """The mistakes by name, and if there is just one, its calculation with the fault marked."""
    if not found:
        return []
    shown: list[Block] = []
    if key.result and len(found) == 1:
        with suppress(TutorError, ArithmeticError):
            wrong = worked_wrongly(found[0], key.result, lambda topic: topic.record)
            if as_equation or topic_of(key.result).equations():
                shown = _wrong_equation(key.result, wrong)
            else:
                shown = _wrong_calculation(key.result, wrong, found[0].mistake, places)
    return [Paragraph(named_mistakes(key, found, ":" if shown else ".")), *shown]


def _wrong_equation(true: Result, wrong: Result) -> list[Block]:
    """The wrong Bellman equation, whose unknowns keep the key hidden. Other kinds have none."""
    if not (isinstance(true.record, StateValue) and isinstance(wrong.record, StateValue)):
        return []
    notation, state = notation_of(true.model), true.record.state
    meant = bellman_equation(notation, true.record.lookahead, state)
    mistaken = bellman_equation(notation, wrong.record.lookahead, state)
    return [marked_equation(meant.label, mistaken.tree, meant.tree, 2)]


def _wrong_calculation(true: Result, wrong: Result, mistake: Mistake, places: int) -> list[Block]:
    label, right_tree = topic_of(true).label(), topic_of(true).tree()
    wrong_tree = topic_of(wrong).tree()
    if isinstance(wrong_tree, Extreme) or isinstance(right_tree, Extreme):
        if mistake in _OF_CHOOSING:  # the numbers that are chosen among include the key
            return [
                Equation(
                    line(label, style="math"),
                    [EquationStep(write_formula(wrong_tree, [wrong_tree]))],
                )
            ]
        if isinstance(wrong_tree, Extreme):
            return _chosen_option(true, wrong, wrong_tree, places)
    if len(quantities(right_tree)) == 1:
        return []
    return [marked_equation(label, wrong_tree, right_tree, places)]


def _chosen_option(true: Result, wrong: Result, choice: Extreme, places: int) -> list[Block]:
    """The calculation of the option that the mistake made look best."""
    options, true_options = quantities(choice), quantities(topic_of(true).tree())
    best = max if choice.kind == "max" else min
    index = best(range(len(options)), key=lambda index: options[index].value)
    mistaken, meant = source_of(options[index], wrong), source_of(true_options[index], true)
    if not (mistaken and meant):
        return []
    label = topic_of(meant if choice.names else true).label()
    return [marked_equation(label, topic_of(mistaken).tree(), topic_of(meant).tree(), places)]


def marked_equation(label: str, wrong: Node, right: Node, places: int) -> Equation:
    """The label, equal to the wrong calculation, in which what differs is marked."""
    numbers = write_numbers(wrong, places, _differences(wrong, right))
    return Equation(line(label, style="math"), [numbers])


def _differences(wrong: Node, right: Node) -> list[Node]:
    """The smallest parts of the wrong tree that are not as they are in the right one."""
    if isinstance(wrong, Subtotal):
        return _differences(wrong.inner, right)
    if isinstance(right, Subtotal):
        return _differences(wrong, right.inner)
    if isinstance(wrong, Quantity) and isinstance(right, Quantity):
        is_same = wrong.text == right.text and (bool(wrong.text) or wrong.value == right.value)
        return [] if is_same else [wrong]
    ours, theirs = children(wrong), children(right)
    if type(wrong) is not type(right) or len(ours) != len(theirs):
        extra = [node for node in ours if all(_differences(node, other) for other in theirs)]
        return extra if extra and len(extra) < len(ours) else [wrong]
    if isinstance(wrong, Extreme) and isinstance(right, Extreme) and wrong.kind != right.kind:
        return [wrong]
    return [node for pair in zip(ours, theirs, strict=True) for node in _differences(*pair)]
