"""Optimal values of a discounted model in floats."""

from tui_mdp.mdp.bellman import greedy
from tui_mdp.mdp.iteration import Round, last_round
from tui_mdp.mdp.model import MDP


def optimum_in_floats(mdp: MDP) -> Round:
    return last_round(mdp, greedy(mdp, mdp.expected_reward))
