"""The topics of updating a belief: predicting, weighing by the observation, and normalising."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, subscript
from tui_mdp.expr.tree import (
    Node,
    Quantity,
    Quotient,
    Role,
    Subtotal,
    add,
    children,
    multiply,
    with_children,
)
from tui_mdp.mdp.beliefs import Belief, BeliefStep, Prediction, WeighedPrediction
from tui_mdp.tutor.figures.beliefs import PLACES, tracking_panels
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working.quantities import symbol_for_any

R = TypeVar("R", Prediction, WeighedPrediction, Belief)

NO_PREDICTION = Mistake("no-prediction", "skip the prediction, as if the state could not change")
REVERSED_MOVES = Mistake("reversed-moves", "read the chances of leaving a state for arriving in it")
NO_OBSERVATION = Mistake("no-observation", "stop at the prediction, and ignore the observation")
NOT_NORMALISED = Mistake("not-normalised", "stop before dividing by the total")
LIKELIHOOD_ONLY = Mistake("likelihood-only", "go by the observation alone, and ignore the belief")
OBSERVED_TOO_SOON = Mistake("observed-too-soon", "weigh by the observation before the move")
OTHER_OBSERVATION = Mistake("other-observation", "use the chances of a different observation")
FORGOTTEN_STEPS = Mistake("forgotten-steps", "update the first belief, instead of the latest one")

_MOST_NEARBY = 8
_MOST_PATHS = 27  # of states, in a calculation that normalises only at the end


def _standing_still(step: BeliefStep) -> BeliefStep:
    return replace(step, moves=tuple((state, state, 1) for state in range(len(step.prior))))


def _reversed(step: BeliefStep) -> BeliefStep:
    return replace(step, moves=tuple((after, before, p) for before, after, p in step.moves))


def _with_no_belief(step: BeliefStep) -> BeliefStep:
    return replace(_standing_still(step), prior=(1,) * len(step.prior), earlier=None)


def _observed_first(step: BeliefStep) -> BeliefStep:
    prior = _standing_still(step).posterior
    return replace(step, prior=prior, likelihoods=(1,) * len(prior), earlier=None)


def _not_observed(step: BeliefStep) -> BeliefStep:
    return replace(step, likelihoods=tuple(1 - chance for chance in step.likelihoods))


def _history(step: BeliefStep) -> list[BeliefStep]:
    """The steps from the one whose prior is given, up to this one."""
    steps = [step]
    while earlier := steps[-1].earlier:
        steps.append(earlier)
    return steps[::-1]


def _from_the_first_belief(step: BeliefStep) -> BeliefStep:
    return replace(step, prior=_history(step)[0].prior, earlier=None)


def _in_the_step(mistake: Mistake, change: Callable[[BeliefStep], BeliefStep]) -> WrongMethod[Any]:
    return WrongMethod(mistake, lambda record: replace(record, step=change(record.step)))


_PREDICTION_METHODS = [
    _in_the_step(NO_PREDICTION, _standing_still),
    _in_the_step(REVERSED_MOVES, _reversed),
    _in_the_step(FORGOTTEN_STEPS, _from_the_first_belief),
]
_WEIGHING_METHODS = [
    WrongMethod[Any](NO_OBSERVATION, lambda record: Prediction(record.step, record.state)),
    _in_the_step(LIKELIHOOD_ONLY, _with_no_belief),
    *_PREDICTION_METHODS,
    _in_the_step(OTHER_OBSERVATION, _not_observed),
]
_BELIEF_METHODS = [
    WrongMethod[Any](NOT_NORMALISED, lambda record: WeighedPrediction(record.step, record.state)),
    *_WEIGHING_METHODS,
    _in_the_step(OBSERVED_TOO_SOON, _observed_first),
]


class _StepTopic(Topic[R]):
    """What the topics share that give a number for one state, in one step."""

    @property
    def place(self) -> str:
        """The state, as a sentence names it."""
        return self.notation.state(self.record.state)

    def symbol(self, name: str, state: int, back: int = 0) -> str:
        """A name with the step's number and a state, such as `b₁(wet)`."""
        place = self.notation.arguments(self.model.mdp.states[state])
        return f"{name}{subscript(self.record.step.number - back)}({place})"

    def weighed(self, state: int) -> Node:
        """The tree of a state's prediction times the chance of the observation there."""
        prediction = PredictionTopic(Prediction(self.record.step, state), self.model)
        return multiply(self.likelihood(state), prediction.as_leaf())

    def likelihood(self, state: int) -> Quantity:
        """The leaf for the chance of the observation in a state."""
        step, place = self.record.step, self.notation.state(state)
        seen, chance = format_name(step.observation), step.likelihoods[state]
        meaning = f"the chance of observing {seen} in {place}"
        return Quantity(
            chance, f"O({seen}|{place})", Role.PROBABILITY, meaning, format_input(chance)
        )

    def as_leaf(self) -> Quantity:
        """The leaf by which another calculation reads this record."""
        leaf = Quantity(self.record.value, self.label(), Role.PROBABILITY, self.meaning())
        return replace(leaf, least_places=PLACES, source=self.record, is_given=False)

    def neighbours(self) -> Sequence[Neighbour]:
        """The same number for the other states."""
        states = range(min(len(self.record.step.prior), _MOST_NEARBY))
        return [Neighbour(replace(self.record, state=s)) for s in states if s != self.record.state]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return tracking_panels(self.notation, _history(self.record.step))

    def uses_discount(self) -> bool:
        return False


