"""A number, typed as a figure or as the arithmetic that gives it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from tui_mdp.content.blocks import Blocks
from tui_mdp.content.numbers import format_count, format_result, format_short
from tui_mdp.course.page import Page
from tui_mdp.expr.tree import Node
from tui_mdp.expr.typed.answers import Unreadable, read_number, read_working
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis import precision
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import diagnose, wrong_value
from tui_mdp.tutor.questions.forms import NumberForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict
from tui_mdp.tutor.questions.wrong_numbers import WrongNumbers
from tui_mdp.tutor.topics.topic import WrongMethod
from tui_mdp.tutor.working.calculation import Calculation

_PERCENTAGE = re.compile(r"(?:^|[=≈])\s*[-−]?[\d.,]+ ?(?:%|per ?cent)\.?\s*$")
# The words with which a question asks for a bound, and those with which its answer may begin.
_BOUNDS = {"at most": "at most|≤|<=", "at least": "at least|≥|>="}


@immutable(eq=False, kw_only=True)
class NumberPart(Part):
    """A part whose answer is a number, marked to a set number of decimals."""

    decimals: int | None = None  # that the author asks for
    table_places: int | None = None  # that every cell of its table asks for, if the author does not
    calculation: Calculation | None = None  # of a step that is no result of the solver's
    bound: str = ""  # "at most" or "at least", if the question asks for a bound

    @property
    def places(self) -> int:
        return precision.key_places(self.key.value, self._marked_decimals)

    @property
    def _marked_decimals(self) -> int | None:
        """The author's decimals, or the table's if the key alone would be marked to more."""
        if self.table_places and self.table_places < precision.key_places(self.key.value, None):
            return self.table_places
        return self.decimals

    @property
    def _asked_places(self) -> int:
        return self.table_places or self.places

    @property
    def answer(self) -> str:
        return format_result(precision.denoised(self.key.value), self.places)

    @property
    def form(self) -> NumberForm:
        key = precision.denoised(self.key.value)
        is_exact = self.is_count or (key == 0 and self.decimals is None)
        wanted = "a whole number"
        if self._asked_places:
            wanted = f"a number to {format_count(self._asked_places, 'decimal')}"
        return NumberForm(key, self.places, self.judged_places, is_exact, wanted)

    @property
    def guide(self) -> str:
        carried = self._wrong_numbers.carried
        advice = f" (work to {carried})" if carried > self._asked_places > 0 else ""
        return f"{self.form.wanted}{advice}, or a sum that gives it"

    @property
    def is_worked_from_key(self) -> bool:
        return True

    @property
    def _is_whole(self) -> bool:
        """Whether a whole number is asked for, and the key is one."""
        return self.decimals == 0 and precision.is_whole(self.key.value)

    @property
    def is_count(self) -> bool:
        """Whether only the very number is right, as there is nothing to round on the way."""
        return self._is_whole and not self.key.results

    @property
    def judged_places(self) -> int:
        """The places that must agree. A whole value gets one, for rounding on the way to it."""
        return 1 if self._is_whole else self.places

    def is_right(self, value: Number) -> bool:
        if self._is_whole and not self.is_count:
            return precision.agrees(value, self.key.value, self.judged_places)
        return precision.is_right(value, self.key.value, self._marked_decimals)

    @cached_property
    def read(self) -> Callable[[str], Number]:
        """Gives the value of a text. One answer is read several times, so the last few are kept."""
        return lru_cache(maxsize=4)(self._read)

    def _read(self, text: str) -> Number:
        """The value of the text. Symbols come second, so that `2 x 3` is 6 whatever x is."""
        if self.bound:
            text = re.sub(_BOUNDS[self.bound], "=", text, count=1, flags=re.IGNORECASE)
        if self._is_whole:  # in `11/4 ≈ 3`, the rounding is part of the answer
            text = re.split("[=≈~]", text)[-1]
        try:
            return read_number(text)
        except Unreadable:
            return read_number(text, self.symbols())

    def number_in(self, text: str) -> Number | None:
        try:
            return self.read(text)
        except Unreadable:
            return None

    def is_one_answer(self, text: str) -> bool:
        return self.number_in(text) is not None

    def _judge(self, text: str, lenient: bool) -> Verdict:
        self._check_label(text)
        value = self.read(text)
        # A key above 1 is no chance, so a sign after it is its unit.
        if _PERCENTAGE.search(text) and abs(self.key.value) > 1 and self.is_right(100 * value):
            return RIGHT
        if self.is_right(value):
            return RIGHT
        return self._wrong_numbers.judge(value, text, self._sides(text), lenient)

    def _sides(self, text: str) -> list[Node]:
        """The tree of each side of the text's = signs, with symbols only if it needs them."""
        plain = read_working(text)
        with_symbols = read_working(text, self.symbols()) if any(map(str.isalpha, text)) else []
        return with_symbols if len(with_symbols) > len(plain) else plain

    def judge_value(self, value: Number, lenient: bool) -> Verdict:
        if self.is_right(value):
            return RIGHT
        return replace(self._wrong_numbers.judge(value, "", [], lenient), wants_working=False)

    @cached_property
    def _wrong_numbers(self) -> WrongNumbers:
        tree = self.calculation.tree if self.calculation else None
        return WrongNumbers(self.key, self.places, self.is_right, not self.is_count, tree)

    def comes_from(self, value: Number, method: WrongMethod[Any]) -> bool:
        return self._wrong_numbers.would_give(wrong_value(method, self.key), value)

    def echo(self, text: str) -> str:
        if (value := self.number_in(text)) is None:
            return ""
        shown = format_short(value, self.places + 2)
        if shown == text.strip().replace("-", "−"):
            return ""
        sign = "=" if shown == format_result(value, self.places + 2) else "≈"
        return f"{sign} {shown}"

    def hints(self) -> list[Blocks]:
        if not self.calculation:
            return super().hints()
        formula = self.calculation.formula()
        hints = [formula, *self.calculation.numbers_as_hint(self.places)]
        return [[hint] for hint in hints if hint.steps]

    def working(self) -> Blocks:
        return [self.calculation.worked(self.places)] if self.calculation else super().working()


