"""A lesson file as read from disk: its TOML, and the line of everything in it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

from tui_mdp.course.faults import Fault, LessonError, Place
from tui_mdp.course.positions import Token, positions
from tui_mdp.errors import TutorError
from tui_mdp.text.safe import has_control

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_NESTING = 20

USE_TRIPLE_QUOTES = "Put text and LaTeX between three single quotes: '''…'''."
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){200}""")
_MATHS = re.compile(r"\$\$?[^$]+\$")
_EATEN_MACRO = re.compile(r"(?<!\\)(?:\\\\)*(\\(?:[bfrt][a-z]+|n(?:u|e|eq|ot|otin|abla)\b))")


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    text: str
    data: dict[str, Any]

    @property
    def id(self) -> str:
        return str(self.data.get("id") or self.path.stem)

    @cached_property
    def tokens(self) -> dict[Place, Token]:
        return positions(self.text)

    def fault(self, place: Place, message: str, warning: bool = False) -> Fault:
        known = next((place[:n] for n in range(len(place), 0, -1) if place[:n] in self.tokens), ())
        line = self.tokens[known].line if known else 1
        return Fault(str(self.path), line, self._describe(place), message, warning)

    def error(self, place: Place, message: str) -> LessonError:
        return LessonError([self.fault(place, message)])

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Give this place to any error that has none yet."""
        try:
            yield
        except LessonError:
            raise
        except TutorError as error:
            raise self.error(place, str(error)) from error

    def _describe(self, place: Place) -> str:
        keys = ".".join(key for key in place if isinstance(key, str))
        match place:
            case ("pages", int(index), *_):
                page = self.data["pages"][index]
                name = page.get("id") if isinstance(page, dict) else None
                where = f'pages "{name}"' if name else f"page {index + 1}"
                return where + keys.removeprefix("pages").replace(".", ", ", 1)
        return keys


def read_document(path: Path) -> Document:
    def refuse(line: int, message: str) -> LessonError:
        return LessonError([Fault(str(path), line, "", message)])

    try:
        if not path.is_file():
            raise refuse(1, "there is no such file. Check the name and the folder.")
        if path.stat().st_size > MAX_BYTES:
            raise refuse(1, f"the file is over the limit of {MAX_BYTES:,} bytes. Split the lesson.")
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise refuse(1, f"the file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refuse(line, "the file's encoding is not UTF-8. Save it again as UTF-8.") from None
    too_deep = f"the nesting is over the limit of {MAX_NESTING} levels. Flatten it."
    if found := _LONG_KEY.search(text):  # tomllib's memory grows as the square of a key's length
        raise refuse(text.count("\n", 0, found.start()) + 1, too_deep)
    try:
        document = Document(path, text, tomllib.loads(text, parse_float=Decimal))
    except tomllib.TOMLDecodeError as error:
        raise refuse(*_explain(str(error), text)) from None
    except RecursionError:
        raise refuse(1, too_deep) from None
    except (ValueError, ArithmeticError):
        raise refuse(1, "a number is over the limit of digits. Shorten it.") from None
    if any(len(place) > MAX_NESTING for place, _ in _leaves(document.data, ())):
        raise refuse(1, too_deep)
    if isinstance(version := document.data.get("format"), int) and version > FORMAT:
        raise document.error(("format",), f"format {version} is too new: upgrade mdp-tutor.")
    return document


def _explain(error: str, text: str) -> tuple[int, str]:
    """The line of a TOML syntax error, and its likeliest mend."""
    cause, _, where = error.partition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else None
    line = lines[number - 1] if number else ""
    if "\0" in text:
        mend = "The file's encoding is not UTF-8. Save it again as UTF-8."
    elif "\\" in cause or "hex" in cause or ("\\" in line and '"' in line):
        mend = f"In double quotes a backslash starts an escape. {USE_TRIPLE_QUOTES}"
    elif re.search(r"=\s*[“”‘’]", line):
        mend = "Those are curly quotes. Use straight ones."
    elif "\xa0" in line:
        mend = "The line has a non-breaking space. Use an ordinary one."
    elif re.search(r"=\s*'(?!'')[^']*'[^']+'", line) and "[" not in line.partition("'")[0]:
        mend = f"A prime or an apostrophe ends text in single quotes. {USE_TRIPLE_QUOTES}"
    elif found := re.search(r"[=\[,]\s*(-?\d+/\d+|-?\.\d+)", line):
        mend = f'Put that number in quotes: "{found[1]}".'
    elif found := re.search(r"=\s*(-?\d+),(\d+)\s*$", line):
        mend = f"Write decimals with a point: {found[1]}.{found[2]}."
    elif "overwrite" in cause or "twice" in cause:
        mend = "This key is already set. Remove one of the two, or start a new [[pages]]."
    else:
        mend = "Look for a missing quote, comma or bracket, here or just above."
    shown = f" in `{line.strip()[:60]}`" if line.strip() else ""
    return number or len(lines), f"not valid TOML{shown}: {cause[0].lower()}{cause[1:]}. {mend}"


def _leaves(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    """Every key and every plain value, with its place. It goes no deeper than the limit."""
    if len(place) > MAX_NESTING or not isinstance(value, dict | list):
        yield place, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str):
            yield (*place, key), key
        yield from _leaves(item, (*place, key))


def mangled_text(document: Document) -> Iterator[tuple[Place, str]]:
    """Text that double quotes have damaged, or that holds control characters."""
    for place, value in _leaves(document.data, ()):
        if not isinstance(value, str):
            continue
        control = has_control(value)
        if control or ("$" in value and value not in document.text):  # it had escapes
            raw = document.tokens[place].text
            suspect = raw if control else " ".join(_MATHS.findall(raw))
            if raw[0] == '"' and (eaten := _EATEN_MACRO.search(suspect)):
                cause = f"double quotes turn {eaten[1]} into a control character."
                yield place, f"{cause} {USE_TRIPLE_QUOTES}"
            elif control:
                yield place, "the text holds a control character. Remove it."
