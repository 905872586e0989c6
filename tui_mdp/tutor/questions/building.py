"""Turns a page's `answer` and `choices` into the parts that the learner is asked for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tui_mdp.course.calls.table import Result
from tui_mdp.course.page import Page, value_in_words
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import Worked, describe
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.all_names import all_names_part
from tui_mdp.tutor.questions.general import general_part
from tui_mdp.tutor.questions.model_rows import model_part
from tui_mdp.tutor.questions.named import name_part, truth_part
from tui_mdp.tutor.questions.number import number_part, with_one_precision
from tui_mdp.tutor.questions.options import choice_part
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.probing import part_with_unknowns
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.questions.symbols import page_symbols, solver_symbols, texts_on
from tui_mdp.tutor.questions.whys import CellPath, whys_for
from tui_mdp.tutor.topics.givens import PINNED, Givens
from tui_mdp.tutor.topics.table import topic_of

MAX_CELLS = 200
_EXPRESSION = re.compile(r"\{@\s*(.*?)\s*@\}", re.DOTALL)

# Each gives the part that asks for a key, with this label, or None if the key is not of its type.
QUESTION_TYPES: tuple[Callable[[Page, Key, str], Part | None], ...] = (
    truth_part,
    number_part,
    name_part,
)


def parts_of(page: Page, seed: int | None = None) -> list[Part]:
    """The parts that a page asks for, if any. With no seed, options stay in the file's order."""
    spec = page.spec
    if not page.is_graded:
        return []
    if spec.build:
        with page.at("build"):
            return [model_part(page)]
    if spec.formula is not None:
        with page.at("formula"):
            return [general_part(page)]
    with page.at("answer"):
        if spec.unknowns:
            return [part_with_unknowns(page)]
        cells = cells_of(page) if spec.answer is not None else {}
        parts = list(with_one_precision(list(cells.values())))
    if any(part.takes_several for part in parts):
        with page.at("choices"):
            if spec.choices:
                raise TutorError("the options for a class are all the states. Remove choices.")
        return parts
    if parts and spec.select == "all":
        with page.at("select"):
            return [all_names_part(page, parts)]
    if not spec.choices:
        return parts
    with page.at("choices"):
        if len(parts) > 1:
            raise TutorError("choices need an answer that is one value, not a table.")
        return [choice_part(page, parts[0] if parts else None, seed)]


def cells_of(page: Page) -> dict[CellPath, Part]:
    """A part for each cell of the answer, by the keys and indexes that lead to it."""
    scope, source = page.scope(), page.spec.answer or ""
    every = dict(_cells(scope.evaluate(source), ()))
    cells = {path: cell for path, cell in every.items() if not _is_terminal(path, cell)}
    if not 0 < len(cells) <= MAX_CELLS:
        raise TutorError(f"the answer has {len(cells)} cells. Ask for 1 to {MAX_CELLS}.")
    question = ". ".join(filter(None, [page.spec.ask, page.spec.text]))
    parts, givens = {}, _givens(page, scope.results)
    terminals = [
        (position, part_for(cell.how))
        for position, (path, cell) in enumerate(every.items())
        if path not in cells
    ]
    for path, cell in cells.items():
        if not isinstance(cell, Worked):
            key = Key.computed(cell, scope, source, path, question)
            part = _part_for_value(page, key, _label(path))
        elif isinstance(cell.value, tuple) and not cell.value:
            raise TutorError("a terminal state has no actions. Ask about another.")
        else:
            part = part_for(cell.how, page.spec.decimals)
        symbols, whys = cache(partial(_symbols, page, part)), whys_for(page, path, part)
        parts[path] = replace(part, symbols=symbols, givens=givens, whys=whys, terminals=terminals)
    if len({part.label for part in parts.values()}) < len(parts):
        return {path: replace(part, label=_label(path)) for path, part in parts.items()}
    return parts


def _givens(page: Page, results: Sequence[Result]) -> Givens:
    """What the page has on screen: its topic's panels, or else the results that it prints."""
    asked = [result.record for result in results]
    if not results or (page.spec.show is None and topic_of(results[0]).pins_values(asked)):
        return PINNED
    scope = page.scope()
    for text in texts_on(page):
        for source in _EXPRESSION.findall(text):
            with suppress(TutorError):  # it is reported where the text is
                scope.evaluate(source)
    return Givens(has_values=False).after(scope.results)


def _symbols(page: Page, part: Part) -> dict[str, Number]:
    """The symbols that may be typed: the page's, and the solver's unless hidden or asked for."""
    used = solver_symbols(part.key.results) if page.spec.show != [] else {}
    if not part.key.result:
        used = {name: value for name, value in used.items() if not part.is_right(value)}
    return page_symbols(page) | used


def _label(path: CellPath) -> str:
    """The label of the cell at this path, such as `cool, #2`."""
    return ", ".join(f"#{key + 1}" if type(key) is _Index else value_in_words(key) for key in path)


class _Index(int):
    """A position in a list, as against a key that is a number."""


def _cells(value: Any, path: CellPath) -> Iterator[tuple[CellPath, Any]]:
    """Each cell of a nested table, with its path."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _cells(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _cells(item, (*path, _Index(index)))
    else:
        yield path, value


def _is_terminal(path: CellPath, cell: Any) -> bool:
    """Whether a cell is a table's entry for a terminal state, which is not asked for."""
    is_in_table = bool(path) and type(path[-1]) is not _Index
    return is_in_table and isinstance(cell, Worked) and topic_of(cell.how).is_trivial()


def _part_for_value(page: Page, key: Key, label: str) -> Part:
    """A part of the first question type that can ask for this key."""
    for make_part in QUESTION_TYPES:
        if part := make_part(page, key, label):
            return part
    raise TutorError(
        "an answer is a number, an action, true or false, or a table of them, not "
        f"{describe(key.value)}."
    )
