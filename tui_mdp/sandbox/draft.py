"""A model as plain, exact data, which is quick to edit. Its arrays are built when first needed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tui_mdp.content.numbers import format_in_full, format_input
from tui_mdp.course.file.schema import Symbols
from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.grid import FLOOR, START, WALL, GridWorld
from tui_mdp.mdp.model import MDP, Number, Objective, Policy
from tui_mdp.sandbox.table_model import BLANK, TableModel, as_exact
from tui_mdp.tutor.working.notation import describe_aim

OWN, UNIFORM = "mine", "uniform"
_COUNTED = "This is the model that you get by counting what happened in the episodes."
_UNROLLED = "Each step of an episode is a state here, so V(start) is the mean return."

Choices = Mapping[str, Any]  # a policy, as a lesson writes it


@immutable
class Draft:
    """The sandbox's working copy of a model, with its policies and the one on show."""

    name: str
    body: GridWorld | TableModel
    discount: Number
    objective: Objective = "max"
    symbols: Symbols = field(default_factory=Symbols.model_construct)
    policies: Mapping[str, Choices] = field(default_factory=dict)
    following: str | None = None  # the policy on show; None for the optimal one
    origin: str = ""  # how it was made from a lesson's model, if that needs saying

    @staticmethod
    def of(model: Model) -> Draft:
        """A draft of a lesson's model.

        Episodes with states give the model that is estimated by counting. A bandit is refused.
        """
        if model.arms:
            raise TutorError(
                f"{model.name} is a bandit, which has arms and no states, so the sandbox cannot "
                "edit it. Its lesson's pages can play it, and solve prints its means."
            )
        body: GridWorld | TableModel
        origin = "" if isinstance(model.body, MDP) else _COUNTED
        if not model.has_states:
            origin = _UNROLLED
            body = TableModel.unrolled(model.experience.episodes)
        elif model.world:
            body = model.world
        elif not (body := TableModel.of(model.mdp)).offers:
            raise TutorError(f"Every state of {model.name} is terminal. There is nothing to edit.")
        policies = {name: model.table(policy) for name, policy in model.policies.items()}
        discount = as_exact(model.discount)
        return Draft(
            model.name, body, discount, model.objective, model.symbols, policies, origin=origin
        )

    @staticmethod
    def blank_grid() -> Draft:
        """A draft of an open 4×3 floor with one way out."""
        floor = (FLOOR,) * 3
        cells = ((*floor, 1), (*floor, FLOOR), (START, *floor))
        return Draft("grid", GridWorld(cells), Fraction(9, 10))

    @staticmethod
    def blank_table() -> Draft:
        """A draft of a table with one example row, which the first row added replaces."""
        return Draft("table", BLANK, Fraction(9, 10))

    @property
    def aim(self) -> str:
        """The objective and the discount, for a heading. It does not wait for the arrays."""
        discount = format_in_full(self.discount, 20) or format_input(self.discount)
        return describe_aim(self.objective, self.symbols, discount)

    @cached_property
    def model(self) -> Model:
        """The draft as a model that can be solved, without its policies."""
        grid = self.body if isinstance(self.body, GridWorld) else None
        return Model(self.name, self.body.model(self.discount, self.objective), self.symbols, grid)

    @property
    def with_policies(self) -> Model:
        """The draft as a model with all its named policies, ready to be saved."""
        return replace(self.model, policies={name: self.policy(name) for name in self.policies})

    def policy(self, name: str) -> Policy:
        """The policy of this name, or the uniform one if there is none.

        In a state where an edit has removed the policy's action, it takes the first.
        """
        mdp = self.model.mdp
        if name not in self.policies:
            return mdp.uniform()
        weights: dict[int, Number] = {}
        for state in mdp.live.tolist():
            offered, choice = mdp.offered(state), self.policies[name].get(mdp.states[state])
            mix: Mapping[Any, Number] = choice if isinstance(choice, Mapping) else {choice: 1}
            fits = mix.keys() <= offered.keys()
            weights |= {offered[a]: mix[a] for a in mix} if fits else {mdp.pairs(state)[0]: 1}
        pairs = tuple(sorted(weights))
        if len(pairs) == len(mdp.live):
            return Policy(pairs)
        return Policy(pairs, tuple(weights[pair] for pair in pairs))

    @property
    def extent(self) -> tuple[int, int]:
        """The columns and rows that the cursor moves over."""
        if isinstance(self.body, TableModel):
            return 1, len(self.body.offers)
        return len(self.body.cells[0]), len(self.body.cells)

    def state_at(self, cursor: Cursor) -> str | None:
        """The name of the state under the cursor, or None for a wall."""
        if isinstance(self.body, TableModel):
            return self.body.offers[cursor.row].state
        wall = self.body.cells[cursor.row][cursor.column] == WALL
        return None if wall else self.body.name(*cursor)


class Cursor(NamedTuple):
    """The marked cell of a grid, or the marked row of a table."""

    row: int  # from the top: of the grid, or of the table of offers
    column: int = 0

    def within(self, draft: Draft) -> Cursor:
        """The nearest place to this that is inside the draft's grid or table."""
        columns, rows = draft.extent
        return Cursor(min(max(self.row, 0), rows - 1), min(max(self.column, 0), columns - 1))
