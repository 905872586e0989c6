"""Textual's option list, with rows made of our spans."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.render.terminal.spans import with_hanging_indent
from tui_mdp.ui.look import strip
from tui_mdp.ui.widgets.blocks import Drawing, justified
from tui_mdp.ui.widgets.containers import LeanWidget

POINTER_WIDTH = 2


def menu_row(left: Line, right: Line = ()) -> Drawing:
    """Return a row of one line, with text at its left and at its right."""
    return lambda width: [justified(left, right, width - 1)]


class Menu(OptionList, LeanWidget, inherit_bindings=False):
    """A list to choose from. The highlighted row has a pointer, so colour is not its only sign."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Open", tooltip="Choose the marked line"),
        Binding("up,k", "cursor_up", "Up", show=False),
        Binding("down,j", "cursor_down", "Down", show=False),
        Binding("home", "first", "To the top", show=False),
        Binding("end", "last", "To the bottom", show=False),
        Binding("pageup", "page_up", "Scroll up", show=False),
        Binding("pagedown", "page_down", "Scroll down", show=False),
    ]
    highlighted: reactive[int | None] = reactive(None, repaint=False)

    def show(self, rows: Iterable[Drawing], highlighted: int | None = 0) -> None:
        """Replace the rows, and highlight one of them or none."""
        options = [
            Option(_Row(cache(row), partial(self._pointer, index), lambda: self.app.theme))
            for index, row in enumerate(rows)
        ]
        self.set_options(options)
        self.highlighted = highlighted
        self.refresh(layout=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("page_up", "page_down"):  # a menu that fits leaves these to its screen
            return self.max_scroll_y > 0
        return action != "select" or self.highlighted is not None

    def _pointer(self, index: int) -> Line:
        return line(Span("▸ ", "accent") if index == self.highlighted else "  ")

    def watch_highlighted(self, before: int | None, highlighted: int | None) -> None:  # type: ignore[override]
        """Repaint only the two rows that change, where every row is one line."""
        super().watch_highlighted(highlighted)
        if self.has_focus and None in (before, highlighted):
            self.refresh_bindings()
        if self.virtual_size.height != self.option_count:
            self.refresh()
            return
        for index in (before, highlighted):
            if index is not None:
                self.refresh_line(index)


class _Row(Visual):
    """One row of a menu, as Textual draws it."""

    def __init__(
        self, drawing: Drawing, pointer: Callable[[], Line], theme: Callable[[], str]
    ) -> None:
        self._drawing, self._pointer, self._theme = drawing, pointer, theme

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        lines = with_hanging_indent(self._pointer(), self._drawing(width - POINTER_WIDTH))
        return [strip(spans, width, self._theme(), style) for spans in lines]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return max(len(self._drawing(width - POINTER_WIDTH)), 1)
