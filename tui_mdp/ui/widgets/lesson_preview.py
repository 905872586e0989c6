"""Home's preview of a lesson: what it is about, its picture, its skills and its keys."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from textual import work

from tui_mdp.content.blocks import Blocks, Line, Span, line, paragraph
from tui_mdp.content.numbers import format_count, format_series
from tui_mdp.course.catalogue import Outline
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import layout
from tui_mdp.tutor.progress.mastery import Skill
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.runs.report import skill_titles, standing_words
from tui_mdp.ui.standings import skill_meters
from tui_mdp.ui.widgets.blocks import PanelView

_PICTURE_DELAY = 0.1  # seconds
_LEAST_PICTURE, _TALLEST_PICTURE = 14, 26  # rows, for a grid


class LessonPreview(PanelView):
    """Words at the top and at the foot, and between them a picture that is read in a thread."""

    def __init__(self) -> None:
        super().__init__(id="preview")
        self._read: dict[str, tuple[Blocks, Sequence[str]]] = {}  # by the lesson's path
        self._head: Blocks = ()
        self._foot: Blocks = ()
        self._path = ""

    def show_words(self, title: str, head: Blocks, foot: Blocks = (), path: str = "") -> None:
        """Show these words around the picture of the lesson at this path, if one is given."""
        self._head, self._foot, self._path = head, foot, path
        self.set_title(title)
        self.show_drawing(self._lines)
        if path and path not in self._read:
            self.call_after_refresh(self._load_picture, path)

    def on_resize(self) -> None:
        self.show_drawing(self._lines)

    def _lines(self, width: int) -> list[Line]:
        head, foot = layout(self._head, width), layout(self._foot, width)
        room = self.size.height - len(head) - len(foot) - 2
        blocks, titles = self._read.get(self._path, ((), ()))
        middle: list[Line] = []
        contents = [layout([each], width) for each in _contents(titles)]
        for pages in [*contents, []] if _can_be_drawn(blocks, width) else []:
            left = room - len(pages) - 1 if pages else room
            picture = layout(blocks, width, max(min(left, _TALLEST_PICTURE), _LEAST_PICTURE))
            if len(picture) <= left:
                above = [line()] * ((left - len(picture)) // 2)
                middle = [*pages, line(), *above, *picture] if pages else [*above, *picture]
                break
        middle = middle or next((pages for pages in contents if len(pages) <= room), [])
        below = [line()] * max(room - len(middle) + 1, 0)
        return [*head, line(), *middle, *below, *foot] if foot else head

    @work(exclusive=True)
    async def _load_picture(self, path: str) -> None:
        """Read the lesson in a thread, once the mark has come to rest on it."""
        await asyncio.sleep(_PICTURE_DELAY)
        self._read[path] = await asyncio.to_thread(_read_lesson, path)
        self.show_drawing(self._lines)


def _read_lesson(path: str) -> tuple[Blocks, Sequence[str]]:
    """Return a lesson's picture, and the titles of its pages. This loads numpy and pydantic."""
    from tui_mdp.course.lesson import open_lesson
    from tui_mdp.tutor.cards.pages import page_title
    from tui_mdp.tutor.figures.preview import lesson_picture

    try:
        pages = open_lesson(Path(path)).pages
        titles = [title for page in pages if not page.is_question and (title := page_title(page))]
    except TutorError:  # opening the lesson reports the fault
        return (), ()
    return lesson_picture(Path(path)), titles


def _can_be_drawn(picture: Blocks, width: int) -> bool:
    """Return whether there is a picture, and no table or words would take its place."""
    if not picture:
        return False
    from tui_mdp.render.terminal.graphs import is_too_wide

    return not any(is_too_wide(block, width) for block in picture)


def _contents(titles: Sequence[str]) -> Blocks:
    """Return the ways to list a lesson's pages, the roomiest first: one to a line, or run on."""
    heading = Span("IN THIS LESSON\n", "strong muted")
    return [paragraph(heading, between.join(titles)) for between in ("\n", " · ") if titles]


def lesson_facts(standing: Standing, course: Sequence[Outline], now: float) -> Line:
    """Return how long a lesson takes, what it builds on, and how much of it is solved."""
    lesson = standing.lesson
    facts = [format_count(lesson.minutes, "minute")] if lesson.minutes else []
    if lesson.unit and (dates := lesson.unit.dates(now)):
        facts.append(dates)
    if earlier := [
        str(each.number or each.title) for each in course if each.id in lesson.builds_on
    ]:
        facts.append(f"builds on {format_series(earlier)}")
    if standing.finished or standing.tested_out:
        facts.append(standing_words(standing).removesuffix("."))
    else:
        facts.append(format_count(len(lesson.questions), "question"))
    return line(" · ".join(fact.replace(" ", "\xa0") for fact in facts), style="muted")


def lesson_foot(standing: Standing, skills: Sequence[Skill]) -> Blocks:
    """Return a lesson's skills, and the keys that act on it."""
    lesson, keys = standing.lesson, {"enter": "Lesson"}
    if lesson.walks:
        keys["w"] = "Walk"
    keys |= {"z": "Quiz", "s": "Sandbox"}
    if lesson.questions and not (standing.is_solved or standing.tested_out):
        keys["t"] = "Test\xa0out"
    if standing.finished:
        keys["a"] = "Afresh"
    entries = (
        line(Span(key, "strong accent"), Span(f"\xa0{words}\xa0\xa0 ", "muted"))
        for key, words in keys.items()
    )
    return [*skill_meters(skill_titles([lesson]), skills), paragraph(*entries)]
