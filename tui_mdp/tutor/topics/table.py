"""The table of topics: which one teaches each kind of record."""

import inspect
from functools import cache
from typing import Any, assert_never

from tui_mdp.course.calls.table import Result
from tui_mdp.course.given_tables import TableEntry
from tui_mdp.mdp.bandit import Arm
from tui_mdp.mdp.beliefs import Belief, Prediction, WeighedPrediction
from tui_mdp.mdp.chains.classes import CommunicatingClass, Period, Reach, Recurrence, WaysBack
from tui_mdp.mdp.chains.distribution import StateChance
from tui_mdp.mdp.chains.hitting import Hitting
from tui_mdp.mdp.chains.long_run import Bias, Gain, Share
from tui_mdp.mdp.learning.averages import RunningAverage
from tui_mdp.mdp.learning.episodes import MeanReturn, Return
from tui_mdp.mdp.learning.estimates import Estimate
from tui_mdp.mdp.learning.expected_sarsa import ExpectedUpdate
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
from tui_mdp.mdp.planning.lookahead import (
    BestActions,
    ExpectedReward,
    QValue,
    StateValue,
    TransitionProbability,
)
from tui_mdp.mdp.planning.meeting import Breakpoint
from tui_mdp.tutor.topics.averages import AverageTopic
from tui_mdp.tutor.topics.backups import BestActionsTopic, QTopic, StateValueTopic
from tui_mdp.tutor.topics.beliefs import BeliefTopic, PredictionTopic, WeighedPredictionTopic
from tui_mdp.tutor.topics.breakpoints import BreakpointTopic
from tui_mdp.tutor.topics.choosing import GreedyTopic
from tui_mdp.tutor.topics.classes import (
    ClassTopic,
    PeriodTopic,
    ReachTopic,
    RecurrenceTopic,
    WaysBackTopic,
)
from tui_mdp.tutor.topics.distributions import StateChanceTopic
from tui_mdp.tutor.topics.eps_greedy import EpsilonChanceTopic, ExpectedSarsaTopic
from tui_mdp.tutor.topics.estimates import EstimateTopic
from tui_mdp.tutor.topics.hitting import HittingTopic
from tui_mdp.tutor.topics.lambda_return import LambdaReturnTopic
from tui_mdp.tutor.topics.linear_values import (
    BestLinearValueTopic,
    LinearChoiceTopic,
    LinearValueTopic,
)
from tui_mdp.tutor.topics.long_run import BiasTopic, GainTopic, ShareTopic
from tui_mdp.tutor.topics.model_entries import ExpectedRewardTopic, ProbabilityTopic
from tui_mdp.tutor.topics.n_step import NStepReturnTopic, NStepTopic
from tui_mdp.tutor.topics.off_policy import OffPolicyTopic, RatioTopic
from tui_mdp.tutor.topics.payouts import PayoutTopic
from tui_mdp.tutor.topics.returns import MeanReturnTopic, ReturnTopic
from tui_mdp.tutor.topics.softmax import SoftmaxTopic
from tui_mdp.tutor.topics.table_entries import TableEntryTopic
from tui_mdp.tutor.topics.topic import Mistake, Topic
from tui_mdp.tutor.topics.traces import TDErrorTopic, TraceTopic, TraceUpdateTopic
from tui_mdp.tutor.topics.updates import OneStepTopic
from tui_mdp.tutor.topics.upper_bounds import UpperBoundTopic
from tui_mdp.tutor.topics.weights import GradientStepTopic, WeightTopic


def topic_of(result: Result) -> Topic[Any]:
    """The topic that teaches a result."""
    record, model = result.record, result.model
    match record:
        case QValue():
            return QTopic(record, model)
        case StateValue():
            return StateValueTopic(record, model)
        case BestActions():
            return BestActionsTopic(record, model)
        case TransitionProbability():
            return ProbabilityTopic(record, model)
        case ExpectedReward():
            return ExpectedRewardTopic(record, model)
        case Return():
            return ReturnTopic(record, model)
        case MeanReturn():
            return MeanReturnTopic(record, model)
        case Estimate():
            last = topic_of(Result(record.update, model)) if record.update else None
            return EstimateTopic(record, model, last)
        case GreedyChoice():
            return GreedyTopic(record, model, topic_of)
        case EpsilonChance():
            return EpsilonChanceTopic(record, model, topic_of)
        case SoftmaxChance():
            return SoftmaxTopic(record, model, topic_of)
        case UpperBound():
            return UpperBoundTopic(record, model, topic_of)
        case RunningAverage():
            return AverageTopic(record, model)
        case TableEntry():
            return TableEntryTopic(record, model)
        case Arm():
            return PayoutTopic(record, model)
        case ExpectedUpdate():
            return ExpectedSarsaTopic(record, model)
        case OneStepUpdate():
            return OneStepTopic(record, model)
        case NStepReturn():
            return NStepReturnTopic(record, model)
        case NStepUpdate():
            return NStepTopic(record, model)
        case LambdaReturn():
            return LambdaReturnTopic(record, model)
        case Trace():
            return TraceTopic(record, model)
        case TDError():
            return TDErrorTopic(record, model)
        case TraceUpdate():
            return TraceUpdateTopic(record, model)
        case LinearValue():
            return LinearValueTopic(record, model)
        case BestLinearValue():
            return BestLinearValueTopic(record, model)
        case LinearChoice():
            return LinearChoiceTopic(record, model)
        case GradientStep():
            return GradientStepTopic(record, model)
        case Weight():
            return WeightTopic(record, model)
        case StateChance():
            return StateChanceTopic(record, model)
        case Reach():
            return ReachTopic(record, model)
        case CommunicatingClass():
            return ClassTopic(record, model)
        case Recurrence():
            return RecurrenceTopic(record, model)
        case WaysBack():
            return WaysBackTopic(record, model)
        case Period():
            return PeriodTopic(record, model)
        case Hitting():
            return HittingTopic(record, model)
        case Share():
            return ShareTopic(record, model)
        case Gain():
            return GainTopic(record, model)
        case Bias():
            return BiasTopic(record, model)
        case Ratio():
            return RatioTopic(record, model)
        case OffPolicyMean():
            return OffPolicyTopic(record, model)
        case Prediction():
            return PredictionTopic(record, model)
        case WeighedPrediction():
            return WeighedPredictionTopic(record, model)
        case Belief():
            return BeliefTopic(record, model)
        case Breakpoint():
            return BreakpointTopic(record, model)
        case _:
            assert_never(record)


@cache
def known_mistakes() -> dict[str, Mistake]:
    """The mistakes of every topic, by id."""
    mistakes: dict[str, Mistake] = {}
    classes = Topic.__subclasses__()
    for topic in classes:
        classes += topic.__subclasses__()
        if not inspect.isabstract(topic):
            mistakes |= {method.mistake.id: method.mistake for method in topic.typical_methods()}
    return mistakes


def describe_mistake(mistake_id: str, payoff: str = "reward") -> str:
    """The words that follow "if you" for a mistake in the log. Empty for an unknown id."""
    mistake = known_mistakes().get(mistake_id)
    return mistake.described(payoff) if mistake else ""
