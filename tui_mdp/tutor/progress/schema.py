"""The tables of the progress file, as the steps that lead from an empty file to today's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import reduce
from sqlite3 import Connection

from tui_mdp.tutor.progress.outcomes import Outcome, revised, walk_outcome

_TABLES_1 = """
CREATE TABLE attempts (  -- the log, which is only ever added to
    id INTEGER PRIMARY KEY, time REAL, run TEXT, mode TEXT, lesson TEXT, page TEXT, take TEXT,
    skill TEXT, params TEXT, step TEXT, kind TEXT, part INTEGER, answer TEXT, key TEXT,
    mistakes TEXT, helped INTEGER, score INTEGER);
CREATE INDEX attempts_by_page ON attempts (lesson, page, run);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, serial INTEGER, mode TEXT, name TEXT, finished INTEGER, plan TEXT);
CREATE INDEX runs_open ON runs (finished, serial);
CREATE TABLE pages (lesson TEXT, page TEXT, PRIMARY KEY (lesson, page));
CREATE TABLE skills (name TEXT PRIMARY KEY, mastery REAL, tries INTEGER, due REAL, memory TEXT);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)
"""
# The new columns of `attempts` are empty in the rows that format 1 wrote.
_TABLES_3 = """
CREATE TABLE papers (
    run TEXT PRIMARY KEY, time REAL, title TEXT, points REAL, out_of INTEGER, content TEXT);
ALTER TABLE attempts ADD COLUMN version TEXT DEFAULT '';
ALTER TABLE attempts ADD COLUMN asked TEXT DEFAULT '';
ALTER TABLE attempts ADD COLUMN numbers TEXT DEFAULT '';
ALTER TABLE attempts ADD COLUMN framing TEXT DEFAULT '';
CREATE TABLE new_marks (
    attempt INTEGER, version TEXT, content TEXT, PRIMARY KEY (attempt, version));
DROP TABLE pages;
CREATE TABLE pages (
    lesson TEXT, page TEXT, version TEXT, outcome TEXT, PRIMARY KEY (lesson, page, version))
"""


def _execute(connection: Connection, statements: str) -> None:
    """Run each of the statements, within the caller's transaction."""
    for statement in statements.split(";"):  # `executescript` would end the transaction
        connection.execute(statement)


def _to_format_1(connection: Connection) -> None:
    _execute(connection, _TABLES_1)


def _to_format_3(connection: Connection) -> None:
    """Add papers, versions and new marks, and give each finished page its outcome from the log."""
    finished = connection.execute("SELECT lesson, page FROM pages").fetchall()
    _execute(connection, _TABLES_3)
    for lesson, page in finished:
        row = (lesson, page, _logged_outcome(connection, lesson, page))
        connection.execute("INSERT INTO pages VALUES (?, ?, '', ?)", row)


_MIGRATIONS = {1: _to_format_1, 3: _to_format_3}  # by the format that each leads to
VERSION = max(_MIGRATIONS)


class TooNew(Exception):
    """The file was written by a later release."""


def version_of(connection: Connection) -> int:
    """Return the file's format number. Raise `TooNew` if this release cannot read it."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise TooNew
    return version


def migrate(connection: Connection) -> None:
    """Bring the tables up to date, within the caller's transaction."""
    found = version_of(connection)
    for version, migration in _MIGRATIONS.items():
        if version > found:
            migration(connection)
            connection.execute(f"PRAGMA user_version = {version}")


@dataclass
class _Card:
    """What the log of format 1, which gave two tries, says of one card."""

    right: set[int] = field(default_factory=set)  # parts
    shown: set[int] = field(default_factory=set)
    wrong: Counter[int] = field(default_factory=Counter)
    is_graded: bool = False
    is_unaided: bool = False

    def note(self, kind: str, part: int, score: int | None) -> None:
        """Take account of one logged event."""
        if kind == "right":
            self.right.add(part)
        if kind == "wrong":
            self.wrong[part] += 1
        if kind in ("shown", "watched") or self.wrong[part] >= 2:
            self.shown.add(part)
        self.is_graded |= score is not None or kind == "watched"
        self.is_unaided |= score == 1

    @property
    def outcome(self) -> Outcome:
        """How the card ended: shown, right with help, or right unaided."""
        if self.shown or not self.right:
            return "shown"
        return "unaided" if self.is_unaided else "helped"


def _sitting(cards: dict[str, _Card]) -> tuple[int, Outcome]:
    """How many parts of a page were settled in one sitting, and with what outcome."""
    graded = {step: card for step, card in cards.items() if card.is_graded}
    likes = [graded.pop(step) for step in ("like1", "like2") if step in graded]
    settled = sum(len(card.right | card.shown) for card in graded.values())
    outcome = walk_outcome([card.outcome for card in graded.values()])
    whole_likes = [like.outcome for like in likes if len(like.right) >= settled]
    return settled, reduce(revised, whole_likes, outcome)


def _logged_outcome(connection: Connection, lesson: str, page: str) -> Outcome:
    """The outcome of a finished page. The sittings that settled the most parts finished it."""
    sittings = defaultdict[tuple[str, str], dict[str, _Card]](dict)
    for run, take, step, kind, part, score in connection.execute(
        "SELECT run, take, step, kind, part, score FROM attempts"
        " WHERE lesson = ? AND page = ? AND mode IN ('lesson', 'walk') ORDER BY id",
        (lesson, page),
    ):
        sittings[run, take].setdefault(step, _Card()).note(kind, part, score)
    found = [_sitting(cards) for cards in sittings.values()]
    most = max((settled for settled, _ in found), default=0)
    outcome: Outcome = "shown"
    for number, (settled, later) in enumerate(found):
        if settled == most:
            outcome = revised(outcome, later) if number else later
    return outcome
