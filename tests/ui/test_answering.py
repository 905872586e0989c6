"""The answer box: typing, tries, steps, and where the verdict stands."""

from dataclasses import replace

import pytest

from tests.learner import MACHINE, question
from tests.ui.seat import seated
from tui_mdp.expr.tree import TextSpan

VALUE = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")


async def test_the_box_calculates_and_an_unreadable_answer_costs_nothing(tutor, lesson_file):
    run = tutor.learn(lesson_file(VALUE))
    async with seated(tutor, run) as seat:
        await seat.press(*"1/8")
        assert "= 0.125" in seat.text
        await seat.answer("1,234")
        assert "↻" in seat.text and "23.41" not in seat.text
        await seat.answer("0.5 + 0.9(1/4*24.09 + 3/4*25.91)")
        assert "✓ Right. Q(1,a₂) = 515/22 ≈ 23.41" in seat.text and run.turn.score


async def test_the_key_is_kept_back_until_the_second_wrong_try(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(VALUE))) as seat:
        await seat.answer("25.95")
        assert "leave out the discount" in seat.text and "23.41" not in seat.text
        await seat.press("7", "enter")  # typing replaces a lone wrong figure
        assert "How did you get 7?" in seat.text and "23.41" not in seat.text
        await seat.answer("8")
        assert "515/22 ≈ 23.41" in seat.text


async def test_no_stray_key_shows_the_answer_or_loses_typing(tutor, lesson_file):
    run = tutor.learn(lesson_file(VALUE + question("next", "1")))
    async with seated(tutor, run) as seat:
        await seat.press(*"0.5+", "?", "pagedown", "pageup", "up", "tab", "f1", "escape", ">", "<")
        assert "Q(1,a₂)" in seat.text and "│ 0.5+ " in seat.text and "23.41" not in seat.text


async def test_steps_keep_the_question_and_earlier_results_in_view(tutor, lesson_file):
    lesson = lesson_file(MACHINE + question("q", "best(1, policy=mu0)"))
    async with seated(tutor, tutor.learn(lesson)) as seat:
        await seat.press("ctrl+s")
        await seat.answer("24.09")
        await seat.press("enter")
        assert "Find q. Q(1,a₁) = 265/11 ≈ 24.09 Step 2 of 2." in seat.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_box_follows_its_question_and_the_verdict_the_box(tutor, lesson_file, size):
    async with seated(tutor, tutor.learn(lesson_file(VALUE)), size) as seat:

        def row_of(words):
            return next(y for y, row in enumerate(seat.rows) if words in row)

        model, box = row_of("─ Model"), row_of("╭─ Q(1,a₂)")
        assert 0 < box - row_of("Find q.") <= 2
        await seat.answer("25.95")
        assert row_of("✗ Not right") == box + 3
        assert (row_of("─ Model"), row_of("╭─ Q(1,a₂)")) == (model, box)


async def test_what_a_verdict_marks_is_marked_in_the_learners_own_typing(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(VALUE))) as seat:

        def marked():
            strips = seat.app.screen._compositor.render_strips()
            row = next(strip for strip in strips if "│ 0.5 + " in strip.text)
            return "".join(segment.text for segment in row if segment.style.reverse)

        typed = "0.5 + 0.7(1/4*24.09 + 3/4*25.91)"
        await seat.answer(typed)
        turn = seat.app.screen.run.turn
        turn.verdict = replace(turn.verdict, typed=typed, marked=[TextSpan(6, 9)])
        await seat.press("f1", "escape")
        assert marked() == "0.7"
        await seat.press("backspace")
        assert marked() == ""
