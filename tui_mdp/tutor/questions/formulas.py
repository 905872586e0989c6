"""The hints and the working of a key that the author wrote as a formula."""

from dataclasses import replace
from functools import cached_property

from tui_mdp.content.blocks import Block, Blocks, Span, line, paragraph, unstyled
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme, Node, Quantity, Role, quantities, substitute
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.givens import Givens
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.working.breakdown import is_compound
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.writing import write_formula, write_numbers

_MOST_EXPLAINED = 4  # symbols in a hint, or results behind a key that has no tree


@immutable
class Formula:
    """An author's formula, as it is taught."""

    key: Key
    label: str
    givens: Givens
    places: int

    @cached_property
    def calculation(self) -> Calculation | None:
        """Its arithmetic, unless it has none or holds numbers that nothing explains."""
        if not is_number(self.key.value):
            return None
        if len(quantities(tree := self.key.tree)) < 2 and not is_compound(tree):
            return None
        if any(not (leaf.is_given or leaf.source) for leaf in quantities(tree)):
            return None  # it reads a parameter that the learner is never shown
        if isinstance(tree, Extreme) and not any(leaf.meaning for leaf in quantities(tree)):
            return None
        return Calculation(self.label or "The answer", "", tree, self.key.value)

    @cached_property
    def compared(self) -> tuple[Node, ...]:
        """The two sides of the comparison that decides a key which is no number, if one does."""
        if is_number(self.key.value) or not self.key.formula:
            return ()
        return self.key.tree.options if isinstance(self.key.tree, Extreme) else ()

    @cached_property
    def calls(self) -> list[Result]:
        """The solver's results that it reads."""
        if self.calculation or self.compared or is_number(self.key.value):
            sources = (leaf.source for leaf in quantities(self.key.tree))
            if found := [source for source in sources if isinstance(source, Result)]:
                return list(dict.fromkeys(found))
        results = list(dict.fromkeys(self.key.results))
        return results if len(results) <= _MOST_EXPLAINED and not self.calculation else []

    @cached_property
    def needed(self) -> list[Result]:
        """Those of its results that must be worked out, as they are not on screen."""
        hidden = (call for call in self.calls if call.record not in self.givens.stated)
        return [call for call in hidden if not explain.calculation_of(call).is_lookup]

    def comparison(self) -> Blocks:
        """What to compare, with no result that is still to be worked out."""
        sides = [write_numbers(self._unsolved(side), self.places).text for side in self.compared]
        named = [
            line(text, f" ({side.meaning})")
            if isinstance(side, Quantity) and side.meaning
            else text
            for side, text in zip(self.compared, sides, strict=True)
        ]
        return [paragraph("Compare ", named[0], " with ", named[1], ".")] if named else []

    def hints(self) -> list[Blocks]:
        """The whole formula and what its symbols mean, and then its numbers."""
        formulas, numbers = list(self.comparison()), list[Block]()
        if whole := self.calculation:
            formulas += [whole.formula(), *self._legend()]
            unsolved = replace(whole, tree=self._unsolved(whole.tree))
            if unstyled(write_numbers(unsolved.tree, self.places).text) != unstyled(
                write_formula(whole.tree)
            ):
                numbers.append(unsolved.numbers(self.places))
        for call in self.needed[:_MOST_EXPLAINED]:
            first, *later = explain.hints(call, self.places, self.givens)
            formulas += [block for block in first if block not in formulas]
            numbers += [block for hint in later for block in hint if block not in numbers]
        if not formulas:
            formulas += [explain.calculation_of(call).formula() for call in self.calls]
        return [hint for hint in (formulas, numbers) if hint]

    def working(self) -> Blocks:
        """The working of each result that is needed, and then the formula's own."""
        blocks: list[Block] = []
        for call in self.needed[:_MOST_EXPLAINED] if self.calculation else self.calls:
            worked = explain.working(call, self.places, with_origin=True, givens=self.givens)
            blocks += [block for block in worked if block not in blocks]
        if self.calculation:
            blocks.append(self.calculation.worked(self.places))
        return blocks

    def _unsolved(self, tree: Node) -> Node:
        """The tree with a symbol, in place of a number, for each result that is needed."""
        return substitute(
            tree,
            lambda leaf: replace(leaf, text=leaf.symbol) if leaf.source in self.needed else leaf,
        )

    def _legend(self) -> Blocks:
        """A sentence that says what the formula's symbols mean."""
        leaves = (leaf for leaf in quantities(self.key.tree) if leaf.symbol and leaf.meaning)
        known = {leaf.symbol: leaf.meaning for leaf in leaves if leaf.role is not Role.OTHER}
        meanings = list(known.items())[:_MOST_EXPLAINED]
        pieces = [
            line("; " if index else "Here ", Span(symbol, "math"), f" is {meaning}")
            for index, (symbol, meaning) in enumerate(meanings)
        ]
        return [paragraph(*pieces, ".")] if pieces else []

    def what_to_check(self) -> Blocks:
        """What settles the key, for someone who has picked wrongly. It never holds the key."""
        if comparison := self.comparison():
            return comparison
        topics = [topic_of(call) for call in self.calls]
        named = " and ".join(f"{topic.label()}, {topic.meaning()}" for topic in topics)
        return [paragraph(f"Work out {named}: that settles it.")] if named else []
