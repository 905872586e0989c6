"""How a run's questions went: in all, by skill, and one by one."""

from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten
from typing import NamedTuple

from tui_mdp.content.blocks import (
    Block,
    Line,
    Mark,
    Meter,
    Paragraph,
    Span,
    Table,
    TableCell,
    line,
    unstyled,
)
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.pages import page_title
from tui_mdp.tutor.cards.turn import Turn


class Asked(NamedTuple):
    """One question of a run, and how it went."""

    number: int
    page: Page
    turn: Turn
    mark: Mark


def question_start(turn: Turn, width: int) -> str:
    """Return the start of what a question asks."""
    paragraphs = [block for block in turn.card.text if isinstance(block, Paragraph)]
    words = unstyled(paragraphs[-1].spans) if paragraphs else "A question"
    return shorten(words, width, placeholder=" …")


def short_title(turn: Turn, width: int) -> str:
    """Return a question's title, or else the start of what it asks."""
    return shorten(turn.card.title, width, placeholder=" …") or question_start(turn, width)


def teaching_page(question: Page) -> Page | None:
    """Return the page that teaches a question: the last one before it that is only for reading."""
    before = reversed(question.all_pages[: question.index])
    return next((page for page in before if not (page.is_task or page.is_live)), None)


def by_skill(asked: Sequence[Asked]) -> Table:
    """Return a table of how many of each skill's questions were right, unaided and with help."""
    kinds: dict[str, list[str]] = {}
    for each in asked:
        lesson = each.page.lesson
        name = each.page.spec.skill or lesson.source.spec.title or lesson.id
        kinds.setdefault(name, []).append(each.mark.kind)
    has_help = any(each.mark.kind == "helped" for each in asked)
    rows: list[list[TableCell]] = []
    for name, found in kinds.items():
        right, helped = found.count("right"), found.count("helped")
        meter = Meter(right, len(found), helped)
        row: list[TableCell] = [line(name), meter, line(f"{right + helped} of {len(found)}")]
        rows.append([*row, line(str(right))] if has_help else row)
    header = [line("skill"), line("solved"), line()]
    return Table([*header, line("unaided")] if has_help else header, rows, "<<>>")


def one_by_one(asked: Sequence[Asked]) -> Block:
    """Return a table of the questions, the misses first, each with the page that teaches it."""
    rows: list[list[TableCell]] = [
        [line(str(each.number), style="muted"), each.mark, _described(each)]
        for each in sorted(asked, key=lambda each: each.mark.kind == "right")
    ]
    return Table([], rows, "><<")


def _described(asked: Asked) -> Line:
    title = line(short_title(asked.turn, 110))
    if asked.mark.kind != "right" and (page := teaching_page(asked.page)):
        with suppress(TutorError):
            where = page_title(page) or f"page {page.index + 1}"
            return line(title, Span(f"\nTaught in: {where}", "muted"))
    return title
