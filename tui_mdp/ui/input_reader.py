"""Turns the bytes that a terminal sends into Textual's events, however the reads divide them."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser  # as its own drivers do: it has no public name
from textual.message import Message

_ESCAPE = b"\x1b"
_ESCAPE_WAIT = 0.1  # seconds after which a lone escape byte is the Esc key
_SEQUENCE_WAIT = 5.0  # and after which the start of a sequence is given up
_PIECE = re.compile(
    rb"""
      (?P<text> [^\x1b]+ )
    | \x1b\[200~ (?P<paste> .*? ) \x1b\[201~
    | (?P<unfinished> \x1b (?: \[200~.* | \[M.{0,2} | \[\[ | \[[ -?]* | O )? \Z )
    | (?P<old_mouse> \x1b\[M... )                   # three raw bytes, which Textual cannot use
    | (?P<sequence> \x1b (?:
          \[\[[A-E]                                 # the Linux console's function keys
        | \[\d+\$                                   # rxvt's shifted keys
        | \[[ -?]*[@-~] | O[@-~]
        | [bf\x7f]                                  # Alt with the keys that edit by words
      ))
    | (?P<cut_short> \x1b\[[ -?]* )
    | (?P<escape> \x1b )
    """,
    re.VERBOSE | re.DOTALL,
)


class InputReader:
    """A reader that gives Textual's parser only whole sequences, as it types out any other."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = b""
        self._after_escape = False

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which `give_up` is due, if a sequence is unfinished."""
        if not self._unfinished:
            return None
        return _ESCAPE_WAIT if self._unfinished == _ESCAPE else _SEQUENCE_WAIT

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the events that these bytes complete."""
        if self._after_escape and data.startswith(b"[<"):  # it was a mouse report's first byte
            data = _ESCAPE + data
        data, self._unfinished, self._after_escape = self._unfinished + data, b"", False
        for piece in _PIECE.finditer(data):
            match piece.lastgroup:
                case "text" if text := self._decoder.decode(piece[0]):
                    yield from self._parser.feed(text)
                case "paste":
                    yield events.Paste(piece["paste"].decode("utf-8", "replace"))
                case "sequence":
                    yield from self._parse(piece[0].decode("ascii"))
                case "escape":
                    yield events.Key("escape", "\x1b")
                case "unfinished":
                    self._unfinished = piece[0]

    def give_up(self) -> Iterator[Message]:
        """Stop waiting for the rest of a sequence."""
        unfinished, self._unfinished = self._unfinished, b""
        if unfinished == _ESCAPE:
            self._after_escape = True
            yield events.Key("escape", "\x1b")

    def _parse(self, sequence: str) -> list[Message]:
        messages = list(self._parser.feed(sequence))
        if not messages:
            # The parser may be waiting for more. A sequence that it knows makes it start afresh.
            list(self._parser.feed("\x1b[I"))
        return messages
