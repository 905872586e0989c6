"""How a finished question or walk went, and how those add up over a lesson."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from tui_mdp.course.catalogue import Outline
from tui_mdp.course.versions import same_question
from tui_mdp.immutable import immutable

# Solved first time with no help; solved after a hint, a wrong try or an earlier look; not solved.
Outcome = Literal["unaided", "helped", "shown"]
# By lesson and page, the outcome of each version of the page that has been finished.
FinishedPages = Mapping[tuple[str, str], Mapping[str, Outcome]]
PASS_PERCENT = 80  # of the test by which a lesson is skipped


def walk_outcome(steps: Sequence[Outcome]) -> Outcome:
    """The outcome of a walk, which is solved if most of its graded steps were."""
    if all(step == "unaided" for step in steps):
        return "unaided"
    return "helped" if steps.count("shown") < len(steps) / 2 else "shown"


def revised(earlier: Outcome, later: Outcome) -> Outcome:
    """The outcome of a page finished twice: the first, unless what was shown is then solved."""
    return "helped" if earlier == "shown" and later != "shown" else earlier


@immutable
class Standing:
    """How many of a lesson's questions and walks have each outcome."""

    lesson: Outline
    unaided: int
    helped: int
    shown: int
    tested_out: bool = False  # whether its short test was passed, which solves nothing

    @property
    def total(self) -> int:
        """The number of the lesson's questions and walks."""
        return len(self.lesson.tasks)

    @property
    def solved(self) -> int:
        """The number solved, with help or without."""
        return self.unaided + self.helped

    @property
    def finished(self) -> int:
        """The number solved or shown."""
        return self.solved + self.shown

    @property
    def is_to_do(self) -> bool:
        """Whether some of it is not finished, and the learner has not tested out of it."""
        return self.finished < self.total and not self.tested_out

    @property
    def is_solved(self) -> bool:
        """Whether the lesson has questions or walks, and all of them are solved."""
        return self.solved == self.total > 0


def standing_in(lesson: Outline, finished: FinishedPages, tested_out: bool = False) -> Standing:
    """The learner's standing in the lesson as it is now. A replaced question does not count."""

    def outcome(page: str) -> Outcome | None:
        versions = finished.get((lesson.id, page), {})
        current = (v for v in versions if same_question(v, lesson.versions[page]))
        return next((versions[version] for version in current), None)

    counts = Counter(map(outcome, [] if lesson.problem else lesson.tasks))
    return Standing(lesson, counts["unaided"], counts["helped"], counts["shown"], tested_out)
