"""Markdown, with maths and computed values in it, as blocks."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Bullets,
    Code,
    Heading,
    Line,
    Maths,
    Paragraph,
    Quote,
    Span,
    Table,
    paragraph,
)
from tui_mdp.content.embedded import PLACEHOLDER, Compute, Piece, filled, lift
from tui_mdp.content.safe import printable
from tui_mdp.errors import TutorError

_LONGEST = 20_000
_DEEPEST = 40  # markdown-it drops whatever is nested further, so that is refused
_ROLES = {"strong": "strong", "em": "emphasis"}
_ALIGNS = {"text-align:right": ">", "text-align:center": "^"}


class _Parser(MarkdownIt):
    """A Markdown parser that leaves addresses as they were typed, since they are only shown."""

    def normalizeLink(self, url: str) -> str:
        """The address as it was written, without percent-encoding."""
        return url

    def normalizeLinkText(self, link: str) -> str:
        """The link's text as it was written."""
        return link


_PARSER = _Parser("commonmark", {"html": False, "maxNesting": _DEEPEST}).enable("table")


def parse(source: str, compute: Compute) -> Blocks:
    """The blocks of CommonMark with tables, `$maths$`, `$$maths$$` and `{@ values @}`."""
    return _read(source, compute) if "{@" in source else list(_read_fixed(source))


def _read(source: str, compute: Compute) -> Blocks:
    tokens, pieces = _tokenise(source)
    return _BlockReader(iter(tokens), pieces, compute).blocks()


@lru_cache(maxsize=256)
def _read_fixed(source: str) -> Blocks:
    """The blocks of a text that computes nothing, and so is the same under every draw."""
    return _read(source, str)


def expressions(source: str) -> list[str]:
    """The expressions that `parse` would compute, in order."""
    found: list[str] = []

    def record(expression: str) -> str:
        found.append(expression)
        return ""

    tokens, pieces = _tokenise(source)
    prose = "".join(token.content for token in tokens if token.type == "inline")
    for number in PLACEHOLDER.findall(prose):
        filled(pieces[int(number)].source, record)
    return found


def images(source: str) -> list[str]:
    """The addresses of the images, which `parse` replaces with their descriptions."""
    inline = (child for token in _tokenise(source)[0] for child in token.children or ())
    return [printable(str(token.attrs["src"])) for token in inline if token.type == "image"]


@lru_cache(maxsize=256)  # each draw of a lesson has the same texts
def _tokenise(source: str) -> tuple[list[Token], list[Piece]]:
    if len(source) > _LONGEST:
        raise TutorError(f"the text is longer than {_LONGEST:,} characters. Split it into pages.")
    text, pieces = lift(textwrap.dedent(re.sub(r"\r\n?", "\n", source)))
    tokens = _PARSER.parse(text)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise TutorError("lists or quotations are nested too deeply. Flatten them.")
    return tokens, pieces


