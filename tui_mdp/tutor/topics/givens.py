"""Which results a learner can read off, and which must be worked out first."""

from collections.abc import Iterable
from dataclasses import replace

from tui_mdp.course.calls.table import Record, Result
from tui_mdp.expr.tree import Quantity
from tui_mdp.immutable import immutable
from tui_mdp.tutor.topics.table import topic_of


@immutable
class Givens:
    """What is on screen beside a question."""

    has_values: bool = True  # whether the values that its calculation reads are pinned
    stated: frozenset[Record] = frozenset()  # those that its text or its earlier steps give

    def after(self, results: Iterable[Result]) -> "Givens":
        """What is on screen once these results have been found too."""
        return replace(self, stated=self.stated | {result.record for result in results})

    def lacks(self, leaf: Quantity, source: Result) -> bool:
        """Whether a leaf, which is the value of this result, must be worked out first."""
        if source.record in self.stated:
            return False
        if not leaf.is_given or self.has_values:
            return not leaf.is_given
        topic = topic_of(source)
        if equations := topic.equations():
            return equations.is_solved_by_hand
        return not topic.calculation.is_lookup


PINNED = Givens()
