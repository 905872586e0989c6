"""What the readers of a model's body share: evaluating its numbers, and noting its faults."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tui_mdp.course.document import Document
from tui_mdp.course.faults import Fault, LessonError
from tui_mdp.course.values import as_number
from tui_mdp.errors import TutorError
from tui_mdp.expr.evaluate import Budget, TooMuchWork, evaluate
from tui_mdp.mdp.model import Number

MAX_STATES = 20_000
_MAX_FAULTS = 30


@dataclass
class Reader:
    document: Document
    name: str
    params: Mapping[str, Any]
    budget: Budget
    faults: list[Fault] = field(default_factory=list)
    _numbers: dict[str, Number] = field(default_factory=dict)  # a matrix repeats itself a lot

    def evaluate(self, source: str) -> Any:
        return evaluate(source, self.params, self.budget)

    def number(self, source: str, *place: str | int) -> Number:
        """The number at a place, or 0 with a fault noted."""
        if source not in self._numbers:
            with self.at(*place):
                self.budget.spend(60)
                self._numbers[source] = as_number(self.evaluate(source))
        return self._numbers.get(source, 0)

    def note(self, message: str, *place: str | int) -> None:
        self.faults.append(self.document.fault(("models", self.name, *place), message))
        if len(self.faults) >= _MAX_FAULTS:
            self.finish()

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Note an error at this place, and carry on after the block."""
        try:
            yield
        except LessonError:
            raise
        except TutorError as error:
            self.note(str(error), *place)
            if isinstance(error, TooMuchWork):
                raise LessonError(self.faults) from error

    def afford(self, states: int, rows: int, key: str) -> None:
        """Refuse a model that is too large, before building it."""
        if states > MAX_STATES:
            self.note(f"{states:,} states are over the limit of {MAX_STATES:,}. Use fewer.", key)
            self.finish()
        with self.at(key):
            self.budget.spend(rows * 4)

    def finish(self) -> None:
        """Stop here if anything is wrong."""
        if self.faults:
            raise LessonError(self.faults)
