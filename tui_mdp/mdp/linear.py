"""A chain's values: the solution of the linear system v = r + γ·P·v."""

from fractions import Fraction
from math import gcd

import numpy as np

from tui_mdp.mdp.effort import cost, spend
from tui_mdp.mdp.model import MDP, Array, ModelError, unscaled

DENSE_STATES = 400  # up to here a dense solve takes less time than importing scipy
_CONSTANT = -1  # the column of an equation's right-hand side

Equation = dict[int, int]


class Singular(ModelError):
    """The equations do not pin the values down."""

    def __init__(self) -> None:
        super().__init__("These equations have no single solution.")


def solve_chain(chain: MDP) -> Array:
    """The values of a model with one action in each state."""
    return _exactly(chain) if chain.exact else _in_floats(chain)


def _in_floats(chain: MDP) -> Array:
    size = len(chain.states)
    rows, weights = chain.state_of[chain.pair_of], chain.discount * chain.probability
    rewards = chain.zeros()
    rewards[chain.live] = chain.expected_reward
    if size > DENSE_STATES:
        from scipy.sparse import csc_array, eye_array
        from scipy.sparse.linalg import splu

        spend(len(weights) + size**1.5 / 20)
        moves = csc_array((weights, (rows, chain.next)), shape=(size, size))
        try:
            return np.asarray(splu(eye_array(size, format="csc") - moves).solve(rewards))
        except RuntimeError:
            raise Singular from None
    spend(100 + size**2 / 40)
    matrix = np.eye(size)
    np.subtract.at(matrix, (rows, chain.next), weights)
    try:
        return np.linalg.solve(matrix, rewards)
    except np.linalg.LinAlgError:
        raise Singular from None


def _exactly(chain: MDP) -> Array:
    """Sparse elimination on integers, taking the least entangled unknown first."""
    equations = _equations(chain)
    users: dict[int, set[int]] = {state: set() for state in [*equations, _CONSTANT]}
    for state, equation in equations.items():
        for column in equation:
            users[column].add(state)
    eliminated = []
    while equations:
        state = min(equations, key=lambda s: len(equations[s]) * len(users[s]))
        pivot = equations.pop(state)
        if not pivot.get(state):
            raise Singular
        for column in pivot:
            users[column].discard(state)
        for other in list(users[state]):
            equations[other] = _without(state, equations[other], pivot)
            for column in pivot:
                users[column].add(other)
        eliminated.append((state, pivot))
    return _substituted(eliminated, len(chain.states))


def _equations(chain: MDP) -> dict[int, Equation]:
    """v − γ·P·v = r, in whole numbers, for the states that are not terminal."""
    rewards, weights, unit = chain.integers
    live = chain.live.tolist()
    equations = {state: {state: unit, _CONSTANT: r} for state, r in zip(live, rewards, strict=True)}
    sources = chain.state_of[chain.pair_of].tolist()
    for state, successor, weight in zip(sources, chain.next.tolist(), weights, strict=True):
        if weight and successor in equations:
            equations[state][successor] = equations[state].get(successor, 0) - weight
    return equations


def _without(unknown: int, equation: Equation, pivot: Equation) -> Equation:
    """Subtract the multiple of the pivot's equation that removes its unknown."""
    spend(3 + (len(equation) + len(pivot)) * cost(pivot[unknown].bit_length()))
    shared = gcd(pivot[unknown], equation[unknown])
    mine, theirs = pivot[unknown] // shared, equation[unknown] // shared
    result = {column: mine * entry for column, entry in equation.items()}
    for column, entry in pivot.items():
        result[column] = result.get(column, 0) - theirs * entry
    del result[unknown]
    shared = gcd(*result.values())
    return {column: entry // shared for column, entry in result.items()} if shared > 1 else result


def _substituted(eliminated: list[tuple[int, Equation]], size: int) -> Array:
    """Work back from the last equation, keeping all values over one denominator."""
    values, unit = np.zeros(size, object), 1
    for state, equation in reversed(eliminated):
        spend((4 + len(equation)) * cost(unit.bit_length()))
        total = equation.pop(_CONSTANT) * unit - sum(c * values[s] for s, c in equation.items())
        value = Fraction(total, equation[state])
        if value.denominator > 1:
            values *= value.denominator
            unit *= value.denominator
        values[state] = value.numerator
    return unscaled(values, unit)
