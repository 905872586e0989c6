"""Hands keys, pastes and clicks to the app one at a time, each when the last has had its effect.

Left to Textual, a key goes to whichever widget has the focus as it arrives, though the keys before
it are still on their way and may be about to change the screen.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode


class InputQueue:
    """The input events that wait for the app, in the order in which they came."""

    def __init__(self, app: App[Any], handle: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._handle = app, handle
        self._waiting: deque[events.Event] = deque()

    def __len__(self) -> int:
        """The number of events that the app has not been given yet."""
        return len(self._waiting)

    def put(self, event: events.Event) -> None:
        """Add an event, to be handled when all before it have been."""
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self._app.run_worker(self._deliver_all, group="input")  # type: ignore[arg-type]

    async def _deliver_all(self) -> None:
        while self._waiting:
            event = self._waiting[0]
            if not isinstance(event, events.MouseMove):
                await self._until_quiet()
                # Text does not depend on the layout, so fast typing is painted once.
                if not (isinstance(event, events.Key) and event.is_printable):
                    await _wait_for(self._app.screen, after_refresh=True)
                    await self._until_quiet()
            if not self._app.screen.is_attached:  # the app is closing
                return
            self._app.call_later(partial(self._handle, event))
            self._waiting.popleft()

    async def _until_quiet(self) -> None:
        """Wait until every screen is mounted and has dealt with all its messages."""
        app = self._app
        busy: list[DOMNode] = [app]  # it passes on the event before
        while True:
            screen = app.screen
            # These three may be in the middle of a handler, with nothing in their queues.
            for node in (*busy, app.focused, screen, app):
                if node is not None:
                    await _wait_for(node)
            nodes = app.walk_children(DOMNode, with_self=True)
            busy = [node for node in (*nodes, *app.screen_stack) if node.message_queue_size]
            if not busy and screen is app.screen:
                return


def _resolve(future: asyncio.Future[None]) -> None:
    """Resolve a future. Textual inspects each callback, which is slow for a built-in method."""
    future.set_result(None)


async def _wait_for(node: DOMNode, after_refresh: bool = False) -> None:
    """Wait until a node has dealt with the messages that it has now, or has been removed."""
    reached: asyncio.Future[None] = asyncio.Future()
    call = node.call_after_refresh if after_refresh else node.call_later
    if not call(_resolve, reached):
        return
    if isinstance(node, App):  # when it ends, it cancels the worker that waits here
        await asyncio.wait([reached])
    else:
        await asyncio.wait([reached, node.task], return_when=asyncio.FIRST_COMPLETED)
