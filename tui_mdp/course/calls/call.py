"""An entry in the table of calls, and how a lesson's arguments choose among those of one name."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import bare
from tui_mdp.immutable import immutable

T = TypeVar("T", covariant=True)  # what a call returns

SETTINGS = ("model", "discount", "params")  # keywords of every call, which choose its model
ModelFamily = Callable[[Mapping[str, Any]], Model]  # gives the model, with these parameters changed


@immutable
class Example:
    """A small use of a call, which the tests set as a question or a walk."""

    expression: str
    model: str  # in TOML: the keys that go under [models.NAME]
    given: str = ""  # what an author must say in the question, such as the learning rate


@immutable
class Call(Generic[T]):
    """A function that a lesson's expressions can call. It takes the model first.

    With a `keyword`, it is a variant of the call of the same name, and is used whenever a lesson
    gives that keyword. It must accept the arguments that the plain call requires.
    """

    name: str
    function: Callable[..., T]
    example: Example
    keyword: str | None = None
    # Finds the terminal states to which `start=` or `values=` gives a value, for a warning.
    valued_terminals: Callable[[Model, Any], list[str]] | None = None
    varies_model: bool = False  # whether it takes a ModelFamily in place of the model
    # Whether it works on its arguments alone. It then needs no model, and a table's entries
    # reach it as `Worked` where the solver gave them.
    stands_alone: bool = False
    traces_keyword: bool = False  # whether the entries of its `keyword` reach it in that way too

    @cached_property
    def signature(self) -> inspect.Signature:
        """The function's signature without its first parameter, which a lesson does not give."""
        _, *parameters = inspect.signature(self.function).parameters.values()
        return inspect.Signature(parameters)

    def received(
        self, arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[Sequence[Any], Mapping[str, Any]]:
        """The arguments and keywords, bare of every derivation that the function does not read."""
        if self.stands_alone:
            return arguments, keywords
        traced = self.keyword if self.traces_keyword else None
        named = {key: value if key == traced else bare(value) for key, value in keywords.items()}
        return [bare(argument) for argument in arguments], named

    def ignored_states(self, model: Model, keywords: Mapping[str, Any]) -> list[str]:
        """The terminal states to which these arguments give values, which count for nothing."""
        if not self.valued_terminals:
            return []
        tables = [keywords[key] for key in ("start", "values") if keywords.get(key)]
        return [state for table in tables for state in self.valued_terminals(model, table)]


class WalkCall(Call[T]):
    """A call that returns a walk, for a page's `walk` key."""


@immutable
class CallGroup(Generic[T]):
    """All the calls of one name: the plain one, and the variants that keywords select."""

    plain: Call[T]
    variants: Sequence[Call[T]]

    @cached_property
    def signature(self) -> inspect.Signature:
        """All that the name takes: the plain call's parameters, the variants', the settings."""
        parameters = dict(self.plain.signature.parameters)
        of_variants = (name for call in self.variants for name in call.signature.parameters)
        for name in (*of_variants, *SETTINGS):
            optional = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
            parameters.setdefault(name, optional)
        return inspect.Signature(list(parameters.values()))

    def select(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Call[T]:
        """The call that these arguments ask for. They must already fit `signature`."""
        call = next((each for each in self.variants if each.keyword in keywords), self.plain)
        for keyword in keywords:
            if keyword not in call.signature.parameters:
                raise TutorError(self._why_refused(keyword, call))
        if call is not self.plain:
            try:
                call.signature.bind(*arguments, **keywords)
            except TypeError as error:
                raise TutorError(f"{call.name} with {call.keyword}=: {error}.") from None
        return call

    def _why_refused(self, keyword: str, call: Call[T]) -> str:
        """The message for a keyword which belongs to another call of this name."""
        if call is not self.plain:
            return f"{call.name} with {call.keyword}= takes no {keyword}=. Remove one of the two."
        takers = (each for each in self.variants if keyword in each.signature.parameters)
        needed = " or ".join(f"{each.keyword}=" for each in takers)
        return f"{call.name} takes {keyword}= only with {needed}. Add that, or remove {keyword}=."


def grouped_by_name(calls: Sequence[Call[T]]) -> dict[str, CallGroup[T]]:
    """The calls in groups by name. A name needs one plain call, and a keyword for each other."""
    groups: dict[str, CallGroup[T]] = {}
    for name in dict.fromkeys(call.name for call in calls):
        named = [call for call in calls if call.name == name]
        by_keyword = {call.keyword: call for call in named}
        if None not in by_keyword or len(by_keyword) < len(named):
            raise ValueError(f"{name} needs one plain call, and its own keyword for each other")
        groups[name] = CallGroup(by_keyword.pop(None), list(by_keyword.values()))
    return groups
