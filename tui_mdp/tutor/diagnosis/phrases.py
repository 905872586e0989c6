"""Puts a piece of the key's calculation into words, without the value of anything worked out."""

from collections.abc import Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Line, Span, line, unstyled
from tui_mdp.expr.tree import (
    Extreme,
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
    multiply,
    with_children,
)
from tui_mdp.tutor.diagnosis.differences import Difference
from tui_mdp.tutor.diagnosis.pieces import Piece
from tui_mdp.tutor.diagnosis.terms import Factor
from tui_mdp.tutor.working.writing import write_formula

_LONGEST_FORMULA = 48  # characters; a longer one is left to the words
_CHANCE = "the chance that "  # how the meaning of an outcome's weight begins
_LONGEST_SYMBOL = 24
# What best tells one term from another.
_TELLING = (Role.PROBABILITY, Role.REWARD, Role.COST, Role.VALUE, Role.COUNT)


def words_for(piece: Piece) -> Line:
    """The piece in few words: its meaning if it has one, and otherwise its formula."""
    if isinstance(piece.node, Negative):
        return words_for(piece.parts[0])
    if extreme := _as_extreme(piece):
        most = "largest" if extreme.kind == "max" else "smallest"
        return line(f"the {most} of ", series(list(map(_formula, extreme.options))))
    if piece.meaning:
        return line(piece.meaning.partition(": ")[0])
    return _formula(piece.node)


def describe(piece: Piece) -> Line:
    """The piece in words and in symbols, so far as it has both."""
    if isinstance(piece.node, Negative):
        return describe(piece.parts[0])
    if _as_extreme(piece):
        return words_for(piece)
    formula = _formula(piece.node)
    written = unstyled(formula)
    if piece.is_named:
        words = words_for(piece)
        is_symbol = len(written) <= _LONGEST_SYMBOL and written[0] not in "(0123456789−"
        if (
            not is_symbol
            or not piece.meaning
            or written in unstyled(words)
            or written.startswith("the ")
            or piece.is_replaced
        ):
            return words
        return line(words, ", ", formula)
    if isinstance(piece.node, Sum) and piece.node.typical:
        return line("the sum ", formula)
    if not (telling := _telling_part(piece)):
        return formula
    words = line("the term with ", words_for(telling))
    if telling.meaning.startswith(_CHANCE):
        words = line("the case in which ", unstyled(words_for(telling)).removeprefix(_CHANCE))
    return words if len(written) > _LONGEST_FORMULA else line(words, ", ", formula)


def describe_factors(factors: Sequence[Factor]) -> Line:
    """Several factors of one term, as what they come to together."""
    if len(factors) == 1 and not factors[0].divides:
        return describe(factors[0].piece)
    if all(factor.piece.meaning and not factor.divides for factor in factors):
        words = [words_for(factor.piece) for factor in factors]
        return line(words[0], *(line(" times ", each) for each in words[1:]))
    top = [factor.piece.node for factor in factors if not factor.divides] or [Quantity(1)]
    bottom = [factor.piece.node for factor in factors if factor.divides]
    return _formula(Quotient(multiply(*top), multiply(*bottom)) if bottom else multiply(*top))


def missing_terms(differences: Sequence[Difference]) -> Line:
    """The sentence that says which terms of one sum are missing."""
    first, *others = dict.fromkeys(each.wanted[0].piece for each in differences)
    inside = differences[0].sub_result
    said = line("In working out ", words_for(inside), ", you") if inside else line("You")
    verb = "taken away " if isinstance(first.node, Negative) and not others else "counted "
    if not (first.unsigned.meaning or first.unsigned.parts):
        verb += "the term "
    if not others:
        return line(said, " have not ", verb, describe(first), ".")
    more = describe(others[0]) if len(others) == 1 else line(f"{len(others)} other terms")
    return line(said, " have not ", verb, describe(first), ", nor ", more, ".")


def series(items: Sequence[Line], most: int = 3) -> Line:
    """The items as a sentence lists them, each once: `a, b and c`."""
    distinct = list(dict.fromkeys(items))
    if len(distinct) > most:
        distinct = [*distinct[:most], line("so on")]
    *first, last = distinct
    if not first:
        return last
    return line(first[0], *(line(", ", each) for each in first[1:]), " and ", last)


def what_gives(ways: Sequence[Line], end: str = ".") -> Line:
    """The sentence that names the way to a wrong answer, or several without choosing one."""
    first, *others = ways
    if not others:
        return line("This is what you get if you ", first, end)
    said = line("More than one slip gives this, so check which is yours. You get it if you ", first)
    return line(said, *(line(", or if you ", other) for other in others), end)


def _as_extreme(piece: Piece) -> Extreme | None:
    """The maximum or minimum that the piece is, or that it is only a name for."""
    node = piece.node.inner if isinstance(piece.node, Subtotal) else piece.node
    return node if isinstance(node, Extreme) else None


def _telling_part(piece: Piece) -> Piece | None:
    """The named piece within an operation that best says which term it is."""
    named: list[Piece] = []
    waiting = [piece]
    for each in waiting:
        if each.is_named:
            named.append(each)
        elif not isinstance(each.node, Power):
            waiting += each.parts
    telling = (each for role in _TELLING for each in named if each.role is role and each.meaning)
    return next(telling, None) if isinstance(piece.node, Product | Quotient) else None


def _formula(node: Node) -> Line:
    spans = write_formula(_in_known_symbols(node))
    return tuple(Span(span.text, span.style or "math") for span in spans)


def _in_known_symbols(node: Node) -> Node:
    """The tree with subtotals by name, and with numbers for an author's own parameters."""
    if isinstance(node, Subtotal):
        is_name = node.symbol and " + " not in node.symbol  # a sum would lose its brackets
        return Quantity(0, node.symbol, node.role) if is_name else _in_known_symbols(node.inner)
    if isinstance(node, Quantity):
        return node if node.meaning or not node.text else replace(node, symbol="")
    return with_children(node, [_in_known_symbols(child) for child in children(node)])
