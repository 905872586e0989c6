"""A page's texts, and the faults of each formula and computed value in them."""

from collections.abc import Iterator

from tui_mdp.course.faults import Fault, LessonError, Place, collecting
from tui_mdp.course.page import Page
from tui_mdp.course.schema import ChoiceSpec
from tui_mdp.errors import TutorError
from tui_mdp.text.embedded import lift


def texts_of(page: Page) -> Iterator[tuple[Place, str]]:
    """All but those of `show`, which may be names instead."""
    spec = page.spec
    for key in ("title", "text", "ask", "explain", "settles"):
        if text := getattr(spec, key):
            yield (key,), text
    for index, hint in enumerate(spec.hints):
        yield ("hints", index), hint
    for index, choice in worded_choices(page):
        yield ("choices", index, "text"), choice.text
        yield ("choices", index, "why"), choice.why or ""


def worded_choices(page: Page) -> list[tuple[int, ChoiceSpec]]:
    listed = page.spec.choices if isinstance(page.spec.choices, list) else []
    return [(n, choice) for n, choice in enumerate(listed) if isinstance(choice, ChoiceSpec)]


def text_faults(page: Page, keys: Place, text: str) -> list[Fault]:
    try:
        page.blocks(text, *keys)
    except LessonError as error:
        return list(_piece_by_piece(page, keys, text)) or error.faults
    return []


def _piece_by_piece(page: Page, keys: Place, text: str) -> Iterator[Fault]:
    """Reading a text stops at its first fault. This finds the others, each with its own line."""
    document, place = page.lesson.source.document, ("pages", page.index, *keys)
    try:
        pieces = dict.fromkeys(piece.source for piece in lift(text)[1])
    except TutorError:
        return
    here = document.fault(place, "")
    for piece in list(pieces)[:50]:
        faults: list[Fault] = []
        with collecting(faults):
            page.blocks(piece, *keys)
        for fault in faults:
            is_own = (fault.line, fault.where) == (here.line, here.where)
            yield document.fault(place, fault.message, near=piece) if is_own else fault
