"""The topics of looking n steps ahead: the n-step return, and an update toward it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from tui_mdp.content.blocks import Blocks, Panel, unstyled
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input, format_series
from tui_mdp.course.models.model import Model
from tui_mdp.expr.tree import Node, Quantity, Role, Subtotal, Sum, add, substitute
from tui_mdp.mdp.learning.lambda_return import LambdaReturn
from tui_mdp.mdp.learning.n_step import NStepReturn, NStepUpdate, Stretch
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.stretches import return_chain, return_panels
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.nudging import nudged_episode, nudged_share
from tui_mdp.tutor.topics.returns import ReturnTopic
from tui_mdp.tutor.topics.topic import Mistake, Topic, WrongMethod
from tui_mdp.tutor.topics.updates import RATE_METHODS, UpdateTopic
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.notation import notation_of
from tui_mdp.tutor.working.writing import write_formula

NO_ESTIMATE = Mistake("no-estimate", "stop at the {payoff}s, and add no estimate of what follows")
ESTIMATE_DISCOUNT = Mistake(
    "estimate-discount", "discount the closing estimate by the wrong number of steps"
)
EARLY_ESTIMATE = Mistake("early-estimate", "take the estimate from before the last {payoff}")
WRONG_N = Mistake("wrong-n", "look ahead by the wrong number of steps")

_MOST_LISTED = 6  # rewards, in a sentence


def _without_estimate(record: NStepReturn) -> NStepReturn:
    return replace(record, last=replace(record.last, estimates=()))


def _with_early_estimate(record: NStepReturn) -> NStepReturn | None:
    return replace(record, last=record.stretch.visits[record.delay - 1])


def _with_more_steps(more: int, record: NStepReturn) -> NStepReturn | None:
    steps = record.delay + more
    return record.stretch.n_step_return(steps) if 1 <= steps <= record.stretch.steps else None


def _without_discount(record: NStepReturn) -> NStepReturn:
    return replace(record, rewards=replace(record.rewards, discount=1))


def _discounted_from_the_first(record: NStepReturn) -> NStepReturn:
    rewards = replace(record.rewards, now=record.rewards.now - 1)
    return replace(record, rewards=rewards, delay=record.delay + 1)


def _with_best_action(record: NStepReturn) -> NStepReturn | None:
    estimates = dict(record.last.estimates)
    if len(estimates) < 2:
        return None
    best = max if record.stretch.objective == "max" else min
    return replace(
        record, last=replace(record.last, entry=best(estimates, key=estimates.__getitem__))
    )


_RETURN_METHODS: list[WrongMethod[NStepReturn]] = [
    WrongMethod(NO_ESTIMATE, _without_estimate),
    WrongMethod(ESTIMATE_DISCOUNT, lambda record: replace(record, delay=record.delay - 1)),
    WrongMethod(ESTIMATE_DISCOUNT, lambda record: replace(record, delay=record.delay + 1)),
    WrongMethod(ESTIMATE_DISCOUNT, lambda record: replace(record, delay=1)),
    WrongMethod(ESTIMATE_DISCOUNT, lambda record: replace(record, delay=0)),
    WrongMethod(WRONG_N, partial(_with_more_steps, -1), words="look ahead one step too few"),
    WrongMethod(WRONG_N, partial(_with_more_steps, 1), words="look ahead one step too many"),
    WrongMethod(
        WRONG_N, lambda record: record.stretch.n_step_return(1), words="look ahead one step only"
    ),
    WrongMethod(EARLY_ESTIMATE, _with_early_estimate),
    WrongMethod(mistakes.ON_OFF_POLICY, _with_best_action, words=mistakes.AS_Q_LEARNING),
    WrongMethod(mistakes.NO_DISCOUNT, _without_discount),
    WrongMethod(mistakes.DISCOUNTED_REWARD, _discounted_from_the_first),
]


def _in_the_target(method: WrongMethod[NStepReturn]) -> WrongMethod[NStepUpdate]:
    def rewrite(update: NStepUpdate) -> NStepUpdate | None:
        target = method.rewrite(update.n_step_return)
        return replace(update, n_step_return=target) if target else None

    return WrongMethod(method.mistake, rewrite, words=method.words)


_UPDATE_METHODS = [*map(_in_the_target, _RETURN_METHODS), *RATE_METHODS]


def methods_for(*chosen: Mistake) -> list[WrongMethod[NStepReturn]]:
    """The ways of making these mistakes in an n-step return."""
    return [method for method in _RETURN_METHODS if method.mistake in chosen]


def _return_tree(model: Model, record: NStepReturn) -> Node:
    """The rewards term by term, and then the estimate unless the last state is terminal."""
    notation, rewards = notation_of(model), ReturnTopic(record.rewards, model).tree()
    if not record.last.estimates:
        return rewards
    entry = record.last.entry_read
    name = notation.entry(entry)
    meaning = f"the estimate of {name}"
    estimate = Quantity(record.last.estimate, name, Role.VALUE, meaning, source=entry)
    delay = 0 if model.discount == 1 else record.delay
    term = quantities.discounted(notation, record.rewards.discount, delay, estimate)
    symbol = unstyled(write_formula(term))
    closing = Subtotal(term, symbol, f"the term for {estimate.meaning}")
    return add([*(rewards.terms if isinstance(rewards, Sum) else [rewards]), closing])


def nudged_stretch(stretch: Stretch) -> Stretch:
    """The stretch with its rewards and discount moved a little."""
    episode, discount = nudged_episode(stretch.episode), nudged_share(stretch.discount)
    return replace(stretch, episode=episode, discount=discount)


Returned = TypeVar("Returned", NStepReturn, LambdaReturn)


class StretchTopic(Topic[Returned]):
    """A return of some kind from one step of an episode."""

    def _label(self, kind: str) -> str:
        return f"{kind} G({', '.join(self._whence())})"

    def _meaning(self, kind: str) -> str:
        return f"the {kind} of {' from '.join(self._whence())}"

    def _whence(self) -> list[str]:
        """The episode's name, and where in it the return begins if that is not at its start."""
        episode, t = self.record.stretch.episode, self.record.stretch.t
        if not t:
            return [format_name(episode.name)]
        is_revisited = episode.states.count(episode.states[t]) > 1
        start = f"step {t}" if is_revisited else self.notation.place(episode.states[t])
        return [format_name(episode.name), start]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return return_panels(self.model, request, asked)


