"""One page of a bound lesson: its texts as blocks, and its expressions as values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import field, replace
from functools import cached_property
from typing import Any, cast

from tui_mdp.content import markdown
from tui_mdp.content.blocks import Blocks
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_fraction, format_in_full, format_short
from tui_mdp.course import page_kinds
from tui_mdp.course.binding import Binding
from tui_mdp.course.calls.policies import Tied
from tui_mdp.course.calls.table import WALKS, AnyWalk
from tui_mdp.course.calls.walks import Walk
from tui_mdp.course.file.schema import PageSpec
from tui_mdp.course.models.model import Model
from tui_mdp.course.scope import Scope
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import bare, is_number
from tui_mdp.immutable import immutable
from tui_mdp.work import Budget, limit, spend


@immutable(eq=False)
class Page:
    """A page of a lesson, with that lesson's numbers. It evaluates its texts and expressions."""

    lesson: Binding
    index: int
    spec: PageSpec
    all_pages: Sequence[Page] = field(default=(), repr=False)  # of its lesson, itself included
    _known: dict[str, Any] = field(default_factory=dict)
    _parsed: dict[str, Blocks] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        """The page's id. With none, it goes by the next page that has one, which outlasts edits."""
        if self.spec.id:
            return self.spec.id
        ahead = enumerate(self.lesson.source.spec.pages[self.index :])
        distance, name = next(
            ((offset, page.id) for offset, page in ahead if page.id), (self.index, "")
        )
        return f"{name}<{distance}"

    @property
    def is_question(self) -> bool:
        """Whether it asks something, be it graded or only to be thought about."""
        return page_kinds.is_question(vars(self.spec))

    @property
    def is_graded(self) -> bool:
        """Whether it is a question that has a key."""
        return page_kinds.is_graded(vars(self.spec))

    @property
    def is_task(self) -> bool:
        """Whether it is a question or a walk, and so is not only for reading."""
        return self.is_question or bool(self.spec.walk)

    @property
    def is_live(self) -> bool:
        """Whether it has a model to play or an algorithm to watch."""
        return bool(self.spec.play or self.spec.watch)

    @property
    def skill(self) -> str:
        """The skill that it counts toward: its own, or else the lesson's id."""
        return self.spec.skill or self.lesson.id

    @property
    def model(self) -> Model:
        """The model that its expressions use."""
        with self.at("model"):
            return self.lesson.model(self.spec.model)

    def at(self, *keys: str | int) -> AbstractContextManager[None]:
        """A context that gives errors raised within it the line of this key of the page."""
        return self.lesson.source.document.at("pages", self.index, *keys)

    def scope(self, unknowns: Mapping[str, Any] | None = None) -> Scope:
        """A scope for its expressions, with any unknowns set to these values."""
        if unknowns:
            return Scope(self.lesson.given(unknowns), self.spec.model, budget=self.lesson.spare())
        return Scope(self.lesson, self.spec.model, budget=self._budget, known=self._known)

    @cached_property
    def _budget(self) -> Budget:
        """The budget that all of the page's texts and expressions share. Each is paid for once."""
        return self.lesson.spare()

    def value(self, source: str, *keys: str | int) -> Any:
        """An expression's value. `keys` say where in the page it is written, for errors."""
        with self.at(*keys):
            return bare(self.scope().evaluate(source))

    def blocks(self, text: str | None, *keys: str | int) -> Blocks:
        """A Markdown text as blocks, with its expressions filled in. `keys` are for errors."""
        if not text:
            return []
        if text not in self._parsed:
            with self.at(*keys), limit(self._budget):
                marks = sum(map(text.count, "$\\*_[`|>\n"))
                spend(150 + 2 * len(text) + 60 * marks)
                self._parsed[text] = markdown.parse(text, self._in_words)
        return list(self._parsed[text])

    def _in_words(self, source: str) -> str:
        """An expression's value, as it reads in a sentence."""
        return value_in_words(bare(self.scope().evaluate(source)), self.spec.decimals)

    def walk(self) -> AnyWalk:
        """The walk that the page's `walk` key asks for."""
        walk = self.value(self.spec.walk or "", "walk")
        if not isinstance(walk, Walk):
            with self.at("walk"):
                raise TutorError(f"a walk is a call, with brackets, of one of {', '.join(WALKS)}.")
        walk = replace(walk, decimals=self.spec.decimals)
        return cast(AnyWalk, walk)  # every call in the table gives one of these


def value_in_words(value: Any, places: int | None = None) -> str:
    """A value as it reads in a sentence."""
    spend(40)
    if isinstance(value, bool):
        return "true" if value else "false"
    if is_number(value):
        return format_in_full(value, 6) or format_fraction(value, 9) or format_short(value, places)
    if isinstance(value, str):
        return format_name(value)
    if isinstance(value, Mapping):
        return ", ".join(
            f"{value_in_words(key)}: {value_in_words(item, places)}" for key, item in value.items()
        )
    if isinstance(value, list | tuple | range):
        joint = " or " if isinstance(value, Tied) else ", "
        return joint.join(value_in_words(item, places) for item in value)
    raise TutorError("this has no value to show. Is a call missing its brackets?")
