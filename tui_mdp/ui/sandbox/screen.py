"""What the sandbox's keys do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from tui_mdp.authoring.saving import Exists, destination, save_model
from tui_mdp.errors import TutorError
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.tutor.sandbox.draft import Cursor
from tui_mdp.tutor.sandbox.scene import View
from tui_mdp.ui.sandbox.frame import Prompt, SandboxFrame
from tui_mdp.ui.sandbox.widgets import BoardView

RESCUED = "unsaved-sandbox.toml"  # in the data folder: the edits that quitting would have lost
_MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STRIDE = 5


def _key(keys: str, action: str, words: str) -> Binding:
    """One that the screen itself shows, or that needs no showing."""
    return Binding(keys, action, words, show=False)


class SandboxScreen(SandboxFrame):
    HELP = (
        "Change the model, and its values and policy follow. Arrows, or ▸ in a table, are the "
        "policy, with every tied action shown. The greener a cell, the better.\n"
        "A number's letter lets you type it exactly. − and + turn the one in ‹ ›, which is the one "
        "that you used last.\n"
        "Race plots how fast the two algorithms converge. Flips lists the discounts at which the "
        "policy changes. Roll-outs samples episodes from the marked state."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "OK"),
        Binding("up", "turn_typed(1)", "More"),
        Binding("down", "turn_typed(-1)", "Less"),
        Binding("space", "step(1)", "Step", tooltip="The next sweep or round"),
        Binding("space", "roll", "More episodes"),
        Binding("b", "step(-1)", "Back", tooltip="Back a step"),
        Binding("minus", "turn(-1)", "Less", tooltip="Turn down the number in ‹ ›"),
        Binding("plus,equals_sign", "turn(1)", "More", tooltip="Turn up the number in ‹ ›"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last edit"),
        Binding("ctrl+s", "save", "Save", tooltip="Save the model as a lesson file"),
        *(_key(key, f"move{by}", "Move the cursor") for key, by in _MOVES.items()),
        *(
            _key(f"shift+{key}", f"move({y * _STRIDE}, {x * _STRIDE})", "Move it further")
            for key, (y, x) in _MOVES.items()
        ),
        *(_key(str(n + 1), f"view({n})", "Choose a view") for n in range(len(View))),
        _key("tab", "next_view(1)", "The next view, or the one before"),
        _key("shift+tab", "next_view(-1)", "The next view, or the one before"),
        *(_key(key, f"dial('{key}')", "Type the number that has this letter") for key in "gsrzep"),
        _key("enter", "dial", "Type the number in ‹ ›"),
        _key("w", "lay('#')", "Build a wall here, or remove it"),
        _key("f", "lay('.')", "Make this cell plain floor"),
        _key("a", "choose_action", "Change the action here, making the policy your own"),
        _key("o", "next_policy", "Show another policy: optimal, yours, the lesson's, or uniform"),
        Binding("question_mark", "app.help", "Help", show=False, tooltip="This page"),
        Binding("escape", "cancel", "Close"),
        Binding("escape", "leave", "Leave", tooltip="Leave. It asks first if edits would be lost."),
    ]
    _file_name = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        sandbox, prompt = self.sandbox, self.prompt
        match action:
            case "submit" | "cancel":
                return bool(prompt)
            case "turn_typed":
                return bool(prompt and prompt.is_dial)
            case _ if prompt:
                return action == "page"
            case "step":
                stepped = sandbox.view in (View.SWEEPS, View.ROUNDS)
                return stepped or (sandbox.view is View.ROLLOUTS and parameters == (-1,))
            case "roll":
                return sandbox.view is View.ROLLOUTS
            case "dial":
                on_grid = isinstance(sandbox.draft.body, GridWorld)
                return not parameters or str(parameters[0]) in ("gsrze" if on_grid else "grp")
            case "lay":
                return isinstance(sandbox.draft.body, GridWorld)
            case "undo":
                return bool(sandbox.history)
        return action != "save" or not self.app.remote

    def _do(self, deed: Callable[[], object]) -> None:
        self.problem = self.sandbox.news = ""
        try:
            deed()
        except TutorError as error:
            self.problem = str(error)
        self.update()

    def _ask(self, prompt: Prompt | None, text: str = "") -> None:
        self.prompt = prompt
        self.box.put(text)
        self.box.select_all()

    def _confirm(self, question: str, guide: str, deed: Callable[[], None]) -> None:
        def submit(text: str) -> None:
            if text.strip().lower() in ("y", "yes"):
                deed()

        self._ask(Prompt(f"{question} y/n", guide, submit))

    def action_submit(self) -> None:
        """The prompt stays open if what was typed is refused."""

        def submit() -> None:
            prompt = self.prompt
            assert prompt
            prompt.submit(self.box.value)
            if self.prompt is prompt:
                self._ask(None)

        self._do(submit)

    def action_cancel(self) -> None:
        self._do(lambda: self._ask(None))

    def action_dial(self, key: str = "") -> None:
        self.sandbox.dial_key = key or self.sandbox.dial_key
        self._do(self._ask_dial)

    def _ask_dial(self) -> None:
        dial = self.sandbox.dials[self.sandbox.dial_key]
        self._ask(
            Prompt(f"{dial.name.capitalize()} =", dial.guide, self.sandbox.set, True), dial.text
        )

    def action_turn(self, by: int) -> None:
        self._do(lambda: self.sandbox.turn(by))

    def action_turn_typed(self, by: int) -> None:
        def turn() -> None:
            self.sandbox.turn(by)
            self._ask_dial()

        self._do(turn)

    def action_move(self, down: int, across: int) -> None:
        row, column = self.sandbox.cursor
        self._do(lambda: self.sandbox.move_to(Cursor(row + down, column + across)))

    def on_board_view_pointed(self, event: BoardView.Pointed) -> None:
        self._ask(None)
        self._do(lambda: self.sandbox.move_to(event.cursor))

    def action_view(self, index: int) -> None:
        self._do(lambda: self.sandbox.look_at(list(View)[index % len(View)]))

    def action_next_view(self, by: int) -> None:
        self.action_view(list(View).index(self.sandbox.view) + by)

    def action_step(self, by: int) -> None:
        self._do(lambda: self.sandbox.step(by))

    def action_roll(self) -> None:
        self.action_step(1)

    def action_lay(self, cell: str) -> None:
        self._do(lambda: self.sandbox.lay(cell))

    def action_choose_action(self) -> None:
        self._do(self.sandbox.choose_action)

    def action_next_policy(self) -> None:
        self._do(self.sandbox.next_policy)

    def action_undo(self) -> None:
        self._do(self.sandbox.undo)

    def action_save(self) -> None:
        guide = "A name puts it among your own lessons, on home. A path or NAME.toml puts it there."
        name = self._file_name or f"my-{self.sandbox.draft.name}"
        self._do(lambda: self._ask(Prompt("Save as", guide, self._save_as), name))

    def _save_as(self, name: str) -> None:
        path, self._file_name = destination(name, self.app.tutor.catalogue), name
        try:
            self._save(path)
        except Exists as error:
            self._confirm("Overwrite it?", str(error), partial(self._save, path, overwrite=True))

    def _save(self, path: Path, overwrite: bool = False) -> None:
        save_model(self.sandbox.draft.with_policies, path, overwrite)
        self.sandbox.mark_saved()
        self.sandbox.news = f"✓ Saved as {path}"

    def action_leave(self) -> None:
        if self.sandbox.is_saved:
            self.app.close(self)
        else:
            guide = "Esc stays here" + ("." if self.app.remote else ", where Ctrl+S saves them.")
            leave = partial(self.app.close, self)
            self._do(lambda: self._confirm("Leave, and lose your edits?", guide, leave))

    def put_away(self) -> None:
        """On quitting, edits are kept where the sandbox will offer them next time."""
        if not self.sandbox.is_saved and not self.app.remote:
            with suppress(TutorError):
                path = self.app.tutor.catalogue.home / RESCUED
                save_model(self.sandbox.draft.with_policies, path, overwrite=True)
