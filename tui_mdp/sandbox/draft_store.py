"""Unsaved edits, kept as drafts in a folder beside the learner's progress file.

Each visit to the sandbox writes a file of its own, so that it overwrites neither a draft that is
waiting nor that of another open copy. The file is JSON in gzip, whose checksum shows up any damage.
"""

import gzip
import json
import time
import zlib
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import uuid4

from pydantic import BaseModel, TypeAdapter

from tui_mdp.course.lesson import Lesson
from tui_mdp.sandbox.draft import Draft

Kept = TypeVar("Kept")
MOST_DRAFTS = 500
MOST_BYTES_IN_ALL = 20 * 2**20  # on disk
MOST_BYTES = 2**20  # of one draft, before it is compressed
DAMAGE = (gzip.BadGzipFile, zlib.error, EOFError, TypeError, ValueError)  # from `unpacked`
_FRACTION = ""  # the key that marks a fraction, since no state or action has an empty name
_NOT_KEPT = "These edits will go if the terminal closes"


class StoredDraft(NamedTuple, Generic[Kept]):
    """A draft that another visit left."""

    draft: Kept
    path: Path
    when: str


class Drafts(Generic[Kept]):
    """The stored drafts of one thing: this visit's, and those that other visits left.

    It never raises: `problem` says what went wrong. With no progress file, it keeps nothing.
    """

    def __init__(self, progress_file: Path | None, subject: object, kind: type[Kept]) -> None:
        """Drafts are of the same thing if their `subject` is written alike."""
        self.problem, self._kind = "", kind
        self._folder = progress_file.with_suffix(".drafts") if progress_file else None
        self._prefix = sha256(ascii(subject).encode()).hexdigest()[:16]
        self._name = f"{self._prefix}-{uuid4().hex}.gz"

    def keep(self, draft: Kept) -> None:
        """Replace this visit's draft, whole or not at all. No other is deleted to make room."""
        if not self._folder:
            return
        try:
            if not self._has_room():
                self.problem = f"{_NOT_KEPT}: too many drafts are waiting. Discard some of them."
                return
            contents = packed(draft)
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            partial = (self._folder / self._name).with_suffix(".part")
            partial.write_bytes(contents)
            partial.replace(self._folder / self._name)
        except ValueError:
            self.problem = f"{_NOT_KEPT}: the model is over the 1 MB that a draft may take."
        except OSError as error:
            self.problem = f"{_NOT_KEPT}: a draft cannot be written ({error.strerror})."
        else:
            self.problem = ""

    def adopt(self, stored: StoredDraft[Kept]) -> None:
        """Make another visit's draft this one's. If that cannot be written, it is left."""
        self.keep(stored.draft)
        if not self.problem:
            discard(stored.path)

    def forget(self) -> None:
        """Delete this visit's draft."""
        self.problem = ""
        if self._folder:
            discard(self._folder / self._name)

    def waiting(self) -> StoredDraft[Kept] | None:
        """The latest draft that another visit left. A damaged one is deleted."""
        for path in reversed(self._others(f"{self._prefix}-*.gz")):
            try:
                when = time.strftime("%d %b at %H:%M", time.localtime(path.stat().st_mtime))
                return StoredDraft(unpacked(path.read_bytes(), self._kind), path, when.lstrip("0"))
            except DAMAGE:
                self.problem = "A draft of your earlier edits was damaged, and cannot be restored."
                discard(path)
            except OSError as error:
                self.problem = f"A draft of your earlier edits cannot be read ({error.strerror})."
        return None

    @property
    def has_waiting(self) -> bool:
        """Whether another visit left a draft, found without reading it."""
        return bool(self._others(f"{self._prefix}-*.gz"))

    def _others(self, pattern: str) -> list[Path]:
        """The files of other visits, oldest first."""
        with suppress(OSError):
            if self._folder:
                paths = (path for path in self._folder.glob(pattern) if path.name != self._name)
                return sorted(paths, key=lambda path: path.stat().st_mtime_ns)
        return []

    def _has_room(self) -> bool:
        """Whether this visit has a draft already, or the others leave room for one."""
        if self._folder and (self._folder / self._name).exists():
            return True
        others = self._others("*")
        size = sum(path.stat().st_size for path in others)
        return len(others) < MOST_DRAFTS and size < MOST_BYTES_IN_ALL


class DraftStore(Drafts[Draft]):
    """The stored drafts of one model in the sandbox."""

    def __init__(self, progress_file: Path | None, lesson: Lesson | None, model: str) -> None:
        super().__init__(progress_file, (lesson and lesson.id, model), Draft)


def discard(path: Path) -> None:
    """Delete a stored draft's file, if it is there and can be deleted."""
    with suppress(OSError):
        path.unlink()


def packed(value: object) -> bytes:
    """The contents of a file for a draft, or what holds one. Raises `ValueError` if too large."""
    text = json.dumps(value, default=_as_json, separators=(",", ":"))
    if len(text) > MOST_BYTES:
        raise ValueError("too large")
    return gzip.compress(text.encode(), compresslevel=1)


def unpacked(contents: bytes, kind: type[Kept]) -> Kept:
    """The value of this kind that `packed` wrote."""
    data = json.loads(gzip.decompress(contents), object_hook=_from_json)
    return TypeAdapter(kind).validate_python(data)


def _as_json(value: Any) -> dict[str, Any]:
    if isinstance(value, Fraction):
        return {_FRACTION: value.as_integer_ratio()}
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=True)
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _from_json(table: dict[str, Any]) -> object:
    return Fraction(*table[_FRACTION]) if _FRACTION in table else table
