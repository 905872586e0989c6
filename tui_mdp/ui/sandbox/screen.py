"""The sandbox's screen: what it shows, and the keys that edit its model."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from tui_mdp.content.blocks import Span, line, paragraph
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.sandbox.draft import Cursor, Draft
from tui_mdp.sandbox.draft_store import DraftStore
from tui_mdp.sandbox.problems.problem import Problem
from tui_mdp.sandbox.results import View
from tui_mdp.sandbox.sandbox import ROW_GUIDE, Sandbox
from tui_mdp.sandbox.table_model import TableModel
from tui_mdp.ui.live.view import LiveView
from tui_mdp.ui.sandbox import keys
from tui_mdp.ui.sandbox.controls import Controls, ViewTabs
from tui_mdp.ui.sandbox.dialogs import PromptDialog
from tui_mdp.ui.sandbox.grid_view import CursorMoved
from tui_mdp.ui.sandbox.keeping import KeepingScreen
from tui_mdp.ui.sandbox.panels import ResultPanels
from tui_mdp.ui.sandbox.problem import ProblemScreen
from tui_mdp.ui.sandbox.rows import RowsScreen
from tui_mdp.ui.sandbox.solver import BackgroundSolver, Solved
from tui_mdp.ui.sandbox.status import status_line
from tui_mdp.ui.widgets.blocks import BlocksView
from tui_mdp.ui.widgets.dial import Dial


class SandboxScreen(KeepingScreen):
    """A model to edit, with one view of its solution."""

    HELP = keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS
    CSS_PATH = "sandbox.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(
        self,
        draft: Draft,
        files: Catalogue | None,
        drafts: DraftStore | None = None,
        problem: Problem | None = None,
    ) -> None:
        """Set up the screen. With no `files`, as for a remote learner, nothing can be saved."""
        super().__init__(Sandbox(draft, drafts=drafts), files)
        self._problem = problem or Problem(draft)  # what is asked of the model, once it is taught
        self._tabs, self._panels, self._controls = ViewTabs(), ResultPanels(), Controls()
        self._live = LiveView(self._draw_header)
        self._status = BlocksView(id="status")
        self._solver = BackgroundSolver(self, on_slow=self.update)
        self._title = line()
        self._edit_keys: Collection[str] = ()  # of the numbers and edits that apply here

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._panels, self._live, self._status, self._controls)

    def on_mount(self) -> None:
        self.sandbox.seed = self.app.tutor.random.getrandbits(32)
        self.call_later(self._offer_stored_draft)

    def draw(self) -> None:
        sandbox = self.sandbox
        self._solver.ask(None if sandbox.is_current else sandbox.request)
        is_live = sandbox.view.is_live
        self._edit_keys = () if is_live else {*sandbox.numbers, *sandbox.key_edits}
        if self.app.too_small:
            return
        edited = Span("" if sandbox.is_saved else " · edited", "muted")
        self._title = line(Span("Sandbox", "title"), f"  {sandbox.draft.name}", edited)
        self._panels.display = self._controls.display = not is_live
        self._show_live()
        self._draw_header()
        self._tabs.show_view(sandbox.view)
        self._controls.show_controls(sandbox)
        self._status.show([paragraph(status_line(sandbox, self._refusal, self._solver.is_slow))])
        if sandbox.result and (sandbox.is_current or self._solver.is_slow):
            self._panels.show_result(sandbox.result, sandbox.cursor)

    def _show_live(self) -> None:
        """Show what the view runs, if it is one that does, or else say why it cannot run."""
        try:
            self._live.show(self.sandbox.live() if self.sandbox.view.is_live else None)
        except TutorError as error:
            self._live.show(None)
            self._refusal = str(error)
        self._live.take_focus()

    def _draw_header(self) -> None:
        aim = line(self.sandbox.draft.aim, style="muted")
        self.header.show_line(self._title, self._live.status or aim)

    def purpose(self) -> str:
        return self._live.help or self.HELP

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        sandbox = self.sandbox
        match action:
            case "type_number" | "turn" | "move" | "new_row" | "edit_rows" if sandbox.view.is_live:
                return False
            case "type_number" | "edit" if parameters:
                return parameters[0] in self._edit_keys
            case "step" if parameters == (-1,):
                return sandbox.steps[sandbox.view] > 0
            case "step":
                return sandbox.view.has_steps
            case "new_row" | "edit_rows":
                return isinstance(sandbox.draft.body, TableModel)
            case "undo":
                return bool(sandbox.past)
            case "redo":
                return bool(sandbox.undone)
            case "save":
                return self.files is not None
        return super().check_action(action, parameters)

    def on_solved(self, event: Solved) -> None:
        if event.request == self.sandbox.request:
            self.sandbox.receive(event.request, event.result)
            self.update()

    def on_cursor_moved(self, event: CursorMoved) -> None:
        self._apply(partial(self.sandbox.move_to, event.cursor))

    def on_tabs_tab_activated(self, event: ViewTabs.TabActivated) -> None:
        if (view := View[self._tabs.active]) is not self.sandbox.view:
            self._apply(partial(self.sandbox.look_at, view))

    def on_dial_chosen(self, event: Dial.Chosen) -> None:
        self.action_type_number(event.key)

    def on_dial_turned(self, event: Dial.Turned) -> None:
        self.sandbox.number_key = event.key
        self.action_turn(event.by)

    def action_move(self, down: int, across: int) -> None:
        """Move the cursor by so many rows and columns."""
        row, column = self.sandbox.cursor
        self._apply(partial(self.sandbox.move_to, Cursor(row + down, column + across)))

    def action_view(self, index: int) -> None:
        """Show the view at this index, counting round from the last to the first."""
        self._apply(partial(self.sandbox.look_at, list(View)[index % len(View)]))

    def action_next_view(self, by: int) -> None:
        """Show the next view (1), or the one before (−1)."""
        self.action_view(list(View).index(self.sandbox.view) + by)

    def action_step(self, by: int) -> None:
        """Step the view forward (1) or back (−1)."""
        self._apply(partial(self.sandbox.step, by))

    def action_turn(self, by: int) -> None:
        """Turn the selected number up (1) or down (−1)."""
        self._apply(partial(self.sandbox.turn_number, by))

    def action_edit(self, key: str) -> None:
        """Make the one-key edit that has this key."""
        self._apply(partial(self.sandbox.press, key))

    def action_undo(self) -> None:
        """Take back the last edit."""
        self._apply(self.sandbox.undo)

    def action_redo(self) -> None:
        """Make again the edit that was last undone."""
        self._apply(self.sandbox.redo)

    def action_type_number(self, key: str = "", then: Callable[[], None] | None = None) -> None:
        """Ask for the number that has this key, or else for the selected one."""
        sandbox = self.sandbox
        sandbox.number_key = key or sandbox.number_key
        number = sandbox.numbers[sandbox.number_key]

        def turn(by: int) -> str:
            sandbox.turn_number(by)
            self.update()
            return sandbox.numbers[number.key].text

        title = number.name.capitalize()
        prompt = PromptDialog(title, number.guide, sandbox.type_number, number.text, turn)
        self._open_prompt(prompt, then)

    def action_new_row(self) -> None:
        """Ask for a new row's state and action, then for its chances, then for its reward."""
        ask_reward = partial(self.action_type_number, "r")
        ask_chances = partial(self.action_type_number, "c", ask_reward)
        self._open_prompt(PromptDialog("New row", ROW_GUIDE, self.sandbox.add_row), ask_chances)

    def action_edit_rows(self) -> None:
        """Open all the rows in the editor."""

        def finish(edited: Problem) -> None:
            self._apply(partial(self.sandbox.take, edited.draft))

        problem = replace(self._problem, draft=self.sandbox.draft)
        self._apply(lambda: self.app.push_screen(RowsScreen(problem, finish)))

    def action_teach(self) -> None:
        """Open the model as a problem to be taught. Once that is kept, the model is saved."""

        def on_kept(problem: Problem) -> None:
            self._problem = problem
            self.sandbox.take(problem.draft)
            self.sandbox.mark_saved()

        problem = self._problem.on(self.sandbox.draft)
        self.app.push_screen(ProblemScreen(problem, lambda _: None, on_kept))
