"""The topics of a Bellman backup: a Q-value, a state's value, and its best actions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.numbers import is_finite
from tui_mdp.expr.tree import Node
from tui_mdp.mdp.model import MDP
from tui_mdp.mdp.planning.lookahead import Backup, BestActions, QValue, StateValue
from tui_mdp.tutor.figures.panels import Figure, backup_figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.backup_mistakes import BACKUP_METHODS, TRANSPOSED
from tui_mdp.tutor.topics.backup_neighbours import neighbours_of, under_other_policies
from tui_mdp.tutor.topics.backup_trees import BackupTrees
from tui_mdp.tutor.topics.equations import Equations
from tui_mdp.tutor.topics.nudging import nudged_model, nudged_numbers
from tui_mdp.tutor.topics.topic import Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working.notation import Notation

B = TypeVar("B", QValue, StateValue, BestActions)

_NEVER_TRANSPOSING: list[WrongMethod[Any]] = [
    method for method in BACKUP_METHODS if method.mistake != TRANSPOSED
]


class BackupTopic(Topic[B]):
    """What the three topics share: the model on screen, and the mistakes."""

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model, with the policy and the values that are read, unless they are asked for."""
        backups = [record for record in asked if isinstance(record, Backup)]
        lookahead = self.record.lookahead
        if not self.pins_values(asked):
            has_one_policy = all(other.lookahead.policy == lookahead.policy for other in backups)
            policy = lookahead.policy if has_one_policy else None
            order = lookahead.order or ()
            return Figure(self.model, policy, local=False, order=order).panels(request)
        figure = backup_figure(self.model, lookahead, request)
        if lookahead.in_place and len({record.state for record in backups}) > 1:
            # The latest values would be the keys of the table's earlier cells.
            name = self.notation.marked(self.notation.symbols.value, lookahead, back=1)
            figure = replace(figure, values=lookahead.sweep.before, values_name=name)
        if not request.done:
            hidden = dict.fromkeys(_states_that_give_keys_away(backups), "?")
            figure = replace(figure, texts={**hidden, **figure.texts})
        return figure.panels(request)

    def pins_values(self, asked: Sequence[object]) -> bool:
        backups = (record for record in asked if isinstance(record, Backup))
        lookahead = self.record.lookahead
        return not any(other.lookahead != lookahead or _reads_itself(other) for other in backups)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return BACKUP_METHODS

    def wrong_methods(self) -> Sequence[WrongMethod[B]]:
        """The typical ones. Only a model that could be written as matrices can be transposed."""
        body = self.model.body
        has_every_pair = isinstance(body, MDP) and (
            len(body.action) == len(body.live) * len(body.action_names)
        )
        if self.model.in_matrices or (has_every_pair and not self.model.grid):
            return self.typical_methods()
        return _NEVER_TRANSPOSING

    def neighbours(self) -> Sequence[Neighbour]:
        return neighbours_of(self.record, self.notation)

    def other_policies(self) -> Sequence[Neighbour]:
        return under_other_policies(self.record, self.notation)

    def state(self) -> int:
        return self.record.state

    def in_floats(self) -> B:
        lookahead = self.record.lookahead
        return replace(self.record, lookahead=replace(lookahead, model=lookahead.model.floats))

    def nudged(self) -> B:
        lookahead = self.record.lookahead
        moved = replace(
            lookahead,
            model=nudged_model(lookahead.model),
            start=lookahead.start and nudged_numbers(lookahead.start),
            values=lookahead.values and nudged_numbers(lookahead.values),
        )
        return replace(self.record, lookahead=moved)


class QTopic(BackupTopic[QValue]):
    """The value of taking one action."""

    def label(self) -> str:
        return self.notation.q(self.record.lookahead, self.record.pair)

    def meaning(self) -> str:
        return f"the value of taking {self.notation.taken(self.record.pair)}"

    def tree(self) -> Node:
        return BackupTrees(self.notation).q_value(self.record)

    def other_forms(self) -> Sequence[Node]:
        return _by_outcomes(self.notation, self.record)


class StateValueTopic(BackupTopic[StateValue]):
    """The value of a state: optimal or under a policy, after some sweeps or in the limit."""

    def label(self) -> str:
        return self.notation.value(self.record.lookahead, self.record.state)

    def meaning(self) -> str:
        return f"the value of {self.notation.called(self.record.state)}"

    def tree(self) -> Node:
        return BackupTrees(self.notation).state_value(self.record)

    def other_forms(self) -> Sequence[Node]:
        if equations := self.equations():
            return equations.solved_forms()
        options = [option for option, _ in self.record.options if option.value == self.record.value]
        is_one_backup = options and self.record.lookahead.k != 0
        return _by_outcomes(self.notation, options[0]) if is_one_backup else []

    def equations(self) -> Equations | None:
        return Equations(self.record, self.notation) if _reads_itself(self.record) else None

    def is_trivial(self) -> bool:
        return not self.record.options


class BestActionsTopic(BackupTopic[BestActions]):
    """The best actions of a state."""

    def label(self) -> str:
        return f"best({self.notation.arguments(self.model.mdp.states[self.record.state])})"

    def meaning(self) -> str:
        return f"the best action in {self.notation.called(self.record.state)}"

    def tree(self) -> Node:
        return BackupTrees(self.notation).best_actions(self.record)

    def remarks(self) -> Blocks:
        return self.why_passed_over(self.model.mdp.action_names)

    def why_passed_over(self, names: Sequence[str]) -> Blocks:
        """Why any of these actions is not optimal, though its Q-value ties for best."""
        record, notation = self.record, self.notation
        pairs = [pair for pair in record.passed_over if self.model.mdp.action_name(pair) in names]
        if not pairs:
            return []
        actions = " or ".join(map(notation.action, pairs))
        choice = f"{actions} in {notation.named(record.state)}"
        if is_finite(record.lookahead.sweep.after[record.state]):
            why = (
                f"a policy that takes {choice} goes round for ever, and never collects that value."
            )
        else:
            why = (
                "values that are not finite cannot be compared. For every discount close enough "
                f"to 1, it is worse to take {choice}."
            )
        return [paragraph(f"With no discount, a tie in {notation.symbols.q} is not enough: {why}")]


def _states_that_give_keys_away(asked: Sequence[Backup]) -> set[int]:
    """The states whose value is a Q-value that is asked for, and that no answer needs to read."""
    keys = {
        record.state
        for record in asked
        if isinstance(record, QValue)
        and record.lookahead.is_fixed_point
        and record.value == StateValue(record.lookahead, record.state).value
    }
    for record in asked if keys else ():
        mdp = record.lookahead.model
        pairs = [record.pair] if isinstance(record, QValue) else mdp.pairs(record.state)
        keys -= {state for pair in pairs for state, _, _ in mdp.outcomes(pair)}
    return keys


def _by_outcomes(notation: Notation, record: QValue) -> list[Node]:
    """The Q-value with its one reward counted in every outcome, if it has several outcomes."""
    has_one_reward = len({term.reward for term in record.terms}) == 1
    is_other = has_one_reward and len(record.terms) > 1
    return [BackupTrees(notation).outcome_by_outcome(record)] if is_other else []


def _reads_itself(record: Backup) -> bool:
    """Whether its backup reads the very values that it defines."""
    return isinstance(record, StateValue) and record.lookahead.is_fixed_point
