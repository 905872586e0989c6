"""Each kind of model gets a method that suits it, judged by the work that is counted."""

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from tests.benchmarks import solver_models as models
from tui_mdp import MDP
from tui_mdp.mdp.large.backups import Backup
from tui_mdp.mdp.large.distances import distances
from tui_mdp.mdp.large.estimate import estimate_optimum
from tui_mdp.mdp.large.gauss_seidel import gauss_seidel_values
from tui_mdp.work import Budget, limit


def free_steps(rng):
    P, R = models.maze(models.corridors(rng, 61))
    return P, np.maximum(R, 0)


# Each with its discount, and the most work that it may take, in backups.
MODELS = {
    "rental": (lambda _: models.jacks_car_rental(14), 0.9, 10),
    "random": (lambda rng: models.random_sparse(rng, 2000, 5, 6), 0.999, 33),
    "open grid": (lambda _: models.maze(np.ones((50, 50), bool)), 0.99, 80),
    "small grid": (lambda _: models.maze(np.ones((16, 16), bool)), 0.99, 75),
    "corridors": (lambda rng: models.maze(models.corridors(rng, 61)), 0.999, 105),
    "free steps": (free_steps, 0.999, 100),
    "free steps, hardly discounted": (free_steps, 0.999999, 100),
    "rough ground": (lambda rng: models.rough_ground(rng, np.ones((50, 50), bool)), 0.99, 230),
    "forest": (lambda _: models.forest(2000), 0.96, 85),
    "queue": (lambda _: models.queue(1000), 0.99, 160),
}


def work_of(function, *arguments):
    budget = Budget(10**9)
    with limit(budget):
        result = function(*arguments)
    return 10**9 - budget.left, result


@pytest.mark.parametrize("name", MODELS)
def test_sweeps_alone_prove_the_values_with_little_work(name):
    make, discount, most_backups = MODELS[name]
    model = MDP.from_arrays(*make(np.random.default_rng(1)), discount).matrices
    work, (values, _, proved) = work_of(estimate_optimum, model, discount)
    assert proved
    assert work / work_of(Backup, model, discount, values)[0] < most_backups


@pytest.mark.parametrize("seed", range(5))
def test_distances_follow_only_the_actions_that_are_offered(seed):
    rng = np.random.default_rng(seed)
    P, R = models.random_sparse(rng, 200, 2, 1)
    R[rng.random(R.shape) < 0.2] = np.nan
    goals = rng.choice(200, 3, replace=False)
    steps = sum(P[action].toarray() * ~np.isnan(R[:, [action]]) for action in range(2)) > 0
    wanted = shortest_path(steps.T.copy(), unweighted=True, indices=goals).min(axis=0) + 1
    found = distances(MDP.from_arrays(P, R, 0.9).matrices, goals)
    assert found.tolist() == np.nan_to_num(wanted, posinf=0).tolist()


def ladder(rungs):
    """Two rails with a goal at the foot. Climbing down is dear and slippery; crossing is not."""
    states = np.arange(2 * rungs)
    down, up = np.maximum(states - 2, states % 2), np.minimum(states + 2, states % 2 + states[-2])
    P = [models.matrix_of((0.7, down), (0.3, up)), models.matrix_of((1.0, states ^ 1))]
    R = np.tile([-5.0, -0.04], (len(states), 1))
    R[:2], R[100, 1] = 1, -0.05
    return P, R


def test_sweeps_that_overshoot_more_and_more_start_again_without_overshooting():
    model = MDP.from_arrays(*ladder(250), 0.9).matrices
    values = gauss_seidel_values(model, 0.9, np.arange(2), -0.04)
    assert Backup(model, 0.9, values).error < 1e-5
