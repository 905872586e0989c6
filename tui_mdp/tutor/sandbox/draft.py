"""A model as plain, exact data, which is quick to edit. Its arrays are built when first needed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tui_mdp.course.model import Model
from tui_mdp.course.schema import Symbols
from tui_mdp.mdp.grid import FLOOR, START, WALL, GridWorld
from tui_mdp.mdp.model import MDP, Number, Objective, Policy, Row

OWN, UNIFORM = "mine", "uniform"

Choices = Mapping[str, Any]  # a policy, as a lesson writes it


class Outcome(NamedTuple):
    next: str
    chance: Number  # one that has been turned down to 0 stays, so that it can be turned up again
    reward: Number


class Offer(NamedTuple):
    state: str
    action: str
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class Listing:
    """A model that is not a grid. Its offers are in the order of the MDP's pairs."""

    states: tuple[str, ...]
    offers: tuple[Offer, ...]

    @staticmethod
    def of(mdp: MDP) -> Listing:
        def offer(pair: int) -> Offer:
            ways = (
                Outcome(mdp.states[s], exactly(p), exactly(r)) for s, p, r in mdp.outcomes(pair)
            )
            return Offer(mdp.states[mdp.state_of[pair]], mdp.action_name(pair), tuple(ways))

        return Listing(tuple(mdp.states), tuple(map(offer, range(len(mdp.action)))))

    @property
    def rows(self) -> list[Row]:
        return [Row(state, action, *way) for state, action, ways in self.offers for way in ways]

    def model(self, discount: Number, objective: Objective) -> MDP:
        return MDP.from_rows(self.states, self.rows, discount, objective)


def exactly(number: Number) -> Number:
    """The simple fraction that a float was rounded from, or else the decimal that it prints as."""
    if not isinstance(number, float):
        return number
    simple = Fraction(number).limit_denominator(10**7)
    return simple if float(simple) == number else Fraction(repr(float(number)))


@dataclass(frozen=True)
class Draft:
    name: str
    body: GridWorld | Listing
    discount: Number
    objective: Objective = "max"
    symbols: Symbols = field(default_factory=Symbols.model_construct)
    policies: Mapping[str, Choices] = field(default_factory=dict)
    following: str | None = None  # the policy on show; None for the optimal one

    @staticmethod
    def of(model: Model) -> Draft:
        """For episodes, the model that is estimated by counting."""
        body = model.grid if model.grid and isinstance(model.body, MDP) else Listing.of(model.mdp)
        policies = {name: model.table(policy) for name, policy in model.policies.items()}
        discount = exactly(model.discount)
        return Draft(model.name, body, discount, model.objective, model.symbols, policies)

    @staticmethod
    def blank() -> Draft:
        """An open floor with one way out."""
        floor = (FLOOR,) * 4
        cells = ((*floor, 1), (*floor, FLOOR), (*floor, FLOOR), (START, *floor))
        return Draft("grid", GridWorld(cells), Fraction(9, 10))

    @cached_property
    def model(self) -> Model:
        grid = self.body if isinstance(self.body, GridWorld) else None
        return Model(self.name, self.body.model(self.discount, self.objective), self.symbols, grid)

    @property
    def with_policies(self) -> Model:
        return replace(self.model, policies={name: self.policy(name) for name in self.policies})

    def policy(self, name: str) -> Policy:
        """Where an edit has left it without an action that is offered, it takes the first."""
        mdp = self.model.mdp
        if name not in self.policies:
            return mdp.uniform()
        weights: dict[int, Number] = {}
        for state in mdp.live.tolist():
            offered, choice = mdp.offered(state), self.policies[name].get(mdp.states[state])
            mix = choice if isinstance(choice, Mapping) else {choice: 1}
            fits = mix.keys() <= offered.keys()
            weights |= {offered[a]: mix[a] for a in mix} if fits else {mdp.pairs(state)[0]: 1}
        pairs = tuple(sorted(weights))
        return Policy(
            pairs, tuple(map(weights.__getitem__, pairs)) if len(pairs) > len(mdp.live) else None
        )

    @property
    def extent(self) -> tuple[int, int]:
        """The columns and rows that the cursor moves over."""
        if isinstance(self.body, Listing):
            return 1, len(self.body.offers)
        return len(self.body.cells[0]), len(self.body.cells)

    def state_at(self, cursor: Cursor) -> str | None:
        """None for a wall."""
        if isinstance(self.body, Listing):
            return self.body.offers[cursor.row].state
        wall = self.body.cells[cursor.row][cursor.column] == WALL
        return None if wall else self.body.name(*cursor)


class Cursor(NamedTuple):
    row: int  # from the top: of the grid, or of the table of offers
    column: int = 0

    def within(self, draft: Draft) -> Cursor:
        columns, rows = draft.extent
        return Cursor(min(max(self.row, 0), rows - 1), min(max(self.column, 0), columns - 1))
