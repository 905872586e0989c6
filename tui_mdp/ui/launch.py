"""Runs the app on a real terminal, and sees that it ends decently whatever happens."""

from __future__ import annotations

import gc
import io
import os
import select
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rich.console import Console
from textual.filter import LineFilter
from textual.screen import Screen

from tui_mdp.errors import TutorError
from tui_mdp.text.ascii import asks_for_ascii
from tui_mdp.tutor.tutor import Tutor
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.look import AsciiOnly
from tui_mdp.ui.palette import Depth, palette

if TYPE_CHECKING:
    from tui_mdp.tutor.run import Run

_DEPTHS: dict[str | None, Depth] = {"256": 256, "standard": 16, "windows": 16}
_SOON_NEEDED = ("numpy", "pydantic.main", "tui_mdp.course.lesson", "tui_mdp.ui.screens.ending")
_BREATH = 0.05  # seconds
_YOUNG = 2000  # new objects between collections, which then take well under a millisecond


class TerminalApp(TutorApp):
    """In the colours that its terminal has, and quick to answer once it has been drawn."""

    def on_ready(self) -> None:
        self._load(_SOON_NEEDED)

    def _load(self, modules: Sequence[str]) -> None:
        """While the learner reads, and one at a time, so that keys are answered in between."""
        gc.freeze()  # what is loaded stays, so no collection need pause to go through it

        def load_first() -> None:
            import_module(modules[0])
            self._load(modules[1:])

        if modules:
            self.set_timer(_BREATH, load_first)
        else:
            gc.set_threshold(_YOUNG)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        depth = 0 if self.no_color else _DEPTHS.get(self.console.color_system)
        if depth is None:
            return filters
        return [palette(self.theme, depth), *(f for f in filters if isinstance(f, AsciiOnly))]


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
    app = TerminalApp(tutor, screen, ascii_only=ascii_only, remote=remote)
    # Textual would print a crash with its local variables, the key among them.
    app.error_console = Console(file=(report := io.StringIO()), width=100)
    if sys.platform != "win32":
        threading.Thread(target=_exit_on_hang_up, daemon=True).start()
    app.run()
    tutor.store.close()
    if app.return_code and remote:
        raise RuntimeError(report.getvalue())  # for the server's log
    if app.return_code:
        log, where = tutor.catalogue.home / "crash.log", ""
        with suppress(OSError):
            log.write_text(report.getvalue(), "utf-8")
            where = f" The details are in {log}."
        raise TutorError(f"Sorry, the tutor met a fault of its own. Your answers are saved.{where}")


def _exit_on_hang_up() -> None:
    """Textual spins when its terminal goes without a signal. Every answer is already saved."""
    poller = select.poll()
    poller.register(0, select.POLLHUP)
    if any(events & select.POLLHUP for _, events in poller.poll()):
        os._exit(1)
