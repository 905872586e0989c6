"""The questions that a backup could be mistaken for: another action, state or policy."""

from dataclasses import replace

from tui_mdp.mdp.model import MDP, Policy
from tui_mdp.mdp.planning.lookahead import Backup, BestActions, Lookahead, QValue, StateValue
from tui_mdp.tutor.topics.policy_trials import likely_policies
from tui_mdp.tutor.topics.topic import Neighbour
from tui_mdp.tutor.working.notation import Notation

_MOST_STATES = 6  # other states that are tried
_SMALL_MODEL = 16  # states; a larger model is not solved again for another policy


def neighbours_of(record: Backup, notation: Notation) -> list[Neighbour]:
    """The Q-values and values of this state and of those near it, also under other policies."""
    if isinstance(record, BestActions):
        return []
    lookahead, mdp = record.lookahead, record.lookahead.model
    ahead = [state for pair in mdp.pairs(record.state) for state, _, _ in mdp.outcomes(pair)]
    others = dict.fromkeys([*ahead, *mdp.live[:_MOST_STATES].tolist()])
    states = [state for state in others if state != record.state and mdp.pairs(state)]
    nearby = [Neighbour(each) for each in _of_state(lookahead, record.state, record)]
    for state in states[:_MOST_STATES]:
        nearby += [Neighbour(each) for each in _of_state(lookahead, state, record)]
    if len(mdp.states) > _SMALL_MODEL or not (lookahead.is_fixed_point or lookahead.policy):
        return nearby
    policies = {
        policy: f"under the policy “{name}”" for name, policy in notation.model.policies.items()
    }
    for policy, distinction in [*policies.items(), (None, "with the best actions")]:
        if policy != lookahead.policy:
            under = _of_state(replace(lookahead, policy=policy), record.state, record)
            nearby += [Neighbour(each, distinction) for each in under]
    return nearby


def under_other_policies(record: Backup, notation: Notation) -> list[Neighbour]:
    """An optimal value's records under other policies, each with the choices that bear on it."""
    lookahead, mdp = record.lookahead, record.lookahead.model
    is_optimal = lookahead.is_fixed_point and not lookahead.policy
    if isinstance(record, BestActions) or not is_optimal or len(mdp.states) > _SMALL_MODEL:
        return []
    first = [record.state]
    if isinstance(record, QValue):
        first = [state for state, _, _ in mdp.outcomes(record.pair)]
    by_choices: dict[str, Backup] = {}
    for policy in likely_policies(lookahead, record.state):
        choices = notation.choices(policy, _reached(mdp, policy, first))
        by_choices.setdefault(choices, replace(record, lookahead=replace(lookahead, policy=policy)))
    return [Neighbour(under, choices) for choices, under in by_choices.items() if choices]


def _reached(mdp: MDP, policy: Policy, first: list[int]) -> list[int]:
    """These states, and all that the policy can lead to from them."""
    reached = list(dict.fromkeys(first))
    for state in reached:
        ahead = {place for pair, _ in policy.at(mdp, state) for place, _, _ in mdp.outcomes(pair)}
        reached += ahead.difference(reached)
    return sorted(reached)


def _of_state(lookahead: Lookahead, state: int, asked: Backup) -> list[Backup]:
    """A state's value and Q-values, other than the one asked for. Those of its kind come first."""
    pairs = lookahead.model.pairs(state) if lookahead.k != 0 else range(0)
    q_values: list[Backup] = [QValue(lookahead, pair) for pair in pairs]
    value = StateValue(lookahead, state)
    records = [*q_values, value] if isinstance(asked, QValue) else [value, *q_values]
    return [record for record in records if record != asked]
