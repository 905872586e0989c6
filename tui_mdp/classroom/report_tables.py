"""A class's report as tables to read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from tui_mdp.classroom.answers import Answer
from tui_mdp.classroom.report import ClassReport, Question
from tui_mdp.classroom.selection import Selection
from tui_mdp.content.blocks import Block, Blocks, Heading, Line, Table, line, paragraph
from tui_mdp.content.numbers import format_count
from tui_mdp.content.safe import printable
from tui_mdp.tutor.topics.table import describe_mistake

_MOST_ROWS = 10  # of questions, and of mistakes, unless the report is on one lesson
_LONGEST_QUESTION = 300  # characters, above its wrong answers


def as_blocks(report: ClassReport, selection: Selection) -> Blocks:
    """Return the report as tables: of a class, or of the students that are selected."""
    if not (report.learners or report.unreadable):
        return [paragraph("Nobody has connected yet. Start a class with: mdp-tutor serve")]
    overview = [*_homework(report), *_learners(report)]
    rest = [*_changes(report), *_answers(report.answers)]
    if selection.student:
        return [*overview, *_each_learner(report), *rest]
    most = None if selection.lesson else _MOST_ROWS
    hardest = [question for question in report.questions if question.right < question.tries]
    questions = [
        [f"{each.lesson}/{each.page}", _format_share(each.right, each.tries), each.learners]
        for each in hardest[:most]
    ]
    mistakes = [
        [describe_mistake(mistake.id), mistake.times, mistake.learners, mistake.mostly_in]
        for mistake in report.mistakes[:most]
    ]
    return [
        *overview,
        *_lessons(report),
        *_section("Hardest questions", ["question", "right first time", "learners"], questions),
        *_wrong_answers(hardest, most),
        *_section("Frequent mistakes", ["they", "times", "learners", "mostly in"], mistakes),
        *rest,
    ]


def _homework(report: ClassReport) -> Blocks:
    """Return a table of the units, and one of the points of each learner who has begun."""
    if not (units := report.homework):
        return []
    learners = [learner for learner in report.learners if learner.has_begun]
    rows = [
        [number, unit.title, unit.due, unit.out_of, *_class_points(report, number - 1)]
        for number, unit in enumerate(units, 1)
    ]
    scores = [[each.label, *map(_format_points, each.scores, each.late)] for each in learners]
    numbers = [f"unit {number}" for number in range(1, len(units) + 1)]
    header = ["unit", "title", "due", "out of", "mean", "with points"]
    return [
        *_section("Homework", header, rows, "><<>>>"),
        *_section("Scores", ["name", *numbers], scores, "<" * (len(units) + 1)),
    ]


def _class_points(report: ClassReport, unit: int) -> list[str]:
    """Return the whole class's mean in the unit with this index, and how many have any points."""
    points = [learner.scores[unit] for learner in report.learners]
    mean = f"{sum(points) / len(points):.1f}" if points else "-"
    return [mean, f"{sum(each > 0 for each in points)} of {len(points)}"]


def _format_points(points: int, late: int) -> str:
    return f"{points} (+{late} late)" if late else str(points)


def _learners(report: ClassReport) -> Blocks:
    total = sum(report.lessons.values())
    rows = [
        [
            learner.label,
            f"{sum(learner.done.values())}/{total}",
            sum(learner.helped.values()),
            sum(learner.shown.values()),
            sum(0 < done == report.lessons[lesson] for lesson, done in learner.done.items()),
            _format_share(learner.right, learner.tries),
            learner.last_active or "never",
        ]
        for learner in report.learners
        if learner.has_begun
    ]
    header = ["name", "solved", "with help", "shown", "lessons", "right first time", "last answer"]
    tested = [
        [each.label, ", ".join(each.tested_out)] for each in report.learners if each.tested_out
    ]
    return [
        *_section("Learners", header, rows, "<>>>>>"),
        *_section("Tested out", ["name", "lessons"], tested, "<<"),
        *_not_begun(report),
    ]


