"""Work done once, before forking, so that every learner starts at once and shares the memory."""

import asyncio
import logging

from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.library import lesson_at
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.sameness import can_vary
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.tutor import DRILL, Tutor
from tui_mdp.ui.launch import TerminalApp

log = logging.getLogger(__name__)

# Home, the first lesson, an answer, a hint, help, and home again.
_WARM_UP_KEYS = ("down", "enter", "enter", "enter", "1", "enter", "?", "f1", "escape", "escape")


def preload(catalogue: Catalogue) -> None:
    """Load every lesson and run the app once, leaving no thread running and no file open."""
    lesson_at(DRILL)
    for lesson in catalogue.outlines():
        try:
            _load_lesson(lesson.path, lesson.problem)
        except TutorError as error:
            log.warning("%s", error)
    tutor = Tutor(catalogue, Store())
    asyncio.run(_warm_up(TerminalApp(tutor, remote=True)))
    tutor.store.close()


def _load_lesson(path: str, problem: str) -> None:
    lesson = lesson_at(path)  # first, since the outline may have only what a learner was told
    if problem:
        raise TutorError(problem)
    for page in lesson.pages:  # which keep their texts and their solutions
        try:
            if page.spec.walk:
                page.walk()
            else:
                page_card(page)
            if page.is_graded:
                can_vary(page)
        except TutorError as error:
            log.warning("%s", error)


async def _warm_up(app: TerminalApp) -> None:
    """Run the app once, to fill Textual's caches and import what it imports on first use."""
    async with app.run_test() as pilot:
        await pilot.press(*_WARM_UP_KEYS)
        await app.workers.wait_for_complete()  # the last keys may still be queued
