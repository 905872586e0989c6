"""The steps that solve equations for one unknown, whether they are a model's or a chain's."""

from collections.abc import Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Blocks, paragraph, unstyled
from tui_mdp.content.numbers import equated, format_result, format_series
from tui_mdp.expr.tree import (
    Node,
    Quantity,
    Quotient,
    Subtotal,
    children,
    quantities,
    substitute,
    subtract,
)
from tui_mdp.expr.tree_value import value_of
from tui_mdp.mdp.chains.long_run import Gain
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.unfolding import Unfolding, calculation_for, pieces, through
from tui_mdp.tutor.topics.solving import state_of
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_formula

_MOST_TOLD = 12  # values
_MORE_PLACES = 3  # that a told value has, beyond those of the key


def solving_steps(
    solved: Node, unknown: str, how: str, whole: Part, earlier: Sequence[Part]
) -> Unfolding:
    """The earlier steps, and then the b and the m of v = b + m·v, if v leads back to itself.

    `solved` is v's solved form, and `how` says in words how that equation is come by.
    """
    if not isinstance(solved, Quotient):
        return through(solved, whole, earlier)
    (constant,), (weight,) = children(solved.top), children(_weight(solved))
    form = f"{unknown} = b + m·{unknown}"
    b = Calculation("b", f"b, when you {how} to get {form}", constant, value_of(constant))
    m = Calculation("m", f"m in {form}", weight, value_of(weight))
    if b.is_lookup and m.is_lookup:
        meaning = f"what multiplies {unknown}, once both its terms are on the left"
        label = unstyled(write_formula(solved.bottom))
        asked = [Calculation(label, meaning, solved.bottom, value_of(solved.bottom))]
    else:
        asked = [b, m]
        solved = Quotient(
            Subtotal(constant, "b", ""), subtract(Quantity(1), Subtotal(weight, "m", ""))
        )
    advice = f"Bring both terms in {unknown} to the left, and divide."
    return Unfolding([*earlier, *pieces(asked, whole)], calculation_for(whole, solved), advice)


def _weight(solved: Quotient) -> Node:
    """The m of b / (1 − m)."""
    _, less_weight = children(solved.bottom)
    return children(less_weight)[0]


def never_leaves(solved: Node) -> bool:
    """Whether a solved form is b / (1 − 1), so that its equation does not fix its unknown."""
    return isinstance(solved, Quotient) and value_of(solved.bottom) == 0


def with_told_values(tree: Node, places: int) -> tuple[Node, Blocks]:
    """The tree with more decimals in the solutions that it reads, and a sentence that gives those.

    There is no sentence if they are too many.
    """

    def is_solution(leaf: Quantity) -> bool:
        return state_of(leaf) is not None or isinstance(leaf.source, Gain)

    fine = places + _MORE_PLACES
    told = {
        leaf.symbol: equated(leaf.symbol, format_result(float(leaf.value), fine))
        for leaf in filter(is_solution, quantities(tree))
    }
    if not 0 < len(told) <= _MOST_TOLD:
        return tree, []
    said = (
        "This model has too many equations to solve by hand. A computer finds "
        f"{format_series(list(told.values()))}."
    )
    finer = substitute(
        tree, lambda leaf: replace(leaf, least_places=fine) if is_solution(leaf) else leaf
    )
    return finer, [paragraph(said)]


def last_equation_steps(solved: Node, unknown: str, whole: Part, written: Part) -> Unfolding:
    """The way to one unknown of too many: its own equation, solved from the others' values."""
    tree, told = with_told_values(solved, whole.places)
    if not told or never_leaves(tree):
        return Unfolding()
    how = "put in the other values"
    return replace(solving_steps(tree, unknown, how, whole, [written]), premise=told)
