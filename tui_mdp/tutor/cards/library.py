"""Lessons, kept once read, and fresh numbers that are fit to be asked."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tui_mdp.course.binding import Binding
from tui_mdp.course.calls.walks import PolicyWalk
from tui_mdp.course.file.validation import Source
from tui_mdp.course.lesson import Lesson, draw_lesson, open_lesson
from tui_mdp.course.page import Page
from tui_mdp.course.params import Draw, varying_params
from tui_mdp.course.versions import page_versions
from tui_mdp.errors import TutorError
from tui_mdp.tutor.diagnosis.coincidences import lucky_mistakes
from tui_mdp.tutor.questions.building import parts_of
from tui_mdp.tutor.questions.forms import NumberForm

REDRAWS = 12


def stamp(path: Path) -> object:
    """A value that changes whenever the file is saved, replaced or removed."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_ctime_ns, status.st_mtime_ns, status.st_size
    return None


def lesson_at(path: str | Path) -> Lesson:
    """The lesson in this file, with its default numbers. It is read again only if changed."""
    return _opened(Path(path), stamp(Path(path)))


@lru_cache(maxsize=256)
def _opened(path: Path, stamp: object) -> Lesson:
    """The lesson in this file. The stamp is only there to be part of the cache's key."""
    return open_lesson(path)


def version_of(page: Page) -> str:
    """A fingerprint that tells the page from another that has had its id."""
    return _versions(page.lesson.source).get(page.id, "")


@lru_cache(maxsize=256)
def _versions(source: Source) -> dict[str, str]:
    return page_versions(source.document.data)


def luck_in(page: Page) -> list[str]:
    """The ids of the typical mistakes that happen to give this question's key."""
    if page.spec.answer is None:
        return []
    parts = [part.underlying for part in parts_of(page)]
    if not all(isinstance(part.form, NumberForm) for part in parts):
        return []
    return lucky_mistakes([(part.key, part.places) for part in parts])


def starts_at_optimum(page: Page) -> bool:
    """Whether the page is a walk of policy iteration whose first policy is already optimal."""
    walk = page.walk() if page.spec.walk else None
    if not isinstance(walk, PolicyWalk):
        return False
    tied = walk.lookahead(walk.start).tied
    return all(tied[pair] for pair in walk.start.pairs)


def keys_of(page: Page) -> list[str]:
    """The key of each part of the page as it is displayed, with options in the file's order."""
    return [part.underlying.answer for part in parts_of(page)]


def keeps_its_key(page: Page) -> bool:
    """Whether the page asks for numbers, and they are those of the lesson as it is read.

    A choice or an action is left to the draw: if it always changed, that would tell the key.
    """
    asks_numbers = any(isinstance(part.underlying.form, NumberForm) for part in parts_of(page))
    return asks_numbers and keys_of(page) == _default_keys(page.lesson.source, page.id)


@lru_cache(maxsize=256)
def _default_keys(source: Source, page_id: str) -> list[str]:
    return keys_of(Lesson(source).page(page_id))


def redrawn(lesson: Binding, page_id: str, draw: Draw) -> Lesson | None:
    """The lesson with numbers that were drawn before, or None if they no longer suit the page."""
    varying = varying_params(lesson.source)
    if kept := {name: value for name, value in draw.items() if name in varying}:
        with suppress(TutorError):
            again = Lesson(lesson.source, kept)
            if not again.faults():
                parts_of(again.page(page_id))
                return again
    return None


def fresh(lesson: Lesson, pages: Sequence[str], seed: int) -> Lesson:
    """The lesson with drawn numbers that suit these pages. A seed always gives the same."""
    if not varying_params(lesson.source):
        return lesson
    return _fresh(lesson.source, tuple(pages), seed) or lesson


@lru_cache(maxsize=256)
def _fresh(source: Source, pages: tuple[str, ...], seed: int) -> Lesson | None:
    """The first draw with the fewest flaws on these pages, or None if no draw works.

    An old key is the worse flaw. Next comes a key that a mistake would also give.
    """
    flawed: list[tuple[tuple[int, bool], Lesson]] = []
    for attempt in range(REDRAWS):
        with suppress(TutorError):
            lesson = draw_lesson(source, seed * REDRAWS + attempt)
            drawn = [lesson.page(page) for page in pages]
            old_keys = sum(map(keeps_its_key, drawn))
            is_lucky = any(luck_in(page) or starts_at_optimum(page) for page in drawn)
            if not old_keys and not is_lucky:
                return lesson
            flawed.append(((old_keys, is_lucky), lesson))
    return min(flawed, key=lambda entry: entry[0])[1] if flawed else None
