"""What is written beside the model about the marked state, such as its backup."""

from dataclasses import replace

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Equation,
    EquationStep,
    Span,
    line,
    paragraph,
    result_step,
    unstyled,
)
from tui_mdp.content.names import ARROWS
from tui_mdp.content.numbers import format_result, format_short
from tui_mdp.expr.tree import Quantity
from tui_mdp.mdp.planning.lookahead import QValue, StateValue
from tui_mdp.sandbox.draft import Cursor
from tui_mdp.sandbox.results import ViewResult
from tui_mdp.tutor.topics.backup_trees import BackupTrees
from tui_mdp.tutor.topics.backups import StateValueTopic
from tui_mdp.tutor.working.notation import Notation, notation_of
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_PLACES = 2
_MOST_ACTIONS = 8  # that are spelled out


def short_action(notation: Notation, pair: int) -> str:
    """An action's name, or its arrow on a grid."""
    return (
        ARROWS.get(notation.action(pair), notation.action(pair))
        if notation.model.grid
        else notation.action(pair)
    )


def notes_title(result: ViewResult, cursor: Cursor) -> str:
    """The heading of a result's notes."""
    name = result.draft.state_at(cursor)
    if result.about or not result.step or name is None:
        return "Findings"
    return f"Backup of {notation_of(result.draft.model).place(name)}"


def state_notes(result: ViewResult, cursor: Cursor, with_formulas: bool) -> Blocks:
    """What a view says of the state under the cursor, which is as a rule that state's backup."""
    name = result.draft.state_at(cursor)
    state = result.draft.model.mdp.index.get(name or "", -1)
    if result.about:
        return result.about(state)
    if not result.step:
        return []
    if name is None:
        return [paragraph("A wall is not a state.", style="muted")]
    return _backup(result, state, cursor, with_formulas)


def _backup(result: ViewResult, state: int, cursor: Cursor, with_formulas: bool) -> list[Block]:
    """The state's value, then the Q-value of each action."""
    notation, step = notation_of(result.draft.model), result.step
    assert step
    calculation = StateValueTopic(StateValue(step, state), notation.model).calculation
    pairs = step.model.pairs(state)
    if not pairs or step.k == 0:
        return [calculation.numbers(_PLACES) if pairs else calculation.formula()]
    value = result_step(format_result(StateValue(step, state).value, _PLACES), "strong")
    several = len(StateValue(step, state).options) > 1
    steps = []
    if several and with_formulas:
        steps.append(EquationStep(write_formula(calculation.tree)))
    if several and len(pairs) <= _MOST_ACTIONS:
        steps.append(write_numbers(calculation.tree, _PLACES))
    if result.optimal is not None:
        best = f"  ({notation.symbols.value}* is {format_short(result.optimal[state], _PLACES)})"
        value = replace(value, text=line(value.text, Span(best, "muted")))
    blocks: list[Block] = [Equation(line(calculation.label, style="math"), [*steps, value])]
    first = min(max(cursor.row - pairs.start - 1, 0), max(len(pairs) - _MOST_ACTIONS, 0))
    shown = pairs[first : first + _MOST_ACTIONS]
    if with_formulas:
        ahead = f"{notation.symbols.discount}·{notation.value(step, None, back=1)}"
        symbols = notation.symbols
        general = f"{symbols.q}(a) averages {symbols.reward} + {ahead} over a's outcomes:"
        blocks.append(paragraph(general, style="muted"))
    return blocks + [_q_value(notation, QValue(step, pair), len(pairs) > 1) for pair in shown]


def _q_value(notation: Notation, record: QValue, has_rivals: bool) -> Equation:
    """A Q-value with its numbers put in, marked if it is the best of several."""
    numbers = write_numbers(BackupTrees(notation).q_value(record), _PLACES)
    best = has_rivals and record.lookahead.tied[record.pair]
    label = line(f"{notation.symbols.q}({short_action(notation, record.pair)})", style="math")
    result = write_numbers(Quantity(record.value), _PLACES)
    text = line(Span(unstyled(result.text), "strong"), Span("\xa0best" if best else "", "right"))
    return Equation(label, [numbers, replace(result, text=text)])
