"""The topics of off-policy Monte Carlo: a return's ratio, and the mean that the ratios correct."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tui_mdp.content.blocks import Blocks, Panel, Table, line, paragraph
from tui_mdp.content.charts import Bar, BarChart
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import equated, format_input, format_short, subscript
from tui_mdp.expr.tree import Node, Quantity, Quotient, Role, Subtotal, add, multiply
from tui_mdp.mdp.learning.off_policy import Choice, OffPolicyMean, Ratio, Sampling
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.tables import MAX_ROWS
from tui_mdp.tutor.topics.returns import MeanReturnTopic, ReturnTopic
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working import quantities
from tui_mdp.tutor.working.quantities import symbol_for_any

INVERTED_RATIO = Mistake("inverted-ratio", "divide the behaviour's chances by the target's")
ONE_STEP_RATIO = Mistake("one-step-ratio", "take the ratio of the first action alone")
TARGET_CHANCES = Mistake("target-chances", "use the target's chances without the behaviour's")
NO_RATIOS = Mistake("no-ratios", "average the returns without their ratios")
WRONG_DIVISOR = Mistake(
    "wrong-divisor", "mix up dividing by the number of returns and by the sum of the ratios"
)
DROPPED_ZEROS = Mistake("dropped-zeros", "leave the returns whose ratio is 0 out of the count")
WHOLE_EPISODE_RATIO = Mistake("whole-episode-ratio", "count actions before the visit in its ratio")

_PLACES = 4  # of a ratio or a return, so that a mean of them as shown comes out right
_MOST_FACTORS = 12  # in a tree; what the later ones come to is one more leaf
_MOST_BARS = 8
_MOST_NEARBY = 6


def _inverted(ratio: Ratio) -> Ratio:
    if not ratio.value:
        return ratio
    choices = (c._replace(target=c.behaviour, behaviour=c.target) for c in ratio.choices)
    return replace(ratio, choices=tuple(choices))


def _without_behaviour(ratio: Ratio) -> Ratio:
    return replace(ratio, choices=tuple(choice._replace(behaviour=1) for choice in ratio.choices))


_RATIO_METHODS: list[WrongMethod[Ratio]] = [
    WrongMethod(INVERTED_RATIO, _inverted),
    WrongMethod(ONE_STEP_RATIO, lambda ratio: replace(ratio, choices=ratio.choices[:1])),
    WrongMethod(TARGET_CHANCES, _without_behaviour),
]


class RatioTopic(Topic[Ratio]):
    """The target's chance of each action taken over the behaviour's, all multiplied."""

    def label(self) -> str:
        first = self.record.first
        return f"ρ{subscript(first) if first else ''}({format_name(self.record.episode.name)})"

    def meaning(self) -> str:
        whole = f"the ratio of {format_name(self.record.episode.name)}"
        return f"{whole} from step {self.record.first}" if self.record.first else whole

    def tree(self) -> Node:
        choices = self.record.choices
        if not choices:
            return Quantity(1)
        pairs = [self._chances(choice) for choice in choices[:_MOST_FACTORS]]
        targets, behaviours = (multiply(*chances) for chances in zip(*pairs, strict=True))
        if later := choices[_MOST_FACTORS:]:
            rest = replace(self.record, choices=later).value
            meaning = "the ratio of the later steps"
            targets = multiply(targets, Quantity(rest, "…", Role.OTHER, meaning, "…"))
        return Quotient(targets, behaviours)

    def _chances(self, choice: Choice) -> tuple[Quantity, Quantity]:
        """The leaves for the target's chance of a choice, and for the behaviour's."""
        action, state = format_name(choice.action), self.notation.place(choice.state)

        def leaf(chance: Number, letter: str, policy: str) -> Quantity:
            symbol = f"{letter}({action}|{state})"
            meaning = f"the {policy} policy's chance of {action} in {state}"
            return Quantity(chance, symbol, Role.PROBABILITY, meaning, format_input(chance))

        target = leaf(choice.target, self.notation.symbols.policy, "target")
        return target, leaf(choice.behaviour, "b", "behaviour")

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """None: it is asked only on the way to an estimate, whose panels serve."""
        return []

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _RATIO_METHODS


def _in_every_ratio(method: WrongMethod[Ratio]) -> WrongMethod[OffPolicyMean]:
    def rewrite(mean: OffPolicyMean) -> OffPolicyMean:
        return replace(mean, ratios=tuple(method.rewrite(each) or each for each in mean.ratios))

    return WrongMethod(method.mistake, rewrite, words=method.words)


def _in_the_returns(method: WrongMethod[Any]) -> WrongMethod[OffPolicyMean]:
    def rewrite(mean: OffPolicyMean) -> OffPolicyMean | None:
        seen = method.rewrite(mean.seen)
        return replace(mean, seen=seen) if seen else None

    return WrongMethod(method.mistake, rewrite, words=method.words)


def _without_zeros(mean: OffPolicyMean) -> OffPolicyMean:
    total = sum(count for count, ratio, _ in mean.visits if ratio.value)
    return replace(mean, seen=replace(mean.seen, total=total))


def _from_the_start(mean: OffPolicyMean) -> OffPolicyMean:
    return replace(mean, ratios=tuple(mean.sampling.ratio(each.episode, 0) for each in mean.ratios))


_MEAN_METHODS: list[WrongMethod[OffPolicyMean]] = [
    WrongMethod(
        WRONG_DIVISOR,
        lambda mean: None if mean.is_weighted else replace(mean, is_weighted=True),
        words="divide by the sum of the ratios, as weighted sampling does",
    ),
    WrongMethod(
        WRONG_DIVISOR,
        lambda mean: replace(mean, is_weighted=False) if mean.is_weighted else None,
        words="divide by the number of returns, as ordinary sampling does",
    ),
    _in_every_ratio(WrongMethod(NO_RATIOS, lambda ratio: replace(ratio, choices=()))),
    WrongMethod(DROPPED_ZEROS, _without_zeros),
    *map(_in_every_ratio, _RATIO_METHODS),
    WrongMethod(WHOLE_EPISODE_RATIO, _from_the_start),
    *map(_in_the_returns, MeanReturnTopic.typical_methods()),
]


class OffPolicyTopic(Topic[OffPolicyMean]):
    """A state's value under the target policy, by ordinary or weighted importance sampling."""

    def label(self) -> str:
        return self.notation.entry((self.record.state, None))

    def meaning(self) -> str:
        kind = "weighted" if self.record.is_weighted else "ordinary"
        return f"the {kind} importance-sampling estimate of {self.label()}"

    def tree(self) -> Node:
        mean = self.record
        if not mean.divisor:
            reason = "every ratio is 0" if mean.seen.total else "no return was seen from it"
            return Quantity(0, f"0, as {reason}", Role.VALUE)
        has_counts = set(mean.seen.counts) != {1}
        shares, returns = [], []
        for count, ratio, earned in mean.visits:
            meaning = f"how often {format_name(ratio.episode.name)} was seen"
            times = [quantities.count(count, "(times seen)", meaning)] if has_counts else []
            shares.append([*times, _leaf(RatioTopic(ratio, self.model), Role.OTHER)])
            returns.append(_leaf(ReturnTopic(earned, self.model), Role.VALUE))
        any_share = [symbol_for_any("ρ", Role.OTHER)]
        if has_counts:
            any_share.insert(0, symbol_for_any("(times seen)", Role.COUNT))
        terms = (multiply(*share, earned) for share, earned in zip(shares, returns, strict=True))
        top = add(terms, multiply(*any_share, symbol_for_any("G", Role.VALUE)))
        top = Subtotal(top, "Σ ρ·G", "the sum of all the returns, each times its ratio")
        if mean.is_weighted:
            total = add((multiply(*share) for share in shares), multiply(*any_share))
            return Quotient(top, Subtotal(total, "Σ ρ", "the sum of all the ratios", Role.OTHER))
        number = quantities.count(mean.seen.total, "(number of returns)", "the number of returns")
        return Quotient(top, number)

    def neighbours(self) -> Sequence[Neighbour]:
        """The estimate from first visits or from every visit, and those of other states."""
        mean, sampling = self.record, self.record.sampling
        other_way = sampling.estimate(mean.state, not mean.every_visit, mean.is_weighted)
        visits = "from first visits only" if mean.every_visit else "from every visit"
        passed = dict.fromkeys(c.state for ratio in mean.ratios for c in ratio.choices)
        states = [state for state in passed if state != mean.state][:_MOST_NEARBY]
        others = (sampling.estimate(s, mean.every_visit, mean.is_weighted) for s in states)
        return [Neighbour(other_way, visits), *map(Neighbour, others)]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        sampling = self.record.sampling
        kind = "weighted" if self.record.is_weighted else "ordinary"
        visits = "every visit" if self.record.every_visit else "first visits"
        policies = Panel(f"Policies: {kind} sampling, {visits}", [self._policy_table(sampling)])
        return [episodes_panel(self.model, sampling.model.episodes), policies]

    def _policy_table(self, sampling: Sampling) -> Table:
        """Each policy's chance of each action, in the states that the episodes leave."""
        rows = [
            [
                line(self.notation.place(state)),
                line(format_name(action)),
                line(format_input(sampling.target[state].get(action, 0)), style="probability"),
                line(format_input(chance), style="probability"),
            ]
            for state in sampling.model.chosen
            if state in sampling.target
            for action, chance in sampling.behaviour.get(state, {}).items()
        ]
        header = ("s", "a", f"target {self.notation.symbols.policy}", "behaviour b")
        return Table([line(name) for name in header], rows[:MAX_ROWS])

    def remarks(self) -> Blocks:
        """A bar for each return's ratio, unless there is only one or there are many."""
        visits = self.record.visits
        if not 1 < len(visits) <= _MOST_BARS:
            return []
        highest = Fraction(max(ratio.value for _, ratio, _ in visits) or 1)
        bars = [
            Bar(
                RatioTopic(ratio, self.model).label(),
                float(ratio.value / highest),
                format_short(ratio.value),
                note=equated("G", format_short(earned.value)),
            )
            for _, ratio, earned in visits
        ]
        return [paragraph("How much each return counts:", style="muted"), BarChart(bars)]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _MEAN_METHODS

    def is_trivial(self) -> bool:
        return not self.record.seen.total

    def nudged(self) -> OffPolicyMean:
        return replace(self.record, seen=MeanReturnTopic(self.record.seen, self.model).nudged())


def _leaf(topic: Topic[Any], role: Role) -> Quantity:
    """The leaf for a ratio or a return, which must be worked out first."""
    leaf = Quantity(topic.record.value, topic.label(), role, topic.meaning())
    return replace(leaf, least_places=_PLACES, source=topic.record, is_given=False)
