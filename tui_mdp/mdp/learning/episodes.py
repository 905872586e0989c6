"""Recorded runs, and what can be read off them: returns, their means, and a counted model."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from tui_mdp.immutable import immutable
from tui_mdp.mdp import costs
from tui_mdp.mdp.grid import EXIT, MOVES, GridWorld
from tui_mdp.mdp.model import MDP, Number, Objective, Row

ONLY_ACTION = "go"  # stands in where the episodes record no actions


class Sample(NamedTuple):
    """One step of an episode, with the action taken next if that is known."""

    state: str
    action: str
    reward: Number
    next: str
    next_action: str | None


@immutable
class Episode:
    """A recorded sequence of rewards, perhaps with states and actions, seen `count` times."""

    name: str
    rewards: tuple[Number, ...]
    count: int = 1
    states: tuple[str, ...] = ()  # one more than the rewards, if recorded
    actions: tuple[str, ...] = ()  # one per reward, and perhaps the one chosen at the end

    @cached_property
    def samples(self) -> list[Sample]:
        """The episode's steps. There are none if its states are not recorded."""
        actions = self.actions or (ONLY_ACTION,) * len(self.states)
        columns = (self.states, actions, self.rewards, self.states[1:], (*actions[1:], None))
        return [Sample(*row) for row in zip(*columns, strict=False)]


@immutable
class Return:
    """The sum of γ^(t − now)·rewards[t] for t from `first` to `last`, or on for ever."""

    episode: Episode
    discount: Number
    first: int = 0
    last: int | None = None
    now: int = 0
    repeat: tuple[Number, ...] = ()  # what follows the episode's rewards, again and again

    @property
    def is_endless(self) -> bool:
        """Whether the sum goes on for ever."""
        return bool(self.repeat) and self.last is None

    def reward(self, t: int) -> Number:
        """The reward at step t, from the episode or else from the repeating tail."""
        rewards = self.episode.rewards
        beyond = t - len(rewards)
        return rewards[t] if beyond < 0 else self.repeat[beyond % len(self.repeat)]

    @property
    def steps(self) -> range:
        """The steps that are summed one by one: all but an endless tail."""
        end = len(self.episode.rewards)
        if self.last is not None:
            end = self.last + 1 if self.repeat else min(end, self.last + 1)
        return range(self.first, max(end, self.first))

    @property
    def lap(self) -> range:
        """The steps of the tail's first lap."""
        length = len(self.repeat) if self.is_endless else 0
        return range(self.steps.stop, self.steps.stop + length)

    def _sum(self, steps: range) -> Number:
        """The discounted sum of the rewards at these steps."""
        costs.charge_return(steps.stop - steps.start, steps.stop - self.now, self.discount)
        total: Number = 0
        for t in reversed(steps):
            total = self.reward(t) + self.discount * total
        return total * self.discount ** (steps.start - self.now)

    @cached_property
    def value(self) -> Number:
        """The return itself. An endless one with no discount can be infinite or NaN."""
        head = self._sum(self.steps)
        if not self.is_endless or not any(self.repeat):
            return head
        lap = self._sum(self.lap)
        if self.discount < 1:
            return head + lap / (1 - Fraction(self.discount) ** len(self.repeat))
        return math.copysign(math.inf, lap) if lap else math.nan


@immutable
class MeanReturn:
    """The record of a mean of returns, each weighted by how often it was seen."""

    returns: tuple[Return, ...]
    counts: tuple[int, ...]
    total: int
    state: str | None = None  # whose value this estimates, if any one state's

    @cached_property
    def value(self) -> Number:
        """The mean itself."""
        mean: Number = 0
        for count, part in zip(self.counts, self.returns, strict=True):
            costs.charge_mean_term(part.value, mean)
            mean += Fraction(count, self.total) * part.value
        return mean


