"""The call that finds where the best actions change, as the discount or a parameter varies."""

from typing import Any

from tui_mdp.course.calls.call import Call, Example, ModelFamily
from tui_mdp.course.values import as_name, as_number, as_share
from tui_mdp.mdp.model import MDP, Number
from tui_mdp.mdp.planning.breakpoints import Search
from tui_mdp.mdp.planning.families import is_small
from tui_mdp.mdp.planning.meeting import Breakpoint

EXAMPLE_MODEL = """
discount = 0.9
terminal = ["end"]
transitions = [
  ["now", "take", "end", 1, 6],
  ["now", "wait", "later", 1, 0],
  ["later", "take", "end", 1, 8],
]
"""


def _breakpoints(
    family: ModelFamily, name: Any, lo: Any, hi: Any, state: Any = None
) -> list[Breakpoint]:
    """The values of `name` between lo and hi at which the best actions (of a state) change."""
    model, varied = family({}), as_name(name)
    if varied == "discount":
        low, high = as_share(lo, "lo"), as_share(hi, "hi")
    else:
        low, high = as_number(lo, "lo"), as_number(hi, "hi")

    def mdp_at(value: Number) -> MDP:
        if varied == "discount":
            return model.with_discount(value).mdp
        return family({varied: value}).mdp

    state_name = None if state is None else model.mdp.states[model.state(state)]
    search = Search(mdp_at, low, high, state_name, is_large=not is_small(model.mdp))
    search = model.searches.setdefault((varied, low, high, state_name), search)
    return [Breakpoint(point, search, varied) for point in search.points]


CALLS = (
    Call(
        "breakpoints",
        _breakpoints,
        Example("breakpoints('discount', 0, 1)[0]", EXAMPLE_MODEL),
        varies_model=True,
    ),
)
