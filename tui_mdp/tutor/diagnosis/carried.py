"""Mistakes in the sub-results of another topic, such as learned weights, carried to the key."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tui_mdp.content.blocks import line
from tui_mdp.course.calls.table import Result
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Node, Quantity, quantities, substitute
from tui_mdp.expr.tree_value import value_of
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis.causes import Cause
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import wrong_methods, wrong_value
from tui_mdp.tutor.diagnosis.message import named_mistakes
from tui_mdp.tutor.diagnosis.phrases import series
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.topics.explain import source_of

_MOST_SUB_RESULTS = 4


def carried_mistakes(reference: Reference) -> Iterator[Cause]:
    """What the key comes to when each sub-result is worked out by the same wrong method.

    The key's own topic is left out, as its methods already reach back through its earlier steps.
    """
    if not reference.is_one_result:
        return
    tree, own = reference.trees[0], reference.results[0]
    sources = _sub_results(tree, own)
    if not sources or len(sources) > _MOST_SUB_RESULTS:
        return
    known, key = wrong_methods(Key.of(own)), Key(None, list(sources.values()))
    labels = series([line(leaf.symbol, style="math") for leaf in sources])
    for method in (each for each in wrong_methods(key) if each not in known):
        wrong = {leaf: wrong_value(method, Key.of(source)) for leaf, source in sources.items()}
        with suppress(TutorError, ArithmeticError):
            if None not in wrong.values():
                value = value_of(substitute(tree, partial(_with_value, wrong)))
                named = named_mistakes(key, [method], end=", in working out ")
                yield Cause(float(value), partial(line, named, labels, "."))


def _sub_results(tree: Node, own: Result) -> dict[Quantity, Result]:
    """The leaves that the learner must work out first, each with its result."""
    leaves = (leaf for leaf in quantities(tree) if not leaf.is_given)
    return {leaf: source for leaf in leaves if (source := source_of(leaf, own))}


def _with_value(values: Mapping[Quantity, Number], leaf: Quantity) -> Quantity:
    return replace(leaf, value=values.get(leaf, leaf.value))
