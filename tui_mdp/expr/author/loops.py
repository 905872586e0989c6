"""The `for` and `if` clauses of a comprehension, at run time."""

from collections.abc import Iterator, Sequence
from typing import Any

from tui_mdp.expr.author.operators import members
from tui_mdp.expr.author.scope import Code, Scope
from tui_mdp.expr.values import ExpressionError
from tui_mdp.immutable import immutable
from tui_mdp.work import spend

Target = int | list["Target"]  # a variable's slot, or the targets that an item is unpacked into


@immutable
class Loop:
    """One `for`, with its conditions and the price of a turn."""

    target: Target
    values: Code
    conditions: list[Code]
    steps: int


def turns(loops: Sequence[Loop], scope: Scope) -> Iterator[None]:
    """Set the variables to each combination that meets the conditions, pausing at each."""
    loop, inner = loops[0], loops[1:]
    values = members(loop.values(scope))
    spend(3 + loop.steps * len(values))
    for value in values:
        _assign(loop.target, value, scope)
        if loop.conditions and not all(condition(scope) for condition in loop.conditions):
            continue
        if inner:
            yield from turns(inner, scope)
        else:
            yield


def _assign(target: Target, value: Any, scope: Scope) -> None:
    """Set a loop's variable to the value, or unpack the value into several."""
    if isinstance(target, int):
        scope.variables[target] = value
        return
    items = members(value)
    if len(items) != len(target):
        raise ExpressionError(f"a list of length {len(items)} cannot fill {len(target)} names.")
    spend(3 + len(target))
    for part, item in zip(target, items, strict=True):
        _assign(part, item, scope)
