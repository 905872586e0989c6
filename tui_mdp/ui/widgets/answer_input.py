"""The line that answers are typed in."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from tui_mdp.expr.typed.answers import MAX_LENGTH
from tui_mdp.ui.widgets.containers import LeanWidget


class AnswerInput(Input, LeanWidget, inherit_bindings=False):
    """Textual's input on one row, with no blinking. Enter, Ctrl+D and Ctrl+X are the screen's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        binding
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.action not in ("submit", "copy", "cut") and binding.key != "ctrl+d"
    ]

    def __init__(self, command_characters: str = "", longest: int = MAX_LENGTH) -> None:
        """The `command_characters` are not typed, but left to the screen's bindings too."""
        super().__init__(compact=True, select_on_focus=False, max_length=longest + 1)
        self.cursor_blink = False
        self.command_characters = command_characters
        self.moves_cursor = True  # if not, the keys that would are left to the screen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.moves_cursor or not action.startswith("cursor_")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_command = character is not None and character in self.command_characters
        return not is_command and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.text = event.text[: self.max_length]

    def put(self, text: str) -> None:
        """Replace the text, with the cursor at its end. No `Changed` message is sent."""
        if text != self.value:
            with self.prevent(Input.Changed):
                self.value = text
            self.cursor_position = len(text)
