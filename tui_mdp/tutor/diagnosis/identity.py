"""Says what a wrong number in a calculation is, where that can be told."""

from collections.abc import Sequence

from tui_mdp.content.blocks import Line, line
from tui_mdp.content.numbers import format_count
from tui_mdp.expr.tree import Product, Role
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference
from tui_mdp.tutor.diagnosis.phrases import words_for
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same, steps_between
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.terms import size_of
from tui_mdp.tutor.working.notation import notation_of

_MOST_PAIRS = 30  # in a larger model, some row would match by chance


def identity_of(
    difference: Difference, typed: Piece, comparison: Comparison, reference: Reference
) -> Line:
    """What a wrong number is instead, or nothing if it is none of the problem's."""
    if len(difference.typed) > 1:
        return ()
    number, wanted = difference.typed[0].piece, difference.wanted[0].piece
    known = reference.what_is(number, wanted.role, _is_negative_factor(number, typed))
    if known and (known.meaning == wanted.meaning or _is_discount_again(known, comparison)):
        known = None
    if known and known.is_replaced and known in wanted.everything:
        return line(words_for(known), ", which has been updated since")
    if known and (known.is_given or known in wanted.everything):
        return words_for(known)
    needed = size_of(difference.wanted)
    needed = 1 / needed if needed and difference.typed[0].divides else needed
    if 0 < number.value < 1 and is_same(number.value + needed, 1):
        return line("1 minus the number that is needed")
    if is_same(number.value * needed, 1):
        return line("1 over the number that is needed")
    if number.value != 1 and (steps := steps_between(difference.ratio, reference.discount)):
        return line(f"discounted by {_too_many(steps)}")
    return words_for(known) if known else ()


def row_of(numbers: Sequence[Piece], reference: Reference) -> Line:
    """What these wrong numbers are, if they are all the chances of one move of the model."""
    model = reference.results[0].model if reference.results else None
    if not (model and model.has_states) or model.world or len(model.mdp.action) > _MOST_PAIRS:
        return ()
    typed = sorted(round(number.value, 9) for number in numbers)
    pairs = [
        pair
        for pair in range(len(model.mdp.action))
        if sorted(round(float(p), 9) for _, p, _ in model.mdp.outcomes(pair)) == typed
    ]
    if len(pairs) == 1:
        return line(f"the chances of where {notation_of(model).taken(pairs[0])} leads")
    return line("a row of the model's transition chances") if pairs else ()


def _is_discount_again(known: Piece, comparison: Comparison) -> bool:
    """Whether it is the discount, which is in its place too, so that this is some other use."""
    agreeing = (key for _, key in comparison.agreeing)
    return known.role is Role.DISCOUNT and any(key.node == known.node for key in agreeing)


def _is_negative_factor(number: Piece, typed: Piece) -> bool:
    """Whether it has a minus sign that cannot be a subtraction, as in `0.1*(-10)`."""
    products = (piece for piece in typed.everything if isinstance(piece.node, Product))
    factors = (factor for product in products for factor in product.parts[1:])
    return any(factor is not number and factor.unsigned is number for factor in factors)


def _too_many(steps: int) -> str:
    return f"{format_count(abs(steps), 'step')} too {'many' if steps > 0 else 'few'}"