@immutable(eq=False)
class Experience:
    """A model that is known only by its episodes."""

    episodes: tuple[Episode, ...]
    discount: Number
    objective: Objective = "max"
    offered: tuple[str, ...] = ()  # the actions of every state that goes on
    offered_in: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # or else by state
    terminal: frozenset[str] | None = None  # if they are listed, all other states go on
    world: GridWorld | None = None  # the map whose cells the states are

    @cached_property
    def states(self) -> list[str]:
        """Every state that was seen, with those that no episode leaves last."""
        left = [sample.state for episode in self.episodes for sample in episode.samples]
        seen = [state for episode in self.episodes for state in episode.states]
        return list(dict.fromkeys(left + seen))

    @cached_property
    def chosen(self) -> dict[str, dict[str, None]]:
        """The actions seen in each state that has any, those chosen at an episode's end last."""
        chosen: dict[str, dict[str, None]] = {}
        for episode in self.episodes:
            for sample in episode.samples:
                chosen.setdefault(sample.state, {})[sample.action] = None
        for episode in self.episodes:
            if episode.actions and len(episode.actions) == len(episode.states):
                chosen.setdefault(episode.states[-1], {})[episode.actions[-1]] = None
        return chosen

    def goes_on(self, state: str) -> bool:
        """Whether anything in the model says that the state is not terminal."""
        if self.terminal is not None:
            return state not in self.terminal
        is_floor = self.world is not None and self.world.is_floor(state)
        return state in self.chosen or bool(self.offered_in.get(state)) or is_floor

    def actions(self, state: str, listed: Iterable[str] = ()) -> tuple[str, ...]:
        """The actions of a state that goes on. Those `listed` count if the model names none."""
        named = self.offered or self.offered_in.get(state) or self._on_map(state)
        seen = self.chosen.get(state, ())
        return tuple(dict.fromkeys([*named, *seen] if named else [*seen, *listed]))

    def _on_map(self, state: str) -> tuple[str, ...]:
        return self.world.actions(state) if self.world and self._names_moves_as_the_map else ()

    @cached_property
    def _names_moves_as_the_map(self) -> bool:
        """Episodes that say "north", or record no actions, are only drawn on the map."""
        return all(action in (*MOVES, EXIT) for seen in self.chosen.values() for action in seen)

    @cached_property
    def counts(self) -> Counter[tuple[str, str, str, Number]]:
        """How often each (state, action, next, reward) was seen."""
        counts: Counter[tuple[str, str, str, Number]] = Counter()
        for episode in self.episodes:
            for state, action, reward, successor, _ in episode.samples:
                counts[state, action, successor, reward] += episode.count
        return counts

    def replayed(self) -> Iterator[Episode]:
        """Each episode that has states, in order and as often as it was seen.

        One that stops where the next begins is given that one's first action as its next.
        """
        recorded = (episode for episode in self.episodes if episode.samples)
        repeated = (episode for episode in recorded for _ in range(episode.count))
        for episode, following in pairwise(chain(repeated, [None])):
            assert episode
            last = episode.samples[-1]
            if following and last.next_action is None and following.states[0] == last.next:
                yield replace(episode, actions=(*episode.actions, following.samples[0].action))
            else:
                yield episode

    def counted_model(self) -> MDP:
        """The MDP whose probabilities are the frequencies seen. It has only the actions tried."""
        tried: Counter[tuple[str, str]] = Counter()
        for (state, action, _, _), count in self.counts.items():
            tried[state, action] += count
        rows = (
            Row(state, action, successor, Fraction(count, tried[state, action]), reward)
            for (state, action, successor, reward), count in self.counts.items()
        )
        return MDP.from_rows(self.states, rows, self.discount, self.objective)

    def mean_return(self, last: int | None = None) -> MeanReturn:
        """The mean of the episodes' returns from their first step, up to step `last` if given."""
        return _mean([Return(episode, self.discount, last=last) for episode in self.episodes])

    def monte_carlo(self, state: str, every_visit: bool = False) -> MeanReturn:
        """The mean return from the first visit to a state in each episode, or from every visit."""
        returns = []
        for episode in self.episodes:
            costs.charge_visit_search(len(episode.states))
            visits = [t for t, visited in enumerate(episode.states[:-1]) if visited == state]
            for t in visits if every_visit else visits[:1]:
                returns.append(Return(episode, self.discount, first=t, now=t))
        return _mean(returns, state)


def _mean(returns: list[Return], state: str | None = None) -> MeanReturn:
    counts = tuple(part.episode.count for part in returns)
    return MeanReturn(tuple(returns), counts, sum(counts), state)