@dataclass
class _BlockReader:
    """A reader that takes markdown-it's tokens in order, and makes blocks of them."""

    tokens: Iterator[Token]
    pieces: list[Piece]
    compute: Compute

    def children(self) -> Iterator[Token]:
        """The tokens up to the end of the open element. The caller reads each child's own."""
        return takewhile(lambda token: token.nesting >= 0, self.tokens)

    def blocks(self) -> list[Block]:
        """The blocks up to the end of the open element."""
        return [block for token in self.children() for block in self.block(token)]

    def block(self, token: Token) -> Blocks:
        """The blocks of the element that this token opens."""
        match token.type:
            case "paragraph_open":
                return _paragraphs(self.content())
            case "heading_open":
                return [Heading(self.line())]
            case "bullet_list_open":
                return [Bullets([self.blocks() for _ in self.children()])]
            case "ordered_list_open":
                start = int(token.attrs.get("start", 1))
                return [Bullets([self.blocks() for _ in self.children()], start)]
            case "blockquote_open":
                return [Quote(self.blocks())]
            case "table_open":
                return [self.table()]
            case "hr":
                return [paragraph("────────", style="muted")]
        lines = self.literal(token.content).rstrip("\n").expandtabs(4).split("\n")
        return [Code("\n".join(map(printable, lines)))]

    def table(self) -> Table:
        """The table that has just been opened."""
        header, *rows = [
            [(str(cell.attrs.get("style")), self.line()) for cell in self.children()]
            for _section in self.children()
            for _row in self.children()
        ]
        titles = [title for _, title in header]
        align = "".join(_ALIGNS.get(style, "<") for style, _ in header)
        return Table(titles if any(titles) else [], [[c for _, c in row] for row in rows], align)

    def line(self) -> Line:
        """The open element's content, where there is no room for a display."""
        return tuple(_maths(p.latex) if isinstance(p, Maths) else p for p in self.content())

    def content(self) -> list[Span | Maths]:
        """The spans and displayed formulas up to the end of the open element."""
        return [part for token in self.children() for part in self.inline(token, Counter())]

    def inline(self, parent: Token, roles: Counter[str]) -> Iterator[Span | Maths]:
        """The content of an inline token. `roles` counts the emphasis that is open round it."""
        address = ""
        for token in parent.children or ():
            style = " ".join(role for role, depth in roles.items() if depth)
            if token.tag in _ROLES:
                roles[_ROLES[token.tag]] += token.nesting
            elif token.type == "link_open":
                address = "" if token.markup == "autolink" else str(token.attrs["href"])
            elif token.type == "link_close":
                if address:
                    yield from self.text(f" ({address})", "muted")
            elif token.type == "image":
                yield Span("[image: " if token.children else "[image", "muted")
                yield from self.inline(token, roles)
                yield Span("]", "muted")
            elif token.type == "code_inline":
                yield Span(printable(self.literal(token.content)), f"{style} code".lstrip())
            elif token.tag == "br":
                yield Span("\n" if token.type == "hardbreak" else " ", style)
            else:
                yield from self.text(token.content, style)

    def text(self, text: str, style: str) -> Iterator[Span | Maths]:
        """The text as spans, with each placeholder replaced by its value or formula."""
        for index, part in enumerate(PLACEHOLDER.split(text)):
            if index % 2:
                yield self.piece(self.pieces[int(part)], style)
            elif part:
                yield Span(printable(part), style)

    def piece(self, piece: Piece, style: str) -> Span | Maths:
        """A computed value or an inline formula as a span, or a displayed formula as a block."""
        if piece.kind == "value":
            return Span(printable(self.compute(piece.body)), style)
        span = _maths(printable(filled(piece.body, self.compute)), style)
        return span if piece.kind == "inline" else Maths(span.latex)

    def literal(self, text: str) -> str:
        """The text with each placeholder replaced by what the author typed."""
        return PLACEHOLDER.sub(lambda match: self.pieces[int(match[1])].source, text)


def _maths(latex: str, style: str = "") -> Span:
    from tui_mdp.content.latex.text import inline

    return Span(inline(latex), f"{style} math".lstrip(), latex)


def _paragraphs(parts: list[Span | Maths]) -> list[Block]:
    """The parts as paragraphs, which each displayed formula interrupts."""
    blocks: list[Block] = []
    for _, group in groupby(parts, type):
        run = list(group)
        blocks += [part for part in run if isinstance(part, Maths)]
        if spans := _stripped([part for part in run if isinstance(part, Span)]):
            blocks.append(Paragraph(spans))
    return blocks


def _stripped(spans: list[Span]) -> Line:
    solid = [index for index, span in enumerate(spans) if span.text.strip()]
    if not solid:
        return ()
    spans = spans[solid[0] : solid[-1] + 1]
    spans[0] = spans[0]._replace(text=spans[0].text.lstrip())
    spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
    return tuple(spans)
