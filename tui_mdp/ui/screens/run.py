"""The screen of a run: a lesson, a walk, a quiz, a review or an exam."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.timer import Timer

from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.run import Run
from tui_mdp.ui.commands import Command
from tui_mdp.ui.screens.card import CardScreen
from tui_mdp.ui.screens.contents import ContentsDialog
from tui_mdp.ui.screens.restart import RestartDialog
from tui_mdp.ui.screens.run_keys import KEYS, NEEDS, answering_help
from tui_mdp.ui.widgets.contents import ContentsList
from tui_mdp.ui.widgets.panel_grid import PinnedPanel
from tui_mdp.ui.widgets.row_editor import RowEditor

_PREPARE_DELAY = 0.1  # seconds after painting, before getting the next page ready
_DRAFT_DELAY = 1.0  # seconds without typing, after which what is typed is saved


class RunScreen(CardScreen):
    """The card that a run is at, with the keys that the run allows."""

    CLOSED_BY_PALETTE = True
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._draft_timer: Timer | None = None

    def on_mount(self) -> None:
        self.update()
        self.set_timer(_PREPARE_DELAY, self.run.prepare)
        if self.run.plan.rules.time_limit:
            self.set_interval(1, self._check_clock)

    def on_unmount(self) -> None:
        self.run.save_drafts()

    def _check_clock(self) -> None:
        """Save the exam's clock each minute, which hands in when it runs out."""
        if self.is_active and (self.run.position != self._position or not self.run.seconds_left):
            self._do(self.run.save)

    @property
    def part(self) -> Part | None:
        """The part that the learner is to answer now, if there is one."""
        return self.run.turn.cell.part if Action.ANSWER in self._available else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.run.at_end:
            return False
        if action == "check" and not self.run.is_marked_at_once:  # the same key says "Save"
            return False
        if action == "skip" and Action.PROCEED in self._available:  # the same key goes on
            return False
        if action in ("table", "picture"):
            return self._has_picture and self._shows_table == (action == "picture")
        if action == "forward" and self.run.turn.cursor is not None:  # the same key moves it
            return False
        if action == "read_on":
            is_read_first = not {Action.ANSWER, Action.INSPECT} & self._available
            return is_read_first and self._page.column.has_more
        if action == "tick":
            return self._page.answer.can_tick
        if action in NEEDS:
            return NEEDS[action] in self._available
        return super().check_action(action, parameters)

    def purpose(self) -> str:
        if self._page.rows.display:
            return RowEditor.HELP
        return self._live.help or answering_help(self.run.plan.rules)

    def commands(self) -> list[Command]:
        entries = self.run.contents() if Action.JUMP in self._available else []
        commands = [
            Command(f"Go to {place + 1}: {entry.title}", partial(self._go_to, place))
            for place, entry in enumerate(entries)
        ]
        if Action.SANDBOX in self._available:
            commands.append(Command("Open this page's model in the sandbox", self.action_sandbox))
        return commands

    def shown_run(self) -> Run:
        return self.run

    def before_leaving(self) -> None:
        self.run.leave()

    def _do(self, action: Callable[[], object]) -> None:
        """Do something to the run, and show the card or the ending that results."""
        action()
        if self.run.at_end:
            self.app.begin(lambda: self.run, replacing=self)
        else:
            self.update()
            self.set_timer(_PREPARE_DELAY, self.run.prepare)

    def _go_to(self, place: int) -> None:
        if Action.JUMP in self.run.available():
            self._do(partial(self.run.go_to, place))

    def action_check(self) -> None:
        """Submit the answer."""
        self._do(partial(self.run.submit, self._page.typed))
        if self.run.is_marked_at_once:
            self._page.answer.prepare_retry()

    def action_proceed(self) -> None:
        """Go on, or reveal what is waiting to be."""
        self._do(self.run.proceed)

    def action_read_on(self) -> None:
        """Scroll to what has not been in view."""
        self._page.column.scroll_pages(1)

    def action_advance(self) -> None:
        """Go on through a walk that is being watched, showing all of each step on the way."""
        if not self._page.column.scroll_pages(1):
            self._do(self.run.proceed)

    action_forward = action_advance

    def action_retreat(self) -> None:
        """Go back through a walk that is being watched."""
        self._do(self.run.back)

    def action_contents(self) -> None:
        """List the pages, and go to the one that is chosen."""

        def go(place: int | None) -> None:
            if place is not None:
                self._go_to(place)

        self.app.push_screen(ContentsDialog(self.run.plan.title, self.run.contents()), go)

    def action_sandbox(self) -> None:
        """Open the page's model in the sandbox. Leaving that comes back here."""
        self.app.open_model(self.run.model_for_sandbox)

    def action_hint(self) -> None:
        """Give the next hint or, after the last, the answer."""
        self._do(self.run.hint)

    def action_unfold(self) -> None:
        """Break the question into smaller ones."""
        self._do(self.run.unfold)

    def action_cell(self, by: int) -> None:
        """Go to the next open cell of a table, or the one before."""
        self._do(partial(self.run.shift_focus, by))

    def action_back(self) -> None:
        """Go to the card before."""
        self._do(self.run.back)

    def action_skip(self) -> None:
        """Go to the next card, answered or not."""
        self._do(self.run.skip)

    def action_watch(self) -> None:
        """Start watching the walk, or stop."""
        self._do(self.run.toggle_watching)

    def action_table(self) -> None:
        """Show the model's table in place of its picture, or the picture again."""
        self._shows_table = not self._shows_table
        self.update()

    action_picture = action_table

    def action_overview(self) -> None:
        """Open the list of an exam's questions."""
        self._do(self.run.open_paper)

    # The footer has other words for each of these.
    action_keep, action_reveal, action_show = action_check, action_proceed, action_hint
    action_onward, action_take_over = action_skip, action_watch

    def action_restart(self) -> None:
        """Ask for a policy, and begin policy iteration again from it."""
        dialog = RestartDialog(self.run)

        def restart(confirmed: bool | None) -> None:
            if confirmed:
                self._do(partial(self.run.restart, dialog.policy))

        self.app.push_screen(dialog, restart)

    def action_arrow(self, right: int, down: int) -> None:
        """Move among the options or over the model's states, or else scroll."""
        if self.part and self.part.options:
            self._page.answer.follow_arrow(right, down)
        elif Action.INSPECT in self._available:
            self._do(partial(self.run.turn.move_cursor, right, down))
        else:
            self.action_scroll_rows(down)

    def action_tick(self) -> None:
        """Tick or clear the highlighted option."""
        self._page.answer.tick()

    def on_answer_frame_confirmed(self) -> None:
        if self.part:
            self.action_check()

    on_row_editor_finished = on_answer_frame_confirmed

    def on_answer_frame_changed(self) -> None:
        """Save the typing once it pauses, so that a dropped link does not lose it."""
        if self._draft_timer:
            self._draft_timer.stop()
        self._draft_timer = self.set_timer(_DRAFT_DELAY, self.run.save_drafts)

    def on_row_editor_changed(self, event: RowEditor.Changed) -> None:
        """Save a model's draft at each new row, and when typing pauses."""
        if event.is_new_row:
            self.run.save_drafts()
        self.on_answer_frame_changed()

    def on_option_list_option_selected(self, event: ContentsList.OptionSelected) -> None:
        self._go_to(event.option_index)

    def on_pinned_panel_tile_clicked(self, event: PinnedPanel.TileClicked) -> None:
        if Action.INSPECT in self.run.available():
            self._do(partial(self.run.turn.point_at, event.row, event.column))
