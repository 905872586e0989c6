"""A model's arrays with a row per outcome, and their making from rows that go by name."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Columns(NamedTuple):
    """A model's names and its arrays with a row per outcome, as the first fields of an `MDP`."""

    states: tuple[str, ...]
    action_names: tuple[str, ...]
    action: NDArray[Any]
    first_pair: NDArray[Any]
    first_outcome: NDArray[Any]
    next: NDArray[Any]
    probability: NDArray[Any]
    reward: NDArray[Any]


def columns_of(states: Sequence[str], rows: Iterable[tuple[str, str, str, Any, Any]]) -> Columns:
    """The columns of these rows, with the numbers as given. Alike outcomes merge; impossible go."""
    index = {name: i for i, name in enumerate(states)}
    offers: list[dict[str, dict[tuple[int, Any], Any]]] = [{} for _ in states]
    for state, action, next_state, p, r in rows:
        if p:
            outcomes = offers[index[state]].setdefault(action, {})
            outcome = (index[next_state], r)
            outcomes[outcome] = outcomes[outcome] + p if outcome in outcomes else p
    pairs = [pair for offer in offers for pair in offer.items()]
    names = {name: i for i, name in enumerate(dict.fromkeys(name for name, _ in pairs))}
    return Columns(
        tuple(states),
        tuple(names),
        np.array([names[name] for name, _ in pairs], int),
        np.cumsum([0, *map(len, offers)]),
        np.cumsum([0, *(len(outcomes) for _, outcomes in pairs)]),
        np.array([state for _, outcomes in pairs for state, _ in outcomes], int),
        np.fromiter((p for _, outcomes in pairs for p in outcomes.values()), object),
        np.fromiter((r for _, outcomes in pairs for _, r in outcomes), object),
    )
