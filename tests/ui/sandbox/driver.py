"""Drives the app in the sandbox, waiting for its solver after each key."""

from contextlib import asynccontextmanager

from tests.sandbox.editing import opened
from tests.ui.seat import Seat
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.sandbox.screen import SandboxScreen


class SandboxDriver(Seat):
    waits = True

    async def settle(self):
        """Until no solve is in hand: what one shows can set off another."""
        await super().settle()
        while True:
            while self._is_solving:
                await self.pilot.pause(0.001)
            await super().settle()
            if not self._is_solving:
                return

    @property
    def _is_solving(self):
        return self.waits and not all(worker.is_finished for worker in self.app.workers)

    async def enter(self, key, text):
        await self.press(key)
        await self.answer(text)


@asynccontextmanager
async def at_sandbox(tutor, name=None, size=(80, 24), remote=False):
    """With no name, it starts at home."""
    screen = name and SandboxScreen(opened(name).draft, tutor.catalogue)
    async with TutorApp(tutor, screen, remote=remote).run_test(size=size) as pilot:
        driver = SandboxDriver(pilot)
        await driver.settle()
        yield driver
