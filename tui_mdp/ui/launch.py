"""Runs the app on a real terminal, and sees that it ends decently whatever happens."""

from __future__ import annotations

import io
import os
import select
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from rich.console import Console
from textual.screen import Screen

from tui_mdp.errors import TutorError
from tui_mdp.tutor.tutor import Tutor
from tui_mdp.ui.app import TutorApp

if TYPE_CHECKING:
    from tui_mdp.tutor.run import Run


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
    app = TutorApp(tutor, screen, ascii_only=ascii_only, remote=remote)
    # Textual would print a crash with its local variables, the key among them.
    app.error_console = Console(file=(report := io.StringIO()), width=100)
    if sys.platform != "win32":
        threading.Thread(target=_exit_on_hang_up, daemon=True).start()
    app.run()
    tutor.store.close()
    if app.return_code:
        log, where = tutor.catalogue.home / "crash.log", ""
        with suppress(OSError):
            log.write_text(report.getvalue(), "utf-8")
            where = f" The details are in {log}." * (not remote)
        raise TutorError(f"Sorry, the tutor met a fault of its own. Your answers are saved.{where}")


def _exit_on_hang_up() -> None:
    """Textual spins when its terminal goes without a signal. Every answer is already saved."""
    poller = select.poll()
    poller.register(0, select.POLLHUP)
    if any(events & select.POLLHUP for _, events in poller.poll()):
        os._exit(1)
