"""`@immutable`: a dataclass whose fields never change, and which is quick to define.

For each frozen dataclass Python compiles six methods. With hundreds of them, that is a sixth of
the time that a command takes to start. Here only `__init__` is compiled, and it is mypy that
refuses an assignment to a field. `MDP`, `Policy` and `Solution` are in users' hands, and so are
frozen dataclasses.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

Class = TypeVar("Class", bound=type[Any])


@overload
def immutable(cls: Class, /) -> Class: ...


@overload
def immutable(*, eq: bool = True, kw_only: bool = False) -> Callable[[Class], Class]: ...


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: Any = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    """Return the class as a dataclass. The options are those of `dataclass`."""

    def define(cls: Any) -> Any:
        dataclass(cls, repr=False, eq=False, kw_only=kw_only)
        cls.__repr__ = _described
        if eq:
            _compare_by_fields(cls)
        return cls

    return define(cls) if cls else define


def _compare_by_fields(cls: Any) -> None:
    """Make instances equal, and hash alike, when they have the same class and fields."""
    names = [each.name for each in fields(cls) if each.compare]
    compared = attrgetter(*names) if names else lambda _: ()

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def hashed(self: object) -> int:
        return hash(compared(self))

    cls.__eq__, cls.__hash__ = equals, hashed


def _described(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
