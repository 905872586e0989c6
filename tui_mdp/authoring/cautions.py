"""Warnings: a question that works, but does not test what its author meant it to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tui_mdp.authoring.texts import images_of
from tui_mdp.authoring.typed_values import typed_values
from tui_mdp.content import markdown
from tui_mdp.content.blocks import Panel
from tui_mdp.content.words import words_of
from tui_mdp.course.calls.table import Record
from tui_mdp.course.file.faults import Place
from tui_mdp.course.lesson import Lesson
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.expr.typed.answers import Unreadable, read_number
from tui_mdp.expr.values import Worked
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.forms import NumberForm
from tui_mdp.tutor.questions.part import Part

Caution = tuple[Place, str]
_NUMBER = re.compile(r"(?<![\w./])[−-]?\d+(?:\.\d+|/\d+)?(?![\w/]|\.\d)")


def cautions(page: Page, card: Card) -> Iterator[Caution]:
    """Every warning for the page, each with the keys that lead to its place in the page."""
    yield from _ignored_values(page)
    yield from _unused_unknowns(page)
    yield from _shown_model(page)
    yield from typed_values(page)
    if card.parts:
        yield from _shown_key(page, card)
        yield from _untypable_key(card)
    for keys, address in images_of(page):
        cause = f"the image {address:.60} is left out, on screen and in exports."
        yield keys, f"{cause} Say what it shows in words, a table or a code block."


def unpaid_grids(lesson: Lesson) -> Iterator[Caution]:
    """A warning for each grid whose every reward is 0, as when G is taken to mean a goal."""
    for name in lesson.source.spec.models:
        with suppress(TutorError):  # a faulty model is reported as that
            if lesson.model(name).world and not lesson.model(name).mdp.reward.any():
                cause = "nothing in this grid pays, so every value is 0. A letter only marks floor."
                mend = "Put a number in a cell, such as +1, or set step_reward."
                yield ("models", name, "grid"), f"{cause} {mend}"


def _ignored_values(page: Page) -> Iterator[Caution]:
    """Warnings for terminal states that are given a value, which is not used."""
    key, source = ("walk", page.spec.walk) if page.spec.walk else ("answer", page.spec.answer)
    if source and not page.spec.unknowns:
        scope = page.scope()
        scope.evaluate(source)
        for state in list(dict.fromkeys(scope.ignored))[:3]:
            mend = "Leave it out, and pay that amount as the reward for entering it."
            yield (
                (key,),
                f"{state} is terminal, so it is worth 0 whatever value it is given. {mend}",
            )


def _unused_unknowns(page: Page) -> Iterator[Caution]:
    """A warning if the answer depends on none of its unknowns."""
    params, unknowns = page.lesson.params, page.spec.unknowns
    used = {*re.findall(r"\w+", page.spec.answer or ""), *params, "discount"}
    if unknowns and used.isdisjoint(unknowns):
        cause = f"the answer does not depend on {', '.join(unknowns)}."
        yield ("unknowns",), f"{cause} Use it in the answer, or name a parameter."


def _shown_model(page: Page) -> Iterator[Caution]:
    """A warning for each page that can show the model to build before it has been built."""
    if not page.spec.build:
        return
    name, is_chained = page.model.name, True
    for other in page.all_pages:
        if other.index > page.index:
            is_chained &= other.spec.follows and other.is_graded
        if other.index <= page.index and _shows_model(other, name):
            cause = f"page {other.index + 1} shows {name}, which is this question's key."
            yield ("build",), f"{cause} Give that page another model, or move it after this one."
        elif other.is_graded and not is_chained and _shows_model(other, name):
            cause = f"a quiz can ask {other.id} by itself, which shows {name}."
            yield ("build",), f"{cause} Put it straight after this page, with follows = true."


def _shows_model(page: Page, name: str) -> bool:
    """Whether the page pins the model of this name."""
    stand_in = Panel(name, [])
    with suppress(TutorError):  # it is reported on that page
        is_candidate = name in (page.model.name, *(page.spec.show or ()))
        return is_candidate and stand_in in page_card(page).pin(
            PanelRequest(built={name: stand_in})
        )
    return False


def _shown_key(page: Page, card: Card) -> Iterator[Caution]:
    """A warning if the question's own text, panels or hints show its key."""
    spec, underlying = page.spec, (part.underlying for part in card.parts)
    parts = [part for part in underlying if part.key.value is not None and not part.is_given]
    if not parts or spec.unknowns:
        return
    asked = {part.key.result.record for part in parts if part.key.result}
    texts: list[tuple[Place, str]] = [
        ((key,), getattr(spec, key)) for key in ("title", "text", "ask")
    ]
    texts += [(("show", index), item) for index, item in enumerate(spec.show or ())]
    texts += [(("hints", index), hint) for index, hint in enumerate(spec.hints)]
    mend = "Take it out, or move it to explain."
    for keys, text in texts:
        for source in markdown.expressions(text or ""):
            records = set(_records(page.scope().evaluate(source)))
            is_answer = source.split() == (spec.answer or "").split() and parts[0].key.results
            if is_answer or (asked and asked <= records):
                yield keys, f"{{@ {source} @}} shows this question's own key. {mend}"
                return
        is_one_number = len(parts) == 1 and isinstance(parts[0].form, NumberForm)
        if is_one_number and (number := _key_stated_in(page, parts[0], text or "", keys)):
            yield keys, f"{number} is this question's own key. {mend}"
            return


def _records(value: Any) -> Iterator[Record]:
    """The solver's records in a value, or in a table of values."""
    if isinstance(value, Worked):
        yield value.how.record
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _records(item)


def _key_stated_in(page: Page, part: Part, text: str, keys: Place) -> str | None:
    """A number in the text that is right, and is too particular to be there by chance."""
    data = page.lesson.source.document.data
    given = set(_NUMBER.findall(f"{data.get('models')} {data.get('params')} {page.spec.answer}"))
    typed = re.sub(r"\{@.*?@\}", "x", text, flags=re.DOTALL)
    shown = words_of(page.blocks(typed, *keys))
    named = rf"(?:answer is|answer:|{re.escape(part.label) or 'key'} ?[=≈])\s*$"
    for found in _NUMBER.finditer(shown):
        digits = len(re.sub(r"\D", "", found[0]).strip("0"))
        particular = digits >= 3 and found[0].replace("−", "-") not in given
        if particular or re.search(named, shown[: found.start()][-60:], re.IGNORECASE):
            with suppress(Unreadable):
                if part.is_right(read_number(found[0])):
                    return found[0]
    return None


def _untypable_key(card: Card) -> Iterator[Caution]:
    """A warning if the key, typed as it is displayed, is not marked right."""
    for part in card.parts:
        if part.judge(part.answer, lenient=False).kind != "right":
            mend = "Give expect as a formula that a learner could type, or ask something simpler."
            yield (
                ("answer",),
                f"the key shows as {part.answer:.60}, which is not right if typed. {mend}",
            )
            return
