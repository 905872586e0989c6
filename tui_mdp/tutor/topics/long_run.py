"""The topics of a chain's long run: a state's share of the steps, the gain, and a state's bias."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.expr.tree import Node, Quotient, Role, add, multiply
from tui_mdp.mdp.bellman import greedy
from tui_mdp.mdp.chains.best_gain import best_gain_policy
from tui_mdp.mdp.chains.chain import chain_of
from tui_mdp.mdp.chains.long_run import Bias, Gain, Share
from tui_mdp.tutor.figures.distributions import distribution_panel
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.chain_leaves import gain_symbol, move_chance, of_state, step_reward
from tui_mdp.tutor.topics.distributions import WAYS_OUT
from tui_mdp.tutor.topics.long_run_equations import BalanceEquations, EvaluationEquations
from tui_mdp.tutor.topics.misread_models import with_opposite_aim
from tui_mdp.tutor.topics.mistakes import WRONG_DIRECTION
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working.quantities import symbol_for_any

EQUAL_SHARES = Mistake("equal-shares", "give every state an equal share of the steps")
MYOPIC_POLICY = Mistake("myopic-policy", "choose each action by its immediate {payoff} alone")
NO_GAIN = Mistake("no-gain", "leave the gain out of the equations")
ADDED_GAIN = Mistake("added-gain", "add the gain to each {payoff}, instead of subtracting it")

L = TypeVar("L", Share, Gain, Bias)
S = TypeVar("S", Share, Gain)
_MOST_NEIGHBOURS = 8


def _by_columns(record: Share) -> Share | None:
    chain = record.chain
    is_one_class = len(chain.classes[0]) == len(chain.rows)
    return replace(record, chain=chain.transposed) if is_one_class else None


def _with_equal_shares(record: S) -> S | None:
    """The share or the gain in a chain that visits its states in turn. None for several classes."""
    if len(record.chain.classes) > 1:
        return None
    size = len(record.chain.rows)
    rows = [{(state + 1) % size: Fraction(1)} for state in range(size)]
    return replace(record, chain=replace(record.chain, rows=rows))


def _myopic(record: Gain) -> Gain | None:
    mdp = record.best_in
    return Gain(chain_of(mdp, greedy(mdp, mdp.expected_reward)), mdp) if mdp else None


def _worst(record: Gain) -> Gain | None:
    mdp = record.best_in
    return Gain(chain_of(mdp, best_gain_policy(with_opposite_aim(mdp))), mdp) if mdp else None


_SHARE_METHODS = (
    WrongMethod[Share](EQUAL_SHARES, _with_equal_shares),
    WrongMethod(WAYS_OUT, _by_columns),  # which also makes the shares equal
)
_GAIN_METHODS = (
    WrongMethod[Gain](EQUAL_SHARES, _with_equal_shares),
    WrongMethod(MYOPIC_POLICY, _myopic),
    WrongMethod(WRONG_DIRECTION, _worst),
)
_BIAS_METHODS = (
    WrongMethod[Bias](NO_GAIN, lambda record: replace(record, subtracted=0)),
    WrongMethod[Bias](ADDED_GAIN, lambda record: replace(record, subtracted=-record.subtracted)),
)


class LongRunTopic(Topic[L]):
    """What the three topics share: no discount, and a policy that is shown unless it is sought."""

    def uses_discount(self) -> bool:
        return False

    def pins_values(self, asked: Sequence[object]) -> bool:
        return False

    def _model_panels(self, gain: Gain, request: PanelRequest) -> list[Panel]:
        policy = None if gain.best_in and not request.done else gain.chain.policy
        return Figure(self.model, policy, local=False).panels(request)

    def _other_states(self, own: int) -> list[int]:
        return [s for s in range(len(self.model.mdp.states)) if s != own][:_MOST_NEIGHBOURS]


class ShareTopic(LongRunTopic[Share]):
    """A state's share of the steps in the long run."""

    def label(self) -> str:
        return of_state(self.notation, "d", self.record.state)

    def meaning(self) -> str:
        return self.equations().share(self.record.state).meaning

    def tree(self) -> Node:
        return self.equations().worked_out(self.record.state).tree

    def equations(self) -> BalanceEquations:
        return BalanceEquations(self.record, self.notation)

    def other_forms(self) -> Sequence[Node]:
        equations = self.equations()
        if not equations.is_solved_by_hand:
            return []
        return [equations.solved_form(), *self._of_two_states()]

    def _of_two_states(self) -> list[Node]:
        """If runs settle in two states, the chance of coming over that of coming or going."""
        chain, own = self.record.chain, self.record.state
        others = [state for state, share in self.record.shares.items() if share and state != own]
        if len(others) != 1 or not self.record.value or len(chain.classes) != 1:
            return []
        coming = move_chance(self.notation, chain, others[0], own)
        going = move_chance(self.notation, chain, own, others[0])
        return [Quotient(coming, add([coming, going]))]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model and, once the question is over, every state's share."""
        chain = self.record.chain
        panels = self._model_panels(Gain(chain), request)
        if request.done:
            shares = [self.record.shares.get(state, 0) for state in range(len(chain.rows))]
            panels.append(distribution_panel(self.notation, "d: in the long run", shares, 4))
        return panels

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _SHARE_METHODS

    def neighbours(self) -> Sequence[Neighbour]:
        others = self._other_states(self.record.state)
        return [Neighbour(replace(self.record, state=state)) for state in others]


