"""Textual's driver for Linux and macOS, made to survive any input and to end cleanly."""

import asyncio
import os
import select
import signal
import threading
from contextlib import suppress
from typing import Any, cast

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui_mdp.ui.input_reader import InputReader
from tui_mdp.ui.navigator import Navigator
from tui_mdp.ui.trimming import TRIMMER

_IDLE_POLL = 2.0  # seconds between looks at whether the app is closing, should it not say so
_CLOSING_WAIT = 0.5  # seconds
_CHUNK = 2**16


class TerminalDriver(LinuxDriver):
    """A driver that reads input through `InputReader`, and closes the app on a signal."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._link, self._app_loop = cast(Navigator, app).link, asyncio.get_running_loop()
        self._told_to_close, self._tell_to_close = os.pipe()
        self._link.write, loop = self.write, self._app_loop

        def stop(number: int, _frame: object) -> None:
            """Close the app, which restores the terminal. A second signal kills at once."""
            signal.signal(number, signal.SIG_DFL)
            if loop.is_running():
                loop.call_soon_threadsafe(lambda: app.exit(return_code=-number))
            else:
                signal.raise_signal(number)

        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, stop)
        threading.Thread(target=self._exit_on_hang_up, daemon=True).start()

    def write(self, data: str) -> None:
        super().write(TRIMMER.trimmed(data))

    def disable_input(self) -> None:
        """Stop reading. The thread that reads is woken for this, so that it need not poll."""
        os.write(self._tell_to_close, b"!")
        super().disable_input()

    def run_input_thread(self) -> None:
        reader, watched = InputReader(), [self.fileno, self._told_to_close]
        while not self.exit_event.is_set():
            ready = select.select(watched, [], [], reader.patience or _IDLE_POLL)[0]
            if self._told_to_close in ready:
                os.read(self._told_to_close, _CHUNK)
                self.exit_event.wait(_CLOSING_WAIT)
                continue
            if not ready:
                messages = reader.give_up()
            elif data := self._read():
                messages = reader.feed(data)
            else:
                return
            for message in messages:
                if isinstance(message, events.CursorPosition):
                    self._app_loop.call_soon_threadsafe(self._link.answered)
                else:
                    self.process_message(message)

    def _read(self) -> bytes:
        """The bytes that are waiting, or none if the terminal has gone."""
        with suppress(OSError):
            return os.read(self.fileno, _CHUNK)
        return b""

    def _exit_on_hang_up(self) -> None:
        """End the process when its terminal goes. Every answer is already saved."""
        poller = select.poll()
        poller.register(self.fileno, select.POLLHUP)
        if any(events & select.POLLHUP for _, events in poller.poll()):
            os._exit(1)
