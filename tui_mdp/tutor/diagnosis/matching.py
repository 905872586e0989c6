"""Holds an answer against the typical mistakes of its topic."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from tui_mdp.content.numbers import is_finite
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import is_number
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import Mistake, Topic, WrongMethod
from tui_mdp.work import Budget, only

MOST_NAMED = 2
_MOST_RESULTS = 20  # of a key, whose topics are asked for their wrong methods
_UNITS = 800_000  # diagnosis stops short on a model that is slow to solve

Prepare = Callable[[Topic[Any]], Record]  # gives the record that a wrong method is applied to
Tried = list[tuple[WrongMethod[Any], Any]]  # wrong methods, each with what it gives

# The search for luck and the diagnosis of a page ask the same. An entry lasts as long as its page.
_TRIED = WeakKeyDictionary[Result, Tried]()


def wrong_methods(key: Key) -> list[WrongMethod[Any]]:
    """The wrong methods of every result that the key is made of, the likeliest first."""
    topics = map(topic_of, key.results[:_MOST_RESULTS])
    return list(dict.fromkeys(method for topic in topics for method in topic.wrong_methods()))


def worked_wrongly(method: WrongMethod[Any], result: Result, prepare: Prepare) -> Result:
    """The result as this method gives it, or as it is if the method is not one of its topic's."""
    topic = topic_of(result)
    record = prepare(topic)
    rewritten = method.rewrite(record) if method in topic.wrong_methods() else None
    return Result(rewritten or record, result.model)


def _any_wrong_value(method: WrongMethod[Any], key: Key, prepare: Prepare) -> Any:
    with suppress(TutorError, ArithmeticError):
        return key.redone(lambda result: worked_wrongly(method, result, prepare).value)
    return None


def _in_floats(topic: Topic[Any]) -> Any:
    return topic.in_floats()


def wrong_value(method: WrongMethod[Any], key: Key, prepare: Prepare = _in_floats) -> Any:
    """What the key would be by this method, or None if that is no finite value."""
    value = _any_wrong_value(method, key, prepare)
    return value if not is_number(value) or is_finite(value) else None


def tried_methods(key: Key) -> Tried:
    """Each wrong method with what it gives for the key: None if nothing, and perhaps infinite."""
    if not key.result:
        return _try_methods(key)
    if (tried := _TRIED.get(key.result)) is None:
        tried = _TRIED[key.result] = _try_methods(key)
    return tried


def _try_methods(key: Key) -> Tried:
    """Each method with what it gives, leaving out those that the budget did not stretch to."""
    tried: Tried = []
    with only(budget := Budget(_UNITS)):
        for method in wrong_methods(key):
            value = _any_wrong_value(method, key, _in_floats)
            if value is not None or budget.left >= 0:
                tried.append((method, value))
    return tried


def tries_every_method(key: Key) -> bool:
    """Whether the key is quick enough to solve for all of its wrong methods to be tried."""
    return len(tried_methods(key)) == len(wrong_methods(key))


def wrong_values(key: Key) -> list[tuple[WrongMethod[Any], Any]]:
    """Each wrong method that gives a finite value for the key, with that value."""
    tried = [(method, value) for method, value in tried_methods(key) if value is not None]
    return [(method, value) for method, value in tried if not is_number(value) or is_finite(value)]


def likeliest_of_each(methods: Sequence[WrongMethod[Any]]) -> list[WrongMethod[Any]]:
    """The first method of each mistake among these, for at most two mistakes."""
    first: dict[Mistake, WrongMethod[Any]] = {}
    for method in methods:
        first.setdefault(method.mistake, method)
    named = (each for each in first.values() if first.keys().isdisjoint(each.mistake.unless))
    return list(named)[:MOST_NAMED]


def diagnose(key: Key, fits: Callable[[WrongMethod[Any]], bool]) -> list[WrongMethod[Any]]:
    """The first method that fits from each of at most two mistakes."""
    found: dict[Mistake, WrongMethod[Any]] = {}
    with only(Budget(_UNITS)):
        for method in wrong_methods(key):
            if method.mistake not in found and fits(method):
                found[method.mistake] = method
                if len(found) == MOST_NAMED:
                    break
    return likeliest_of_each(list(found.values()))
