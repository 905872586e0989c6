"""The seat waits for all that a key sets off, however slowly the app gets through it."""

import asyncio

import pytest
from textual.widgets import Static

from tests.ui.seat import Seat
from tui_mdp.ui.ordered_app import OrderedApp


class Slow(Static, can_focus=True):
    async def on_key(self):
        await asyncio.sleep(0.02)
        self.call_after_refresh(self.update, "done")


class SlowApp(OrderedApp):
    """It takes so many turns of the event loop to notice that it has input."""

    def __init__(self, turns):
        super().__init__()
        deliver_all = self.input_queue._deliver_all

        async def late():
            for _ in range(turns):
                await asyncio.sleep(0)
            await deliver_all()

        self.input_queue._deliver_all = late

    def compose(self):
        yield Slow("waiting")


@pytest.mark.parametrize("turns", [0, 100])
async def test_a_key_has_had_its_whole_effect_when_press_returns(turns):
    async with SlowApp(turns).run_test() as pilot:
        await (seat := Seat(pilot)).settle()
        for key in ("x", "enter") * 3:
            pilot.app.query_one(Slow).update("waiting")
            await seat.press(key)
            assert seat.text == "done"
