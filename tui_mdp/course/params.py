"""A lesson's parameters: their values, and drawing fresh ones."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from tui_mdp.course.schema import ParamSpec
from tui_mdp.course.validation import Source
from tui_mdp.course.values import as_number
from tui_mdp.course.work import Share
from tui_mdp.errors import TutorError
from tui_mdp.expr.evaluate import evaluate, free_names
from tui_mdp.text.numbers import Number, machine

Item = TypeVar("Item")
Draw = Mapping[str, str]  # an expression for each parameter that is not at its default


def bind_params(source: Source, fixed: Mapping[str, Any], draw: Draw) -> dict[str, Any]:
    """Every parameter's value. Later ones follow from earlier ones, fixed or drawn."""
    values, budget = dict(fixed), Share()
    for name, param in source.spec.params.items():
        if name not in fixed:
            default = param.default if isinstance(param, ParamSpec) else param
            with source.document.at("params", name):
                values[name] = evaluate(draw.get(name, default), values, budget)
    return values


def varying(source: Source) -> dict[str, ParamSpec]:
    params = source.spec.params.items()
    return {n: p for n, p in params if isinstance(p, ParamSpec) and (p.choices or p.range)}


def pick(random: Random, count: int) -> int:
    """An index below count. Only `random()` is promised to be the same in every Python."""
    return int(random.random() * count)


def shuffled(random: Random, items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda _: random.random())


def draw_params(source: Source, random: Random) -> dict[str, str]:
    draw: dict[str, str] = {}
    for name, param in varying(source).items():
        if param.choices:
            draw[name] = param.choices[pick(random, len(param.choices))]
        elif param.range:
            with source.document.at("params", name, "range"):
                worded = any(map(free_names, (*param.range, param.step)))
                low, high, step = spacing(param, bind_params(source, {}, draw) if worded else {})
            draw[name] = machine(low + step * pick(random, int((high - low) // step) + 1))
    return draw


def spacing(param: ParamSpec, values: Mapping[str, Any]) -> tuple[Number, Number, Number]:
    """A range's lowest value, its highest and its step."""
    sources = (*(param.range or ()), param.step)
    low, high, step = (as_number(evaluate(source, values, Share())) for source in sources)
    if step <= 0 or high < low:
        raise TutorError("write range = [lowest, highest], with a step above 0.")
    if "step" not in param.model_fields_set and (low % 1 or high % 1 or (low, high) == (0, 1)):
        step = (high - low) / Fraction(10) or 1
    return low, high, step
