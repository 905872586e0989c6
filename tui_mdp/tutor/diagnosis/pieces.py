"""A tree made ready for comparing: each node with its value, and with its place in the tree."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tui_mdp.expr.tree import (
    Extreme,
    Negative,
    Node,
    Power,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    Sum,
    TextSpan,
    children,
)
from tui_mdp.expr.tree_value import value_from
from tui_mdp.tutor.topics.updates import OLD_ESTIMATE

_NOISE = 1e-9  # the share by which two floats may differ and still be one number
_MOST_DECIMALS = 8


@dataclass(eq=False)
class Piece:
    """One occurrence of a node. Two pieces are distinct even if their nodes are equal."""

    node: Node
    value: float
    parts: tuple[Piece, ...] = ()  # a quantity has one if its own calculation has been spelt out
    last_place: float = 0  # of a typed number that may have been rounded: 0.01 for 0.67
    is_data: bool = False  # whether a typed number is one that the problem gives

    @cached_property
    def everything(self) -> list[Piece]:
        """This piece and all those within it, the outer ones first."""
        pieces = [self]
        for piece in pieces:
            pieces += piece.parts
        return pieces

    @cached_property
    def leaves(self) -> list[Piece]:
        """The pieces within it that are quantities."""
        return [piece for piece in self.everything if isinstance(piece.node, Quantity)]

    @property
    def is_named(self) -> bool:
        """Whether it has a symbol or a meaning of its own, as against being an operation."""
        return isinstance(self.node, Quantity | Subtotal)

    @property
    def is_given(self) -> bool:
        """Whether it is a quantity that the learner is given, and need not work out."""
        return isinstance(self.node, Quantity) and self.node.is_given

    @property
    def is_replaced(self) -> bool:
        """Whether it is an estimate as it stood before an update."""
        return isinstance(self.node, Quantity) and self.node.symbol == OLD_ESTIMATE

    @property
    def base(self) -> Piece:
        """The base of a power, or else the piece itself."""
        return self.parts[0] if isinstance(self.node, Power) else self

    @property
    def unsigned(self) -> Piece:
        """The piece without a minus sign before it."""
        return self.parts[0] if isinstance(self.node, Negative) else self

    @property
    def meaning(self) -> str:
        """What it stands for, or nothing if that is not known."""
        return self.node.meaning if isinstance(self.node, Quantity | Subtotal) else ""

    @property
    def role(self) -> Role:
        """Its role. A power has its base's, and 1 − p has that of p."""
        if isinstance(self.node, Quantity | Subtotal):
            return self.node.role
        if isinstance(self.node, Power | Negative | Extreme):
            return self.parts[0].role
        return self.parts[1].role if self.is_complement else Role.OTHER

    @property
    def is_complement(self) -> bool:
        """Whether it has the form 1 − x."""
        match self.node:
            case Sum((Quantity(value=1, symbol=""), Negative())):
                return True
        return False

    @property
    def is_share(self) -> bool:
        """Whether it lies between 0 and 1, as a weight does."""
        return 0 < self.value < 1

    @property
    def is_fraction(self) -> bool:
        """Whether it is one whole number over a larger one."""
        is_plain = all(not part.parts and part.value.is_integer() for part in self.parts)
        return isinstance(self.node, Quotient) and is_plain and self.value < 1

    @property
    def core(self) -> Piece:
        """The operation that a name stands for, or the piece itself if it is no such name."""
        return self.parts[0].core if self.is_named and self.parts else self

    @property
    def winner(self) -> Piece:
        """The option that a maximum or a minimum takes."""
        return next(part for part in self.parts if part.value == self.value)

    def is_rounding_of(self, exact: float) -> bool:
        """Whether this typed number is the exact one rounded or cut short, whatever their signs."""
        shortfall = (
            (abs(exact) - abs(self.value)) / self.last_place if self.last_place else math.inf
        )
        if not self.parts and self.last_place > 0.01:
            return abs(shortfall) <= 0.5 + _NOISE
        return (-1 + _NOISE if self.parts else -0.5 - _NOISE) < shortfall < 1 - _NOISE

    def stands_for(self, exact: float) -> bool:
        """Whether this typed piece is the exact number, rounded or not, whatever their signs."""
        return is_same(abs(self.value), abs(exact)) or self.is_rounding_of(exact)


