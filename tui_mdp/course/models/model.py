"""A lesson's model: the mathematics, with the names, symbols and policies that go with it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tui_mdp.course.file.schema import Symbols
from tui_mdp.course.values import as_chance, as_name, as_number, as_value, summing_to_one
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.expr.values import describe
from tui_mdp.immutable import immutable
from tui_mdp.mdp.bandit import Arm
from tui_mdp.mdp.beliefs import Observations
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.learning.episodes import Episode, Experience
from tui_mdp.mdp.learning.features import Features
from tui_mdp.mdp.model import MDP, Number, Objective, Policy
from tui_mdp.work import spend

if TYPE_CHECKING:
    from tui_mdp.mdp.planning.breakpoints import Search


@immutable(eq=False)
class Model:
    """A model of a lesson: an MDP or recorded episodes, with its name, symbols and policies."""

    name: str
    body: MDP | Experience
    symbols: Symbols = field(default_factory=Symbols.model_construct)
    grid: GridWorld | None = None  # the world that it is, or that its episodes are drawn on
    policies: Mapping[str, Policy] = field(default_factory=dict)
    in_matrices: bool = False  # whether that is how its author wrote it
    is_averaged: bool = False  # whether the aim is the average reward, which has no discount
    arms: Mapping[str, Arm] = field(default_factory=dict)  # if it is a bandit
    features: Features | None = None
    observations: Observations = field(default_factory=dict)
    # For episodes, every policy as written. Those that take untried actions are not in `policies`.
    policy_tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The searches for breakpoints so far. Records are equal only if they have the very same one.
    searches: dict[Hashable, Search] = field(default_factory=dict, init=False, repr=False)

    @property
    def discount(self) -> Number:
        """The discount, γ."""
        return self.body.discount

    @property
    def objective(self) -> Objective:
        """Whether rewards are maximised or costs minimised."""
        return self.body.objective

    @property
    def has_states(self) -> bool:
        """Whether it has states, which episodes of rewards alone do not."""
        return isinstance(self.body, MDP) or bool(self.body.states)

    @cached_property
    def has_rewards(self) -> bool:
        """Whether it has rewards to show, which a chain that pays nothing does not."""
        return len(self.mdp.action_names) > 1 or bool(self.mdp.reward.any())

    @property
    def world(self) -> GridWorld | None:
        """Its grid, unless that is only a map to draw episodes on."""
        return self.grid if isinstance(self.body, MDP) else None

    @cached_property
    def mdp(self) -> MDP:
        """The MDP itself or, for episodes, the one estimated by counting."""
        if not self.has_states:
            raise TutorError(f"the episodes of {self.name} have no states. Add states to each.")
        return self.body if isinstance(self.body, MDP) else self.body.counted_model()

    @property
    def experience(self) -> Experience:
        """Its episodes. A model that has none is refused."""
        if isinstance(self.body, MDP):
            raise TutorError(f"the model {self.name} has no episodes. Name one that has: model=…")
        return self.body

    @property
    def bandit(self) -> Mapping[str, Arm]:
        """Its arms. A model that has none is refused."""
        if not self.arms:
            raise TutorError(f"the model {self.name} has no arms. Name one that has: model=…")
        return self.arms

    @property
    def named_states(self) -> list[str]:
        """Its states and, for episodes, those that it names though they were never seen."""
        body = self.body
        unseen = [] if isinstance(body, MDP) else [*body.offered_in, *sorted(body.terminal or ())]
        return list(dict.fromkeys([*self.mdp.states, *unseen]))

    def with_map(self, grid: GridWorld | None) -> Model:
        """The model with this grid as the map of its episodes."""
        body = self.body if isinstance(self.body, MDP) else replace(self.body, world=grid)
        return replace(self, body=body, grid=grid)

    def with_discount(self, discount: Number) -> Model:
        """The same model with another discount."""
        body = self.body
        if isinstance(body, MDP) and (isinstance(discount, float) or not body.exact):
            body, discount = body.floats, float(discount)
        return replace(self, body=replace(body, discount=discount))

    def state_name(self, value: Any) -> str:
        """The name that an expression's value gives, with a map's letter read as its cell."""
        name = as_name(value)
        cells = self.grid.letters.get(name.strip().upper(), []) if self.grid else []
        if len(cells) > 1:
            cause = f"{len(cells)} cells are marked {name.upper()}, so it names none of them."
            raise TutorError(f'{cause} Give one as "x,y", such as "{cells[0]}".')
        return cells[0] if cells else name

    @property
    def cell_letters(self) -> Mapping[str, str]:
        """The cell that each letter names. There are none unless it has a map."""
        return self.grid.named_by_letter if self.grid else {}

    def state(self, value: Any) -> int:
        """The index of the state that an expression's value names."""
        name, index = self.state_name(value), self.mdp.index
        if name in index:
            return index[name]
        spend(10 * len(index))
        if (found := match_name(name, index)) is None:
            if self.world and re.fullmatch(r"\d+, ?\d+", name):
                cause = f"{self.name} has no state {name}: it is a wall, or off the map."
                raise TutorError(f'{cause} Cells are "x,y", with "1,1" at the bottom left.')
            known = [*self.cell_letters, *index]
            raise TutorError(f"{self.name} has no state {name}. {suggest(name, known)}")
        return index[found]

    def pair(self, state: int, action: Any) -> int:
        """The index of the state–action pair for the action that a value names, in this state."""
        name, offered = as_name(action), self.mdp.offered(state)
        if (found := match_name(name, offered)) is None:
            mend = suggest(name, offered) if offered else "It is terminal."
            raise TutorError(f"state {self.mdp.states[state]} has no action {name}. {mend}")
        return offered[found]

    def action_named(self, value: Any) -> str:
        """The action that a value names, among those of all the states."""
        name, actions = as_name(value), self.mdp.action_names
        if (found := match_name(name, actions)) is None:
            raise TutorError(f"{self.name} has no action {name}. {suggest(name, actions)}")
        return found

    def spelt_state(self, value: Any) -> str:
        """A state as the episodes spell it, or as it is given if they never meet it."""
        if (name := self.state_name(value)) in self.mdp.index:
            return name
        spend(10 * len(self.mdp.states))
        return match_name(name, self.named_states) or name

    def spelt_action(self, state: str, value: Any) -> str:
        """An action as the episodes spell it. It may be untried, unless it is not offered."""
        name = as_name(value)
        name = match_name(name, self.experience.actions(state)) or name
        if name not in (actions := self.experience.actions(state, [name])):
            raise TutorError(f"state {state} has no action {name}. {suggest(name, actions)}")
        return name

    def episode(self, name: Any) -> Episode:
        """The episode of this name."""
        episodes = {episode.name: episode for episode in self.experience.episodes}
        if (found := match_name(as_name(name), episodes)) is None:
            raise TutorError(f"{self.name} has no episode {name}. {suggest(name, episodes)}")
        return episodes[found]

    def policy(self, table: Any) -> Policy:
        """The policy for a table from each state to an action, or to its actions' probabilities."""
        if not isinstance(table, Mapping):
            raise TutorError(f"a policy is a table from states to actions, not {describe(table)}.")
        mdp = self.mdp
        chosen = {self.state(state): choice for state, choice in table.items()}
        spend(8 * len(mdp.states))
        weights: dict[int, Number] = {}
        for state in mdp.live.tolist():
            if state in chosen:
                weights |= self.weights(state, chosen[state])
            elif len(pairs := mdp.pairs(state)) == 1:
                weights[pairs[0]] = 1
            else:
                mend = f"Add one of {', '.join(list(mdp.offered(state))[:8])}."
                raise TutorError(f"the policy has no action for state {mdp.states[state]}. {mend}")
        pairs_used = tuple(sorted(pair for pair, weight in weights.items() if weight))
        mixed = len(pairs_used) > len(mdp.live)
        return Policy(pairs_used, tuple(weights[pair] for pair in pairs_used) if mixed else None)

    def weights(self, state: int, choice: Any) -> dict[int, Number]:
        """The chance of each of a state's pairs, from an action or a table of probabilities."""
        if not self.mdp.pairs(state):
            return {}
        if not isinstance(choice, Mapping):
            return {self.pair(state, choice): 1}
        pairs = [self.pair(state, action) for action in choice]
        chances = [as_chance(chance, "a probability") for chance in choice.values()]
        what = f"the policy's probabilities in state {self.mdp.states[state]}"
        if len(set(pairs)) < len(pairs):
            raise TutorError(f"{what} name one action twice. Remove one.")
        return dict(zip(pairs, summing_to_one(chances, what), strict=True))

    def table(self, policy: Policy) -> dict[str, Any]:
        """A policy as a lesson writes it: each state's action, or its actions' probabilities."""
        mdp, table = self.mdp, {}
        spend(16 * len(mdp.states))
        for state in mdp.live.tolist():
            used = {mdp.action_name(pair): weight for pair, weight in policy.at(mdp, state)}
            table[mdp.states[state]] = used if len(used) > 1 else next(iter(used))
        return table

    def values(self, given: Any, what: str) -> tuple[Number, ...]:
        """One number for every state, from a number, a list, or a table (0 where it is silent)."""
        mdp = self.mdp
        spend(len(mdp.states) // 2)
        if isinstance(given, list):
            states = (
                mdp.states if len(given) == len(mdp.states) else [mdp.states[s] for s in mdp.live]
            )
            if len(given) != len(states):
                raise TutorError(f"{what} has {len(given)} numbers for {len(states)} states.")
            given = dict(zip(states, given, strict=True))
        if not isinstance(given, Mapping):
            return (as_number(given, what),) * len(mdp.states)
        table = {self.state(state): as_value(value, what) for state, value in given.items()}
        return tuple(table.get(state, 0) for state in range(len(mdp.states)))
