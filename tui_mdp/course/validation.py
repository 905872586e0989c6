"""Holds a document against the schema, and keeps the sound parts so that checking can go on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tui_mdp.course import schema
from tui_mdp.course.document import Document, mangled_text
from tui_mdp.course.faults import Fault, LessonError, Place
from tui_mdp.course.schema import LessonSpec, PageSpec
from tui_mdp.errors import suggest

MAX_FAULTS = 100
_TABLES: dict[str, type[schema.Spec]] = {  # by the key that holds them
    "params": schema.ParamSpec,
    "models": schema.ModelSpec,
    "actions": schema.ActionSpec,
    "jumps": schema.JumpSpec,
    "episodes": schema.EpisodeSpec,
    "pages": PageSpec,
    "choices": schema.ChoiceSpec,
}
_PLAINER = {
    "list_type": "expected a list, in [square brackets]",
    "tuple_type": "expected a list, in [square brackets]",
    "dict_type": "expected a table, such as { key = value }",
    "model_type": "expected a table, such as { key = value }",
    "string_type": "expected text in quotes",
}


@dataclass(frozen=True, eq=False)
class Source:
    """A validated lesson, not yet bound to values of its parameters."""

    document: Document
    spec: LessonSpec
    faults: list[Fault]
    unsound: set[Place]  # the pages, models and top-level keys that `spec` leaves out

    @property
    def id(self) -> str:
        return self.document.id

    def is_whole(self, page: int) -> bool:
        """Whether this page has all that makes its question."""
        return ("pages", page) not in self.unsound

    @property
    def title(self) -> str:
        return " ".join((self.spec.title or self.id).split())


def validate(document: Document) -> Source:
    problems = list(mangled_text(document))
    try:
        spec = LessonSpec.model_validate(document.data)
    except ValidationError as error:
        spec = None
        problems += _worded(error.errors(include_url=False))
    unsound = {place[:2] if place[0] in ("pages", "models") else place[:1] for place, _ in problems}
    faults = [document.fault(*problem) for problem in problems[:MAX_FAULTS]]
    if problems or not spec:
        try:
            spec = LessonSpec.model_validate(_without(document.data, unsound))
        except ValidationError:  # a list over its limit hides the faults within it
            raise LessonError(faults) from None
    misfits = [
        (("pages", index, *keys), message)
        for index, page in enumerate(spec.pages)
        for keys, message in _misfits(page, spec.pages[:index])
    ]
    faults += [document.fault(*misfit) for misfit in misfits[:MAX_FAULTS]]
    return Source(document, spec, faults, unsound | {place[:2] for place, _ in misfits})


def _without(data: dict[str, Any], unsound: set[Place]) -> dict[str, Any]:
    kept = {key: value for key, value in data.items() if (key,) not in unsound}
    if "models" in kept:
        kept["models"] = {n: m for n, m in kept["models"].items() if ("models", n) not in unsound}
    if "pages" in kept:
        pages = enumerate(kept["pages"])
        kept["pages"] = [{"text": "…"} if ("pages", i) in unsound else page for i, page in pages]
    return kept


def _worded(errors: list[ErrorDetails]) -> Iterator[tuple[Place, str]]:
    tags = ("<one>", "<list>", "<table>", "[key]")
    for count, error in enumerate(errors):
        place = tuple(key for key in error["loc"] if key not in tags)
        yield place, _wording(error, place) if count < MAX_FAULTS else ""


def _wording(error: ErrorDetails, place: Place) -> str:
    kind, key = error["type"], place[-1]
    if kind == "extra_forbidden":
        holder = _TABLES.get(str(place[-3]), LessonSpec) if len(place) > 2 else LessonSpec
        fields = (schema.Symbols if place[-2:-1] == ("symbols",) else holder).model_fields
        keys = [field.alias or name for name, field in fields.items()]
        if key in LessonSpec.model_fields and holder is not LessonSpec:
            return f"{key} belongs at the top of the file. Move it above the first [table]."
        return f"there is no key {key}. {suggest(key, keys)}"
    if "transitions" in place and kind in ("missing", "too_long", "tuple_type"):
        return "a row has five items: [state, action, next, probability, reward]."
    if "range" in place and kind in ("missing", "too_long"):
        return "a range has two items: [lowest, highest]."
    if kind == "missing":
        return f"{key} is missing. Add it."
    if place == ("pages",) and kind == "list_type":
        return "each page starts with [[pages]], in double brackets."
    if len(place) == 2 and place[0] == "models" and kind == "model_type":
        return "a model starts with [models.NAME], and its keys follow."
    message = _PLAINER.get(kind) or error["msg"].removeprefix("Value error, ")
    message = message.replace("Input should be", "expected").replace(" after validation", "")
    given = error["input"]
    quoted = isinstance(given, str) or (isinstance(given, int) and abs(given) < 10**20)
    return f"{message[0].lower()}{message[1:]}" + (f", not {given!r:.40}." if quoted else ".")


def _misfits(page: PageSpec, earlier: list[PageSpec]) -> Iterator[tuple[Place, str]]:
    """Keys that are sound alone, but do not make a page together."""
    given = page.model_fields_set
    if not (page.text or page.ask or page.walk):
        yield (), "a page needs text, ask or walk."
        return
    if (page.ask or page.walk) and not page.id:
        yield (), 'questions and walks need an id to keep progress under. Add id = "…".'
    if page.id and any(other.id == page.id for other in earlier):
        yield ("id",), f"an earlier page has the id {page.id} too. Rename one."
    if page.follows and not earlier:
        yield ("follows",), "the first page has nothing to follow. Remove follows."
    if page.ask and page.walk:
        yield ("walk",), "a page is a question or a walk, not both. Give the walk its own page."
    if not page.ask:
        for key in sorted(given & {"answer", "choices", "unknowns", "hints", "expect", "select"}):
            yield (key,), f"{key} belongs to a question. Add ask, or remove it."
        return
    options = page.choices if isinstance(page.choices, list) else []
    worded = [isinstance(option, schema.ChoiceSpec) for option in options]
    if page.answer is None:
        if page.choices and not (worded and all(worded)):
            yield ("choices",), "with no answer, write each choice as { text, right, why }."
        if not page.choices and not page.explain:
            yield (), "a question needs answer, choices or explain."
        for key in sorted(given & {"unknowns", "expect"}):
            yield (key,), f"{key} needs an answer. Add one, or remove it."
    elif any(worded):
        yield ("choices",), "with an answer, choices are plain values and the solver picks one."
    elif page.choices and page.unknowns:
        yield ("choices",), "a question has choices or unknowns, not both. Remove one."
    if page.select and not any(worded):
        yield ("select",), "select needs choices written as { text, right, why }."
