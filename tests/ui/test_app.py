"""Home, the keys, the mouse and the window, as a learner meets them."""

from dataclasses import replace

import pytest

from tests.learner import CHAIN, MACHINE, new_tutor, question, wrong_answer
from tests.ui.seat import seated
from tui_mdp.expr.tree import TextSpan

VALUE = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")
CHOICES = """[[pages]]
id = "c"
ask = "Which are even? V[s] [/"
shuffle = false
choices = [{ text = "two", right = true }, { text = "three" }, { text = "four", right = true }]
"""


async def test_a_newcomer_starts_with_enter_and_later_continues(tutor):
    async with seated(tutor) as seat:
        assert "▸ Start here" in seat.text and "│ What is an MDP?" in seat.text
        await seat.press("enter", ">", ">")
        page = seat.text
        await seat.press("ctrl+c")
    async with seated(new_tutor()) as seat:
        assert "▸ Continue" in seat.text and "3 of 22" in seat.text
        await seat.press("enter")
        assert seat.text == page


async def test_a_broken_lesson_says_why_and_the_others_open(tutor, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "bad.toml").write_text('title = "Bad"\nsummary = oops\n')
    async with seated(tutor, size=(140, 40)) as seat:
        await seat.click("bad.toml")
        # The path may wrap anywhere within the dialog's border.
        inside = (row.split("│")[1].strip() for row in seat.rows if row.count("│") == 2)
        assert "bad.toml:2:" in "".join(inside)
        await seat.press("escape")
        await seat.click("Grid worlds")
        assert seat.rows[0].startswith(" Grid worlds")


async def test_a_model_with_no_pages_opens_in_the_sandbox(tutor, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "homework.toml").write_text(MACHINE)
    async with seated(tutor) as seat:
        await seat.press("end")
        await seat.click("homework")
        assert "Sandbox homework" in seat.text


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


async def test_the_cursor_spells_out_any_cell_of_a_grid(tutor):
    async with seated(tutor, tutor.step("grid-worlds")) as seat:
        await seat.press("ctrl+o", "enter", "enter", "enter", "enter")
        assert "Sweep 1 is complete" in seat.text
        await seat.click("S •")
        assert "V₁(1,1) =" in seat.text
        await seat.press("up", "right")  # over the wall
        assert "V₁(3,2) =" in seat.text


async def test_a_walk_begins_again_from_another_policy(tutor):
    async with seated(tutor, tutor.step("policy-iteration")) as seat:
        await seat.press("ctrl+r", "space", "enter")
        assert "▸1 ⎡ 1/4 3/4 ⎤" in seat.text
        await seat.press("ctrl+d")
        assert "▸a₂ │ 0.5 │ 1/4 → 1 │ 3/4 → 2" in seat.text and "^d Picture" in seat.text


async def test_a_quiz_is_set_up_scored_and_retried(tutor):
    async with seated(tutor) as seat:
        await seat.press("down", "down", "z", "down", "left", "enter")
        assert "Quiz: Returns and discounting" in seat.text
        await seat.press(">")
        assert [part async for part in seat.play()]
        assert "4 of 5 right" in seat.text
        await seat.click("Retry the ones I missed (1)")
        assert "The ones you missed" in seat.text


async def test_an_exam_says_nothing_until_it_is_handed_in(tutor, lesson_file):
    async with seated(tutor, tutor.quiz([lesson_file(CHAIN)], exam=True)) as seat:
        await seat.answer("20; 30")
        await seat.press("?", "?", "?")
        assert "✗" not in seat.text and "24.09" not in seat.text and "23.41" not in seat.text
        await seat.answer("25.25")
        await seat.press("ctrl+o")
        assert "1 question still to answer" in seat.text
        await seat.click("Hand in")
        assert "1 out of 3" in seat.text
        read = ""
        while "More ▼" in seat.text:
            await seat.press("pagedown")
            read += seat.text
        assert "follows correctly from your own earlier answer" in read


async def test_progress_offers_practice_on_a_frequent_mistake(tutor):
    run = tutor.learn("policy-iteration")
    run.go_to([item.page for item in run.plan.items].index("by-hand"))
    while not run.turn.is_asking:
        run.proceed()
    run.submit("3 + 1/4 v1 + 3/4 v2")
    async with seated(tutor) as seat:
        await seat.press("p")
        await seat.click("Practise: you leave out the discount (1×)")
        assert "● Policy" in seat.text


