"""The search for breakpoints as one call."""

from fractions import Fraction

from tui_mdp.mdp.planning.breakpoints import Search
from tui_mdp.mdp.planning.families import is_small


def breakpoints(family, low, high, state=None):
    """The points strictly between low and high where the optimal actions (of a state) change."""
    is_large = not is_small(family(Fraction(low + high) / 2))
    return Search(family, low, high, state, is_large).points
