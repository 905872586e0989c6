"""A class's recorded answers: as they were given, the commonest wrong ones, and changed marks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from tui_mdp.classroom.selection import Selection
from tui_mdp.course.catalogue import Outline
from tui_mdp.course.params import format_draw
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.tries import ANSWERS, Logged, Try
from tui_mdp.tutor.runs.judging_again import card_now, verdict_on
from tui_mdp.tutor.topics.table import describe_mistake

_MOST_WRONG = 3  # answers listed for one question
_WORDS = {
    "unexplained": "wrong",
    "working": "wrong, with working",
    "near": "nearly right",
    "hint": "took a hint",
    "steps": "took the steps",
    "sandbox": "opened the sandbox",
    "formulas": "opened the formula sheet",
    "told": "saw the key on a later page",
    "shown": "gave up",
    "blank": "left blank",
}


@dataclass
class Answer:
    """One answer, or one request for help, with the question as it was asked."""

    student: str
    time: str  # local, as YYYY-MM-DD HH:MM:SS
    mode: str
    lesson: str
    page: str
    asked: str  # empty in the rows that format 1 wrote
    numbers: str
    part: int  # from 1
    given: str
    key: str
    mark: str
    diagnosis: str
    late: bool


@dataclass
class WrongAnswer:
    """A wrong answer to one question. Those with one known mistake count as the same."""

    cell: str  # its label, if the question is a table
    given: str  # the commonest of them
    key: str  # on the numbers that it was given for
    learners: int
    diagnosis: str


@dataclass
class Change:
    """An answer whose mark has changed, since its key has been mended."""

    student: str
    lesson: str
    page: str
    given: str
    key: str
    was: str
    now: str


def answers_in(
    student: str, each: Try, due: float | None, selection: Selection
) -> Iterator[Answer]:
    """Yield all that was done in a try within the dates, with today's marks."""
    setting, marks = each.setting, {event.id: event for event in each.events}
    for event in (each.before or each).events:
        if not selection.has_time(event.time):
            continue
        now = marks.get(event.id, event)
        mark = _WORDS.get(now.kind, now.kind)
        if event.id not in marks:
            mark = "not counted: the key was mended"
        elif mark != _WORDS.get(event.kind, event.kind):
            mark += ", marked again"
        yield Answer(
            student,
            f"{datetime.fromtimestamp(event.time):%Y-%m-%d %H:%M:%S}",
            setting.mode,
            setting.lesson,
            setting.page,
            event.asked,
            format_draw(setting.draw),
            event.part + 1,
            _on_one_line(event.answer),
            _on_one_line(now.key),
            mark,
            describe_mistake(now.mistakes.split()[0]) if now.mistakes else "",
            due is not None and event.time > due,
        )


def changes_in(student: str, each: Try) -> Iterator[Change]:
    """Yield the answers of a try that have become right, or are right no longer."""
    before = {event.id: event.kind for event in each.before.events} if each.before else {}
    for event in each.events:
        was = before.get(event.id, event.kind)
        if event.kind in ANSWERS and (was == "right") != (event.kind == "right"):
            given, key = _on_one_line(event.answer), _on_one_line(event.key)
            marks = (_WORDS.get(kind, kind) for kind in (was, event.kind))
            yield Change(student, each.setting.lesson, each.setting.page, given, key, *marks)


def _on_one_line(kept: str) -> str:
    return kept.replace("\n", "; ")


class WrongAnswers:
    """Gathers the wrong answers to one question."""

    def __init__(self) -> None:
        self._learners = defaultdict[object, set[str]](set)  # by mistake, or else by answer
        self._given = defaultdict[object, Counter[tuple[int, str, str]]](Counter)
        self._examples: dict[tuple[int, str, str], tuple[Try, Logged]] = {}

    def add(self, account: str, each: Try, event: Logged) -> None:
        """Count one wrong answer."""
        answer = (event.part, event.answer, event.key)
        group = event.mistakes.partition(" ")[0] or answer
        self._learners[group].add(account)
        self._given[group][answer] += 1
        self._examples.setdefault(answer, (each, event))

    def commonest(self, lesson: Outline) -> list[WrongAnswer]:
        """Return those that the most learners gave, each with what the tutor makes of it."""
        groups = sorted(self._learners.items(), key=lambda group: -len(group[1]))
        found = []
        for group, learners in groups[:_MOST_WRONG]:
            each, event = self._examples[self._given[group].most_common(1)[0][0]]
            label, key, said = _judged(lesson, each, event)
            said = describe_mistake(group) if isinstance(group, str) else said
            given, key = _on_one_line(event.answer), _on_one_line(event.key or key)
            found.append(WrongAnswer(label, given, key, len(learners), said))
        return found


def _judged(lesson: Outline, each: Try, event: Logged) -> tuple[str, str, str]:
    """Return a table cell's label, the key, and the tutor's words on the wrong answer, if any."""
    try:
        parts = card_now(lesson.path, each.setting).parts
        verdict = verdict_on(parts[event.part], event.answer)
    except (TutorError, IndexError):  # the page has a fault, or has fewer parts than it had
        return "", "", ""
    said = " ".join(to_text(verdict.reason or verdict.diagnosis, 1000).split())
    part = parts[event.part]
    return part.label if len(parts) > 1 else "", part.kept(part.answer), said
