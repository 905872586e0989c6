"""The scales and numbers of pictures, which every medium shares."""

import math
from collections.abc import Iterable

from tui_mdp.content.charts import Bar, BarChart
from tui_mdp.content.numbers import places_for
from tui_mdp.immutable import immutable

_MOST_PLACES = 4


def value_text(value: str | float, places: int = 2) -> str:
    """A picture's value as text: to this many places, or as 1e7 or ∞ if it is that large."""
    if isinstance(value, str):
        return value
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "?")
    if abs(value) >= 1e7:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e").replace("-", "−")
    return f"{value:z.{places}f}".replace("-", "−")


def common_places(numbers: Iterable[float]) -> int:
    """The decimal places for numbers that are shown together: two, or more if all are small."""
    largest = max(map(abs, filter(math.isfinite, numbers)), default=0)
    return min(places_for(largest), _MOST_PLACES)


def bar_text(bar: Bar) -> str:
    """The text beside a bar: its own if it has any, and otherwise its value."""
    return bar.text or value_text(bar.value)


@immutable
class Scale:
    """A range of values that is spread along a length."""

    low: float
    high: float

    def share(self, value: float) -> float:
        """How far along the value lies, from 0 to 1. Values beyond an end lie at it."""
        return max(0, min((value / 2 - self.low / 2) / (self.high / 2 - self.low / 2), 1))


def bar_scale(chart: BarChart) -> Scale:
    """The scale that holds zero, the chart's own range, and its finite values and references."""
    values = [value for bar in chart.bars for value in (bar.value, bar.reference or 0)]
    values = [0, chart.low, chart.high, *filter(math.isfinite, values)]
    return Scale(min(values), max(values)) if any(values) else Scale(0, 1)
