"""How the sandbox looks: tabs, the board and its notes, a line to type in, and the controls."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from tui_mdp.mdp.grid import GridWorld
from tui_mdp.text.blocks import Span, line, paragraph
from tui_mdp.text.layout import layout
from tui_mdp.text.spans import size
from tui_mdp.tutor.sandbox.board import board
from tui_mdp.tutor.sandbox.draft import Draft
from tui_mdp.tutor.sandbox.notes import notes
from tui_mdp.tutor.sandbox.sandbox import Sandbox
from tui_mdp.tutor.sandbox.scene import Scene
from tui_mdp.ui.arrange import MEASURE, WIDE
from tui_mdp.ui.sandbox import labels
from tui_mdp.ui.sandbox.solver import Solved, Solver
from tui_mdp.ui.sandbox.widgets import BoardView, Buttons, KeyBox
from tui_mdp.ui.screens.base import LEAST_HEIGHT, LEAST_WIDTH, BaseScreen
from tui_mdp.ui.widgets.bars import Bar

_LEAST_NOTES = 40  # cells across
_BARS = 3  # the head, the line to type in, and the keys
_INVITATION = "Move with the arrow keys or the mouse. Press a letter below to edit."


@dataclass(frozen=True)
class Prompt:
    label: str
    guide: str
    submit: Callable[[str], None]
    is_dial: bool = False


class SandboxFrame(BaseScreen[None]):
    DEFAULT_CSS = """
    #work { height: 1fr; }
    #work > Desk { width: 1fr; }
    #entry { height: 1; }
    """

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.sandbox = Sandbox(draft)
        self.prompt: Prompt | None = None
        self.problem = ""
        self.tabs, self.controls, self.label = Buttons("tabs"), Buttons("controls"), Bar("label")
        self.board = BoardView("board")
        self.work = Container(self.board, self.desk, id="work")
        self.box = KeyBox(self._changed, lambda _: False)
        self._solver, self._waiting = Solver(self, self._wait), False
        self._drawn: tuple[object, ...] = ()

    def body(self) -> ComposeResult:
        yield self.tabs
        yield self.work
        yield Horizontal(self.label, self.box, id="entry")
        yield self.controls

    def on_mount(self) -> None:
        self.sandbox.seed = self.app.tutor.random.getrandbits(32)
        self.box.focus()

    def _changed(self, text: str) -> None:
        if not self.prompt:  # a paste
            self.box.put("")

    def _wait(self) -> None:
        if self.sandbox.answered != self.sandbox.request:
            self._waiting = True
            self.update()

    def on_solved(self, event: Solved) -> None:
        if event.request == self.sandbox.request:
            self.sandbox.receive(event.request, event.scene)
            self._waiting = False
            self.update()

    def draw(self) -> None:
        sandbox, (width, height) = self.sandbox, self.size
        self.box.edits = bool(self.prompt)
        if sandbox.answered == sandbox.request:
            self._waiting = False
        self._solver.ask(sandbox.request)
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            return
        aim = "maximise reward" if sandbox.draft.objective == "max" else "minimise cost"
        edited = "" if sandbox.is_saved else " · edited"
        self.head.show(
            line(Span("Sandbox", "title"), f"  {sandbox.draft.name}"),
            line(aim + edited, style="muted"),
        )
        height -= self.tabs.show(labels.tabs(sandbox.view, width), width)
        height -= self._draw_foot(width) + _BARS + len(self.trouble.rows)
        if (scene := sandbox.scene) and (sandbox.answered == sandbox.request or self._waiting):
            self._draw_scene(scene, width, height)

    def _draw_foot(self, width: int) -> int:
        """A prompt's guide takes the place of the controls. Returns the rows that those take."""
        prompt = self.prompt
        label = line(self.sandbox.news or _INVITATION, style="" if self.sandbox.news else "muted")
        if prompt:
            label = line(prompt.label, style="strong accent")
        elif self._waiting:
            label = line(
                "Working it out… What is shown is from before. The keys still work.", style="accent"
            )
        self.label.styles.width = max(size(label), 12) + 2 if prompt else width - 2
        self.label.show(label)
        self.box.set_class(not prompt, "-idle")
        words = [paragraph(prompt.guide, style="muted")] if prompt else []
        words = [paragraph(f"✗ {self.problem}", style="wrong")] if self.problem else words
        controls = {} if prompt else labels.controls(self.sandbox)
        return self.controls.show(controls, width, layout(words, width - 2)[:5], least=2)

    def _draw_scene(self, scene: Scene, width: int, height: int) -> None:
        cursor = self.sandbox.cursor.within(scene.draft)
        if self._drawn and self._drawn[0] is scene and self._drawn[1:] == (cursor, width, height):
            return
        self._drawn = (scene, cursor, width, height)
        across, down = _board_size(scene, width, height)
        beside = across < width
        self.work.styles.layout = "horizontal" if beside else "vertical"
        self.board.styles.width, self.board.styles.height = across, down
        self.board.show(board(scene, cursor, across - 2, down - (not beside)))
        room = min(width - across * beside, MEASURE) - 2, height - down * (not beside)
        self.desk.show(notes(scene, cursor, *room), new_page=True)


def _board_size(scene: Scene, width: int, height: int) -> tuple[int, int]:
    """It depends on no value, so that nothing jumps. At the full width, the notes go beneath."""
    columns, rows = scene.draft.extent
    if not isinstance(scene.draft.body, GridWorld):
        share = height // 3 if scene.plot else height // 2 + 1
        return (width // 2, height) if width >= WIDE else (width, min(rows + 3, share))
    most = max(width - _LEAST_NOTES, width // 2)
    if 7 * columns + 5 > most and 3 * rows + 4 <= height * 3 // 5:
        return width, 3 * rows + 4
    wanted = (12 if width >= WIDE else 8) * columns + 6
    return min(max(wanted, 34), most if 3 * columns + 5 > width // 2 else width // 2), height
