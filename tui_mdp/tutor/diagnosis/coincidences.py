"""Finds questions whose numbers let a wrong method reach the right answer.

Some mistakes cannot matter to a question, as the discount cannot to a first sweep from 0. They are
told from lucky ones by nudging the problem's numbers: only luck depends on their exact values.
"""

from collections.abc import Sequence
from math import isclose
from typing import Any

from tui_mdp.course.calls.table import Result
from tui_mdp.expr.values import is_number
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import wrong_value, wrong_values
from tui_mdp.tutor.diagnosis.precision import agrees
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import WrongMethod


def lucky_mistakes(cells: Sequence[tuple[Key, int]]) -> list[str]:
    """The ids of the mistakes that give every one of these keys, each to its places, by luck."""
    if not cells:
        return []
    first, *others = (_giving_the_key(key, places) for key, places in cells)
    giving_all = [method for method in first if all(method in other for other in others)]
    nudged = {key: _nudged_value(key) for key, _ in cells} if giving_all else {}
    lucky = (
        method
        for method in giving_all
        if any(_matters(method, key, true) for key, true in nudged.items())
    )
    return list(dict.fromkeys(method.mistake.id for method in lucky))


def _giving_the_key(key: Key, places: int) -> list[WrongMethod[Any]]:
    return [
        method
        for method, value in wrong_values(key)
        if is_number(value) and agrees(value, key.value, places)
    ]


def _nudged_value(key: Key) -> Any:
    """The key once the problem's numbers have been nudged."""
    return key.redone(lambda result: Result(topic_of(result).nudged(), result.model).value)


def _matters(method: WrongMethod[Any], key: Key, true: Any) -> bool:
    """Whether the method misses the `true` value once the problem's numbers have been nudged."""
    wrong = wrong_value(method, key, lambda topic: topic.nudged())
    return is_number(wrong) and not isclose(true, wrong, rel_tol=1e-10, abs_tol=1e-12)
