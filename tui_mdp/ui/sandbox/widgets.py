"""The sandbox's own widgets: the board, lines of things to click, and the box that takes keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tui_mdp.text.blocks import Line, line
from tui_mdp.text.spans import size, styled
from tui_mdp.tutor.sandbox.board import Board
from tui_mdp.tutor.sandbox.draft import Cursor
from tui_mdp.ui.widgets.answer_box import AnswerBox
from tui_mdp.ui.widgets.rows import Rows

_WHEEL = 2


class BoardView(Rows):
    @dataclass
    class Pointed(Message):
        cursor: Cursor

    _board: Board | None = None

    def show(self, board: Board) -> None:
        self._board = board
        self.draw([line(" ", spans) for spans in board.lines])

    def on_click(self, event: events.Click) -> None:
        if self._board and (cursor := self._board.cursor_at(event.x - 1, event.y)):
            self.post_message(self.Pointed(cursor))

    async def on_mouse_scroll_down(self) -> None:
        await self.screen.run_action(f"move({_WHEEL}, 0)")

    async def on_mouse_scroll_up(self) -> None:
        await self.screen.run_action(f"move(-{_WHEEL}, 0)")


class Buttons(Rows):
    """Labels in as many rows as they need. A click on one is a press of its key."""

    _keys: Sequence[str] = ()

    def show(
        self, labels: dict[str, Line], width: int, above: Sequence[Line] = (), least: int = 1
    ) -> int:
        """Returns how many rows it takes."""
        rows: list[Line] = []
        for index, label in enumerate(labels.values()):
            if not rows or size(rows[-1]) + size(label) + 1 > width:
                rows.append(())
            rows[-1] += line(" ", styled(label, f"pick{index}"), " ")
        self._keys = list(labels)
        self.draw([*(line(" ", spans) for spans in above), *rows])
        self.styles.height = height = max(len(self.rows), least)
        return height

    def on_click(self, event: events.Click) -> None:
        if (index := self.pick_at(event.x, event.y)) is not None:
            self.app.post_message(events.Key(self._keys[index], self._keys[index]))


class KeyBox(AnswerBox):
    """Always has the focus, so that keys are taken in order; it types only while it `edits`."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.edits and super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.edits
