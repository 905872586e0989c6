"""Whether a lesson's pages of reading state the key of one of its questions."""

from contextlib import suppress

from tui_mdp.content import markdown
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.sameness import numbers_of
from tui_mdp.tutor.runs.leaks import Disclosure


def states_key(reading: Page, question: Page) -> bool:
    """Return whether the page of reading shows the question's key. Their numbers may differ."""
    as_read = next((page for page in reading.all_pages if page.id == question.id), None)
    with suppress(TutorError):  # a page that has a fault shows nothing
        if as_read and numbers_of(as_read) == numbers_of(question):
            shown, asked = (Disclosure(page, page_card(page)) for page in (reading, as_read))
            is_told = shown.ever_tells(asked) or shown.states_key_of(asked)
            return is_told or _prints_answer(reading, question)
    return False


def _prints_answer(reading: Page, question: Page) -> bool:
    """Return whether the reading prints the very expression that is the question's answer."""
    texts = filter(None, [reading.spec.text, reading.spec.explain])
    printed = {"".join(source.split()) for text in texts for source in markdown.expressions(text)}
    return "".join(str(question.spec.answer).split()) in printed
