"""The table of the calls that a lesson can make, and the types of what they return.

To add a topic, name its record in `Record` (or its update in `SampleUpdate`), and its file in
`_TOPICS`. mypy refuses a file there if one of its calls returns a record that is not named.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tui_mdp.course.calls import (
    backups,
    bandits,
    beliefs,
    breakpoints,
    chains,
    classes,
    expected_sarsa,
    exploring,
    features,
    hitting,
    long_run,
    model_entries,
    n_step,
    off_policy,
    one_step,
    returns,
    traces,
)
from tui_mdp.course.calls.bandits import BanditWalk
from tui_mdp.course.calls.beliefs import BeliefWalk
from tui_mdp.course.calls.call import Call, WalkCall, grouped_by_name
from tui_mdp.course.calls.chains import DistributionWalk
from tui_mdp.course.calls.features import WeightWalk
from tui_mdp.course.calls.policies import Tied
from tui_mdp.course.calls.walks import PolicyWalk, SampleWalk, SweepWalk
from tui_mdp.course.given_tables import TableEntry
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.mdp.bandit import Arm
from tui_mdp.mdp.beliefs import Belief, Prediction, WeighedPrediction
from tui_mdp.mdp.chains.classes import CommunicatingClass, Period, Reach, Recurrence, WaysBack
from tui_mdp.mdp.chains.distribution import StateChance
from tui_mdp.mdp.chains.hitting import Hitting
from tui_mdp.mdp.chains.long_run import Bias, Gain, Share
from tui_mdp.mdp.learning.averages import RunningAverage
from tui_mdp.mdp.learning.episodes import MeanReturn, Return
from tui_mdp.mdp.learning.estimates import Estimate
from tui_mdp.mdp.learning.exploring import EpsilonChance, GreedyChoice, SoftmaxChance, UpperBound
from tui_mdp.mdp.learning.features import (
    BestLinearValue,
    GradientStep,
    LinearChoice,
    LinearValue,
    Weight,
)
from tui_mdp.mdp.learning.lambda_return import LambdaReturn
from tui_mdp.mdp.learning.n_step import NStepReturn, NStepUpdate
from tui_mdp.mdp.learning.off_policy import OffPolicyMean, Ratio
from tui_mdp.mdp.learning.one_step import OneStepUpdate
from tui_mdp.mdp.learning.traces import TDError, Trace, TraceUpdate
from tui_mdp.mdp.model import Number
from tui_mdp.mdp.planning.lookahead import (
    BestActions,
    ExpectedReward,
    QValue,
    StateValue,
    TransitionProbability,
)
from tui_mdp.mdp.planning.meeting import Breakpoint

# The union of every kind of update that is made from samples.
SampleUpdate = OneStepUpdate | NStepUpdate | TraceUpdate

# A value together with how it comes about.
Record = (
    QValue
    | StateValue
    | BestActions
    | TransitionProbability
    | ExpectedReward
    | Return
    | MeanReturn
    | NStepReturn
    | LambdaReturn
    | TDError
    | Trace
    | StateChance
    | Reach
    | CommunicatingClass
    | Recurrence
    | WaysBack
    | Period
    | Hitting
    | Share
    | Gain
    | Bias
    | GreedyChoice
    | EpsilonChance
    | SoftmaxChance
    | UpperBound
    | RunningAverage
    | Arm
    | TableEntry
    | Breakpoint
    | LinearValue
    | BestLinearValue
    | LinearChoice
    | GradientStep
    | Weight
    | Ratio
    | OffPolicyMean
    | Prediction
    | WeighedPrediction
    | Belief
    | Estimate[SampleUpdate]
    | SampleUpdate
)
AnyWalk = (
    PolicyWalk
    | DistributionWalk
    | SweepWalk
    | SampleWalk[SampleUpdate]
    | BanditWalk
    | WeightWalk
    | BeliefWalk
)
Returned = Record | Mapping[str, "Returned"] | AnyWalk | Sequence["Returned"] | Number

_TOPICS: list[Sequence[Call[Returned]]] = [
    backups.CALLS,
    model_entries.CALLS,
    returns.CALLS,
    one_step.CALLS,
    n_step.CALLS,
    traces.CALLS,
    expected_sarsa.CALLS,
    exploring.CALLS,
    bandits.CALLS,
    features.CALLS,
    off_policy.CALLS,
    beliefs.CALLS,
    chains.CALLS,
    classes.CALLS,
    hitting.CALLS,
    long_run.CALLS,
    breakpoints.CALLS,
]

ALL_CALLS = [call for topic in _TOPICS for call in topic]
CALLS = grouped_by_name([call for call in ALL_CALLS if not isinstance(call, WalkCall)])
WALKS = grouped_by_name([call for call in ALL_CALLS if isinstance(call, WalkCall)])


@immutable
class Result:
    """A record, with the model whose names and symbols are used to explain it."""

    record: Record
    model: Model

    @property
    def value(self) -> Any:
        """The record's value as expressions see it: a number, or the tied best actions."""
        value = self.record.value
        return Tied(value) if isinstance(value, tuple) else value
