"""One learner's progress, keyed by the ids of lessons and pages."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from tui_mdp.course.catalogue import Outline
from tui_mdp.tutor.cards.journal import Event
from tui_mdp.tutor.progress.database import Database
from tui_mdp.tutor.progress.mastery import Skill, scheduler
from tui_mdp.tutor.progress.outcomes import (
    PASS_PERCENT,
    FinishedPages,
    Outcome,
    Standing,
    revised,
    standing_in,
)
from tui_mdp.tutor.progress.plan import Plan, plan_from
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.progress.tries import logged_params
from tui_mdp.tutor.progress.try_log import IS_SOUND, TryLog
from tui_mdp.tutor.progress.writing import (
    DECIDES,
    credit,
    earlier_try_query,
    fill_in_version,
    is_closed,
    is_repeat,
    keep_furthest,
)

FILE_NAME = "progress.sqlite3"


class Result(NamedTuple):
    """What a marked paper came to."""

    run: str
    time: float  # of handing in
    title: str
    points: float
    out_of: int


class Store:
    """One learner's progress. Changes are queued until `commit`; with no path, none is kept."""

    def __init__(self, path: Path | None = None, as_copy: bool = False) -> None:
        self.path = path
        self._database = Database(path, as_copy)
        self.tries = TryLog(self._database)
        self.commit, self.close = self._database.commit, self._database.close

    @property
    def problem(self) -> str:
        """The message that says why progress is not being saved, or an empty one."""
        return self._database.problem

    @property
    def failure(self) -> str:
        """What is wrong with the file, such as "is damaged", or an empty string."""
        return self._database.failure

    def log(
        self,
        run_page: RunPage,
        events: Sequence[Event],
        params: Mapping[str, str],
        now: float,
        asked: str = "",
        numbers: str = "",
        framing: str = "",
    ) -> None:
        """Add events to the log, and update the skill of any that decides a first try."""
        drawn = logged_params(params)
        common = {
            "time": now,
            "params": drawn,
            "asked": asked,
            "numbers": numbers,
            "framing": framing,
        }
        if any(event.score is not None for event in events):
            scheduler()  # a slow import, which must not happen while the file is locked

        def write(connection: Connection) -> None:
            if is_closed(connection, run_page.run):
                return
            fill_in_version(connection, run_page.lesson, run_page.page, run_page.version)
            for event in events:
                if event.score is not None and not is_repeat(
                    connection, run_page, event, drawn, now
                ):
                    credit(connection, run_page.skill, event.score, now)
                row = run_page._asdict() | asdict(event) | common
                row["mistakes"] = " ".join(event.mistakes)
                columns, values = ", ".join(row), ", ".join(f":{name}" for name in row)
                connection.execute(f"INSERT INTO attempts ({columns}) VALUES ({values})", row)

        self._database.write(write)

    def events(self, run_page: RunPage) -> list[Event]:
        """Return a page's events. Of a question since replaced, only the drafts are returned."""
        rows = self._database.read(
            "SELECT step, kind, part, answer, key, mistakes, helped, score FROM attempts"
            " WHERE run = ? AND lesson = ? AND page = ? AND take = ?"
            f" AND {IS_SOUND} AND (kind = 'draft' OR same_question(version, ?))"
            " ORDER BY id",
            (run_page.run, run_page.lesson, run_page.page, run_page.take, run_page.version),
        )
        return [
            Event(
                step,
                kind,
                part,
                answer,
                key,
                mistakes.split(),
                bool(helped),
                None if score is None else bool(score),
            )
            for step, kind, part, answer, key, mistakes, helped, score in rows
        ]

    def was_tried_before(self, run_page: RunPage, params: Mapping[str, str]) -> bool:
        """Whether an earlier run had the page's answer tried or shown, with these numbers."""
        return bool(self._database.read(*earlier_try_query(run_page, params)))

    def finish_page(self, run_page: RunPage, outcome: Outcome, params: Mapping[str, str]) -> None:
        """Record how a page went. A quiz can only revise what a lesson or homework has recorded."""

        def write(connection: Connection) -> None:
            page = (run_page.lesson, run_page.page)
            fill_in_version(connection, *page, run_page.version)
            earlier = connection.execute(
                "SELECT version, outcome FROM pages"
                " WHERE lesson = ? AND page = ? AND same_question(version, ?)",
                (*page, run_page.version),
            ).fetchone()
            if earlier:
                row = (earlier[0], revised(earlier[1], outcome))
            elif run_page.mode not in ("lesson", "walk", "homework"):
                return
            elif connection.execute(*earlier_try_query(run_page, params)).fetchone():
                row = (run_page.version, revised("shown", outcome))
            else:
                row = (run_page.version, outcome)
            connection.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", page + row)

        self._database.write(write)

    def finished_pages(self) -> FinishedPages:
        """Return the outcome of each finished version of each page."""
        found: dict[tuple[str, str], dict[str, Outcome]] = {}
        for lesson, page, version, outcome in self._database.read("SELECT * FROM pages"):
            found.setdefault((lesson, page), {})[version] = outcome
        return found

    def standings(self, lessons: Sequence[Outline]) -> list[Standing]:
        """The standing in each lesson. Work with no version is tied to the page as it is now."""
        finished = self.finished_pages()
        for lesson in (lesson for lesson in lessons if not lesson.problem):
            for page, version in lesson.versions.items():
                if "" in finished.get((lesson.id, page), ()):
                    self._database.write(
                        partial(fill_in_version, lesson=lesson.id, page=page, version=version)
                    )
        self.commit()
        passed = {lesson for lesson, is_passed in self.skipping_tests().values() if is_passed}
        return [standing_in(lesson, finished, lesson.id in passed) for lesson in lessons]

    def skipping_tests(self) -> dict[str, tuple[str, bool]]:
        """The lesson that each marked exam is named for, if any, and whether it was passed."""
        rows = self._database.read(
            f"SELECT run, name, 100 * points >= {PASS_PERCENT} * out_of"
            " FROM papers JOIN runs ON id = run WHERE name != ''"
        )
        return {run: (lesson, bool(is_passed)) for run, lesson, is_passed in rows}

    def missed(self) -> dict[tuple[str, str], str]:
        """The version of each (lesson, page) whose latest first try was not right unaided."""
        rows = self._database.read(
            "SELECT lesson, page, version FROM attempts WHERE score = 0 AND id IN (SELECT max(id)"
            " FROM attempts WHERE score NOTNULL AND step = '' GROUP BY lesson, page)"
        )
        return {(lesson, page): version for lesson, page, version in rows}

    def save(self, plan: Plan) -> None:
        """Store a plan as the latest run. Runs are ordered by a count, since clocks go back."""
        row = (plan.id, plan.mode, plan.name, plan.finished, plan.to_json())
        serial = "(SELECT coalesce(max(serial), 0) + 1 FROM runs WHERE finished = 0)"
        query = f"INSERT OR REPLACE INTO runs VALUES (?, {serial}, ?, ?, ?, ?)"
        self._write_while_open(plan.id, query, row)
        if plan.mode == "lesson":
            self._database.write(partial(keep_furthest, plan=replace(plan)))

    def _write_while_open(self, run: str, query: str, row: Sequence[object]) -> None:
        def write(connection: Connection) -> None:
            if not is_closed(connection, run):
                connection.execute(query, row)

        self._database.write(write)

    def _plans(self, condition: str, values: Sequence[str]) -> Iterator[Plan]:
        """The saved runs that meet a condition and are not damaged, the latest first."""
        query = f"SELECT CAST(plan AS BLOB) FROM runs WHERE {condition} ORDER BY serial DESC"
        return filter(None, (plan_from(saved) for (saved,) in self._database.read(query, values)))

    def plan(self, run: str) -> Plan | None:
        """Return the saved plan of the run with this id, if any."""
        return next(self._plans("id = ?", (run,)), None)

    def all_unfinished(self, mode: str = "", name: str = "") -> Iterator[Plan]:
        """The runs that are not over, the latest first: of any kind, or of this mode and name."""
        return self._plans("finished = 0 AND ? IN ('', mode) AND ? IN ('', name)", (mode, name))

    def unfinished(self, mode: str = "", name: str = "") -> Plan | None:
        """Return the latest run that is not over: of any kind, or of this mode and name."""
        return next(self.all_unfinished(mode, name), None)

    def keep_paper(self, result: Result, content: str) -> None:
        """Store a marked paper. Call it before saving the finished plan, which closes the exam."""
        query = "INSERT OR IGNORE INTO papers VALUES (?, ?, ?, ?, ?, ?)"
        self._write_while_open(result.run, query, (*result, content))

    def results(self) -> list[Result]:
        """The result of every marked paper, the latest first."""
        query = "SELECT run, time, title, points, out_of FROM papers ORDER BY rowid DESC"
        return [Result(*row) for row in self._database.read(query)]

    def paper(self, run: str) -> tuple[Result, bytes] | None:
        """An exam's result and the content of its paper, if it has been marked."""
        rows = self._database.read(
            "SELECT run, time, title, points, out_of, CAST(content AS BLOB) FROM papers"
            " WHERE run = ?",
            (run,),
        )
        return (Result(*rows[0][:-1]), rows[0][-1]) if rows else None

    def setting(self, name: str) -> str | None:
        """Return the value of one of the learner's settings, if it has been set."""
        rows = self._database.read("SELECT value FROM settings WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def keep_setting(self, name: str, value: str) -> None:
        """Store the value of one of the learner's settings."""
        query = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self._database.write(lambda connection: connection.execute(query, (name, value)))

    def skills(self) -> list[Skill]:
        """Return every skill that has been tried, the weakest first."""
        return [
            Skill(*row) for row in self._database.read("SELECT * FROM skills ORDER BY mastery, due")
        ]

    def mistakes(self) -> dict[str, Counter[tuple[str, str]]]:
        """How often each mistake was made on each (lesson, page), the commonest first."""
        rows = self._database.read(
            "SELECT mistakes, lesson, page, count(*) FROM attempts WHERE mistakes != '' GROUP BY "
            "1, 2, 3"
        )
        found: dict[str, Counter[tuple[str, str]]] = {}
        for mistakes, lesson, page, times in rows:
            found.setdefault(mistakes.split()[0], Counter())[lesson, page] += times
        return dict(sorted(found.items(), key=lambda item: -item[1].total()))

    def tried_pages(self) -> set[tuple[str, str]]:
        """Return each (lesson, page) that has had a first try which was marked."""
        query = (
            "SELECT DISTINCT lesson, page FROM attempts WHERE score NOTNULL AND id IN"
            f" (SELECT min(id) FROM attempts WHERE {DECIDES}"
            " GROUP BY lesson, page, version, step, params)"
        )
        return set(self._database.read(query))

    def activity(self) -> dict[str, int]:
        """The number of answers on each local date, as YYYY-MM-DD."""
        query = (
            "SELECT date(time, 'unixepoch', 'localtime'), count(*) FROM attempts"
            " WHERE kind IN ('right', 'wrong', 'unexplained') GROUP BY 1 ORDER BY 1"
        )
        return dict(self._database.read(query))
