"""What every screen has: a header, a footer with the keys that apply, notices and help."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.messages import Layout
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from tui_mdp.content.blocks import paragraph
from tui_mdp.ui.commands import Command
from tui_mdp.ui.navigator import Navigator
from tui_mdp.ui.ordered_app import LEAST_HEIGHT, LEAST_WIDTH
from tui_mdp.ui.repainting import Repainter
from tui_mdp.ui.widgets.blocks import BlocksView, LineView
from tui_mdp.ui.widgets.containers import LeanWidget
from tui_mdp.ui.widgets.footer import KeyFooter
from tui_mdp.ui.widgets.scroll_pane import ScrollPane

if TYPE_CHECKING:
    from tui_mdp.tutor.runs.run import Run

Result = TypeVar("Result")
WIDE = 110  # columns from which a screen has the CSS class -wide, in place of -narrow
MEASURE = 96  # longer lines of prose are hard to read
SCROLL_KEYS = [
    Binding("pageup", "page(-1)", "Scroll up", show=False),
    Binding("pagedown", "page(1)", "More ▼", tooltip="Scroll down"),
]


class TutorScreen(Screen[Result], LeanWidget, inherit_bindings=False):
    """The base of all screens. A subclass yields its widgets in `body` and fills them in `draw`."""

    HELP = ""  # what the screen is for, in a sentence or two
    CLOSED_BY_PALETTE = False  # if not, what the command palette opens goes on top of it
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_KEYS,
        Binding("f1", "app.help", "Help", tooltip="This page"),
        Binding("escape", "leave", "Back", tooltip="Leave this screen. Nothing is lost."),
    ]

    # In `Screen`, a change of focus repaints every cell.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    if TYPE_CHECKING:

        @property
        def app(self) -> Navigator: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self.header = LineView(id="header")
        self._saving_notice = BlocksView(id="saving-notice")
        self._size_notice = BlocksView(id="size-notice")
        self.repainter = Repainter(self)

    def on_mount(self) -> None:
        signal = self.screen_layout_refresh_signal
        signal.subscribe(self, self.repainter.after_layout, immediate=True)

    def compose(self) -> ComposeResult:
        # Textual would add this class only after the first paint.
        self.add_class("-wide" if self.app.size.width >= WIDE else "-narrow")
        yield self.header
        yield self._saving_notice
        yield from self.body()
        yield KeyFooter()
        yield self._size_notice

    def body(self) -> ComposeResult:
        """Yield the widgets between the header and the footer."""
        yield from ()

    def draw(self) -> None:
        """Bring the widgets up to date. Call `update`, which knows whether that is safe."""

    def before_leaving(self) -> None:
        """Save whatever must be, since the learner is leaving or quitting on purpose."""

    def purpose(self) -> str:
        """Return what the screen is for just now, which opens its help."""
        return self.HELP

    def shown_run(self) -> Run | None:
        """Return the run that this screen shows, if it shows one."""
        return None

    def commands(self) -> list[Command]:
        """Return what this screen adds to the command palette."""
        return []

    @property
    def is_open(self) -> bool:
        """False once the screen or the app is closing, when its widgets may have gone."""
        return self.is_attached and self.app.is_running and self in self.app.screen_stack

    def update(self) -> None:
        """Redraw the screen, its notices and its footer, unless it is closing."""
        if not self.is_open:
            return
        problem = self.app.tutor.store.problem
        self._saving_notice.display = bool(problem)
        if problem:
            self._saving_notice.show([paragraph(problem, style="wrong")])
        self.draw()
        self.refresh_bindings()

    def post_message(self, message: Message) -> bool:
        """Note a request for a layout at once, so that the next frame has it. See `Repainter`."""
        if isinstance(message, Layout):
            self.refresh(layout=True, repaint=False)
        return super().post_message(message)

    def on_screen_resume(self) -> None:
        self.update()

    def on_resize(self) -> None:
        if not self.is_open:
            return
        self._size_notice.display = self.app.too_small
        if self.app.too_small:
            width, height = self.app.size
            message = (
                f"This window is {width}×{height}, which is too small. Please make it at least "
                f"{LEAST_WIDTH}×{LEAST_HEIGHT}; 80×24 is better. Your place is kept. Ctrl+C quits."
            )
            self._size_notice.show([paragraph(message)])
        self.update()

    def scroll_panes(self) -> list[ScrollPane]:
        """Return the panes that PgUp and PgDn scroll, in the order in which they are tried."""
        return [pane for pane in self.query(ScrollPane) if pane.display]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "page" and parameters == (1,):
            return any(pane.has_more for pane in self.scroll_panes())
        if action == "go_home":
            return self.app.is_over_home(self)
        return True

    def action_page(self, pages: int) -> None:
        """Scroll the first pane that can move that way."""
        for pane in self.scroll_panes():
            if pane.scroll_pages(pages):
                return

    def action_scroll_rows(self, rows: int) -> None:
        """Scroll the first pane that can move that way, by some rows."""
        for pane in self.scroll_panes():
            if pane.scroll_rows(rows):
                return

    def action_leave(self) -> None:
        """Go back to the screen beneath."""
        self.before_leaving()
        self.app.close(self)

    action_go_home = action_leave  # the footer has another word for it
