"""The leaves of an author's formula: what each call and each parameter stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tui_mdp.content.latex.text import inline
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input
from tui_mdp.course.calls.table import Result
from tui_mdp.course.file.document import keys_and_values
from tui_mdp.course.given_tables import table_entry
from tui_mdp.course.scope import NO_MODEL, Scope
from tui_mdp.expr.author.evaluate import free_names
from tui_mdp.expr.author.formula import Search, formula_search, formula_tree
from tui_mdp.expr.names import fold
from tui_mdp.expr.tree import Node, Quantity, Role, Subtotal, children, quantities
from tui_mdp.expr.tree_value import value_of
from tui_mdp.expr.values import Worked
from tui_mdp.tutor.topics.table import topic_of

_PRINTED = re.compile(r"\{@(.*?)@\}", re.DOTALL)
_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)?"
_SYMBOL = r"(?:^|[$,.] ?|[a-z]{2} )([^\W\d_](?:_\w|_\{\w+\})?(?:\(\w+\))?)"
_DISCOUNT = (Role.DISCOUNT, "the discount")
_RATE = (Role.RATE, "the learning rate")
_EXPLORING = (Role.PROBABILITY, "the chance of exploring")
_BY_NAME = {
    "gamma": _DISCOUNT,
    "discount": _DISCOUNT,
    "alpha": _RATE,
    "epsilon": _EXPLORING,
    "eps": _EXPLORING,
    "lam": (Role.RATE, "the decay rate λ"),
}
_LETTERS = {"discount": "gamma", "lam": "lambda"}  # of the names that are not a letter's own
# What a parameter is, if a model has it under this key.
_BY_KEY = {
    "discount": _DISCOUNT,
    "slip": (Role.PROBABILITY, "the chance of slipping"),
    "step_reward": (Role.REWARD, "the reward for each step"),
    "reward": (Role.REWARD, ""),
    "rewards": (Role.REWARD, ""),
    "matrix": (Role.PROBABILITY, ""),
}


def authors_tree(scope: Scope, question: str, source: str, path: Sequence[Any] = ()) -> Node:
    """The tree of an author's formula, in terms of the numbers that the question gives."""
    make_leaf = partial(_given_or_derived, scope, question)
    return formula_tree(source, scope, make_leaf, path, _PRINTED.findall(question))


def authors_search(scope: Scope, question: str, source: str) -> Search | None:
    """The search that an author's formula makes, if any, in the same terms."""
    make_leaf = partial(_given_or_derived, scope, question)
    return formula_search(source, scope, make_leaf, _PRINTED.findall(question))


def _given_or_derived(scope: Scope, question: str, value: Any, origin: Sequence[Any]) -> Node:
    """A leaf or, for an unprinted parameter that follows from given numbers, its calculation."""
    leaf = _leaf(scope, question, value, origin)
    if leaf.is_given or leaf.source or len(origin) != 1:
        return leaf
    definition = scope.lesson.source.spec.params.get(origin[0])
    if not isinstance(definition, str):
        return leaf
    tree = authors_tree(scope, question, definition)
    is_derived = children(tree) and free_names(definition) and value_of(tree) == value
    if is_derived and all(each.is_given for each in quantities(tree)):
        name = origin[0].replace("_", " ")
        return Subtotal(tree, name, leaf.meaning or f"the {name}", leaf.role)
    return leaf


def _leaf(scope: Scope, question: str, value: Any, origin: Sequence[Any]) -> Quantity:
    """The leaf for a call's result, a parameter, an entry of a parameter, or a plain number.

    `question` is the page's text, whose words may say what a parameter is.
    """
    if isinstance(value, Worked):
        return result_leaf(value.how)
    leaf = Quantity(value, text=format_input(value))
    if not origin:
        return leaf
    name, *keys = origin
    if keys and (entry := table_entry(name, scope.lesson.params.get(name), keys)):
        return replace(result_leaf(Result(entry, NO_MODEL)), text=leaf.text)
    if keys:
        are_names = all(isinstance(key, str) for key in keys)
        meaning = f"the entry for {', '.join(map(format_name, keys))}" if are_names else ""
        return replace(leaf, meaning=meaning)
    if known := _BY_NAME.get(fold(name)):
        symbol = format_name(_LETTERS.get(name, name))
        return replace(leaf, symbol=symbol, role=known[0], meaning=known[1])
    role, meaning = _use_in_models(scope, name)
    meaning = meaning or _in_context(question, name, leaf.text)
    is_printed = bool(re.search(rf"[@\[,] ?-?{re.escape(name)} ?[@\],]", question))
    is_printed |= _is_printed_as_share(question, name)
    is_in_arithmetic = bool(re.search(rf"\{{@[^@]*\b{re.escape(name)}\b[^@]*@\}}", question))
    is_given = is_printed or (not is_in_arithmetic and _is_in_a_model(scope, name))
    symbol = _symbol_in(question, name)
    return replace(leaf, symbol=symbol, role=role, meaning=meaning, is_given=is_given)


def _is_printed_as_share(question: str, name: str) -> bool:
    """Whether the question gives a chance as so many in 100, or gives its complement."""
    printed = {"".join(each.split()) for each in _PRINTED.findall(question)}
    return not printed.isdisjoint([f"100*{name}", f"{name}*100", f"1-{name}"])


def _is_in_a_model(scope: Scope, name: str) -> bool:
    models = scope.lesson.source.document.data.get("models", {})
    return any(word == name for _, word in keys_and_values(models))


def _symbol_in(question: str, name: str) -> str:
    """The symbol that the question sets equal to a parameter, as in `V(town) = 12`, if any."""
    found = re.search(rf"{_SYMBOL} ?= ?\{{@ ?{re.escape(name)} ?@\}}", question)
    return inline(found[1]) if found else ""


def _in_context(question: str, name: str, number: str) -> str:
    """A parameter by the words around it where the question prints it, or else nothing."""
    printed = rf"\$?\{{@ ?{re.escape(name)} ?@\}}\$?"
    found = re.search(
        rf"\b((?:{_WORD} ){{0,4}}){printed}(%?(?: {_WORD}\b){{0,3}})", " ".join(question.split())
    )
    if not found or len((found[1] + found[2]).split()) < 2:
        return ""
    return f"the number in “{found[1]}{number}{found[2]}”"


def result_leaf(result: Result) -> Quantity:
    """A leaf for a result of the solver, with its topic's label and meaning."""
    topic = topic_of(result)
    tree = topic.tree()
    is_lookup = isinstance(tree, Quantity)
    return Quantity(
        result.value,
        topic.label(),
        tree.role if isinstance(tree, Quantity) else Role.VALUE,
        topic.meaning(),
        source=result,
        is_given=is_lookup,
    )


def _use_in_models(scope: Scope, name: str) -> tuple[Role, str]:
    """The role and meaning that a parameter has from where the lesson's models use it."""
    models = scope.lesson.source.document.data.get("models", {})
    keys = (key for place, word in keys_and_values(models) if word == name for key in place[1:])
    return next((_BY_KEY[key] for key in keys if key in _BY_KEY), (Role.OTHER, ""))
