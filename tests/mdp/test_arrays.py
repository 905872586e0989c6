"""Models made from the arrays of other solvers."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import coo_array, csc_matrix, csr_array, lil_array

from tests.benchmarks.solver_models import jacks_car_rental
from tui_mdp import MDP, TutorError, solve

# The forest example of pymdptoolbox: wait, or cut.
P = [[[0.1, 0.9, 0], [0.1, 0, 0.9], [0.1, 0, 0.9]], [[1, 0, 0]] * 3]
R = [[0, 0], [0, 1], [4, 2]]
FOREST = [26.244, 29.484, 33.484]
PAIRS = {"P": P[0], "R": [0, 0, 4], "layout": "pairs", "a_indices": [0, 0, 0]}


@pytest.mark.parametrize("form", [list, np.array, csr_array, csc_matrix, coo_array, lil_array])
def test_every_form_of_matrix(form):
    result = solve(MDP.from_arrays([form(matrix) for matrix in P], R, 0.9))
    assert result.values == pytest.approx(FOREST, abs=1e-6)
    assert result.policy.tolist() == [0, 0, 0]


def in_every_form(rng, size):
    """One random model with some actions not offered, as the arguments of each layout."""
    moves = rng.dirichlet(np.ones(size), (3, size)) * (rng.random((3, size, size)) < 0.5)
    moves[:, :, 0] += 1 - moves.sum(axis=2)
    paid = rng.normal(size=moves.shape)
    paid[1:][rng.random((2, size)) < 0.3] = -np.inf
    with np.errstate(invalid="ignore"):
        rewards = np.nansum(moves * paid, axis=2).T
    states, actions = rng.permutation(np.argwhere(rewards > -np.inf)).T
    pairs = {"layout": "pairs", "s_indices": states, "a_indices": actions}
    return [
        {"P": moves, "R": rewards},
        {"P": moves, "R": paid},
        {"P": list(map(csr_array, moves)), "R": paid.tolist()},
        {"P": moves, "R": list(map(csc_matrix, paid))},
        {"P": moves.swapaxes(0, 1), "R": rewards, "layout": "product"},
        {"P": moves[actions, states], "R": rewards[states, actions]} | pairs,
        {"P": csc_matrix(moves[actions, states]), "R": rewards[states, actions]} | pairs,
    ]


@pytest.mark.parametrize("size", [3, 7, 130])
def test_every_layout_agrees_with_value_iteration(size):
    forms, values = in_every_form(np.random.default_rng(size), size), np.zeros(size)
    for _ in range(120):
        q = forms[0]["R"] + 0.8 * (forms[0]["P"] @ values).T
        values = q.max(axis=1)
    for form in forms:
        mdp = MDP.from_arrays(**form, discount=0.8)
        for result in solve(mdp), solve(replace(mdp)):  # the copy is solved from its rows
            assert result.values == pytest.approx(values, abs=1e-6)
            assert result.policy.tolist() == q.argmax(axis=1).tolist()


def test_a_reward_for_each_state_is_paid_on_leaving_it():
    result = solve(MDP.from_arrays([np.eye(3), np.roll(np.eye(3), 1, 1)], [1, 4, np.nan], 0.5))
    assert (result.values.tolist(), result.policy.tolist()) == (
        pytest.approx([5, 8, 0]),
        [1, 0, -1],
    )


def test_an_infinite_cost_is_an_action_that_is_not_offered():
    result = solve(MDP.from_arrays([[[1]], [[1]]], [[np.inf, 2]], 0.5, "min"))
    assert (result.values.tolist(), result.policy.tolist()) == (pytest.approx([4]), [1])


def test_single_precision():
    mdp = MDP.from_arrays(np.array(P, np.float32), np.array(R, np.float32), np.float32(0.9))
    assert solve(mdp).values == pytest.approx(FOREST, abs=1e-4)


def test_inputs_are_neither_changed_nor_kept():
    unsorted = csr_array(([0.25, 0.5, 0.25 + 1e-10, 1], [1, 0, 1, 1], [0, 3, 4]))
    rewards = np.array([[1.0], [0.0]])
    mdp = MDP.from_arrays([unsorted], rewards, 1)
    assert unsorted.indices.tolist() == [1, 0, 1, 1]
    assert unsorted.data.tolist() == [0.25, 0.5, 0.25 + 1e-10, 1]
    unsorted.data[:], rewards[:] = 0, 0
    assert solve(mdp).values == pytest.approx([2, 0])


@pytest.mark.parametrize("form", [np.ma.array, list])
def test_a_masked_reward_is_an_action_that_is_not_offered(form):
    rewards = form(np.ma.masked_equal([[1, 99]], 99))
    result = solve(MDP.from_arrays([[[1]], [[1]]], rewards, 0.5))
    assert (result.values.tolist(), result.policy.tolist()) == (pytest.approx([2]), [0])


def test_a_masked_probability_counts_for_nothing():
    masked = np.ma.masked_equal(np.where(np.array(P) == 0, 7, P), 7)
    assert solve(MDP.from_arrays(masked, R, 0.9)).values == pytest.approx(FOREST, abs=1e-6)
    with pytest.raises(TutorError, match=r"State 0, action 0: the probabilities sum to 0\.1"):
        MDP.from_arrays(np.ma.masked_equal(P, 0.9), R, 0.9)


def test_nan_marks_what_is_not_offered():
    moves = [[[0, 1], [np.nan, -3]], [[0, 0], [0, 0]]]
    result = solve(MDP.from_arrays(moves, [[-5, np.nan], [np.nan, np.nan]], 0.5))
    assert (result.values.tolist(), result.policy.tolist()) == ([-5, 0], [0, -1])
    assert solve(MDP.from_arrays([[[0]]], [[np.nan]], 1)).values.tolist() == [0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"P": P[:1]}, "a list of 2 matrices"),
        ({"P": 3}, "a list of 2 matrices"),
        ({"P": [P[0], [[1, 0], [1, 0]]]}, r"action 1, has shape \(2, 2\)"),
        ({"P": [P[0], [[1], [1, 0], [1]]]}, r"P\[1\] must be made of real numbers"),
        ({"P": [P[0], [[1, 0, 0], [1, 0, 0], [2, -1, 0]]]}, "State 2, action 1: .* 1 is -1"),
        ({"P": [P[0], [[1, 0, 0], [np.nan, 0, 0], [1, 0, 0]]]}, "State 1, action 1: .* is nan"),
        ({"P": [[[0.33] * 3] * 3, P[1]]}, "(?s)State 0, action 0: .* 0.99.*State 2, action 0"),
        ({"P": [P[0], np.zeros((3, 3))]}, "(?s)sum to 0.*set its reward to NaN"),
        ({"R": 3}, r"R has shape \(\)"),
        ({"R": [1, 2]}, "R has 2 rows"),
        ({"R": np.zeros((3, 3, 3))}, "a list of 3 matrices"),
        ({"P": np.swapaxes(P, 0, 1)}, 'add layout="product"'),
        ({"layout": "product"}, r"P has shape \(2, 3, 3\)"),
        ({"layout": "sa"}, 'Use "actions"'),
        ({"layout": "pairs"}, "go together"),
        ({"s_indices": [0]}, "go together"),
        (PAIRS | {"s_indices": [0, 1, 3]}, "s_indices must be 3 whole numbers from 0 to 2"),
        (PAIRS | {"s_indices": [0, 1, 1]}, "State 1, action 0: this pair is listed twice"),
        ({"P": [P[0], np.full((3, 3), np.nan)], "R": np.ones((2, 3, 3))}, "action 1: .* is nan"),
        ({"R": [[0, 0], [0, np.inf], [4, 2]]}, "State 1, action 1: the reward is inf"),
        ({"discount": 1.5}, "from 0 to 1"),
        ({"discount": np.nan}, "from 0 to 1"),
        ({"discount": "high"}, "discount must be"),
        ({"objective": "most"}, 'Use "max"'),
    ],
)
def test_faults_are_named(change, message):
    with pytest.raises(TutorError, match=message):
        MDP.from_arrays(**{"P": P, "R": R, "discount": 0.9} | change)


@pytest.mark.parametrize("state", [0, 170, 399])
@pytest.mark.parametrize(
    ("chances", "cause"),
    [([1.5, -0.5], "state 1 is -0.5"), ([np.nan, 1], "state 0 is nan"), ([0.5, 0.4], "sum to 0.9")],
)
def test_a_fault_is_found_anywhere_in_a_large_dense_matrix(state, chances, cause):
    moves = np.eye(400)
    moves[state] = np.pad(chances, (0, 398))
    with pytest.raises(TutorError, match=f"State {state}, action 0: .*{cause}"):
        MDP.from_arrays(moves[None], np.ones(400), 0.9)


@pytest.mark.parametrize("form", range(7))
def test_a_small_model_is_safe_from_later_changes_to_its_arrays(form):
    given = in_every_form(np.random.default_rng(0), 4)[form]
    P = given["P"] = csr_array(given["P"]) if form == 6 else given["P"].copy()
    mdp = MDP.from_arrays(**given, discount=0.8)
    wanted = solve(mdp).values.tolist()
    for matrix in P if isinstance(P, list) else [P]:
        matrix *= 0.5
    assert solve(mdp).values.tolist() == wanted


def test_jacks_car_rental():
    """Sutton and Barto, 2nd edition, Example 4.2, against plain value iteration."""
    moves, rewards = jacks_car_rental()
    result = solve(MDP.from_arrays(moves, rewards, 0.9))
    moved = result.policy.reshape(21, 21) - 5
    assert (moved[20, 0], moved[0, 20], moved[0, 0], moved[20, 20]) == (5, -4, 0, 0)
    values = np.zeros(441)
    for _ in range(220):
        values = np.nanmax(rewards + 0.9 * (moves @ values).T, axis=1)
    assert result.values == pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize("discount", [0.9, 0.999])
def test_a_large_dense_model_is_solved_without_a_copy(discount):
    moves, rewards = jacks_car_rental(17)
    tracemalloc.start()
    solve(MDP.from_arrays(moves, rewards, discount))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < moves.nbytes / 2


def test_scipy_is_not_imported_for_400_states():
    code = """
import sys, numpy as np
from tui_mdp import MDP, solve
for discount in 0.9, 1:
    solve(MDP.from_arrays([np.roll(np.eye(400), 1, 0)], np.arange(400.0)[:, None] - 9, discount))
sys.exit("scipy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
