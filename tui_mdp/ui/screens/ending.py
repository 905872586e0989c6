"""The end of a run: its summary, or an exam's paper."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui_mdp.tutor.endings import ending_of
from tui_mdp.tutor.run import Run
from tui_mdp.ui.screens.menu import TextScreen
from tui_mdp.ui.screens.run import RunScreen


class EndingScreen(TextScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("less_than_sign", "back", "Back", tooltip="Back to the last page"),
        Binding("escape", "leave", "Home"),
    ]

    def __init__(self, run: Run) -> None:
        ending = ending_of(run)
        super().__init__(f"{run.plan.title} · {ending.title}", ending.text, ending.sequels)
        self.run, self.current = run, ending.suggested

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (
            self.run.can_go_back if action == "back" else super().check_action(action, parameters)
        )

    def put_away(self) -> None:
        self.run.leave()

    def action_choose(self) -> None:
        self.put_away()
        super().action_choose()

    def action_back(self) -> None:
        self.run.back()
        self.app.begin(lambda: self.run, replacing=self)


def screen_for(run: Run) -> Screen[Any]:
    return EndingScreen(run) if run.at_end else RunScreen(run)
