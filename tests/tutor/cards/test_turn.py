"""What an answer costs, and what a first try is told."""

import pytest

from tests.learner import CHAIN, MACHINE, new_tutor, question, said

NUMBER = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")
ACTION = MACHINE + question("pick", "best(1, policy=mu0)")


@pytest.mark.parametrize(
    ("lesson", "first", "again"),
    [(NUMBER, "1+2", " 1 + 2"), (ACTION, "a1", "A1"), (CHAIN, "1; 2", "1;2")],
    ids=["number", "action", "table"],
)
def test_an_unchanged_answer_spends_no_try(tutor, lesson_file, lesson, first, again):
    run = tutor.learn(lesson_file(lesson))
    assert run.submit(first).kind == "wrong"
    assert run.submit(again).kind == "retry" and "tried that already" in said(run.turn)
    resumed = new_tutor().interrupted()
    assert resumed.submit(first).kind == "retry"
    assert all(cell.is_open and cell.tries == 1 for cell in resumed.turn.cells)


def test_the_diagnosis_stays_on_screen(tutor, lesson_file):
    run = tutor.learn(lesson_file(NUMBER))
    for _ in range(2):
        run.submit("0.5 + 1/4 * 265/11 + 3/4 * 285/11")
        assert "This is what you get if" in said(run.turn)


def test_a_near_miss_entered_twice_is_still_free(tutor, lesson_file):
    run = tutor.learn(lesson_file(NUMBER))
    assert run.submit("23").near
    run.submit("23")
    run.submit("23.41")
    assert run.turn.score is True


def test_in_a_table_only_the_changed_cell_is_charged(tutor, lesson_file):
    run = tutor.learn(lesson_file(CHAIN))
    run.submit("1; 2")
    run.submit("3; 2")
    assert [cell.status for cell in run.turn.cells] == ["shown", "open"]


@pytest.mark.parametrize(
    ("lesson", "wrong", "right"),
    [
        (CHAIN, "25.91; 24.09", "24.09; 25.91"),
        (CHAIN, "-24.09; -25.91", "24.09; 25.91"),
        (question("q", "0.05 - 0.07", "decimals = 2"), "0.02", "-0.02"),
    ],
)
def test_a_swap_or_a_sign_is_not_handed_over_nor_right_first_time(
    tutor, lesson_file, lesson, wrong, right
):
    run = tutor.learn(lesson_file(lesson))
    assert run.submit(wrong).kind == "wrong" and "Check" in said(run.turn)
    assert not any(words in said(run.turn) for words in ("places", "size", "reverse"))
    assert run.submit(right).kind == "right" and run.turn.score is False


@pytest.mark.parametrize(
    "typed", ["V(2) 25.91; V(1) 24.09", "v2 25.91, v1 24.09", "V(2) 25 + 0.91 V(1) 265/11"]
)
def test_a_label_needs_no_equals_sign(tutor, lesson_file, typed):
    run = tutor.learn(lesson_file(CHAIN))
    assert run.submit(typed).kind == "right" and run.turn.score is True