class PredictionTopic(_StepTopic[Prediction]):
    """The chances of all the ways of arriving in a state, added up."""

    def label(self) -> str:
        return self.symbol("pred", self.record.state)

    def meaning(self) -> str:
        return f"the chance of {self.place} after the move, before the observation"

    def tree(self) -> Node:
        step, letter, terms = self.record.step, self.notation.symbols.probability, []
        for state, successor, chance in step.moves:
            if successor == self.record.state and step.prior[state]:
                origin = self.notation.state(state)
                meaning = f"the chance of moving from {origin} to {self.place}"
                symbol = f"{letter}({self.place}|{origin})"
                move = Quantity(chance, symbol, Role.PROBABILITY, meaning, format_input(chance))
                terms.append(multiply(move, self._prior(state)))
        if not terms:
            return Quantity(0, "0, as no state that is possible leads there", Role.PROBABILITY)
        return add(terms)

    def _prior(self, state: int) -> Quantity:
        step = self.record.step
        if step.earlier:
            return BeliefTopic(Belief(step.earlier, state), self.model).as_leaf()
        meaning = f"the belief in {self.notation.state(state)} before this step"
        symbol = self.symbol("b", state, back=1)
        return Quantity(step.prior[state], symbol, Role.PROBABILITY, meaning, least_places=PLACES)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _PREDICTION_METHODS


class WeighedPredictionTopic(_StepTopic[WeighedPrediction]):
    """A state's prediction, times the chance of the observation there."""

    def label(self) -> str:
        return self.symbol("weight", self.record.state)

    def meaning(self) -> str:
        seen = format_name(self.record.step.observation)
        return f"the chance of arriving in {self.place} and observing {seen}"

    def tree(self) -> Node:
        return self.weighed(self.record.state)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _WEIGHING_METHODS


class BeliefTopic(_StepTopic[Belief]):
    """A state's weighed prediction, as a share of them all."""

    def label(self) -> str:
        return self.symbol("b", self.record.state)

    def meaning(self) -> str:
        return f"the belief in {self.place} after step {self.record.step.number}"

    def tree(self) -> Node:
        step, state = self.record.step, self.record.state
        seen = format_name(step.observation)
        own = WeighedPredictionTopic(WeighedPrediction(step, state), self.model)
        typical = multiply(
            symbol_for_any(f"O({seen}|s′)", Role.PROBABILITY),
            symbol_for_any(f"pred{subscript(step.number)}(s′)", Role.PROBABILITY),
        )
        terms = (self.weighed(other) for other, chance in enumerate(step.predicted) if chance)
        meaning = f"the chance of observing {seen} at all"
        return Quotient(
            Subtotal(own.tree(), own.label(), own.meaning(), Role.PROBABILITY),
            Subtotal(add(terms, typical), "total", meaning, Role.PROBABILITY),
        )

    def other_forms(self) -> Sequence[Node]:
        """The form that weighs by every observation in turn, and normalises only at the end."""
        step = self.record.step
        if not step.earlier or len(step.prior) ** step.number > _MOST_PATHS:
            return []
        weights = [self._unnormalised(state) for state, p in enumerate(step.predicted) if p]
        return [Quotient(self._unnormalised(self.record.state), add(weights))]

    def _unnormalised(self, state: int) -> Node:
        """The tree of a state's weight, with the earlier weights in place of the beliefs."""

        def spelt_out(node: Node) -> Node:
            if isinstance(node, Quantity) and isinstance(node.source, Belief):
                return BeliefTopic(node.source, self.model)._unnormalised(node.source.state)
            return with_children(node, list(map(spelt_out, children(node))))

        prediction = PredictionTopic(Prediction(self.record.step, state), self.model)
        return multiply(self.likelihood(state), spelt_out(prediction.tree()))

    def remarks(self) -> Blocks:
        return [paragraph("The observation is of the state arrived in.", style="muted")]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _BELIEF_METHODS
