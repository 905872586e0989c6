"""The grading rule for numbers."""

from fractions import Fraction
from math import isnan

from tui_mdp.content.numbers import is_finite, places_for, rounded, shifted
from tui_mdp.mdp.model import Number

_NOISE = 1e-9  # a key in floats this small is 0


def key_places(key: Number, decimals: int | None) -> int:
    """The decimals that an answer is marked to: the author's, or else enough for the key's size."""
    return decimals if decimals is not None else places_for(denoised(key))


def denoised(key: Number) -> Number:
    """The number, or 0 if it is a float that differs from 0 only by noise."""
    return 0 if isinstance(key, float) and abs(key) < _NOISE else key


def _units(answer: Number, key: Number, places: int) -> Fraction:
    """How far apart two finite numbers are, in units of the last place."""
    (a, b), (c, d) = shifted(answer, places), shifted(key, places)
    return Fraction(abs(a * d - c * b), b * d)


def agrees(answer: Number, key: Number, places: int) -> bool:
    """Whether they are under one unit of the last place apart, as rounding or cutting short is."""
    if is_finite(answer) and is_finite(key):
        return _units(answer, key, places) < 1
    return answer == key or (
        not is_finite(answer) and not is_finite(key) and isnan(answer) and isnan(key)
    )


def is_whole(key: Number) -> bool:
    """Whether the key is a whole number, but for the noise of floats."""
    return is_finite(key) and denoised(key - round(key)) == 0


def is_right(answer: Number, key: Number, decimals: int | None) -> bool:
    """Whether the answer is the key, to the places asked for.

    A whole key with no decimals needs that very number. So does a key of 0 with no stated
    precision, as it has no significant digits.
    """
    if decimals == 0 and is_whole(key):
        return is_whole(answer) and round(answer) == round(key)
    if decimals is None and denoised(key) == 0:
        return denoised(answer) == 0
    return agrees(answer, key, key_places(key, decimals))


def is_near(answer: Number, key: Number, places: int) -> bool:
    """Whether it is within five units of the key, or is the key rounded too far, by under 5%."""
    if not (is_finite(answer) and is_finite(key)):
        return False
    if _units(answer, key, places) <= 5:
        return True
    close = _units(answer, key, 0) <= abs(Fraction(key)) / 20
    return close and any(answer == rounded(key, fewer) for fewer in range(-12, places))
