from collections import Counter
from random import Random

import pytest

from tests.tutor.live.examples import live, told
from tui_mdp.course.lesson import load_lesson
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.live.game_scene import brief_log
from tui_mdp.tutor.live.pages import live_of


def test_a_run_adds_up_discounted_rewards_until_its_horizon(lesson_file):
    play = live(lesson_file, "car", "play = { horizon = 2 }")
    said = told(play, "slow", "Slow")
    assert "Time is up. Its return was 3.80" in said
    assert "over 2 steps: 8.42" in said  # 5 + 0.9·(0.6·5 + 0.4·2)


@pytest.mark.parametrize(("model", "horizon"), [("car", 10), ("swing", 10), ("cliff", None)])
def test_there_is_a_horizon_only_where_the_best_runs_never_end(lesson_file, model, horizon):
    assert live(lesson_file, model, "play = true").game.horizon == horizon


def test_a_fall_and_a_wall_are_told_apart_though_both_end_at_the_start(lesson_file):
    play = live(lesson_file, "cliff", "play = true")
    assert "were sent on and reached (1,1): reward −100" in told(play, "right")
    assert "hit a wall and reached (1,1): reward −1" in told(play, "left")
    said = told(play, "again", "up", *["right"] * 11, "down")
    assert "The run is over. Its return was −13.00" in said and "possible mean: −13.00" in said


def test_slips_come_as_often_as_the_model_says(lesson_file):
    play, ways = live(lesson_file, "robot", "play = true"), Counter()
    for _ in range(2000):
        play.again()
        play.choose(play.offered["left"])
        ways[play.game.run.log[0][1:]] += 1 / 2000
    expected = {("left", "wall"): 0.8, ("down", "wall"): 0.1, ("up", ""): 0.1}
    assert ways == pytest.approx(expected, abs=0.025)


def test_a_policy_s_mean_approaches_its_value_and_is_kept_apart(lesson_file):
    play = live(lesson_file, "car", "play = true")
    said = told(play, "fast", "policy cool: fast; warm: slow", "run", "run")
    assert "1000 runs" in said and not play.game.own_returns
    assert sum(play.game.policy_returns) / 1000 == pytest.approx(play.game.policy_value, abs=0.3)
    assert "Your policy's" not in told(play, "policy warm: fast")
    with pytest.raises(TutorError, match="state warm has no action fly"):
        told(play, "policy warm: fly")


def test_a_run_that_never_ends_is_cut_and_said_to_be(lesson_file):
    play = live(lesson_file, "cliff", "play = true")
    said = told(play, "policy 1,1: left", "step 3")
    assert "mean −200.00, which over many runs tends to −∞. 3 cut at 200 steps" in said


def test_a_page_s_policy_is_drawn_before_it_plays(lesson_file):
    careful = next(p for p in load_lesson("what-is-an-mdp").pages if "careful" in str(p.spec.play))
    assert "▸" in to_text(live_of(careful, Random(0)).scene().panels[0].blocks, 76)
    assert "▸" not in to_text(live(lesson_file, "car", "play = true").scene().panels[0].blocks, 76)


def test_the_brief_log_says_where_a_fall_led_and_how_many_steps_are_left(lesson_file):
    play = live(lesson_file, "cliff", "play = { horizon = 3 }")
    assert "3 steps to go" in to_text(brief_log(play.game), 76)
    told(play, "right")
    assert "(2 to go): right → sent to S," in to_text(brief_log(play.game), 76)


def test_values_beside_the_learner_s_policy_are_said_to_be_the_best(lesson_file):
    play = live(lesson_file, "car", "play = { horizon = 2 }")
    play.toggle_values()
    play.toggle_setting()
    assert play.scene().panels[0].title == "Your policy, and the best values, V₂"
