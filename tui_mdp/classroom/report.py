"""For the instructor: scores, who has done what, what was hardest, and what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tui_mdp.classroom.answers import (
    Answer,
    Change,
    WrongAnswer,
    WrongAnswers,
    answers_in,
    changes_in,
)
from tui_mdp.classroom.key_notes import former_names
from tui_mdp.classroom.learners import Learner, summarise_learner
from tui_mdp.classroom.records import progress_file, record_files
from tui_mdp.classroom.selection import EVERYTHING, Selection
from tui_mdp.classroom.students import Student, enrolled
from tui_mdp.content.numbers import format_count
from tui_mdp.course.catalogue import Outline
from tui_mdp.course.units import format_date
from tui_mdp.course.versions import is_replaced
from tui_mdp.errors import TutorError
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.progress.tries import WRONG, Try, first_tries
from tui_mdp.tutor.runs.mending import marked_tries
from tui_mdp.tutor.runs.scores import homework_scores
from tui_mdp.tutor.runs.tutor import DRILL_ID, OWN_PROBLEM
from tui_mdp.work import tracked

Place = tuple[str, str]  # a lesson and a page


@dataclass
class Homework:
    """A unit that has a due date."""

    title: str
    due: str
    out_of: int


@dataclass
class Question:
    """How the class did at one question: its unaided first tries, and how many were right."""

    lesson: str
    page: str
    right: int = 0
    tries: int = 0
    learners: int = 0
    asked: str = ""  # as one learner had it
    wrong_answers: list[WrongAnswer] = field(default_factory=list)  # the commonest first


@dataclass
class Mistake:
    """How often one kind of mistake was made, by how many learners, and where most."""

    id: str
    times: int
    learners: int
    mostly_in: str


@dataclass
class ClassReport:
    """The figures for a whole class."""

    lessons: dict[str, int]  # how many questions and walks each has
    homework: list[Homework]
    learners: list[Learner]
    questions: list[Question]  # the hardest first
    mistakes: list[Mistake]  # the most frequent first
    changes: list[Change]
    answers: list[Answer]  # only if they are asked for
    unreadable: list[str]  # progress files
    warnings: list[str]  # a sentence for each thing that the figures leave out


def class_report(
    outlines: Sequence[Outline],
    roster: Mapping[str, str] | None = None,
    selection: Selection = EVERYTHING,
) -> ClassReport:
    """Return the report. The enrolled and the roster are listed even if they never connected.

    `roster` has the names by fingerprint.
    """
    selection.check(outlines)
    names = roster or {}
    students = {name: Student("", name, {}) for name in names.values()}
    students |= {student.account: student for student in enrolled()}
    ids = {student.id.casefold() for student in students.values() if student.id}
    former = former_names(names)  # a record moves only at its learner's next login
    accounts = {progress_file(former.get(account, account)): account for account in students}
    totals, failures = _Totals(outlines, selection), dict[Path, str]()
    for path in tracked(sorted({*record_files(), *accounts}), "Reading records"):
        known = students.get(accounts.get(path, ""))
        if known and not selection.has_student(known, ids):
            continue
        with closing(Store(path if path.exists() else None, as_copy=True)) as store:
            student = known or Student("", store.setting("name") or path.name, {})
            if store.failure:
                whose = f" ({known.name})" if known else ""
                failures[path] = f"{path.name}{whose} is left out: the file {store.failure}."
            elif selection.has_student(student, ids):
                totals.add(path.name, student, store)
    if selection.student and not (totals.learners or failures):
        raise TutorError(f"--student: nobody has the ID or the name {selection.student}.")
    with closing(Store()) as empty:
        homework = [
            Homework(score.unit.title, format_date(score.due), len(score.questions))
            for score in homework_scores(empty, totals.lessons.values())
        ]
    chosen = [lesson for lesson in totals.lessons.values() if selection.has_lesson(lesson.id)]
    return ClassReport(
        {lesson.id: len(lesson.tasks) for lesson in chosen},
        homework,
        sorted(totals.learners, key=lambda learner: (learner.name.casefold(), learner.id)),
        totals.hardest_first(),
        totals.frequent_mistakes(),
        sorted(totals.changes, key=lambda change: (change.lesson, change.page, change.student)),
        sorted(totals.answers, key=lambda answer: (answer.student, answer.time)),
        [path.name for path in failures],
        [
            *_lessons_left_out(outlines, totals.studied),
            *totals.replacements(),
            *failures.values(),
        ],
    )


class _Totals:
    """The class's figures so far, to which the records are added one at a time."""

    def __init__(self, outlines: Sequence[Outline], selection: Selection) -> None:
        self.lessons = {lesson.id: lesson for lesson in outlines if not lesson.problem}
        self.learners, self.changes, self.answers = list[Learner](), list[Change](), list[Answer]()
        self.studied = Counter[str]()  # learners, by lesson
        self._selection = selection
        self._questions: dict[Place, Question] = {}
        self._wrong = defaultdict[Place, WrongAnswers](WrongAnswers)
        self._mistakes = defaultdict[str, Counter[tuple[str, Place]]](Counter)  # by who, and where
        self._replaced = set[Place]()

    def add(self, account: str, student: Student, store: Store) -> None:
        """Take in one learner's record."""
        met = {*store.tries.versions(), *(lesson for lesson, _ in store.finished_pages())}
        # A learner's own problems are private.
        logged = sorted(name for name in met if not name.startswith(OWN_PROBLEM))
        self.studied.update(logged)
        tries: list[Try] = []
        for name in filter(self._selection.has_lesson, logged):
            lesson = self.lessons.get(name)
            tries += marked_tries(store, lesson) if lesson else store.tries.in_lesson(name)
        firsts = [each for each in first_tries(tries) if self._is_in_dates(each)]
        for each in firsts:
            place = (each.setting.lesson, each.setting.page)
            question = self._questions.setdefault(place, Question(*place))
            question.right += each.is_right_first_time
            question.tries += 1
        for place in {(each.setting.lesson, each.setting.page) for each in firsts}:
            self._questions[place].learners += 1
        learner = summarise_learner(
            student, store, list(self.lessons.values()), firsts, self._selection
        )
        self.learners.append(learner)
        for each in filter(self._is_in_dates, tries):
            self._add_try(account, learner.label, each)

    def _is_in_dates(self, each: Try) -> bool:
        return any(self._selection.has_time(event.time) for event in each.events)

    def _add_try(self, account: str, label: str, each: Try) -> None:
        """Gather a try's changed marks, answers and mistakes. Scores are counted elsewhere."""
        place = (each.setting.lesson, each.setting.page)
        lesson = self.lessons.get(place[0])
        self.changes += changes_in(label, each)
        if self._selection.with_answers:
            due = lesson.unit.due if lesson and lesson.unit else None
            self.answers += answers_in(label, each, due, self._selection)
        for event in (event for event in each.events if event.mistakes):
            self._mistakes[event.mistakes.split()[0]][account, place] += 1
        if not (lesson and each.is_question and place[1] in lesson.questions):
            return
        if is_replaced(each.setting.version, lesson.versions[place[1]]):
            if lesson.unit and lesson.unit.due is not None:
                self._replaced.add(place)
            return
        for event in (event for event in each.events if event.kind in WRONG):
            self._wrong[place].add(account, each, event)
            if question := self._questions.get(place):
                question.asked = question.asked or event.asked

    def hardest_first(self) -> list[Question]:
        """The questions by their smoothed share right, each with its commonest wrong answers."""
        for place in tracked(
            [place for place in self._wrong if place in self._questions], "Diagnosing"
        ):
            wrong = self._wrong[place].commonest(self.lessons[place[0]])
            self._questions[place].wrong_answers = wrong
        # Laplace's rule, so that a single learner's mistake does not outrank half the class's.
        return sorted(
            self._questions.values(), key=lambda each: (each.right + 1) / (each.tries + 2)
        )

    def frequent_mistakes(self) -> list[Mistake]:
        """Return the kinds of mistake, the most frequent first."""
        found = []
        for name, made in self._mistakes.items():
            ((place, _),) = Counter(place for _, place in made.elements()).most_common(1)
            learners = len({account for account, _ in made})
            found.append(Mistake(name, made.total(), learners, "/".join(place)))
        return sorted(found, key=lambda mistake: -mistake.times)

    def replacements(self) -> Iterator[str]:
        """Yield a warning for each question of the homework whose answers keep an old mark."""
        for place in sorted(self._replaced):
            yield (
                f"{'/'.join(place)} is not marked again: both its key and what it shows have "
                "changed (its wording, model, answer's label or panels), so it is a new question "
                "and earlier answers keep their marks."
            )


def _lessons_left_out(outlines: Sequence[Outline], studied: Counter[str]) -> Iterator[str]:
    """A warning for each lesson that is faulty, or has been studied but is not here."""
    for lesson in outlines:
        if lesson.problem:
            yield f"The lesson {lesson.id} is left out, as it has a fault. {lesson.problem}"
    for name in sorted(studied.keys() - {DRILL_ID, *(lesson.id for lesson in outlines)}):
        learners = format_count(studied[name], "learner")
        yield (
            f"The lesson {name} is left out, though {learners} worked on "
            "it: the course does not list it, or its file was not found or cannot be read. "
            "List it, or give its folder with --lessons."
        )
