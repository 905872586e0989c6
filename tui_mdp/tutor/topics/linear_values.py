"""The topics of linear values: w·f, and the best of a state's actions by it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tui_mdp.content.blocks import Panel
from tui_mdp.content.numbers import format_input, subscript
from tui_mdp.course.models.model import Model
from tui_mdp.expr.tree import Extreme, Node, Quantity, Role, add, multiply
from tui_mdp.mdp.learning.features import (
    BestLinearValue,
    LinearChoice,
    LinearValue,
    Weight,
    WeightReplay,
)
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.features import features_panel, weights_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.choosing import with_opposite_aim
from tui_mdp.tutor.topics.mistakes import WRONG_DIRECTION
from tui_mdp.tutor.topics.nudging import nudged_numbers
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod

R = TypeVar("R", BestLinearValue, LinearChoice)

NO_FEATURES = Mistake("no-features", "add up the weights without their features")
NO_WEIGHTS = Mistake("no-weights", "add up the features without their weights")
CROSSED_WEIGHTS = Mistake("crossed-weights", "pair the weights with the wrong features")

PLACES = 4  # of what is carried, so that a weight from the numbers as shown comes out right
_MOST_NEARBY = 12

_LINEAR_METHODS: list[WrongMethod[LinearValue]] = [
    WrongMethod(CROSSED_WEIGHTS, lambda value: replace(value, weights=value.weights[::-1])),
    WrongMethod(NO_FEATURES, lambda value: replace(value, features=(1,) * len(value.features))),
    WrongMethod(NO_WEIGHTS, lambda value: replace(value, weights=(1,) * len(value.weights))),
]


class LinearValueTopic(Topic[LinearValue]):
    """Each feature times its weight, added up."""

    def label(self) -> str:
        symbol, replay = self.notation.entry(self.record.entry), self.record.learned_by
        return f"{symbol} after step {replay.k}" if replay and replay.k else symbol

    def meaning(self) -> str:
        return f"the estimate of {self.label()}"

    def tree(self) -> Node:
        features = self.record.features
        if not features:
            return Quantity(0, "0, as it is terminal", Role.VALUE)
        return add(multiply(self.weight(i), self.feature(i, f)) for i, f in enumerate(features))

    def weight(self, index: int) -> Quantity:
        """The leaf for one weight, which must be worked out first if it has been learned."""
        value, replay = self.record.weights[index], self.record.learned_by
        symbol, meaning = f"w{subscript(index + 1)}", f"the weight of feature {index + 1}"
        leaf = Quantity(value, symbol, Role.VALUE, meaning)
        if not replay:
            return replace(leaf, text=format_input(value))
        source = Weight(replay, index, is_interim=replay.k is not None)
        return replace(leaf, least_places=PLACES, source=source, is_given=False)

    def feature(self, index: int, value: Number) -> Quantity:
        """The leaf for one feature."""
        meaning = f"feature {index + 1} of ({self.notation.arguments(*self.record.entry)})"
        return Quantity(value, f"f{subscript(index + 1)}", Role.OTHER, meaning, format_input(value))

    def as_leaf(self) -> Quantity:
        """The leaf by which another calculation reads this value."""
        symbol = self.notation.entry(self.record.entry)
        leaf = Quantity(self.record.value, symbol, Role.VALUE, f"the estimate of {symbol}")
        return replace(leaf, least_places=PLACES, source=self.record, is_given=False)

    def neighbours(self) -> Sequence[Neighbour]:
        """The values of the other rows of features, those of its own state first."""
        record, vectors = self.record, self.model.features.vectors if self.model.features else {}
        others = (entry for entry in vectors if entry != record.entry)
        nearest = sorted(others, key=lambda entry: entry[0] != record.entry[0])[:_MOST_NEARBY]
        return [Neighbour(replace(record, entry=e, features=vectors[e])) for e in nearest]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return _panels(self.model, self.record, request, asked)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _LINEAR_METHODS

    def uses_discount(self) -> bool:
        return self.record.learned_by is not None

    def is_trivial(self) -> bool:
        return not self.record.features

    def nudged(self) -> LinearValue:
        return replace(self.record, weights=nudged_numbers(self.record.weights))


def _states_asked(asked: Sequence[object]) -> set[str]:
    """The states whose linear values these records read."""
    values = [record for record in asked if isinstance(record, LinearValue)]
    values += [r.options[0] for r in asked if isinstance(r, BestLinearValue | LinearChoice)]
    return {value.entry[0] for value in values}


def learning_panels(
    model: Model, replay: WeightReplay, request: PanelRequest, asked: Sequence[object]
) -> list[Panel]:
    """The episodes that a replay learns from, the features, and the first weights."""
    is_long = len(replay.features.vectors) > request.rows
    states = {*replay.model.states, *_states_asked(asked)} if is_long else None
    return [
        episodes_panel(model, replay.model.episodes),
        features_panel(replay.features, states),
        weights_panel(replay.start, f"At the start. α = {format_input(replay.alpha)}."),
    ]


def _panels(
    model: Model, value: LinearValue, request: PanelRequest, asked: Sequence[object]
) -> list[Panel]:
    """The weights and the features: of a long table, only those of the states asked about."""
    assert model.features
    if value.learned_by:
        return learning_panels(model, value.learned_by, request, asked)
    states = {value.entry[0], *_states_asked(asked)}
    is_long = len(model.features.vectors) > request.rows
    return [
        features_panel(model.features, states if is_long else None),
        weights_panel(value.weights),
    ]


def _in_every_option(method: WrongMethod[LinearValue]) -> WrongMethod[Any]:
    def rewrite(best: Any) -> Any:
        return replace(best, options=tuple(map(method.rewrite, best.options)))

    return WrongMethod(method.mistake, rewrite, words=method.words)


_BEST_METHODS = [
    WrongMethod[Any](WRONG_DIRECTION, with_opposite_aim),
    *map(_in_every_option, _LINEAR_METHODS),
]


class _OverActionsTopic(Topic[R]):
    """What the topics share that compare the linear values of a state's actions."""

    @property
    def state_name(self) -> str:
        """The state whose actions are compared."""
        return self.record.options[0].entry[0]

    def tree(self) -> Extreme:
        options = (LinearValueTopic(each, self.model).as_leaf() for each in self.record.options)
        return Extreme(self.record.objective, tuple(options))

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return _panels(self.model, self.record.options[0], request, asked)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _BEST_METHODS


class BestLinearValueTopic(_OverActionsTopic[BestLinearValue]):
    """A state's value: that of its best action."""

    def label(self) -> str:
        return self.notation.entry((self.state_name, None))

    def meaning(self) -> str:
        return f"the {self.notation.most} estimate in {self.notation.place(self.state_name)}"


class LinearChoiceTopic(_OverActionsTopic[LinearChoice]):
    """The actions that are greedy for the weights."""

    def label(self) -> str:
        return f"best({self.notation.arguments(self.state_name)})"

    def meaning(self) -> str:
        place = self.notation.place(self.state_name)
        return f"the action with the {self.notation.most} estimate in {place}"

    def tree(self) -> Extreme:
        names = tuple(str(option.entry[1]) for option in self.record.options)
        return replace(super().tree(), names=names)
