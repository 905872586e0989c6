"""A finite Markov decision process, as arrays with a row per outcome.

state     an index into `states`. One with no actions is terminal, and worth 0.
pair      a state and one of its actions. A state's pairs are consecutive.
outcome   what a pair may lead to: (next, probability, reward). A pair's are consecutive.
values    an array with a number per state; `q` has one per pair.

Numbers are `Fraction`s in a hand-sized model and floats in a large one. In both, a value can be
the float inf, -inf or nan, which stands for "undefined".
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_mdp.errors import TutorError
from tui_mdp.mdp.arrays.checking import checked, has_single_precision
from tui_mdp.mdp.arrays.gymnasium import read_environment
from tui_mdp.mdp.arrays.layouts import Layout, read_layout
from tui_mdp.mdp.arrays.matrices import Matrices
from tui_mdp.mdp.arrays.numbers import read_discount
from tui_mdp.mdp.columns import Columns, columns_of
from tui_mdp.mdp.scaling import Scaled, ScaledModel, scaled, scaled_model, unscaled

Number = Fraction | int | float
Array = NDArray[Any]
Objective = Literal["max", "min"]

EXACT_STATES = 256  # beyond this, models are solved in floats
SUM_TOLERANCE = 1e-9  # probabilities this close to summing to 1 are rescaled
SINGLE_SUM_TOLERANCE = 1.2e-5  # the same, for `float32`s


class ModelError(TutorError):
    """The error that a model, or a request made of it, has no meaning."""


class Row(NamedTuple):
    """One outcome of taking an action in a state, by name."""

    state: str
    action: str
    next: str
    probability: Number
    reward: Number


@dataclass(frozen=True)
class Policy:
    """A policy: the pairs that it uses, ascending, and their probabilities unless all are 1."""

    pairs: tuple[int, ...]
    weights: tuple[Number, ...] | None = None

    def at(self, mdp: MDP, state: int) -> list[tuple[int, Number]]:
        """The pairs used in a state, each with its probability."""
        own = mdp.pairs(state)
        places = range(bisect_left(self.pairs, own.start), bisect_left(self.pairs, own.stop))
        return [(self.pairs[i], self.weights[i] if self.weights else 1) for i in places]


@dataclass(frozen=True, eq=False)
class MDP:
    """A model: its states, their actions, the outcomes of those, and the discount."""

    states: Sequence[str]
    action_names: Sequence[str]
    action: Array  # per pair, an index into action_names
    first_pair: Array  # per state, and one past the end
    first_outcome: Array  # per pair, and one past the end
    next: Array
    probability: Array
    reward: Array
    discount: Number
    objective: Objective = "max"
    numbered: int = 0  # if its states and actions go by index, how many states the caller knows
    # What it was made from, if that was arrays. A changed copy of the model has none.
    matrices: Matrices | None = field(default=None, init=False, repr=False)

    @staticmethod
    def from_arrays(
        P: Any,
        R: Any,
        discount: float,
        objective: Objective = "max",
        *,
        layout: Layout = "actions",
        s_indices: Any = None,
        a_indices: Any = None,
    ) -> MDP:
        """A model in floats, from arrays that are dense or sparse. docs/python.md has the forms."""
        if objective not in ("max", "min"):
            mend = 'Use "max" for rewards or "min" for costs.'
            raise ModelError(f"objective is {objective!r}. {mend}")
        gamma, arrays = read_discount(discount), read_layout(P, R, layout, s_indices, a_indices)
        tolerance = SINGLE_SUM_TOLERANCE if has_single_precision(P) else SUM_TOLERANCE
        matrices = checked(arrays, 1 if objective == "max" else -1, tolerance)
        return _MatrixMDP.of(matrices, gamma, objective)

    @staticmethod
    def from_gymnasium(env: Any, discount: float = 1) -> MDP:
        """The model of an environment that keeps a table of its rules, as FrozenLake does."""
        states, rows = read_environment(env, SUM_TOLERANCE)
        mdp = MDP.from_rows(states, map(Row._make, rows), read_discount(discount))
        return replace(mdp, numbered=len(states) - 1)

    @staticmethod
    def from_rows(
        states: Sequence[str], rows: Iterable[Row], discount: Number, objective: Objective = "max"
    ) -> MDP:
        """A model from rows known to be sound. Alike outcomes merge, and impossible ones go."""
        columns = columns_of(states, rows)
        if is_exact(states, [discount, *columns.probability, *columns.reward]):
            return MDP(*columns, Fraction(discount), objective)
        probability, reward = columns.probability.astype(float), columns.reward.astype(float)
        in_floats = columns._replace(probability=probability, reward=reward)
        return MDP(*in_floats, float(discount), objective)

    @property
    def exact(self) -> bool:
        """Whether the numbers are fractions, and not floats."""
        return bool(self.probability.dtype == object)

    @property
    def has_choices(self) -> bool:
        """Whether some state has more than one action."""
        return len(self.action) > len(self.live)

    @property
    def sign(self) -> int:
        """1 for rewards and -1 for costs, so that multiplying by it makes more mean better."""
        return 1 if self.objective == "max" else -1

    @cached_property
    def index(self) -> dict[str, int]:
        """Each state's index, by its name."""
        return {name: i for i, name in enumerate(self.states)}

    @cached_property
    def live(self) -> Array:
        """The states that are not terminal."""
        return np.flatnonzero(np.diff(self.first_pair))

    @cached_property
    def state_of(self) -> Array:
        """Per pair, its state."""
        return np.repeat(np.arange(len(self.states)), np.diff(self.first_pair))

    @cached_property
    def pair_of(self) -> Array:
        """Per outcome, its pair."""
        return np.repeat(np.arange(len(self.action)), np.diff(self.first_outcome))

    @cached_property
    def most_outcomes(self) -> int:
        """The greatest number of outcomes that any pair has."""
        return int(np.diff(self.first_outcome).max(initial=0))

    @cached_property
    def expected_reward(self) -> Array:
        """Per pair, the mean reward of its outcomes."""
        if self.numbered:  # by differences, so that a pair's one reward comes back to the digit
            starts = self.first_outcome[:-1]
            differences = self.reward - self.reward[starts][self.pair_of]
            extra = np.add.reduceat(self.probability * differences, starts)
            return np.asarray(self.reward[starts] + extra)
        if not self.exact:
            return np.add.reduceat(self.probability * self.reward, self.first_outcome[:-1])
        return unscaled(self.in_integers.rewards, self.in_integers.denominator)

    @cached_property
    def _scaled(self) -> tuple[Scaled, Scaled]:
        return scaled(self.probability), scaled(self.reward)

    @cached_property
    def in_integers(self) -> ScaledModel:
        """An exact model's expected rewards and γ·probabilities, over one denominator."""
        return scaled_model(*self._scaled, Fraction(self.discount), self.first_outcome[:-1])

    @cached_property
    def floats(self) -> MDP:
        """The same model with its numbers as floats."""
        if not self.exact:
            return self
        probability, reward = (rounded(*numbers) for numbers in self._scaled)
        return replace(self, probability=probability, reward=reward, discount=float(self.discount))

    def pairs(self, state: int) -> range:
        """The pairs of a state, one for each of its actions."""
        return range(self.first_pair[state], self.first_pair[state + 1])

    def outcomes(self, pair: int) -> list[tuple[int, Number, Number]]:
        """The outcomes of a pair, each as (next, probability, reward)."""
        rows = slice(self.first_outcome[pair], self.first_outcome[pair + 1])
        columns = (self.next[rows], self.probability[rows], self.reward[rows])
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def action_name(self, pair: int) -> str:
        """The name of a pair's action."""
        return str(self.action_names[self.action[pair]])

    def offered(self, state: int) -> dict[str, int]:
        """The state's actions by name, each with its pair."""
        return {self.action_name(pair): pair for pair in self.pairs(state)}

    def zeros(self) -> Array:
        """A new array with 0 for every state, in the model's kind of number."""
        return np.zeros(len(self.states), self.probability.dtype)

    def first_actions(self) -> Policy:
        """The policy that takes each state's first action."""
        return Policy(tuple(self.first_pair[self.live].tolist()))

    def uniform(self) -> Policy:
        """The policy that takes each of a state's actions with equal probability."""
        counts = np.diff(self.first_pair)[self.state_of].tolist()
        return Policy(tuple(range(len(counts))), tuple(Fraction(1, n) for n in counts))

    def under(self, policy: Policy) -> MDP:
        """The chain that a policy makes: one action in each state, or none where it has none."""
        pairs = np.array(policy.pairs, int)
        sizes = np.diff(self.first_outcome)[pairs]
        ends = np.append(0, np.cumsum(sizes))
        rows = np.arange(ends[-1]) + np.repeat(self.first_outcome[pairs] - ends[:-1], sizes)
        probability = self.probability[rows]
        if policy.weights:
            weights = np.array(policy.weights, probability.dtype)
            probability = probability * np.repeat(weights, sizes)
        bounds = np.searchsorted(pairs, self.first_pair)
        acts = bounds[1:] > bounds[:-1]
        firsts = bounds[:-1][acts]
        return replace(
            self,
            action=self.action[pairs[firsts]],
            first_pair=np.append(0, np.cumsum(acts)),
            first_outcome=np.append(ends[firsts], ends[-1]),
            next=self.next[rows],
            probability=probability,
            reward=self.reward[rows],
            numbered=0,
        )

    def relative_to(self, values: Array) -> MDP:
        """The model in which every policy is worth less by these values.

        Taking differences first keeps the digits that r + γ·V(s′) − V(s) would lose in floats.
        """
        here = values[self.state_of[self.pair_of]]
        change = self.discount * (values[self.next] - here) - (1 - self.discount) * here
        left = np.add.reduceat(self.probability * (self.reward + change), self.first_outcome[:-1])
        return replace(self, reward=left[self.pair_of])


class _MatrixMDP(MDP):
    """A model made from arrays. Its names and its rows are made when one of them is first read."""

    @classmethod
    def of(cls, matrices: Matrices, discount: float, objective: Objective) -> MDP:
        """The model of these matrices, with the fields in `Columns` left unset."""
        mdp, size = object.__new__(cls), matrices.merits.shape[1]
        vars(mdp).update(matrices=matrices, discount=discount, objective=objective, numbered=size)
        return mdp

    def __getattr__(self, name: str) -> Any:
        if name not in Columns._fields or not self.matrices:
            raise AttributeError(f"MDP has no attribute {name!r}")
        vars(self).update(self.matrices.columns(self.sign)._asdict())
        return vars(self)[name]


def is_exact(states: Sequence[str], numbers: Iterable[Number]) -> bool:
    """Whether a model of these states and numbers is kept in fractions."""
    return len(states) <= EXACT_STATES and float not in map(type, numbers)


def rounded(numbers: Array, denominator: int = 1) -> Array:
    """The nearest floats to the numbers over the denominator."""
    try:
        return np.asarray(numbers / denominator, float)
    except OverflowError:
        raise ModelError("A number is too large to work with. Scale the rewards down.") from None
