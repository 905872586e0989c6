"""Numbers as people read them: a fraction only while it is readable, and never too few places."""

import math
from collections.abc import Sequence
from fractions import Fraction

Number = Fraction | int | float  # floats are ±inf, nan ("undefined") and inexact results

_READABLE = 1000  # the largest denominator worth showing
HANDY = 100  # the largest denominator that anyone would rather calculate with
_LONGEST = 10**30  # from here on, scientific notation
_SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def is_finite(value: Number) -> bool:
    """Whether the number is neither infinite nor undefined."""
    return not isinstance(value, float) or math.isfinite(value)


def _ratio(value: Number) -> tuple[int, int]:
    """A finite number's numerator and denominator, which are far quicker to work with than it."""
    if isinstance(value, float):
        return value.as_integer_ratio()
    return int(value.numerator), int(value.denominator)  # numpy's whole numbers would overflow


def shifted(value: Number, places: int) -> tuple[int, int]:
    """A numerator and a denominator for the finite number times ten to this power."""
    top, bottom = _ratio(value)
    return (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)


def _exponent(value: Number) -> int:
    """The power of ten of the leading digit."""
    top, bottom = _ratio(value)
    exponent = math.floor(math.log10(abs(top)) - math.log10(bottom)) + 1  # or up to two too many
    while _is_under_one(*shifted(value, -exponent)):
        exponent -= 1
    return exponent


def _is_under_one(top: int, bottom: int) -> bool:
    return 0 < abs(top) < bottom


def places_for(value: Number) -> int:
    """The decimal places to show: two, or more where three significant digits need them."""
    return 2 - _exponent(value) if is_finite(value) and _is_under_one(*_ratio(value)) else 2


def rounded(value: Number, places: int) -> Fraction:
    """The number rounded as by hand, with halves going away from zero."""
    return _in_units(value, places) * Fraction(10) ** -places


def _in_units(value: Number, places: int) -> int:
    """The rounded number, as a count of units of its last place."""
    top, bottom = shifted(value, places)
    units = (2 * abs(top) + bottom) // (2 * bottom)
    return units if top >= 0 else -units


def format_fixed(value: Number, places: int) -> str:
    """The number with exactly this many places: `24.09`, `−3.00`, `∞`."""
    if not is_finite(value):
        if math.isnan(value):
            return "undefined"
        return "∞" if value > 0 else "−∞"
    top, bottom = _ratio(value)
    if top and (abs(top) >= _LONGEST * bottom or places > 30):
        exponent = _exponent(value)
        digits = min(max(places + exponent, 0), 400)
        return f"{_digits(Fraction(value) / Fraction(10) ** exponent, digits)}e{exponent}"
    return _digits(value, min(places, 30))


def _digits(value: Number, places: int) -> str:
    steps = _in_units(value, places)
    digits = str(abs(steps)).zfill(places + 1)
    point = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"−{point}" if steps < 0 else point


def format_in_full(value: Number, most: int) -> str | None:
    """The number as an exact decimal, or None if that takes more than `most` places."""
    if not is_finite(value):
        return format_fixed(value, 0)
    _, denominator = _ratio(value)
    if 10**most % denominator:
        return None
    needed = next(places for places in range(most + 1) if 10**places % denominator == 0)
    return format_fixed(value, needed)


def format_fraction(value: Number, largest: int = _READABLE) -> str | None:
    """The number as `265/11`, or None if it is inexact or too large to read that way."""
    if isinstance(value, float) or value.denominator > largest or max(value, -value) > 10**6:
        return None
    return str(value).replace("-", "−")


def format_short(value: Number, places: int | None = None) -> str:
    """The number for a table or a calculation: exact where that is short, else rounded."""
    places = max(places or 0, places_for(value))
    return format_in_full(value, max(places, 4)) or format_fixed(value, places)


def format_input(value: Number) -> str:
    """The number as a problem's own data: not rounded, if that can be helped."""
    if isinstance(value, float) and math.isfinite(value):  # a large model's 0.9 is still 0.9
        return format_in_full(Fraction(repr(float(value))), 8) or format_short(value, 6)
    return format_in_full(value, 8) or format_fraction(value, 10**4) or format_short(value, 6)


def format_signed(value: Number) -> str:
    """The number as text, with a + if it is positive."""
    return f"+{format_input(value)}" if value > 0 else format_input(value)


def format_result(value: Number, places: int | None = None) -> str:
    """The number as a result: `0.6464`, `265/11 ≈ 24.09`, or with no fraction `≈ 0.705`."""
    places = max(places or 0, places_for(value))
    if exact := format_in_full(value, max(places, 6)):
        return exact
    fraction = format_fraction(value, _READABLE if -1 < value < 1 else HANDY)
    return f"{fraction or ''} ≈ {format_fixed(value, places)}".lstrip()


def equals_sign(result: str) -> str:
    """What goes before a result: `= `, or nothing if it brings its own sign, as `≈ 0.848` does."""
    return "" if result.startswith("≈") else "= "


def equated(label: str, result: str) -> str:
    """The label and its result with one sign between them: `V = 0.5` or `V ≈ 0.848`."""
    return f"{label} {equals_sign(result)}{result}"


def format_json(value: Number) -> str:
    """The number for scripts: `265/11`, `2`, `inf`, `undefined`, or a decimal if inexact."""
    if isinstance(value, float):
        return "undefined" if math.isnan(value) else repr(float(value) + 0.0)
    if max(abs(value.numerator), value.denominator).bit_length() > 13_000:  # str stops at 4,300
        return format_fixed(value, max(20, places_for(value) + 17)).replace("−", "-")
    return str(value)


def subscript(number: int | str) -> str:
    """The whole number in subscript digits."""
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int | str) -> str:
    """The whole number in superscript digits."""
    return str(number).translate(_SUPERSCRIPTS)


def format_count(number: int, noun: str) -> str:
    """The number with its noun, singular or plural: `1 question`, `2 questions`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def format_series(items: Sequence[str]) -> str:
    """The items listed in words: `a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