class GainTopic(LongRunTopic[Gain]):
    """The average reward for a step: each state's reward, weighted by its long-run share."""

    def label(self) -> str:
        return gain_symbol(self.notation) + ("*" if self.record.best_in else "")

    def meaning(self) -> str:
        most = f"{self.notation.most} " if self.record.best_in else ""
        return f"the {most}average {self.notation.payoff} for a step"

    def tree(self) -> Node:
        notation, chain = self.notation, self.record.chain
        balance = BalanceEquations(Share(chain, 0), notation)
        terms = (
            multiply(replace(balance.share(s), is_given=False), step_reward(notation, chain, s))
            for s in balance.states
        )
        any_reward = symbol_for_any(f"{notation.symbols.reward}(s)", Role.REWARD)
        return add(terms, multiply(symbol_for_any("d(s)", Role.PROBABILITY), any_reward))

    def premise(self) -> Blocks:
        """Which policy is the best, if that was not given."""
        if not self.record.best_in:
            return []
        choices = self.notation.choices(self.record.chain.policy, self.model.mdp.live.tolist()[:12])
        return [paragraph(f"Policy iteration ends at a policy that takes {choices}. Evaluate it.")]

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return self._model_panels(self.record, request)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _GAIN_METHODS

    def neighbours(self) -> Sequence[Neighbour]:
        return [
            Neighbour(Gain(chain_of(self.model.mdp, policy)), f"under the policy “{name}”")
            for name, policy in self.model.policies.items()
            if policy != self.record.chain.policy
        ]


class BiasTopic(LongRunTopic[Bias]):
    """How much more a run collects from a state than the gain accounts for."""

    def label(self) -> str:
        return of_state(self.notation, "h", self.record.state)

    def meaning(self) -> str:
        return f"the bias of {self.notation.state(self.record.state)}"

    def tree(self) -> Node:
        return self.equations().worked_out(self.record.state).tree

    def equations(self) -> EvaluationEquations:
        return EvaluationEquations(self.record, self.notation)

    def other_forms(self) -> Sequence[Node]:
        equations = self.equations()
        return [equations.solved_form()] if equations.is_solved_by_hand else []

    def premise(self) -> Blocks:
        return GainTopic(self.record.gain, self.model).premise()

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model, and what makes the biases unique, in which books differ."""
        convention = Panel("Bias h", [paragraph(f"Here {self.equations().convention}.")])
        return [*self._model_panels(self.record.gain, request), convention]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _BIAS_METHODS

    def neighbours(self) -> Sequence[Neighbour]:
        record = self.record
        others = self._other_states(record.state)
        shifted = (replace(record, zero=zero) for zero in (*others, None) if zero != record.zero)
        return [
            *(Neighbour(replace(record, state=state)) for state in others),
            *(
                Neighbour(each, f"if {EvaluationEquations(each, self.notation).convention}")
                for each in shifted
            ),
        ]
