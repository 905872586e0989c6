"""A learner's seat at the app: keys go in, and the text of the screen comes out."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from tests.learner import wrong_answer
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.screens.ending import screen_for
from tui_mdp.ui.screens.run import RunScreen
from tui_mdp.ui.widgets.row_editor import RowEditor


class Seat:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Until nothing has been waiting twice running, since a layout can set off another.

        A key that is still in the input queue is waiting, though it is no message yet.
        """
        quiet = 0
        while quiet < 2:
            while self.app.input_queue and self.app.is_running:
                await asyncio.sleep(0.001)  # Pilot's pause sends messages, which would hold it up
            screen = self.app.screen
            await self.pilot.pause(0)  # for that screen's widgets alone, and then it paints
            is_busy = any(node.message_queue_size for node in (self.app, *screen.walk_children()))
            is_busy |= bool(screen.message_queue_size) or screen is not self.app.screen
            is_busy |= bool(self.app.input_queue) and self.app.is_running
            quiet = 0 if is_busy else quiet + 1

    def send(self, *keys):
        """With no pause, as when they come in one read. A pair of numbers is a click there."""
        names = {"?": "question_mark", "<": "less_than_sign", ">": "greater_than_sign"}
        for key in keys:
            if isinstance(key, tuple):
                for kind in (events.MouseDown, events.MouseUp):
                    self.app.post_message(kind(None, *key, 0, 0, 1, False, False, False))
            elif isinstance(key, str):
                character = key if len(key) == 1 else " " if key == "space" else None
                self.app.post_message(events.Key(names.get(key, key), character))
            else:
                self.app.post_message(key)

    async def burst(self, *keys):
        self.send(*keys)
        await self.settle()

    async def press(self, *keys):
        """Posted, since Pilot's own `press` waits for the processor to go idle after each."""
        for key in keys:
            await self.burst(key)

    async def answer(self, text):
        """Typed at full speed over whatever is in the box, with Enter hard behind."""
        if isinstance(editor := self.app.focused, RowEditor):
            rows = sum(map(editor.table.is_begun, range(len(editor.table.rows))))
            emptying = [*["up"] * rows, *["ctrl+k"] * rows]
            await self.burst(*emptying, events.Paste(text), "ctrl+s")
            return
        for key, character in [("end", None), ("ctrl+u", None), *zip(text, text, strict=True)]:
            self.app.post_message(events.Key(key, character))
        await self.press("enter")

    async def click(self, words):
        assert any(words in row for row in self.rows), "\n".join(self.rows)
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        await self.pilot.click(offset=(row.index(words), y))
        await self.settle()

    @property
    def rows(self):
        """Whatever the widgets are. Textual has no public way to read a screen as text."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return " ".join(" ".join(self.rows).split())

    async def play(self, slips=False):
        """Go through the run, and yield before each answer. `slips` gets each wrong once first."""
        for _ in range(1000):
            if not isinstance(screen := self.app.screen, RunScreen):
                return
            if part := screen.part:
                yield part
                is_marked = not screen.run.turn.card.is_prediction
                if slips and is_marked and (wrong := wrong_answer(part)):
                    await self.answer(wrong)
                    assert "✗ Not right" in self.text
                await self.answer(part.answer)
            else:
                await self.press("enter")
        raise AssertionError(f"stuck at: {self.text}")


@asynccontextmanager
async def seated(tutor, run=None, size=(80, 24), **options):
    async with TutorApp(tutor, run and screen_for(run), **options).run_test(size=size) as pilot:
        seat = Seat(pilot)
        await seat.settle()
        yield seat
