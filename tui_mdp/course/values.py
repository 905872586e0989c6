"""Turning what an expression gave into the number or name that its place calls for."""

import math
from fractions import Fraction
from typing import Any

from tui_mdp.content.numbers import (
    format_input,
    format_json,
    format_result,
    format_short,
    is_finite,
)
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import describe, is_number
from tui_mdp.mdp.model import SUM_TOLERANCE, Number

MAX_DIGITS = 100  # above and below the line, in a model's numbers
_LONGEST = 10**MAX_DIGITS
_FLOAT_DIGITS = 15  # a decimal this long was printed from a float
_SIMPLE = 10**12  # the most numerator times denominator; past it, mere chance puts a fraction near


def as_value(value: Any, what: str) -> Number:
    """The value as a number, which may be infinite or as long as the solver made it."""
    if not is_number(value):
        raise TutorError(f"{what} must hold numbers, not {describe(value)}.")
    return value


def as_number(value: Any, what: str = "this") -> Number:
    """The value as a finite number within the limit of digits. `what` names it in errors."""
    if type(value) in (int, Fraction) and max(abs(value.numerator), value.denominator) <= _LONGEST:
        number: Number = value
        return number
    if not is_number(value):
        raise TutorError(f"{what} must be a number, not {describe(value)}.")
    if not is_finite(value):
        raise TutorError(f"{what} must be finite, not {format_input(value)}.")
    if not isinstance(value, float) or abs(value) > _LONGEST:
        raise TutorError(f"{what} is over the limit of {MAX_DIGITS} digits. Round it.")
    return value


def as_whole(value: Any, what: str, least: int = 0) -> int:
    """The value as a whole number, from `least` to 10⁹."""
    if (number := as_number(value, what)) % 1 or not least <= number <= 10**9:
        raise TutorError(
            f"{what} must be a whole number from {least} to 10^9, not {format_input(number)}."
        )
    return int(number)


def as_share(value: Any, what: str) -> Number:
    """The value as a number from 0 to 1."""
    if not 0 <= (number := as_number(value, what)) <= 1:
        message = f"{what} must be from 0 to 1, not {format_input(number)}."
        if 5 < number <= 100:
            share = number / Fraction(100)
            message += f" For {format_input(number)}%, write {format_input(share)}."
        raise TutorError(message)
    return number


def as_chance(value: Any, what: str) -> Number:
    """The value as a probability, reading a printed float as the fraction that it stands for."""
    return as_share(meant_chance(as_number(value, what)), what)


def meant_chance(chance: Number) -> Number:
    """The simple fraction that a printed float stands for, or else the probability as it is.

    Some fraction is near to any decimal. To take it would break the ties of decimals that add up.
    """
    if not (isinstance(chance, Fraction) and _is_long_decimal(chance)):
        return chance
    # The noise left by a subtraction is relative to 1, and that of a product to the product.
    for size in (Fraction(1), min(abs(chance), Fraction(1))):
        simple = chance.limit_denominator(math.isqrt(_SIMPLE // size))
        if simple and abs(simple - chance) * 10**_FLOAT_DIGITS < size:
            return simple
    return chance


def _is_long_decimal(chance: Fraction) -> bool:
    """Whether it is a decimal, has a float's digits, and is not a simple fraction already."""
    is_short = 10 ** (_FLOAT_DIGITS - 1) % chance.denominator == 0
    is_decimal = _LONGEST % chance.denominator == 0
    return is_decimal and not is_short and abs(chance.numerator) * chance.denominator > _SIMPLE


def as_name(value: Any) -> str:
    """The value as the name of a state or an action. The integer 1 and "1" are the same name."""
    if isinstance(value, str):
        return value
    if type(value) is int and value.bit_length() < 90:
        return str(value)
    if is_number(value):
        return format_input(value).replace("−", "-")
    if isinstance(value, list) and len(value) == 2 and all(map(is_number, value)):  # a grid's cell
        return ",".join(map(as_name, value))
    if isinstance(value, tuple) and value:  # tied actions: the first serves
        return as_name(value[0])
    raise TutorError(f"expected the name of a state or an action, not {describe(value)}.")


def summing_to_one(chances: list[Number], what: str) -> list[Number]:
    """The probabilities, rescaled if they miss 1 only as floats do. Any further off are refused."""
    total = sum(chances)
    if total == 1:
        return chances
    long = [each for each in chances if isinstance(each, Fraction) and _is_long_decimal(each)]
    if len(long) == 1 and long[0] > Fraction(1, 2) and abs(total - 1) * 10**_FLOAT_DIGITS < 1:
        # It was printed from what the others leave, and they are exact.
        return [each + 1 - total if each == long[0] else each for each in chances]
    if math.isclose(total, 1, abs_tol=SUM_TOLERANCE):
        return [chance / Fraction(total) for chance in chances]
    near = [Fraction(chance).limit_denominator(12) for chance in chances]
    mend = "Change them so that they sum to 1."
    if sum(near) == 1 and math.isclose(total, 1, abs_tol=0.05):
        meant = {
            f'"{fraction}" for {format_short(chance)}'
            for fraction, chance in zip(near, chances, strict=True)
            if fraction != chance
        }
        mend = f"Write {' and '.join(sorted(meant))}."
    raise TutorError(f"{what} sum to {format_exact_and_decimal(total)}, not 1. {mend}")


def format_exact_and_decimal(value: Number, places: int | None = None) -> str:
    """A number both exactly and as a decimal: `99/100 = 0.99`, `425/58 ≈ 7.33`."""
    exact, shown = format_json(value), format_result(value, places).replace("−", "-")
    if "/" not in exact or exact in shown or len(exact) > 40:
        return shown
    return f"{exact} {shown}" if shown[0] == "≈" else f"{exact} = {shown}"
