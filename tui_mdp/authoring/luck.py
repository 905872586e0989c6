"""The search for typical mistakes that give a question's key, and whether it was finished."""

from contextlib import suppress
from typing import NamedTuple

from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.library import luck_in
from tui_mdp.tutor.diagnosis.matching import tries_every_method
from tui_mdp.tutor.questions.forms import NumberForm
from tui_mdp.tutor.topics.table import describe_mistake
from tui_mdp.tutor.working.notation import notation_of
from tui_mdp.work import optional_work, spend

_LARGEST = 2000  # cells times outcomes: nobody works a larger problem by hand, rightly or not


class Luck(NamedTuple):
    """What the search found on one page."""

    warning: str = ""
    is_cut_short: bool = False


def search_for_luck(page: Page, card: Card) -> Luck:
    """Look for typical mistakes that give the key, as far as the limit of work allows."""
    parts = [part.underlying for part in card.parts]
    results = [result for part in parts for result in part.key.results]
    if not (results and all(isinstance(part.form, NumberForm) for part in parts)):
        return Luck()
    models = {result.model for result in results}
    size = max((len(model.mdp.next) for model in models if model.has_states), default=1)
    with optional_work() as has_room, suppress(TutorError):
        if has_room and len(parts) * size <= _LARGEST:
            spend(len(parts) * (4000 + 100 * size))
            warning = _warning(luck_in(page), notation_of(results[0].model).payoff)
            return Luck(warning, not all(tries_every_method(part.key) for part in parts))
    return Luck(is_cut_short=True)


def _warning(mistakes: list[str], payoff: str) -> str:
    ways = ", or if you ".join(
        f"{describe_mistake(each, payoff)} ({each})" for each in mistakes[:2]
    )
    return f"you get the right answer even if you {ways}. Change the numbers." if ways else ""
