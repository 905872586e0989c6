import pytest

from tests.learner import CHAIN, question
from tests.ui.seat import seated


async def test_enter_twice_spends_one_try(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(question("q", "6 * 7")))) as seat:
        await seat.answer("5")
        await seat.press("enter", "enter")
        assert "tried that already" in seat.text and "42" not in seat.text


async def test_enter_twice_on_the_last_question_does_not_hand_in(tutor, lesson_file):
    async with seated(tutor, tutor.quiz([lesson_file(question("q", "6 * 7"))], exam=True)) as seat:
        await seat.answer("42")
        await seat.press("enter")
        assert "Every question has an answer" in seat.text
        await seat.press("up", "enter")
        assert "1 out of 1" in seat.text


async def test_a_paper_outlasts_a_stray_enter_and_opens_from_home(tutor, lesson_file, clock):
    async with seated(tutor, tutor.quiz([lesson_file(CHAIN)], exam=True, minutes=1)) as seat:
        await seat.answer("24.09; 25.91")
        clock.now += 61
        await seat.press("enter", "enter", "enter")
        assert "Time is up. 1 out of 3" in seat.text
        await seat.press("escape", "end")
        assert "Your exams and papers (1)" in seat.text
        await seat.press("enter")
        await seat.click("1 out of 3")
        assert "Marked paper" in seat.text and "2 – blank Find q." in seat.text


async def test_the_overview_has_the_answers_and_the_clock(tutor, lesson_file, clock):
    exam = tutor.quiz([lesson_file(CHAIN)], exam=True, minutes=5)
    async with seated(tutor, exam, (140, 40)) as seat:
        await seat.answer("24.09")
        await seat.press("ctrl+o")
        assert "5 min left" in seat.text and "1. PARTLY" in seat.text and ": 24.09" in seat.text
        clock.now += 301
        seat.app.screen.check_clock()
        await seat.settle()
        assert "Time is up." in seat.text and "Marked paper" in seat.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_long_paper_scrolls_by_keyboard_above_a_long_menu(tutor, lesson_file, size):
    pages = (
        f'[[pages]]\nid = "r{n}"\ntitle = "Reading {n}"\ntext = "Read."\n' + question(f"q{n}", n)
        for n in range(101, 115)
    )
    exam = tutor.quiz([lesson_file("".join(pages))], most=14, exam=True)
    async with seated(tutor, exam.hand_in(), size) as seat:
        assert "More ▼" in seat.text and "Question 14:" not in seat.text
        for _ in range(20):
            await seat.press("pagedown")
        assert "Question 14:" in seat.text
        for _ in range(20):
            await seat.press("pageup")
        assert "0 out of 14" in seat.text and "Question 14:" not in seat.text


async def test_esc_on_the_overview_goes_back_to_the_question(tutor, lesson_file):
    async with seated(tutor, exam := tutor.quiz([lesson_file(CHAIN)], exam=True)) as seat:
        await seat.press(">", "ctrl+o", "escape")
        assert exam.plan.place == 1 and seat.app.screen.part
