"""A lesson file as read from disk: its TOML, and the line of everything in it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tui_mdp.course.file.faults import Fault, LessonError, Place
from tui_mdp.course.file.positions import Token, positions
from tui_mdp.course.file.syntax import parse
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_VALUES = 100_000
MAX_NESTING = 20

_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")
_SIGN_OF_A_LESSON = re.compile(r"^[ \t]*\[(?:\[pages\]|models\b|params\])", re.MULTILINE)
_NOT_A_LESSON = (
    "this file is not a lesson. Name a lesson's .toml file, or an id from `mdp-tutor list`."
)
_TOO_DEEP = f"the nesting is over the limit of {MAX_NESTING} levels. Flatten it."
_TOO_LONG = "a number is over the limit of digits. Shorten it."


@immutable(eq=False)
class Document:
    """A lesson file's text and TOML data, which can give the line of any value in it."""

    path: Path
    text: str
    data: dict[str, Any]
    misspelt: Mapping[Place, str] = field(default_factory=dict)  # keys that `data` has put right

    @property
    def id(self) -> str:
        """The lesson's id, or else the stem of the file's name."""
        return str(self.data.get("id", "")).strip() or self.path.stem

    @cached_property
    def tokens(self) -> dict[Place, Token]:
        """The first token at each place in the text."""
        return positions(self.text)

    def fault(self, place: Place, message: str, warning: bool = False, near: str = "") -> Fault:
        """A fault on the line of this place. `near` finds the line within a text of several."""
        written = tuple(self.misspelt.get(place[:end], key) for end, key in enumerate(place, 1))
        enclosing = (written[:end] for end in range(len(place), 0, -1))
        line, text = next((self.tokens[each] for each in enclosing if each in self.tokens), (1, ""))
        line += text.count("\n", 0, max(text.find(near), 0))
        return Fault(str(self.path), line, self._describe(place), message, warning)

    def error(self, place: Place, message: str) -> LessonError:
        """An error with one fault, at this place."""
        return LessonError([self.fault(place, message)])

    def at(self, *place: str | int) -> AbstractContextManager[None]:
        """Turn a TutorError in the block into a fault at this place, unless it has a place."""
        return _Placing(self, place)

    def _describe(self, place: Place) -> str:
        """A place as an author reads it, such as `pages "first", answer`."""
        keys = ".".join(key[:60] for key in place if isinstance(key, str))
        match place:
            case ("pages", int(index), *_):
                page = self.data["pages"][index]
                name = page.get("id") if isinstance(page, dict) else None
                where = f'pages "{name!s:.60}"' if name else f"page {index + 1}"
                return where + keys.removeprefix("pages").replace(".", ", ", 1)
        return keys


@dataclass
class _Placing:
    """The context of `Document.at`. Every expression enters one, and a class is quick."""

    document: Document
    place: Place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, TutorError) and not isinstance(error, LessonError):
            raise self.document.error(self.place, str(error)) from error


class MendedSyntaxError(LessonError):
    """Syntax errors whose meaning is plain, with the `document` as mended, to check further."""

    document: Document


def read_document(path: Path) -> Document:
    """The document in a file. One that is unreadable, not TOML or over a limit is refused."""
    text = _read(path)
    if path.suffix.lower() != ".toml" and not _SIGN_OF_A_LESSON.search(text):
        raise _refusal(path, _NOT_A_LESSON)
    if found := _LONG_KEY.search(text):  # tomllib's memory grows as the square of a key's length
        raise _refusal(path, _TOO_DEEP, text.count("\n", 0, found.start()) + 1)
    if sum(map(text.count, ",=[{")) > MAX_VALUES:
        mend = "Generate the rows with an expression, or use a smaller model."
        raise _refusal(path, f"the file is over the limit of {MAX_VALUES:,} values. {mend}")
    try:
        text, data, errors = parse(text)
    except RecursionError:
        raise _refusal(path, _TOO_DEEP) from None
    except (ValueError, ArithmeticError):
        raise _refusal(path, _TOO_LONG) from None
    faults = [Fault(str(path), line, "", message) for line, message in errors]
    if data is None:
        raise LessonError(faults)
    document = Document(path, text, data)
    _hold_to_limits(document)
    if faults:
        error = MendedSyntaxError(faults)
        error.document = document
        raise error
    return document


def _refusal(path: Path, message: str, line: int = 1) -> LessonError:
    """An error about the file as a whole."""
    return LessonError([Fault(str(path), line, "", message)])


def _read(path: Path) -> str:
    """The file's text."""
    try:
        if path.is_dir():
            raise _refusal(path, "this is a folder. Name a lesson's file in it.")
        if not path.is_file():
            raise _refusal(path, "there is no such file. Check the name and the folder.")
        if path.stat().st_size > MAX_BYTES:
            raise _refusal(path, f"the file is over the limit of {MAX_BYTES:,} bytes. Split it.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise _refusal(path, f"the file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        if path.suffix.lower() != ".toml":
            raise _refusal(path, _NOT_A_LESSON) from None
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "the file's encoding is not UTF-8. Save it again as UTF-8."
        raise _refusal(path, message, line) from None


def _hold_to_limits(document: Document) -> None:
    """Refuse a document that nests too deep, has too long a number, or is of a newer format."""
    for place, value in keys_and_values(document.data):
        if len(place) > MAX_NESTING:
            raise _refusal(document.path, _TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 4000:
            raise _refusal(document.path, _TOO_LONG, document.fault(place[:1], "").line)
    version = str(document.data.get("format"))[:20]
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", version) and float(version) > FORMAT:
        raise document.error(("format",), f"format {version} is too new: upgrade mdp-tutor.")


def keys_and_values(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every key and every plain value, with its place. It goes no deeper than the limit."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str):
            yield (*place, key), key
        if len(place) < MAX_NESTING and isinstance(item, dict | list):
            yield from keys_and_values(item, (*place, key))
        else:
            yield (*place, key), item
