"""Solves states' equations as trees, so that a value has a calculation which does not read it."""

from collections.abc import Mapping

from tui_mdp.expr.tree import (
    Node,
    Product,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    Sum,
    add,
    multiply,
    quantities,
    substitute,
    subtract,
)
from tui_mdp.mdp.chains.hitting import Hitting
from tui_mdp.mdp.chains.long_run import Bias, Share
from tui_mdp.mdp.planning.lookahead import StateValue


def solved_forms(trees: Mapping[int, Node], names: Mapping[int, str], state: int) -> list[Node]:
    """A state's value as it is solved for by hand: in full, and then from the others' values."""
    forms = [eliminated(trees, names, state), isolated(trees[state], state, names[state])]
    return list(dict.fromkeys(forms))


def isolated(tree: Node, state: int, name: str) -> Node:
    """The right side of a state's equation, solved for that state: constant / (1 − weight)."""
    constant, weight = _split(tree, state)
    if weight is None:
        return tree
    before = f"what is collected before coming back to {name}"
    back = f"the discounted chance of coming back to {name}"
    top = Subtotal(constant or Quantity(0), "", before)
    return Quotient(top, subtract(Quantity(1), Subtotal(weight, "", back, Role.PROBABILITY)))


def eliminated(trees: Mapping[int, Node], names: Mapping[int, str], state: int) -> Node:
    """A state's value, once each state that leads back to it has been solved for and put in."""
    returning = {state}
    for _ in trees:
        returning |= {other for other, tree in trees.items() if returning & _states_in(tree)}
    left = {other: trees[other] for other in returning}
    for other in sorted(returning - {state}):
        solved = isolated(left.pop(other), other, names[other])
        left = {each: _put_in(tree, other, solved) for each, tree in left.items()}
    return isolated(left[state], state, names[state])


def state_of(leaf: Quantity) -> int | None:
    """The state whose unknown a leaf is, if it is one."""
    source = leaf.source
    return source.state if isinstance(source, StateValue | Hitting | Share | Bias) else None


def _states_in(tree: Node) -> set[int | None]:
    return {state_of(leaf) for leaf in quantities(tree)}


def _put_in(tree: Node, state: int, solved: Node) -> Node:
    return substitute(tree, lambda leaf: solved if state_of(leaf) == state else leaf)


def _split(node: Node, state: int) -> tuple[Node | None, Node | None]:
    """The part of a linear tree that lacks the state's value, and what multiplies that value.

    Either is None where there is nothing.
    """
    if state not in _states_in(node):
        return node, None
    match node:
        case Subtotal(inner):
            return _split(inner, state)
        case Sum(terms):
            constants, weights = zip(*(_split(term, state) for term in terms), strict=True)
            return _total(constants), _total(weights)
        case Product(factors):
            others = [factor for factor in factors if state not in _states_in(factor)]
            (holder,) = (factor for factor in factors if state in _states_in(factor))
            constant, weight = _split(holder, state)
            is_bare = weight == Quantity(1)
            return (
                constant and multiply(*others, constant),
                weight and (multiply(*others) if is_bare else multiply(*others, weight)),
            )
        case Quotient(top, bottom):
            constant, weight = _split(top, state)
            return constant and Quotient(constant, bottom), weight and Quotient(weight, bottom)
    return None, Quantity(1)


def _total(terms: tuple[Node | None, ...]) -> Node | None:
    present = [term for term in terms if term]
    return add(present) if present else None
