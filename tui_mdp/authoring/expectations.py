"""Compares an author's own key, `expect`, with the solver's, by the grading rule."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tui_mdp.content.numbers import format_count
from tui_mdp.course.file.schema import as_expression
from tui_mdp.course.page import Page, value_in_words
from tui_mdp.course.values import as_name, format_exact_and_decimal
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.expr.typed.answers import Unreadable, read_number
from tui_mdp.expr.values import Number, bare, describe, is_number, shorten
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.diagnosis.precision import is_right, key_places
from tui_mdp.tutor.questions.building import cells_of
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.probing import probes_of
from tui_mdp.work import TooMuchWork

_MEND = "Correct expect, or else the answer or the model."


def disagreements(page: Page, card: Card) -> Iterator[str]:
    """A message for each way in which the page's `expect` differs from the solver's key."""
    expect, part = page.spec.expect, card.parts[0]
    if not page.spec.unknowns:
        key = page.value(page.spec.answer or "", "answer")
        found = list(_value_disagreements(page, expect, key, ()))
        yield from found or _policy_disagreements(page, card, expect)
    elif is_number(part.key.value):
        yield from _formula_disagreements(page, part, _as_source(expect))
    elif not isinstance(expect, dict):  # a table of values was tried in building the question
        example = ", ".join(f"{name} = …" for name in page.spec.unknowns)
        yield f"give values that make the answer true: expect = {{ {example} }}."


def _as_source(expect: Any) -> str:
    """The text of an expression that gives the expected value."""
    try:
        return as_expression(expect)
    except ValueError as error:
        raise TutorError(f"{error}.") from None


def _formula_disagreements(page: Page, part: Part, source: str) -> Iterator[str]:
    """A message if the expected formula differs from the key at some values of the unknowns."""
    with suppress(Unreadable):
        if part.judge(source, lenient=False).kind == "right":
            return
    for point, key in probes_of(page):
        value = bare(page.scope(point).evaluate(source))
        if not is_number(value):
            yield f"expect must be a formula in {', '.join(point)}, not {describe(value)}."
            return
        if not is_right(value, key.value, 9):
            where = ", ".join(f"{name} = {number}" for name, number in point.items())
            yield (
                f"with {where}, {shorten(source)} is {format_exact_and_decimal(value)}, "
                f"but the solver's key is {format_exact_and_decimal(key.value)}. {_MEND}"
            )
            return


def _value_disagreements(page: Page, expect: Any, key: Any, path: tuple[str, ...]) -> Iterator[str]:
    """A message for each difference between `expect` and the key, in the cell at this path."""
    cell = f"for {', '.join(path)}, " if path else ""
    if isinstance(key, Mapping | list):
        table = page.value(expect, "expect") if isinstance(expect, str) else expect
        yield from _table_disagreements(page, table, key, path)
    elif isinstance(expect, Mapping):
        yield f"{cell}expect is a table, but the answer is {value_in_words(key)}. Give one value."
    elif not _agrees(page, expect, key):
        shown = value_in_words(key)
        if is_number(key):
            shown = format_exact_and_decimal(key, key_places(key, page.spec.decimals))
        written = _quoted(page, expect, key)
        yield f"{cell}expect is {written}, but the solver's key is {shown}. {_MEND}"


def _table_disagreements(page: Page, expect: Any, key: Any, path: tuple[str, ...]) -> Iterator[str]:
    """A message for each cell of `expect` that differs from the key's, or that the key lacks."""
    pairs = key.items() if isinstance(key, Mapping) else enumerate(key, 1)
    cells = {as_name(name): value for name, value in pairs}
    if isinstance(expect, list):
        asked = list(cells)
        if len(expect) != len(cells) and isinstance(key, Mapping) and not path:
            asked = list(dict.fromkeys(as_name(cell[0]) for cell in cells_of(page)))
        if len(expect) != len(asked):
            found = (
                f"expect has {format_count(len(expect), 'item')}, but the answer has {len(asked)}"
            )
            yield f"{found}: {shorten(value_in_words(key), 120)}. Give one for each."
            return
        expect = dict(zip(asked, expect, strict=True))
    if not isinstance(expect, Mapping):
        found = f"the answer is a table ({shorten(value_in_words(key), 120)})"
        yield f"{found}, but expect is one value. Write a list, or {{ name = value, … }}."
        return
    for name, value in expect.items():
        if (known := match_name(as_name(name), cells)) is None:
            yield f"the answer has no cell {name}. {suggest(name, cells)}"
        else:
            label = known if isinstance(key, Mapping) else f"item {known}"
            yield from _value_disagreements(page, value, cells[known], (*path, label))


def _agrees(page: Page, expect: Any, key: Any) -> bool:
    """Whether `expect` would be marked right against this key, which is no table."""
    if isinstance(key, bool):
        words = {"true": True, "yes": True, "false": False, "no": False}
        word = str(expect).lower() if isinstance(expect, str) else ""
        return (words[word] if word in words else _expected_value(page, expect)) is key
    if is_number(key):
        return is_number(value := _expected_value(page, expect)) and is_right(
            value, key, page.spec.decimals
        )
    right = [key] if isinstance(key, str) else list(key)
    names = _expected_names(page, expect, right)
    return bool(names) and all(match_name(name, right) for name in names)


def _expected_value(page: Page, expect: Any) -> Any:
    """The value of `expect`: as a learner might type it (24,09 or 75%), or as an expression."""
    if is_number(expect) and not isinstance(expect, int):
        return expect  # a cell of a table that an expression gave
    source = _as_source(expect)
    typed = _as_typed(source)
    return bare(page.scope().evaluate(source)) if typed is None else typed


@lru_cache(maxsize=256)  # it is the same under every draw
def _as_typed(source: str) -> Number | None:
    """The number that this is if a learner types it, or None if it cannot be read so."""
    with suppress(Unreadable):
        return read_number(source)
    return None


def _expected_names(page: Page, expect: Any, right: list[str]) -> list[str]:
    """The actions or states that `expect` names, or that it gives as an expression."""
    if isinstance(expect, list | tuple):
        return [name for item in expect for name in _expected_names(page, item, right)]
    source = as_name(expect) if is_number(expect) else _as_source(expect)
    if match_name(source, right) is None:
        try:
            value = bare(page.scope().evaluate(source))
            return list(map(as_name, value if isinstance(value, list | tuple) else [value]))
        except TooMuchWork:
            raise
        except TutorError:
            return source.split(" or ")
    return [source]


def _quoted(page: Page, expect: Any, key: Any) -> str:
    """The expected value as a message shows it, with its decimals if they read differently."""
    if isinstance(expect, bool) or (is_number(expect) and not isinstance(expect, int)):
        return value_in_words(expect)
    written = shorten(value_in_words(expect) if isinstance(expect, tuple) else _as_source(expect))
    if is_number(key) and is_number(value := _expected_value(page, expect)):
        decimal = format_exact_and_decimal(value).rpartition(" ")[2]
        return written if decimal == written else f"{written} (about {decimal})"
    return written


def _policy_disagreements(page: Page, card: Card, expect: Any) -> Iterator[str]:
    """A message if the expected actions each tie for best, but together are not optimal."""
    if card.recheck and isinstance(expect, Mapping):
        states = [as_name(path[0]) for path in cells_of(page) if path]
        cells = zip(states, card.parts, strict=False)
        chosen = [expect.get(state, part.answer) for state, part in cells]
        answers = [answer for answer in chosen if isinstance(answer, str)]
        if len(answers) == len(card.parts) and card.recheck(answers)[0]:
            yield f"these actions each tie for best, but together they loop and fall short. {_MEND}"
