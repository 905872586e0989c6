"""The key to one thing asked, with the means to work it out again differently."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import getitem
from typing import Any, TypeVar

from tui_mdp.course.calls.table import Result
from tui_mdp.course.given_tables import TableEntry
from tui_mdp.course.scope import Scope
from tui_mdp.errors import TutorError
from tui_mdp.expr.author.formula import Search
from tui_mdp.expr.tree import Node, Quantity, quantities
from tui_mdp.expr.values import bare
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.formula_leaves import authors_search, authors_tree
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.work import Budget, only

T = TypeVar("T")

_UNITS = 30_000  # for working it out again, which is done for every typical mistake
_TREE_UNITS = 200_000  # for taking a formula apart
Redo = Callable[[Result], Any]  # gives the value to use in place of a result's


@immutable(eq=False)
class Key:
    """The right answer to one thing asked, and how it comes about."""

    value: Any
    results: Sequence[Result] = ()  # what the solver was asked on the way
    combine: Callable[[Redo], Any] | None = None  # None if the value is the one result's own
    formula: Callable[[], Node] | None = None  # builds the tree, unless it is the one result's
    search: Callable[[], Search | None] = lambda: None  # if the formula tries numbers in turn

    @staticmethod
    def of(result: Result) -> "Key":
        """The key that is one result of the solver."""
        return Key(result.value, [result])

    @staticmethod
    def computed(
        value: Any, scope: Scope, source: str, path: Sequence[Any] = (), question: str = ""
    ) -> "Key":
        """The key at a path within what the scope has just made of this expression.

        `question` is the text that asks for it.
        """

        def combine(redo: Redo) -> Any:
            again = replace(scope, redo=redo, results=[], budget=Budget(_UNITS))
            try:
                with only(again.budget):
                    return reduce(getitem, path, bare(again.evaluate(source)))
            except LookupError:  # the table has changed its shape
                return None

        def taken_apart(how: Callable[[Scope], T]) -> T | None:
            again = replace(scope, results=[], ignored=[], budget=Budget(_TREE_UNITS))
            try:
                with only(again.budget):
                    return how(again)
            except TutorError:  # it is too long to take apart
                return None

        def formula() -> Node:
            tree = taken_apart(lambda again: authors_tree(again, question, source, path))
            return tree or Quantity(value)

        def search() -> Search | None:
            return taken_apart(lambda again: authors_search(again, question, source))

        return Key(value, scope.results, combine, formula, search)

    @property
    def result(self) -> Result | None:
        """The derivation of the value itself, if it came straight from the solver."""
        return self.results[0] if self.results and not self.combine else None

    @cached_property
    def tree(self) -> Node:
        """The calculation of a key that is a number: its topic's, or the author's formula."""
        if self.formula:
            return self.formula()
        return topic_of(self.result).tree() if self.result else Quantity(self.value)

    @property
    def table_entries(self) -> list[Result]:
        """The entries of the lesson's own tables that an author's formula reads."""
        sources = (leaf.source for leaf in quantities(self.tree)) if self.formula else ()
        results = (source for source in sources if isinstance(source, Result))
        return [result for result in results if isinstance(result.record, TableEntry)]

    def redone(self, redo: Redo) -> Any:
        """The key as it comes out when `redo` gives the value of each result."""
        if self.combine:
            return self.combine(redo)
        return redo(self.results[0]) if self.results else self.value
