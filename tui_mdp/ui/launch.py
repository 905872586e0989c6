"""Runs the app on a real terminal, and sees that it ends decently whatever happens."""

from __future__ import annotations

import asyncio
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from textual import events
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.ascii import asks_for_ascii
from tui_mdp.startup import collect_garbage, has_garbage, import_between_keys
from tui_mdp.tutor.runs.tutor import Tutor
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.colour_depth import Depth, depth_filter
from tui_mdp.ui.look import AsciiOnly
from tui_mdp.ui.trimming import TRIMMER

if TYPE_CHECKING:
    from tui_mdp.tutor.runs.run import Run

_AFTER_FRAME = 0.04  # seconds, by when any frame that follows from the same key has gone out
_DEPTHS: dict[str | None, Depth] = {"256": 256, "standard": 16, "windows": 16}


class TerminalApp(TutorApp):
    """The app on a real terminal, with our driver and the colours that the terminal has."""

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui_mdp.ui.driver import TerminalDriver

        return TerminalDriver

    def panic(self, *renderables: RenderableType) -> None:
        """End as a crash, where Textual would leave the return code at 0."""
        super().panic(*renderables)
        self.exit(return_code=1)

    def on_resize(self, event: events.Resize) -> None:
        TRIMMER.forget(event.size)

    def on_ready(self) -> None:
        import_between_keys(self.set_timer)

    def post_display_hook(self) -> None:
        """Collect garbage just after a frame. Each row that Textual draws leaves some."""
        super().post_display_hook()
        if has_garbage():
            asyncio.get_running_loop().call_later(_AFTER_FRAME, collect_garbage)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        depth = 0 if self.no_color else _DEPTHS.get(self.console.color_system)
        if depth is None:
            return filters
        return [depth_filter(self.theme, depth), *(f for f in filters if isinstance(f, AsciiOnly))]


def launch(
    tutor: Tutor,
    run: Run | None = None,
    *,
    screen: Screen[Any] | None = None,
    ascii_only: bool = False,
    remote: bool = False,
) -> None:
    """Open a run, another screen, or home."""
    if run:
        from tui_mdp.ui.screens.ending import screen_for

        screen = screen_for(run)
    ascii_only = ascii_only or asks_for_ascii(os.environ)
    for name in ("COLUMNS", "LINES"):  # they may be stale, and would overrule the window's size
        os.environ.pop(name, None)
    app = TerminalApp(tutor, screen, ascii_only=ascii_only, remote=remote)
    # Textual would print a crash with its local variables, the key among them.
    app.error_console = Console(file=(report := io.StringIO()), width=100)
    app.run()
    tutor.store.close()
    status = app.return_code or 0
    if status < 0:  # a signal closed the app, and whoever sent it expects to see that
        signal.raise_signal(-status)
    crashed = bool(status or report.getvalue())  # quitting just after a crash resets the status
    if crashed and remote:
        raise RuntimeError(report.getvalue())  # for the server's log
    if crashed:
        log, where = tutor.catalogue.home / "crash.log", ""
        with suppress(OSError):
            log.write_text(report.getvalue(), "utf-8")
            where = f" The details are in {log}."
        raise TutorError(f"Sorry, the tutor met a fault of its own. Your answers are saved.{where}")
