"""What an answer can earn toward homework, in a lesson, a quiz or an exam alike."""

from dataclasses import replace

from tui_mdp.content.blocks import paragraph
from tui_mdp.course.versions import FIXED, is_replaced
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.progress.run_page import RunPage
from tui_mdp.tutor.progress.tries import Setting, logged_params
from tui_mdp.tutor.runs.run_state import RunStarter
from tui_mdp.tutor.runs.scores import Credit, QuestionScore, homework_scores

_OWN_NUMBERS = "1 point if right unaided. If not, you can try new numbers."
_FIRST_TRY = "1 point if right unaided. Only your first try counts."
_TRIED = "No point on these numbers, which you have met. New ones can earn it."


def open_point(tutor: RunStarter, at: RunPage) -> QuestionScore | None:
    """Return what the page counts for as homework, if its point can still be earned in time."""
    lessons = (lesson for lesson in tutor.lessons() if lesson.id == at.lesson)
    for score in homework_scores(tutor.store, lessons):
        for question in score.questions:
            if question.page == at.page and tutor.clock() <= score.due and _is_open(question):
                return question
    return None


def _is_open(question: QuestionScore) -> bool:
    """Return whether a point is neither earned nor lost. A first try may be only half done."""
    if question.credit is not Credit.SPENT:
        return question.credit in (Credit.MISSED, Credit.UNTRIED)
    version = question.lesson.versions[question.page]
    current = (each for each in question.tries if not is_replaced(each.setting.version, version))
    return not any(each.is_helped or each.is_marked for each in current)


def _has_met_key(question: QuestionScore, card: Card, at: RunPage) -> bool:
    """Return whether this card can earn nothing, as its key has been tried or help been had."""
    here = Setting(
        at.run,
        at.mode,
        at.lesson,
        at.page,
        at.take,
        card.step,
        at.version,
        logged_params(card.params),
        card.numbers(),
    )
    spent = (each for each in question.tries if each.setting != here or each.is_helped)
    return any(each.setting.shares_key_with(here) for each in spent)


def worth(question: QuestionScore, card: Card, at: RunPage) -> str:
    """Return, in words, what this card can earn of a point that has not been earned."""
    is_met = _has_met_key(question, card, at)
    if card.numbers() == FIXED:
        return "No point: the first try counted." if is_met else _FIRST_TRY
    return _TRIED if is_met else _OWN_NUMBERS


def with_worth(card: Card, words: str) -> Card:
    """Return the card with these words, if any, above its question."""
    return replace(card, lead=[paragraph(words, style="accent"), *card.lead]) if words else card
