"""Values that are linear in features, and semi-gradient TD, Q-learning and SARSA on their weights.

An estimate is w·f. A sample's TD error δ moves all the weights at once: w ← w + α·δ·f.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.learning.episodes import Experience, Sample
from tui_mdp.mdp.learning.estimates import Entry, Method
from tui_mdp.mdp.learning.one_step import OneStepUpdate
from tui_mdp.mdp.model import MDP, ModelError, Number, Objective

Vector = tuple[Number, ...]

_DIVERGED = 10**9  # times the largest reward or first weight
_EXACT_BITS = 1000  # a weight with a longer denominator goes on as a float


@immutable(eq=False)
class Features:
    """A model's features: a vector for each state, or one for each action of each state."""

    vectors: Mapping[Entry, Vector]

    @property
    def size(self) -> int:
        """How many features there are."""
        return len(next(iter(self.vectors.values())))

    @property
    def are_by_action(self) -> bool:
        """Whether they describe actions in states, and so give Q and not V."""
        return next(iter(self.vectors))[1] is not None

    @cached_property
    def actions(self) -> dict[str, list[str]]:
        """Each state that has features, with those of its actions that have their own."""
        actions: dict[str, list[str]] = {}
        for state, action in self.vectors:
            actions.setdefault(state, []).extend([action] if action else [])
        return actions

    def is_terminal(self, body: MDP | Experience, state: str) -> bool:
        """Whether the state is worth 0. As with a first estimate, features say that it goes on."""
        if isinstance(body, MDP):
            return not body.pairs(body.index[state])
        return not (body.goes_on(state) or (state in self.actions and body.terminal is None))

    def of(self, entry: Entry) -> Vector:
        """The features of a state, or of an action in it."""
        if entry not in self.vectors:
            state, action = entry
            what = f"{action} in {state}" if action else f"state {state}"
            mend = "Add it" if action else "Add it, or list it in terminal"
            raise ModelError(f"features has no list for {what}. {mend}.")
        return self.vectors[entry]


@immutable
class LinearValue:
    """The record of w·f for a state, or for an action in it. A terminal state has no features."""

    entry: Entry
    features: Vector
    weights: Vector
    learned_by: WeightReplay | None = None  # the replay that led to the weights, unless given

    @cached_property
    def value(self) -> Number:
        """The sum of each weight times its feature."""
        return sum(w * f for w, f in zip(self.weights, self.features, strict=False))


@immutable
class BestLinearValue:
    """The record of a state's value, as the best of its actions' linear values."""

    options: tuple[LinearValue, ...]
    objective: Objective

    @property
    def value(self) -> Number:
        """The highest of the options, or the lowest."""
        best = max if self.objective == "max" else min
        return best(option.value for option in self.options)


@immutable
class LinearChoice:
    """The record of the actions of a state that have the best linear value."""

    options: tuple[LinearValue, ...]
    objective: Objective

    @property
    def value(self) -> tuple[str, ...]:
        """The actions that tie for the best."""
        best = BestLinearValue(self.options, self.objective).value
        return tuple(str(option.entry[1]) for option in self.options if option.value == best)


@immutable
class GradientStep:
    """The record of one sample's TD error, with what it does to the weights."""

    update: OneStepUpdate  # as a table with these estimates would make it
    here: LinearValue
    ahead: tuple[LinearValue, ...]  # the next state's estimates; none if it is terminal
    gradient: Vector  # the share of α·δ that each weight gets: the features of `here`

    @cached_property
    def value(self) -> Number:
        """The TD error, δ."""
        return self.update.target - self.update.old

    @cached_property
    def weights(self) -> Vector:
        """The weights after the step."""
        change = self.update.alpha * self.value
        moved = (w + change * f for w, f in zip(self.here.weights, self.gradient, strict=True))
        return tuple(map(_kept_short, moved))


def _size(number: Number) -> Number:
    return max(number, -number)


def _kept_short(weight: Number) -> Number:
    is_long = isinstance(weight, Fraction) and weight.denominator.bit_length() > _EXACT_BITS
    return float(weight) if is_long else weight


@immutable
class WeightReplay:
    """A semi-gradient method's pass over the episodes, each as often as it was seen."""

    model: Experience
    features: Features
    method: Method
    alpha: Number
    start: Vector
    k: int | None = None  # stop after this many steps
    skipped: int = 0  # the steps that `start` has already learned from

    def run(
        self, rewrite: Callable[[GradientStep], GradientStep] | None = None
    ) -> Iterator[GradientStep]:
        """Each step in turn. `rewrite` may replace each before it takes effect."""
        samples = chain.from_iterable(episode.samples for episode in self.model.replayed())
        rewards = (reward for episode in self.model.episodes for reward in episode.rewards)
        limit = _DIVERGED * max(1, *map(_size, chain(self.start, rewards)))
        weights = self.start
        for done, sample in enumerate(islice(islice(samples, self.skipped, None), self.k)):
            correct = self._step(sample, weights, replace(self, k=done) if done else None)
            step = rewrite(correct) if rewrite else correct
            weights = step.weights
            if not all(-limit <= weight <= limit for weight in weights):
                raise ModelError(
                    f"the weights diverge: by step {done + 1:,} they have grown a billion times. "
                    "Lower alpha, scale the features down, or stop sooner with k=."
                )
            yield step

    @cached_property
    def last(self) -> GradientStep | None:
        """The last step, unless there is none."""
        return next(iter(deque(self.run(), maxlen=1)), None)

    def _step(self, sample: Sample, weights: Vector, so_far: WeightReplay | None) -> GradientStep:
        entry = (sample.state, None if self.method == "TD" else sample.action)
        here, *ahead = (
            LinearValue(each, self.features.of(each), weights, so_far)
            for each in (entry, *self._entries_ahead(sample))
        )
        for weight in weights:
            costs.charge_update(weight)
        costs.charge_reading_estimates(4 * len(weights) * len(ahead))
        update = OneStepUpdate(
            entry=entry,
            old=here.value,
            alpha=self.alpha,
            method=self.method,
            sample=sample,
            discount=self.model.discount,
            objective=self.model.objective,
            ahead=tuple((each.entry[1], each.value) for each in ahead),
        )
        return GradientStep(update, here, tuple(ahead), here.features)

    def _entries_ahead(self, sample: Sample) -> list[Entry]:
        """The next state's entries. SARSA can do without the actions that it does not take."""
        state, listed = sample.next, self.features.actions.get(sample.next, [])
        if self.features.is_terminal(self.model, state):
            return []
        if self.method == "SARSA" and sample.next_action:
            return [(state, action) for action in dict.fromkeys([*listed, sample.next_action])]
        if self.method == "TD" or not listed:
            return [(state, None)]
        return [(state, action) for action in self.model.actions(state, listed)]


@immutable
class Weight:
    """The record of one weight, at the end of a replay."""

    replay: WeightReplay
    index: int
    rewritten: GradientStep | None = None  # the last step as someone worked it
    is_interim: bool = False  # whether it is only a stage on the way to another

    @property
    def step(self) -> GradientStep | None:
        """The last step, unless there has been none."""
        return self.rewritten or self.replay.last

    @property
    def value(self) -> Number:
        """The weight itself."""
        return (self.step.weights if self.step else self.replay.start)[self.index]
