"""What an algorithm must offer in order to be watched, and the dials that it may have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tui_mdp.content.blocks import Blocks, Line
from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.mdp.model import MDP, Policy
from tui_mdp.mdp.planning.optimal import optimum
from tui_mdp.mdp.planning.policy_iteration import evaluate
from tui_mdp.tutor.live.setting_up import runnable
from tui_mdp.work import Budget, limit


class Dial(NamedTuple):
    """A setting that the learner can turn. It may have any value from its first to last stop."""

    symbol: str
    meaning: str
    stops: Sequence[float]


DIALS = {
    "epsilon": Dial("ε", "exploring", (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1)),
    "c": Dial("c", "bonus", (0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)),
    "alpha": Dial("α", "learning rate", (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1)),
    "discount": Dial(
        "γ", "discount", (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)
    ),
}


class Curve(NamedTuple):
    """A number after each unit of an algorithm's work. Curves of one title share a plot."""

    title: str
    values: Sequence[float]
    log: bool = False
    level: tuple[str, float] | None = None  # a named value to hold it against


class Algorithm(ABC):
    """An algorithm at work on a model. `begin` is called before anything else."""

    unit = "episode"  # what `advance` does one of
    has_moves = False  # whether a unit is made of moves, which can be watched one by one
    has_short_units = False  # whether a unit is a single move, such as a pull
    shows_curve = True  # a page may leave it out

    def __init__(self, title: str, model: Model, length: int, **settings: float) -> None:
        self.title, self.model = title, model
        self.length = length  # the units after which it pauses
        self.mdp = runnable(model)
        self.settings = {**settings, "discount": float(model.discount)}  # by their names in DIALS
        self.count = 0  # the units done

    @abstractmethod
    def begin(self, random: Random) -> None:
        """Forget all that has been learned. Any chance is to be drawn from this generator."""

    @abstractmethod
    def advance(self, by_move: bool) -> int:
        """Finish a unit, or make one move of it, and return the work done, counted in moves."""

    @abstractmethod
    def picture(self) -> Blocks:
        """Return the blocks that show what it knows."""

    @abstractmethod
    def summary(self) -> Line:
        """Return a line or so on how it is doing."""

    @abstractmethod
    def curve(self) -> Curve:
        """Return its progress so far."""

    @property
    def runs_to_length(self) -> bool:
        """Whether it learns by chance, and so never stops before its `length`."""
        return self.has_moves or self.has_short_units

    @property
    def is_settled(self) -> bool:
        """Whether more work would change nothing."""
        return False

    def turn(self, name: str, value: float) -> None:
        """Change a setting, and keep what has been learned."""
        self.settings[name] = value
        if name == "discount":
            self.mdp = replace(self.mdp, discount=value)


def true_values(mdp: MDP, policy: Policy | None = None) -> list[float]:
    """A policy's values, or the optimal ones. They are nan if they cannot be found in time."""
    with suppress(TutorError), limit(Budget(400_000)):
        values = evaluate(mdp, policy) if policy else optimum(mdp).values
        return [float(value) for value in values]
    return [float("nan")] * len(mdp.states)
