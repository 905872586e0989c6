"""Playing and watching in the app. Time is given to the view, so that nothing here waits."""

import pytest

from tests.tutor.live.examples import lesson
from tests.ui.seat import seated
from tui_mdp.ui.link import Link
from tui_mdp.ui.live.view import LiveView

CLIFF = 'model = "cliff"\ntext = "Look."\n'
BOTH = CLIFF + 'watch = ["q_learning()", "sarsa()"]'


@pytest.fixture(autouse=True)
def no_frames(monkeypatch):
    monkeypatch.setattr(Link, "frame_rate", 1e-3)


async def test_a_grid_is_driven_and_a_policy_drawn_and_run(tutor, lesson_file):
    run = tutor.learn(lesson_file(lesson(CLIFF + "play = true", 'model = "car"\nplay = true')))
    async with seated(tutor, run) as seat:
        await seat.press("right")
        assert "right → sent to S, −100" in seat.text and "possible mean" not in seat.text
        await seat.burst("p", "up", *["right"] * 11, "down", "enter", "plus", "plus", "space")
        seat.app.screen.query_one(LiveView).elapse(0.25)
        seat.app.screen.query_one(LiveView).elapse(0.25)
        await seat.settle()
        assert (
            "Your policy's 1 run: mean −13.00" in seat.text and "possible mean: −13.00" in seat.text
        )
        await seat.press("enter", "a", "a", "v")
        assert "Return 3.80" in seat.text and "V₈, and best actions" in seat.text


async def test_two_learners_run_on_a_key_and_take_keys_meanwhile(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(lesson(BOTH))), ascii_only=True) as seat:
        view = seat.app.screen.query_one(LiveView)
        view.elapse(1)
        await seat.press("full_stop")
        assert "episode 1 of 500" in seat.text
        await seat.press("space", "left", "right", "plus")
        assert "<0.1>" in seat.text and "200 episodes/s" in seat.text and "Pause" in seat.text
        while view.is_playing:
            view.elapse(0.25)
        await seat.settle()
        assert all(words in seat.text for words in ("13 moves", "17 moves", "Return, mean of 20"))
        await seat.press("r", "down", "left")
        assert "episode 0 of 500" in seat.text and "<0.3>" in seat.text


async def test_frames_are_skipped_while_a_far_terminal_is_behind(tutor, lesson_file, clock):
    async with seated(tutor, tutor.learn(lesson_file(lesson(BOTH))), remote=True) as seat:
        view, sent = seat.app.screen.query_one(LiveView), []
        link = seat.app.link = Link(True, clock)
        link.write = sent.append
        link.answered()
        await seat.press("space")
        for _ in range(4):
            view.elapse(0.02)
            await seat.settle()
        assert len(sent) == 2 and "episode 2 of" in seat.text
        link.answered()
        view.elapse(0.02)
        await seat.settle()
        assert "episode 5 of" in seat.text


async def test_the_plot_outlasts_the_explanation_and_can_have_all_the_room(tutor):
    run = tutor.learn("learning-from-episodes")
    run.go_to([item.page for item in run.plan.items].index("td-or-monte-carlo"))
    async with seated(tutor, run) as seat:
        await seat.press("full_stop", "enter")
        assert "Here TD usually does" in seat.text and "100 episodes" in seat.text
        await seat.press("v")
        assert "╭─ Root-mean-square" in seat.text and "true value" not in seat.text
        await seat.press("v")
        assert "true value" in seat.text


async def test_when_time_is_up_the_heavy_box_is_where_the_next_run_begins(tutor, lesson_file):
    run = tutor.learn(lesson_file(lesson('model = "car"\nplay = { horizon = 1 }')))
    async with seated(tutor, run) as seat:
        game = run.turn.card.live.game
        while game.run.state == game.start:
            await seat.press("b")
        assert "Time is up. Again, from state cool" in seat.text and "┃ cool ┃" in seat.text
