"""The work budget, which keeps a stranger's lesson or answer from taking too long.

Work is counted in units of about half a microsecond. It is never timed, so what is accepted on one
machine is accepted on all. Whoever is about to do work calls `spend`. Whoever wants to bound work
runs it inside `limit`. Limits nest, and with none in force, work is unlimited.

A long loop also says how far it has got, through `tracked`, to whoever has asked to be told.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from tui_mdp.errors import TutorError

DEFAULT_UNITS = 3_000_000  # for an expression that is given no budget
LESSON_UNITS = 2_500_000  # for a lesson with one set of numbers

Item = TypeVar("Item")
Listener = Callable[[str, int, int], None]  # given a label, the number done, and the total


class TooMuchWork(TutorError):
    """The error that a budget has run out."""


def _refuse() -> None:
    raise TooMuchWork("this takes too much work. Use smaller numbers or shorter lists.")


def _refuse_lesson() -> None:
    raise TooMuchWork(
        "by here, the lesson is over the limit of work. Use smaller numbers, models or "
        "lists, or split the lesson."
    )


@dataclass(eq=False, slots=True)
class Budget:
    """An allowance of work. Once it is overspent, every further `spend` calls `on_overrun`."""

    left: int = DEFAULT_UNITS
    on_overrun: Callable[[], None] = _refuse


_in_force: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())  # innermost first


def spend(units: int) -> None:
    """Charge work to every budget in force. The outermost that is overspent refuses it."""
    overspent = None
    for budget in _in_force.get():
        budget.left -= units
        if budget.left < 0:
            overspent = budget
    if overspent:
        overspent.on_overrun()


def limit(budget: Budget) -> AbstractContextManager[None]:
    """A context whose work is charged to this budget, once, and to those already in force."""
    outer = _in_force.get()
    return _Charging(outer if budget in outer else (budget, *outer))


def only(budget: Budget) -> AbstractContextManager[None]:
    """A context whose work is charged to this budget and to no other."""
    return _Charging((budget,))


class _Charging(AbstractContextManager[None]):
    """A context with these budgets in force. Every expression enters one, and a class is quick."""

    def __init__(self, budgets: tuple[Budget, ...]) -> None:
        self._budgets = budgets

    def __enter__(self) -> None:
        self._token = _in_force.set(self._budgets)

    def __exit__(self, *error: object) -> None:
        _in_force.reset(self._token)


@contextmanager
def lesson_limit() -> Iterator[Budget]:
    """A context that bounds all of a command's work on one lesson. It gives the budget."""
    budget = Budget(LESSON_UNITS, _refuse_lesson)
    with limit(budget):
        yield budget


@contextmanager
def optional_work() -> Iterator[bool]:
    """A context for work that can be done without. It gives whether there is room for it.

    Such work never uses up the last third of a lesson's allowance.
    """
    budgets, reserve = _in_force.get(), LESSON_UNITS // 3
    has_room = all(budget.left > reserve for budget in budgets)
    try:
        yield has_room
    finally:
        if has_room:
            for budget in budgets:
                budget.left = max(budget.left, reserve)


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def tracked(items: Sequence[Item], label: str) -> Iterator[Item]:
    """Yield the items, telling any listener how many are done. `label` is as in "Checking"."""
    for done, item in enumerate(items):
        if listener := _listener.get():
            listener(label, done, len(items))
        yield item


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """A context whose tracked loops tell this listener how far they have got."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
