"""A lesson as its author previews it: under any seed, with the keys, and recording nothing."""

from pathlib import Path
from typing import Self

from tui_mdp.authoring.check import check_file
from tui_mdp.authoring.keys import diagnoses, worked_key
from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.course.file.faults import Fault
from tui_mdp.course.lesson import Lesson, open_lesson
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.library import stamp
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.plan import Item, Plan
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.tutor import Tutor


class PreviewRun(Run):
    """A run of a lesson that never ends, and keeps its progress only in memory."""

    def __init__(self, lesson: Lesson, place: int) -> None:
        items = [Item(lesson.id, "", page.id) for page in lesson.pages]
        plan = Plan("", "lesson", lesson.id, f"Preview: {lesson.title}", items, place=place)
        super().__init__(Tutor(Catalogue(), Store()), plan)
        self.plan_cards.pages.update(enumerate(lesson.pages))  # so that none is read from a file

    def go_to(self, place: int) -> Self:
        return super().go_to(min(place, len(self.plan.items) - 1))


class Preview:
    """A lesson file that is open for preview, and is read again when it changes.

    While the file has a fault that keeps it from opening, `run` stays the last that did open.
    """

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.path, self.seed = path, seed
        self.run: PreviewRun | None = None
        self.error = ""
        self.reload()

    @property
    def is_stale(self) -> bool:
        """Whether the file has changed since it was read."""
        return stamp(self.path) != self._stamp

    def reload(self) -> None:
        """Read the file again, and stay on the same page if its id is still there."""
        self._stamp, old = stamp(self.path), self.run
        try:
            lesson = open_lesson(self.path, self.seed)
            if not lesson.pages:
                raise TutorError(f"{self.path}: there are no pages yet. Add one, under [[pages]].")
        except TutorError as error:
            self.error = str(error)
            return
        ids = [page.id for page in lesson.pages]
        place = min(old.plan.place, len(ids) - 1) if old else 0
        if old and (was := old.plan.items[old.plan.place].page) in ids:
            place = ids.index(was)
        self.run, self.error = PreviewRun(lesson, place), ""

    def step_seed(self, by: int) -> None:
        """Move the seed by so much, and reload. The default numbers come before seed 1."""
        seed = (self.seed or 0) + by
        self.seed = seed if seed >= 1 else None
        self.reload()

    def faults(self) -> list[Fault]:
        """The faults and warnings of the file as it is now."""
        return check_file(self.path)


def key_sheet(turn: Turn) -> Blocks:
    """What a learner does not see yet: the key, the working, and what wrong answers are told."""
    wrong = diagnoses(turn.cell.part) if turn.cells else []
    worked = [] if turn.is_over else worked_key(turn.card)
    return [*worked, *wrong] or [paragraph("Nothing is hidden here.", style="muted")]
