"""The log as tries: each is one go at one card, with one set of numbers."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tui_mdp.course.versions import FIXED, is_replaced
from tui_mdp.immutable import immutable
from tui_mdp.tutor.progress.outcomes import Outcome

WRONG = ("wrong", "unexplained")  # the kinds of event that carry a new wrong answer
ANSWERS = ("right", *WRONG, "working", "near")  # those that carry any answer
UNAIDED = ("right", "near")  # the kinds that leave a try unaided
_QUESTION_STEPS = ("", "like1", "like2")


class Logged(NamedTuple):
    """One event of a try. The fields are columns of the log."""

    id: int
    time: float
    kind: str
    part: int
    answer: str
    key: str
    mistakes: str  # their ids, with spaces between
    score: int | None
    asked: str
    framing: str = ""  # see `cards/framing.py`; empty in the rows that format 1 wrote


class Setting(NamedTuple):
    """Where a try was made, and with what numbers. The fields are columns of the log."""

    run: str
    mode: str
    lesson: str
    page: str
    take: str
    step: str
    version: str
    params: str  # as JSON
    numbers: str  # see `cards/sameness.py`; empty in the rows that format 1 wrote

    @property
    def draw(self) -> dict[str, str]:
        """The parameters that were drawn."""
        return dict(json.loads(self.params))

    def shares_key_with(self, other: "Setting") -> bool:
        """Return whether to see this one's key is to see that of another on the same page."""
        if is_replaced(self.version, other.version):
            return False
        if self.numbers and other.numbers:
            return self.numbers == other.numbers or self.params == other.params
        return self.params == other.params or FIXED in (self.numbers, other.numbers)


@immutable
class Try:
    """One go at one card. After a key is mended, `before` is the try as it was first marked."""

    setting: Setting
    events: Sequence[Logged]
    before: "Try | None" = None
    new_outcome: Outcome | None = None  # under the mended key

    @property
    def is_question(self) -> bool:
        """Whether the card was a page's own or one like it, and not a smaller step."""
        return self.setting.step in _QUESTION_STEPS

    @property
    def is_marked(self) -> bool:
        """Whether it was decided as right or not, and so counts among first tries."""
        return any(event.score is not None for event in (self.before or self).events)

    @property
    def is_right_first_time(self) -> bool:
        """Whether it was decided as right. In an exam that includes follow-through credit."""
        return any(event.score for event in self.events)

    @property
    def is_blank(self) -> bool:
        """Whether it is only an exam's question that had no answer which could be read."""
        return all(event.kind == "blank" for event in (self.before or self).events)

    @property
    def is_helped(self) -> bool:
        """Whether it has had a wrong answer or any help."""
        return any(event.kind not in UNAIDED for event in self.events)

    @property
    def solving(self) -> Logged | None:
        """The answer that completed the card unaided, if one did."""
        for event in self.events:
            if event.kind not in UNAIDED:
                return None
            if event.score:
                return event
        return None


def first_tries(tries: Iterable[Try]) -> list[Try]:
    """Return the first try at each card with given numbers, if it was marked and not watched."""
    firsts: dict[tuple[str, ...], Try] = {}
    for each in tries:
        if each.is_marked or any(event.kind == "watched" for event in each.events):
            at = each.setting
            firsts.setdefault((at.lesson, at.page, at.version, at.step, at.params), each)
    return [each for each in firsts.values() if each.is_marked]


def logged_params(params: Mapping[str, str]) -> str:
    """Return drawn parameters as the log keeps them."""
    return json.dumps(params, sort_keys=True)


def tries_from(rows: Iterable[tuple[Setting, Logged]]) -> list[Try]:
    """Return the log's rows as tries, in the order in which they were begun."""
    events: dict[Setting, list[Logged]] = {}
    for setting, event in rows:
        events.setdefault(setting, []).append(event)
    return [Try(*each) for each in events.items()]
