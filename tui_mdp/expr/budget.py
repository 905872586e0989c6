"""The limits that keep a stranger's expression quick and small.

Work is counted in steps of about half a microsecond, not timed, so an expression that is accepted
on one machine is accepted on all. Whatever takes memory is charged too, before it is built.
"""

from fractions import Fraction
from typing import Any

from tui_mdp.expr.values import ExpressionError, Worked

DEFAULT_STEPS = 3_000_000
MAX_SOURCE = 100_000  # characters in an expression
MAX_NESTING = 150  # levels in an expression or in its value
MAX_DIGITS = 20_000  # in a numerator or a denominator
MAX_ITEMS = 1_000_000  # in one list or text


class TooMuchWork(ExpressionError):
    """The budget has run out."""


class Budget:
    """An allowance of work, which any number of evaluations and host functions can share."""

    def __init__(self, steps: int = DEFAULT_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Pay for work, or refuse it."""
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork("this takes too much work. Use smaller numbers or shorter lists.")


def bits(number: int | Fraction | float) -> int:
    """How long a number is."""
    if isinstance(number, float):
        return 64
    return number.numerator.bit_length() + number.denominator.bit_length()


def long_arithmetic(size: int) -> int:
    """The steps for one operation on so many bits: division and cancelling are quadratic."""
    return (size >> 6) + (size >> 10) ** 2


def reserve(items: int, budget: Budget) -> None:
    """Pay for a new list or text of this length."""
    if items > MAX_ITEMS:
        raise TooMuchWork(f"a list or text can have at most {MAX_ITEMS:,} items.")
    budget.spend(1 + items // 2)


def weigh(value: Any, budget: Budget) -> None:
    """Pay for one visit to every part of a value, however often the parts are shared."""
    level = [value]
    for _ in range(MAX_NESTING):
        below: list[Any] = []
        steps = 1
        for item in level:
            if type(item) is int:
                steps += item.bit_length() >> 6
            elif isinstance(item, str):
                steps += len(item) >> 4
            elif isinstance(item, (list, tuple)):
                budget.spend(1 + len(item) // 2)
                below += item
            elif isinstance(item, dict):
                budget.spend(3 + 2 * len(item))
                below += [*item, *item.values()]
            elif isinstance(item, Worked):
                steps += 1
                below.append(item.value)
            else:
                steps += 2 + (bits(item) >> 6 if type(item) is Fraction else 0)
        budget.spend(steps)
        if not below:
            return
        level = below
    raise ExpressionError(f"lists and tables can be nested at most {MAX_NESTING} deep.")