def _not_begun(report: ClassReport) -> Blocks:
    """Return those who have not begun as one paragraph, since they have no figures."""
    names = [learner.label for learner in report.learners if not learner.has_begun]
    if not names:
        return []
    title = f"Not begun: {len(names)} of {len(report.learners)}"
    return [Heading(line(title)), paragraph(printable("; ".join(names)))]


def _lessons(report: ClassReport) -> Blocks:
    rows = []
    for lesson, tasks in report.lessons.items():
        begun = sum(each.done[lesson] + each.shown[lesson] > 0 for each in report.learners)
        solved = sum(each.done[lesson] == tasks for each in report.learners)
        tested = sum(lesson in each.tested_out for each in report.learners)
        if begun or tested:
            rows.append([lesson, begun, solved, tested])
    return _section("Lessons", ["lesson", "begun by", "all solved by", "tested out"], rows, "<>>>")


def _each_learner(report: ClassReport) -> Iterator[Block]:
    for learner in report.learners:
        title, rows = f"Points: {learner.label}", list(learner.credits.items())
        yield from _section(title, ["question", "its point"], rows, "<<")


def _wrong_answers(hardest: Sequence[Question], most: int | None) -> Iterator[Block]:
    questions = [question for question in hardest if question.wrong_answers]
    if questions:
        yield Heading(line("Commonest wrong answers"))
    for question in questions[:most]:
        asked = shorten(question.asked, _LONGEST_QUESTION, placeholder=" …")
        yield paragraph(printable(f"{question.lesson}/{question.page}: {asked}".rstrip(": ")))
        rows = [
            [
                wrong.learners,
                f"{wrong.cell}: {wrong.given}".removeprefix(": "),
                wrong.key,
                wrong.diagnosis or "no known cause",
            ]
            for wrong in question.wrong_answers
        ]
        yield _table(["learners", "such as", "for the key", "diagnosis"], rows, "><<<")
    if left := len(questions) - len(questions[:most]):
        yield paragraph(f"For {format_count(left, 'more question')}, name a lesson with --lesson.")


def _changes(report: ClassReport) -> Blocks:
    rows = [
        [f"{each.lesson}/{each.page}", each.student, each.given, each.key, each.was, each.now]
        for each in report.changes
    ]
    header = ["question", "name", "gave", "mended key", "was", "now"]
    return _section("Marked again", header, rows, "<<<<<<")


def _answers(answers: Sequence[Answer]) -> Iterator[Block]:
    for student, own in groupby(answers, lambda answer: answer.student):
        yield Heading(line(printable(f"Answers: {student}")))
        asks = groupby(own, lambda a: (f"{a.lesson}/{a.page} ({a.mode})", a.asked, a.numbers))
        for (place, asked, numbers), group in asks:
            texts = [f"{place}: {asked}".rstrip(": ")]
            if numbers:
                texts.append(f"Numbers: {numbers}")
            yield paragraph("\n".join(map(printable, texts)))
            given = list(group)
            has_parts = any(answer.part > 1 for answer in given)
            yield Table([], [_cells(_answer_row(answer, has_parts)) for answer in given], "<<")


def _answer_row(answer: Answer, has_parts: bool) -> list[str]:
    said = f"{answer.given}: {answer.mark}" if answer.given else answer.mark
    if has_parts:
        said = f"part {answer.part}, {said}"
    notes = [
        f"key {answer.key}" if answer.key and not answer.mark.startswith("right") else "",
        answer.diagnosis,
        "late" if answer.late else "",
    ]
    return [answer.time[:16], "; ".join(filter(None, [said, *notes]))]


def _format_share(right: int, tries: int) -> str:
    return f"{right / tries:.0%} of {tries}" if tries else "-"


def _cells(row: Iterable[object]) -> list[Line]:
    return [line(printable(str(cell))) for cell in row]


def _table(header: Sequence[str], rows: Iterable[Iterable[object]], align: str) -> Table:
    return Table(_cells(header), [_cells(row) for row in rows], align)


def _section(
    title: str, header: Sequence[str], rows: Sequence[Iterable[object]], align: str = "<>>"
) -> Blocks:
    """Return a heading and its table, or nothing if there are no rows."""
    return [Heading(line(printable(title))), _table(header, rows, align)] if rows else []
