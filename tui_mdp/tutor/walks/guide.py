"""The interface that every kind of walk has."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from tui_mdp.course.calls.table import Record
from tui_mdp.course.calls.walks import Walk
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Policy
from tui_mdp.tutor.cards.script import Script

W = TypeVar("W", bound=Walk)


@immutable
class WalkGuide(ABC, Generic[W]):
    """The teaching of one walk: its cards on screen, and its task on paper."""

    walk: W

    @abstractmethod
    def cards(self) -> Script:
        """The walk's cards in order. The last has a `stage` one past its `stages`."""

    @abstractmethod
    def instruction(self) -> str:
        """The whole walk as one task for a worksheet, which shows the first card's panels."""

    @abstractmethod
    def works_out(self, record: Record) -> bool:
        """Whether the walk arrives at this record, so that printing it would give a key away."""

    @abstractmethod
    def units_to_print(self) -> float:
        """About how many units of work it takes to write out every step."""

    def marked_policy(self) -> Policy | None:
        """The policy that is marked in the model when the walk begins, if there is one."""
        return None

    def reaches(self, policy: Policy) -> bool:
        """Whether the walk arrives at this policy, so that marking it would give a key away."""
        return False

    def units_for_a_round(self) -> float:
        """About how many units of work it takes to write out one backup of every state."""
        mdp = self.walk.model.mdp
        share_written_out = min(40 / len(mdp.live), 1)
        return 150 * len(mdp.states) + 250 * len(mdp.next) * share_written_out
