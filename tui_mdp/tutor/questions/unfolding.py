"""A question's steps together with the way from them to its key, and steps made from a tree."""

from collections.abc import Sequence

from tui_mdp.content.blocks import Blocks, Span, paragraph
from tui_mdp.expr.tree import Node
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.topics.explain import MAX_INGREDIENTS
from tui_mdp.tutor.working.breakdown import breakdown, from_pieces
from tui_mdp.tutor.working.calculation import Calculation


@immutable
class Unfolding:
    """The smaller parts that lead to a key. The last step is the question itself."""

    steps: Sequence[Part] = ()
    last: Calculation | None = None  # gives the key from the steps' results, if arithmetic does
    advice: str = "Put your results together."  # for the last step
    premise: Blocks = ()  # what the steps are told, which the question is not

    def last_step(self, places: int) -> Blocks:
        """What is left to do once the steps are over."""
        said = paragraph(Span("Last step. ", "strong accent"), self.advice)
        if not self.last:
            return [said]
        found = [step.calculation for step in self.steps if isinstance(step, NumberPart)]
        return [said, from_pieces(self.last, [each for each in found if each], places)]


def pieces(calculations: Sequence[Calculation], whole: Part) -> list[Part]:
    """A part for each piece of the whole's calculation, or for the last few of many."""
    return [
        NumberPart(
            label=piece.label,
            key=Key(piece.result),
            about=piece.meaning,
            calculation=piece,
            symbols=whole.symbols,
        )
        for piece in calculations[-MAX_INGREDIENTS:]
    ]


def calculation_for(whole: Part, tree: Node) -> Calculation:
    """A tree that comes to the whole's key, under the whole's label."""
    return Calculation(whole.label or "The answer", "", tree, whole.key.value)


def through(tree: Node, whole: Part, earlier: Sequence[Part] = ()) -> Unfolding:
    """The earlier steps, and then the pieces of a tree that comes to the whole's key."""
    return Unfolding([*earlier, *pieces(breakdown(tree), whole)], calculation_for(whole, tree))
