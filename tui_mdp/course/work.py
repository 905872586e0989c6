"""A limit on all the work of one command, over and above the limit on each expression."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tui_mdp.expr.evaluate import Budget
from tui_mdp.mdp.effort import metered

MAX_STEPS = 4_000_000

_whole: ContextVar[Budget | None] = ContextVar("whole", default=None)


@contextmanager
def bounded(steps: int = MAX_STEPS) -> Iterator[Budget]:
    """Everything done within, by expressions and solvers alike, shares this many steps."""
    token = _whole.set(budget := Budget(steps))
    try:
        with metered(budget.spend):
            yield budget
    finally:
        _whole.reset(token)


def charge(steps: int) -> None:
    if whole := _whole.get():
        whole.spend(steps)


class Share(Budget):
    """A budget whose spending counts toward the command's limit as well."""

    def __init__(self, of: Budget | None = None) -> None:
        self.own: Budget = of.own if isinstance(of, Share) else of or Budget()
        super().__init__(self.own.left)

    def spend(self, steps: int) -> None:
        charge(steps)
        self.own.spend(steps)
        self.left = self.own.left
