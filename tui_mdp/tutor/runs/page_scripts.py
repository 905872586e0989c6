"""The scripts that give a page its cards: a question and its like, a walk, or what runs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from tui_mdp.content.blocks import Span, paragraph
from tui_mdp.content.words import words_of
from tui_mdp.course.calls.table import AnyWalk
from tui_mdp.course.calls.walks import PolicyWalk
from tui_mdp.course.lesson import Lesson
from tui_mdp.course.page import Page
from tui_mdp.course.params import Draw
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards import prediction
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.framing import framing_of
from tui_mdp.tutor.cards.library import fresh, redrawn
from tui_mdp.tutor.cards.pages import page_card, page_title
from tui_mdp.tutor.cards.sameness import numbers_of
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.live.pages import live_of
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.walks.script import walk_script

_MOST_LIKE = 2  # after that, moving on helps more, and review brings the question back


def question_script(
    page: Page, seed: int, in_order: bool, offers_like: bool, logged: Callable[[str], Draw]
) -> Script:
    """Yield a page's card and, if its answer is shown, up to two like it with new numbers.

    Those come only if `offers_like`. `in_order` pins what the lesson's earlier pages settled.
    `logged` gives, by its step, the numbers of a like problem that has been begun.
    """
    card = _logged_card(page, seed, in_order)
    turn, keys = (yield card), [_keys(card)]
    for number in range(1, _MOST_LIKE + 1):
        if not (offers_like and turn.was_shown and not turn.watched) or page.spec.follows:
            return
        step, like_seed = f"like{number}", seed + 10 * number
        begun = redrawn(page.lesson, page.id, logged(step))
        like = _logged_card(begun.page(page.id), like_seed) if begun else None
        if not (like := like or _like(page, keys, like_seed)):
            return
        keys.append(_keys(like))
        lead = paragraph(Span("Now one like it, with new numbers.", "strong accent"))
        turn = yield replace(like, step=step, text=[lead, *like.text])


def live_script(page: Page, seed: int) -> Script:
    """Yield the card on which a page is played or watched, after any question that it has.

    A question of one part is a prediction. If that proves wrong, it is asked again afterwards.
    """
    card = _logged_card(page, seed)
    live = live_of(page, Random(seed + page.index))
    text = page.blocks(page.spec.text or page.spec.ask, "text") if card.parts else card.text
    watched = Card(step="live", title=card.title, text=text, explain=card.explain, live=live)
    if not card.parts:
        yield watched
        return
    turn = yield replace(card, explain=(), is_prediction=len(card.parts) == 1)
    if not prediction.is_withheld(turn):
        yield watched
    elif not turn.was_shown:
        yield replace(watched, explain=[*prediction.judged(turn), *card.explain])
    else:
        yield replace(watched, explain=prediction.judged(turn))
        lead = paragraph(Span("Now answer again.", "strong accent"), " To watch it first, press <.")
        yield replace(card, step="again", text=[lead, *card.text], counts=False)


def _logged_card(page: Page, seed: int, in_order: bool = False) -> Card:
    """The page's card, with what the log records of its wording, numbers and framing."""
    card = replace(page_card(page, seed, in_order), params=page.lesson.draw)
    if not card.parts:
        return card
    numbers, framing = partial(numbers_of, page), partial(framing_of, page)
    return replace(card, asked=words_of(card.text), numbers=numbers, framing=framing)


def _keys(card: Card) -> list[object]:
    """The right answers of the card's parts."""
    return [part.key.value for part in card.parts if part.key.value is not None]


def _like(page: Page, shown: list[list[object]], seed: int) -> Card | None:
    """The page's card with new numbers and answers not yet `shown`, if a few draws find one."""
    for attempt in range(3 if shown[0] else 0):
        lesson = fresh(Lesson(page.lesson.source, page.lesson.draw), [page.id], seed + attempt)
        card = _logged_card(lesson.page(page.id), seed)
        if _keys(card) not in shown:
            return card
    return None


def started_from(walk: PolicyWalk, text: str) -> PolicyWalk:
    """The walk from a typed policy: an action for each state that has a choice, in order."""
    mdp = walk.model.mdp
    states = [state for state in mdp.live.tolist() if len(mdp.pairs(state)) > 1]
    pieces = text.split(";")
    if len(pieces) != len(states):
        names = "; ".join(mdp.states[state] for state in states)
        raise TutorError(f"Give an action for each of these states, with ; between them: {names}.")
    table = {
        mdp.states[state]: NamePart(key=Key(()), names=list(mdp.offered(state))).read(piece)
        or piece.strip()
        for state, piece in zip(states, pieces, strict=True)
    }
    return replace(walk, start=walk.model.policy(table))


def paged_walk(page: Page, walk: AnyWalk) -> Script:
    """The walk, with the page's text before its first card and its explanation on the last."""
    script, spec, title = walk_script(walk), page.spec, page_title(page)
    intro, outro = page.blocks(spec.text, "text"), page.blocks(spec.explain, "explain")
    with page.at("walk"):
        card = next(script)
        turn = yield replace(card, title=title, text=intro or card.text, params=page.lesson.draw)
        if intro:
            turn = yield replace(card, step="how", title=title)
        while card.stage < len(card.stages):
            card = script.send(turn)
            text = [*card.text, *outro] if card.stage == len(card.stages) else card.text
            turn = yield replace(card, title=title, text=text, params=page.lesson.draw)
