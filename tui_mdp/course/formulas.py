"""The formula sheet: each formula of the course, what it says, and the lesson that teaches it."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tui_mdp.content.blocks import Block, Blocks, Heading, Maths, Quote, Span, line, paragraph
from tui_mdp.content.searching import matches
from tui_mdp.course.catalogue import Outline
from tui_mdp.immutable import immutable


@immutable
class Formula:
    """One entry of the formula sheet."""

    section: str
    name: str
    latex: str
    says: str
    lesson: str  # its id


@cache
def formulas() -> list[Formula]:
    """Return every formula, in the order of the sheet."""
    sections = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [Formula(title, **entry) for title, entries in sections.items() for entry in entries]


def formula_sheet(lessons: Iterable[Outline], query: str = "") -> Blocks:
    """Return the formulas that match the query or, failing that, whose section or lesson does."""
    titles = {lesson.id: lesson.title for lesson in lessons}
    blocks: list[Block] = []
    section = ""
    found = [each for each in formulas() if matches(query, each.name, each.says, each.latex)]
    related = (f for f in formulas() if matches(query, f.section, titles.get(f.lesson, "")))
    for formula in found or related:
        title = titles.get(formula.lesson, "")
        if formula.section != section:
            section = formula.section
            blocks.append(Heading(line(section)))
        taught = Span(title and f" · lesson: {title}", "muted")
        head = paragraph(Span(formula.name, "strong"), taught, "\n", formula.says)
        blocks.append(Quote([head, Maths(formula.latex)]))
    return blocks or [paragraph(f"No formula has “{query}”. Try fewer words.", style="muted")]
