"""The topics of learning with traces: a trace, a step's TD error, and an update by the two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import Panel, paragraph
from tui_mdp.expr.tree import Node, Quantity, Role, Subtotal, add, multiply, subtract
from tui_mdp.mdp.learning.n_step import NStepReturn
from tui_mdp.mdp.learning.traces import TDError, Trace, TraceReplay, TraceUpdate
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.stretches import trace_chain
from tui_mdp.tutor.topics import mistakes, n_step
from tui_mdp.tutor.topics.lambda_return import lambda_leaf, powers
from tui_mdp.tutor.topics.topic import Mistake, Topic, WrongMethod
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.notation import Notation

TARGET_AS_ERROR = Mistake("target-as-error", "take the target for δ, and subtract no estimate")
REPLACING_TRACE = Mistake("replacing-trace", "reset a trace to 1 at a visit, instead of adding 1")
TRACE_DECAY = Mistake("trace-decay", "shrink the traces by something other than γλ at each step")
EARLY_DECAY = Mistake("early-decay", "shrink the traces after adding the 1, instead of before")
NO_TRACES = Mistake("no-traces", "update only the estimate that a step began from")

VISITS_TITLE = "What each visit adds to a trace"


def _in_the_target(method: WrongMethod[NStepReturn]) -> WrongMethod[TDError]:
    def rewrite(error: TDError) -> TDError | None:
        target = method.rewrite(error.one_step.n_step_return)
        return TDError(replace(error.one_step, n_step_return=target)) if target else None

    return WrongMethod(method.mistake, rewrite, words=method.words)


_OF_THE_TARGET = (n_step.NO_ESTIMATE, mistakes.ON_OFF_POLICY, mistakes.NO_DISCOUNT)
_ERROR_METHODS: list[WrongMethod[TDError]] = [
    WrongMethod(TARGET_AS_ERROR, lambda error: TDError(replace(error.one_step, old=0))),
    *map(_in_the_target, n_step.methods_for(*_OF_THE_TARGET)),
]


def _in_the_error(method: WrongMethod[TDError]) -> WrongMethod[TraceUpdate]:
    def rewrite(update: TraceUpdate) -> TraceUpdate | None:
        error = method.rewrite(update.error)
        return replace(update, error=error) if error else None

    return WrongMethod(method.mistake, rewrite, words=method.words)


def _without_earlier_visits(record: Any) -> Any:
    return replace(record, ages=(0,) if 0 in record.ages else ())


def _one_step_older(record: Any) -> Any:
    return replace(record, ages=tuple(age + 1 for age in record.ages))


# These rewrite a trace, or an update that has one.
_REPLACING = WrongMethod[Any](
    REPLACING_TRACE, lambda record: replace(record, ages=record.ages[-1:])
)
_DECAY_METHODS: list[WrongMethod[Any]] = [
    WrongMethod(
        TRACE_DECAY,
        lambda record: replace(record, discount=1),
        words="shrink the traces by λ alone, without γ",
    ),
    WrongMethod(
        TRACE_DECAY,
        lambda record: replace(record, lam=1),
        words="shrink the traces by γ alone, without λ",
    ),
    WrongMethod(
        TRACE_DECAY,
        lambda record: replace(record, discount=1, lam=1),
        words="do not shrink the traces at each step",
    ),
    WrongMethod(EARLY_DECAY, _one_step_older),
]
_UPDATE_METHODS: list[WrongMethod[TraceUpdate]] = [
    _REPLACING,
    WrongMethod(NO_TRACES, _without_earlier_visits),
    *_DECAY_METHODS,
    *map(_in_the_error, _ERROR_METHODS),
]


def _trace_tree(notation: Notation, record: Trace | TraceUpdate) -> Subtotal:
    """The trace, as the sum of what is left of each visit's 1."""
    decay = multiply(quantities.discount(notation, record.discount), lambda_leaf(record.lam))
    visits = [powers(decay, age, "how many steps ago the visit was") for age in record.ages]
    terms = (multiply(*factors) if factors else Quantity(1) for factors in visits)
    symbol = f"e({notation.arguments(*record.entry)})"
    meaning = f"the trace of {notation.entry(record.entry)}"
    return Subtotal(add(terms), symbol, meaning, Role.RATE)


class TraceTopic(Topic[Trace]):
    """One entry's trace, some steps into an episode."""

    def label(self) -> str:
        return _trace_tree(self.notation, self.record).symbol

    def meaning(self) -> str:
        return _trace_tree(self.notation, self.record).meaning

    def tree(self) -> Node:
        return _trace_tree(self.notation, self.record).inner

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The episode, and how traces grow and shrink."""
        convention = Panel("Convention", [paragraph(TraceReplay.convention)])
        return [episodes_panel(self.model, [self.record.episode]), convention]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return [_REPLACING, *_DECAY_METHODS]


class TDErrorTopic(Topic[TDError]):
    """The TD error of one step. Its leaves have their entries in the table as their sources."""

    def label(self) -> str:
        return "δ"

    def meaning(self) -> str:
        state, _ = self.record.one_step.entry
        return f"the TD error of the step from {self.notation.place(state)}"

    def tree(self) -> Node:
        update = self.record.one_step
        topic = n_step.NStepTopic(update, self.model)
        return subtract(topic.target(), topic.estimate(update.entry, update.old))

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """A picture of what the step's target uses."""
        return n_step.NStepTopic(self.record.one_step, self.model).panels(request, asked)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _ERROR_METHODS


class TraceUpdateTopic(Topic[TraceUpdate]):
    """An estimate moved by α times a step's TD error times its trace."""

    def label(self) -> str:
        return f"new {self.notation.entry(self.record.entry)}"

    def meaning(self) -> str:
        return f"the new estimate of {self.notation.entry(self.record.entry)}"

    def tree(self) -> Node:
        update, error = self.record, TDErrorTopic(self.record.error, self.model)
        meaning = f"the old estimate of {self.notation.entry(update.entry)}"
        old = Quantity(update.old, "old", Role.VALUE, meaning, source=update.entry)
        delta = Subtotal(error.tree(), error.label(), error.meaning())
        trace = _trace_tree(self.notation, update)
        return add([old, multiply(quantities.learning_rate(update.alpha), delta, trace)])

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """A picture of the visits that make up the trace."""
        return [Panel(VISITS_TITLE, [trace_chain(self.notation, [self.record])])]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _UPDATE_METHODS
