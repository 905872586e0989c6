"""What stays in view on a page, in small and middling windows."""

from tests.learner import BUNDLED, MACHINE, play, question, walk
from tests.ui.seat import seated


def opened_at(tutor, lesson, page):
    run = tutor.learn(next(str(path) for path in BUNDLED if lesson in str(path)))
    return run.go_to([item.page for item in run.plan.items].index(page))


async def test_the_question_stays_in_view_above_its_verdict(tutor):
    async with seated(tutor, opened_at(tutor, "value-iteration", "second-sweep")) as seat:
        await seat.answer("98765")
        await seat.answer("98764")
        await seat.answer("98763")
        assert "More ▼" in seat.text
        assert "What is V₂(cool)?" in seat.text and "▸ V₂(cool) =" in seat.text


async def test_a_wide_diagram_stands_above_the_text_rather_than_squeeze_it(tutor):
    run = opened_at(tutor, "what-is-an-mdp", "read-probability")
    async with seated(tutor, run, (110, 30)) as seat:
        assert any("The lake is low and you let it rest. What is the" in row for row in seat.rows)


async def test_spare_rows_beside_the_text_show_the_backup(tutor):
    run = opened_at(tutor, "value-iteration", "second-sweep")
    async with seated(tutor, run, (132, 32)) as seat:
        assert "One step ahead" in seat.text


async def test_a_long_calculation_stands_in_its_cell_as_its_value(tutor, lesson_file):
    run = tutor.learn(lesson_file(MACHINE + question("values", "V(policy=mu0)")))
    async with seated(tutor, run) as seat:
        await seat.answer("5 + 0.8(0.6*5 + 0.4*10)")
        assert "= 10.6 ✗" in seat.text


async def test_the_preview_lists_the_pages_where_the_diagram_does_not_fit(tutor):
    async with seated(tutor, size=(110, 30)) as seat:
        await seat.press(*["down"] * 7)
        await seat.app.workers.wait_for_complete()
        await seat.settle()
        assert "A racing car" in seat.text and "leads to" not in seat.text


async def test_a_walk_ends_with_its_steps_where_there_is_room(tutor, lesson_file):
    run = tutor.step(lesson_file(MACHINE + walk("policy_iteration(mu0)")))
    play(run)
    async with seated(tutor, run, (140, 40)) as seat:
        assert "The steps" in seat.text and "265/11" in seat.text


async def test_enter_says_whether_it_will_scroll_or_go_on(tutor):
    async with seated(tutor, opened_at(tutor, "value-iteration", "in-place")) as seat:
        turn = seat.app.screen.run.turn
        await seat.answer("; ".join(cell.part.answer for cell in turn.cells))
        assert "enter Read on" in seat.text
        while "enter Read on" in seat.text:
            await seat.press("enter")
        assert "enter Go on" in seat.text and seat.app.screen.run.turn is turn


async def test_the_q_values_stay_in_view_after_two_wrong_actions(tutor):
    run = opened_at(tutor, "policy-iteration", "by-hand")
    play(run, until=lambda run: bool(run.turn.cells and run.turn.cell.part.label == "μ¹(1)"))
    async with seated(tutor, run) as seat:
        await seat.answer("a1; a2")
        assert "Q(1, a)" in seat.text and "25.91, is not the lowest cost" in seat.text
