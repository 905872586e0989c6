"""Who may come in: authorized_keys lines, each with the student's name as its comment."""

import logging
import re
import unicodedata
from pathlib import Path

import asyncssh

from tui_mdp.errors import TutorError
from tui_mdp.text.safe import printable

log = logging.getLogger(__name__)

_LONGEST_NAME = 200
_LINE = re.compile(r"(?:(.*?)\s+)??((?:ssh|ecdsa|sk)-\S+\s+\S+)(.*)")
_MOOT_OPTIONS = re.compile(r"(?:(?:restrict|pty|no-(?:\w+-forwarding|user-rc))(?:,|$))*", re.I)


def fingerprint_of(key: str) -> str:
    """Of a public key in OpenSSH's form, as `ssh-keygen -l` prints it."""
    try:
        return asyncssh.import_public_key(key).get_fingerprint()
    except ValueError:
        raise TutorError("this key is damaged. Paste the whole .pub file, on one line.") from None


def _entry(text: str) -> tuple[str, str]:
    """A line's fingerprint and name."""
    if not (match := _LINE.fullmatch(text)):
        raise TutorError("this is not a public key. Write: ssh-ed25519 AAAA... Ada Lovelace")
    options, key, comment = match.groups("")
    if not _MOOT_OPTIONS.fullmatch(options):
        raise TutorError("options before the key would not be enforced. Start with the key.")
    name = unicodedata.normalize("NFC", " ".join(printable(comment).split()))
    if not 0 < len(name) <= _LONGEST_NAME:
        raise TutorError(f"after the key, put the student's name, in 1 to {_LONGEST_NAME} letters.")
    return fingerprint_of(key), name


class Roster:
    """With no file, or when `is_open`, a key that has no name goes by its fingerprint."""

    def __init__(self, path: Path | None, is_open: bool = False) -> None:
        self.path, self.is_open = path, is_open or not path
        self._text = ""
        self._names: dict[str, str] = {}

    def names(self) -> dict[str, str]:
        """By fingerprint, as the file stands now."""
        try:
            text = self.path.read_text("utf-8-sig", "replace") if self.path else ""
        except OSError as error:
            raise TutorError(f"{self.path}: the roster cannot be read: {error.strerror}.") from None
        if text != self._text:
            self._text, self._names = text, self._parse(text)
        return self._names

    def _parse(self, text: str) -> dict[str, str]:
        """One bad line must not lock out the rest of the class."""
        names: dict[str, str] = {}
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if not line or line.startswith("#"):
                continue
            try:
                fingerprint, name = _entry(line)
                if names.setdefault(fingerprint, name) != name:
                    raise TutorError(f"this key is {names[fingerprint]}'s. Give each their own.")
            except TutorError as error:
                log.warning("%s:%d: skipped: %s", self.path, number, error)
        return names

    def learner(self, fingerprint: str) -> str | None:
        """Whose key it is, or None for a stranger's. While the file is unreadable, all are."""
        try:
            return self.names().get(fingerprint, fingerprint if self.is_open else None)
        except TutorError as error:
            log.warning("%s", error)
            return None
