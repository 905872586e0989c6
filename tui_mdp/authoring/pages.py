"""Tries a page as a learner would meet it, and goes on past each fault."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from random import Random

from tui_mdp.authoring.cautions import cautions
from tui_mdp.authoring.expectations import disagreements
from tui_mdp.authoring.luck import search_for_luck
from tui_mdp.authoring.texts import text_faults, texts_of, worded_choices
from tui_mdp.course.file.faults import Fault, collecting
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import layout
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.pinning import pinned
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.live.pages import live_of
from tui_mdp.tutor.questions.building import cells_of, parts_of
from tui_mdp.tutor.questions.whys import refuse_unused
from tui_mdp.tutor.walks.script import walk_script
from tui_mdp.work import spend

_UNITS_PER_CARD, _UNITS_PER_PART = 1000, 300
_MOST_DRAWN = 500  # states
_MOST_WORKED = 3  # of a table's cells


@dataclass
class PageCheck:
    """A page that is being checked, and the faults found in it so far."""

    page: Page
    faults: list[Fault] = field(default_factory=list)
    is_cut_short: bool = False  # the search for lucky mistakes was not finished

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """A context that keeps an error as a fault at this key of the page, and goes on."""
        with collecting(self.faults), self.page.at(*keys):
            yield

    def note(self, keys: tuple[str | int, ...], message: str, warning: bool = False) -> None:
        """Keep a fault, or a warning, at this key of the page."""
        place = ("pages", self.page.index, *keys)
        self.faults.append(self.page.lesson.source.document.fault(place, message, warning))


def check_page(page: Page, thorough: bool, with_expect: bool) -> PageCheck:
    """The finished check, with each fault once. `with_expect` compares `expect` with the key.

    `thorough` also plays walks through, draws the working, and looks for what to warn of.
    """
    check, spec = PageCheck(page), page.spec
    if spec.model:
        with check.at("model"):
            _ = page.model
    for keys, text in texts_of(page):
        if thorough or "{@" in text:
            check.faults += text_faults(page, keys, text)
    for index in range(len(spec.show or ())):
        with check.at("show", index):
            _try_pinning(page, index)
    if spec.walk:
        _play_walk(check, thorough and not page.lesson.lenient)
    if page.is_live and not page.lesson.lenient:
        _try_live(check, thorough)
    card = _card_without_texts(check)
    if card and spec.wrong:
        _check_wrong_answers(check)
    if card and with_expect and spec.expect is not None and card.parts:
        with check.at("expect"):
            for message in disagreements(page, card):
                check.note(("expect",), message)
    if thorough and not check.faults and card:
        with check.at():
            _try_drawing(page, page_card(page))
            _add_warnings(check, card)
    elif thorough and card and any(fault.where.endswith("expect") for fault in check.faults):
        with suppress(TutorError):  # a warning may be the very reason why expect fails
            _add_warnings(check, card)
    by_message: dict[str, Fault] = {}
    for fault in check.faults:
        by_message.setdefault(fault.message, fault)
    check.faults = list(by_message.values())
    return check


def _check_wrong_answers(check: PageCheck) -> None:
    """Keep a fault for each entry of `wrong` that no learner could ever be told."""
    page = check.page
    if page.spec.answer is None or page.spec.unknowns:
        check.note(("wrong",), "wrong needs an answer with no unknowns. A choice has its own why.")
        return
    cells = cells_of(replace(page, spec=page.spec.model_copy(update={"wrong": []})))
    for index in range(len(page.spec.wrong)):
        with check.at("wrong", index, "answer"):
            refuse_unused(page, index, cells)


def _add_warnings(check: PageCheck, card: Card) -> None:
    warning, check.is_cut_short = search_for_luck(check.page, card)
    if warning:
        check.note(("answer",), warning, warning=True)
    for keys, message in cautions(check.page, card):
        check.note(keys, message, warning=True)


def _try_pinning(page: Page, index: int) -> None:
    """Pin only this item of `show`, so that its error is raised, if it has one."""
    items = [item if at == index else "" for at, item in enumerate(page.spec.show or ())]
    pinned(replace(page, spec=page.spec.model_copy(update={"show": items})), [], False)


def _card_without_texts(check: PageCheck) -> Card | None:
    """The page's card, or None if it cannot be made. Its texts' faults would hide its key's."""
    page, spec = check.page, check.page.spec
    for index, choice in worded_choices(page):
        with check.at():
            page.value(choice.right, "choices", index, "right")
    if page.lesson.lenient or not page.lesson.source.is_whole(page.index):
        if spec.answer is not None and not spec.unknowns:
            with check.at("answer"):
                cells_of(page)
        return None
    ask = "…" if page.is_question else None
    wordless = {"title": None, "text": None, "ask": ask, "explain": None}
    bare = replace(
        page, spec=spec.model_copy(update=wordless | {"hints": [], "show": [], "wrong": []})
    )
    if check.faults and worded_choices(page):
        plain = [
            choice.model_copy(update={"text": str(index), "why": None})
            for index, choice in worded_choices(page)
        ]
        bare = replace(page, spec=bare.spec.model_copy(update={"choices": plain}))
    with check.at():
        card = page_card(bare)
        spend(_UNITS_PER_CARD + _UNITS_PER_PART * len(card.parts))
        return card
    if spec.choices and spec.answer is not None:  # the choices are at fault, but expect may be too
        with check.at():
            return Card(
                parts=parts_of(replace(bare, spec=spec.model_copy(update={"choices": None})))
            )
    return None


def _play_walk(check: PageCheck, thorough: bool) -> None:
    """Start the page's walk and, if `thorough`, draw every card of it."""
    with check.at("walk"):
        script = walk_script(check.page.walk())
        card: Card | None = next(script)
        while card and thorough:
            _try_drawing(check.page, card)
            turn = Turn(card)
            if turn.is_asking:
                turn.show("watched")
            try:
                card = script.send(turn)
            except StopIteration:
                card = None


def _try_live(check: PageCheck, thorough: bool) -> None:
    """Set up what the page plays or watches and, if `thorough`, run it a little and draw it."""
    with check.at("watch" if check.page.spec.watch else "play"):
        live = live_of(check.page, Random(0))
        if thorough:
            live.run(2)
            live.scene()


def states_drawn(page: Page, card: Card) -> int:
    """The number of states in all the models that may be pinned beside the card."""
    lesson, named = page.lesson, (page.spec.model, *(page.spec.show or ()))
    models = [card.model, *(result.model for part in card.parts for result in part.key.results)]
    models += [lesson.model(name) for name in lesson.source.spec.models if name in named]
    sizes = {model.name: len(model.mdp.states) for model in models if model and model.has_states}
    return sum(sizes.values())


def _try_drawing(page: Page, card: Card) -> None:
    """Make the card's text, panels, hints and working, so that any error in them is raised."""
    drawn = states_drawn(page, card)
    if card.stages:
        states = drawn
    elif drawn <= _MOST_DRAWN:
        states = drawn // 4
    else:
        states = 0
    spend(2 * _UNITS_PER_CARD + _UNITS_PER_PART * len(card.parts) + 40 * states)
    layout(card.text, 76)
    if drawn <= _MOST_DRAWN:
        card.pin(PanelRequest())
    for part in card.parts[:_MOST_WORKED]:
        part.hints()
        part.working()
