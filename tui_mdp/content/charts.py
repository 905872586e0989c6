"""The blocks that picture numbers: plots, bar charts and trends."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from tui_mdp.content.numbers import format_input
from tui_mdp.immutable import immutable


@immutable
class Series:
    """The values of one quantity in a plot. A `level` is one value that holds for every x."""

    name: str
    values: Sequence[float]  # at x = first, first + 1, …; nan where there is none
    shape: Literal["line", "level"] = "line"
    style: str = ""


@immutable
class Plot:
    """Series of values against a whole number x, such as the sweep or the episode."""

    title: str
    series: Sequence[Series]  # later ones are drawn on top
    x_name: str
    first: int = 0  # the first x
    log: bool = False  # whether the values are on a logarithmic scale
    last: int = 0  # the x axis reaches at least this far, so that it is still while series grow
    low: float | None = None  # a fixed end of the y axis; values beyond it are drawn at it
    high: float | None = None
    unit: Fraction | int = 1  # what one step of x stands for, where it is labelled

    def x_label(self, x: int) -> str:
        """The number that an x stands for, as it is written."""
        return f"{x:,}" if self.unit == 1 else format_input(x * self.unit)


@immutable
class Bar:
    """One item of a bar chart, such as a state's chance or an arm's estimate."""

    label: str
    value: float
    text: str = ""  # the value as it is to be written, if not as a short decimal
    reference: float | None = None  # a value to hold it against, such as the true mean
    note: str = ""  # such as "12 pulls"
    selected: bool = False


@immutable
class BarChart:
    """Labelled bars on one scale, which includes zero."""

    bars: Sequence[Bar]
    style: str = "value"
    reference_name: str = "reference"
    low: float = 0  # the scale reaches at least this far each way, so that it can stay still
    high: float = 0


@immutable
class Trend:
    """A series of sizes to be taken in at a glance, and a summary that can stand in for them."""

    caption: str
    sizes: Sequence[float]
    summary: str = ""
