"""One learner's tutor, which starts and resumes their runs.

Home needs only this, so the solver and the schema are imported when a run starts.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from tui_mdp.content.blocks import paragraph
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.tutor.progress.plan import EXAM_RULES, HOMEWORK_RULES, MOST_MINUTES, Item, Mode, Plan
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.stopwatch import Stopwatch
from tui_mdp.tutor.runs.studies import Studies

if TYPE_CHECKING:
    from tui_mdp.tutor.runs.choosing import Question
    from tui_mdp.tutor.runs.run import Run

QUIZ_LENGTH = 10
REVIEW_LENGTH = 8
DRILL = str(Path(__file__).parents[1] / "drill.toml")
DRILL_ID = "random-policy-iteration"
OWN_PROBLEM = "own-problem-"  # begins the lesson id of a problem that a learner has brought
_RESUMED = "This is the exam that you left open. For a new one, hand it in or name the lessons."
_BEGUN = "This is a new exam. The one that you left open is with your exams, on home."


def problem_file(progress_file: Path, name: str, suffix: str) -> Path:
    """Return the path of a file of the learner's own problem that has this lesson id."""
    return progress_file.with_suffix(".problems") / f"{name}{suffix}"


class Tutor(Studies):
    """One learner's catalogue and progress, from which every run is started or resumed."""

    def __init__(
        self,
        catalogue: Catalogue,
        store: Store,
        clock: Callable[[], float] | None = None,
        random: Random | None = None,
    ) -> None:
        """A given `clock` both tells the date and times exams."""
        super().__init__(catalogue, store, clock or time.time)
        self.stopwatch = clock or Stopwatch()
        self.random = random or Random()

    def interrupted(self) -> Run | None:
        """The run that a dropped link or a crash cut short, if it can be shown."""
        plan = self.unfinished()
        if not (plan and plan.in_use):
            return None
        try:
            run = self.resume(plan)
            if not run.at_end:
                run.panels(rows=12)
        except Exception:  # whatever is wrong with it would otherwise end every start
            return None
        return run

    def resume(self, plan: Plan) -> Run:
        """Return the run of a saved plan, at the place where it was left."""
        paths = {lesson.id: lesson.path for lesson in self.lessons()}  # an upgrade may move them
        paths[DRILL_ID] = DRILL
        if self.store.path and plan.name.startswith(OWN_PROBLEM):  # the record may have moved
            path = str(problem_file(self.store.path, plan.name, ".toml"))
            plan.items = [item._replace(path=path) for item in plan.items]
        plan.items = [
            i if os.path.exists(i.path) else i._replace(path=paths.get(i.lesson, i.path))
            for i in plan.items
        ]
        if plan.mode != "lesson":
            return self.start(plan)
        try:
            return self.learn(paths.get(plan.name, plan.items[0].path))  # a copy may stand in
        except TutorError:
            plan.in_use, plan.finished = False, not os.path.exists(plan.items[0].path)
            self.store.save(plan)  # so that home stops offering a lesson that is gone
            self.store.commit()
            raise

    def start(self, plan: Plan) -> Run:
        """Return the run of a plan."""
        from tui_mdp.tutor.runs.exam import Exam
        from tui_mdp.tutor.runs.homework import Homework
        from tui_mdp.tutor.runs.run import Run

        if plan.rules.for_points:
            return Homework(self, plan)
        return (Run if plan.rules.is_marked_at_once else Exam)(self, plan)

    def _plan(
        self, mode: Mode, name: str, title: str, items: list[Item], random: Random | None = None
    ) -> Plan:
        return Plan(os.urandom(8).hex(), mode, name, title, items, self._seed(random))

    def _seed(self, random: Random | None = None) -> int:
        return int((random or self.random).random() * 10**6)

    def learn(self, name: str, afresh: bool = False) -> Run:
        """Start a lesson, or resume it where it was left, even if it has been edited since."""
        from tui_mdp.tutor.cards.library import lesson_at

        outline = self.for_study(name)
        path = outline.path
        lesson = lesson_at(path)
        if not lesson.pages:
            raise TutorError(
                f"{lesson.id} has no pages. Add some, or open it with step or sandbox."
            )
        items = [Item(lesson.id, path, page.id) for page in lesson.pages if not page.spec.unseen]
        plan = self._plan("lesson", lesson.id, lesson.title, items)
        if old := self.store.unfinished("lesson", lesson.id):
            old.finished = afresh
            self.store.save(old)
        if old and not afresh:
            earlier = {item.page: item._replace(path=path) for item in old.items}
            plan.id, plan.seed, plan.rules = old.id, old.seed, old.rules
            plan.items = [earlier.get(item.page, item) for item in items]
            places = {item.page: index for index, item in enumerate(items)}
            onward = (places[i.page] for i in old.items[old.place :] if i.page in places)
            plan.place = next(onward, len(items))
        is_homework = outline.unit is not None and outline.unit.due is not None
        plan.rules = replace(plan.rules, for_points=is_homework)
        if is_homework:
            from tui_mdp.tutor.runs.own_numbers import with_own_numbers

            tries = self.store.tries.in_lesson(lesson.id)
            plan.items = with_own_numbers(plan.items, list(outline.questions), tries, self.random)
        return self.start(plan)

    def homework(self, name: str = "") -> Run:
        """Start on the points still to earn in this lesson's unit, or in the next that is due."""
        from tui_mdp.tutor.runs.own_numbers import items_to_earn

        scores, now = self.scores(), self.clock()
        if name:
            unit = self.for_study(name).unit
            scores = [score for score in scores if score.unit == unit]
        if not scores:
            raise TutorError(f"There is no homework {'in that unit' if name else 'at present'}.")
        score = min(scores, key=lambda each: (each.due < now, not each.to_earn, each.due))
        if now > score.due:
            raise TutorError(f"{score.unit.title} {score.deadline(now)}. A quiz is still practice.")
        if not (items := items_to_earn(score, self.random)):
            cause = "You have seen every key that is left" if score.to_earn else "Nothing is left"
            raise TutorError(f"{cause} to try in {score.unit.title}. You have {score.tally}.")
        plan = self._plan("homework", "", f"Homework: {score.unit.title}", items)
        plan.rules = HOMEWORK_RULES
        return self.replacing(plan)

    def step(self, name: str) -> Run:
        """Start or resume a lesson's first walk, or else policy iteration on its model."""
        from tui_mdp.tutor.cards.library import lesson_at
        from tui_mdp.tutor.walks.script import first_walk

        path = self.for_study(name).path
        lesson = lesson_at(path)
        items = [Item(lesson.id, path, first_walk(lesson).id)]
        old = self.store.unfinished("walk", lesson.id)
        if old and old.items[0].page == items[0].page:
            return self.resume(old)
        return self.start(self._plan("walk", lesson.id, lesson.title, items))

    def on_own_problem(self, mode: Mode, title: str, items: list[Item]) -> Run:
        """Start a walk or a quiz on a problem of the learner's, or resume the one that is open."""
        name = items[0].lesson
        old = self.store.unfinished(mode, name)
        return self.resume(old) if old else self.start(self._plan(mode, name, title, items))

    def close_runs(self, name: str) -> None:
        """Finish the open runs of this name, whose problem has changed or gone."""
        for plan in list(self.store.all_unfinished("", name)):
            plan.finished, plan.in_use = True, False
            self.store.save(plan)
        self.store.commit()

    def drill_item(self) -> Item:
        """Return a new random policy-iteration problem, as an item of a plan."""
        return Item(DRILL_ID, DRILL, "walk", self._seed(), ["walk"])

    def drill(self) -> Run:
        """Start an endless run of small policy-iteration problems."""
        return self.replacing(
            self._plan("drill", "", "Policy iteration practice", [self.drill_item()])
        )

    def replacing(self, plan: Plan) -> Run:
        """Start a run in place of an unfinished one of its kind, whose answers are all kept."""
        if old := self.store.unfinished(plan.mode):
            old.finished = True
            self.store.save(old)
        return self.start(plan)

    def asking(
        self,
        mode: Mode,
        title: str,
        questions: Iterable[Question],
        most: int,
        random: Random | None = None,
    ) -> Plan:
        """Return a plan of at most `most` of these questions, with new numbers."""
        from tui_mdp.tutor.runs.choosing import items_for

        return self._plan(
            mode, "", title, items_for(questions, most, random or self.random), random
        )

    def quiz(
        self,
        names: Sequence[str] = (),
        most: int | None = None,
        seed: int | None = None,
        exam: bool = False,
        minutes: float | None = None,
    ) -> Run:
        """Start a quiz or exam on these lessons, or all. `exam` alone resumes an open exam."""
        from tui_mdp.tutor.runs.choosing import across

        if minutes is not None and not 0 < minutes <= MOST_MINUTES:
            raise TutorError(
                f"An exam cannot last {minutes:g} minutes. "
                f"Give a number above 0 and up to {MOST_MINUTES:,}."
            )
        old = self.unfinished("exam") if exam else None
        if old and not names and (most, seed, minutes) == (None, None, None):
            run = self.resume(old)
            run.announce([paragraph(_RESUMED, style="accent")])
            return run
        most = most or QUIZ_LENGTH
        lessons = [self.for_study(name) for name in dict.fromkeys(names)] or self.lessons()
        random = self.random if seed is None else Random(seed)
        kind = "Exam" if exam else "Quiz"
        title = f"{kind}: {lessons[0].title}" if len(lessons) == 1 else kind
        plan = self.asking(
            "exam" if exam else "quiz", title, across(lessons, most, random), most, random
        )
        if exam:
            plan.rules = replace(EXAM_RULES, time_limit=minutes * 60 if minutes else None)
        run = self.start(plan) if exam else self.replacing(plan)
        if old:
            run.announce([paragraph(_BEGUN, style="accent")])
        return run

    def retry(self, missed: Sequence[Item]) -> Run:
        """Start a quiz of these questions, with new numbers."""
        withheld = self.withheld()
        questions = [(item.path, item.page) for item in missed if item.lesson not in withheld]
        return self.replacing(self.asking("quiz", "The ones you missed", questions, sys.maxsize))

    def review(self) -> Run:
        """Start a review of the skills that are due, and then of the weakest."""
        from tui_mdp.tutor.runs.choosing import for_review

        met = self.store.tried_pages()
        questions = for_review(self.lessons(), self.store.skills(), met, self.clock(), self.random)
        if not questions:
            raise TutorError(
                "There is nothing to review yet. Answer some of a lesson's questions first."
            )
        return self.replacing(self.asking("review", "Review", questions, REVIEW_LENGTH))
