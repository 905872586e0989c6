"""Policy evaluation and policy iteration."""

from collections.abc import Iterator

from tui_mdp.immutable import immutable
from tui_mdp.mdp.bellman import backup, greedy
from tui_mdp.mdp.linear.chain import solve_chain
from tui_mdp.mdp.model import MDP, Array, Policy
from tui_mdp.mdp.planning.loops import undiscounted_values_and_loops


@immutable(eq=False)
class Round:
    """One round of policy iteration: a policy, its values and Q, and the greedy policy."""

    policy: Policy
    values: Array
    q: Array
    improved: Policy


def evaluate(mdp: MDP, policy: Policy) -> Array:
    """The value of following a policy, from every state."""
    chain = mdp.under(policy)
    return undiscounted_values_and_loops(chain)[0] if mdp.discount == 1 else solve_chain(chain)


def policy_iteration(mdp: MDP, policy: Policy) -> Iterator[Round]:
    """Evaluate and improve until a policy comes round again, which for γ < 1 means optimal."""
    seen = set()
    while policy not in seen:
        seen.add(policy)
        values = evaluate(mdp, policy)
        q = backup(mdp, values)
        improved = greedy(mdp, q, keep=policy)  # keeping ties is what makes this stop
        yield Round(policy, values, q, improved)
        policy = improved


def last_round(mdp: MDP, policy: Policy) -> Round:
    """The round at which policy iteration from this policy stops."""
    for round_ in policy_iteration(mdp, policy):
        last = round_
    return last
