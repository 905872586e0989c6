"""Turns an author's formula into a calculation's tree, with parameters and calls as its leaves."""

import ast
from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tui_mdp.expr import tree
from tui_mdp.expr.author.evaluate import evaluate
from tui_mdp.expr.author.operators import members
from tui_mdp.expr.author.source import Source
from tui_mdp.expr.tree import Node, Quantity
from tui_mdp.expr.tree_value import FUNCTIONS
from tui_mdp.expr.values import ExpressionError, bare, is_number, unwrap
from tui_mdp.immutable import immutable

# Makes a leaf from a value, which may be `Worked`, and where it is from: a parameter's name and
# then any keys that were looked up in it, or nothing.
MakeLeaf = Callable[[Any, Sequence[Any]], Node]

_MOST_ITEMS = 200  # of a list or table that is taken apart
_RELATIONS: dict[type[ast.cmpop], str] = {
    ast.Gt: "above",
    ast.GtE: "at least",
    ast.Lt: "below",
    ast.LtE: "at most",
}


class Search(NamedTuple):
    """A search for the smallest or the largest number at which a comparison holds."""

    kind: str  # "min" or "max"
    variable: str
    relation: str  # of the left side to the right, in words
    tried: dict[Any, tuple[Node, Node]]  # both sides at each number, up to the one that is found


def formula_tree(
    source: str,
    names: Mapping[str, Any],
    make_leaf: MakeLeaf,
    path: Sequence[Any] = (),
    printed: Collection[str] = (),
) -> Node:
    """The tree of the number that an expression gives, or of the cell of it that `path` leads to.

    Arithmetic, sums, minima and maxima are taken apart. Anything else is one leaf, and so is
    a piece of arithmetic that is among the `printed` expressions, whose values the reader is given.
    A truth or a name that one comparison decides gives the larger of its two sides.
    """
    return _whole(source, names, make_leaf, printed).cell(path)


def formula_search(
    source: str, names: Mapping[str, Any], make_leaf: MakeLeaf, printed: Collection[str] = ()
) -> Search | None:
    """The search that an expression makes, if it is like `min(k for k in … if left > right)`."""
    return _whole(source, names, make_leaf, printed).search()


def _whole(
    source: str, names: Mapping[str, Any], make_leaf: MakeLeaf, printed: Collection[str]
) -> "_Piece":
    parsed = Source(source)
    given = {_unspaced(each) for each in printed} - {_unspaced(source)}
    return _Piece(parsed.tree, parsed, names, {}, make_leaf, given)


def _unspaced(expression: str) -> str:
    return "".join(expression.split())


