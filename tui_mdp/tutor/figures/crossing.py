"""The plot of two plans' Q-values against the number that varies."""

import math
from collections.abc import Sequence
from fractions import Fraction

from tui_mdp.content.charts import Plot, Series
from tui_mdp.mdp.linear.chain import Imprecise
from tui_mdp.mdp.model import MDP
from tui_mdp.mdp.planning.meeting import Breakpoint, Plan

_MOST_STEPS = 25  # between the plot's ends
_MOST_HALVINGS = 4  # of the range
_LARGEST_RATIO = 10  # of the values at the ends to those at the crossing
_NEGLIGIBLE = 1e-6  # beside values that meet below this, any others are large
_NEAR = 0.8  # of the way from the point to a discount of 1, where values may grow without end


def crossing_plot(point: Breakpoint, names: Sequence[str], symbol: str) -> Plot:
    """A plot with a named line for each of the point's plans, at round values of the number."""
    assert point.plans
    search, (low, high) = point.search, _range_to_show(point)
    power = Fraction(10) ** math.floor(math.log10((high - low) / _MOST_STEPS))
    unit = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= _MOST_STEPS)
    first, last = math.ceil(low / unit - 1e-3), math.floor(high / unit + 1e-3)
    models = [
        search.floats_at(min(max(float(n * unit), low), high)) for n in range(first, last + 1)
    ]
    series = [
        Series(name, [_finite_value(plan, mdp) for mdp in models])
        for name, plan in zip(names, point.plans, strict=True)
    ]
    return Plot("Where they meet", series, symbol, first, unit=unit)


def _range_to_show(point: Breakpoint) -> tuple[float, float]:
    """The range that was searched, halved while its ends have far larger values than the point."""
    search, at = point.search, float(point.value)

    def size(x: float) -> float:
        return max(abs(_finite_value(plan, search.floats_at(x))) for plan in point.plans or ())

    low, high, crossing = float(search.first), float(search.last), size(at)
    if point.varies_discount:
        low, high = max(low, at - 4 * (1 - at)), min(high, at + _NEAR * (1 - at))
    for _ in range(_MOST_HALVINGS):
        if crossing < _NEGLIGIBLE or not max(size(low), size(high)) > _LARGEST_RATIO * crossing:
            break
        low, high = (low + at) / 2, (high + at) / 2
    return low, high


def _finite_value(plan: Plan, mdp: MDP) -> float:
    """The plan's value in the model, or NaN where there is none to draw."""
    try:
        value = float(plan.value_in(mdp))
    except Imprecise:
        return math.nan
    return value if math.isfinite(value) else math.nan
