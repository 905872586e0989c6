"""A card is one screenful of teaching: a page of a lesson, or one step of a walk."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field

from tui_mdp.content.blocks import Blocks, Panel
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.live.live import Live
from tui_mdp.tutor.questions.number import with_one_precision
from tui_mdp.tutor.questions.part import Part

# Given every part's answer, it returns those that are right alone but not together, and why.
Recheck = Callable[[Sequence[str]], tuple[list[int], Blocks]]


@immutable(kw_only=True)
class Card:
    """One screenful: its text, the parts that it asks for, and what is pinned beside it."""

    step: str = ""  # tells it from the other cards of its page
    title: str = ""
    lead: Blocks = ()  # support that stands above the text while the question is open
    text: Blocks = ()
    parts: Sequence[Part] = ()
    pin: Callable[[PanelRequest], list[Panel]] = lambda request: []
    status: str = ""
    hints: Sequence[Blocks] = ()  # the author's, given before the generated ones
    explain: Blocks = ()  # shown once it is over; with no parts, revealed on request
    working: Blocks = ()  # for all the parts together, in place of each one's own
    counts: bool = True  # toward mastery
    optional: bool = False  # the learner may as well have it shown, all at once
    is_prediction: bool = False  # it has one try, whose verdict waits for a later card
    stages: Sequence[str] = ()  # of the algorithm, if this is a step of a walk
    stage: int = 0
    params: Mapping[str, str] = field(default_factory=dict)  # those drawn for it
    asked: str = ""  # the question in plain words, for the log, if the text holds more than that
    numbers: Callable[[], str] = str  # gives, for the log, the digest of `sameness.py`
    framing: Callable[[], str] = str  # gives, for the log, the digests of `framing.py`
    model: Model | None = None
    state: int | None = None  # the one that it is about, if its parts do not say
    inspect: Callable[[int], Blocks] | None = None  # spells out the state under the cursor
    recheck: Recheck | None = None
    live: Live | None = None  # what is played or watched on it

    def __post_init__(self) -> None:
        object.__setattr__(self, "parts", with_one_precision(self.parts))

    @property
    def parts_to_set(self) -> list[Part]:
        """The parts that there is something to decide in or, if there are none such, all parts."""
        return [part for part in self.parts if not part.is_given] or list(self.parts)
