"""A lesson bound to values of its parameters. Models and pages are built when first needed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from tui_mdp.course.building import build_model
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.course.document import read_document
from tui_mdp.course.faults import Fault, LessonError, collecting
from tui_mdp.course.model import Model
from tui_mdp.course.page import Page
from tui_mdp.course.params import Draw, bind_params, draw_params, varying
from tui_mdp.course.reader import Reader
from tui_mdp.course.scope import Scope
from tui_mdp.course.validation import Source, validate
from tui_mdp.course.values import as_share
from tui_mdp.course.work import Share
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.evaluate import Budget
from tui_mdp.expr.values import bare, is_number

MAX_DRAWS = 500


@dataclass(frozen=True, eq=False)
class Lesson:
    source: Source
    draw: Draw = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)  # set by an expression; see `given`
    budget: Budget = field(default_factory=Budget)  # for building the models
    _models: dict[str, Model | LessonError] = field(default_factory=dict)
    _variants: dict[Any, Lesson] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.source.id

    @property
    def title(self) -> str:
        return self.source.title

    @cached_property
    def params(self) -> dict[str, Any]:
        self.require_sound("params")
        return bind_params(self.source, self.fixed, self.draw)

    @property
    def models(self) -> dict[str, Model]:
        return {name: self.model(name) for name in self.source.spec.models}

    @cached_property
    def pages(self) -> list[Page]:
        return [Page(self, index, spec) for index, spec in enumerate(self.source.spec.pages)]

    def page(self, page_id: str) -> Page:
        pages = {page.id: page for page in self.pages}
        if page_id not in pages:
            named = [page.id for page in self.pages if page.spec.id]
            raise TutorError(f"{self.id} has no page {page_id}. {suggest(page_id, named)}")
        return pages[page_id]

    def model(self, name: str | None = None) -> Model:
        """By name, or else the file's first."""
        specs = self.source.spec.models
        if name not in specs:
            self.require_sound("models")
            if not specs:
                raise TutorError(f"{self.id} has no model. Add one, under [models.NAME].")
            if name is not None:
                raise TutorError(f"no model named {name}. {suggest(name, specs)}")
        name = name or next(iter(specs))
        if name not in self._models:
            try:
                self._models[name] = self._build(name)
            except LessonError as error:
                self._models[name] = error
        if isinstance(built := self._models[name], LessonError):
            raise built
        return built

    def _build(self, name: str) -> Model:
        document, specs = self.source.document, self.source.spec.models
        model = build_model(Reader(document, name, self.params, Share(self.budget)), specs[name])
        if world := specs[name].map:
            with document.at("models", name, "map"):
                maps = [other for other, spec in specs.items() if spec.grid and not spec.map]
                if world not in maps:
                    raise TutorError(f"no grid model named {world}. {suggest(world, maps)}")
                for state in model.mdp.states:
                    if state not in self.model(world).mdp.index:
                        raise TutorError(f'{state} is not a cell of {world}. Name cells "x,y".')
            model = replace(model, grid=self.model(world).grid)
        if "discount" in self.fixed:
            return model.with_discount(as_share(self.fixed["discount"], "the discount"))
        return model

    def require_sound(self, *keys: str) -> None:
        """Stop, with the faults already found, if any part under these keys was left out."""
        if any(place[0] in keys for place in self.source.unsound):
            raise LessonError(self.source.faults)

    def given(self, values: Mapping[str, Any], budget: Budget | None = None) -> Lesson:
        """The same lesson with some parameters, unknowns or the discount set to these values."""
        key = tuple(sorted(values.items())) if all(map(is_number, values.values())) else None
        if key is not None and key in self._variants:
            return self._variants[key]
        if budget:
            Share(budget).spend(300)
        variant = Lesson(self.source, self.draw, {**self.fixed, **values}, budget or Budget())
        if key is not None and len(self._variants) < 64:
            self._variants[key] = variant
        return variant

    def evaluate(self, expression: str, model: str | None = None) -> Any:
        """An expression's value: a Fraction, a table as a dict, tied actions as a tuple."""
        return bare(Scope(self, model).evaluate(expression))

    def unmet(self, budget: Budget | None = None) -> int | None:
        """The index of the first `require` that does not hold."""
        for index, condition in enumerate(self.source.spec.require):
            with self.source.document.at("require", index):
                if not bare(Scope(self, budget=budget or Budget()).evaluate(condition)):
                    return index
        return None

    def faults(self) -> list[Fault]:
        """What keeps the lesson from opening: faults of its shape, parameters and models."""
        faults = list(self.source.faults)
        for name in self.source.spec.models:
            with collecting(faults):
                self.model(name)
        with collecting(faults):
            _ = self.params
        return faults


def drawn(source: Source, seed: int) -> Lesson:
    """The lesson with fresh numbers that meet its requirements. A seed always gives the same."""
    random, budget, unmet = Random(seed), Budget(), None
    for _ in range(MAX_DRAWS if varying(source) else 1):
        lesson = Lesson(source, draw_params(source, random), budget=budget)
        if (unmet := lesson.unmet(budget)) is None:
            return replace(lesson, budget=Budget())
    raise source.document.error(
        ("require", unmet or 0), f"no draw of {MAX_DRAWS} met this. Widen the ranges, or ask less."
    )


def open_lesson(path: Path, seed: int | None = None) -> Lesson:
    source = validate(read_document(path))
    lesson = Lesson(source)
    if seed is not None and not lesson.faults():
        lesson = drawn(source, seed)
    if faults := lesson.faults():
        raise LessonError(faults)
    return lesson


def load_lesson(name: str | Path, seed: int | None = None) -> Lesson:
    """Open a lesson by its path or its id, with its default numbers or those of a seed."""
    return open_lesson(Catalogue().locate(str(name)), seed)
