"""Measuring, padding and restyling lines of spans."""

from rich.cells import cell_len

from tui_mdp.content.blocks import Line, Span
from tui_mdp.content.safe import measurable


def cell_width(spans: Line) -> int:
    """The width of the spans in terminal cells."""
    return sum([cell_len(span.text) for span in spans])


def drawable(spans: Line, newline: str = " ") -> Line:
    """The spans made safe to draw: without control characters, and with newlines as given."""
    return tuple([_clean(span, newline) for span in spans if span.text])


def _clean(span: Span, newline: str) -> Span:
    if span.text.isprintable() and "\ufe0f" not in span.text:
        return span
    return span._replace(text=newline.join(map(measurable, span.text.split("\n"))))


def with_role(spans: Line, role: str) -> Line:
    """The spans, each with one more role in its style."""
    return tuple([Span(text, f"{style} {role}".strip(), latex) for text, style, latex in spans])


def gap(cells: int) -> Line:
    """A line of this many spaces."""
    return (Span(" " * cells),) if cells > 0 else ()


def padded(spans: Line, width: int, align: str = "<") -> Line:
    """The spans filled out to the width, and set to the left (<), right (>) or centre (^)."""
    spare = width - cell_width(spans)
    before = {">": spare, "^": spare // 2}.get(align, 0)
    return gap(before) + spans + gap(spare - before)


def trimmed(spans: Line) -> Line:
    """The spans without the unstyled padding at their end."""
    end = len(spans)
    while end and not spans[end - 1].style and not spans[end - 1].text.strip(" "):
        end -= 1
    return spans[:end]


def with_hanging_indent(first: Line, lines: list[Line]) -> list[Line]:
    """The lines with `first` in front of the first, and the others indented to match."""
    head, *rest = lines or [()]
    indent = gap(cell_width(first))
    return [first + head, *(indent + spans for spans in rest)]
