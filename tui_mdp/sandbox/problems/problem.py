"""A problem that a learner has brought: a model, and what is to be worked out on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from tui_mdp.content.numbers import format_count, format_input
from tui_mdp.course.typed_rows.cells import MAX_ROWS, TypedRow
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Row
from tui_mdp.sandbox import edits
from tui_mdp.sandbox.draft import Draft
from tui_mdp.sandbox.editable_numbers import format_typeable
from tui_mdp.sandbox.table_model import BLANK, TableModel

_MOST_NAMED = 4  # states of one kind, in a line that describes a model


def _first_few(states: Sequence[str]) -> str:
    """The states with commas between them, and an ellipsis for those past the first few."""
    return ", ".join([*states[:_MOST_NAMED], "…"] if len(states) > _MOST_NAMED else states)


class Method(StrEnum):
    """What is done with a problem."""

    POLICY_ITERATION = "policy iteration"
    VALUE_ITERATION = "value iteration"
    EVALUATION = "policy evaluation"
    TD = "TD"
    Q_LEARNING = "Q-learning"
    SARSA = "SARSA"

    @property
    def takes_samples(self) -> bool:
        """Whether it learns from samples, and so needs no rows."""
        return self in (Method.TD, Method.Q_LEARNING, Method.SARSA)

    @property
    def learns_q(self) -> bool:
        """Whether its table has an entry for each action."""
        return self in (Method.Q_LEARNING, Method.SARSA)


@immutable
class Problem:
    """A model and a method. The texts are kept as they were typed, since the model may change."""

    draft: Draft
    number: int = 0  # under which it is kept; 0 until it is
    method: Method = Method.POLICY_ITERATION
    policy: str = ""
    sweeps: int = 3
    in_place: bool = False
    start: str = ""
    samples: str = ""
    rate: str = "0.5"
    decimals: int | None = None

    @staticmethod
    def blank() -> Problem:
        """A problem with no rows yet."""
        return Problem(replace(Draft.blank_table(), name="problem"))

    @property
    def name(self) -> str:
        """What it is called in lists and titles."""
        return f"Problem {self.number}" if self.number else "Your problem"

    @property
    def has_model(self) -> bool:
        """Whether it has a grid or some rows. One with neither has only samples."""
        return self.draft.body != BLANK

    @property
    def size(self) -> str:
        """Its model, in a few words."""
        if not isinstance(body := self.draft.body, TableModel):
            return f"a {len(body.cells[0])}×{len(body.cells)} grid"
        if not self.has_model:
            return "no rows"
        left = {row.state for row in body.rows}
        groups = [
            ("", [state for state in body.states if state in left]),
            ("terminal: ", [state for state in body.states if state not in left]),
        ]
        named = "; ".join(label + _first_few(states) for label, states in groups if states)
        return f"{format_count(len(body.rows), 'row')}: {named}"

    @property
    def summary(self) -> str:
        """Its method, discount and model, on one line."""
        discount = f"{self.draft.symbols.discount} = {format_input(self.draft.discount)}"
        return f"{self.method.value}, {discount}, {self.size}"

    def on(self, draft: Draft) -> Problem:
        """The problem on this model, from the policy that it has on show, if any."""
        return replace(self, draft=draft, policy=draft.following or self.policy)

    def typed_rows(self) -> list[TypedRow]:
        """Its rows, to be edited. Raises `TutorError` if it has none that can be."""
        if not isinstance(body := self.draft.body, TableModel):
            raise TutorError("This is a grid. Change it in the sandbox.")
        if len(body.rows) > MAX_ROWS:
            raise TutorError(f"This has over {MAX_ROWS} rows. Change them singly, in the sandbox.")
        rows = body.rows if self.has_model else []
        return [TypedRow(*row[:3], *map(format_typeable, row[3:])) for row in rows]

    def with_rows(self, rows: Sequence[Row]) -> Problem:
        """The problem with these rows. With none, it turns to a method that needs none."""
        assert isinstance(self.draft.body, TableModel)
        body = edits.with_rows(self.draft.body, rows) if rows else BLANK
        method = self.method if rows or self.method.takes_samples else Method.Q_LEARNING
        return replace(self, draft=replace(self.draft, body=body), method=method)
