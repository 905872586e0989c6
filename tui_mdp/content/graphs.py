"""A model as its pictures show it: states, actions and arrows, with every number as text.

Nothing here has to add up, so that a half-built or an invalid model can be drawn too.
"""

from tui_mdp.immutable import immutable


@immutable
class Payoff:
    """A reward or a cost, as it is written on a picture."""

    text: str
    is_loss: bool = False


@immutable
class GraphState:
    """A state, and its value if that is to be shown."""

    name: str
    value: str = ""
    terminal: bool = False
    lit: bool = False


@immutable
class Arrow:
    """One outcome of an action."""

    target: int  # an index into the graph's states
    chance: str = ""  # empty if it is certain
    payoff: Payoff | None = None  # if the action's outcomes differ in it


@immutable
class GraphAction:
    """An action in one state. In a chain, it has no name."""

    source: int  # an index into the graph's states
    name: str
    arrows: tuple[Arrow, ...]
    payoff: Payoff | None = None  # if all its outcomes have the same
    chosen: bool = False  # whether the policy takes it
    weight: str = ""  # the chance that the policy takes it, unless that is 1
    lit: bool = False
    problem: str = ""  # what is wrong with it, in a few characters


@immutable
class Graph:
    """States, and the actions that lead from one to another."""

    states: tuple[GraphState, ...]
    actions: tuple[GraphAction, ...]
    value_name: str = ""  # such as V₀


@immutable
class BackupTree:
    """One step ahead of a state: its actions, their outcomes, and the values that they reach."""

    graph: Graph
    root: int  # an index into the graph's states
    combined_by: str = ""  # how the actions' values give the state's, such as "max"


@immutable
class Matrices:
    """A transition matrix for each action, with its payoffs. A row is from, and a column is to.

    No two arrows of an action may have the same target.
    """

    graph: Graph
    probability_name: str = "P"
    payoff_name: str = "r"
