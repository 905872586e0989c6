"""The bordered box under a question: its options, the line to type in, and the typed value."""

import re

from rich.cells import cell_len
from rich.highlighter import Highlighter
from rich.style import Style as RichStyle
from rich.text import Text
from textual.app import ComposeResult
from textual.message import Message

from tui_mdp.content.blocks import line, paragraph, unstyled
from tui_mdp.tutor.cards.invitation import INVITED_GUIDE, is_invited
from tui_mdp.tutor.cards.prediction import is_withheld
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import Verdict
from tui_mdp.ui.widgets.answer_input import AnswerInput
from tui_mdp.ui.widgets.blocks import BlocksView, LineView, literal
from tui_mdp.ui.widgets.containers import LeanHorizontal, LeanVertical
from tui_mdp.ui.widgets.menu import Menu
from tui_mdp.ui.widgets.options import OptionsMenu

_COMMANDS = "?<>"  # no answer needs these
_ARROWS = {(0, -1): "↑", (0, 1): "↓", (-1, 0): "←", (1, 0): "→"}
_NUMBER_OR_WORD = re.compile(r"[-−]?[\d.,]+(/\d+)?|[A-Za-z]+")
_BORDER_TEXT_MARGIN = 4  # how much less room a border has for text than the rows inside it


class _FaultHighlighter(Highlighter):
    """Marks the faulty pieces of an answer, for as long as it is the text that was judged."""

    def __init__(self, verdict: Verdict, colour: str | None) -> None:
        self._verdict, self._style = (
            verdict,
            RichStyle(color=colour, bold=True, underline=True, reverse=True),
        )

    def highlight(self, text: Text) -> None:
        if text.plain == self._verdict.typed:
            for start, end in self._verdict.marked:
                text.stylize(self._style, start, end)


