import re

import pytest

from tests.tutor.live.examples import live, told
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.live.algorithms.table import ALGORITHMS

OF_BANDITS = ("epsilon_greedy", "ucb")
BOTH = 'watch = ["q_learning()", "sarsa()"]'


def test_on_the_cliff_q_learning_takes_the_edge_and_sarsa_earns_more(lesson_file):
    """Sutton and Barto's example 6.6: about −50 and −25 an episode."""
    lab = live(lesson_file, "cliff", BOTH)
    said = told(lab, "run")
    q_learning, sarsa = lab.algorithms
    assert "Q-learning. Best route: 13 moves" in said and "SARSA. Best route: 17 moves" in said
    assert q_learning.picture()[0].rows[2][5].on_route and sarsa.picture()[0].rows[0][5].on_route
    assert -60 < sum(q_learning.returns[-300:]) / 300 < -38
    assert -32 < sum(sarsa.returns[-300:]) / 300 < -18


def test_a_dial_keeps_what_was_learned_and_again_forgets_it(lesson_file):
    lab = live(lesson_file, "cliff", BOTH)
    assert "13 moves · mean of last 100: −13.00" in told(lab, "run", "epsilon 0", "run")
    assert "episode 0 of 500, with epsilon 0," in told(lab, "again")
    with pytest.raises(TutorError, match="alpha must be from 0 to 1"):
        told(lab, "alpha 2")


@pytest.mark.parametrize("call", ["td(alpha=0.01,", "monte_carlo(alpha='mean',"])
def test_prediction_finds_the_random_walk_s_values(lesson_file, call):
    lab = live(lesson_file, "walk", f'watch = "{call} episodes=2000, begin=3, start=0.5)"')
    told(lab, "run")
    assert lab.algorithms[0].values[:5] == pytest.approx([n / 6 for n in range(1, 6)], abs=0.06)
    assert lab.algorithms[0].curve().values[-1] < 0.04


def test_planning_reaches_the_optimum_and_follows_the_discount(lesson_file):
    lab = live(lesson_file, "car", 'watch = ["value_iteration(k=500)", "policy_iteration()"]')
    # Fast when cool and slow when warm: V(cool) − V(warm) = 3 / (1 − 0.1γ).
    for commands, cool in ((["run"], 3470 / 91), (["gamma 0.5", "run"], 166 / 19)):
        said = told(lab, *commands)
        assert "Settled after" in said and "Stable after" in said
        assert [each.values[0] for each in lab.algorithms] == pytest.approx([cool] * 2, abs=0.01)


def test_costs_are_made_small(lesson_file):
    lab = live(lesson_file, "toll", 'watch = ["q_learning(epsilon=0)", "sarsa(epsilon=0)"]')
    assert told(lab, "run").count("last 100: 2.00") == 2


def test_a_setting_that_differs_is_a_title_and_no_dial(lesson_file):
    lab = live(lesson_file, "walk", 'watch = ["td(alpha=0.1)", "td(alpha=0.5)"]')
    assert lab.titles == ["TD(0), α = 0.1", "TD(0), α = 0.5"] and list(lab.dials) == ["discount"]


def test_moves_one_by_one_learn_the_same_as_whole_episodes(lesson_file):
    slow, fast = (live(lesson_file, "robot", 'watch = "sarsa(episodes=5)"') for _ in range(2))
    fast.run(5)
    while not slow.is_finished:
        slow.advance(by_move=True)
    assert slow.algorithms[0].q == fast.algorithms[0].q and any(fast.algorithms[0].q)


def test_a_frame_does_bounded_work(lesson_file):
    lab = live(lesson_file, "swing", 'watch = "td(horizon=1000)"')
    lab.change_speed(9)
    lab.elapse(3600)
    assert "episode 2 of 200" in lab.status and "all cut at 1000 steps" in told(lab, "show")


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if name not in OF_BANDITS])
@pytest.mark.parametrize("model", ["swing", "car", "cliff"])
def test_no_dial_at_its_end_gives_a_nan(lesson_file, name, model):
    lab = live(lesson_file, model, f'watch = "{name}()"')
    for value in (1, 0):
        said = told(lab, *(f"{dial} {value}" for dial in lab.dials), "step 3", "show")
        scene = lab.scene()
        drawn = to_text([*scene.panels[0].blocks, *scene.plots], 80)
        assert not re.search(r"\b(nan|inf|None)\b", said + drawn)


def test_a_planner_that_has_settled_follows_the_dial_and_says_what_it_found(lesson_file):
    lab = live(lesson_file, "car", 'watch = "value_iteration(k=500)"')
    told(lab, "gamma 0.8")
    assert lab.algorithms[0].count == 0
    said = told(lab, "run", "gamma 0.5")
    assert "Settled after" in said and "8.74" in said  # 166/19


def test_an_error_of_zero_is_plotted_at_the_floor(lesson_file):
    lab = live(lesson_file, "toll", 'watch = "policy_iteration()"')
    assert "≤" not in to_text(lab.scene().plots, 60)
    assert "ending with 0 at 2" in told(lab, "run", "show")
    assert re.search("≤1e−6┤.*●", to_text(lab.scene().plots, 60))


def test_a_page_may_leave_the_curve_out(lesson_file):
    lab = live(lesson_file, "car", 'watch = "value_iteration(k=500, curve=False)"')
    assert "Settled after" in told(lab, "run") and not lab.scene().plots
