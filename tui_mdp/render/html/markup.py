"""Blocks and panels as HTML."""

from collections.abc import Sequence
from typing import assert_never

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Bullets,
    Chain,
    Code,
    CutShort,
    Diagram,
    Entries,
    Equation,
    Heading,
    Mark,
    Maths,
    Meter,
    Options,
    Panel,
    Paragraph,
    Quote,
    Table,
)
from tui_mdp.content.charts import BarChart, Plot, Trend
from tui_mdp.content.graphs import BackupTree, Matrices
from tui_mdp.content.tiles import Grid
from tui_mdp.render.html.bar_charts import bar_chart_svg
from tui_mdp.render.html.figures import chain_html
from tui_mdp.render.html.graphs import diagram_html, matrices_html, tree_html
from tui_mdp.render.html.grids import grid_svg
from tui_mdp.render.html.plots import plot_svg
from tui_mdp.render.html.tables import cell_html, equation_html, options_html, table_html
from tui_mdp.render.html.tags import Tags
from tui_mdp.render.signs import cut_short_line, headed, mark_line, trend_line


class Markup(Tags):
    """A writer of blocks and panels as HTML."""

    def blocks(self, blocks: Blocks) -> str:
        """The blocks as HTML, one after another."""
        return "".join(map(self._block, blocks))

    def panels(self, panels: Sequence[Panel]) -> str:
        """The panels as titled boxes, which stand side by side where there is room."""
        return self.tag("div", map(self._panel, panels)) if panels else ""

    def grid(self, grid: Grid) -> str:
        """The grid as a picture."""
        return self.tag("div", grid_svg(grid))

    def _panel(self, panel: Panel) -> str:
        title = self.tag("div", self.text(panel.title), "muted")
        return self.tag("div", title + self.blocks(panel.blocks), "panel")

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(spans):
                return self.tag("p", self.line(spans))
            case Heading(spans):
                return self.tag("h4", self.line(spans))
            case Bullets(items, start):
                listed = "".join(self.tag("li", self.blocks(item)) for item in items)
                if start is None:
                    return self.tag("ul", listed)
                return f'<ol start="{start}">{listed}</ol>'
            case Quote(blocks):
                return self.tag("blockquote", self.blocks(blocks))
            case Code(text):
                return self.tag("pre", self.text(text).replace("&ensp;", " "))
            case Maths(latex):
                return self.tag("div", self.maths(latex, True))
            case Equation():
                return equation_html(block, self)
            case Table():
                return table_html(block, self)
            case CutShort():
                return self.tag("p", self.line(cut_short_line(block)))
            case Grid():
                return self.grid(block)
            case Chain():
                return chain_html(block, self)
            case Mark():
                return self.blocks(headed(mark_line(block), block.message))
            case Options():
                return options_html(block, self)
            case Entries() | Meter():
                return self.tag("p", cell_html(block, self))
            case Plot():
                return self.tag("div", plot_svg(block))
            case Diagram():
                return self.tag("div", diagram_html(block, self.blocks))
            case BackupTree():
                return self.tag("div", tree_html(block))
            case Matrices():
                return self.tag("div", matrices_html(block, self.blocks))
            case BarChart():
                return self.tag("div", bar_chart_svg(block))
            case Trend():
                return self.tag("p", self.line(trend_line(block)))
            case _:
                assert_never(block)
