"""How far rounding on the way could move the result of a calculation."""

from contextlib import suppress

from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Extreme, Negative, Quantity, Subtotal
from tui_mdp.expr.tree_value import value_from
from tui_mdp.tutor.diagnosis.pieces import Piece, decimals_in
from tui_mdp.tutor.diagnosis.precision import denoised

_MOST_SHARE = 0.05  # of the result; a number that is further off is not called close
_MOST_CARRIED = 8
_SHORT_DATA = 4  # a problem's own number with so few decimals is copied in full


def rounding_reach(whole: Piece, decimals: int) -> float:
    """The most that the result moves if every number on the way is rounded to so many decimals."""
    return min(_error(whole, decimals), _MOST_SHARE * abs(whole.value))


def decimals_to_carry(whole: Piece, places: int) -> int:
    """The fewest decimals to keep on the way, for a result that is right to so many places."""
    enough = (n for n in range(places, _MOST_CARRIED) if _error(whole, n) < 10.0**-places)
    return next(enough, _MOST_CARRIED)


def _error(piece: Piece, decimals: int) -> float:
    """How far off the piece can be: what its parts bring in, and then its own rounding."""
    own = float(abs(denoised(round(piece.value, decimals) - piece.value)))
    if isinstance(piece.node, Quantity) and piece.node.is_given:
        is_copied = piece.node.text and decimals_in(piece.value) <= _SHORT_DATA
        return 0 if is_copied else own
    errors = [_error(part, decimals) for part in piece.parts]
    if not errors:
        return own
    if isinstance(piece.node, Quantity | Subtotal | Negative | Extreme):
        return max(errors)
    if not any(errors):
        return own
    values = [part.value for part in piece.parts]
    total = 10.0**-decimals / 2
    for index, error in enumerate(errors):
        moved = [*values[:index], values[index] - error, *values[index + 1 :]]
        with suppress(TutorError):
            total += abs(float(value_from(piece.node, moved)) - piece.value)
    return total