def number_part(page: Page, key: Key, label: str) -> NumberPart | None:
    """The part that asks for this key, if the key is a number."""
    if not is_number(key.value):
        return None
    asked = " ".join((page.spec.ask or "").lower().split())
    bound = next((words for words in _BOUNDS if words in asked), "")
    return NumberPart(label=label, key=key, decimals=page.spec.decimals, bound=bound)


def with_one_precision(parts: Sequence[Part]) -> Sequence[Part]:
    """The parts of a table, asking for the same decimals wherever the author has set none.

    Those are what its largest number needs, or more where another would keep under two digits.
    """
    cells = [part for part in parts if isinstance(part, NumberPart) and part.decimals is None]
    if len({cell._asked_places for cell in cells}) < 2:
        return parts
    needed = [cell.places for cell in cells if precision.denoised(cell.key.value)]
    places = max(min(needed), max(needed) - 1)
    shared: dict[Part, Part] = {cell: replace(cell, table_places=places) for cell in cells}
    return [shared.get(part, part) for part in parts]


def diagnosed_together(answers: Sequence[tuple[Part, str]]) -> Verdict | None:
    """The verdict on the first of a table's wrong cells, if one method explains them all."""
    numbers = [
        (part, number) for part, text in answers if (number := part.number_in(text)) is not None
    ]
    if len(numbers) < max(len(answers), 2):
        return None

    def explains_all(method: WrongMethod[Any]) -> bool:
        return all(part.comes_from(number, method) for part, number in numbers)

    first, number = numbers[0]
    methods = diagnose(first.key, explains_all)
    if methods and isinstance(first, NumberPart) and first._wrong_numbers.policy_worth(number):
        return first.judge_value(number, lenient=False)
    return first.wrong_verdict(methods) if methods else None
