"""An offer of a run to start, as menus and line mode list it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tui_mdp.content.blocks import Line
from tui_mdp.immutable import immutable

if TYPE_CHECKING:
    from tui_mdp.tutor.runs.run import Run


@immutable
class RunOffer:
    """An offer of a run to start: its label in a menu, and the function that starts it."""

    label: str
    start: Callable[[], Run]
    group: str = ""  # the heading that it is listed under
    note: Line = ()  # for the end of its row, in a view that has room
