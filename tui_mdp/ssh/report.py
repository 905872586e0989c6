"""For the instructor: who has done what, what was hardest, and which mistakes are common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tui_mdp.course.catalogue import Outline
from tui_mdp.ssh.records import all_records
from tui_mdp.tutor.progress.store import Store, Tally


@dataclass
class Learner:
    name: str
    done: dict[str, int]  # questions and walks, by lesson
    right: int  # unaided first tries
    tries: int
    last_active: str  # a date, or empty


@dataclass
class Question:
    lesson: str
    page: str
    right: int
    tries: int
    learners: int


@dataclass
class Mistake:
    id: str
    times: int
    learners: int
    mostly_in: str


@dataclass
class ClassReport:
    lessons: dict[str, int]  # how many questions and walks each has
    learners: list[Learner]
    questions: list[Question]  # the hardest first
    mistakes: list[Mistake]  # the most frequent first
    unreadable: list[str]


def gather(outlines: Sequence[Outline], enrolled: Iterable[str] = ()) -> ClassReport:
    """`enrolled` are listed even if they have never connected."""
    lessons = [lesson for lesson in outlines if not lesson.problem]
    learners = {name: _learner(name, Store(), lessons) for name in enrolled}
    tallies: defaultdict[tuple[str, str], list[Tally]] = defaultdict(list)
    slips: defaultdict[str, list[Counter[tuple[str, str]]]] = defaultdict(list)
    unreadable = []
    for name, store in all_records():
        learners[name] = _learner(name, store, lessons)
        for tally in store.tallies():
            tallies[tally.lesson, tally.page].append(tally)
        for mistake, places in store.mistakes().items():
            slips[mistake].append(places)
        if store.problem:
            unreadable.append(learners.pop(name).name)
    questions = [
        Question(*place, sum(t.right for t in each), sum(t.tries for t in each), len(each))
        for place, each in tallies.items()
    ]
    return ClassReport(
        {lesson.id: len(lesson.tasks) for lesson in lessons},
        sorted(learners.values(), key=lambda learner: learner.name.casefold()),
        # Laplace's rule, so that one learner's one slip does not outrank half the class's.
        sorted(questions, key=lambda question: (question.right + 1) / (question.tries + 2)),
        sorted((_mistake(*item) for item in slips.items()), key=lambda mistake: -mistake.times),
        unreadable,
    )


def _learner(name: str, store: Store, lessons: Sequence[Outline]) -> Learner:
    finished, tallies = store.finished_pages(), store.tallies()
    return Learner(
        name,
        {o.id: sum((o.id, page) in finished for page in o.tasks) for o in lessons},
        sum(tally.right for tally in tallies),
        sum(tally.tries for tally in tallies),
        max(store.activity(), default=""),
    )


def _mistake(name: str, each: Sequence[Counter[tuple[str, str]]]) -> Mistake:
    places = sum(each, Counter[tuple[str, str]]())
    return Mistake(name, places.total(), len(each), "/".join(places.most_common(1)[0][0]))
