"""The topics of semi-gradient learning: a sample's TD error, and a weight after it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import Panel
from tui_mdp.content.numbers import format_count, subscript
from tui_mdp.expr.tree import Node, Quantity, Role, Subtotal, add, multiply, substitute, subtract
from tui_mdp.mdp.learning.features import GradientStep, Weight
from tui_mdp.mdp.learning.one_step import OneStepUpdate
from tui_mdp.tutor.figures.features import features_panel, weights_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.linear_values import PLACES, LinearValueTopic, learning_panels
from tui_mdp.tutor.topics.nudging import nudged_experience, nudged_numbers, nudged_share
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.topics.traces import TARGET_AS_ERROR
from tui_mdp.tutor.topics.updates import RATE_METHODS, OneStepTopic
from tui_mdp.tutor.working import quantities

REVERSED_ERROR = Mistake("reversed-error", "take the target from the estimate, the wrong way round")
UNSCALED_CHANGE = Mistake("unscaled-change", "move the weight by α·δ, without its feature")
NEXT_FEATURES = Mistake("next-features", "scale the change by the next state's feature")
NO_RATE = Mistake("no-rate", "leave out the learning rate")

RULE = "new wᵢ = wᵢ + α·δ·fᵢ"


def _with(step: GradientStep, **changes: Any) -> GradientStep:
    return replace(step, update=replace(step.update, **changes))


def _in_the_target(method: WrongMethod[OneStepUpdate]) -> WrongMethod[GradientStep]:
    def rewrite(step: GradientStep) -> GradientStep | None:
        update = method.rewrite(step.update)
        return replace(step, update=update) if update else None

    return WrongMethod(method.mistake, rewrite, words=method.words)


def _reversed(step: GradientStep) -> GradientStep:
    """The step with every term of its error negated."""
    update = step.update
    sample = update.sample._replace(reward=-update.sample.reward)
    return _with(step, sample=sample, discount=-update.discount, old=-update.old)


def _by_next_features(step: GradientStep) -> GradientStep | None:
    read = next((each for each in step.ahead if each.value == step.update.following), None)
    return replace(step, gradient=read.features) if read else None


_ERROR_METHODS: list[WrongMethod[GradientStep]] = [
    WrongMethod(REVERSED_ERROR, _reversed),
    WrongMethod(TARGET_AS_ERROR, lambda step: _with(step, old=0)),
    *(_in_the_target(each) for each in OneStepTopic.typical_methods() if each not in RATE_METHODS),
]
_CHANGE_METHODS: list[WrongMethod[GradientStep]] = [
    WrongMethod(UNSCALED_CHANGE, lambda step: replace(step, gradient=(1,) * len(step.gradient))),
    WrongMethod(NEXT_FEATURES, _by_next_features),
    WrongMethod(NO_RATE, lambda step: _with(step, alpha=1)),
]


class GradientStepTopic(Topic[GradientStep]):
    """A sample's TD error: its target less its estimate, both from the same weights."""

    def label(self) -> str:
        replay = self.record.here.learned_by
        return f"δ{subscript(replay.k + 1)}" if replay and replay.k else "δ"

    def meaning(self) -> str:
        return f"the TD error of the step from {self.notation.place(self.record.here.entry[0])}"

    def tree(self) -> Node:
        step = self.record
        one_step = OneStepTopic(step.update, self.model)
        target = Subtotal(one_step.target(), "target", "what this sample says the value is")
        error = subtract(target, one_step.estimate(step.update.entry, step.update.old))
        values = {each.entry: each for each in (step.here, *step.ahead)}

        def with_source(leaf: Quantity) -> Quantity:
            """An estimate must be worked out from the weights first."""
            for entry, value in values.items():
                if entry == leaf.source:
                    return replace(LinearValueTopic(value, self.model).as_leaf(), value=leaf.value)
            return replace(leaf, source=None)

        return substitute(error, with_source)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The features of the two states, and the weights before the step."""
        assert self.model.features
        sample = self.record.update.sample
        features = features_panel(self.model.features, (sample.state, sample.next))
        return [features, weights_panel(self.record.here.weights)]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _ERROR_METHODS


def _ways_of_making(method: WrongMethod[GradientStep]) -> list[WrongMethod[Weight]]:
    """A step's wrong method as used in the last step alone, and in every one."""

    def in_last_step(weight: Weight) -> Weight | None:
        step = weight.step and method.rewrite(weight.step)
        return replace(weight, rewritten=step) if step else None

    def in_every_step(weight: Weight) -> Weight | None:
        steps = list(weight.replay.run(lambda step: method.rewrite(step) or step))
        return replace(weight, rewritten=steps[-1]) if len(steps) > 1 else None

    return [
        WrongMethod(method.mistake, way, words=method.words)
        for way in (in_last_step, in_every_step)
    ]


_WEIGHT_METHODS = [
    way for method in (*_CHANGE_METHODS, *_ERROR_METHODS) for way in _ways_of_making(method)
]


class WeightTopic(Topic[Weight]):
    """A weight at the end of a replay. It is taught as its last change, after what that reads."""

    def label(self) -> str:
        symbol = f"w{subscript(self.record.index + 1)}"
        return f"{symbol} after step {self.record.replay.k}" if self.record.is_interim else symbol

    def meaning(self) -> str:
        return f"the new weight of feature {self.record.index + 1}"

    def tree(self) -> Node:
        step, index = self.record.step, self.record.index
        if not step:
            reason = "its starting value, as no sample has changed it"
            return Quantity(self.record.value, reason, Role.VALUE)
        here, error = LinearValueTopic(step.here, self.model), GradientStepTopic(step, self.model)
        old = here.weight(index)
        delta = Quantity(step.value, error.label(), Role.VALUE, error.meaning())
        change = multiply(
            quantities.learning_rate(step.update.alpha),
            replace(delta, least_places=PLACES, source=step, is_given=False),
            here.feature(index, step.gradient[index]),
        )
        return add([replace(old, symbol=f"old {old.symbol}"), change])

    def neighbours(self) -> Sequence[Neighbour]:
        """The other weights, and this one a step earlier or later."""
        index, replay = self.record.index, self.record.replay
        nearby = [Neighbour(Weight(replay, i)) for i in range(len(replay.start)) if i != index]
        for steps in (replay.k - 1, replay.k + 1) if replay.k and not replay.skipped else ():
            other = Weight(replace(replay, k=steps), index)
            nearby.append(Neighbour(other, f"after {format_count(steps, 'step')}"))
        return nearby

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return learning_panels(self.model, self.record.replay, request, asked)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _WEIGHT_METHODS

    def nudged(self) -> Weight:
        replay = self.record.replay
        model, alpha = nudged_experience(replay.model), nudged_share(replay.alpha)
        moved = replace(replay, model=model, alpha=alpha, start=nudged_numbers(replay.start))
        return replace(self.record, replay=moved)
