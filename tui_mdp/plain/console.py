"""Lines in and lines out, with no escape codes, and nothing that is said by a symbol alone."""

import re
import shutil
import sys

from tui_mdp.text.ascii import to_ascii
from tui_mdp.text.blocks import Blocks
from tui_mdp.text.layout import to_text
from tui_mdp.text.safe import printable

_LONGEST_LINE = 4000
_IN_WORDS = {"↻": "No try used.", "✓": "right", "✗": "wrong", "\xa0": " "}
_SYMBOLS = re.compile(r"[✓✗] (?=Right|Not|No answer|Credit|right|missed)|^▸ |^│ ?|○ ", re.MULTILINE)


class Quit(Exception):
    def __init__(self, on_purpose: bool) -> None:
        self.on_purpose = on_purpose


class Console:
    def __init__(self, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self._warned = ""

    def _write(self, text: str) -> None:
        try:
            sys.stdout.write(to_ascii(text) if self._ascii_only else text)
            sys.stdout.flush()
        except OSError:
            raise Quit(on_purpose=False) from None

    def say(self, text: str) -> None:
        text = _SYMBOLS.sub("", text)
        for symbol, words in _IN_WORDS.items():
            text = text.replace(symbol, words)
        if text:
            self._write("\n" + "\n".join(map(printable, text.split("\n"))) + "\n")

    def show(self, blocks: Blocks) -> None:
        self.say(to_text(blocks, min(shutil.get_terminal_size().columns, 100) - 1))

    def warn(self, problem: str) -> None:
        """Once, for as long as it stays the same."""
        if problem != self._warned:
            self.say(problem)
        self._warned = problem

    def ask(self, prompt: str) -> str:
        self._write(f"\n{printable(prompt)} ")
        try:
            typed = sys.stdin.buffer.readline(_LONGEST_LINE).decode("utf-8", "replace")
        except KeyboardInterrupt:
            typed = ":quit"
        except OSError:
            typed = ""
        text = printable(typed).strip()
        if not typed or not sys.stdin.isatty():  # no terminal has echoed it
            self._write(f"{text}\n")
        if not typed or text.lower() in (":q", ":quit"):
            raise Quit(on_purpose=bool(typed))
        return text
