"""A run's pages and how each has gone: as a list, and as a row of dots. A walk's stages too."""

from collections.abc import Sequence
from functools import partial

from tui_mdp.content.blocks import Line, Span, line, paragraph
from tui_mdp.render.terminal.layout import layout
from tui_mdp.render.terminal.spans import with_hanging_indent
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.runs.contents import ContentsEntry, PageState
from tui_mdp.ui.widgets.blocks import Drawing
from tui_mdp.ui.widgets.menu import Menu, menu_row

_MOST_DOTS = 40
_DOTS = {
    PageState.UNAIDED: Span("●", "right"),
    PageState.HELPED: Span("◐", "accent"),
    PageState.SHOWN: Span("○", "cost"),
    PageState.ANSWERED: Span("●", "title"),
    PageState.READ: Span("•", "muted"),
    PageState.TO_DO: Span("·", "muted"),
}


def page_dots(entries: Sequence[ContentsEntry]) -> Line:
    """Return a dot for each page, or nothing if there is only one page or there are too many."""
    if not 1 < len(entries) <= _MOST_DOTS:
        return ()
    return line(*(Span("◉", "strong") if e.is_current else _DOTS[e.state] for e in entries))


def stage_line(card: Card) -> Line:
    """Return the stages of a walk: those done, the one in hand, and those to come."""
    spans = []
    for index, name in enumerate(card.stages):
        if index < card.stage:
            stage = Span(f"✓ {name}", "right")
        elif index == card.stage:
            stage = Span(f"● {name}", "strong accent")
        else:
            stage = Span(f"○ {name}", "muted")
        spans += [Span(" ── ", "faint"), stage]
    return tuple(spans[1:])


def contents_row(number: int, entry: ContentsEntry) -> Drawing:
    """Return a menu's row for a page: its number, its title and, in words, how it has gone."""
    title = line(Span(f"{number:>2} ", "muted"), _DOTS[entry.state], f" {entry.title}")
    state = "" if entry.state is PageState.TO_DO else entry.state.value
    return menu_row(title, line(state, style="muted"))


class ContentsList(Menu, can_focus=False):
    """The pages of a run, with the current one highlighted. A click goes to a page."""

    _entries: Sequence[ContentsEntry] = ()

    def show_entries(self, entries: Sequence[ContentsEntry]) -> None:
        """Replace the pages, if they have changed."""
        current = next((index for index, entry in enumerate(entries) if entry.is_current), None)
        if [entry[:2] for entry in entries] != [entry[:2] for entry in self._entries]:
            self.show((partial(_entry_lines, entry) for entry in entries), current)
        self._entries, self.highlighted = entries, current


def _entry_lines(entry: ContentsEntry, width: int) -> list[Line]:
    title = paragraph(entry.title, style="muted" if entry.state is PageState.TO_DO else "")
    return with_hanging_indent(line(_DOTS[entry.state], " "), layout([title], width - 3))
