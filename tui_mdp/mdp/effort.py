"""Lets a caller bound or cancel the solvers' work, without the algorithms passing a budget round.

A step is about a microsecond. With no meter installed, work is unlimited.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_meter: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)


def spend(steps: float) -> None:
    """Report work that is about to be done. The meter may raise to stop it."""
    if meter := _meter.get():
        meter(int(steps) + 1)


def cost(bits: int, other: int | None = None) -> float:
    """The steps that a product and a gcd take, of two numbers this long or of these lengths."""
    return 0.3 + bits / 500 + bits * (bits if other is None else other) / 900**2


def length(number: object) -> int:
    """The bits of a fraction's denominator, which is what grows; 1 for any other number."""
    return int(getattr(number, "denominator", 1)).bit_length()


@contextmanager
def metered(meter: Callable[[int], None]) -> Iterator[None]:
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)
