"""The calls about the long run (stationary, gain and bias), and their walk."""

import math
from dataclasses import replace
from typing import Any

from tui_mdp.content.numbers import format_series
from tui_mdp.course.calls.call import Call, Example, WalkCall
from tui_mdp.course.calls.chains import EXAMPLE_MODEL, as_chain
from tui_mdp.course.calls.policies import as_policy
from tui_mdp.course.calls.walks import PolicyWalk, as_rounds, asked_states
from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.best_gain import best_gain_policy
from tui_mdp.mdp.chains.chain import MarkovChain, chain_of, weighted_sum
from tui_mdp.mdp.chains.long_run import Bias, Gain, Share, anchors, class_shares, relative_values
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import Lookahead

_MOST_NAMED = 6  # classes in a message, and states in each

WALK_MODEL = """
discount = 1
states = ["good", "worn"]
actions.run = { matrix = [[0.7, 0.3], [0.1, 0.9]], reward = [93, 21] }
actions.mend = { matrix = [[0.9, 0.1], [0.8, 0.2]], reward = [57, -14] }
"""


@immutable
class GainWalk(PolicyWalk):
    """Policy iteration for the average reward."""

    zero: int | None = None  # the state whose bias is fixed at 0, wherever the policy revisits it

    def __post_init__(self) -> None:
        if len((chain := chain_of(self.model.mdp, self.start)).classes) > 1:
            classes = describe_classes(self.model, chain)
            raise TutorError(f"the first policy has {classes}. Start from one that has only one.")

    def lookahead(self, policy: Policy) -> Lookahead:
        """The backup of the policy's biases, which are 0 in a state that it keeps revisiting."""
        chain = chain_of(self.model.mdp, policy)
        values = relative_values(chain, Gain(chain).value, anchors(chain, self.zero)[0])
        return Lookahead(self.model.mdp, policy, values=tuple(values))


def describe_classes(model: Model, chain: MarkovChain) -> str:
    """A chain's closed classes in words: `2 closed classes, {a, b} and {c}`."""

    def some(names: list[str]) -> list[str]:
        left = len(names) - _MOST_NAMED
        return [*names[:_MOST_NAMED], f"{left} more"] if left > 0 else names

    sets = [", ".join(some([model.mdp.states[s] for s in states])) for states in chain.classes]
    return f"{len(sets)} closed classes, {format_series(some([f'{{{each}}}' for each in sets]))}"


def _depends_on_start(model: Model, chain: MarkovChain, what: str, mend: str) -> TutorError:
    return TutorError(
        f"{what} on the start: the chain has {describe_classes(model, chain)}, and a run never "
        f"leaves the one that it enters. Join them with a move, or {mend}."
    )


def _stationary(model: Model, policy: Any = None, *, start: Any = None) -> dict[str, Share]:
    """Each state's share of the steps in the long run, from a start if that matters."""
    chain, first = as_chain(model, policy), None if start is None else model.state(start)
    entered = next((i for i, states in enumerate(chain.classes) if first in states), None)
    if entered is None and len(chain.classes) > 1:
        mend = "give start= a state in one of them"
        raise _depends_on_start(model, chain, "the long-run shares depend", mend)
    return {name: Share(chain, state, entered or 0) for name, state in model.mdp.index.items()}


def _gain(model: Model, policy: Any = None) -> Gain:
    """The average reward for a step, under a policy or else under the best one."""
    mdp = model.mdp
    if policy is None and mdp.has_choices:
        gain = Gain(chain_of(mdp, best_gain_policy(mdp)), mdp)
    else:
        gain = Gain(as_chain(model, policy))
    first, *others = (weighted_sum(each, gain.chain.rewards) for each in class_shares(gain.chain))
    if not all(math.isclose(first, other, abs_tol=0 if mdp.exact else 1e-12) for other in others):
        raise _depends_on_start(
            model, gain.chain, "the gain depends", "use distribution(start, k=…)"
        )
    return gain


def _bias(
    model: Model, s: Any = None, policy: Any = None, zero: Any = None
) -> Bias | dict[str, Bias]:
    """The bias of state s, or a table of every state's."""
    gain = _gain(model, policy)
    first = Bias(gain, gain.value, None if zero is None else model.state(zero), 0)
    if s is not None:
        return replace(first, state=model.state(s))
    return {name: replace(first, state=state) for name, state in model.mdp.index.items()}


def _walk(
    model: Model, start: Any = None, *, k: Any = None, zero: Any = None, states: Any = None
) -> GainWalk:
    """A walk through average-reward policy iteration from `start`, for at most k rounds."""
    policy = model.mdp.first_actions() if start is None else as_policy(model, start)
    symbols = model.symbols.model_copy(update={"value": "h"})
    return GainWalk(
        replace(model.with_discount(1), symbols=symbols, is_averaged=True),
        asked_states(model, states),
        policy,
        None if k is None else as_rounds(k),
        None if zero is None else model.state(zero),
    )


CALLS = (
    Call("stationary", _stationary, Example("stationary()", EXAMPLE_MODEL)),
    Call("gain", _gain, Example("gain()", EXAMPLE_MODEL)),
    Call("bias", _bias, Example("bias('dry', zero='wet')", EXAMPLE_MODEL)),
    WalkCall("average_policy_iteration", _walk, Example("average_policy_iteration()", WALK_MODEL)),
)
