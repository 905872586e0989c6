"""Picking options by letter, words, arrows or mouse."""

import pytest

from tests.ui.seat import seated

CHOICES = """[[pages]]
id = "c"
ask = "Which are even? V[s] [/"
shuffle = false
choices = [{ text = "two", right = true }, { text = "three" }, { text = "four", right = true }]
"""
TRUTH = """[[pages]]
id = "t"
ask = "Is it so?"
shuffle = false
choices = [{ text = "true" }, { text = "false", right = true }, { text = "bad question" }]
"""


@pytest.mark.parametrize("keys", [[*"a c"], ["space", "down", "down", "space"], []])
async def test_choices_by_letter_arrow_or_mouse(tutor, lesson_file, keys):
    async with seated(tutor, tutor.learn(lesson_file(CHOICES))) as seat:
        assert "V[s] [/" in seat.text
        await seat.press(*keys)
        for words in () if keys else ("two", "four"):
            await seat.click(words)
        await seat.click("enter Check")
        assert "✓ Right" in seat.text


async def test_letters_typed_after_a_wrong_try_are_the_whole_answer(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(CHOICES))) as seat:
        await seat.press(*"a b", "enter")
        assert "Try again (not A B)" in seat.text
        await seat.press(*"a c", "enter")
        assert "✓ Right" in seat.text


async def test_an_exam_does_not_pass_over_an_answer_that_it_cannot_read(tutor, lesson_file):
    async with seated(tutor, tutor.quiz([lesson_file(CHOICES)], exam=True)) as seat:
        await seat.press("5", "enter")
        assert "Answer with every letter" in seat.text
        await seat.press("ctrl+o")
        assert "1. UNCLEAR" in seat.text
        await seat.press("end", "enter")
        assert "0 out of 1" in seat.text


@pytest.mark.parametrize("keys", [[*"false"], [*"ab"], ["down", "down"], ["up", "b"]])
async def test_one_option_by_its_words_its_letter_or_the_arrows(tutor, lesson_file, keys):
    async with seated(tutor, tutor.learn(lesson_file(TRUTH))) as seat:
        await seat.burst(*keys)
        assert "○ A true" in seat.text and "● B false" in seat.text
        await seat.press("enter")
        assert "✓ Right" in seat.text


async def test_an_options_words_may_begin_with_two_letters_of_options(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(TRUTH))) as seat:
        await seat.burst(*"bad question")
        assert "● C bad question" in seat.text
