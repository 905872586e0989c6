"""Warnings of what is typed by hand where it should be computed, and so can come out wrong."""

import re
from collections.abc import Iterator
from fractions import Fraction
from unicodedata import lookup

from tui_mdp.authoring.draws import inputs_of
from tui_mdp.authoring.texts import texts_of
from tui_mdp.content import markdown
from tui_mdp.course.file.faults import Place, Problem
from tui_mdp.course.page import Page
from tui_mdp.expr.values import is_number
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.figures.request import PanelRequest

_NOT_PROSE = re.compile(r"\{@.*?@\}|```.*?```|`[^`]*`", re.DOTALL)
_BRACES = re.compile(r"(?<![\w^}\\])\{\{\s*(\w+)\s*\}\}")  # but not LaTeX's \frac{{n}}{2}
_UNSIGNED = r"\d{1,15}(?:\.\d{1,15}|/[1-9]\d{0,14})?"
_NUMBER = rf"(?P<number>[−-]?{_UNSIGNED})(?![\w/%]|[.,]\d|\s*(?:[-+−*·×^]\s*[\d(]|\\(?!\$)))"
_EQUALS = r"[\s$*]*(?:=|\b(?:is|was|equals)\b)"
_IN_WORDS = r"[\s$*]*(?:=|:|\b(?:is|was|equals|of|be|costs|pays|(?:is )?set to)\b)?"
_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "theta")
_LONGEST_SYMBOL = 2  # a name this short may be a word too, as "a" is


def typed_values(page: Page) -> Iterator[Problem]:
    """Every such warning for the page, each with the keys that lead to its place in the page."""
    for keys, text in _prose_of(page):
        for found in _BRACES.finditer(text):
            if found[1] in page.lesson.params:
                mend = f"For the parameter's value, write {{@ {found[1]} @}}."
                yield keys, f"{found[0]} is not filled in. {mend}"
    for name in inputs_of(page):
        yield from _typed_default(page, name)
    yield from _typed_key(page)


def _prose_of(page: Page) -> Iterator[tuple[Place, str]]:
    """Each text of the page, with a mark in place of its computed values and its code."""
    shown = [(("show", index), item) for index, item in enumerate(page.spec.show or ())]
    for keys, text in [*texts_of(page), *shown]:
        yield keys, _NOT_PROSE.sub("…", text)


def _typed_default(page: Page, name: str) -> Iterator[Problem]:
    """A warning for each text that gives a varying parameter its default, as "the fare is 5" does.

    There is none if the page sets that number itself, or compares several, as it then means them.
    """
    default, pattern = page.lesson.params[name], _statement_of(page, name)
    stated = [
        (keys, found)
        for keys, text in _prose_of(page)
        if (keys[0], keys[-1]) != ("choices", "text")
        for found in pattern.finditer(text)
    ]
    if not is_number(default) or {_read(found["number"]) for _, found in stated} != {default}:
        return
    if default not in _numbers_set_by(page):
        for keys, found in stated:
            cause = f"{name} varies, but “{' '.join(found[0].split())}” would stay as it is typed."
            yield keys, f"{cause} Write {{@ {name} @}} in place of {found['number']}."


def _statement_of(page: Page, name: str) -> re.Pattern[str]:
    """The pattern of words that give the parameter a number, under any name that prose has."""
    names = [re.escape(name).replace("_", "[_ ]")]
    if name in _GREEK:
        names.append(lookup(f"GREEK SMALL LETTER {name}"))
    models = page.lesson.source.spec.models
    if (model := models.get(page.spec.model or next(iter(models), ""))) and model.discount == name:
        names += ["discount(?: factor)?", "gamma", "γ"]
    forms = (
        f"(?i:{each}){_IN_WORDS}" if len(each) > _LONGEST_SYMBOL else f"{each}{_EQUALS}"
        for each in names
    )
    return re.compile(rf"(?<![\w^/])\\?(?:{'|'.join(forms)})(?:[\s$*£€]|\\\$)*(?<!\w){_NUMBER}")


def _numbers_set_by(page: Page) -> set[Fraction]:
    """The numbers that the page's own expressions give to a keyword, as in `V(discount=0.9)`."""
    spec = page.spec
    embedded = (each for _, text in texts_of(page) for each in markdown.expressions(text))
    sources = f"{spec.answer} {spec.walk} {spec.watch} {' '.join(embedded)}"
    return set(map(_read, re.findall(rf"=\s*(-?{_UNSIGNED})", sources)))


def _read(number: str) -> Fraction:
    return Fraction(number.replace("−", "-"))


def _typed_key(page: Page) -> Iterator[Problem]:
    """A warning if the key is one of the model's actions, typed in, and the model is not shown."""
    spec = page.spec
    typed = re.fullmatch(r"""\s*(['"])([^'"]+)\1\s*""", spec.answer or "")
    if not (typed and spec.show is None and page.lesson.source.spec.models):
        return
    is_action = page.model.has_states and typed[2] in page.model.mdp.action_names
    if is_action and not page_card(page).pin(PanelRequest()):
        cause = "this key is typed in, so the solver does not check it, and no model is shown."
        mend = f'Work it out, as with best(STATE), or else add show = ["{page.model.name}"].'
        yield ("answer",), f"{cause} {mend}"
