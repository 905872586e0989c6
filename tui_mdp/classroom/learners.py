"""One learner's row in the report."""

from collections.abc import Sequence
from dataclasses import dataclass

from tui_mdp.classroom.selection import Selection
from tui_mdp.classroom.students import Student
from tui_mdp.course.catalogue import Outline
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.progress.tries import Try
from tui_mdp.tutor.runs.scores import Credit, homework_scores


@dataclass
class Learner:
    """One learner's figures."""

    name: str
    id: str  # empty for one who is not on the class list
    columns: dict[str, str]  # of the class list
    scores: list[int]  # the points in each unit that is homework
    late: list[int]  # in each of those, the questions that were solved too late
    credits: dict[str, str]  # how each question of the homework stands, by lesson/page
    done: dict[str, int]  # questions and walks solved, by lesson
    helped: dict[str, int]  # those of them that took help
    shown: dict[str, int]  # finished, but not solved
    tested_out: list[str]  # lessons
    right: int  # unaided first tries
    tries: int
    papers: int  # exams handed in
    last_active: str  # a date, or empty

    @property
    def label(self) -> str:
        """The name, with any ID, which tells namesakes apart."""
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def has_begun(self) -> bool:
        """Whether they have answered, taken help, handed in a paper, or finished a page."""
        finished = [*self.done.values(), *self.shown.values()]
        return any([self.last_active, self.tries, self.papers, *finished])


def summarise_learner(
    student: Student,
    store: Store,
    lessons: Sequence[Outline],
    first_tries: Sequence[Try],
    selection: Selection,
) -> Learner:
    """Return a learner's figures. A score is always of the whole unit, whatever is selected."""
    scores = homework_scores(store, lessons)
    standings = store.standings([lesson for lesson in lessons if selection.has_lesson(lesson.id)])
    questions = (question for score in scores for question in score.questions)
    return Learner(
        name=student.name,
        id=student.id,
        columns=student.columns,
        scores=[score.points for score in scores],
        late=[len(score.having(Credit.LATE)) for score in scores],
        credits={
            f"{each.lesson.id}/{each.page}": each.credit.value
            for each in questions
            if selection.has_lesson(each.lesson.id)
        },
        done={standing.lesson.id: standing.solved for standing in standings},
        helped={standing.lesson.id: standing.helped for standing in standings},
        shown={standing.lesson.id: standing.shown for standing in standings},
        tested_out=[standing.lesson.id for standing in standings if standing.tested_out],
        right=sum(each.is_right_first_time for each in first_tries),
        tries=len(first_tries),
        papers=len(store.results()),
        last_active=max(store.activity(), default=""),
    )
