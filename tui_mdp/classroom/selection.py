"""Which students, lessons and dates a report is about."""

from collections.abc import Sequence
from math import inf

from tui_mdp.classroom.students import Student
from tui_mdp.course.catalogue import Outline
from tui_mdp.errors import TutorError, suggest
from tui_mdp.immutable import immutable


@immutable
class Selection:
    """What a report is narrowed to. The defaults leave nothing out."""

    student: str = ""  # an ID, or some of a name
    lesson: str = ""  # an id
    since: float = -inf
    until: float = inf
    with_answers: bool = False

    def has_student(self, student: Student, ids: set[str]) -> bool:
        """Return whether this student is meant. What is one of the class's IDs is not a name."""
        wanted = self.student.strip().casefold()
        if wanted in ids:
            return wanted == student.id.casefold()
        return all(word in student.name.casefold() for word in wanted.replace(",", " ").split())

    def has_lesson(self, name: str) -> bool:
        """Return whether the lesson with this id is meant."""
        return self.lesson in ("", name)

    def has_time(self, time: float) -> bool:
        """Return whether this time is within the dates."""
        return self.since <= time <= self.until

    def check(self, lessons: Sequence[Outline]) -> None:
        """Raise if the selection could only be empty."""
        names = [lesson.id for lesson in lessons]
        if self.lesson and self.lesson not in names:
            mend = suggest(self.lesson, names)
            raise TutorError(f"--lesson: the course has no lesson {self.lesson}. {mend}")
        if self.since > self.until:
            raise TutorError("--since is after --until. Change one of the dates.")


EVERYTHING = Selection()
