"""What a typed label, such as the `V(2)` of `V(2) = 60`, says that an answer is about."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tui_mdp.expr.names import fold, match_name
from tui_mdp.immutable import immutable

# V(s), but not V(S)
_GENERAL = re.compile(r"[Aa]ns(?:wer)?|[sa]|[^(]*\( ?s['′]?(?:, ?a['′]?)? ?\)")
_SETTING = re.compile(r"[,;]\s*\w+\s*=[^,;)]*")  # as in V(1, policy=mu0)
_LAST_BRACKET = re.compile(r"(?P<symbol>[^(\[]*(?:\^\([^()]*\))?)[(\[](?P<inside>.*)[)\]]")
_SUBSCRIPTED = re.compile(r"(?P<symbol>[^\W\d_]\*?|pi|mu)(?:[_ ]|(?=[\d₀-₉]))(?P<inside>.+)")
_STATE_PREFIX = re.compile(r"^(?:#|state|cell|s(?=\d+$))(?=.)")
_LONE_LETTER = re.compile(r"(?:^|(?<=[(\[,|; ]))[A-Z](?= *(?:[)\],|;]|$))")
_NUMBERED = re.compile(r"[^\W\d](\d+)")


@immutable
class Label:
    """A label in normal form: `Q₂(cool, fast)` has the symbol q2 and the subjects cool and fast."""

    symbol: str
    subjects: tuple[str, ...]

    @staticmethod
    def readings(text: str) -> list["Label"]:
        """The labels that the text could mean: `v1` may be a state's name, or V of state 1."""
        text = _SETTING.sub("", text.strip())
        if found := _LAST_BRACKET.fullmatch(text):
            insides = dict.fromkeys([found["inside"], found["inside"].removeprefix("s,")])
            return [Label(fold(found["symbol"]), subjects(inside)) for inside in insides]
        readings = [Label("", subjects(text))]
        if found := _SUBSCRIPTED.fullmatch(text):
            readings.append(Label(fold(found["symbol"]), subjects(found["inside"])))
        return readings

    def narrows_to(self, other: "Label") -> bool:
        """Whether this could be short for the other: it has these subjects, and the same sweep."""
        numbered = (_NUMBERED.fullmatch(label.symbol) for label in (self, other))
        sweeps = {found[1] for found in numbered if found}
        size = len(self.subjects)
        slices = (other.subjects[start : start + size] for start in range(len(other.subjects)))
        return len(sweeps) < 2 and self.subjects in slices


def subjects(text: str) -> tuple[str, ...]:
    """The states and actions that the text lists, in normal form."""
    names = (fold(name.strip(" ()[]{}")) for name in re.split(r"[,|;]", text))
    return tuple(_STATE_PREFIX.sub("", name) for name in names)


def with_cells(typed: str, letters: Mapping[str, str]) -> str:
    """The label with each of a map's letters as its cell: `V(A)` becomes `V((1,1))`."""
    return _LONE_LETTER.sub(lambda at: f"({letters[at[0]]})" if at[0] in letters else at[0], typed)


class _Fit(NamedTuple):
    """How well the label at this position fits a typed one."""

    position: int
    has_same_subjects: bool
    has_same_letter: bool


def matching(typed: str, labels: Sequence[str]) -> list[int]:
    """The indexes of the labels that fit the typed one most closely."""
    if name := match_name(typed, labels):
        return [labels.index(name)]
    fits = [
        _Fit(index, reading.subjects == other.subjects, reading.symbol[:1] == other.symbol[:1])
        for reading in Label.readings(typed)
        for index, label in enumerate(labels)
        for other in Label.readings(label)
        if reading.narrows_to(other)
    ]
    fits = [fit for fit in fits if fit.has_same_subjects] or fits
    fits = [fit for fit in fits if fit.has_same_letter] or fits
    indexes = sorted({fit.position for fit in fits})
    # States may differ only in case.
    inside = re.split(r"[(\[]", typed, maxsplit=1)[-1].rstrip(")]")
    return [index for index in indexes if f"({inside})" in labels[index]] or indexes


def is_general(typed: str, label: str) -> bool:
    """Whether the typed label, like `V` or `Q(s, a)`, says nothing of which one is meant."""
    symbol = Label.readings(label)[-1].symbol
    is_letter = len(typed.rstrip("*")) == 1 and typed[0].isalpha()
    if fold(typed) == symbol or _GENERAL.fullmatch(typed):
        return True
    return is_letter and not matching(typed, [label]) and fold(typed)[0] in (*"vqp", symbol[:1])


def contradicts(typed: str, label: str, names: Sequence[str]) -> bool:
    """Whether the typed label is about something else. `names` are the states and actions."""
    asked = next((each for each in Label.readings(label) if each.symbol), None)
    if not asked or is_general(typed, label) or matching(typed, [label]):
        return False
    readings = Label.readings(typed)
    if any(asked.narrows_to(reading) for reading in readings):
        return False
    known = {subject for name in names for subject in subjects(name)}
    is_call = bool(readings[0].symbol) and readings[0].symbol[0] in ("v", "q", asked.symbol[0])
    return is_call or any(set(reading.subjects) <= known for reading in readings)
