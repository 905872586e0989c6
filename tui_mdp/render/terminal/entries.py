"""Short items side by side, which wrap between one another and not within."""

from tui_mdp.content.blocks import Entries, Line, line
from tui_mdp.render.signs import entry_lines
from tui_mdp.render.terminal.spans import gap


def entries_line(entries: Entries, between: int) -> Line:
    """The entries on one line, `between` cells apart, with no space to break at inside one."""
    items = map(_unbreakable, entry_lines(entries))
    return line(*(gap(between) + item for item in items))[1:]


def _unbreakable(spans: Line) -> Line:
    """The line with no space to break at."""
    return tuple(span._replace(text=span.text.replace(" ", "\xa0")) for span in spans)
