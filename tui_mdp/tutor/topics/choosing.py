"""The topics of choosing from a table of scores: what all rules share, and the greedy choice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, TypeVar

from tui_mdp.content.blocks import Block, Blocks, Panel, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme, Node, Quantity, Role
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.exploring import GreedyChoice, Rule, Score
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.scores import score_chart, score_table
from tui_mdp.tutor.topics.mistakes import WRONG_DIRECTION
from tui_mdp.tutor.topics.topic import Topic, WrongMethod
from tui_mdp.tutor.working.quantities import symbol_for_any

R = TypeVar("R", bound=Rule)


@immutable(eq=False)
class RuleTopic(Topic[R]):
    """A rule that reads a row of scores. Those that the solver gave must be worked out first."""

    topic_of: Callable[[Result], Topic[Any]]

    @cached_property
    def sources(self) -> dict[str, Topic[Any]]:
        """The topic of each score that is not given, by its action."""
        worked = (score for score in self.record.scores if score.source)
        return {s.action: self.topic_of(s.source) for s in worked if isinstance(s.source, Result)}

    def symbol(self, action: str) -> str:
        """The symbol of an action's score."""
        if source := self.sources.get(action):
            return source.label()
        state, letter = self.record.state, self.notation.symbols.q
        if state is None:
            return f"{letter}({format_name(action)})"
        return self.notation.entry((state, action))

    def leaf(self, score: Score) -> Quantity:
        """The leaf for one score."""
        symbol = self.symbol(score.action)
        if source := self.sources.get(score.action):
            meaning = source.meaning()
            return Quantity(
                score.value, symbol, Role.VALUE, meaning, source=score.source, is_given=False
            )
        meaning = f"the estimate for {format_name(score.action)}{self.in_state}"
        return Quantity(score.value, symbol, Role.VALUE, meaning, format_input(score.value))

    @property
    def in_state(self) -> str:
        """The words that say which row is meant, if the table has several."""
        return f" in {self.notation.place(self.record.state)}" if self.record.state else ""

    def chance_label(self, action: str) -> str:
        """The symbol of the chance that the policy takes an action."""
        given = f"|{self.notation.place(self.record.state)}" if self.record.state else ""
        return f"{self.notation.symbols.policy}({format_name(action)}{given})"

    def convention(self) -> str:
        """The rule's settings and, where books differ, which form of it is meant."""
        return ""

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The scores that are given, and whatever the others are worked out from."""
        needed = [topic.record for topic in self.sources.values()]
        first = next(iter(self.sources.values()), None)
        panels = first.panels(request, [*asked, *needed]) if first else []
        blocks = self.given(asked)
        if convention := self.convention():
            blocks.append(paragraph(convention, style="muted"))
        title = f"Choosing{self.in_state}" if self.sources else "Estimates"
        return [*panels, Panel(title, blocks)] if blocks else panels

    def given(self, asked: Sequence[object]) -> list[Block]:
        """The blocks that show the given scores of this row, and of any others that are asked."""
        rules = [self.record, *(rule for rule in asked if isinstance(rule, type(self.record)))]
        rows = {rule.state: [s for s in rule.scores if not s.source] for rule in rules}
        if not any(rows.values()):
            return []
        return score_chart(rows[None]) if self.record.state is None else score_table(rows)

    def wrong_methods(self) -> Sequence[WrongMethod[R]]:
        """Its own, and then those by which the scores could be worked out wrongly."""
        first = next(iter(self.sources.values()), None)
        of_scores = first.wrong_methods() if first else []
        return [*self.typical_methods(), *map(_in_scores, of_scores)]

    def uses_discount(self) -> bool:
        return any(topic.uses_discount() for topic in self.sources.values())


@cache
def _in_scores(method: WrongMethod[Any]) -> WrongMethod[Any]:
    """A wrong method as used on every score that is worked out as the first one is."""

    def rewrite(rule: Rule) -> Rule:
        results = [score.source for score in rule.scores if isinstance(score.source, Result)]

        def reworked(score: Score) -> Score:
            result = score.source
            if not isinstance(result, Result) or type(result.record) is not type(results[0].record):
                return score
            wrong = Result(method.rewrite(result.record) or result.record, result.model)
            return Score(score.action, wrong.value, wrong)

        return replace(rule, scores=tuple(map(reworked, rule.scores)))

    return WrongMethod(method.mistake, rewrite, words=method.words)


def with_opposite_aim(rule: Any) -> Any:
    """The record of a rule that has an `objective`, with the other one."""
    return replace(rule, objective="min" if rule.objective == "max" else "max")


_GREEDY_METHODS = [WrongMethod[Any](WRONG_DIRECTION, with_opposite_aim)]


class GreedyTopic(RuleTopic[GreedyChoice]):
    """The actions with the highest score, or the lowest."""

    def label(self) -> str:
        return f"best({format_name(self.record.state)})" if self.record.state else "choice"

    def meaning(self) -> str:
        most = "highest" if self.record.objective == "max" else "lowest"
        return f"the action with the {most} value{self.in_state}"

    def tree(self) -> Node:
        scores = self.record.scores
        names = tuple(score.action for score in scores)
        before, name, after = self.symbol(names[0]).rpartition(format_name(names[0]))
        typical = symbol_for_any(f"{before}a{after}" if name else "its value", Role.VALUE)
        return Extreme(self.record.objective, tuple(map(self.leaf, scores)), typical, "a", names)

    def against(self, action: str) -> Blocks:
        """How an action that is not the best falls short, with no word of which one is."""
        better = "higher" if self.record.objective == "max" else "lower"
        if source := self.sources.get(action):
            ask = f"Work out {source.label()}, and see which of the others comes out {better}."
            return [paragraph(ask), source.calculation.formula()]
        own = next(self.leaf(score) for score in self.record.scores if score.action == action)
        return [paragraph(f"{own.symbol} is {own.text}, and another entry is {better}.")]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _GREEDY_METHODS