class NStepReturnTopic(StretchTopic[NStepReturn]):
    """The return from one step of an episode that ends in an estimate after n rewards."""

    def label(self) -> str:
        return self._label(f"{self.record.n}-step")

    def meaning(self) -> str:
        return self._meaning(f"{self.record.n}-step return")

    def tree(self) -> Node:
        tree = _return_tree(self.model, self.record)
        return substitute(tree, lambda leaf: replace(leaf, source=None))

    def remarks(self) -> Blocks:
        return [return_chain(self.notation, self.record)]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _RETURN_METHODS

    def nudged(self) -> NStepReturn:
        return nudged_stretch(self.record.stretch).n_step_return(self.record.n)


class NStepTopic(UpdateTopic[NStepUpdate]):
    """An update by n-step TD or n-step SARSA."""

    def target(self) -> Node:
        return _return_tree(self.model, self.record.n_step_return)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """A picture of the rewards and the estimate that the target uses."""
        chain = return_chain(self.notation, self.record.n_step_return)
        return [Panel("What the target uses", [chain])]

    def target_in_words(self) -> str:
        payoffs = format_count(self.record.n_step_return.n, self.notation.payoff)
        reached = "state" if self.record.entry[1] is None else "state and action"
        return (
            f"the next {payoffs} and then the estimate of the {reached} reached, "
            "each discounted by how many steps ahead it comes"
        )

    def sample_in_words(self) -> str:
        notation, target = self.notation, self.record.n_step_return
        (state, action), (reached, chosen) = self.record.entry, target.last.entry
        origin = notation.place(state) + (f" with “{format_name(action)}”" if action else "")
        rewards = [format_input(target.rewards.reward(t)) for t in target.rewards.steps]
        if len(rewards) > _MOST_LISTED:
            rewards[_MOST_LISTED:] = [f"{len(rewards) - _MOST_LISTED} more"]
        steps = f"{target.delay} steps had {notation.payoff}s"
        if target.delay == 1:
            steps = f"step had {notation.payoff}"
        then = f", where the next action was “{format_name(chosen)}”" if chosen else ""
        if not target.last.estimates:
            then = ", which is terminal"
        return (
            f"From {origin}, the {'next' if target.delay == target.n else 'last'} {steps} "
            f"{format_series(rewards)} and led to {notation.place(reached)}{then}."
        )

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _UPDATE_METHODS
