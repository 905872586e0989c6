"""Models too large to enumerate: floats against fractions, and against the Bellman equation."""

import math
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest

from tests.benchmarks import solver_models as models
from tests.mdp import oracle
from tui_mdp import MDP, TutorError, solve
from tui_mdp.mdp.bellman import ties
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.optimal import optimum
from tui_mdp.mdp.planning.policy_iteration import evaluate


def problem(kind):
    rng = np.random.default_rng(0)
    if kind == "maze":
        return models.maze(models.scattered_walls(rng, 26))
    if kind == "corridors":
        return models.maze(models.corridors(rng, 31))
    if kind == "rough ground":
        return models.rough_ground(rng, models.scattered_walls(rng, 26))
    if kind in ("forest", "queue"):
        return getattr(models, kind)(450)
    P, R = models.random_sparse(rng, 450, 3, {"deterministic": 1, "long rows": 60}.get(kind, 4))
    if kind == "ties":
        R = np.round(R)
    if kind == "terminals":
        R[rng.random(R.shape) < 0.2] = np.nan
    if kind == "long rows":
        row = np.append(np.full(60, 1 / 61), np.zeros(390))
        P = [np.tile(row, (450, 1)) for _ in P]
        for matrix in P:
            matrix[np.arange(450), rng.integers(60, 450, 450)] = 1 / 61
    return P, R


KINDS = ["random", "ties", "terminals", "deterministic", "long rows", "maze", "corridors"]
KINDS += ["rough ground", "forest", "queue"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("discount", "sign"), [(0, 1), (0.9, -1), (0.999, 1)])
def test_values_and_policy_are_within_the_tolerance(kind, discount, sign):
    P, R = problem(kind)
    result = solve(MDP.from_arrays(P, sign * R, discount, "max" if sign > 0 else "min"))
    dense = np.array([m if isinstance(m, np.ndarray) else m.toarray() for m in P])
    states, live = np.arange(len(R)), result.policy >= 0
    moves = dense[result.policy, states] * live[:, None]
    own = np.linalg.solve(
        np.eye(len(R)) - discount * moves, np.nan_to_num(R[states, result.policy])
    )
    assert sign * result.values == pytest.approx(own, abs=1e-6, rel=0)
    best = np.nanmax((R + discount * (dense @ own).T)[live], axis=1)
    assert (best - own[live]).max() / (1 - discount) < 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_a_discount_of_nearly_one(seed):
    """Many copies of a small model side by side make a large one whose exact values are known."""
    table, discount = oracle.random_table(Random(seed), 5, 3), 0.999999
    size = len(table)
    copies = [
        {a: [(first + s, p, r) for s, p, r in outcomes] for a, outcomes in offer.items()}
        for first in range(0, 420, size)
        for offer in table
    ]
    wanted = oracle.optimal_values(table, F(discount), "max")[0] * (len(copies) // size)
    assert oracle.same(solve(oracle.model(copies, discount)).values.values(), wanted, 1e-6)


def test_a_slight_gain_over_a_long_run_is_not_taken_for_a_tie():
    result = solve(MDP.from_arrays([[[1]], [[1]]], [[1, 1 + 1e-10]], 0.999999))
    assert result.policy.tolist() == [1]


@pytest.mark.parametrize("discount", [0.999999, 1])
def test_a_wide_random_model_with_a_rare_end(discount):
    P, R = models.random_sparse(np.random.default_rng(0), 3000, 2, 5)
    R[:3] = np.nan
    values = solve(MDP.from_arrays(P, -R, discount)).values
    q = -R + discount * np.column_stack([matrix @ values for matrix in P])
    assert q[3:].max(axis=1) == pytest.approx(values[3:], abs=1e-9, rel=0)


def open_grid(side, step_reward, slip=F(1, 5)):
    cells = [["."] * side for _ in range(side)]
    cells[0][-1] = 1
    return GridWorld(tuple(map(tuple, cells)), slip, step_reward)


def test_large_undiscounted_grids():
    values = solve(open_grid(30, -1, slip=0).model(1)).values
    assert (values["1,1"], values["30,29"]) == (-57, 0)
    assert solve(open_grid(30, 0).model(1)).values["1,1"] == pytest.approx(1, abs=1e-9)
    assert solve(open_grid(30, F(1, 10)).model(1)).values["1,1"] == math.inf


@pytest.mark.parametrize("discount", [F(9, 10), 1])
def test_symmetric_actions_tie_in_floats(discount):
    mdp = open_grid(25, F(-1, 25)).model(discount)
    tied = ties(mdp, optimum(mdp).q)
    for n in range(1, 25):
        offered = mdp.offered(mdp.index[f"{n},{n}"])
        assert [action for action, pair in offered.items() if tied[pair]] == ["up", "right"]


@pytest.mark.parametrize("step_reward", [F(-1, 25), 0, F(1, 10)])
@pytest.mark.parametrize("discount", [F(99, 100), 1])
def test_floats_agree_with_fractions_on_a_walled_grid(step_reward, discount):
    floor = models.scattered_walls(np.random.default_rng(4), 12, share=0.3)
    mdp = models.world(floor, step_reward).model(discount)
    assert oracle.same(optimum(mdp.floats).values, optimum(mdp).values, 1e-9)


def test_rewards_whose_squares_overflow():
    P, R = problem("maze")
    plain, huge = (solve(MDP.from_arrays(P, R * factor, 0.99)).values for factor in (1, 1e200))
    assert huge / 1e200 == pytest.approx(plain, abs=1e-6)


def test_values_beyond_floats_are_refused():
    upstream = [{"a": [(max(s - 1, 0), 0.9, 0), (s + 1, 0.1, int(s == 39))]} for s in range(40)]
    with pytest.raises(TutorError, match="too long"):
        evaluate(oracle.model([*upstream, {}], 1.0), Policy(tuple(range(40))))
    with pytest.raises(TutorError, match="too large"):
        solve(MDP.from_arrays([[[1]]], [[1e308]], 0.9))


def test_a_run_too_long_for_floats_does_not_hide_an_endless_gain():
    upstream = [{"a": [(max(s - 1, 0), 0.9, 2), (s + 1, 0.1, 2)]} for s in range(40)]
    upstream[0]["b"], upstream[1]["b"] = [(1, 1, 1)], [(0, 1, 1)]
    assert solve(oracle.model([*upstream, {}], 1.0)).values["0"] == math.inf
