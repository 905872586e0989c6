"""A table asks for one precision, and an answer given to it is right."""

import pytest

from tests.learner import play, question
from tui_mdp.content.numbers import format_fixed
from tui_mdp.tutor.cards.library import lesson_at
from tui_mdp.tutor.cards.pages import page_card


def parts(lesson_file, answer, more=""):
    return page_card(lesson_at(lesson_file(question("q", answer, more))).page("q")).parts


@pytest.mark.parametrize(
    ("answer", "places"),
    [
        ("[7/12, 2/45]", 3),
        ("[37/7, 5/7]", 2),
        ("[0, 5/7]", 3),
        ("[37/7, 1/700]", 4),
        ("[2/45, 1/45]", 4),
    ],
)
def test_every_cell_asks_for_the_same_decimals_and_takes_them(lesson_file, answer, places):
    for part in parts(lesson_file, answer):
        assert f"to {places} decimals" in part.guide
        assert part.judge(format_fixed(part.key.value, places)).kind == "right"


def test_a_small_cell_keeps_two_digits_and_a_large_one_needs_no_more_than_alone(lesson_file):
    large, small = parts(lesson_file, "[37/7, 1/700]")
    assert large.judge("5.29").kind == "right"
    assert small.judge("0.001").kind != "right" != small.judge("0").kind


def test_the_authors_decimals_stand(lesson_file):
    assert all("5 decimals" in p.guide for p in parts(lesson_file, "[7, 1/70]", "decimals = 5"))


def test_a_step_of_a_walk_has_one_precision_too(tutor):
    run = tutor.learn("beliefs")
    for step, answer in (("2/weigh", ".584;.044"), ("2/normalise", ".929;.071")):
        play(run, until=lambda run, step=step: run.turn.card.step == step)
        assert run.submit(answer).kind == "right" and run.turn.is_over
