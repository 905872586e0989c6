"""A lesson's parameters and models, for one set of its numbers. Each is built when first needed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Any, Self

from tui_mdp.course.file.faults import MAX_FAULTS, Fault, LessonError, collecting
from tui_mdp.course.file.validation import Source
from tui_mdp.course.models.model import Model
from tui_mdp.course.models.reader import ModelReader
from tui_mdp.course.models.spec import OtherModels
from tui_mdp.course.params import Draw, Params, bind_params
from tui_mdp.course.values import as_share
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.work import LESSON_UNITS, Budget, limit, spend

_MOST_VARIANTS = 64  # that are kept for use again


def lesson_budget() -> Budget:
    """A budget for a lesson's parameters and models together with any one of its pages."""
    return Budget(LESSON_UNITS)


@immutable(eq=False)
class Binding:
    """A lesson's source with values for its parameters, and the models that follow from those.

    It is all of a `Lesson` that pages and expressions need.
    """

    source: Source
    draw: Draw = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)  # set by an expression; see `given`
    budget: Budget = field(default_factory=lesson_budget)  # for its parameters and models
    lenient: bool = False  # a faulty model serves as far as it can, for checking names against
    stand_ins: Mapping[str, Model] = field(default_factory=dict)  # used in place of the file's
    _models: dict[str, tuple[Model | None, list[Fault]]] = field(default_factory=dict)
    _variants: dict[Any, Self] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The lesson's id, which progress is kept under."""
        return self.source.id

    @property
    def title(self) -> str:
        """The lesson's title, or else its id."""
        return self.source.title

    @cached_property
    def params(self) -> Params:
        """The value of every parameter."""
        return bind_params(self.source, self.fixed, self.draw, self.budget)

    @property
    def models(self) -> dict[str, Model]:
        """Every model, by name."""
        return {name: self.model(name) for name in self.source.spec.models}

    def model(self, name: str | None = None) -> Model:
        """The model of this name, or with no name the file's first."""
        specs = self.source.spec.models
        if name not in specs:
            if self._may_have_lost(name):
                raise LessonError(self.source.faults)
            if not specs:
                raise TutorError(f"{self.id} has no model. Add one, under [models.NAME].")
            if name is not None:
                raise TutorError(f"no model named {name}. {suggest(name, specs)}")
        model, faults = self._built(name or next(iter(specs)))
        if model is None or (faults and not self.lenient):
            raise LessonError(faults)
        return model

    def _may_have_lost(self, name: str | None) -> bool:
        """Whether a model of this name (with none, any model) was left out for its faults."""
        unsound = self.source.unsound
        if name is None:
            return any(place[0] == "models" and len(place) <= 2 for place in unsound)
        return ("models",) in unsound or ("models", name) in unsound

    def _built(self, name: str) -> tuple[Model | None, list[Fault]]:
        """The model, if there is one to give, and its faults."""
        if name not in self._models:
            source, model = self.source, None
            faults = list(source.faults) if source.lacks("models", name) else []
            with collecting(faults):
                reader = ModelReader(source.document, name, self.params)
                with limit(self.budget):
                    built = source.spec.models[name].build(reader)
                faults += reader.faults
                model = self._finished(self.stand_ins.get(name, built))
            self._models[name] = model, faults
        return self._models[name]

    def _finished(self, model: Model) -> Model:
        """The model linked to those that it names, and with any discount that has been fixed."""
        source, specs = self.source, self.source.spec.models
        others = OtherModels(source.document, specs, source.lost_names, self.model)
        model = specs[model.name].linked(model, others)
        if "discount" in self.fixed:
            return model.with_discount(as_share(self.fixed["discount"], "the discount"))
        return model

    def given(self, values: Mapping[str, Any], budget: Budget | None = None) -> Self:
        """The same lesson with some parameters, unknowns or the discount set to these values."""
        key = tuple(sorted(values.items())) if all(map(is_number, values.values())) else None
        if key in self._variants and self._variants[key].budget.left >= 0:
            return self._variants[key]
        if budget:
            with limit(budget):
                spend(300)
        fixed = {**self.fixed, **values}
        budget = budget or self.spare()
        variant = type(self)(self.source, self.draw, fixed, budget, self.lenient, self.stand_ins)
        if key is not None and len(self._variants) < _MOST_VARIANTS:
            self._variants[key] = variant
        return variant

    def spare(self) -> Budget:
        """A new budget, of as much as the parameters and models have left."""
        return Budget(max(self.budget.left, 0))

    def faults(self) -> list[Fault]:
        """What keeps the lesson from opening: faults of its shape, parameters and models."""
        faults = list(self.source.faults)
        with collecting(faults):
            faults += (fault for found in self.params.faults.values() for fault in found)
            for name in self.source.spec.models:
                faults += self._built(name)[1]
                if self.budget.left < 0 or len(faults) > MAX_FAULTS:
                    break
        return list(dict.fromkeys(faults))
