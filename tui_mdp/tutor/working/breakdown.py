"""Breaks a calculation into the smaller ones that are worth asking for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Equation, unstyled
from tui_mdp.expr.tree import (
    Negative,
    Node,
    Power,
    Product,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    Sum,
    children,
    descendants,
    multiply,
    quantities,
    with_children,
)
from tui_mdp.expr.tree_value import value_of
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_MORE_PLACES = 2  # in the numbers of a last step, so that rounding does not move its result


def breakdown(tree: Node) -> list[Calculation]:
    """The pieces of a tree that take some working out, each after those that it holds.

    They are its subtotals and the factor of any endless sum or, failing those, its largest pieces.
    None is the whole calculation again.
    """
    whole, pieces = _core(tree), []
    for node in descendants(whole):
        if isinstance(node, Subtotal) and len(quantities(node)) > 1:
            pieces.append(Calculation.of(node))
        elif isinstance(node, Quotient) and (series := _series(node)):
            pieces += [series] if series.tree != whole else []
    if not pieces or not any(isinstance(node, Subtotal) for node in descendants(whole)):
        is_series = isinstance(whole, Quotient) and bool(pieces) and bool(_series(whole))
        largest = children(whole)[:1] if is_series else children(whole)
        pieces += [Calculation.of(_core(node)) for node in largest if is_compound(node)]
    return _told_apart(list({piece.tree: piece for piece in pieces}.values()))


def _told_apart(pieces: list[Calculation]) -> list[Calculation]:
    """The pieces, each under its numbers if another has the same label and meaning."""
    times = Counter((piece.label, piece.meaning) for piece in pieces)
    return [
        replace(piece, label=unstyled(write_numbers(piece.tree, 2).text))
        if times[piece.label, piece.meaning] > 1
        else piece
        for piece in pieces
    ]


def subtotals(tree: Node) -> list[Calculation]:
    """The different subtotals of a tree, even one that is the whole of it."""
    found = (node for node in descendants(tree) if isinstance(node, Subtotal))
    return list(dict.fromkeys(map(Calculation.of, found)))


def lookups(tree: Node) -> list[Calculation]:
    """The named numbers of a tree that has no harder pieces, unless it is only one number."""
    counts = (leaf for leaf in quantities(tree) if leaf.role is Role.COUNT and leaf.symbol)
    named = [Calculation.of(Subtotal(leaf, leaf.symbol, leaf.meaning)) for leaf in counts]
    return [*subtotals(tree), *named] if len(quantities(tree)) > 1 else []


def is_compound(node: Node) -> bool:
    """Whether there is any arithmetic in it, as against one number with or without a sign."""
    return bool(children(_core(node)))


def _core(node: Node) -> Node:
    """The node without its name, its sign, or what leaves a single term or factor as it is."""
    if isinstance(node, Subtotal | Negative):
        return _core(node.inner)
    if isinstance(node, Sum):
        counted = [term for term in node.terms if value_of(term) != 0]
        if len(counted) == 1:
            return _core(counted[0])
    match node:
        case Product((Quantity(1, role=Role.DISCOUNT), other)):
            return _core(other)
    return node


def _series(node: Quotient) -> Calculation | None:
    """1 / (1 − γ), if the quotient divides by 1 less the discount or a power of it."""
    match node.bottom:
        case Sum((Quantity(1), Negative(ratio))):
            base = ratio.base if isinstance(ratio, Power) else ratio
            if isinstance(base, Quantity) and base.role is Role.DISCOUNT:
                written = unstyled(write_formula(ratio))
                squared = f"{written}²" if ratio is base else f"({written})²"
                meaning = f"what the endless sum 1 + {written} + {squared} + … comes to"
                tree = node if value_of(node.top) == 1 else Quotient(Quantity(1), node.bottom)
                return Calculation(f"1 / (1 − {written})", meaning, tree, value_of(tree))
    return None


def from_pieces(whole: Calculation, pieces: Sequence[Calculation], places: int) -> Equation:
    """The whole's formula in terms of its pieces, and then its numbers with those worked out."""
    found = {piece.tree for piece in pieces}

    def named(node: Node) -> Node:
        if isinstance(node, Subtotal) and node.symbol and node.inner in found:
            return Quantity(value_of(node), node.symbol, node.role)
        return with_children(node, [named(child) for child in children(node)])

    def worked_out(node: Node) -> Node:
        if node in found:
            return Quantity(value_of(node), role=Role.VALUE)
        if isinstance(node, Quotient) and (factor := Quotient(Quantity(1), node.bottom)) in found:
            return multiply(worked_out(node.top), worked_out(factor))
        return with_children(node, [worked_out(child) for child in children(node)])

    numbers = worked_out(whole.tree)
    stages: list[tuple[Node, int | None]] = [(named(whole.tree), None)]
    if len(quantities(numbers)) > 1:  # one number would be the key
        stages.append((numbers, places + _MORE_PLACES))
    return whole.equation(stages)
