"""The layout of blocks, with the latest results kept.

A page's text and panels are measured and then drawn, and again at every answer.
"""

from collections import deque

from tui_mdp.content.blocks import Blocks, Line
from tui_mdp.render.terminal.layout import layout

_Request = tuple[int, int | None, Blocks]
_KEPT = 48
_recent: deque[tuple[_Request, list[Line]]] = deque(maxlen=_KEPT)  # blocks cannot be hashed


def recent_layout(blocks: Blocks, width: int, height: int | None = None) -> list[Line]:
    """Return what `layout` does. The caller must not change the list."""
    request = (width, height, tuple(blocks))
    entry = next((entry for entry in _recent if entry[0] == request), None)
    if entry:
        _recent.remove(entry)
    else:
        entry = (request, layout(blocks, width, height))
    _recent.appendleft(entry)
    return entry[1]