def is_same(first: float, second: float) -> bool:
    """Whether two floats are one number."""
    return math.isclose(first, second, rel_tol=_NOISE, abs_tol=_NOISE**2)


def piece_of(node: Node) -> Piece:
    """The tree as pieces. Raises `ArithmeticError` if any of its values is not finite."""
    if isinstance(node, Subtotal) and isinstance(node.inner, Quantity):
        return piece_of(node.inner)
    parts = tuple(map(piece_of, children(node)))
    value = float(value_from(node, [part.value for part in parts]))
    if not math.isfinite(value):
        raise ArithmeticError("only finite calculations are compared")
    return Piece(node, value, parts)


def typed_piece(node: Node, key: Sequence[Piece]) -> Piece:
    """A typed tree as pieces. A number that is among the key's leaves is not taken as rounded."""
    whole = piece_of(node)
    for piece in reversed(whole.everything):
        if isinstance(piece.node, Sum | Negative):
            piece.last_place = max(part.last_place % 1 for part in piece.parts)
        elif isinstance(piece.node, Quantity) and not piece.node.symbol:
            same = [leaf for leaf in key if is_same(piece.value, abs(leaf.value))]
            piece.is_data = any(leaf.is_given for leaf in same)
            piece.last_place = 0 if same else _last_place(piece.value)
    return whole


def decimals_in(value: float) -> int:
    """How many decimals it takes to write the number, up to a limit."""
    exact = (places for places in range(_MOST_DECIMALS) if is_same(round(value, places), value))
    return next(exact, _MOST_DECIMALS)


def _last_place(value: float) -> float:
    """The unit of a number's last digit, or 0 if it has too few digits to pass for a rounding."""
    unit = 10.0 ** -decimals_in(value)
    fewest_units = 20 if unit == 1 else 10 if unit == 0.1 else 3
    return unit if abs(value) >= fewest_units * unit else 0


def chain_from(piece: Piece) -> Iterator[Piece]:
    """The piece, and then each one within it that has its whole value: its content or winner."""
    yield piece
    if piece.is_named and piece.parts:
        yield from chain_from(piece.parts[0])
    elif isinstance(piece.node, Extreme):
        yield from chain_from(piece.winner)


def has_divided(typed: Piece) -> bool:
    """Whether the last thing that a typed calculation does is to divide."""
    return isinstance(typed.node, Quotient) and not typed.is_fraction


def named_parts(piece: Piece, without: Piece | None = None) -> list[Piece]:
    """The quantities that a calculation reads, but for any 0 or 1 and those within `without`."""
    if piece is without:
        return []
    if isinstance(piece.node, Quantity):
        is_idle = piece.value == 0 or is_same(piece.value, 1)
        return [] if is_idle else [piece]
    parts = [piece.base] if isinstance(piece.node, Power) else piece.parts
    return [named for part in parts for named in named_parts(part, without)]


def steps_between(ratio: float, base: float) -> int:
    """The whole power of the base that the ratio is, or 0 if it is none."""
    if ratio <= 0 or base <= 0 or base == 1:
        return 0
    power = round(math.log(ratio, base))
    return power if abs(power) <= 30 and is_same(base**power, ratio) else 0


def spans_of(pieces: Sequence[Piece]) -> list[TextSpan]:
    """Where these typed pieces stand, in order, without any that lies within another."""
    spans: list[TextSpan] = []
    located = (piece.node.span for piece in pieces if piece.node.span)
    for span in sorted(located, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans
