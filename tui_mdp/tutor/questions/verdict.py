"""The verdict on an answer, and the usual ways of making one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from tui_mdp.content.blocks import Blocks, Line, Paragraph, Span, line, paragraph
from tui_mdp.expr.tree import TextSpan
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.finding import Finding
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.message import explain_mistakes, named_mistakes
from tui_mdp.tutor.topics.topic import WrongMethod


@immutable
class Verdict:
    """What is decided, and said, about one answer."""

    kind: Literal["right", "wrong", "retry", "kept"]  # kept: in an exam, for marking later
    message: Blocks = ()  # never holds the key
    mistakes: Sequence[str] = ()  # the ids of those that would give this answer
    near: bool = False  # a retry for being close, which is granted once a question
    about: str = ""  # the cells that it speaks of, in a table
    diagnosis: Blocks = ()  # the part of the message that says what went wrong in this very answer
    reason: Blocks = ()  # the message with no letter or calculation, if it has those
    typed: str = ""  # the text that was judged, if any of it is marked; in a table, one cell's
    marked: Sequence[TextSpan] = ()  # the stretches of `typed` that are at fault, in order
    wants_working: bool = False  # a bare number that nothing explains: a turn may ask for more
    has_rival: bool = False  # whether something other than its mistakes gives this answer too

    @property
    def marked_typing(self) -> Line:
        """The answer as it was typed, with its faulty pieces marked."""
        spans, end = [], 0
        for start, stop in self.marked:
            spans += [
                Span(self.typed[end:start]),
                Span(self.typed[max(start, end) : stop], "fault"),
            ]
            end = max(end, stop)
        return line(*spans, self.typed[end:])

    @property
    def marked_pieces(self) -> list[str]:
        """The pieces of the answer that are at fault, as they were typed."""
        return [self.typed[start:end] for start, end in self.marked]


RIGHT = Verdict("right")


def retry(message: str, near: bool = False) -> Verdict:
    """A verdict that costs no try, and asks for the answer again with this message."""
    return Verdict("retry", [paragraph(message)], near=near)


def wrong_by(
    key: Key, methods: Sequence[WrongMethod[Any]], places: int, as_equation: bool = False
) -> Verdict:
    """The verdict that names these methods' mistakes, and shows the first one's calculation."""
    message = explain_mistakes(key, methods, places, as_equation)
    reason = [Paragraph(named_mistakes(key, methods))] if methods else []
    mistakes = [method.mistake.id for method in methods]
    return Verdict("wrong", message, mistakes, diagnosis=message, reason=reason)


def wrong_because(
    finding: Finding, text: str = "", methods: Sequence[WrongMethod[Any]] = ()
) -> Verdict:
    """The verdict on a wrong text of which this was found. It records the methods' mistakes."""
    said, mistakes = [Paragraph(finding.words)], [method.mistake.id for method in methods]
    verdict = Verdict("wrong", said, mistakes, diagnosis=said, typed=text, marked=finding.marked)
    return replace(verdict, wants_working=finding.is_tentative and not text)
