"""The topics of what is read off episodes: a return, and the mean of several."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tui_mdp.content.blocks import Panel
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import subscript, superscript
from tui_mdp.expr.tree import Node, Quantity, Quotient, Role, Subtotal, add, multiply, subtract
from tui_mdp.expr.tree_value import value_of
from tui_mdp.mdp.learning.episodes import Experience, MeanReturn, Return
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.nudging import nudged_episode, nudged_share
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.quantities import symbol_for_any

UNWEIGHTED_EPISODES = Mistake("unweighted-episodes", "ignore how often each episode was seen")

_MOST_TERMS = 50  # in a tree; what the later rewards come to is one more leaf
_MOST_NEARBY = 6  # other episodes or states that an answer is held against
_RETURN_PLACES = 4  # so that a mean of rounded returns still comes out right


def _with_more_rewards(more: int, record: Return) -> Return | None:
    last = (record.steps.stop - 1 if record.last is None else record.last) + more
    return None if record.is_endless or last < record.first else replace(record, last=last)


_RETURN_METHODS: list[WrongMethod[Return]] = [
    WrongMethod(mistakes.NO_DISCOUNT, lambda record: replace(record, discount=1)),
    WrongMethod(mistakes.DISCOUNTED_REWARD, lambda record: replace(record, now=record.now - 1)),
    WrongMethod(mistakes.NO_REWARD, lambda record: replace(record, first=record.first + 1)),
    WrongMethod(mistakes.IMMEDIATE_ONLY, lambda record: replace(record, last=record.first)),
    WrongMethod(
        mistakes.HORIZON_OFF_BY_ONE,
        partial(_with_more_rewards, -1),
        words="sum one {payoff} too few",
    ),
    WrongMethod(
        mistakes.HORIZON_OFF_BY_ONE,
        partial(_with_more_rewards, 1),
        words="sum one {payoff} too many",
    ),
]


class ReturnTopic(Topic[Return]):
    """The discounted sum of an episode's rewards, which may go on for ever."""

    def label(self) -> str:
        first, name = self.record.first, format_name(self.record.episode.name)
        letter = f"G{subscript(first)}" if first else "G"
        return f"{letter}({name})" if name else letter

    def meaning(self) -> str:
        whole = f"the return of {format_name(self.record.episode.name) or 'the episode'}"
        return f"{whole} from step {self.record.first}" if self.record.first else whole

    def tree(self) -> Node:
        record = self.record
        before_tail = replace(record, last=record.steps.stop - 1)
        terms = self._terms(before_tail)
        if record.is_endless:
            terms.append(self._tail())
        return add(terms)

    def neighbours(self) -> Sequence[Neighbour]:
        """The returns from the steps on either side and from the start, and other episodes'."""
        record, body = self.record, self.model.body
        if not record.episode.name:  # a list of rewards, which is not shown as an episode
            return []
        starts = dict.fromkeys([record.first - 1, record.first + 1, 0])
        steps = range(len(record.episode.rewards))
        others = [
            replace(record, first=t, now=t) for t in starts if t in steps and t != record.first
        ]
        if isinstance(body, Experience):
            episodes = (each for each in body.episodes[:_MOST_NEARBY] if each != record.episode)
            others += [replace(record, episode=each) for each in episodes]
        return [Neighbour(other) for other in others]

    def _terms(self, record: Return) -> list[Node]:
        """A term for each reward of a return that ends."""
        terms = [self._term(step) for step in record.steps[:_MOST_TERMS]]
        if len(record.steps) > _MOST_TERMS:
            terms.append(_the_rest(record.value - value_of(add(terms))))
        return terms

    def _term(self, step: int) -> Node:
        record, notation = self.record, self.notation
        symbol = notation.symbols.reward + subscript(step)
        meaning = f"the {notation.payoff} at step {step}"
        reward = quantities.reward(notation, record.reward(step), symbol, meaning)
        ahead = 0 if self.model.discount == 1 else step - record.now
        term = quantities.discounted(notation, record.discount, ahead, reward)
        if not reward.value:
            return term
        if ahead:
            power = superscript(ahead) if ahead > 1 else ""
            symbol = f"{notation.symbols.discount}{power}·{symbol}"
        return Subtotal(term, symbol, f"the term for {meaning}", reward.role)

    def _tail(self) -> Node:
        """The rewards that repeat for ever, as the sum of a geometric series."""
        record, lap = self.record, self.record.lap
        once = add(self._terms(replace(record, first=lap.start, last=lap.stop - 1)))
        if record.discount == 1:
            return add([once, _the_rest(record.value if any(record.repeat) else 0)])
        ratio = quantities.discount_power(self.notation, record.discount, len(lap))
        meaning = f"what all the {self.notation.payoff}s from step {lap.start} on count for"
        return Subtotal(Quotient(once, subtract(Quantity(1), ratio)), "the endless part", meaning)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The episodes asked about, unless another kind of record is, which will show them all."""
        returns = [record for record in asked if isinstance(record, Return)]
        episodes = dict.fromkeys(record.episode for record in returns if not record.repeat)
        if len(returns) < len(asked) or not episodes:
            return []
        return [episodes_panel(self.model, list(episodes))]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _RETURN_METHODS

    def nudged(self) -> Return:
        episode, discount = nudged_episode(self.record.episode), nudged_share(self.record.discount)
        return replace(self.record, episode=episode, discount=discount)


def _the_rest(value: Number) -> Quantity:
    return Quantity(value, "…", Role.OTHER, "what the later terms come to", "…")


def _in_every_return(method: WrongMethod[Return]) -> WrongMethod[MeanReturn]:
    def rewrite(mean: MeanReturn) -> MeanReturn:
        return replace(mean, returns=tuple(method.rewrite(each) or each for each in mean.returns))

    return WrongMethod(method.mistake, rewrite, words=method.words)


def _unweighted(mean: MeanReturn, total: int) -> MeanReturn | None:
    if set(mean.counts) <= {1}:  # there are no counts to ignore
        return None
    return replace(mean, counts=(1,) * len(mean.counts), total=total)


_MEAN_METHODS: list[WrongMethod[MeanReturn]] = [
    *map(_in_every_return, _RETURN_METHODS),
    WrongMethod(UNWEIGHTED_EPISODES, lambda mean: _unweighted(mean, 1)),
    WrongMethod(UNWEIGHTED_EPISODES, lambda mean: _unweighted(mean, len(mean.counts))),
]


class MeanReturnTopic(Topic[MeanReturn]):
    """The mean of the episodes' returns, or a state's Monte Carlo estimate."""

    def label(self) -> str:
        letter, state = self.notation.symbols.value, self.record.state
        return f"{letter}({self.notation.arguments(state)})" if state else letter

    def meaning(self) -> str:
        state = self.record.state
        return f"the mean return from {self.notation.place(state)}" if state else "the mean return"

    def tree(self) -> Node:
        mean, any_return = self.record, symbol_for_any("G", Role.VALUE)
        if not mean.total:
            return Quantity(0, "0, as no return was seen from it", Role.VALUE)
        returns = [self._return(record) for record in mean.returns]
        if set(mean.counts) == {1}:
            number = quantities.count(mean.total, "(number of returns)", "the number of returns")
            return Quotient(add(returns, any_return), number)
        terms = []
        for times, record, leaf in zip(mean.counts, mean.returns, returns, strict=True):
            meaning = f"how often {format_name(record.episode.name)} was seen"
            terms.append(multiply(quantities.count(times, "(times seen)", meaning), leaf))
        typical = multiply(symbol_for_any("(times seen)", Role.COUNT), any_return)
        total = quantities.count(mean.total, "(Σ times seen)", "how many returns were seen in all")
        return Quotient(add(terms, typical), total)

    def neighbours(self) -> Sequence[Neighbour]:
        """The estimate from first visits or from every visit, and those of other states."""
        state, experience = self.record.state, self.model.body
        if not (state and isinstance(experience, Experience)):
            return []
        first, every = experience.monte_carlo(state), experience.monte_carlo(state, True)
        is_every_visit = self.record != first
        other_way = Neighbour(every, "from every visit")
        if is_every_visit:
            other_way = Neighbour(first, "from first visits only")
        others = (other for other in experience.states[:_MOST_NEARBY] if other != state)
        return [other_way, *(Neighbour(experience.monte_carlo(s, is_every_visit)) for s in others)]

    def _return(self, record: Return) -> Quantity:
        topic = ReturnTopic(record, self.model)
        leaf = Quantity(record.value, topic.label(), Role.VALUE, topic.meaning())
        return replace(leaf, least_places=_RETURN_PLACES, source=record, is_given=False)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return Figure(self.model).panels(request)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _MEAN_METHODS

    def is_trivial(self) -> bool:
        return not self.record.total

    def nudged(self) -> MeanReturn:
        returns = (ReturnTopic(record, self.model).nudged() for record in self.record.returns)
        return replace(self.record, returns=tuple(returns))