class AnswerFrame(LeanVertical):
    """The learner's answer to the cell in focus.

    The answer is always the text of `input`. Picking an option types it, and typing marks the
    options that the text names.
    """

    class Confirmed(Message):
        """The learner has clicked the option that was picked already."""

    class Changed(Message):
        """The learner has typed, or picked an option."""

    FRAME_HEIGHT = 3  # the border, and the line to type in

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.input, self._options = AnswerInput(_COMMANDS), OptionsMenu()
        self._value, self._note = LineView(id="value"), BlocksView(id="note")
        self._line = LeanHorizontal(self.input, self._value, id="line")
        self._turn: Turn | None = None
        self._part: Part | None = None  # what is asked for, if an answer can be given
        self._cursor: int | None = None  # the option that Space ticks, where several may apply
        self._width = 0  # inside the border, when it was last in view

    def compose(self) -> ComposeResult:
        yield self._options
        yield self._line
        yield self._note

    def show(self, turn: Turn, can_answer: bool) -> None:
        """Show the cell in focus: open for an answer or, once it is over, as it was answered."""
        part = turn.cell.part if can_answer else None
        if (turn is not self._turn or part is not self._part) and part:
            self._cursor = 0 if part.takes_several else None
        self._turn, self._part = turn, part
        keeps_answer = turn.is_over and len(turn.cells) == 1 and not turn.cell.part.letters
        answer = turn.cell.answer if keeps_answer else ""
        self.input.put(turn.cell.draft if part else answer)
        colour = self.app.current_theme.error
        verdict = None if is_withheld(turn) else turn.verdict
        self.input.highlighter = _FaultHighlighter(verdict, colour) if verdict else None
        self.input.refresh()
        self.input.can_focus = bool(part)
        self.input.moves_cursor = not (part and part.options)
        self.input.placeholder = " Type here, or use the arrows" if part and part.options else ""
        self._line.display = bool(part or answer)
        self._draw()
        self.display = self._line.display or self._options.display
        self.set_own_class(not part, "-closed")
        self.screen.set_focus(self.input if part else None, scroll_visible=False)
        if turn.cells:
            usual = "Your prediction" if turn.card.is_prediction else "Your answer"
            if (title := literal(turn.cell.part.label or usual)).markup != self.border_title:
                self.border_title = title

    def _draw(self) -> None:
        assert self._turn
        part, text = self._part, self.input.value
        self._draw_options(self._turn, part.picks(text) if part else [])
        self.input.command_characters = f"{_COMMANDS} " if self.can_tick else _COMMANDS
        width = self._width or self.app.size.width - _BORDER_TEXT_MARGIN
        value, guide = (
            (part.echo(text), self._guide(part, width - _BORDER_TEXT_MARGIN)) if part else ("", "")
        )
        notes = []
        if cell_len(value) > width // 2:
            notes.append(paragraph(value, style="value"))
            value = ""
        if cell_len(guide) > width - _BORDER_TEXT_MARGIN:
            notes.append(paragraph(guide, style="muted"))
            guide = ""
        self._value.styles.width = cell_len(value)
        self._value.show_drawing(lambda _: [line(value, style="value")])
        self._note.display = bool(notes)
        self._note.show(notes)
        if guide != (self.border_subtitle or ""):
            self.border_subtitle = literal(guide) if guide else None

    def _draw_options(self, turn: Turn, picks: list[int]) -> None:
        self._options.show_options(turn, picks)
        if self._part and self._part.takes_several:
            self._options.highlighted = self._cursor
        else:
            self._options.highlighted = picks[0] if len(picks) == 1 else None

    def _guide(self, part: Part, width: int) -> str:
        """Return what to type, in words, with whatever more there is room for in `width`."""
        assert self._turn
        cell, longer = self._turn.cell, part.guide
        if part.takes_several and cell.tries:
            longer = f"Try again (not {part.typed(part.picks(cell.answer))}): {part.guide}"
        elif part.takes_several:
            longer = f"{part.guide}; Space ticks"
        elif is_invited(cell):
            longer = INVITED_GUIDE
        elif cell.tries:
            longer = f"Try again: {part.guide}"
        return longer if cell_len(longer) <= width else part.guide

    def on_resize(self) -> None:
        if self._turn and self.size.width not in (0, self._width):
            self._width = self.size.width
            self._draw()

    def on_mount(self) -> None:
        # With a message in between, a key and its echo would be painted in two frames.
        self.watch(self.input, "value", self._take_typing, init=False)

    def _take_typing(self) -> None:
        if not (self._turn and self._part) or self.input.value == self._turn.cell.draft:
            return
        self._cursor = None  # so that the spaces of "A C D" are only spaces
        self._set_answer(_without_earlier_letter(self._part, self.input.value))

    def _set_answer(self, text: str) -> None:
        assert self._turn
        self._turn.cell.draft = text
        self.input.put(text)
        self._draw()
        self._line.scroll_visible(animate=False)
        self.post_message(self.Changed())

    @property
    def can_tick(self) -> bool:
        """Whether Space ticks an option, and so is not typed."""
        return bool(self._part and self._part.takes_several and self._cursor is not None)

    def follow_arrow(self, right: int, down: int) -> None:
        """On a grid, pick the move that the arrow key means. Elsewhere go to the next option."""
        assert self._turn
        assert self._part
        if not _asks_for_move(self._turn, self._part):
            self._move(right + down)
        elif moves := self._part.picks(_ARROWS[right, down]):
            self._pick(moves[0])

    def _move(self, by: int) -> None:
        """Go to the next option or, with -1, the one before. Where only one applies, pick it."""
        assert self._part
        count, now = len(self._part.options), self._options.highlighted
        if now is None:
            now = -1 if by > 0 else count
        if self._part.takes_several:
            self._cursor = (now + by) % count
            self._draw()
        else:
            self._pick((now + by) % count)

    def tick(self) -> None:
        """Tick or clear the highlighted option."""
        if self._cursor is not None:
            self._pick(self._cursor)

    def _pick(self, index: int) -> None:
        assert self._part
        picks = {index}
        if self._part.takes_several:
            self._cursor = index
            picks ^= set(self._part.picks(self.input.value))
        self._set_answer(self._part.typed(sorted(picks)))
        if not self._part.takes_several:
            self.input.select_all()  # so that typing replaces it

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        event.stop()
        if not (part := self._part):
            self._options.highlighted = None
        elif not part.takes_several and part.picks(self.input.value) == [event.option_index]:
            self.post_message(self.Confirmed())
        else:
            self._pick(event.option_index)

    def prepare_retry(self) -> None:
        """Let typing replace a number, a word or a pick. A calculation stays, to be mended."""
        if self._part and (self._part.options or _NUMBER_OR_WORD.fullmatch(self.input.value)):
            self.input.select_all()


def _asks_for_move(turn: Turn, part: Part) -> bool:
    """Return whether the part is about a grid, and every option is one of its four moves."""
    if part.letters or not (turn.model and turn.model.grid):
        return False
    moves = {index for arrow in _ARROWS.values() for index in part.picks(arrow)}
    return len(moves) == len(part.options)


def _without_earlier_letter(part: Part, text: str) -> str:
    """Return the later of two letters typed where one applies, unless they begin an option."""
    is_two_letters = len(text) == 2 and set(text.upper()) <= set(part.letters)
    begins_option = any(unstyled(words).lower().startswith(text.lower()) for words in part.options)
    return text[-1] if is_two_letters and not (part.takes_several or begins_option) else text
