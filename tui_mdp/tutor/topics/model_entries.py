"""The topics of what is read straight from a model: a probability, and an expected reward."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tui_mdp.content.blocks import Panel
from tui_mdp.content.numbers import format_input
from tui_mdp.expr.tree import Node, Quantity, Quotient, Role, Subtotal, add, multiply, subtract
from tui_mdp.expr.tree_value import value_of
from tui_mdp.mdp.learning.episodes import Experience
from tui_mdp.mdp.model import MDP, Number
from tui_mdp.mdp.planning.lookahead import ExpectedReward, TransitionProbability
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics import misread_models as misread
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.quantities import symbol_for_any

_MOST_PAIRS = 6

E = TypeVar("E", TransitionProbability, ExpectedReward)


class ModelEntryTopic(Topic[E]):
    """What the two topics share: they need only the model on screen."""

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model, unless another kind of record is asked for, which will show it."""
        if all(isinstance(record, TransitionProbability | ExpectedReward) for record in asked):
            return Figure(self.model).panels(request)
        return []

    def uses_discount(self) -> bool:
        return False

    def _share(self, experience: Experience, chance: Number, place: str) -> Node:
        """A chance, as how often the action led to this place out of how often it was tried."""
        record, mdp = self.record, self.record.model
        pair = (mdp.states[mdp.state_of[record.pair]], mdp.action_name(record.pair))
        tried = sum(times for seen, times in experience.counts.items() if seen[:2] == pair)
        taken = self.notation.taken(record.pair)
        arrived, total = round(chance * tried), f"how often {taken} was tried"
        if len(mdp.action_names) == 1:
            total = f"the number of steps from {self.notation.place(pair[0])}"
        return Quotient(
            quantities.count(
                arrived, f"(times it led to {place})", f"how often {taken} led to {place}"
            ),
            quantities.count(tried, "(times it was tried)", total),
        )

    def _pairs_nearby(self) -> list[int]:
        """This pair, the state's other actions, and then the first few pairs of the model."""
        mdp: MDP = self.record.model
        pair: int = self.record.pair
        first: range = range(min(len(mdp.action), _MOST_PAIRS))
        return list(dict.fromkeys([pair, *mdp.pairs(mdp.state_of[pair]), *first]))[:_MOST_PAIRS]


class ProbabilityTopic(ModelEntryTopic[TransitionProbability]):
    """The chance that an action leads to a state: looked up, or counted from episodes."""

    def label(self) -> str:
        notation, record = self.notation, self.record
        outcome = f"{notation.state(record.next)}|{notation.pair(record.pair)}"
        return f"{notation.symbols.probability}({outcome})"

    def meaning(self) -> str:
        taken, place = self.notation.taken(self.record.pair), self.notation.called(self.record.next)
        return f"the chance that {taken} leads to {place}"

    def tree(self) -> Node:
        record, notation = self.record, self.notation
        if isinstance(self.model.body, Experience):
            return self._share(self.model.body, record.value, notation.state(record.next))
        chances = [p for state, p, _ in record.model.outcomes(record.pair) if state == record.next]
        if len(chances) < 2:
            return quantities.probability(notation, record.value, self.meaning(), self.meaning())
        meaning = f"the chance of one way of reaching {notation.state(record.next)}"
        ways = [quantities.probability(notation, p, "", meaning) for p in chances]
        return add(ways, symbol_for_any(f"({meaning})", Role.PROBABILITY))

    def neighbours(self) -> Sequence[Neighbour]:
        """The chances of this action's other outcomes, and of other actions' outcomes."""
        record = self.record
        # On a grid every move has the same few chances, so a match would say nothing.
        pairs = [record.pair] if self.model.world else self._pairs_nearby()
        others = (
            replace(record, pair=pair, next=state)
            for pair in pairs
            for state, _, _ in record.model.outcomes(pair)
        )
        return [Neighbour(other) for other in dict.fromkeys(others) if other != record]

    def other_forms(self) -> Sequence[Node]:
        """On a slippery grid, the chance as the sum over the ways that the move can go."""
        world = self.model.world
        if not (world and world.slip) or isinstance(self.model.body, Experience):
            return []
        slip = quantities.probability(self.notation, world.slip, "slip", "the chance of slipping")
        ahead = Subtotal(
            subtract(Quantity(1), slip),
            "",
            "the chance of going the way intended",
            Role.PROBABILITY,
        )
        side = Subtotal(
            Quotient(slip, Quantity(2)),
            "",
            "the chance of slipping to one given side",
            Role.PROBABILITY,
        )
        ways: list[list[Node]] = [[ahead], [side], [side, side], [ahead, side], [ahead, side, side]]
        fitting = [add(way) for way in ways if value_of(add(way)) == self.record.value]
        return fitting if len(fitting) == 1 else []

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return []


def _misreading(mistake: Mistake, read: Callable[[MDP], MDP]) -> WrongMethod[ExpectedReward]:
    return WrongMethod(mistake, lambda record: replace(record, model=read(record.model)))


_REWARD_METHODS = [
    _misreading(mistakes.NO_PROBABILITIES, misread.unweighted_with_rewards),
    _misreading(mistakes.LIKELIEST_OUTCOME, misread.likeliest),
]


class ExpectedRewardTopic(ModelEntryTopic[ExpectedReward]):
    """The expected immediate reward of an action."""

    def label(self) -> str:
        return f"{self.notation.symbols.reward}({self.notation.pair(self.record.pair)})"

    def meaning(self) -> str:
        action = self.notation.action(self.record.pair)
        return f"the expected immediate {self.notation.payoff} of {action}"

    def tree(self) -> Node:
        notation, symbols, pair = self.notation, self.notation.symbols, self.record.pair
        outcomes = self.record.model.outcomes(pair)
        if len({reward for _, _, reward in outcomes}) == 1:
            symbol = f"the {notation.payoff} of this one step"
            return quantities.reward(notation, self.record.value, symbol, self.meaning())
        terms = []
        for state, p, paid in outcomes:
            outcome = f"{notation.taken(pair)} leads to {notation.called(state)}"
            chance = self._chance(p, state, paid)
            reward = quantities.reward(notation, paid, "", f"the {notation.payoff} when {outcome}")
            terms.append(multiply(chance, reward))
        any_chance = f"{symbols.probability}(s′|{notation.pair(pair)})"
        any_reward = quantities.reward(notation, 0, symbols.reward, "")
        return add(terms, multiply(symbol_for_any(any_chance, Role.PROBABILITY), any_reward))

    def _chance(self, p: Number, state: int, paid: Number) -> Node:
        """The chance of one outcome: given by the model, or else counted from the episodes."""
        notation, body = self.notation, self.model.body
        taken, place = notation.taken(self.record.pair), notation.called(state)
        if not isinstance(body, Experience):
            meaning = f"the chance that {taken} leads to {place}"
            return quantities.probability(notation, p, "", meaning)
        outcome = f"{place} with {notation.payoff} {format_input(paid)}"
        meaning = f"the share of the times that {taken} led to {outcome}"
        share = self._share(body, p, outcome)
        return Subtotal(share, f"the share for {outcome}", meaning, Role.PROBABILITY)

    def neighbours(self) -> Sequence[Neighbour]:
        return [Neighbour(replace(self.record, pair=pair)) for pair in self._pairs_nearby()[1:]]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _REWARD_METHODS
