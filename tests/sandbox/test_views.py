import re
from random import Random

import pytest

from tests.sandbox.editing import after, edit_at_random, every_draft, opened
from tests.tutor.live.examples import told
from tui_mdp.sandbox.results import View
from tui_mdp.sandbox.sandbox import Sandbox
from tui_mdp.sandbox.sweep_plot import value_by_sweeps

MACHINE = "policy-iteration/machine"  # Bertsekas's: μ⁰ costs 265/11, and the optimum 425/58


def test_value_iteration_goes_forward_and_back():
    sandbox = opened(MACHINE)
    assert "= min(2.5625, 1.2875) = 1.2875" in after(sandbox, "2", "step 2")
    assert "Largest change: 1. Largest error from V*: 6.83." in after(sandbox, "back")


def test_sweeps_evaluate_the_policy_on_show():
    assert "V₂(1) = 4.025" in after(opened(MACHINE), "p", "2", "step 2")


def test_policy_iteration_stops_at_the_optimum():
    sandbox = opened(MACHINE)
    assert "265/11" in after(sandbox, "p", "3")
    said = after(sandbox, "step 9")
    assert all(words in said for words in ("Round 2", "425/58", "this policy is optimal"))
    assert "Round 1" in after(sandbox, "back")


def test_watch_counts_sweeps_and_rounds_and_then_shows_other_algorithms():
    """Sweep k changes the value by 0.9^(k − 1), which is under 0.0001 from k = 89."""
    sandbox = opened("table")
    after(sandbox, "n s: stay", "r 1", "4")
    said = told(sandbox.live(), "run")
    assert "Settled after 89 sweeps" in said and "Stable after 1 round" in said
    assert "SARSA. No episodes" in after(sandbox, "4") and "truly 10.00" in after(sandbox, "4")
    assert "truly 2.00" in after(sandbox, "d 0.5")


def test_a_value_is_plotted_sweep_by_sweep():
    """With a reward of 1 for ever, k sweeps give 10·(1 − 0.9^k)."""
    sandbox = opened("table")
    after(sandbox, "n s: stay", "r 1")
    level, sweeps = value_by_sweeps(sandbox.result, sandbox.cursor).series
    assert level.values == [10]
    assert sweeps.values == pytest.approx([10 * (1 - 0.9**k) for k in range(31)])
    after(sandbox, "2", "step 2")
    (sweeps,) = value_by_sweeps(sandbox.result, sandbox.cursor).series
    assert sweeps.values == pytest.approx([0, 1, 1.9])


def patience(*more):
    """1 now, or 4 in two steps: they are level where 4γ² = 1."""
    rows = ["n s: now", "c end: 1", "r 1", "n s: wait", "c t: 1", "n t: go", "c u: 1", "n u: go"]
    return after(opened("table"), *rows, "c end: 1", "r 4", *more, "5")


def test_a_flip_is_found_exactly():
    assert "0.5 s: now to wait ▸0.9 now" in patience()


def test_a_large_models_flip_is_found_though_it_reverses_within_a_hundredth():
    """To wait is worth −γ² + 1.009γ − 0.254514 more, which is above 0 from 0.502 to 0.507."""
    rows = ["n s: now", "c end: 1", "r 0", "n s: wait", "c t: 1", "r -0.254514"]
    rows += ["n t: go", "c u: 1", "r 1.009", "n u: go", "c end: 1", "r -1"]
    said = after(opened("table"), *rows, *(f"n idle{i}: stay" for i in range(45)), "5")
    assert "0.5020 s: now to wait ≈ 0.5070 s: wait to now" in said


def test_a_model_too_slow_to_search_is_said_to_be_tried_at_each_hundredth(monkeypatch):
    monkeypatch.setattr("tui_mdp.sandbox.flips._UNITS", 0)
    said = patience(*(f"n idle{i}: stay" for i in range(2)))
    assert "only 0.01, 0.02" in said and "by 0.51 s: now to wait" in said


def test_the_mean_return_of_the_policy_on_show_approaches_its_value():
    sandbox = opened(MACHINE)
    after(sandbox, "p", "6")
    said = told(sandbox.live(), "run", "run")
    mean, value = re.search(
        r"runs: mean ([\d.]+), which over many runs tends to ([\d.]+\d)", said
    ).groups()
    assert float(mean) == pytest.approx(float(value), abs=0.2)
    assert f"V₁₀(1) = {value[:4]}" in after(sandbox, "2", "step 10").replace("≈", "=")


@pytest.mark.parametrize("view", "123")
def test_an_unbounded_loop_is_named(view):
    loop = ["n a: on", "c b: 1", "r 1", "n b: on", "c a: 1", "d 1", view]
    said = after(opened("table"), *loop, *(["step"] if view == "2" else []))
    assert "never ends: it stays in a and b for ever" in said and "worth ∞" in said


def test_a_loop_that_swings_is_undefined():
    said = after(opened("table"), "n a: on", "c b: 1", "r 1", "n b: on", "c a: 1", "r -1", "d 1")
    assert "V(b) = undefined" in said and "stays in a and b" in said


def test_a_policy_that_never_ends_is_named():
    said = after(opened("grid"), "d 1", "r -1", "go 1,3", "a")
    assert "stays in (1,3) and (1,2) for ever" in said and "worth −∞" in said


def test_policy_iteration_with_no_discount_starts_from_a_policy_that_ends():
    assert "this policy is optimal" in after(opened("grid"), "d 1", "r -1", "3", "step 9")


def test_values_beyond_floats_are_refused_and_the_states_named():
    sandbox = opened("grid")
    said = after(sandbox, "z 17", "r 1", "d 0.999999999999999")
    assert "Lower the discount" in said and "the runs are longest from (1,17)" in said
    assert "≈ 1 + 0.9·" in after(sandbox, "undo").replace("=", "≈")


def test_every_view_of_every_model_can_be_told_after_random_edits():
    for seed, draft in enumerate(every_draft()):
        sandbox, random = Sandbox(draft), Random(seed)
        for view in random.sample(list(View), len(View)):
            sandbox.look_at(view)
            sandbox.step(1 if view.has_steps else 0)
            assert not re.search(r"\b(nan|inf|None)\b|Not solved", after(sandbox))
            edit_at_random(sandbox, random)
