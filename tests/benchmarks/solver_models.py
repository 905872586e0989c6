"""The problems of the solver benchmark, as `P[a][s, s2]` and `R[s, a]`."""

from fractions import Fraction
from math import exp, factorial

import numpy as np
from scipy.sparse import csr_array, vstack

from tui_mdp.mdp.grid import GridWorld


def jacks_car_rental(cars=20, moved=5):
    """Sutton and Barto, 2nd edition, Example 4.2. Action a moves a − 5 cars to the second site."""

    def poisson(mean, most):
        chances = [exp(-mean) * mean**n / factorial(n) for n in range(most)]
        return [*chances, max(0, 1 - sum(chances))]

    def day(requests, returns):
        moves, income = np.zeros((cars + 1, cars + 1)), np.zeros(cars + 1)
        for stock in range(cars + 1):
            for rented, p in enumerate(poisson(requests, stock)):
                income[stock] += 10 * rented * p
                left = stock - rented
                moves[stock, left:] += p * np.array(poisson(returns, cars - left))
        return moves, income

    (first, first_income), (second, second_income) = day(3, 3), day(4, 2)
    size = (cars + 1) ** 2
    P, R = np.zeros((2 * moved + 1, size, size)), np.full((size, 2 * moved + 1), np.nan)
    for state in range(size):
        a, b = divmod(state, cars + 1)
        for n in range(-min(b, moved), min(a, moved) + 1):
            x, y = min(a - n, cars), min(b + n, cars)
            P[n + moved, state] = np.outer(first[x], second[y]).ravel()
            R[state, n + moved] = first_income[x] + second_income[y] - 2 * abs(n)
    return P, R


def random_sparse(rng, size, actions, successors):
    """Each action leads to a few states drawn at random, and pays from 0 to 1."""

    def matrix():
        rows = np.repeat(np.arange(size, dtype=np.int32), successors)
        columns = rng.integers(size, size=len(rows), dtype=np.int32)
        chances = rng.dirichlet(np.ones(successors), size).ravel()
        return csr_array((chances, (rows, columns)), (size, size))

    return [matrix() for _ in range(actions)], rng.random((size, actions))


def scattered_walls(rng, side, share=0.2):
    """A square floor map with walls here and there, and a clear corner."""
    floor = rng.random((side, side)) > share
    floor[:3, -3:] = True
    return floor


def corridors(rng, side, openings=0.1):
    """A floor map dug depth first, with some more walls opened so that there are loops."""
    side += 1 - side % 2
    floor, trail = np.zeros((side, side), bool), [(0, 0)]
    floor[0, 0] = True
    while trail:
        y, x = trail[-1]
        near = [(y + 2, x), (y - 2, x), (y, x + 2), (y, x - 2)]
        if fresh := [(v, u) for v, u in near if 0 <= v < side > u >= 0 and not floor[v, u]]:
            v, u = fresh[rng.integers(len(fresh))]
            floor[v, u] = floor[(y + v) // 2, (x + u) // 2] = True
            trail.append((v, u))
        else:
            trail.pop()
    between = np.add(*np.indices(floor.shape)) % 2 == 1
    return floor | (between & (rng.random(floor.shape) < openings))


def world(floor, step_reward=Fraction(-1, 25)):
    """A slippery grid with an exit that pays 1 at the top right."""
    cells = [["." if is_open else "#" for is_open in row] for row in floor]
    cells[0][-1] = 1
    return GridWorld(tuple(map(tuple, cells)), Fraction(1, 5), step_reward)


def maze(floor):
    """That world as arrays. Its last state leads to itself, since the peers have no terminals."""
    mdp = world(floor).model(0.5)
    size = len(mdp.states)
    moves = csr_array((mdp.probability, mdp.next, mdp.first_outcome), (len(mdp.action), size))
    ends = mdp.first_pair[1:-1, None] - 1
    pairs = np.minimum(mdp.first_pair[:-2, None] + np.arange(4), ends)
    rest = csr_array(([1.0], ([0], [size - 1])), (1, size))
    P = [csr_array(vstack([moves[column], rest])) for column in pairs.T]
    return P, np.vstack([mdp.expected_reward[pairs], np.zeros(4)])


def rough_ground(rng, floor):
    """That maze, with a further cost of its own for each cell."""
    P, R = maze(floor)
    R[:-1] -= rng.uniform(0, 0.05, (len(R) - 1, 1))
    return P, R


def matrix_of(*outcomes):
    """The matrix in which each outcome, a chance and every state's successor, may happen."""
    chances, successors = zip(*outcomes, strict=True)
    size = len(successors[0])
    places = np.tile(np.arange(size), len(chances)), np.concatenate(successors)
    return csr_array((np.repeat(chances, size), places), (size, size))


def forest(size):
    """The forest example of pymdptoolbox: wait, and risk a fire, or cut."""
    ages, R = np.arange(size), np.zeros((size, 2))
    R[1:, 1], R[-1] = 1, (4, 2)
    bare, older = np.zeros(size, int), np.minimum(ages + 1, size - 1)
    return [matrix_of((0.1, bare), (0.9, older)), matrix_of((1.0, bare))], R


def queue(size):
    """A queue whose waiting customers cost money, and so does each faster rate of service."""
    lengths = np.arange(size)
    longer, shorter = np.minimum(lengths + 1, size - 1), np.maximum(lengths - 1, 0)
    rates = 0.2, 0.35, 0.5, 0.6
    P = [matrix_of((0.3, longer), (rate, shorter), (0.7 - rate, lengths)) for rate in rates]
    return P, -0.1 * lengths[:, None] - np.array([0, 1, 3, 6])
