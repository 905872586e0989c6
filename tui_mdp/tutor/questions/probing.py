"""Builds a question with unknowns, by trying its answer at chosen values of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from tui_mdp.course.page import Page
from tui_mdp.course.params import varying
from tui_mdp.course.schema import as_expression
from tui_mdp.course.values import as_number
from tui_mdp.errors import TutorError
from tui_mdp.expr.evaluate import Budget, TooMuchWork
from tui_mdp.expr.values import Worked, bare, describe, is_number
from tui_mdp.mdp.model import Number
from tui_mdp.text.names import styled
from tui_mdp.text.numbers import given, is_finite
from tui_mdp.tutor.key import Key
from tui_mdp.tutor.questions.fitting import fitted_formula, weighted_sum
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.unknowns import FormulaPart, Point, WitnessPart

_PROBES = 4
_ROUND = [Fraction(n, 10) for n in (5, 9, 1, 7, 3, 10, 0, 20, -10, 100, -100)]
_SHARES = [Fraction(n, 53) for n in (17, 41, 8, 29, 47, 3, 23, 36, 12, 50, 20, 32, 5, 44, 26, 14)]


def part_with_unknowns(page: Page) -> Part:
    names, expect = page.spec.unknowns, page.spec.expect
    if isinstance(expect, dict):
        with page.at("expect"):
            if set(expect) != set(names):
                raise TutorError(f"expect needs a value for each unknown: {', '.join(names)}.")
            point = {n: as_number(page.value(as_expression(expect[n]), "expect")) for n in names}
            if _key_at(page, point).value is not True:
                raise TutorError("these values do not make the answer true. Give some that do.")
        return _witness(page, point)
    probes = _probes(page, _points(page))
    first = list(islice(probes, _PROBES))
    if isinstance(first[0][1].value, bool):
        tried = _probes(
            page, (dict(zip(names, p, strict=True)) for p in product(_ROUND, repeat=len(names)))
        )
        if found := next((point for point, key in islice(tried, 200) if key.value), None):
            return _witness(page, found)
        raise TutorError(f"add values that make it true, such as expect = {{ {names[0]} = 0.5 }}.")
    if not all(is_number(key.value) for _, key in first):
        raise TutorError(
            "with unknowns, the answer is a number or true or false, not "
            f"{describe(first[0][1].value)}."
        )
    return FormulaPart(key=first[0][1], probes=first, wordings=lambda: _wordings(page))


def _witness(page: Page, point: Point) -> Part:
    return WitnessPart(
        key=_key_at(page, point),
        names=page.spec.unknowns,
        claim=lambda values: _key_at(page, values),
        witness=point,
    )


def _key_at(page: Page, point: Point, budget: Budget | None = None) -> Key:
    scope, source = page.scope(point), page.spec.answer or ""
    scope.budget = budget or Budget()
    value = scope.evaluate(source)
    return (
        Key.of(value.how) if isinstance(value, Worked) else Key.computed(bare(value), scope, source)
    )


def _points(page: Page) -> Iterator[Point]:
    """Unremarkable fractions within each unknown's range, then whole numbers in case it counts."""
    names = page.spec.unknowns
    spans = [_span(page, name) for name in names]
    for turn in range(len(_SHARES)):
        shares = (
            _SHARES[(turn + 5 * index * (turn + 1)) % len(_SHARES)] for index in range(len(names))
        )
        yield {
            n: low + (high - low) * s
            for n, (low, high), s in zip(names, spans, shares, strict=True)
        }
    for turn in range(2, 2 + _PROBES):
        yield {name: turn + index * turn for index, name in enumerate(names)}


def _span(page: Page, name: str) -> tuple[Number, Number]:
    param = varying(page.lesson.source).get(name)
    values = (
        [page.value(source) for source in (param.choices or param.range or ())] if param else []
    )
    numbers = sorted(set(filter(is_number, values)))
    return (numbers[0], numbers[-1]) if len(numbers) > 1 else (0, 1)


def _probes(page: Page, points: Iterator[Point]) -> Iterator[tuple[Point, Key]]:
    """The key at each point where it has a finite value. It must have one somewhere."""
    failure: TutorError | None = TutorError("the answer is never finite, so it has no formula.")
    budget = Budget()
    for point in points:
        try:
            key = _key_at(page, point, budget)
        except TooMuchWork:
            raise
        except TutorError as error:
            failure = failure and error
            continue
        if not is_number(key.value) or is_finite(key.value):
            failure = None
            yield point, key
    if failure:
        raise failure


def _wordings(page: Page) -> Iterator[str]:
    """The author's own formula, the answer as written, or else one fitted to its values."""
    names, source = page.spec.unknowns, page.spec.answer or ""
    if isinstance(page.spec.expect, str):
        yield _typeset(page, page.spec.expect)
    yield _typeset(page, source)
    if len(names) == 1:
        with suppress(TutorError):
            known: Sequence[tuple[Number, Number]] = [
                (p[names[0]], k.value) for p, k in _probes(page, _points(page))
            ]
            yield from fitted_formula(styled(names[0]), known)
    else:
        with suppress(TutorError):
            yield _linear(page)
    yield source


def _linear(page: Page) -> str:
    """What the answer is if it is linear, as a backup of unknown values is."""

    def at(one: str) -> Number:
        point = {name: int(name == one) for name in page.spec.unknowns}
        return as_number(_key_at(page, point).value)

    constant = at("")
    return weighted_sum({"": constant} | {styled(n): at(n) - constant for n in page.spec.unknowns})


def _typeset(page: Page, source: str) -> str:
    def word(found: re.Match[str]) -> str:
        if found[0] in page.spec.unknowns:
            return styled(found[0])
        with suppress(TutorError):
            if is_number(value := page.value(found[0])):
                return f"({text})" if {"−", "/"} & set(text := given(value)) else text
        return found[0]

    text = re.sub(r"\b[^\W\d]\w*", word, " ".join(source.split()))
    return re.sub(r" ?\* ?", "·", text.replace("**", "^")).replace("-", "−")
