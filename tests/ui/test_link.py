"""An exam's clock on a link that goes silent."""

import io
import sys

import pytest

from tests.learner import CHAIN, new_tutor
from tests.ui.seat import seated
from tui_mdp.plain.session import converse
from tui_mdp.ui.link import Link


@pytest.fixture
def exam(tutor, lesson_file):
    return tutor.quiz([lesson_file(CHAIN)], exam=True, minutes=1)


def let_seconds_pass(app, clock, seconds):
    for _ in range(seconds):
        app._hold_clock_if_cut_off()
        clock.now += 1


async def test_a_silent_link_stops_the_clock_until_it_answers(tutor, exam, clock):
    async with seated(tutor, exam) as seat:
        link = seat.app.link = Link(True, clock)
        link.write = lambda question: link.answered()
        let_seconds_pass(seat.app, clock, 10)
        assert exam.seconds_left == 50
        link.write = lambda question: None
        let_seconds_pass(seat.app, clock, 80)
        exam.save()
        assert (left := exam.seconds_left) >= 45 and exam.takes_answers
        link.write = lambda question: link.answered()
        let_seconds_pass(seat.app, clock, 10)
        assert exam.seconds_left == left - 9


async def test_a_terminal_that_never_answers_gets_no_extra_time(tutor, exam, clock):
    async with seated(tutor, exam) as seat:
        seat.app.link = Link(True, clock)
        let_seconds_pass(seat.app, clock, 30)
        assert exam.seconds_left == 30


def test_line_mode_charges_nothing_for_the_wait_on_a_dead_link(tutor, exam, clock, monkeypatch):
    class DeadLink(io.BytesIO):
        def readline(self, _):
            clock.now += 80
            return b""

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(DeadLink()))
    converse(tutor, exam)
    assert new_tutor(clock).interrupted().seconds_left == 60


@pytest.mark.parametrize(
    ("is_remote", "wait", "rests"), [(True, 0, False), (True, 0.05, True), (False, 0.05, False)]
)
def test_frames_give_way_on_a_busy_server(clock, monkeypatch, is_remote, wait, rests):
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    link = Link(is_remote, clock)
    link.frame_begun(lateness=wait)
    link.frame_sent()
    clock.now += 0.1
    assert link.is_behind == rests
    clock.now += 0.4
    assert not link.is_behind
