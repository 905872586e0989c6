"""What one learner can study today, and how they stand in it."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from tui_mdp.course.catalogue import Catalogue, Outline
from tui_mdp.course.versions import same_question
from tui_mdp.errors import TutorError
from tui_mdp.tutor.progress.mastery import Skill
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.progress.plan import Plan
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.mending import apply_mends
from tui_mdp.tutor.runs.scores import Score, homework_scores


class Studies:
    """A catalogue, a learner's progress and a clock, and what follows from the three."""

    def __init__(self, catalogue: Catalogue, store: Store, clock: Callable[[], float]) -> None:
        self.catalogue, self.store, self.clock = catalogue, store, clock

    def standings(self) -> list[Standing]:
        """Return the learner's progress in each lesson of the catalogue, open or not."""
        lessons = self.catalogue.outlines()
        apply_mends(self.store, lessons)
        return self.store.standings(lessons)

    def scores(self) -> list[Score]:
        """Return the learner's score in each open unit that has a due date."""
        return homework_scores(self.store, self.lessons())

    def lessons(self) -> list[Outline]:
        """Return the outlines of the lessons that can be opened."""
        sound = (lesson for lesson in self.catalogue.outlines() if not lesson.problem)
        return [lesson for lesson in sound if lesson.is_open(self.clock())]

    def for_study(self, name: str) -> Outline:
        """Return the outline of the lesson with this id or path, or refuse one that is not open."""
        lesson, now = self.catalogue.for_study(name), self.clock()
        if lesson.unit and not lesson.is_open(now):
            raise TutorError(f"{lesson.title} is not open yet. It {lesson.unit.dates(now)}.")
        return lesson

    def lesson_after(self, lesson_id: str) -> Outline | None:
        """Return the lesson that follows this one in the course, if any."""
        return next((b for a, b in pairwise(self.lessons()) if a.id == lesson_id), None)

    def withheld(self) -> set[str]:
        """Return the ids of the lessons that the course leaves out, or has not opened."""
        closed = (each for each in self.catalogue.outlines() if not each.is_open(self.clock()))
        return {lesson.id for lesson in closed} | self.catalogue.hidden()

    def unfinished(self, mode: str = "") -> Plan | None:
        """Return the latest unfinished plan, unless the course now withholds a lesson of it."""
        plan = self.store.unfinished(mode)
        if plan and {item.lesson for item in plan.items} & self.withheld():
            return None
        return plan

    def due(self, lessons: Iterable[Outline]) -> list[Skill]:
        """Return the skills that are due, among those that these lessons ask about."""
        asked = {skill for lesson in lessons for skill in lesson.questions.values()}
        return [s for s in self.store.skills() if s.name in asked and s.is_due(self.clock())]

    def missed(self, lessons: Iterable[Outline]) -> list[tuple[Outline, str]]:
        """Return each lesson and question whose latest first try was not right unaided."""
        versions = self.store.missed()
        return [
            (lesson, page)
            for lesson in lessons
            for page in lesson.questions
            if (lesson.id, page) in versions
            and same_question(versions[lesson.id, page], lesson.versions[page])
        ]
