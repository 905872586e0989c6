"""Finds a subtraction that is the wrong way round, in a calculation with one more error."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tui_mdp.expr.tree import Negative, Sum
from tui_mdp.expr.values import ExpressionError
from tui_mdp.tutor.diagnosis.comparing import closest
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.pieces import Piece
from tui_mdp.tutor.diagnosis.repairs import value_with
from tui_mdp.tutor.diagnosis.terms import Factor


def reversal(typed: Piece, forms: Sequence[Piece], found: Comparison) -> Comparison | None:
    """The comparison that blames one subtraction for the signs that `found` blames singly."""
    signs = [each for each in found.differences if each.kind is Kind.SIGN]
    is_strained = len(found.errors) > 2 or any(each.is_signed_as_wanted for each in signs)
    mine = next(filter(_is_subtraction, typed.everything), None)
    if not (mine and signs and is_strained and any(map(_is_subtraction, forms[0].everything))):
        return None
    with suppress(ExpressionError):
        turned = closest(_negating(typed, mine), forms[:1])
        if len(turned.errors) == 1 and turned.is_convincing and turned.is_complete:
            reverse = Difference(Kind.REVERSED, (Factor(mine.parts[1].unsigned),))
            return Comparison([reverse, *turned.differences], turned.agreeing, turned.rounded)
    return None


def _is_subtraction(piece: Piece) -> bool:
    """Whether it has the form a − b, and is not 1 − x."""
    signs = [isinstance(part.node, Negative) for part in piece.parts]
    return isinstance(piece.node, Sum) and signs == [False, True] and not piece.is_complement


def _negating(whole: Piece, part: Piece) -> Piece:
    """The calculation with a minus before this part of it."""
    if whole is part:
        return Piece(Negative(part.node, span=part.node.span), -part.value, (part,))
    if part not in whole.everything:
        return whole
    parts = tuple(_negating(each, part) for each in whole.parts)
    return replace(whole, parts=parts, value=value_with(whole, {part: -part.value}))
