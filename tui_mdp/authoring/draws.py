"""Which draws of a lesson's parameters to try, and which pages each one can change."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

from tui_mdp.course.calls.table import CALLS
from tui_mdp.course.file.validation import Source
from tui_mdp.course.lesson import Lesson
from tui_mdp.course.models.episodes import EpisodesSpec
from tui_mdp.course.page import Page
from tui_mdp.course.params import draw_params, varying_params
from tui_mdp.errors import TutorError
from tui_mdp.work import LESSON_UNITS, Budget

T = TypeVar("T")

SEEDS = range(1, 201)
_WORD = re.compile(r"[^\W\d]\w*")
_SOLVED = {*CALLS, "discount"}


def seeds_by_coverage(source: Source) -> Iterator[int]:
    """Seeds to try: those that give a parameter a new value, then a new pair, then the rest."""
    draws, seen, budget = {}, set[object](), Budget(LESSON_UNITS)
    for seed in SEEDS:
        try:
            draw = draws[seed] = list(draw_params(source, Random(seed), budget).items())
        except TutorError:
            yield seed
            return
        if budget.left < LESSON_UNITS * 0.9:  # the ranges are slow to work out
            break
        if not seen.issuperset(draw):
            seen.update(draws.pop(seed))
            yield seed
    for seed, draw in list(draws.items()):
        if not seen.issuperset(pairs := list(combinations(draw[:12], 2))):
            seen.update(pairs)
            del draws[seed]
            yield seed
    yield from draws


def first_untried(source: Source, seeds: Container[int], draws: Container[object]) -> int | None:
    """The first seed that is not among these, and gives none of these draws, if there is one."""
    budget = Budget(LESSON_UNITS // 10)
    for seed in SEEDS:
        try:
            if seed not in seeds and (
                tuple(draw_params(source, Random(seed), budget).items()) not in draws
            ):
                return seed
        except TutorError:
            return seed
    return None


def _words(value: object) -> set[str]:
    """Every word in the strings of a TOML value."""
    if isinstance(value, dict):
        return _words(list(value.values()))
    if isinstance(value, list):
        return set().union(*map(_words, value))
    return set(_WORD.findall(value)) if isinstance(value, str) else set()


def _drawn_parameters_in(source: Source, words: Iterable[str]) -> list[str]:
    """The drawn parameters that these words name, directly or through other parameters."""
    used = set(words)
    for name, param in reversed(source.document.data.get("params", {}).items()):
        if name in used:
            used |= _words(param)
    return [name for name in varying_params(source) if name in used]


class Case(NamedTuple):
    """A page's index, and what has been drawn for it. Pages with the same case are the same."""

    page: int
    inputs: tuple[str | None, ...]  # None for a parameter that is at its default


def case_of(page: Page) -> Case:
    """The page's case, which has the value of each drawn parameter that can change the page."""
    return Case(page.index, tuple(map(page.lesson.draw.get, inputs_of(page))))


def inputs_of(page: Page) -> list[str]:
    """The names of the drawn parameters that can change this page. It errs toward too many."""
    return _inputs(page.lesson.source)[page.index]


def once_for_each_case(function: Callable[[Page], T]) -> Callable[[Page], T]:
    """The function of one lesson's pages, with its result kept for others of the same case."""
    results: dict[Case, T] = {}

    def kept(page: Page) -> T:
        if (case := case_of(page)) not in results:
            results[case] = function(page)
        return results[case]

    return kept


@lru_cache(maxsize=8)
def _inputs(source: Source) -> list[list[str]]:
    return [_find_inputs(page) for page in Lesson(source).pages]


def _find_inputs(page: Page) -> list[str]:
    source, spec = page.lesson.source, page.spec
    own = _words(source.document.data["pages"][page.index])
    models = source.document.data.get("models", {})
    used = own & models.keys() | {*(spec.show or ()), spec.model or next(iter(models), "")}
    if "model" in own or any(own & set(model.policies) for model in source.spec.models.values()):
        used |= models.keys()
    specs = map(source.spec.models.get, used)
    used |= {each.map for each in specs if isinstance(each, EpisodesSpec) and each.map}
    return _drawn_parameters_in(source, own | _words([models.get(name) for name in used]))


def follows_draw(page: Page) -> bool:
    """Whether `expect` is an expression of the drawn numbers, and so must hold under them all."""
    words = _words(page.spec.expect) - set(page.spec.unknowns)
    return bool(_drawn_parameters_in(page.lesson.source, words)) or bool(
        words & _SOLVED and _expect_has_call(page)
    )


def _expect_has_call(page: Page) -> bool:
    """Whether `expect` has a call or reads the discount, as against naming an action such as R."""
    return bool(re.search(r"\w\(|\bdiscount\b", str(page.spec.expect)))
