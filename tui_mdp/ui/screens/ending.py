"""The end of a run: its summary, or an exam's paper."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui_mdp.content.blocks import Line, Panel, line, paragraph
from tui_mdp.tutor.figures.preview import lesson_picture
from tui_mdp.tutor.runs import report
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.run import Run
from tui_mdp.ui.screens.board import BoardScreen
from tui_mdp.ui.screens.run import RunScreen
from tui_mdp.ui.screens.run_keys import LEAVING_KEYS
from tui_mdp.ui.standings import skill_meters


class EndingScreen(BoardScreen):
    """What is said at the end of a run, and where the learner can go from there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("less_than_sign", "back", "Back", tooltip="Back to the last page"),
        Binding("escape", "close_paper", "Question", tooltip="Back to the question"),
        *LEAVING_KEYS,
    ]

    def __init__(self, run: Run) -> None:
        ending = ending_of(run)
        super().__init__(
            run.plan.title,
            Panel(ending.title, ending.summary),
            ending.details,
            ending.offers,
            menu_title="What next",
            suggested=ending.suggested,
            recap=ending.recap,
        )
        self._next_lesson = ending.next_lesson
        self.run = run
        self._is_open_exam = not (run.is_marked_at_once or run.plan.finished)

    def on_mount(self) -> None:
        if self._is_open_exam and self.run.seconds_left:
            self.set_interval(1, self.check_clock)

    def check_clock(self) -> None:
        """Show the time that is left, and hand in when it runs out."""
        if not self.is_active:
            return
        if self.run.seconds_left:
            self.update()
        else:
            self.run.save()
            self.app.begin(lambda: self.run, replacing=self)

    def status(self) -> Line:
        left = self.run.seconds_left if self._is_open_exam else None
        return line(f"{ceil(left / 60)} min left", style="muted") if left else ()

    def pictures(self) -> Iterator[Panel]:
        if self._is_open_exam:
            return
        tutor = self.app.tutor
        if lesson := self._next_lesson:
            title = f"Up next: {lesson.title}"
            about = [paragraph(lesson.summary), *lesson_picture(Path(lesson.path))]
            skills = skill_meters(report.skill_titles([lesson]), tutor.store.skills())
            yield from (Panel(title, [*about, *skills]), Panel(title, about))
        overview = report.overview(tutor, tutor.standings())
        yield Panel("Your progress", [*overview, *report.activity_chart(tutor)])
        yield Panel("Your progress", overview)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back":
            return Action.BACK in self.run.available()
        if action == "close_paper":
            return self._is_open_exam and Action.BACK in self.run.available()
        return super().check_action(action, parameters)

    def shown_run(self) -> Run:
        return self.run

    def before_leaving(self) -> None:
        self.run.leave()

    def action_back(self) -> None:
        """Return to the run's last page."""
        self.run.back()
        self.app.begin(lambda: self.run, replacing=self)

    def action_close_paper(self) -> None:
        """Return from an open exam's list of questions to the question."""
        self.run.close_paper()
        self.app.begin(lambda: self.run, replacing=self)


def screen_for(run: Run) -> Screen[Any]:
    """Return the screen that shows the run where it now stands."""
    return EndingScreen(run) if run.at_end else RunScreen(run)
