"""A plot's axes, with ticks at round numbers, and its series as points between them."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from tui_mdp.content.charts import Plot, Series
from tui_mdp.immutable import immutable
from tui_mdp.render.scales import Scale

MARKERS = ("●", "○", "✕", "■")  # by which series are told apart without colour
Point = tuple[float, float]  # how far along each axis, from 0 to 1
_LOG_FLOOR = -6  # on a log scale, whatever is below this power of ten is drawn at it
_LARGEST = 1e300
_ROUND = (1, 2, 5)
_FINE = (1, 1.5, 2, 3, 4, 5, 6, 8)  # for an axis so short that a round step could waste half of it
_FEW_TICKS = 3


@immutable
class Axis:
    """A scale, and the values along it that are labelled."""

    scale: Scale  # of the values, or on a log axis of their logarithms
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def share(self, value: float) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return self.scale.share(_power(value) if self.log else value)


def _power(value: float) -> float:
    return math.log10(max(value, 10.0**_LOG_FLOOR))


def x_axis(plot: Plot, most_ticks: int) -> Axis:
    """The axis from the first x to the last, both of which are labelled."""
    longest = max((len(series.values) for series in plot.series), default=0)
    last = max(plot.first + longest - 1, plot.last, plot.first + 1)
    step = int(next(s for s in _round_steps(1) if (last - plot.first) / s <= most_ticks))
    inner = range(math.ceil(plot.first / step + 0.5) * step, last - step // 2, step)
    return Axis(Scale(plot.first, last), [(x, plot.x_label(x)) for x in (plot.first, *inner, last)])


def y_axis(plot: Plot, most_ticks: int, steps: int = 0) -> Axis:
    """The axis between round numbers that holds every value. An infinity has a tick of its own.

    Where it is drawn in so many `steps`, such as a terminal's rows, each tick falls on one.
    """
    values = [value for series in plot.series for value in series.values]
    finite = list(filter(math.isfinite, values))
    middle = 1 if plot.log else 0  # of an axis that has no values yet
    low = min(finite, default=middle) if plot.low is None else plot.low
    high = max(finite, default=middle) if plot.high is None else plot.high
    low, high = (
        (_power(low), _power(high)) if plot.log else (max(low, -_LARGEST), min(high, _LARGEST))
    )
    if not (finite or plot.log) and low == high:
        high += 1
    if high - low <= max(1e-5 * abs(high), 1 / _LARGEST):
        low, high = low - (abs(low) / 2 if abs(low) > 1e-9 else 1), high + (abs(high) / 2 or 1)
    origin = 0  # ticks are whole steps from this
    if plot.log and low <= _LOG_FLOOR:
        low = origin = _LOG_FLOOR
    below, above = values.count(-math.inf) > 0, values.count(math.inf) > 0
    digits = _FINE if most_ticks <= _FEW_TICKS else _ROUND
    for step in count(1) if plot.log else _round_steps((high - low) / 10, digits):
        first = math.floor((low - origin) / step + 1e-9)
        last = max(math.ceil((high - origin) / step - 1e-9), first + 1)
        if last - first <= max(most_ticks - 1 - below - above, 2):
            break
    marks = [origin + number * step for number in range(first, last + 1)]
    ticks = [_log_tick(mark) if plot.log else (mark, _label(mark)) for mark in marks]
    bottom, top = marks[0] - (step if below else 0), marks[-1] + (step if above else 0)
    gaps = round((top - bottom) / step)
    if steps >= gaps and not above:
        top = bottom + step * steps / (steps // gaps)
    ticks += [(-math.inf, "−∞")] if below else []
    ticks += [(math.inf, "∞")] if above else []
    return Axis(Scale(bottom, top), ticks, plot.log)


def _round_steps(least: float, digits: Sequence[float] = _ROUND) -> Iterator[float]:
    """These digits times each power of ten, from the power at or below `least`."""
    for power in count(math.floor(math.log10(least))):
        yield from (digit * 10.0**power for digit in digits)


def _log_tick(power: float) -> tuple[float, str]:
    value = 10.0 ** min(power, 300)
    return value, f"≤{_label(value)}" if power == _LOG_FLOOR else _label(value)


def _label(value: float) -> str:
    text = f"{value:z.7g}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def runs_of(series: Series, first: int, along: Axis, up: Axis, most: int) -> list[list[Point]]:
    """The series' unbroken runs of points.

    Where the axis holds more than `most` points, each that is kept stands for its neighbours: it
    is their mean, except at a run's ends.
    """
    stride = max(int((along.scale.high - along.scale.low) / most), 1)
    runs, x = [], first
    for is_missing, group in groupby(series.values, math.isnan):
        values = list(group)
        if not is_missing:
            points: list[tuple[float, float]] = [(x, values[0])]
            for start in range(1, len(values) - 1, stride):
                near = values[start : min(start + stride, len(values) - 1)]
                mean = sum(near) / len(near)
                points.append(
                    (x + start + (len(near) - 1) / 2, near[0] if math.isnan(mean) else mean)
                )
            points += [(x + len(values) - 1, values[-1])] if len(values) > 1 else []
            runs.append([(along.share(at), up.share(value)) for at, value in points])
        x += len(values)
    return runs
