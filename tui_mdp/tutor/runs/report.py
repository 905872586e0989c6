"""A learner's progress, as blocks and as plain data."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import partial
from math import ceil
from typing import Any

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Heading,
    Line,
    Mark,
    Meter,
    Span,
    Table,
    TableCell,
    line,
    paragraph,
)
from tui_mdp.content.charts import Bar, BarChart, Trend
from tui_mdp.content.numbers import format_count
from tui_mdp.course.catalogue import Outline
from tui_mdp.render.terminal.meters import meter_line
from tui_mdp.render.terminal.spans import padded
from tui_mdp.tutor.progress.mastery import DAY, Skill
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.tutor.runs.practice import practise_mistake, practise_skill, rereadings, retry_missed
from tui_mdp.tutor.runs.tutor import Tutor

_DAYS = 28
_WHEN_WIDTH = len(" in 21 days")
MOST_MISTAKES = 5


def standing_cell(standing: Standing) -> TableCell:
    """A meter of how much of the lesson is solved, or the reason why it has none."""
    if standing.lesson.problem:
        return Mark("wrong", "cannot be opened")
    if not standing.total:
        return line("no questions", style="muted")
    return Meter(standing.unaided, standing.total, standing.helped, standing.shown, counted=True)


def standing_words(standing: Standing) -> str:
    """A sentence such as: 4 of 6 solved (1 with help), 2 only shown."""
    helped = f" ({standing.helped} with help)" if standing.helped else ""
    shown = f", {standing.shown} only shown" if standing.shown else ""
    tested = ", tested out" if standing.tested_out else ""
    return f"{standing.solved} of {standing.total} solved{helped}{shown}{tested}."


def lesson_table(standings: list[Standing]) -> Table:
    """Return a table of the progress in each lesson."""
    rows: list[list[TableCell]] = [
        [
            line(s.lesson.id, style="muted"),
            line(s.lesson.title, " (tested out)" if s.tested_out else ""),
            standing_cell(s),
            *(line(str(number or "")) for number in (s.helped, s.shown)),
        ]
        for s in standings
    ]
    header = [line(name) for name in ("id", "lesson", "solved", "with help", "shown")]
    return Table(header, rows, "<<<>>")


def _when(skill: Skill, now: float) -> Line:
    if skill.is_due(now):
        return line("due now", style="accent")
    return line(f"in {format_count(ceil((skill.due - now) / DAY), 'day')}", style="muted")


def skill_blocks(tutor: Tutor) -> Blocks:
    """Return a table of the skills, the weakest first, with their mastery and next review."""
    skills, now = tutor.store.skills(), tutor.clock()
    if not skills:
        return [
            paragraph(
                "No answers yet. Open a lesson, and your skills will appear here.", style="muted"
            )
        ]
    titles = {lesson.id: lesson.title for lesson in tutor.lessons()}
    rows: list[list[TableCell]] = [
        [line(titles.get(s.name, s.name)), Meter(s.mastery), line(s.level), _when(s, now)]
        for s in skills
    ]
    return [Table([line("skill"), line("mastery"), line(""), line("review")], rows)]


def activity_blocks(tutor: Tutor) -> Blocks:
    """Return the number of answers on each day of the last four weeks, with totals."""
    activity, today = tutor.store.activity(), date.fromtimestamp(tutor.clock())
    days = [activity.get(str(today - timedelta(ago)), 0) for ago in reversed(range(_DAYS))]
    totals = f"{format_count(days[-1], 'answer')} today, {sum(activity.values()):,} in all"
    return [Trend("Last four weeks", days, totals)]


def mistake_labels(tutor: Tutor) -> dict[str, str]:
    """The most frequent mistakes in words, by id."""
    from tui_mdp.tutor.topics.table import describe_mistake  # home must open without the solver

    commonest = list(tutor.store.mistakes().items())[:MOST_MISTAKES]
    return {name: f"you {describe_mistake(name)} ({where.total()}×)" for name, where in commonest}


def remedies(tutor: Tutor) -> list[RunOffer]:
    """A way to practise each of the most frequent mistakes."""
    labels = mistake_labels(tutor).items()
    return [
        RunOffer(f"Practise: {label}", partial(practise_mistake, tutor, name), "Frequent mistakes")
        for name, label in labels
    ]


def skill_titles(lessons: Iterable[Outline]) -> dict[str, str]:
    """Return the title of each skill that the lessons ask about, by its name."""
    return {
        name: lesson.title if name == lesson.id else name
        for lesson in lessons
        for name in lesson.questions.values()
    }


def things_to_practise(tutor: Tutor) -> list[RunOffer]:
    """Return offers for the skills tried, the misses, frequent mistakes and the other skills."""
    lessons, now = tutor.lessons(), tutor.clock()
    titles, offers = skill_titles(lessons), []
    for skill in (skill for skill in tutor.store.skills() if skill.name in titles):
        title = titles.pop(skill.name)
        when = padded(_when(skill, now), _WHEN_WIDTH, ">")
        note = line(meter_line(Meter(skill.mastery)), f" {skill.level:<8}", when)
        start = partial(practise_skill, tutor, skill.name, title)
        offers.append(RunOffer(title, start, "Skills, the weakest first", note))
    if missed := tutor.missed(lessons):
        label = f"Retry with new numbers ({len(missed)})"
        offers.append(RunOffer(label, partial(retry_missed, tutor), "Missed questions"))
        offers += rereadings(tutor, [(lesson.path, page) for lesson, page in missed])
    offers += remedies(tutor)
    return offers + [
        RunOffer(title, partial(practise_skill, tutor, name, title), "Skills not yet tried")
        for name, title in titles.items()
    ]


def overview(tutor: Tutor, standings: Sequence[Standing]) -> Blocks:
    """Return how much is solved and mastered in all, and the recent activity."""
    names = skill_titles(standing.lesson for standing in standings)
    mastered = sum(s.level == "mastered" for s in tutor.store.skills() if s.name in names)
    solved = f"{sum(s.solved for s in standings)} of {sum(s.total for s in standings)} solved"
    totals = paragraph(
        Span(solved, "strong"),
        f", {sum(s.unaided for s in standings)} unaided. ",
        Span(f"{mastered} of {format_count(len(names), 'skill')} mastered.", "strong"),
        Span("\nMastery counts first tries without help.", "muted"),
    )
    return [totals, *activity_blocks(tutor)]


def activity_chart(tutor: Tutor) -> Blocks:
    """Return a bar for the answers on each day of the last week."""
    activity, today = tutor.store.activity(), date.fromtimestamp(tutor.clock())
    days = [today - timedelta(ago) for ago in reversed(range(7))]
    counts = {f"{day:%a}": activity.get(str(day), 0) for day in days}
    bars = [Bar(day, count, str(count)) for day, count in counts.items()]
    return [paragraph("ANSWERS THIS WEEK", style="strong muted"), BarChart(bars, "accent", high=10)]


def report(tutor: Tutor) -> Blocks:
    """Return the whole report: lessons, skills, activity and frequent mistakes."""
    blocks: list[Block] = [
        lesson_table(tutor.standings()),
        *skill_blocks(tutor),
        *activity_blocks(tutor),
    ]
    if labels := mistake_labels(tutor):
        blocks += [
            Heading(line("Frequent mistakes")),
            Table([], [[line(text)] for text in labels.values()]),
        ]
    return blocks


def as_data(tutor: Tutor) -> dict[str, Any]:
    """Return the whole report as data for JSON."""
    now = tutor.clock()
    return {
        "lessons": [
            {
                "id": s.lesson.id,
                "title": s.lesson.title,
                "done": s.solved,
                "unaided": s.unaided,
                "helped": s.helped,
                "shown": s.shown,
                "total": s.total,
                "tested_out": s.tested_out,
            }
            for s in tutor.standings()
        ],
        "skills": [
            {"name": s.name, "mastery": round(s.mastery, 3), "tries": s.tries, "due": s.is_due(now)}
            for s in tutor.store.skills()
        ],
        "mistakes": {name: where.total() for name, where in tutor.store.mistakes().items()},
        "activity": tutor.store.activity(),
    }
