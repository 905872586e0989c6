"""The widget in which something is played or watched. It has the keys, and keeps the time."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.layout import DockArrangeResult
from textual.timer import Timer

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.render.terminal.layout import layout
from tui_mdp.render.terminal.spans import drawable
from tui_mdp.render.terminal.wrapping import wrap
from tui_mdp.tutor.live.lab import Lab
from tui_mdp.tutor.live.live import Live, Scene
from tui_mdp.tutor.live.play import Play
from tui_mdp.tutor.live.pulling import Pulling
from tui_mdp.ui.link import Link
from tui_mdp.ui.live.controls import SPEED, Dials, lab_status, prompt, pull_prompt, speed_words
from tui_mdp.ui.live.keys import BINDINGS, LETTERS, PLAY_HELP, PULL_HELP, WATCH_HELP, applies
from tui_mdp.ui.live.scene_view import SceneView
from tui_mdp.ui.navigator import Navigator
from tui_mdp.ui.widgets.blocks import BlocksView
from tui_mdp.ui.widgets.containers import LeanVertical
from tui_mdp.ui.widgets.dial import Dial

_NOTE_ROWS = 3  # kept for a game's scores and prompt, so that its picture is still as they come
_DIAL_ROWS = 2
_MARGIN = 4


class LiveView(LeanVertical, can_focus=True, inherit_bindings=False):
    """A game or a lab. It moves only after a key, and no timer runs while it is still."""

    BINDINGS: ClassVar[list[BindingType]] = BINDINGS
    DEFAULT_CSS = "LiveView { height: 1fr; } LiveView #live-notes { padding: 0 2; }"

    def __init__(self, show_status: Callable[[], None]) -> None:
        """`show_status` is called with each frame, in time for `status` to be painted with it."""
        super().__init__()
        self._show_status = show_status
        self.display = False
        self.live: Live | None = None
        self._scene, self._dials = SceneView(), Dials()
        self._notes = BlocksView(id="live-notes")
        self._timer: Timer | None = None
        self._room, self._last_frame = Size(), 0.0
        self._is_stale = False  # whether it has run on since it was last drawn
        self._dial = SPEED
        self._shows_plot_alone = False
        self._first_action = 0  # the index of the one that has the first letter

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._notes, self._dials)

    @property
    def _link(self) -> Link:
        return cast(Navigator, self.app).link

    @property
    def is_playing(self) -> bool:
        """Whether it is running by itself."""
        return self._timer is not None

    @property
    def status(self) -> Line:
        """How far it has got, for the screen to show."""
        if isinstance(self.live, Play) and self.is_playing:
            return line(Span("-+ ", "strong accent"), Span(speed_words(self.live), "muted"))
        if isinstance(self.live, Lab):
            return lab_status(self.live, self._shows_plot_alone)
        return line(self.live.status, style="muted") if self.live else ()

    @property
    def help(self) -> str:
        """What it is for, or nothing while it is out of sight."""
        if self.live is None:
            return ""
        if isinstance(self.live, Pulling):
            return PULL_HELP
        return PLAY_HELP if isinstance(self.live, Play) else WATCH_HELP

    def show(self, live: Live | None) -> None:
        """Show a game or a lab, paused. With None, go out of sight."""
        self.display = live is not None
        if live is not self.live:
            self._stop()
            self.live, self._first_action, self._shows_plot_alone = live, 0, False
            self._dial = next(iter(live.dials), SPEED) if isinstance(live, Lab) else SPEED
            self._redraw()

    def take_focus(self) -> None:
        """Have the keys if there is something to show, and otherwise give them up."""
        if self.live:
            self.screen.set_focus(self, scroll_visible=False)
        elif self.screen.focused is self:
            self.screen.set_focus(None)

    def arrange(self, size: Size, optimal: bool = False) -> DockArrangeResult:
        """Place the scene within the layout. After it, the picture would be painted twice."""
        if size != self._room:
            self._room = size
            self._redraw()
        return super().arrange(size, optimal)

    def _scene_of(self, live: Live) -> Scene:
        return replace(live.scene(), panels=()) if self._shows_plot_alone else live.scene()

    def _redraw(self) -> None:
        """Draw everything, and place it afresh."""
        if not (live := self.live) or not self._room:
            return
        scene, (width, height) = self._scene_of(live), self._room
        self._dials.display = isinstance(live, Lab)
        self._notes.display = not isinstance(live, Lab)
        if isinstance(live, Lab):
            self._dials.show_dials(live, self._dial)
            self._scene.place(scene, Size(width, height - _DIAL_ROWS))
        else:
            self._scene.place(scene, Size(width, height - _NOTE_ROWS))
            rows = max(len(self._note_lines(scene, width - _MARGIN)), _NOTE_ROWS)
            self._scene.place(scene, Size(width, height - rows))
            self._notes.styles.height = rows
        self._draw(scene)

    def _draw(self, scene: Scene) -> None:
        self._scene.show(scene)
        if scene.notes:
            self._notes.show_drawing(partial(self._note_lines, scene))
        self._is_stale = False
        self._show_status()

    def _note_lines(self, scene: Scene, width: int) -> list[Line]:
        """Return the log in brief if it has no place, then what to do, then the scores."""
        lines = [] if self._scene.shows_log else layout(scene.log_in_brief, width)
        if isinstance(self.live, Play) and not self.is_playing:
            words = prompt(self.live, self._first_action)
            lines += wrap(drawable(words), width) if words else []
        elif isinstance(self.live, Pulling):
            lines += wrap(drawable(pull_prompt(self.live)), width)
        return lines + layout(scene.notes, width)

    def _start(self) -> None:
        assert self.live
        self.live.resume()
        self._last_frame = time.monotonic()
        self._timer = self.set_interval(1 / self._link.frame_rate, self._on_frame)

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _on_frame(self) -> None:
        now = time.monotonic()
        self.elapse(now - self._last_frame)
        self._last_frame = now

    def elapse(self, seconds: float) -> None:
        """Run on for this long and draw a frame, unless the terminal is behind."""
        if not (self.live and self.is_playing):
            return
        self._is_stale |= self.live.elapse(seconds)
        if self.live.is_finished or not self.screen.is_active:
            self._apply(self._stop)
        elif self._is_stale and not self._link.is_behind:
            self._link.frame_begun(max(seconds - 1 / self._link.frame_rate, 0))
            self._draw(self._scene_of(self.live))
            self.call_after_refresh(self._link.frame_sent)

    def _apply(self, *changes: Callable[[], object]) -> None:
        for change in changes:
            change()
        self._redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return applies(action, parameters, self.live, self.is_playing, self._first_action)

    @property
    def _play(self) -> Play:
        assert isinstance(self.live, Play)
        return self.live

    def action_move(self, way: str) -> None:
        """Move on a grid, or set the arrow under the cursor."""
        self._apply(self._stop, partial(self._play.choose, self._play.offered[way]))

    def action_choose(self, index: int) -> None:
        """Take the action that has this letter, or make it the policy's."""
        if isinstance(self.live, Pulling):
            self._apply(partial(self.live.pull, index))
            return
        pair = list(self._play.offered.values())[self._first_action + index]
        self._first_action = 0
        self._apply(self._stop, partial(self._play.choose, pair))

    def action_more_actions(self, by: int) -> None:
        """Give the letters to the next actions (1), or to those before (−1)."""
        firsts = range(0, len(self._play.offered), len(LETTERS))
        self._first_action = firsts[(self._first_action // len(LETTERS) + by) % len(firsts)]
        self._apply()

    def action_set_policy(self) -> None:
        """Begin setting the policy, or stop."""
        self._first_action = 0
        self._apply(self._stop, self._play.toggle_setting)

    def action_next_state(self, by: int) -> None:
        """Move the policy's cursor on (1) or back (−1)."""
        self._first_action = 0
        self._apply(partial(self._play.move_cursor, by))

    def action_values(self) -> None:
        """Show or hide the best values."""
        assert isinstance(self.live, Play | Pulling)
        self._apply(self.live.toggle_values)

    def action_plot(self) -> None:
        """Show the plot alone, or with the pictures again."""
        self._shows_plot_alone = not self._shows_plot_alone
        self._apply()

    def action_play(self) -> None:
        """Let it run."""
        self._first_action = 0
        self._apply(self._start)

    def action_pause(self) -> None:
        """Stop it where it is."""
        self._apply(self._stop)

    # The footer has other words for each of these.
    action_finish_policy = action_set_policy
    action_run_policy = action_run_at_random = action_play

    def action_step(self) -> None:
        """Pause, and go on by one step."""
        assert self.live
        self._apply(self._stop, self.live.step)

    def action_again(self) -> None:
        """Pause, and begin again."""
        assert self.live
        self._first_action = 0
        self._apply(self._stop, self.live.again)

    def action_speed(self, by: int) -> None:
        """Go faster (1) or slower (−1)."""
        assert self.live
        self._apply(partial(self.live.change_speed, by))

    def action_next_dial(self, by: int) -> None:
        """Select the next dial (1), or the one before (−1)."""
        assert isinstance(self.live, Lab)
        names = [*self.live.dials, SPEED]
        self._dial = names[(names.index(self._dial) + by) % len(names)]
        self._apply()

    def action_turn(self, by: int) -> None:
        """Turn the selected dial up (1) or down (−1)."""
        assert isinstance(self.live, Lab)
        if self._dial == SPEED:
            self.action_speed(by)
        else:
            self._apply(partial(self.live.turn_dial, self._dial, by))

    def on_dial_chosen(self, event: Dial.Chosen) -> None:
        event.stop()
        self._dial = self._dials.name_of(event.key)
        self._apply()

    def on_dial_turned(self, event: Dial.Turned) -> None:
        event.stop()
        self._dial = self._dials.name_of(event.key)
        self.action_turn(event.by)
