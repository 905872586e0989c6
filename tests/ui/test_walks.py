"""A walk in the app: its panels, its cursor, and beginning again."""

import pytest

from tests.ui.seat import seated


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


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_every_panel_of_a_walk_is_in_view(tutor, size):
    async with seated(tutor, tutor.step("policy-iteration"), size) as seat:
        assert "─ Model" in seat.text and "─ So far" in seat.text and "More ▼" not in seat.text


async def test_a_walk_has_its_title_before_its_stages(tutor):
    async with seated(tutor, tutor.step("several-steps")) as seat:
        assert f"{seat.app.screen.run.turn.card.title} ● Start" in seat.text


async def test_a_short_table_is_not_stretched_down_a_tall_window(tutor):
    async with seated(tutor, tutor.step("several-steps"), (140, 40)) as seat:
        assert "╰" in seat.text and not "".join(seat.rows[30:-1]).strip()
