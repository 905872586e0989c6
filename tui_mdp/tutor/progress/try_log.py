"""Reads the log as tries, and keeps beside it the marks that a mended key gives them."""

import json
from contextlib import suppress

from tui_mdp.tutor.progress.database import Database
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.progress.tries import Logged, Setting, Try, tries_from

IS_SOUND = (  # of a row of the log
    "typeof(part) = 'integer' AND part >= 0 AND typeof(answer) = 'text'"
    " AND typeof(mistakes) = 'text'"
)


class TryLog:
    """The tries in one learner's progress file."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def in_lesson(self, lesson: str) -> list[Try]:
        """Return every try in a lesson, as it was marked at the time, the oldest first."""
        rows = self._database.read(
            f"SELECT {', '.join(Setting._fields + Logged._fields)} FROM attempts WHERE lesson = ?"
            f" AND kind NOT IN ('draft', 'seen') AND {IS_SOUND} ORDER BY id",
            (lesson,),
        )
        split = len(Setting._fields)
        return tries_from((Setting(*row[:split]), Logged(*row[split:])) for row in rows)

    def draw(self, run: str, item: Item, like: str = "") -> dict[str, str]:
        """Return the parameters that a run first logged for an item's chain, or none.

        With `like`, they are those of the item's like problem that has that step.
        """
        rows = self._database.read(
            "SELECT page, step, params FROM attempts WHERE lesson = ? AND run = ? AND take LIKE ?"
            " AND params != '{}' ORDER BY id",
            (item.lesson, run, f"{item.seed}/%"),
        )
        for page, step, params in rows:
            if like:
                is_wanted = page == item.page and str(step).partition("/")[0] == like
            else:
                is_wanted = page in (item.page, *item.chain) and not str(step).startswith("like")
            with suppress(TypeError, ValueError):  # a damaged row
                if is_wanted:
                    return {name: str(value) for name, value in dict(json.loads(params)).items()}
        return {}

    def versions(self) -> dict[str, list[tuple[str, str]]]:
        """Return, by lesson, each page and version that the log has."""
        found: dict[str, list[tuple[str, str]]] = {}
        # The index lacks the version, and it is three times as slow to look up each row from it.
        query = "SELECT DISTINCT lesson, page, version FROM attempts NOT INDEXED"
        for lesson, page, version in self._database.read(query):
            found.setdefault(lesson, []).append((page, version))
        return found

    def new_marks(self, attempt: int, version: str) -> str:
        """Return what was kept of marking again the try that ends at this row, or nothing."""
        query = "SELECT content FROM new_marks WHERE attempt = ? AND version = ?"
        return next((row[0] for row in self._database.read(query, (attempt, version))), "")

    def all_new_marks(self, attempt: int) -> list[str]:
        """Return what was kept each time that try was marked again, the latest first."""
        query = "SELECT content FROM new_marks WHERE attempt = ? ORDER BY rowid DESC"
        return [content for (content,) in self._database.read(query, (attempt,))]

    def keep_new_marks(self, attempt: int, version: str, content: str) -> None:
        """Store how the try that ends at this row is marked by this version of its question."""
        query, row = (
            "INSERT OR REPLACE INTO new_marks VALUES (?, ?, ?)",
            (attempt, version, content),
        )
        self._database.write(lambda connection: connection.execute(query, row))
