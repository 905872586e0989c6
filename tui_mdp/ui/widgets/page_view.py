"""One card of a run: its text, the answer box, what is said about the answer, and its panels."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.prediction import is_withheld
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.live.lab import Lab
from tui_mdp.tutor.questions.forms import RowsForm
from tui_mdp.ui.widgets.answer_frame import AnswerFrame
from tui_mdp.ui.widgets.blocks import BlocksView
from tui_mdp.ui.widgets.build_frame import BuildFrame
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.panel_grid import PanelGrid
from tui_mdp.ui.widgets.recent_layouts import recent_layout
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

_MEASURE = 88  # the widest that the text gets, as in the style sheet
_TEXT_MARGIN = 4
_OPTION_MARGIN = 6
_ROWS_FOR_VERDICT = 2
_ROWS_FOR_REMARKS = 8  # panels above the text give way rather than leave them fewer
_SHORT, _ROWS_OVER_LAB = 24, 4  # a short window's rows, and the most that an explanation takes
_ROWS_TO_SPARE = 4  # with these, blank rows set the text apart


class PageView(LeanVertical):
    """A card, read from top to bottom, with its panels above or beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.panels, self.answer = PanelGrid(), AnswerFrame()
        self._text, self._verdict = BlocksView(id="text"), BlocksView(id="verdict")
        self._details = BlocksView(id="details")
        self.rows = BuildFrame()
        self.column = ScrollPane(
            self._text, self.answer, self.rows, self._verdict, self._details, id="column"
        )
        self.indent = 0  # the columns left blank before the text
        self._turn: Turn | None = None
        self._is_building = False
        self._limit: int | None = None  # on the column's rows, in place of the style sheet's
        self._said: tuple[Blocks, Blocks] = ([], [])
        self._remarks: Blocks = ()

    def compose(self) -> ComposeResult:
        yield self.panels
        yield self.column

    def show(self, turn: Turn, can_answer: bool, remarks: Blocks = ()) -> None:
        """Show a turn as it stands, and then any `remarks`. What is new is scrolled into view."""
        self._text.show([*feedback.text(turn), *feedback.stated(turn), *feedback.sheet(turn)])
        for widget in (self, self.column, self._text, self._details):
            widget.set_own_class(turn.card.live is not None, "-live")
        self._is_building = bool(turn.cells) and isinstance(turn.cell.part.form, RowsForm)
        self.set_class(self._is_building, "-building")
        if self._is_building:
            self.answer.display = False
        else:
            self.answer.show(turn, can_answer)
        self.rows.show_turn(turn, can_answer)
        verdict, details = _feedback_on(turn, can_answer)
        said = (verdict, [*details, *remarks])
        for view, blocks in zip((self._verdict, self._details), said, strict=True):
            view.display = bool(blocks)
            view.show(blocks)
        if not self._verdict.has_class(colour := _verdict_class(turn)):
            self._verdict.set_classes(colour)
        if turn is not self._turn:
            self.column.scroll_home(animate=False, immediate=True)
            self.panels.scroll_home(animate=False, immediate=True)
        is_news = turn is self._turn or bool(turn.cells or remarks)
        if is_news and said != self._said and any(said):
            self.column.scroll_with_layout(self._top_for_feedback)
        self._turn, self._said, self._remarks = turn, said, remarks

    @property
    def typed(self) -> str:
        """The answer as it stands: the rows of a model, or else the line that was typed."""
        return self.rows.table.text if self._is_building else self.answer.input.value

    def show_panels(
        self, panels: Sequence[Panel], extras: Sequence[Panel], turn: Turn, room: Size
    ) -> None:
        """Place the panels, and those extras that there is room for, by what the card asks.

        Feedback has no say, so that nothing jumps, but panels give way to remarks that they would
        crowd out. With no panels, the text is centred.
        """
        card = turn.card
        text = [*card.lead, *card.text, *feedback.sheet(turn)]
        options = [[paragraph(words)] for words in card.parts[0].options] if card.parts else []

        def rows_needed(width: int) -> int:
            width = min(width, _MEASURE) - _TEXT_MARGIN
            rows = len(recent_layout(text, width))
            rows += sum(len(recent_layout(option, width - _OPTION_MARGIN)) for option in options)
            if card.parts or card.explain or card.inspect:
                rows += AnswerFrame.FRAME_HEIGHT + _ROWS_FOR_VERDICT
            return rows

        self.panels.show(panels, extras, room, rows_needed)
        if self._remarks and self.panels.is_above:
            remarks = recent_layout(self._remarks, min(room.width, _MEASURE) - _TEXT_MARGIN)
            spare = self.panels.text_room.height - rows_needed(room.width)
            if spare < min(len(remarks), _ROWS_FOR_REMARKS):
                self.panels.show([], [], room, rows_needed)
        if (limit := self._most_rows(turn, text, room)) != self._limit:  # None always lays out
            self._limit = self.column.styles.max_height = limit
        is_centred = not (panels or card.live or self._is_building)
        self.indent = max(room.width - _MEASURE, 0) // 2 if is_centred else 0
        self.column.styles.margin = (0, 0, 0, self.indent)
        self._text.set_class(self.panels.is_above, "-under-panels")
        left = self.panels.text_room
        if self._is_building:
            self.rows.fit(
                left, len(recent_layout(text, min(left.width, _MEASURE) - _TEXT_MARGIN - 1))
            )
        self._text.set_class(
            not self._is_building and left.height - rows_needed(left.width) >= _ROWS_TO_SPARE,
            "-roomy",
        )

    def _most_rows(self, turn: Turn, text: Blocks, room: Size) -> int | None:
        """Return the column's limit, if it has one of its own.

        Over a lab in a short window, the explanation scrolls in where the text was, as the rows
        for both would be taken from the plot.
        """
        if not isinstance(turn.card.live, Lab) or room.height > _SHORT:
            return None
        width = room.width - _TEXT_MARGIN
        said = sum(len(recent_layout(blocks, width)) for blocks in self._said)
        rows = max(len(recent_layout(text, width)), min(said, _ROWS_OVER_LAB))
        return min(rows, room.height // 3)

    def _top_for_feedback(self, regions: Mapping[Widget, Region], height: int) -> int:
        """Return the top row that shows as much of the feedback as fits in this height.

        The question stays in view too, if the verdict allows.
        """
        said = [regions[view] for view in (self._verdict, self._details) if view in regions]
        if self.rows in regions and not self._remarks:
            return regions[self.rows].y
        if not (said and self._turn):
            return 0
        if self._turn.card.live:
            return said[0].y
        last = said[-1] if self._turn.is_asking else said[0]  # hints were asked for
        question_top = self._question_top(self._turn, regions[self._text])
        if self._remarks:
            start = said[-1].y + min(said[-1].height, _ROWS_FOR_REMARKS)
            return question_top if start - question_top <= height else said[-1].y
        return min(said[0].y - AnswerFrame.FRAME_HEIGHT, max(last.bottom - height, question_top))

    def _question_top(self, turn: Turn, text: Region) -> int:
        """Return the row at which the last paragraph of the text begins, which is what it asks."""
        question = [*turn.card.text[-1:], *feedback.stated(turn), *feedback.sheet(turn)]
        width = text.width - self._text.styles.gutter.width
        return text.bottom - len(recent_layout(question, width))


def _feedback_on(turn: Turn, can_answer: bool) -> tuple[Blocks, Blocks]:
    """Return the verdict on a turn, and the hints or the working that follow it."""
    if turn.is_over and turn.cells:
        conclusion = feedback.conclusion(turn)
        in_box = turn.cell.answer if len(turn.cells) == 1 else ""
        verdict = [*feedback.verdict(turn, in_box), *conclusion[:1]]
        return verdict, [*conclusion[1:], *feedback.inspected(turn)]
    if turn.is_over:
        details = [*feedback.inspected(turn), *feedback.conclusion(turn)]
        if turn.card.inspect:
            how = "The arrow keys move the cursor, to spell out any state."
            details.append(paragraph(how, style="muted"))
        return feedback.verdict(turn), details
    if not (can_answer or turn.card.live):
        wait = paragraph("Think it over, then press Enter to be shown.", style="muted")
        return feedback.verdict(turn), [wait]
    draft = turn.cell.draft if turn.cells else ""
    return feedback.verdict(turn, draft), feedback.quoted(feedback.hints_given(turn))


def _verdict_class(turn: Turn) -> str:
    """Return the CSS class that gives the verdict its colour."""
    if is_withheld(turn):
        return "-notice"
    if turn.verdict:
        return f"-{turn.verdict.kind}"
    return "-right" if turn.cells and turn.is_over and not turn.was_shown else "-notice"
