"""Home, quizzes, help, the palette and the window, as a learner meets them."""

from tests.learner import CHAIN, MACHINE, new_tutor, question, wrong_answer
from tests.ui.seat import seated

VALUE = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")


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
