"""Makes parts of the solver's results."""

from functools import partial

from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.symbols import solver_symbols
from tui_mdp.tutor.topics.table import topic_of


def part_for(result: Result, decimals: int | None = None, label: str = "") -> Part:
    """The part that asks for a result: a choice if its tree chooses, and otherwise a number."""
    topic, key = topic_of(result), Key.of(result)
    label, about = label or topic.label(), topic.meaning()
    if isinstance(key.value, tuple):
        choice = topic.tree()
        assert isinstance(choice, Extreme)
        return NamePart(label=label, key=key, about=about, names=choice.names)
    symbols = partial(solver_symbols, [result])
    return NumberPart(label=label, key=key, about=about, decimals=decimals, symbols=symbols)
