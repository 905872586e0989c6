"""Shortens what is sent to the terminal, which keeps a slow link quick.

Textual repaints the whole of a widget that has moved, and gives every piece of text both of its
colours. Most of that is on the screen already.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from tui_mdp.ui.link import WHERE_IS_THE_CURSOR

_MOVE = r"\x1b\[(?P<row>\d+);(?P<column>\d+)H"
_STYLE = r"\x1b\[(?P<codes>[\d;]*)m"
_PIECE = re.compile(rf"{_MOVE}|{_STYLE}|(?P<text>[^\x00-\x1f]+)|\n|(?P<other>.)")
_LAST_MOVE = re.compile(f"{_MOVE}$")  # to the caret, where an input method shows its window
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_WIDE_GAP = re.compile("( {8,})")  # longer than a move of the cursor
_DRAW_NOTHING = ("\x1b[?2026h", "\x1b[?2026l", WHERE_IS_THE_CURSOR)  # the first two enclose a frame
_RESET = "\x1b[0m"


class _Pen(NamedTuple):
    """The codes with which text is written."""

    effects: str = ""  # bold, underline and so on
    ink: str = "39"
    paper: str = "49"


_Cell = tuple[str, _Pen]


class Trimmer:
    """Remembers what the terminal shows, and leaves it out of the frames that follow."""

    def __init__(self) -> None:
        self.forget(Size())

    def forget(self, size: Size) -> None:
        """Take it that the terminal has this size, and that nothing is known of what it shows."""
        self._size = size
        self._rows: list[list[_Cell | None]] = [[None] * size.width for _ in range(size.height)]

    def trimmed(self, output: str) -> str:
        """Return output with the same effect. Whatever is not a frame is returned as it is."""
        if output in _DRAW_NOTHING:
            return output
        if (texts := self._texts_of(output)) is None:
            self.forget(self._size)
            return output
        sent, pen, cursor = [], _Pen(), None
        for x, y, text, wanted in texts:
            cells = _cells(text, wanted)
            if text.isspace() and not wanted.effects:  # any ink will do
                wanted = wanted._replace(ink=pen.ink)
            end = x + len(cells)
            if None in cells or self._rows[y][x:end] != cells:
                self._rows[y][x:end] = cells
                sent += [_move(x, y) if cursor != (x, y) else "", _change(pen, wanted), text]
                pen, cursor = wanted, (end, y)
        parked = _LAST_MOVE.search(output)
        return "".join([*sent, _RESET if sent else "", parked[0] if parked else ""])

    def _texts_of(self, output: str) -> list[tuple[int, int, str, _Pen]] | None:
        """Return each text with its column, row and pen, or None unless all are on the screen."""
        texts, pen = [], _Pen()
        x = y = -1  # until the cursor is placed
        for piece in _PIECE.finditer(output):
            match piece.lastgroup:
                case "column":
                    x, y = int(piece["column"]) - 1, int(piece["row"]) - 1
                case "codes":
                    pen = _pen(piece["codes"])
                case "text":
                    for text in filter(None, _WIDE_GAP.split(piece[0])):
                        texts.append((x, y, text, pen))
                        x += cell_len(text)
                    if x > self._size.width or not 0 <= y < self._size.height:
                        return None
                case "other":
                    return None
                case _:  # a new line, which Textual follows with a move
                    y = -1
        return texts


def _cells(text: str, pen: _Pen) -> list[_Cell | None]:
    """Return what the text leaves in each cell, or None for each if that is not sure."""
    if not text.isascii() and any(cell_len(character) != 1 for character in set(text)):
        return [None] * cell_len(text)
    blank = pen if pen.effects else _Pen(paper=pen.paper)
    return [(character, blank if character == " " else pen) for character in text]


@lru_cache(maxsize=1024)
def _pen(codes: str) -> _Pen:
    """Return the pen that these codes give. Textual resets the pen before each such list."""
    pen = _Pen()
    for code in _CODE.findall(codes):
        first = int(code.partition(";")[0])
        if first // 10 in (3, 9):
            pen = pen._replace(ink=code)
        elif first // 10 in (4, 10):
            pen = pen._replace(paper=code)
        elif first:
            pen = pen._replace(effects=f"{pen.effects};{code}")
    return pen


@lru_cache(maxsize=1024)
def _change(old: _Pen, new: _Pen) -> str:
    """Return the codes that turn one pen into another."""
    codes = []
    if old.effects != new.effects:
        codes, old = [f"0{new.effects}"], _Pen()
    codes += [code for code, before in zip(new[1:], old[1:], strict=True) if code != before]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


TRIMMER = Trimmer()  # a process has one terminal
