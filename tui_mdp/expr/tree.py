"""A calculation as a tree: sums, products, quotients, powers and maxima of quantities.

A key's calculation, an author's formula and a learner's typed working are all such trees.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from enum import Enum
from typing import Literal, NamedTuple, assert_never

from tui_mdp.expr.values import Number
from tui_mdp.immutable import immutable


class Role(Enum):
    """What kind of thing a quantity is. Each role has one colour, wherever it is shown."""

    REWARD = "reward"
    COST = "cost"
    PROBABILITY = "probability"
    VALUE = "value"
    DISCOUNT = "discount"
    RATE = "rate"
    COUNT = "count"
    OTHER = "other"


class TextSpan(NamedTuple):
    """A stretch of what a learner typed, as the positions of a slice."""

    start: int
    end: int


@immutable
class _Located:
    """What every node has: where it stands in the text as typed, if it was typed."""

    span: TextSpan | None = field(default=None, compare=False, kw_only=True, repr=False)


@immutable
class Quantity(_Located):
    """A leaf: one number, with what it stands for."""

    value: Number
    symbol: str = ""  # "V₀(warm)"; empty for a plain number, such as the 1 of 1 − γ
    role: Role = Role.OTHER
    meaning: str = ""  # "the chance that fast leads from cool to warm"
    text: str = ""  # how a problem's own data is written; empty for a result, which is rounded
    least_places: int = 0  # the fewest decimals that it may be rounded to
    source: Hashable = field(default=None, compare=False)  # the record or result that it is
    is_given: bool = True  # false if the learner has to work it out first


@immutable
class Unknown(_Located):
    """A leaf whose value is given only when the tree is evaluated."""

    name: str  # the id that its value is looked up by
    symbol: str  # how it is written


@immutable
class Sum(_Located):
    """Terms added together. A term that is subtracted is a `Negative`."""

    terms: tuple[Node, ...]
    typical: Node | None = None  # the term that a formula writes after Σ, in place of them all


@immutable
class Negative(_Located):
    """Minus what it holds."""

    inner: Node


@immutable
class Product(_Located):
    """Factors multiplied together."""

    factors: tuple[Node, ...]


@immutable
class Quotient(_Located):
    """One node divided by another."""

    top: Node
    bottom: Node


@immutable
class Power(_Located):
    """A base raised to an exponent."""

    base: Node
    exponent: Node


@immutable
class Extreme(_Located):
    """The largest or the smallest of its options. With `names`, it asks which option that is."""

    kind: Literal["max", "min"]
    options: tuple[Node, ...]
    typical: Node | None = None  # the option that a formula writes, in place of them all
    over: str = ""  # the letter that stands for any option in that formula
    names: tuple[str, ...] = ()


@immutable
class Function(_Located):
    """A function of one number, such as `abs` or `sqrt`."""

    name: str  # one of `tree_value.FUNCTIONS`
    inner: Node


@immutable
class Subtotal(_Located):
    """A part of a calculation that has a name, and can be asked for as a step of its own."""

    inner: Node
    symbol: str
    meaning: str
    role: Role = Role.VALUE


Node = (
    Quantity | Unknown | Sum | Negative | Product | Quotient | Power | Extreme | Function | Subtotal
)


def add(terms: Iterable[Node], typical: Node | None = None) -> Node:
    """The sum of the terms: 0 for none, and the term itself for one that needs no Σ."""
    listed = tuple(terms) or (Quantity(0),)
    if len(listed) == 1 and typical is None:
        return listed[0]
    return Sum(listed, typical)


def subtract(left: Node, right: Node) -> Sum:
    """The left node less the right."""
    return Sum((left, Negative(right)))


def multiply(*factors: Node) -> Node:
    """The product of the factors, or the factor itself if there is only one."""
    return factors[0] if len(factors) == 1 else Product(factors)


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly beneath this one, in the order in which they are written."""
    match node:
        case Quantity() | Unknown():
            return ()
        case Sum(nodes) | Product(nodes) | Extreme(_, nodes):
            return nodes
        case Negative(inner) | Function(_, inner) | Subtotal(inner):
            return (inner,)
        case Quotient(first, second) | Power(first, second):
            return first, second
        case _:
            assert_never(node)


def with_children(node: Node, new: Sequence[Node]) -> Node:
    """A copy of the node with these nodes beneath it."""
    match node:
        case Quantity() | Unknown():
            return node
        case Sum():
            return replace(node, terms=tuple(new))
        case Product():
            return replace(node, factors=tuple(new))
        case Extreme():
            return replace(node, options=tuple(new))
        case Negative() | Function() | Subtotal():
            return replace(node, inner=new[0])
        case Quotient():
            return replace(node, top=new[0], bottom=new[1])
        case Power():
            return replace(node, base=new[0], exponent=new[1])
        case _:
            assert_never(node)


def descendants(node: Node) -> Iterator[Node]:
    """Every node of the tree, each after those beneath it."""
    for child in children(node):
        yield from descendants(child)
    yield node


def quantities(node: Node) -> list[Quantity]:
    """The quantities of the tree, in the order in which they are written."""
    return [leaf for leaf in descendants(node) if isinstance(leaf, Quantity)]


def substitute(node: Node, change: Callable[[Quantity], Node]) -> Node:
    """A copy of the tree with each quantity replaced by what `change` gives for it."""
    if isinstance(node, Quantity):
        return change(node)
    return with_children(node, [substitute(child, change) for child in children(node)])


def unknowns_in(node: Node) -> frozenset[str]:
    """The ids of the unknowns that the tree holds."""
    return frozenset(leaf.name for leaf in descendants(node) if isinstance(leaf, Unknown))


def with_values(node: Node, values: Mapping[str, Number]) -> Node:
    """A copy of the tree in which each unknown is a quantity, with its value from this table."""
    if isinstance(node, Unknown):
        return Quantity(values[node.name], node.symbol, span=node.span)
    return with_children(node, [with_values(child, values) for child in children(node)])
