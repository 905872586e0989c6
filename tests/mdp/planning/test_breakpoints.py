"""The points at which the optimal actions change."""

from fractions import Fraction as F

import numpy as np
import pytest

from tests.benchmarks import solver_models as models
from tests.mdp import oracle
from tests.mdp.searching import breakpoints
from tui_mdp import load_lesson
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.planning.breakpoints import Search
from tui_mdp.work import lesson_limit


def choice(**rewards):
    """A model with one decision, whose actions pay these rewards and then end."""
    return oracle.model([{a: [(1, 1, r)] for a, r in rewards.items()}, {}], F(1, 2))


def test_berkeley_cs188_discount_quiz():
    line = [{"west": [(s - 1, 1, 0)], "east": [(s + 1, 1, 0)]} for s in (1, 2, 3)]
    table = [{"exit": [(5, 1, 10)]}, *line, {"exit": [(5, 1, 1)]}, {}]
    found = breakpoints(lambda discount: oracle.model(table, discount), 0, 1)
    assert found == pytest.approx([10**-0.5], abs=1e-6)
    assert breakpoints(lambda discount: oracle.model(table, discount), 0, 1, "1") == []


def test_a_round_point_is_exact_and_the_ends_are_left_out():
    assert breakpoints(lambda x: choice(a=x, b=F(3, 10)), 0, 1) == [F(3, 10)]
    assert breakpoints(lambda x: choice(a=x, b=1), 0, 1) == []


@pytest.mark.parametrize("centre", [F(1, 3), F(49, 96), F(5105, 10**4), F(1, 201), F(996, 1001)])
@pytest.mark.parametrize("half", [F(1, 1000), F(1, 10**5)])
def test_a_narrow_window(centre, half):
    found = breakpoints(lambda x: choice(a=(x - centre) ** 2, b=half**2), 0, 1)
    assert found == pytest.approx([centre - half, centre + half], abs=1e-6)


def test_touching_without_crossing_is_no_change():
    assert breakpoints(lambda x: choice(a=(x - F(1, 2)) ** 2, b=0), 0, 1) == []


@pytest.mark.parametrize("seed", [1, 2])
def test_the_search_in_floats_agrees_with_the_exact_one(seed):
    floor = models.scattered_walls(np.random.default_rng(seed), 3)
    cells = [list(row) for row in models.world(floor).cells]
    cells[2][0] = F(seed + 1, 3)
    family = GridWorld(tuple(map(tuple, cells)), F(seed % 2, 5), F(-seed, 25)).model
    for state in None, "1,2":
        exact, in_floats = (
            Search(family, 0.05, 0.99, state, large).points for large in (False, True)
        )
        assert in_floats == pytest.approx(exact, abs=1e-6)


def test_a_narrow_window_in_floats():
    search = Search(lambda x: choice(a=(x - F(1, 3)) ** 2, b=F(1, 10**6)), 0, 1, is_large=True)
    assert search.points == pytest.approx([1 / 3 - 1e-3, 1 / 3 + 1e-3], abs=1e-6)


def within_a_lesson(lesson_file, terminal, rows, expression):
    model = f'discount = 1\nterminal = {terminal}\ntransitions = "{rows}"'
    text = f"[params]\np = 0.4\n[models.m]\n{model}"
    with lesson_limit():
        return load_lesson(lesson_file(text)).evaluate(expression)


def test_a_chain_of_200_states(lesson_file):
    """State s is 199 − 2s steps further from the 10 than from the 1."""
    pay = "1 if s + d == 0 else 10 if s + d == 199 else 0"
    rows = f"[[s, d, s + d, 1, {pay}] for s in range(1, 199) for d in [-1, 1]]"
    found = within_a_lesson(lesson_file, [0, 199], rows, "breakpoints('discount', 0, 1)")
    assert found == pytest.approx([0.1 ** (1 / k) for k in range(1, 199, 2)], abs=1e-6)


def test_the_gambler_turns_from_bold_to_timid_at_even_odds(lesson_file):
    rows = (
        "[[s, bet, s + d * bet, p if d == 1 else 1 - p, 1 if s + d * bet == 100 else 0] "
        "for s in range(1, 100) for bet in range(1, min(s, 100 - s) + 1) for d in [1, -1]]"
    )
    assert within_a_lesson(lesson_file, [0, 100], rows, "breakpoints('p', 0.1, 0.9)") == [0.5]
