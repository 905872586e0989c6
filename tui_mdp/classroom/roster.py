"""The roster: authorized_keys lines, each with the student's name as its comment."""

import logging
import re
from pathlib import Path

from tui_mdp.classroom.roster_lines import Entry, MultilineKeyError, continues_a_key, read_entry
from tui_mdp.classroom.students import ACCOUNT_PREFIX, enrolled
from tui_mdp.errors import TutorError

log = logging.getLogger(__name__)

# A byte that did not decode, or the zero byte that UTF-16 puts beside each plain letter.
_NOT_UTF8 = re.compile(r"[\udc80-\udcff\x00]")
_SAVE_AS_UTF8 = "this line is not UTF-8. Save the roster as UTF-8, and check the names."
_BOM = "\ufeff"  # on any line, since a roster may be several files joined


def _is_revoked(name: str) -> bool:
    """Whether this is the account of an enrolled student who has been shut out."""
    students = enrolled() if name.startswith(ACCOUNT_PREFIX) else []
    return any(student.account == name and not student.code_hash for student in students)


class Roster:
    """The learners who may connect, read from a file that may change meanwhile.

    When `is_open`, a key that has no name goes by its fingerprint.
    """

    def __init__(self, path: Path | None, is_open: bool = False) -> None:
        self.path, self.is_open = path, is_open
        self._parsed_lines: list[str] = []
        self._entries: dict[str, Entry] = {}

    def names(self) -> dict[str, str]:
        """The names by fingerprint, for an instructor's command. All of the file must be UTF-8."""
        for number, line in enumerate(self._lines(), 1):
            if _NOT_UTF8.search(line):
                raise TutorError(f"{self.path}:{number}: {_SAVE_AS_UTF8}")
        return {fingerprint: entry.name for fingerprint, entry in self.entries().items()}

    def entries(self) -> dict[str, Entry]:
        """The sound lines by fingerprint, as the file stands now."""
        if (lines := self._lines()) != self._parsed_lines:
            self._parsed_lines, self._entries = lines, self._parse(lines)
        return self._entries

    def name_of(self, fingerprint: str) -> str | None:
        """The name of a key's owner, or None if it is refused. An unreadable file refuses all."""
        try:
            entry = self.entries().get(fingerprint)
            if entry and _is_revoked(entry.name):
                return None
        except TutorError as error:
            log.warning("%s", error)
            return None
        if entry:
            return entry.name
        return fingerprint if self.is_open else None

    def lacks(self, fingerprint: str) -> bool:
        """Whether the key has no sound line, or is revoked. An unreadable file does not say."""
        try:
            entry = self.entries().get(fingerprint)
            return not entry or _is_revoked(entry.name)
        except TutorError:
            return False

    def _lines(self) -> list[str]:
        """The file's lines, with comments left empty."""
        try:
            text = self.path.read_text("utf-8", "surrogateescape") if self.path else ""
        except OSError as error:
            raise TutorError(f"{self.path}: the roster cannot be read: {error.strerror}.") from None
        lines = (line.strip() for line in text.replace(_BOM, "").split("\n"))
        return ["" if line.startswith("#") else line for line in lines]

    def _parse(self, lines: list[str]) -> dict[str, Entry]:
        """The sound lines. One bad line must not lock out the rest of the class."""
        entries: dict[str, Entry] = {}
        in_bad_key = False  # one that takes several lines is reported once
        for number, line in enumerate(lines, 1):
            in_bad_key = in_bad_key and continues_a_key(line)
            if not line or in_bad_key:
                continue
            try:
                if _NOT_UTF8.search(line):
                    raise TutorError(_SAVE_AS_UTF8)
                entry = read_entry(line, lines[number:])
                if (owner := entries.setdefault(entry.fingerprint, entry).name) != entry.name:
                    raise TutorError(f"this key is {owner}'s. Give each their own.")
            except TutorError as error:
                in_bad_key = isinstance(error, MultilineKeyError)
                log.warning("%s:%d: skipped: %s", self.path, number, error)
        return entries
