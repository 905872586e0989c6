"""Holds a document against the schema, and keeps the sound parts so that checking can go on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import field, replace
from typing import Any

from pydantic import ValidationError

from tui_mdp.course.file.consistency import (
    order_problems,
    page_problems,
    param_problems,
    question_problems,
)
from tui_mdp.course.file.document import Document
from tui_mdp.course.file.faults import MAX_FAULTS, Fault, LessonError, Place, Problem
from tui_mdp.course.file.lesson_spec import LessonSpec
from tui_mdp.course.file.quotes import mangled_text
from tui_mdp.course.file.repairs import Repairs
from tui_mdp.course.file.schema import PageSpec
from tui_mdp.immutable import immutable

# A page's keys that its question does not depend on.
_INESSENTIAL = {"title", "hints", "show", "skill", "shuffle", "follows", "settles"}


@immutable(eq=False)
class Source:
    """A validated lesson, not yet bound to values of its parameters."""

    document: Document
    spec: LessonSpec
    faults: list[Fault] = field(default_factory=list)
    unsound: set[Place] = field(default_factory=set)  # what `spec` leaves out, or only guesses at
    lost_names: frozenset[str] = frozenset()  # of the policies and models that went with it

    @property
    def id(self) -> str:
        """The lesson's id."""
        return self.document.id

    @property
    def title(self) -> str:
        """The lesson's title on one line, or else its id."""
        return " ".join((self.spec.title or self.id).split())

    def lacks(self, *place: str | int) -> bool:
        """Whether anything at, within or around this place was left out."""
        return any(gone[: len(place)] == place[: len(gone)] for gone in self.unsound)

    def is_whole(self, page: int) -> bool:
        """Whether this page has all that makes its question."""
        needed = PageSpec.model_fields.keys() - _INESSENTIAL
        return not self.unsound or not any(self.lacks("pages", page, key) for key in needed)


def validate(document: Document) -> Source:
    """The document as a Source, whose `faults` say what was repaired. Too many are raised."""
    repairs, spec = Repairs(document.data, list(mangled_text(document))), None
    if not repairs.problems:
        with suppress(ValidationError):
            spec = LessonSpec.model_validate(document.data)
    written = document.data
    if spec is None:
        spec = repairs.repaired_spec()
        document = replace(document, data=repairs.data, misspelt=repairs.misspelt)
    problems = repairs.problems + (list(_problems(spec, repairs.unsound)) if spec else [])
    faults = [document.fault(*problem) for problem in problems[:MAX_FAULTS]]
    if spec is None or len(problems) >= MAX_FAULTS:
        raise LessonError(faults)
    return Source(document, spec, faults, repairs.unsound, _names(written) - _names(repairs.data))


def _names(data: dict[str, Any]) -> frozenset[str]:
    """The names of the models and policies in a lesson's data."""
    models = data.get("models", data.get("model"))
    found = models if isinstance(models, dict) else {}
    tables = (model.get("policies") for model in found.values() if isinstance(model, dict))
    return frozenset(found).union(*(table for table in tables if isinstance(table, dict)))


def _problems(spec: LessonSpec, unsound: set[Place]) -> Iterator[Problem]:
    """The problems of keys that are sound alone. Their places are added to `unsound`."""
    for name, param in spec.params.items():
        for keys, message in param_problems(name, param):
            unsound.add(("params", name))
            yield ("params", name, *keys), message
    ids: set[str | None] = set()
    patched = {place[:2] for place in unsound}
    for index, page in enumerate(spec.pages):
        place = ("pages", index)
        found = [] if (*place, "id") in unsound else list(page_problems(page, ids))
        found += order_problems(page, spec.pages[index - 1] if index else None)
        if unclear := list(question_problems(page)):
            unsound.add(place)
            if place not in patched:  # a page that lost a key is not blamed for lacking it
                found += unclear
        yield from (((*place, *keys), message) for keys, message in found)
        ids.add(page.id)
