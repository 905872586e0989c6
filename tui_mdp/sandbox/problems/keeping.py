"""A learner's kept problems, in a folder beside their progress file, and the runs on them.

Each has a file of its own and, once it has been worked on, the lesson that was made from it.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from tui_mdp.content.blocks import Blocks
from tui_mdp.course.file.faults import LessonError
from tui_mdp.course.lesson import Lesson
from tui_mdp.errors import TutorError
from tui_mdp.sandbox.draft_store import DAMAGE, discard, packed, unpacked
from tui_mdp.sandbox.problems.lesson import WALK, lesson_for
from tui_mdp.sandbox.problems.problem import Problem
from tui_mdp.tutor.cards.library import lesson_at
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.tutor import OWN_PROBLEM, Tutor, problem_file
from tui_mdp.tutor.walks.transcript import require_printable, transcript
from tui_mdp.work import lesson_limit

MOST_PROBLEMS = 50
_NUMBERS = range(1, MOST_PROBLEMS + 1)


class OwnProblems:
    """The problems of one learner. Only numbers name their files, so none reaches another's."""

    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor

    def _path(self, number: int, suffix: str = ".gz") -> Path:
        if not (progress := self._tutor.store.path):
            raise TutorError("Your progress is not being kept, so a problem cannot be.")
        return problem_file(progress, f"{OWN_PROBLEM}{number:d}", suffix)

    def numbers(self) -> list[int]:
        """The numbers of the kept problems, the latest changed first."""
        times = {}
        for number in _NUMBERS:
            with suppress(OSError, TutorError):
                times[number] = self._path(number).stat().st_mtime_ns
        return sorted(times, key=lambda number: -times[number])

    def open(self, number: int) -> Problem:
        """The problem that is kept under this number."""
        try:
            return replace(unpacked(self._path(number).read_bytes(), Problem), number=number)
        except DAMAGE:
            raise TutorError(f"Problem {number} is damaged. Delete it.") from None
        except OSError as error:
            raise TutorError(f"Problem {number} cannot be read: {error.strerror}.") from None

    def summary(self, number: int) -> str:
        """A kept problem in a few words, or why it cannot be opened."""
        try:
            return self.open(number).summary
        except TutorError as error:
            return str(error)

    def keep(self, problem: Problem) -> Problem:
        """Store the problem, whole or not at all, and return it with its number."""
        try:
            contents = packed(problem)
            self._path(0).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            problem = replace(problem, number=problem.number or self._new_number())
            _write(self._path(problem.number), contents)
        except ValueError:
            raise TutorError("This model is over the 1 MB that a problem may take.") from None
        except OSError as error:
            raise TutorError(f"The problem cannot be kept: {error.strerror}.") from None
        return problem

    def _new_number(self) -> int:
        """The lowest free number, taken at once so that another open copy cannot have it too."""
        for number in _NUMBERS:
            with suppress(FileExistsError):
                self._path(number).touch(mode=0o600, exist_ok=False)
                return number
        raise TutorError(f"You have {MOST_PROBLEMS} problems, which is the limit. Delete one.")

    def delete(self, number: int) -> None:
        """Remove a kept problem, and finish its open runs."""
        self._tutor.close_runs(self._path(number).stem)
        discard(self._path(number))
        discard(self._path(number, ".toml"))

    def _lesson(self, problem: Problem) -> tuple[Lesson, Path]:
        """A kept problem's lesson and its file. If it has changed, its open runs are finished."""
        path, text = self._path(problem.number, ".toml"), lesson_for(problem).encode()
        try:
            if not path.exists() or path.read_bytes() != text:
                self._tutor.close_runs(path.stem)
                _write(path, text)
            lesson = lesson_at(path)
            lesson.page(WALK).walk()
        except LessonError as error:
            raise TutorError(f"This cannot be worked: {error.faults[0].message}") from None
        except OSError as error:
            raise TutorError(f"The problem cannot be kept: {error.strerror}.") from None
        return lesson, path

    def walk(self, problem: Problem) -> Run:
        """Start or resume being walked through a kept problem."""
        lesson, path = self._lesson(problem)
        return self._tutor.on_own_problem("walk", lesson.title, [Item(lesson.id, str(path), WALK)])

    def quiz(self, problem: Problem) -> Run:
        """Start or resume a quiz on a kept problem."""
        lesson, path = self._lesson(problem)
        items = [Item(lesson.id, str(path), page.id) for page in lesson.pages if page.is_graded]
        return self._tutor.on_own_problem("quiz", lesson.title, items)

    def solution(self, problem: Problem) -> Blocks:
        """The whole worked solution of a kept problem."""
        page = self._lesson(problem)[0].page(WALK)
        try:
            with lesson_limit():
                require_printable(page.walk())
                return transcript(page)
        except TutorError:
            mend = "Be walked through it instead, or ask for fewer sweeps."
            raise TutorError(f"The whole solution is too long to write out. {mend}") from None


def _write(path: Path, contents: bytes) -> None:
    """Replace the file, whole or not at all."""
    partial = path.with_name(f"{uuid4().hex}.part")
    try:
        partial.write_bytes(contents)
        partial.replace(path)
    finally:
        discard(partial)
