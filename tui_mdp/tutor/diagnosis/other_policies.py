"""Recognises the value of another policy, where an optimal value is asked for."""

from collections.abc import Iterator
from functools import partial

from tui_mdp.content.blocks import Line, line
from tui_mdp.content.numbers import is_finite
from tui_mdp.course.calls.table import Result
from tui_mdp.tutor.diagnosis.causes import Cause, forms_of, gives, is_beyond_chance
from tui_mdp.tutor.diagnosis.finding import as_far_as_possible
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.topics.table import topic_of


def other_policy(key: Key, number: float, places: int) -> Cause | None:
    """The policy that has this value, if chance could hardly have given the match."""
    likelier: list[float] = []
    with as_far_as_possible():
        for cause in _values_of_policies(key):
            if gives(cause.value, number, places) and not gives(cause.value, key.value, places):
                size = float(key.value) if is_finite(key.value) else number
                return cause if is_beyond_chance(number, size, likelier, places) else None
            likelier.append(cause.value)
    return None


def _values_of_policies(key: Key) -> Iterator[Cause]:
    if not key.result:
        return
    for policy in topic_of(key.result).other_policies():
        result = Result(policy.record, key.result.model)
        value = topic_of(result).in_floats().value
        if value and is_finite(value):  # a 0 is a guess
            yield Cause(value, partial(_words, policy.distinction), partial(forms_of, result))


def _words(choices: str) -> Line:
    return line(
        f"That is the value under the policy that takes {choices}. Another policy does better: "
        "look for a state in which another action beats its choice."
    )
