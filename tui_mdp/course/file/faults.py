"""What is wrong with a lesson: where, why, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tui_mdp.content.safe import printable
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable

MAX_FAULTS = 100  # reported of one file
Place = tuple[str | int, ...]  # the keys and indexes that lead to a value in the file
Problem = tuple[Place, str]  # a fault whose line is not yet known: its place and its message


@immutable
class Fault:
    """One error or warning about a lesson file, with its line and the keys that lead to it."""

    file: str
    line: int
    where: str
    message: str
    warning: bool = False

    def __str__(self) -> str:
        severity = "warning" if self.warning else ""
        parts = (f"{self.file}:{self.line}", severity, self.where, self.message)
        return printable(": ".join(filter(None, parts)))


class LessonError(TutorError):
    """An error that carries all the faults found in a lesson, in the order of the file."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        super().__init__("\n".join(map(str, self.faults)))


@contextmanager
def collecting(faults: list[Fault]) -> Iterator[None]:
    """Catch a LessonError in the block and add its faults to the list, to report later."""
    try:
        yield
    except LessonError as error:
        faults.extend(error.faults)
