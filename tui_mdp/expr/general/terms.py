"""The tree of a general equation's side, which has letters where a calculation has numbers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from fractions import Fraction
from typing import Literal

from tui_mdp.expr.tree import TextSpan
from tui_mdp.immutable import immutable

REWARD = "r"  # the one letter that stands for a number, and not for a state or an action


@immutable
class _Node:
    """What every term has: its parts, and where it stands in the text that was typed."""

    parts: tuple[Term, ...] = field(default=(), kw_only=True)
    span: TextSpan | None = field(default=None, kw_only=True, compare=False)


@immutable
class Constant(_Node):
    """A number."""

    value: Fraction


@immutable
class Greek(_Node):
    """A setting, such as the discount."""

    name: str  # as LaTeX spells it: gamma


@immutable
class Letter(_Node):
    """A letter for a state, an action or a reward, with its primes."""

    name: str


@immutable
class Entry(_Node):
    """An entry of one of the tables p, pi, r, v and q.

    Its parts are in the order of events: p(s′|s,a) has s, a, s′, and π(a|s) has s, a.
    """

    table: str
    mark: str = ""  # which version of the table: *, pi, k
    written: str = field(default="", compare=False)  # the table's letter, as it was typed


@immutable
class Operation(_Node):
    """Arithmetic on its parts: the sum or the product of all, or the negative or inverse of one."""

    kind: Literal["add", "multiply", "negate", "invert"]


@immutable
class Over(_Node):
    """The sum, the largest or the smallest of its one part, over the values of a letter."""

    kind: Literal["sum", "max", "min"]
    letter: str
    head: TextSpan | None = field(default=None, compare=False)  # where sum_a itself stands


Term = Constant | Greek | Letter | Entry | Operation | Over


def walk(term: Term) -> Iterator[Term]:
    """Yield the term and everything within it, from the outside in."""
    yield term
    for part in term.parts:
        yield from walk(part)


def free_letters(term: Term) -> list[Letter]:
    """Each use of a letter that no sum or max within the term runs over."""
    if isinstance(term, Letter):
        return [term]
    inside = [letter for part in term.parts for letter in free_letters(part)]
    return [each for each in inside if not (isinstance(term, Over) and each.name == term.letter)]


def implied_letters(kind: str, term: Term) -> list[str]:
    """The letters of the term that a sum, max or min could run over, if it names none.

    A sum is over what the term has the chance of. A max or a min is over an action.
    """
    free, implied = free_letters(term), list[Term]()
    for entry in walk(term):
        if not isinstance(entry, Entry):
            continue
        if kind != "sum" or entry.table == "pi":
            implied += entry.parts[1:2]
        elif entry.table == "p":
            implied += entry.parts[2:]
    return list(dict.fromkeys(letter.name for letter in free if letter in implied))


def renamed(term: Term, names: Mapping[str, str]) -> Term:
    """The term with these letters renamed throughout."""
    if isinstance(term, Letter):
        return replace(term, name=names.get(term.name, term.name))
    if isinstance(term, Over):
        term = replace(term, letter=names.get(term.letter, term.letter))
    return replace(term, parts=tuple(renamed(part, names) for part in term.parts))


def is_operation(term: Term, kind: str) -> bool:
    """Whether the term is arithmetic of this kind."""
    return isinstance(term, Operation) and term.kind == kind
