"""Makes parts of the solver's results."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tui_mdp.course.calls.table import Record, Result
from tui_mdp.course.models.model import Model
from tui_mdp.expr.tree import Extreme
from tui_mdp.mdp.chains.classes import Period, StateSet, WaysBack
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.sets import SetPart, TooManyOptions
from tui_mdp.tutor.questions.symbols import solver_symbols
from tui_mdp.tutor.topics.reasoned import ReasonedTopic
from tui_mdp.tutor.topics.table import topic_of


def part_for(result: Result, decimals: int | None = None, label: str = "") -> Part:
    """The part that asks for a result: a choice if its tree chooses, and otherwise a number."""
    topic, key = topic_of(result), Key.of(result)
    label, about = label or topic.label(), topic.meaning()
    if isinstance(key.value, tuple):
        choice = topic.tree()
        assert isinstance(choice, Extreme)
        named = NamePart(label=label, key=key, about=about, names=choice.names)
        if isinstance(topic, ReasonedTopic) and isinstance(result.record, StateSet | WaysBack):
            return SetPart.of(named, topic)
        return named
    if isinstance(result.record, Period):
        decimals = 0
    symbols = partial(solver_symbols, [result])
    return NumberPart(label=label, key=key, about=about, decimals=decimals, symbols=symbols)


def parts_to_reason_from(records: Sequence[Record], model: Model) -> list[Part]:
    """A part for each record, except for a set whose options are too many to letter."""
    parts = []
    for record in records:
        with suppress(TooManyOptions):
            parts.append(part_for(Result(record, model)))
    return parts
