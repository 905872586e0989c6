"""Evaluate an author's expression: Python's syntax, exact numbers, bounded work and no I/O."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tui_mdp.expr.author.compiler import Compiler
from tui_mdp.expr.author.scope import Code, Scope
from tui_mdp.expr.author.source import TOO_DEEP, Source
from tui_mdp.expr.limits import weigh
from tui_mdp.expr.values import ExpressionError, shorten
from tui_mdp.immutable import immutable
from tui_mdp.work import DEFAULT_UNITS, Budget, limit, only, spend

_UNITS_PER_CHARACTER = 3


@immutable
class _Program:
    code: Code
    free: frozenset[str]
    units: int  # charged on every run, so that what is accepted does not depend on the cache


@lru_cache(maxsize=2048)
def _compile(text: str) -> _Program:
    """The program for an expression, with the names that it needs and what compiling cost."""
    source, budget = Source(text), Budget()
    compiler = Compiler(source)
    try:
        with only(budget):
            code = compiler.code(source.tree)
    except RecursionError:
        raise ExpressionError(TOO_DEEP) from None
    units = DEFAULT_UNITS - budget.left + _UNITS_PER_CHARACTER * len(text)
    return _Program(code, frozenset(compiler.free), units)


def evaluate(source: str, names: Mapping[str, Any], budget: Budget | None = None) -> Any:
    """The expression's value, which may contain `Worked`. Callables in `names` are functions.

    The work is charged to `budget`, as well as to any budgets in force.
    """
    program = _compile(source)
    try:
        with limit(budget or Budget()):
            spend(program.units)
            value = program.code(Scope(names))
            weigh(value)  # shared lists are cheap to build, but the caller will walk them
    except RecursionError:
        raise ExpressionError(TOO_DEEP) from None
    except (ArithmeticError, MemoryError, TypeError, ValueError) as error:  # from a host's function
        raise ExpressionError(f"cannot work out `{shorten(source)}`: {error}.") from error
    return value


def free_names(source: str) -> frozenset[str]:
    """The names and functions that it reads from outside, leaving out the built-in ones."""
    return _compile(source).free
