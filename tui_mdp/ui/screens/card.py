"""How the card that a run is at is drawn: its header, heading, page and pictures."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from tui_mdp.content.blocks import Blocks, Line, line, unstyled
from tui_mdp.render.terminal.spans import cell_width, gap
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.run import Run
from tui_mdp.ui.live.view import LiveView
from tui_mdp.ui.screens.run_panels import card_panels
from tui_mdp.ui.screens.tutor_screen import WIDE, TutorScreen
from tui_mdp.ui.widgets.blocks import LineView, justified, shortened
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.contents import ContentsList, page_dots, stage_line
from tui_mdp.ui.widgets.page_view import PageView
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

_HEADER_GAPS = 10  # around the title and the facts, to which the page dots give way
_CONTENTS_WIDTH = 26
_HEADING_MARGIN = 2
_TITLE_GAP, _LEAST_TITLE = 3, 16  # before the stages of a walk
_WIDTH_FOR_CONTENTS = 132
_WIDTH_FOR_CONTENTS_IN_WALK = 160  # its pictures hold values too, and so are wider
_ROWS_FOR_TEXT = 14  # the rows that a long table leaves to the text beneath it


class CardScreen(TutorScreen[None]):
    """The card that a run is at. `RunScreen` adds the keys."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self._contents, self._heading = ContentsList(), LineView(id="heading")
        self._page, self._live = PageView(), LiveView(self._draw_heading)
        self._position, self._title, self._stages = "", line(), line()
        self._has_picture = self._shows_table = False
        self._available: set[Action] = set()

    def body(self) -> ComposeResult:
        self._contents.styles.width = _CONTENTS_WIDTH
        yield LeanVertical(self._contents, self._heading, self._page, self._live)

    def scroll_panes(self) -> list[ScrollPane]:
        return [pane for pane in (self._page.column, self._page.panels) if pane.display]

    def draw(self) -> None:
        run = self.run
        if run.at_end:
            return
        turn, entries = run.turn, run.contents()
        self._available, self._position = run.available(), run.position
        dots, taken = page_dots(entries), len(run.plan.title + turn.card.status + self._position)
        facts = [
            line(turn.card.status, style="muted"),
            dots if taken + len(dots) + _HEADER_GAPS <= self.app.size.width else (),
            line(self._position, style="muted"),
        ]
        right = line(*(line("  ", fact) for fact in facts if unstyled(fact)))
        self.header.show_line(line(run.plan.title, style="title"), right)

        title = turn.card.title or (entries[run.plan.place].title if len(entries) > 1 else "")
        self._title, self._stages = line(title, style="strong"), stage_line(turn.card)
        self._heading.set_class(turn.card.live is not None, "-live")
        self._live.show(turn.card.live)
        self._draw_heading()

        width, height = self.app.size
        has_contents = Action.JUMP in self._available and not turn.card.live
        least = _WIDTH_FOR_CONTENTS_IN_WALK if turn.card.stages else _WIDTH_FOR_CONTENTS
        self._contents.display = width >= least and has_contents
        if self._contents.display:
            self._contents.show_entries(entries)
            width -= _CONTENTS_WIDTH
        is_wide = self.app.size.width >= WIDE
        room = Size(width, height - (5 if is_wide else 3))  # less header, heading and footer
        table_rows = room.height - (6 if is_wide else _ROWS_FOR_TEXT)
        self._page.show(turn, Action.ANSWER in self._available, self.remarks(turn))
        panels = card_panels(run, max(table_rows, 6), is_wide, self._shows_table)
        self._has_picture = panels.has_picture
        self._page.show_panels(panels.needed, panels.extras, turn, room)
        self._heading.styles.padding = (0, _HEADING_MARGIN + self._page.indent)
        self._live.take_focus()

    def _draw_heading(self) -> None:
        right = line(self._live.status, " ", self.beside_heading())
        self._heading.show_drawing(partial(_heading_lines, self._title, self._stages, right))

    def beside_heading(self) -> Line:
        """Return what stands at the right of the card's heading."""
        return line("watching", style="accent") if self.run.watching else ()

    def remarks(self, turn: Turn) -> Blocks:
        """Return what is said after the feedback. A learner is told nothing more."""
        return []


def _heading_lines(title: Line, stages: Line, right: Line, width: int) -> list[Line]:
    """Return the title and then a walk's stages. The title gives way to them."""
    room = width - cell_width(stages) - cell_width(right) - 2 * _TITLE_GAP
    if not stages:
        left = title
    elif unstyled(title) and room >= min(cell_width(title), _LEAST_TITLE):
        left = line(shortened(title, room), gap(_TITLE_GAP), stages)
    else:
        left = stages
    return [justified(left, right, width)]
