"""What an expression can be worth, and how it can fail."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeGuard

from tui_mdp.errors import TutorError, suggest
from tui_mdp.immutable import immutable

Number = int | Fraction | float  # floats are ±inf, nan ("undefined") and inexact results


class ExpressionError(TutorError):
    """The error that an expression cannot be read or has no value."""


class UnknownName(ExpressionError):
    """The error that an expression uses a name that is not in scope."""

    def __init__(self, name: str, known: Iterable[str] = ()) -> None:
        super().__init__(f"no name {shorten(name)}. {suggest(name, known)}")
        self.name = name


@immutable
class Worked:
    """A value with its derivation."""

    value: Any
    how: Any


def is_number(value: object) -> TypeGuard[int | Fraction | float]:
    """Whether the value is a number. True and false are not, whatever Python says."""
    return isinstance(value, (int, float, Fraction)) and not isinstance(value, bool)


def unwrap(value: Any) -> Any:
    """The value without its own derivation. What it contains is left as it is."""
    while isinstance(value, Worked):
        value = value.value
    return value


def bare(value: Any) -> Any:
    """The value with no derivation left in it, at any depth of lists and dicts."""
    value = unwrap(value)
    if isinstance(value, list):
        return [bare(item) for item in value]
    if isinstance(value, dict):
        return type(value)([(key, bare(item)) for key, item in value.items()])
    return value


def shorten(text: str, most: int = 60) -> str:
    """Someone's text, made fit to quote on one line."""
    shown = "".join(char if char.isprintable() else " " for char in text[:most])
    return f"{shown}…" if len(text) > most else shown


def describe(value: object) -> str:
    """What a message calls this value."""
    if isinstance(value, str):
        return f"the text '{shorten(value)}'"
    if value is None or isinstance(value, bool):
        return str(value)
    if is_number(value):
        return "a number"
    if isinstance(value, dict):
        return "a table"
    return "a list" if isinstance(value, (list, tuple)) else "this value"