async def test_help_lists_the_keys_that_work_here(tutor):
    async with seated(tutor, tutor.step("policy-iteration")) as seat:
        await seat.press("f1")
        assert "^r Begin again from another policy" in seat.text and "Quiz" not in seat.text
        await seat.press("f1", "ctrl+g")
        assert "Sutton and Barto" in seat.text


async def test_the_theme_is_remembered(tutor):
    async with seated(tutor) as seat:
        assert seat.app.current_theme.dark
        await seat.press("ctrl+t")
    async with seated(new_tutor()) as seat:
        assert seat.app.screen.styles.background.brightness > 0.9


async def test_a_small_window_gets_a_message_and_keeps_the_typing(tutor, lesson_file):
    async with seated(tutor, tutor.learn(lesson_file(VALUE))) as seat:
        await seat.press(*"23.")
        await seat.pilot.resize_terminal(40, 10)
        await seat.settle()
        assert "40×10, which is too small" in seat.text
        await seat.pilot.resize_terminal(140, 40)
        await seat.press(*"41", "enter")
        assert "✓ Right" in seat.text and "too small" not in seat.text


async def test_trouble_with_saving_is_on_every_screen(home):
    home.write_text("a file is in the way")
    async with seated(new_tutor()) as seat:
        assert "Progress is not being saved" in seat.text
        await seat.press("enter")
        assert "Progress is not being saved" in seat.text


TRUTH = """[[pages]]
id = "t"
ask = "Is it so?"
shuffle = false
choices = [{ text = "true" }, { text = "false", right = true }, { text = "bad question" }]
"""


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


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_every_panel_of_a_walk_is_in_view(tutor, size):
    async with seated(tutor, tutor.step("policy-iteration"), size) as seat:
        assert "─ Model" in seat.text and "─ So far" in seat.text and "More ▼" not in seat.text


async def test_a_wide_window_lists_the_pages_and_a_click_goes_to_one(tutor, lesson_file):
    pages = question("one", "1") + question("two", "2") + question("three", "3")
    async with seated(tutor, tutor.learn(lesson_file(pages)), (140, 40)) as seat:
        await seat.answer("1")
        await seat.click("Question 3")
        assert "Find three." in seat.text and "● Question 1" in seat.text
        assert "●·◉ 3/3" in seat.text


async def test_the_palette_reaches_a_lesson_and_a_page_at_full_speed(tutor):
    async with seated(tutor) as seat:
        await seat.burst("ctrl+p", *"grid w", "enter", "ctrl+p", *"recap", "enter")
        assert seat.rows[0].startswith(" Grid worlds") and "Recap" in seat.rows[1]
        await seat.burst("ctrl+p", *"your progress", "enter")
        assert "Mastery counts" in seat.text
        await seat.press("escape")
        assert "▸ Continue" in seat.text


async def test_the_palette_takes_no_title_for_markup_and_offers_no_screenshot(tutor, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "odd.toml").write_text('title = "V[s] [/"\n' + question("q", "1"))
    async with seated(tutor) as seat:
        await seat.burst("ctrl+p", *"v[s")
        assert "Lesson: V[s] [/" in seat.text
        await seat.burst("ctrl+u", *"screenshot")
        assert "Screenshot" not in seat.text and "Lesson:" not in seat.text


async def test_home_previews_the_marked_lesson_and_keeps_outcomes_apart(tutor):
    run = tutor.learn("policy-value")
    for errs in (False, True):
        while not run.turn.is_asking:
            run.proceed()
        if errs:
            run.submit(wrong_answer(run.turn.cell.part))
        while run.turn.is_asking:
            run.submit(run.turn.cell.part.answer)
    async with seated(tutor, size=(140, 40)) as seat:
        assert "How good is a policy? ●◐··" in seat.text
        await seat.press("down")
        assert "▸ 3 How good" in seat.text and "SKILLS" in seat.text and "builds on 1" in seat.text
        await seat.press("home")
        assert "▸ Continue" in seat.text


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
