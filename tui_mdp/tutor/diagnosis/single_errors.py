"""The numbers that a calculation gives when just one thing in it is done wrongly."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from tui_mdp.content.blocks import Line, line
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Extreme, Negative, Power, Product, Quantity, Quotient, Role, Sum
from tui_mdp.expr.tree_value import value_from
from tui_mdp.tutor.diagnosis.phrases import describe, words_for
from tui_mdp.tutor.diagnosis.pieces import Piece, chain_from, is_same

_PAYOFFS = (Role.REWARD, Role.COST)
_MOST_SUMMED = 4  # terms of an endless sum
_MOST_TERMS = 12  # of a sum in which errors are tried


class SingleError(NamedTuple):
    """One error, and what a piece comes to with it."""

    rarity: int  # 0 for the commonest kinds
    words: Callable[[], Line]  # to follow "this is what you get if you"; few are ever needed
    value: float
    drops_an_outcome: bool = False  # which is what none of the named mistakes does


def single_errors(whole: Piece) -> list[SingleError]:
    """Every single error in the calculation, the commonest first."""
    *_, top = chain_from(whole)
    return sorted(_within(top), key=lambda error: error.rarity)


def _within(piece: Piece) -> Iterator[SingleError]:
    """The errors in the piece's own operation, and those in its parts, carried through it."""
    if isinstance(piece.node, Quantity):
        if piece.value < 0 or (piece.value and piece.role in _PAYOFFS):
            yield _error(1, -piece.value, "give the wrong sign to ", piece)
        if piece.is_share and piece.role is Role.PROBABILITY and piece.meaning:
            yield _error(2, 1 - piece.value, "use 1 minus ", piece)
        if old := next((part for part in piece.core.parts if part.is_replaced), None):
            yield _error(0, old.value, "use ", old, ", which has been updated since")
        return
    if len(piece.parts) > _MOST_TERMS:
        return
    yield from _in_operation(piece)
    values = [part.value for part in piece.parts]
    for index, part in enumerate(piece.parts):
        is_divisor = isinstance(piece.node, Quotient) and index == 1
        for error in map(_in_the_divisor, _within(part)) if is_divisor else _within(part):
            changed = [*values[:index], error.value, *values[index + 1 :]]
            with suppress(TutorError):
                yield error._replace(value=float(value_from(piece.node, changed)))


def _in_the_divisor(error: SingleError) -> SingleError:
    """The error with its place named, since the same number often stands above the line too."""
    return error._replace(words=lambda: line(error.words(), ", in the divisor"))


def _error(rarity: int, value: float, *words: str | Piece) -> SingleError:
    def written() -> Line:
        say = describe if isinstance(words[-1], Piece) and len(words) == 2 else words_for
        return line(*(each if isinstance(each, str) else say(each) for each in words))

    return SingleError(rarity, written, value)


def _in_operation(piece: Piece) -> Iterator[SingleError]:
    parts, value = piece.parts, piece.value
    match piece.node:
        case Sum():
            yield from _in_sum(piece)
        case Negative():
            yield _error(1, -value, "add ", parts[0], " instead of taking it away")
        case Product():
            yield from _in_product(piece)
        case Quotient():
            yield _error(1, 1 / parts[1].value, "leave out ", parts[0])
            if value:
                yield _error(1, 1 / value, "divide the wrong way round")
            yield _error(0, parts[0].value, "forget to divide by ", parts[1])
            yield from _cut_short(piece)
            yield _error(
                2, parts[0].value * parts[1].value, "multiply by ", parts[1], " instead of dividing"
            )
        case Power() if parts[0].value:
            base, exponent = parts
            yield _error(0, value / base.value, "raise ", base, " to a power that is one too low")
            yield _error(0, value * base.value, "raise ", base, " to a power that is one too high")
            yield _error(2, base.value, "use ", base, " only once, without its power")
            yield _error(
                2,
                base.value * exponent.value,
                "multiply ",
                base,
                " by its power instead of raising it",
            )
        case Extreme():
            for option in (each for each in parts if each.meaning or each.parts):
                yield _error(1, option.value, "take ", option, " in place of ", piece)


