"""A marked paper as it is stored. It holds all its own text, so it needs no lesson to be read.

It is stored twice: as blocks, with a checksum of the classes that they were made of, and as plain
text. A release whose block classes differ shows the plain text, so they are free to change.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any, get_args

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    ChainStep,
    Code,
    Entry,
    EquationStep,
    MarkedCell,
    Option,
    Span,
    paragraph,
)
from tui_mdp.content.charts import Bar, Series
from tui_mdp.content.graphs import Arrow, Graph, GraphAction, GraphState, Payoff
from tui_mdp.content.tiles import Side, Tile
from tui_mdp.immutable import immutable
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.progress.store import Result

# The classes that blocks are made of.
_BLOCK_PARTS = (
    Span,
    EquationStep,
    MarkedCell,
    Tile,
    Side,
    ChainStep,
    Option,
    Entry,
    Series,
    Bar,
    Graph,
    GraphState,
    GraphAction,
    Arrow,
    Payoff,
)
_CLASSES = {kind.__name__: kind for kind in (*get_args(Block), *_BLOCK_PARTS)}
_PLAIN_WIDTH = 72
_DAMAGED = "The text of this paper is damaged, and cannot be shown."


@immutable
class Paper:
    """An exam's result, with every question, its marks and its working."""

    result: Result
    text: Blocks
    missed: Sequence[Item] = ()  # the questions that did not earn their whole point
    summary_length: int = 0  # how many of the text's first blocks sum it up

    @property
    def content(self) -> str:
        """The text and the missed questions, as the JSON that `paper_from` reads."""
        content = {
            "missed": self.missed,
            "summary": self.summary_length,
            "plain": to_text(self.text, _PLAIN_WIDTH),
            "classes": _checksum_of_classes(),
            "blocks": _plain(self.text),
        }
        return json.dumps(content, separators=(",", ":"))


def paper_from(result: Result, content: bytes) -> Paper:
    """Return the paper that was stored. If its content is damaged, the result still stands."""
    try:
        stored = json.loads(content)
        missed = [Item(*item) for item in stored["missed"]]
        if stored["classes"] == _checksum_of_classes():
            text, summary_length = _built(stored["blocks"]), int(stored.get("summary", 0))
        else:
            text, summary_length = [Code(stored["plain"])], 0
        to_text(text)  # raises if the blocks cannot be drawn
    except (LookupError, TypeError, ValueError, AttributeError, AssertionError, RecursionError):
        return Paper(result, [paragraph(_DAMAGED, style="wrong")])
    return Paper(result, text, missed, summary_length)


def _checksum_of_classes() -> int:
    """Return a number that changes with any block class's name, or its fields' names or types."""
    classes = sorted(f"{name}{kind.__annotations__}" for name, kind in _CLASSES.items())
    return zlib.crc32("".join(classes).encode())


def _plain(value: Any) -> Any:
    """The value as JSON's types, in which an instance is `{"Class": {"field": …}}`."""
    if isinstance(value, Span):
        names = list(value._fields)
    elif is_dataclass(value):
        names = [field.name for field in fields(value)]
    elif isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    else:
        return value
    return {type(value).__name__: {name: _plain(getattr(value, name)) for name in names}}


def _built(value: Any) -> Any:
    """The value that `_plain` was given, with tuples for its sequences."""
    if isinstance(value, dict):
        ((kind, members),) = value.items()
        return _CLASSES[kind](**{name: _built(member) for name, member in members.items()})
    return tuple(map(_built, value)) if isinstance(value, list) else value
