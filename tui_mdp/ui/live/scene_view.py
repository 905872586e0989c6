"""A scene's panels, log and plots, which stay in their places from frame to frame."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from textual.app import ComposeResult
from textual.geometry import Size

from tui_mdp.content.blocks import Line, Panel
from tui_mdp.content.charts import Plot
from tui_mdp.render.terminal.layout import layout
from tui_mdp.tutor.live.live import Scene
from tui_mdp.ui.live.placing import Places, picture_and_summary, place
from tui_mdp.ui.widgets.blocks import PanelView
from tui_mdp.ui.widgets.containers import LeanWidget

_PAIR = 2  # the most panels in a scene, and the most plots
_LEAST_BOXED = 11  # rows; a lower plot has no room for a border


def _picture_lines(panel: Panel, height: int, width: int) -> list[Line]:
    """The picture in the middle, above the summary if there is one."""
    picture, summary = picture_and_summary(panel, width)
    rows = max(height - len(summary), 0)
    lines = layout(picture, width, rows)[:rows]
    return _padded([*[()] * ((rows - len(lines)) // 2), *lines], rows) + summary


def _plot_lines(plot: Plot, height: int, width: int) -> list[Line]:
    return _padded(layout([plot], width, height), height)


def _log_lines(log: Panel, height: int, width: int) -> list[Line]:
    """The log's first line, and as many of its last as there is room for."""
    first, *rest = layout(log.blocks, width)
    return _padded([first, *rest[1 - height :]], height)


def _padded(lines: list[Line], height: int) -> list[Line]:
    """Exactly `height` lines, so that no frame changes the layout."""
    return lines[:height] + [()] * (height - len(lines))


class SceneView(LeanWidget):
    """The boxes of a scene."""

    DEFAULT_CSS = """
    SceneView { height: 1fr; overflow: hidden; }
    SceneView PanelView { position: absolute; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._panels = [PanelView() for _ in range(_PAIR)]
        self._plots, self._log = [PanelView() for _ in range(_PAIR)], PanelView()
        self._places = Places([])

    def compose(self) -> ComposeResult:
        yield from (*self._panels, *self._plots, self._log)

    @property
    def shows_log(self) -> bool:
        """Whether the scene's log has a place."""
        return self._places.log is not None

    def place(self, scene: Scene, room: Size) -> None:
        """Decide where the parts of scenes like this one stand."""
        self._places = places = place(scene, room)
        for view, region in (
            *zip_longest(self._panels, places.panels),
            *zip_longest(self._plots, places.plots),
            (self._log, places.log),
        ):
            view.display = region is not None
            if region:
                view.styles.offset = region.offset
                view.styles.width, view.styles.height = region.size

    def show(self, scene: Scene) -> None:
        """Draw a scene in the places that were last decided."""
        places, frame = self._places, PanelView.FRAME.height
        for view, panel, region in zip(self._panels, scene.panels, places.panels, strict=False):
            view.set_title(panel.title)
            view.show_drawing(partial(_picture_lines, panel, region.height - frame))
        for view, plot, region in zip(self._plots, scene.plots, places.plots, strict=False):
            view.set_class(region.height < _LEAST_BOXED, "-bare")
            view.set_title(plot.title)
            if view.has_class("-bare"):
                # A logarithmic scale needs more rows than these.
                linear = replace(plot, log=False, low=None, high=None) if plot.log else plot
                view.show_drawing(partial(_plot_lines, linear, region.height))
            else:
                untitled = replace(plot, title="")
                view.show_drawing(partial(_plot_lines, untitled, region.height - frame))
        if scene.log and places.log:
            self._log.set_title(scene.log.title)
            self._log.show_drawing(partial(_log_lines, scene.log, places.log.height - frame))