def _cut_short(quotient: Piece) -> Iterator[SingleError]:
    """Stopping after a few terms of the endless sum that x / (1 − γ) stands for."""
    divisor = quotient.parts[1]
    if divisor.is_complement and divisor.role in (Role.DISCOUNT, Role.PROBABILITY):
        for count in range(2, _MOST_SUMMED + 1):
            total = quotient.value * (1 - (1 - divisor.value) ** count)
            yield _error(2, total, f"stop after {count} terms of a sum that goes on for ever")


def _in_sum(piece: Piece) -> Iterator[SingleError]:
    if piece.is_complement:
        share = piece.parts[1].parts[0]
        yield _error(0, share.value, "use ", share, " in place of 1 minus it")
        return
    for term in piece.parts:
        error = _error(0, piece.value - term.value, "leave out ", term)
        yield error._replace(drops_an_outcome=_is_one_outcome(term))
    if len(piece.parts) == 2:
        first, second = piece.parts
        if isinstance(second.node, Negative):
            yield _error(0, -piece.value, "subtract the wrong way round")
        words = " where you should add them"
        yield _error(2, first.value * second.value, "multiply ", first, " by ", second, words)
    if not (weighted := _weights_and_rests(piece.parts)):
        return
    mean = sum(rest for _, rest in weighted) / len(weighted)
    yield _error(1, mean, "take a plain average, where each term has its own weight")
    for (one, its_rest), (other, other_rest) in combinations(weighted, 2):
        swapped = piece.value + (other.value - one.value) * (its_rest - other_rest)
        yield _error(1, swapped, "swap ", one, " with ", other)


def _is_one_outcome(term: Piece) -> bool:
    """Whether the term is weighted by a chance of its own, as against being a whole expectation."""
    factors = term.parts if isinstance(term.node, Product) else ()
    return any(factor.role is Role.PROBABILITY for factor in factors)


def _weights_and_rests(terms: Sequence[Piece]) -> list[tuple[Piece, float]]:
    """Each term's weight and the product of its other factors, if every term has a weight.

    The weights are the first factors, unless it is the last ones that add up to 1.
    """
    first, last = ([_end_factor(term, end) for term in terms] for end in (0, -1))
    weights = last if _add_to_one(last) and not _add_to_one(first) else first
    pairs = list(zip(weights, terms, strict=True))
    if all(weight is not term.unsigned and weight.is_share for weight, term in pairs):
        return [(weight, term.value / weight.value) for weight, term in pairs]
    return []


def _end_factor(term: Piece, end: int) -> Piece:
    factor = term.unsigned
    while isinstance(factor.node, Product):
        factor = factor.parts[end]
    return factor


def _add_to_one(pieces: Sequence[Piece]) -> bool:
    return is_same(sum(piece.value for piece in pieces), 1)


def _in_product(piece: Piece) -> Iterator[SingleError]:
    for factor in piece.parts:
        if 0 < abs(factor.value) < 1 or (factor.role is Role.COUNT and factor.value):
            yield _error(0, piece.value / factor.value, "forget to multiply by ", factor)
    if len(piece.parts) == 2:
        first, second = piece.parts
        words = " where you should multiply them"
        yield _error(1, first.value + second.value, "add ", first, " to ", second, words)
    *weights, last = piece.parts
    terms: Sequence[Piece] = last.core.parts
    if isinstance(last.core.node, Sum) and not isinstance(last.node, Quantity) and last.value:
        first_only = piece.value / last.value * terms[0].value + last.value - terms[0].value
        words = " multiplies only the first term"
        yield _error(1, first_only, "leave out a bracket, so that ", weights[0], words)
