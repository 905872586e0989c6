"""The app sends only what has changed. What it has sent always adds up to the whole screen."""

import re
from random import Random

import pyte
import pytest
from textual.messages import Update

from tests.learner import question, wrong_answer
from tests.ui.seat import seated
from tui_mdp.content.blocks import paragraph
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.screens.run import RunScreen

KEYS = [">", ">", "<", "?", "1", "enter", "enter", "down", "pagedown", "pageup", "ctrl+s", "ctrl+d"]


@pytest.fixture
def terminal(monkeypatch, size):
    """The text that a terminal would show. Textual has no public way to see a frame."""
    screen, display = pyte.Screen(*size), TutorApp._display

    def send(app, shown, frame):
        if frame is not None:
            output = re.sub(r"\x1b\[[\d;]*m", "", frame.render_segments(app.console))
            pyte.Stream(screen).feed(output)
        display(app, shown, frame)

    monkeypatch.setattr(TutorApp, "_display", send)
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 1 / 5000)  # so that frames are not merged
    return screen


async def assert_painted(seat, terminal):
    for _ in range(3):  # a paint may lead to a layout, and that to another paint
        await seat.app.screen.wait_for_refresh()
        await seat.settle()
        if terminal.display == seat.rows:
            return
    assert [(a, b) for a, b in zip(terminal.display, seat.rows, strict=True) if a != b] == []


@pytest.mark.parametrize("size", [(80, 24)])
async def test_a_verdict_that_comes_into_view_just_before_a_frame(tutor, terminal, size):
    run = tutor.learn("q-values")
    run.go_to(2)
    async with seated(tutor, run, size) as seat:
        screen = seat.app.screen
        await seat.press("3")
        screen.query_one("#value").refresh()  # it has no width, so Textual will place it afresh
        screen.header.refresh()
        for widget in (screen.query_one("#value"), screen.header):
            await screen._on_update(Update(widget))
        screen.action_check()
        screen._on_timer_update()  # before any widget has asked for a layout
        await assert_painted(seat, terminal)
        assert "Not right" in seat.text


@pytest.mark.parametrize(("lesson", "size"), [("q-values", (80, 24)), ("grid-worlds", (140, 40))])
async def test_whatever_the_keys(tutor, terminal, lesson, size):
    random = Random(lesson)
    async with seated(tutor, tutor.learn(lesson), size) as seat:
        for _ in range(50):
            if not isinstance(seat.app.screen, RunScreen):
                break
            if (part := seat.app.screen.part) and random.random() < 0.4:
                await seat.answer(random.choice([wrong_answer(part) or "1", part.answer]))
            else:
                await seat.press(random.choice(KEYS))
            await assert_painted(seat, terminal)


async def test_a_view_that_changes_on_both_sides_of_a_layout_is_not_cut(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(question("q", "1")))) as seat:
        view = seat.app.screen.query_one("#text")
        view.show([paragraph("one\ntwo")])
        view.parent._clear_arrangement_cache()  # as a change to a neighbour would
        seat.app.screen._refresh_layout()
        view.show([paragraph("one\ntwo\nthree\nfour")])
        await seat.settle()
        assert "four" in seat.text
