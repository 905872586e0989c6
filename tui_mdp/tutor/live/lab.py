"""One algorithm or two, watched side by side, with their dials and their curves."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from tui_mdp.content.blocks import Block, Blocks, Panel, Paragraph, paragraph
from tui_mdp.content.charts import Plot, Series
from tui_mdp.content.numbers import format_input
from tui_mdp.errors import TutorError
from tui_mdp.expr.typed.answers import read_number
from tui_mdp.tutor.live.algorithms.algorithm import DIALS, Algorithm, Curve
from tui_mdp.tutor.live.live import MOVE, Live, Scene, Speed

MOST_UNITS = 20_000  # however often it is told to go on
_STYLES = ("accent", "value")  # of the first curve and the second
_SETTLING = 40  # points, after which a curve's wild beginning is left off the scale


class Lab(Live):
    """Algorithms that advance together. A setting on which they agree is a dial for both."""

    def __init__(self, algorithms: Sequence[Algorithm], random: Random) -> None:
        self.algorithms, self._random = algorithms, random
        units = dict.fromkeys(each.unit for each in algorithms)
        self.unit, self._units = " or ".join(units), " or ".join(f"{unit}s" for unit in units)
        if any(each.has_moves for each in algorithms):
            speeds = [Speed(4, MOVE), Speed(20, MOVE)]
            speeds += [Speed(rate, self.unit) for rate in (2, 10, 50, 200)]
            super().__init__(speeds, speeds[4 if algorithms[0].length >= 300 else 3])
        elif any(each.has_short_units for each in algorithms):
            speeds = [Speed(rate, self.unit) for rate in (2, 10, 50, 200)]
            super().__init__(speeds, speeds[2])
        else:
            speeds = [Speed(rate, self.unit) for rate in (1, 2, 5, 20)]
            super().__init__(speeds, speeds[2 if "sweep" in units else 0])
        found = {
            name: {each.settings[name] for each in algorithms if name in each.settings}
            for name in DIALS
        }
        self.dials = {name: min(values) for name, values in found.items() if len(values) == 1}
        self.titles = [self._title(each) for each in algorithms]
        self.again()

    def _title(self, algorithm: Algorithm) -> str:
        """Return its name, with whatever tells it from the other one."""
        words = [algorithm.title]
        if len({each.model.name for each in self.algorithms}) > 1:
            words.append(algorithm.model.name)
        for name, value in algorithm.settings.items():
            if name not in self.dials:
                words.append(f"{DIALS[name].symbol} = {format_input(value)}")
        return ", ".join(words)

    def again(self) -> None:
        seed = self._random.random()
        for algorithm in self.algorithms:
            algorithm.begin(Random(seed))
        self._put_off_stops()

    def _put_off_stops(self) -> None:
        """Set the count at which each algorithm pauses, a whole length from where it is."""
        self._stops = [min(each.count + each.length, MOST_UNITS) for each in self.algorithms]

    def _working(self) -> list[Algorithm]:
        pairs = zip(self.algorithms, self._stops, strict=True)
        return [each for each, stop in pairs if each.count < stop and not each.is_settled]

    @property
    def is_finished(self) -> bool:
        return not self._working()

    @property
    def can_go_on(self) -> bool:
        return any(each.count < MOST_UNITS and not each.is_settled for each in self.algorithms)

    def resume(self) -> None:
        if self.is_finished:
            self._put_off_stops()

    def advance(self, by_move: bool = False) -> int:
        return sum(algorithm.advance(by_move) for algorithm in self._working())

    @property
    def status(self) -> str:
        furthest = max(self.algorithms, key=lambda each: each.count)
        goal = f" of {max(self._stops):,}" if furthest.runs_to_length else ""
        return f"{furthest.unit} {furthest.count:,}{goal}"

    def set_dial(self, name: str, value: float) -> None:
        """Give a setting this value in each algorithm that has it. What they know is kept.

        Planners that had stopped run on at once, so that what they show follows the dial.
        """
        low, *_, high = DIALS[name].stops
        if not low <= value <= high:
            raise TutorError(f"{name} must be from {low} to {high}.")
        follows = self.is_finished and not any(each.runs_to_length for each in self.algorithms)
        self.dials[name] = value
        for algorithm in self.algorithms:
            if name in algorithm.settings:
                algorithm.turn(name, float(value))
        if follows:
            self._put_off_stops()
            self.run(MOST_UNITS)

    def turn_dial(self, name: str, by: int) -> None:
        """Move a dial to its next stop up (1) or down (−1)."""
        beyond = [stop for stop in DIALS[name].stops if (stop - self.dials[name]) * by > 0]
        if beyond:
            self.set_dial(name, beyond[0 if by > 0 else -1])

    def dial_position(self, name: str) -> float:
        """Return where a dial stands among its stops, from 0 to 1."""
        stops = DIALS[name].stops
        return sum(stop < self.dials[name] for stop in stops) / (len(stops) - 1)

    def scene(self) -> Scene:
        panels = [
            Panel(title, [*each.picture(), Paragraph(each.summary())])
            for title, each in zip(self.titles, self.algorithms, strict=True)
        ]
        return Scene(panels, plots=self._plots())

    @property
    def has_plot(self) -> bool:
        """Whether any algorithm shows its curve."""
        return any(each.shows_curve for each in self.algorithms)

    def _plots(self) -> list[Plot]:
        groups: dict[str, list[tuple[Curve, Series]]] = {}
        for title, algorithm, style in zip(self.titles, self.algorithms, _STYLES, strict=False):
            if not algorithm.shows_curve:
                continue
            curve = algorithm.curve()
            series = Series(title, list(curve.values), style=style)
            groups.setdefault(curve.title, []).append((curve, series))
        last = max(self._stops) if self.algorithms[0].runs_to_length else 10
        plots = []
        for title, group in groups.items():
            levels = dict.fromkeys(curve.level for curve, _ in group if curve.level)
            lines = [Series(name, [value], "level", "muted") for name, value in levels]
            lines += [series for _, series in group]
            low, high = _range_once_settled(lines) if levels else (None, None)
            if group[0][0].log:
                low, high = _powers_of_ten_around(lines)
            plots.append(Plot(title, lines, self._units, 1, group[0][0].log, last, low, high))
        return plots

    def news(self) -> Blocks:
        pairs = zip(self.titles, self.algorithms, strict=True)
        dials = ", ".join(f"{name} {format_input(value)}" for name, value in self.dials.items())
        blocks: list[Block] = [paragraph(f"At {self.status}{dials and ', with '}{dials}.")]
        for title, each in pairs:
            blocks.append(paragraph(f"{title}. ", each.summary()))
            if not each.runs_to_length:  # a planner's summary says nothing of what it found
                blocks += each.picture()
        return blocks

    def obey(self, typed: str) -> bool:
        word, _, rest = typed.replace("=", " ").partition(" ")
        names = {spelt: name for name in self.dials for spelt in (name, DIALS[name].symbol)}
        word = word.lower().replace("gamma", "discount")
        if word not in names:
            return False
        if not rest.strip():
            raise TutorError(f"Put a number after it, as in {word} 0.5")
        self.set_dial(names[word], float(read_number(rest)))
        return True

    def commands(self) -> Mapping[str, str]:
        return {
            "run": "run until it stops",
            "step 5": f"go on by five {self._units}",
            **{f"{name} 0.5": f"set {DIALS[name].symbol}" for name in self.dials},
            "again": "forget what was learned",
        }


def _powers_of_ten_around(lines: Sequence[Series]) -> tuple[float | None, float | None]:
    """The ends of a logarithmic scale that just holds these lines."""
    values = [value for each in lines for value in each.values if math.isfinite(value)]
    if not any(values):
        return None, None
    low = 10.0 ** math.floor(math.log10(min(values))) if min(values) else 0
    return low, 10.0 ** (math.floor(math.log10(max(values))) + 1)


def _range_once_settled(lines: Sequence[Series]) -> tuple[float | None, float | None]:
    """The ends of a scale that leave off a wild beginning. None is an end that needs no fixing."""
    every = [value for each in lines for value in each.values if math.isfinite(value)]
    late = [value for each in lines for value in each.values[len(each.values) // 4 :]]
    if len(every) < _SETTLING or not (spread := max(late) - min(late)):
        return None, None
    low, high = min(late) - spread / 5, max(late) + spread / 5
    return low if min(every) < low else None, high if max(every) > high else None
