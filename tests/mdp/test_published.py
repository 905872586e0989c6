"""Figures from the textbooks."""

from fractions import Fraction as F

import pytest

from tests.mdp import oracle
from tests.mdp.searching import breakpoints
from tui_mdp.mdp.grid import GridWorld, Jump
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import BestActions, Lookahead, QValue
from tui_mdp.mdp.planning.optimal import solve
from tui_mdp.mdp.planning.policy_iteration import evaluate, policy_iteration


def world(picture, **rules):
    """A grid world from a picture whose rows are parted by slashes."""

    def cell(word):
        return int(word) if word[-1].isdigit() else word

    return GridWorld(tuple(tuple(map(cell, row.split())) for row in picture.split("/")), **rules)


def four_by_three(living=F(-1, 25), discount=1):
    """The model of Russell and Norvig's 4×3 world."""
    return world(". . . 1/. # . -1/S . . .", slip=F(1, 5), step_reward=living).model(discount)


def near(values, figures, within):
    """Whether the first values agree with the published figures."""
    return oracle.same(list(values)[: len(figures)], figures, within)


def test_russell_and_norvig_figure_17_3():
    result = solve(four_by_three())
    figures = [0.812, 0.868, 0.918, 1, 0.762, 0.660, -1, 0.705, 0.655, 0.611, 0.388]
    assert near(result.values.values(), figures, 5e-4)
    assert " ".join(result.policy.values()) == "right right right exit up up exit up left left left"


def test_russell_and_norvig_figure_17_2():
    """The figure shows some of the ranges. These points come from exact computation."""
    figures = [-1.649707, -1.564259, -0.731138, -0.452624, -0.084989, -0.044833, -0.027357]
    found = breakpoints(four_by_three, -2, F(-1, 1000))
    assert found == pytest.approx([*figures, -0.022145], abs=1e-6)


def test_sutton_and_barto_figure_4_1():
    mdp = world("0 . . ./. . . ./. . . ./. . . 0", step_reward=-1).model(1)
    assert near(evaluate(mdp, mdp.uniform()), [0, -14, -20, -22, -14, -18, -20, -20], 0)
    third = Lookahead(mdp, mdp.uniform(), k=3).sweep.after
    assert near(third, [0, -2.4, -2.9, -3, -2.4, -2.9, -3, -2.9], 0.07)


def test_sutton_and_barto_examples_3_5_and_3_8():
    jumps = (Jump("2,5", "2,1", 10), Jump("4,5", "4,3", 5))
    mdp = world("/".join([". . . . ."] * 5), bump_reward=-1, jumps=jumps).model(F(9, 10))
    assert near(evaluate(mdp, mdp.uniform()), [3.3, 8.8, 4.4, 5.3, 1.5, 1.5, 3.0, 2.3], 0.05)
    assert near(solve(mdp).values.values(), [22.0, 24.4, 22.0, 19.4, 17.5, 19.8], 0.05)


def test_sutton_and_barto_cliff():
    cliff = tuple(Jump(f"{x},1", "1,1", -100, on_entry=True) for x in range(2, 12))
    picture = (". " * 12 + "/") * 3 + "S " + "C " * 10 + "-1"
    mdp = world(picture, step_reward=-1, pay="entry", jumps=cliff).model(1)
    assert solve(mdp).values["1,1"] == -13
    assert QValue(Lookahead(mdp), mdp.offered(mdp.index["1,1"])["right"]).value == -113


def test_sutton_and_barto_gambler():
    def stakes(s):
        return {
            str(n): [(s + n, F(1, 4), int(s + n == 100)), (s - n, F(3, 4), 0)]
            for n in range(1, min(s, 100 - s) + 1)
        }

    step = Lookahead(oracle.model([stakes(s) for s in range(101)], 1))
    assert list(step.sweep.after[25:100:25]) == [F(1, 16), F(1, 4), F(7, 16)]
    assert BestActions(step, 51).value == ("1", "49")


def test_bertsekas_two_state_policy_iteration():
    def offer(first, second):
        return {
            "a1": [(0, F(3, 4), first), (1, F(1, 4), first)],
            "a2": [(0, F(1, 4), second), (1, F(3, 4), second)],
        }

    mdp = oracle.model([offer(2, F(1, 2)), offer(1, 3)], F(9, 10), "min")
    rounds = [list(found.values) for found in policy_iteration(mdp, Policy((0, 3)))]
    assert rounds == [[F(265, 11), F(285, 11)], [F(425, 58), F(445, 58)]]


def test_berkeley_cs188_racing_car():
    cool = {"slow": [(0, 1, 1)], "fast": [(0, F(1, 2), 2), (1, F(1, 2), 2)]}
    warm = {"slow": [(0, F(1, 2), 1), (1, F(1, 2), 1)], "fast": [(2, 1, -10)]}
    mdp = oracle.model([cool, warm, {}], F(1, 2))
    assert list(Lookahead(mdp, k=2).sweep.after) == [2.75, 1.75, 0]
    assert solve(mdp).policy == {"0": "fast", "1": "slow"}
