"""What the app, line mode and paper need of anything that runs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tui_mdp.content.blocks import Blocks, Panel
from tui_mdp.content.charts import Plot
from tui_mdp.immutable import immutable

_LONGEST_FRAME = 0.25  # seconds; time beyond this is not made up for
_MOVES_A_FRAME = 1500  # the most work done between two frames, in moves or their like
_MOVES_A_COMMAND = 250_000


class Speed(NamedTuple):
    """How fast something runs. Its unit is also what one step is."""

    per_second: int
    unit: str  # such as "move" or "episode"


MOVE = "move"


@immutable
class Scene:
    """All that there is to see at one moment."""

    panels: Sequence[Panel]  # side by side
    notes: Blocks = ()
    plots: Sequence[Plot] = ()  # for where there is room
    log: Panel | None = None
    log_in_brief: Blocks = ()  # for where there is no room for the log


class Live(ABC):
    """A thing that runs, step by step, and gives blocks. It has no clock of its own."""

    def __init__(self, speeds: Sequence[Speed], first: Speed) -> None:
        self._speeds, self.speed = speeds, first
        self._owed = 0.0  # the part of a step that the time so far has paid for

    @property
    @abstractmethod
    def status(self) -> str:
        """How far it has got, such as `episode 12 of 500`."""

    @property
    @abstractmethod
    def is_finished(self) -> bool:
        """Whether it has come to a stop by itself."""

    @property
    @abstractmethod
    def can_go_on(self) -> bool:
        """Whether it has more to give, now or once it is resumed."""

    @abstractmethod
    def advance(self, by_move: bool = False) -> int:
        """Go on by a whole unit, or by one move, and return the work done, counted in moves."""

    @abstractmethod
    def resume(self) -> None:
        """Allow it to go on, if it is finished and has more to give."""

    @abstractmethod
    def again(self) -> None:
        """Begin again, with new luck."""

    @abstractmethod
    def scene(self) -> Scene:
        """Return what there is to see now."""

    @abstractmethod
    def news(self) -> Blocks:
        """Return how things stand, in a few words."""

    @abstractmethod
    def obey(self, typed: str) -> bool:
        """Carry out a typed command that is its own, and return whether it was one."""

    @abstractmethod
    def commands(self) -> Mapping[str, str]:
        """Return an example of each typed command, with what it does."""

    def step(self) -> None:
        """Go on by one unit of the speed that is set."""
        self.resume()
        if not self.is_finished:
            self.advance(self.speed.unit == MOVE)

    def run(self, units: int) -> None:
        """Go on by this many whole units, or until it is finished or has done much work."""
        self.resume()
        self._advance_by(units, False, _MOVES_A_COMMAND)

    def _advance_by(self, steps: int, by_move: bool, most_work: int) -> None:
        work = 0
        for _ in range(steps):
            if self.is_finished or work > most_work:
                return
            work += self.advance(by_move)

    def elapse(self, seconds: float) -> bool:
        """Take the steps that are due in this time, up to a limit, and return whether any was."""
        steps, self._owed = divmod(
            self._owed + min(seconds, _LONGEST_FRAME) * self.speed.per_second, 1
        )
        self._advance_by(int(steps), self.speed.unit == MOVE, _MOVES_A_FRAME)
        return steps > 0

    def change_speed(self, by: int) -> None:
        """Go to the next speed up (1) or down (−1)."""
        index = self._speeds.index(self.speed) + by
        self.speed = self._speeds[max(0, min(index, len(self._speeds) - 1))]

    @property
    def speed_position(self) -> float:
        """Where the speed stands, from 0 for the slowest to 1 for the fastest."""
        return self._speeds.index(self.speed) / (len(self._speeds) - 1)
