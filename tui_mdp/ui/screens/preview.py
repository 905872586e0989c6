"""The author's preview: the learner's screen, which follows the file as it is saved."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui_mdp.authoring.preview import Preview, key_sheet
from tui_mdp.course.faults import Fault
from tui_mdp.text.blocks import Blocks, Line, line, paragraph
from tui_mdp.text.numbers import count
from tui_mdp.tutor.turn import Turn
from tui_mdp.ui.screens.menu import TextScreen
from tui_mdp.ui.screens.run import RunScreen

_POLL = 0.25  # seconds. Looking at the path also notices editors that replace the file.
_QUIT = Binding("escape", "app.quit", "Quit")


def preview_screen(preview: Preview) -> Screen[Any]:
    return PreviewScreen(preview) if preview.run else _Unopened(preview)


class _Unopened(TextScreen):
    """For a file that has had a fault from the start."""

    BINDINGS: ClassVar[list[BindingType]] = [_QUIT]

    def __init__(self, preview: Preview) -> None:
        super().__init__("Preview: mend this, and save", [])
        self.preview = preview

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._follow)

    def draw(self) -> None:
        self.text = [paragraph(text) for text in self.preview.error.splitlines()]
        super().draw()

    def _follow(self) -> None:
        if self.is_active and self.preview.is_stale:
            self.preview.reload()
            self.update()
            if self.preview.run:
                self.app.switch_screen(PreviewScreen(self.preview))


class PreviewScreen(RunScreen):
    HELP = "The lesson as learners will see it. It reloads when you save, and records nothing."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+y", "key", "Key", tooltip="Show or hide the key, working and diagnoses"),
        Binding("ctrl+n", "seed(1)", "Seed", tooltip="The next seed's numbers"),
        Binding("ctrl+p", "seed(-1)", "The seed before, and then the defaults", show=False),
        Binding("ctrl+l", "faults", "Faults", tooltip="List what `check` finds"),
        _QUIT,
    ]

    def __init__(self, preview: Preview) -> None:
        assert preview.run
        super().__init__(preview.run)
        self.preview, self.showing_key = preview, False
        self.found: list[Fault] = []

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._follow)
        self._check()

    def _follow(self) -> None:
        if self.is_active and self.preview.is_stale:
            self.preview.reload()
            self._adopt()
            self._check()

    def _adopt(self) -> None:
        self.run = self.preview.run or self.run
        self.update()

    def _check(self) -> None:
        """In a thread, since it tries many draws."""

        def work() -> None:
            self.found = self.preview.faults()
            self.app.call_from_thread(self.update)

        self.run_worker(work, thread=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.found) if action == "faults" else super().check_action(action, parameters)

    def aside(self) -> Line:
        numbers = "default numbers" if self.preview.seed is None else f"seed {self.preview.seed}"
        errors = sum(not fault.warning for fault in self.found)
        tally = count(errors, "fault") if errors else count(len(self.found), "warning")
        return line(f"preview · {numbers}" + f" · {tally}" * bool(self.found), style="accent")

    def news(self, turn: Turn) -> list[Blocks]:
        if self.preview.error:
            lead = paragraph(
                "The file now has a fault. This is its last good state.", style="wrong"
            )
            return [[lead, *map(paragraph, self.preview.error.splitlines())]]
        return [*super().news(turn), key_sheet(turn) if self.showing_key else []]

    def action_key(self) -> None:
        self.showing_key = not self.showing_key
        self.update()

    def action_seed(self, by: int) -> None:
        self.preview.step_seed(by)
        self._adopt()

    def action_faults(self) -> None:
        self.app.tell("What check finds", [paragraph(str(fault)) for fault in self.found])