@immutable
class _Piece:
    """A part of an expression, with the values that its loop variables have."""

    syntax: ast.expr
    source: Source
    names: Mapping[str, Any]
    variables: dict[str, Any]
    make_leaf: MakeLeaf
    printed: Collection[str]  # without spaces
    sought: str = ""  # the variable of a search, which keeps its name in a tree

    def at(self, syntax: ast.expr) -> "_Piece":
        """Another part of the expression, with the same variables."""
        return replace(self, syntax=syntax)

    def value(self) -> Any:
        """What the piece evaluates to."""
        names: Any = self.names
        return evaluate(self.source.text(self.syntax), ChainMap(self.variables, names))

    def cell(self, path: Sequence[Any]) -> Node:
        """The tree of the cell that these keys and indexes lead to."""
        if not path:
            return self._comparison() or self.tree()
        if (entries := self._entries()) and path[0] in entries:
            return entries[path[0]].cell(path[1:])
        value = self.value()
        for key in path:
            value = unwrap(value)[key]
        return self._leaf(value)

    def search(self) -> Search | None:
        """The search that the piece makes, if it is one."""
        match self.syntax:
            case ast.Call(
                ast.Name("min" | "max" as kind),
                [ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop])],
            ) if self.source.text(item) == self.source.text(loop.target):
                return self._search(kind, loop)
        return None

    def _search(self, kind: str, loop: ast.comprehension) -> Search | None:
        """The search through a loop's numbers, if its one condition is an inequality."""
        match loop.ifs:
            case [ast.Compare(left, [sign], [right]) as test] if type(sign) in _RELATIONS:
                name, tried = self.source.text(loop.target), {}
                numbers = map(bare, members(self.at(loop.iter).value()))
                for number in sorted(numbers, reverse=kind == "max"):
                    turn = replace(self, variables={name: number}, sought=name)
                    tried[number] = turn.at(left).tree(), turn.at(right).tree()
                    if unwrap(turn.at(test).value()):
                        return Search(kind, name, _RELATIONS[type(sign)], tried)
        return None

    def _comparison(self) -> Node | None:
        """The two numbers that are compared, if that decides a piece which is no number."""
        match self.syntax:
            case ast.Compare(left, [_], [right]):
                return tree.Extreme("max", (self.at(left).tree(), self.at(right).tree()))
            case ast.IfExp(test, ast.Constant(str()), ast.Constant(str())):
                return self.at(test)._comparison()
        return None

    def tree(self) -> Node:
        """The tree of a piece that is a number."""
        match self.syntax:
            case ast.Name() if self.source.text(self.syntax) == self.sought:
                return Quantity(self.value(), self.sought)
            case ast.BinOp() if _unspaced(self.source.text(self.syntax)) in self.printed:
                return self._leaf(self.value())
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow(), right):
                return _combined(self.at(left).tree(), self.syntax.op, self.at(right).tree())
            case ast.UnaryOp(ast.USub(), operand):
                return tree.Negative(self.at(operand).tree())
            case ast.IfExp(test, body, orelse):
                return self.at(body if unwrap(self.at(test).value()) else orelse).tree()
            case ast.Call(ast.Name(name), arguments, []) if name not in self.variables:
                return self._built_in(name, arguments) or self._leaf(self.value())
        return self._leaf(self.value(), self._origin())

    def _origin(self) -> list[Any]:
        """The parameter that the piece reads, and the keys that it looks up in it."""
        match self.syntax:
            case ast.Name() if (name := self.source.text(self.syntax)) not in self.variables:
                return [name]
            case ast.Subscript(table, key) if not isinstance(key, ast.Slice):
                if origin := self.at(table)._origin():
                    return [*origin, bare(self.at(key).value())]
        return []

    def _leaf(self, value: Any, origin: Sequence[Any] = ()) -> Node:
        """The leaf for a number, or for a condition that is counted as 0 or 1."""
        if isinstance(value, bool):  # a condition that is counted
            return Quantity(int(value))
        if not is_number(unwrap(value)):
            raise ExpressionError("only a number has a calculation.")
        return self.make_leaf(value, origin)

    def _built_in(self, name: str, arguments: list[ast.expr]) -> Node | None:
        """The tree of a call of a built-in function, or None if it is not taken apart."""
        items = [self.at(argument) for argument in arguments]
        name = "log" if name == "ln" else name
        if name in FUNCTIONS and len(items) == 1:
            return tree.Function(name, items[0].tree())
        if name not in ("sum", "min", "max") or (name == "sum" and len(items) > 1):
            return None
        if not (nodes := items[0]._items() if len(items) == 1 else [each.tree() for each in items]):
            return None
        if name == "sum":
            return tree.add(nodes)
        return tree.Extreme("max" if name == "max" else "min", tuple(nodes))

    def _items(self) -> list[Node]:
        """The trees of the items of a list or a table. None if they are too many."""
        if entries := self._entries():
            return [piece.tree() for piece in entries.values()]
        listed, origin = unwrap(self.value()), self._origin()
        if not isinstance(listed, list | dict) or len(listed) > _MOST_ITEMS:
            return []
        if isinstance(listed, list):
            return [self._leaf(item) for item in listed]
        return [self._leaf(item, origin and [*origin, key]) for key, item in listed.items()]

    def _entries(self) -> dict[Any, "_Piece"]:
        """The pieces of a list or table that is written out or built by a loop, by index or key."""
        entries: dict[Any, _Piece] = {}
        match self.syntax:
            case ast.List(items) | ast.Tuple(items):
                entries = dict(enumerate(map(self.at, items)))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                entries = dict(enumerate(turn.at(item) for turn in self._turns(loops)))
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                entries = {bare(self.at(key).value()): self.at(item) for key, item in pairs if key}
            case ast.DictComp(key, item, loops):
                entries = {bare(turn.at(key).value()): turn.at(item) for turn in self._turns(loops)}
        return entries if len(entries) <= _MOST_ITEMS else {}

    def _turns(self, loops: Sequence[ast.comprehension]) -> Iterator["_Piece"]:
        """This piece with each combination of the loops' variables that meets their conditions."""
        if not loops:
            yield self
            return
        for item in members(self.at(loops[0].iter).value()):
            turn = replace(self, variables=self.variables | self._bound(loops[0].target, item))
            if all(unwrap(turn.at(condition).value()) for condition in loops[0].ifs):
                yield from turn._turns(loops[1:])

    def _bound(self, target: ast.expr, value: Any) -> dict[str, Any]:
        """The variables that the names after `for` get from one item."""
        if not isinstance(target, ast.Tuple | ast.List):
            return {self.source.text(target): value}
        variables: dict[str, Any] = {}
        for part, item in zip(target.elts, members(value), strict=True):
            variables |= self._bound(part, item)
        return variables


def _combined(left: Node, operator: ast.operator, right: Node) -> Node:
    """Two trees joined by an operator. A run of additions or multiplications is one node."""
    match operator:
        case ast.Add() | ast.Sub():
            terms = left.terms if isinstance(left, tree.Sum) else (left,)
            return tree.Sum(
                (*terms, right if isinstance(operator, ast.Add) else tree.Negative(right))
            )
        case ast.Mult():
            factors = left.factors if isinstance(left, tree.Product) else (left,)
            return tree.Product((*factors, right))
        case ast.Div():
            return tree.Quotient(left, right)
    return tree.Power(left, right)
