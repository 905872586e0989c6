"""Which pages give away others' keys, when they are set together in a quiz or on paper."""

import re
from collections.abc import Hashable
from functools import cached_property

from tui_mdp.content import markdown
from tui_mdp.content.numbers import equated
from tui_mdp.content.words import words_of
from tui_mdp.course.calls.table import AnyWalk, Record, Result
from tui_mdp.course.file.schema import ChoiceSpec
from tui_mdp.course.models.model import Model
from tui_mdp.course.page import Page
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import Backup, BestActions, QValue, StateValue
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.walks.script import guide_for


@immutable(eq=False)
class Disclosure:
    """What a page asks for, and what it shows."""

    page: Page
    card: Card

    @cached_property
    def walk(self) -> AnyWalk | None:
        """The page's walk, if it has one."""
        return self.page.walk() if self.page.spec.walk else None

    @property
    def is_task(self) -> bool:
        """Whether the page is a question or a walk."""
        return self.page.is_task

    @cached_property
    def used(self) -> list[Result]:
        """The solver's results that its keys are made of."""
        return [result for part in self.card.parts for result in part.key.results]

    @cached_property
    def asked(self) -> set[Record]:
        """The records whose values it asks for."""
        results = (part.key.result for part in self.card.parts_to_set)
        return {result.record for result in results if result and not self.page.spec.unknowns}

    @cached_property
    def computed(self) -> list[Result]:
        """The results that its own texts and `show` work out before an answer is given."""
        spec = self.page.spec
        options = (choice.text for choice in spec.options if isinstance(choice, ChoiceSpec))
        return self._results_in([spec.title, spec.text, spec.ask, *(spec.show or ()), *options])

    def _results_in(self, texts: list[str | None]) -> list[Result]:
        """The solver's results that these texts of the page print."""
        scope = self.page.scope()
        for text in texts:
            for source in markdown.expressions(text or ""):
                scope.evaluate(source)
        return scope.results

    @cached_property
    def pinned(self) -> list[Result]:
        """The values in its table, each of which can be replaced by a question's number."""
        lookaheads = {
            result.record.lookahead: result.model
            for result in self.used
            if isinstance(result.record, Backup)
        }
        values = [
            Result(source, model)
            for lookahead, model in lookaheads.items()
            for state in lookahead.model.live.tolist()
            if (source := lookahead.source_of(state, 0))
        ]
        blanked = PanelRequest(own={value.record: "?" for value in values})
        return values if values and self.card.pin(blanked) != self.card.pin(PanelRequest()) else []

    @cached_property
    def policies(self) -> set[tuple[Model, Policy]]:
        """The policies that are marked in its models."""
        if self.walk and (marked := guide_for(self.walk).marked_policy()):
            return {(self.walk.model, marked)}
        if (show := self.page.spec.show) is not None:
            if not show or not self.page.lesson.source.spec.models:
                return set()
            model = self.page.model
            return {(model, policy) for name, policy in model.policies.items() if name in show}
        lookaheads = (
            (result.model, result.record.lookahead)
            for result in self.used
            if isinstance(result.record, Backup)
        )
        return {(model, lookahead.policy) for model, lookahead in lookaheads if lookahead.policy}

    def pins_key_of(self, earlier: "Disclosure") -> bool:
        """Whether its table of values holds the key of the earlier page."""
        return any(value.record in earlier.asked for value in self.pinned)

    def states_key_of(self, other: "Disclosure") -> bool:
        """Whether its text says, as in "V(1) = 4", just what the other asks for."""
        text = "".join(words_of(self.card.text).replace("\n", ";").split())
        keys = (equated(part.label, part.answer) for part in other.card.parts_to_set if part.label)
        patterns = (re.escape("".join(key.split())) + r"(?![.,/]?\d)" for key in keys)
        return any(re.search(pattern, text) for pattern in patterns)

    def builds_on(self, earlier: "Disclosure") -> bool:
        """Whether it is worked from the learner's answer to the earlier page."""
        follows = self.page.spec.follows and earlier.page.index == self.page.index - 1
        return follows or self.pins_key_of(earlier)

    def gives_away(self, earlier: "Disclosure") -> bool:
        """Whether it shows the key of an earlier task: a value, or a policy."""
        if walk := earlier.walk:
            guide, results = guide_for(walk), self.computed + self.pinned
            records = (result.record for result in results if result.model == walk.model)
            policies = (policy for model, policy in self.policies if model == walk.model)
            return any(map(guide.works_out, records)) or any(map(guide.reaches, policies))
        visible = self.computed + [
            value for value in self.pinned if value.record not in earlier.asked
        ]
        told = {_fact(shown.record) for shown in visible}
        told |= {  # Q-values tell which action is best
            BestActions(shown.record.lookahead, shown.record.state)
            for shown in visible
            if isinstance(shown.record, QValue)
        }
        marked = self.policies - earlier.policies
        has_value = not told.isdisjoint(map(_fact, earlier.asked))
        return has_value or any(
            _is_asked_policy(policy, model, earlier.asked) for model, policy in marked
        )

    def is_given_away_by(self, earlier: "Disclosure") -> bool:
        """Whether the earlier page shows a key of this one."""
        shown = {_fact(result.record) for result in earlier.computed + earlier.pinned}
        return not shown.isdisjoint(map(_fact, self.asked))

    def tells_at_once(self, other: "Disclosure") -> bool:
        """Whether a key of the other can be read off this page before it is answered."""
        return self.gives_away(other) or other.is_given_away_by(self)

    def ever_tells(self, other: "Disclosure") -> bool:
        """Whether it shows a key of the other at any time, its hints and its solution included."""
        spec = self.page.spec
        later = self._results_in([*spec.hints, spec.explain]) + self.used
        shown = {_fact(result.record) for result in later}
        return self.tells_at_once(other) or not shown.isdisjoint(map(_fact, other.asked))


def _fact(record: Record) -> Hashable:
    """What the record tells, such that a state's value and the Q-value that equals it are one."""
    if isinstance(record, QValue | StateValue):
        return record.lookahead, record.state, record.value
    return record


def _is_asked_policy(policy: Policy, model: Model, asked: set[Record]) -> bool:
    """Whether a table of best actions is asked for, and the policy marks just such actions."""
    cells = [
        record
        for record in asked
        if isinstance(record, BestActions) and record.lookahead.model is model.mdp
    ]
    return len(cells) > 1 and all(
        cell.lookahead.tied[pair] for cell in cells for pair, _ in policy.at(model.mdp, cell.state)
    )
