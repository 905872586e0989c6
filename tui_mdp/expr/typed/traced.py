"""Text that remembers where each of its characters stood in what the learner typed."""

from __future__ import annotations

import re
from collections.abc import Callable

from tui_mdp.expr.tree import TextSpan
from tui_mdp.immutable import immutable


@immutable
class TracedText:
    """A rewritten text, with the span of the original that each character comes from."""

    text: str
    origins: tuple[TextSpan, ...]

    @staticmethod
    def of(typed: str) -> TracedText:
        """The text as typed, before any rewriting."""
        return TracedText(typed, tuple(TextSpan(at, at + 1) for at in range(len(typed))))

    def between(self, start: int, end: int) -> TracedText:
        """The piece from one position up to another."""
        return TracedText(self.text[start:end], self.origins[start:end])

    def stripped(self) -> TracedText:
        """The text without spaces at either end."""
        return self.between(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def span(self, start: int = 0, end: int | None = None) -> TextSpan:
        """Where a piece, which must not be blank, stood in the original. By default, the whole."""
        origins = self.between(start, len(self.text) if end is None else end).stripped().origins
        return TextSpan(origins[0].start, origins[-1].end)

    def replaced(
        self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
    ) -> TracedText:
        """The text with each match replaced, as by `re.sub`. What is put in takes its span."""
        pieces: list[str] = []
        origins: list[TextSpan] = []
        done = 0
        for found in pattern.finditer(self.text):
            start, end = found.span()
            put_in = found.expand(new) if isinstance(new, str) else new(found)
            pieces += [self.text[done:start], put_in]
            origins += self.origins[done:start]
            origins += [TextSpan(self.origins[start].start, self.origins[end - 1].end)] * len(
                put_in
            )
            done = end
        return TracedText("".join(pieces) + self.text[done:], (*origins, *self.origins[done:]))
