"""Writes a calculation's tree on one line: as a formula, or with the problem's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import assert_never

from tui_mdp.content.blocks import EquationStep, Line, Span, line
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_in_full, format_short, places_for, superscript
from tui_mdp.expr.tree import (
    Extreme,
    Function,
    Negative,
    Node,
    Power,
    Product,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    Sum,
    Unknown,
)

MAX_TERMS = 12  # a longer sum is cut short with an ellipsis
_FUNCTION_NAMES = {"log": "ln"}  # since log is often read as base 10

# How tightly each kind of node holds together. One that is too loose for its place gets brackets.
SUM, PRODUCT, POWER, ATOM = range(4)


def style_of(quantity: Quantity) -> str:
    """The span style that colours a quantity. A negative reward has the colour of a cost."""
    if quantity.role is Role.REWARD and quantity.value < 0:
        return Role.COST.value
    if quantity.role is Role.COST and quantity.value < 0:
        return Role.REWARD.value
    return "" if quantity.role is Role.OTHER else quantity.role.value


@dataclass
class Writer:
    """Writes trees as spans. A subclass can write another notation by changing the signs."""

    places: int | None = None  # that results are rounded to; None writes symbols, not numbers
    faulty: Sequence[Node] = ()  # the very nodes to mark as being at fault
    has_rounded: bool = field(default=False, init=False)

    TIMES = "·"
    MINUS = "−"
    ELLIPSIS = "…"
    SIGMA = "Σ "

    def write(self, node: Node, needs: int = SUM, is_first: bool = True) -> Line:
        """The node, in brackets if it holds less tightly than its place `needs`."""
        is_loose = needs > SUM and self._hold(node) < needs
        spans = self._unbracketed(node, needs, is_first or is_loose)
        if is_loose:
            spans = self.bracketed(spans)
        if self.faulty and any(node is fault for fault in self.faulty):
            return tuple(Span(span.text, "fault") for span in spans)
        return spans

    def bracketed(self, spans: Line) -> Line:
        """The spans between round brackets."""
        return line("(", spans, ")")

    def word(self, text: str) -> str:
        """A symbol or a name, as this notation sets it."""
        return text

    def number(self, text: str) -> str:
        """A written number, as this notation sets it."""
        return text

    def quotient(self, node: Quotient, is_first: bool) -> Line:
        """The top, a slash and the bottom."""
        top = self.write(node.top, POWER if _has_sigma(node.top) else PRODUCT, is_first)
        return line(top, " / ", self.write(node.bottom, POWER, is_first=False))

    def exponent(self, node: Node) -> Line:
        """Raised digits for a whole number, and otherwise what follows a caret."""
        if isinstance(node, Quantity) and self._text(node).isdecimal():
            digits = self.write(node)
            return tuple(span._replace(text=superscript(span.text)) for span in digits)
        return line("^", self.write(node, ATOM, is_first=False))

    def _is_general(self, node: Sum | Extreme) -> bool:
        return self.places is None and node.typical is not None

    def _hold(self, node: Node) -> int:
        """How tightly the node holds together, as it is about to be written."""
        match node:
            case Quantity():
                is_fraction = self._is_number(node) and "/" in self._text(node)
                return PRODUCT if is_fraction else ATOM
            case Sum() if self._is_general(node):
                return PRODUCT
            case Sum((inner,)) | Subtotal(inner):
                return self._hold(inner)
            case Sum() | Negative():
                return SUM
            case Product() | Quotient():
                return PRODUCT
            case Power():
                return POWER
            case Extreme() | Function() | Unknown():
                return ATOM
            case _:
                assert_never(node)

    def _unbracketed(self, node: Node, needs: int, is_first: bool) -> Line:
        match node:
            case Quantity():
                return self._quantity(node, is_first and needs < ATOM)
            case Sum():
                return self._sum(node, is_first)
            case Negative():
                return line(self.MINUS, self.write(node.inner, PRODUCT, is_first=False))
            case Product():
                first, *rest = node.factors
                later = (line(self.TIMES, self.write(each, PRODUCT, False)) for each in rest)
                return line(self.write(first, PRODUCT, is_first), *later)
            case Quotient():
                return self.quotient(node, is_first)
            case Power():
                return line(self.write(node.base, ATOM), self.exponent(node.exponent))
            case Extreme():
                return self._extreme(node)
            case Function():
                name = _FUNCTION_NAMES.get(node.name, node.name)
                return line(self.word(name), self.bracketed(self.write(node.inner)))
            case Unknown():
                return line(self.word(node.symbol))
            case Subtotal():
                return self._unbracketed(node.inner, needs, is_first)
            case _:
                assert_never(node)

    def _is_number(self, quantity: Quantity) -> bool:
        return self.places is not None or not quantity.symbol

    def _text(self, quantity: Quantity) -> str:
        """The quantity's symbol or its number. It notes whether that had to be rounded."""
        if not self._is_number(quantity):
            return quantity.symbol
        if quantity.text:
            return quantity.text
        places = max(self.places or 0, quantity.least_places)
        if not format_in_full(quantity.value, max(places, places_for(quantity.value), 4)):
            self.has_rounded = True
        return format_short(quantity.value, places)

    def _quantity(self, quantity: Quantity, may_have_sign: bool) -> Line:
        text = self._text(quantity)
        written = self.number(text) if self._is_number(quantity) else self.word(text)
        spans = line(Span(written, style_of(quantity)))
        if text.startswith("−") and not may_have_sign:
            return self.bracketed(spans)
        return spans

    def _sum(self, node: Sum, is_first: bool) -> Line:
        if node.typical and self._is_general(node):
            return line(self.SIGMA, self.write(node.typical, PRODUCT))
        first, *rest = node.terms
        spans = self.write(first, SUM, is_first)
        for term in rest[: MAX_TERMS - 1]:
            if isinstance(term, Negative):
                spans += line(f" {self.MINUS} ", self.write(term.inner, PRODUCT, is_first=False))
            else:
                spans += line(" + ", self.write(term, SUM, is_first=False))
        if len(node.terms) > MAX_TERMS:
            spans += line(f" + {self.ELLIPSIS}")
        return spans

    def _extreme(self, node: Extreme) -> Line:
        verb = f"arg {node.kind}" if node.names else node.kind
        if node.typical and self._is_general(node):
            lead = f"{verb} over {node.over} of " if node.over else f"{verb} "
            return line(self.word(lead), self.write(node.typical, PRODUCT))
        options = [self.write(option) for option in node.options]
        if node.names:
            named = zip(node.names, options, strict=True)
            options = [line(self.word(f"{format_name(name)}: "), option) for name, option in named]
        listed = line(options[0], *(line(", ", option) for option in options[1:]))
        return line(self.word(verb), self.bracketed(listed))


def _has_sigma(node: Node) -> bool:
    return isinstance(node, Sum) and node.typical is not None


def write_formula(node: Node, faulty: Sequence[Node] = ()) -> Line:
    """The tree with a symbol for each quantity that has one."""
    return Writer(None, faulty).write(node)


def write_numbers(node: Node, places: int, faulty: Sequence[Node] = ()) -> EquationStep:
    """The tree with its numbers. It is approximate if any of them had to be rounded."""
    writer = Writer(places, faulty)
    spans = writer.write(node)
    return EquationStep(spans, approximate=writer.has_rounded)
