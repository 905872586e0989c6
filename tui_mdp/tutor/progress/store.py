"""One learner's progress, keyed by the ids of lessons and pages."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from tui_mdp.tutor.journal import Event
from tui_mdp.tutor.plan import Item, Plan
from tui_mdp.tutor.progress.database import Database
from tui_mdp.tutor.progress.mastery import DAY, Skill

FILE_NAME = "progress.sqlite3"


class Spot(NamedTuple):
    """Where in which run something happened."""

    run: str
    mode: str
    lesson: str
    page: str
    take: str  # tells apart the times that one run comes to the page
    skill: str


class Tally(NamedTuple):
    lesson: str
    page: str
    right: int  # unaided first tries
    tries: int


class Store:
    """Changes are queued until `commit`. With no path, nothing outlasts the process."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path)
        self.commit, self.close = self._database.commit, self._database.close

    @property
    def problem(self) -> str:
        return self._database.problem

    def log(
        self, spot: Spot, events: Sequence[Event], params: Mapping[str, str], now: float
    ) -> None:
        drawn = json.dumps(params, sort_keys=True)

        def write(connection: Connection) -> None:
            for event in events:
                if event.score is not None and not _is_repeat(connection, spot, event, drawn, now):
                    _credit(connection, spot.skill, event.score, now)
                step, kind, part, answer, key, mistakes, helped, score = astuple(event)
                row = (
                    now,
                    *spot,
                    drawn,
                    step,
                    kind,
                    part,
                    answer,
                    key,
                    " ".join(mistakes),
                    helped,
                    score,
                )
                connection.execute(f"INSERT INTO attempts VALUES (NULL{', ?' * len(row)})", row)

        self._database.write(write)

    def events(self, spot: Spot) -> list[Event]:
        rows = self._database.read(
            "SELECT step, kind, part, answer, key, mistakes, helped, score FROM attempts"
            " WHERE run = ? AND lesson = ? AND page = ? AND take = ? ORDER BY id",
            (spot.run, spot.lesson, spot.page, spot.take),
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

    def finish_page(self, lesson: str, page: str) -> None:
        query = "INSERT OR IGNORE INTO pages VALUES (?, ?)"
        self._database.write(lambda connection: connection.execute(query, (lesson, page)))

    def finished_pages(self) -> set[tuple[str, str]]:
        return set(self._database.read("SELECT lesson, page FROM pages"))

    def save(self, plan: Plan) -> None:
        """As the latest run. They are put in order by a count, since clocks go back."""
        row = (plan.id, plan.mode, plan.name, plan.finished, json.dumps(vars(plan)))
        serial = "(SELECT coalesce(max(serial), 0) + 1 FROM runs WHERE finished = 0)"
        query = f"INSERT OR REPLACE INTO runs VALUES (?, {serial}, ?, ?, ?, ?)"
        self._database.write(lambda connection: connection.execute(query, row))

    def unfinished(self, mode: str = "", name: str = "") -> Plan | None:
        """The latest run that is not over: of any kind, or of this mode and name."""
        rows = self._database.read(
            "SELECT plan FROM runs WHERE finished = 0 AND ? IN ('', mode) AND ? IN ('', name)"
            " ORDER BY serial DESC LIMIT 1",
            (mode, name),
        )
        try:
            fields = json.loads(rows[0][0])
            return Plan(**fields | {"items": [Item(*item) for item in fields["items"]]})
        except (LookupError, TypeError, ValueError):  # none, or damaged
            return None

    def setting(self, name: str) -> str | None:
        rows = self._database.read("SELECT value FROM settings WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def choose(self, name: str, value: str) -> None:
        query = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self._database.write(lambda connection: connection.execute(query, (name, value)))

    def skills(self) -> list[Skill]:
        """The weakest first."""
        return [
            Skill(*row) for row in self._database.read("SELECT * FROM skills ORDER BY mastery, due")
        ]

    def mistakes(self) -> dict[str, Counter[tuple[str, str]]]:
        """For each mistake, the commonest first, how often it was made on each (lesson, page)."""
        rows = self._database.read(
            "SELECT mistakes, lesson, page, count(*) FROM attempts WHERE mistakes != '' GROUP BY "
            "1, 2, 3"
        )
        found: dict[str, Counter[tuple[str, str]]] = {}
        for mistakes, lesson, page, times in rows:
            found.setdefault(mistakes.split()[0], Counter())[lesson, page] += times
        return dict(sorted(found.items(), key=lambda item: -item[1].total()))

    def tallies(self) -> list[Tally]:
        """For each question or walk that has been tried."""
        query = (
            "SELECT lesson, page, sum(score), count(*) FROM attempts WHERE score NOTNULL GROUP "
            "BY 1, 2"
        )
        return [Tally(*row) for row in self._database.read(query)]

    def activity(self) -> dict[str, int]:
        """The number of answers on each local date, as YYYY-MM-DD."""
        query = (
            "SELECT date(time, 'unixepoch', 'localtime'), count(*) FROM attempts"
            " WHERE kind IN ('right', 'wrong') GROUP BY 1 ORDER BY 1"
        )
        return dict(self._database.read(query))


def _is_repeat(connection: Connection, spot: Spot, event: Event, drawn: str, now: float) -> bool:
    """The same numbers again show memory, not mastery: on the same day, or on rereading."""
    since = 0 if spot.mode in ("lesson", "walk") else now - DAY / 2
    query = (
        "SELECT 1 FROM attempts WHERE lesson = ? AND page = ? AND step = ? AND params = ?"
        " AND score NOTNULL AND time BETWEEN ? AND ?"
    )
    return bool(
        connection.execute(
            query, (spot.lesson, spot.page, event.step, drawn, since, now)
        ).fetchone()
    )


def _credit(connection: Connection, name: str, right: bool, now: float) -> None:
    row = connection.execute("SELECT * FROM skills WHERE name = ?", (name,)).fetchone()
    skill = Skill(*row or [name]).after(right, now)
    connection.execute("INSERT OR REPLACE INTO skills VALUES (?, ?, ?, ?, ?)", skill)
