"""What happens on a card, in the form in which it is logged and later replayed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from tui_mdp.immutable import immutable

if TYPE_CHECKING:
    from tui_mdp.tutor.cards.card import Card

# "unexplained" is a wrong number whose calculation the tutor asks for, and "working" is that
# calculation, if it is wrong. Neither costs a try.
# "formulas" is a look at the formula sheet while a formula is asked for.
# "told" is the sight of a later page that gives the key away.
Kind = Literal[
    "right",
    "wrong",
    "unexplained",
    "working",
    "near",
    "hint",
    "steps",
    "sandbox",
    "formulas",
    "told",
    "shown",
    "watched",
    "seen",
    "draft",
    "blank",
]


@immutable
class Event:
    """One thing that a learner did on a card, such as an answer or a request for a hint."""

    step: str
    kind: Kind
    part: int = 0
    answer: str = ""
    key: str = ""
    mistakes: Sequence[str] = ()
    helped: bool = False  # whether a hint, a step or a wrong try came before
    score: bool | None = None  # on the event that decides it: was it right, first time, unaided?


class Journal:
    """The events of one page. This base class keeps none; a subclass stores them."""

    def past(self, step: str) -> Sequence[Event]:
        """Return the events of the card with this `step`, the oldest first."""
        return ()

    def write(self, events: Sequence[Event], card: Card) -> None:
        """Keep events that belong together, on this card."""
