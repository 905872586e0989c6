"""The calls about which states of a chain reach which: class_of, recurrence and period."""

from typing import Any

from tui_mdp.course.calls.call import Call, Example
from tui_mdp.course.calls.chains import as_chain
from tui_mdp.course.models.model import Model
from tui_mdp.errors import TutorError
from tui_mdp.mdp.chains.classes import CommunicatingClass, Period, Recurrence

_EXAMPLE_MODEL = """
states = ["gate", "hall", "yard", "shed", "lane"]
chain = [
  [0, 0.6, 0.4, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0.3, 0, 0.7], [0, 0, 1, 0, 0],
]
"""


def _class_of(model: Model, s: Any, policy: Any = None) -> CommunicatingClass:
    """The communicating class of state s."""
    return CommunicatingClass(as_chain(model, policy), tuple(model.mdp.states), model.state(s))


def _recurrence(
    model: Model, s: Any = None, policy: Any = None
) -> Recurrence | dict[str, Recurrence]:
    """Whether state s is recurrent or transient, or a table of that for every state."""
    if s is not None:
        return Recurrence(_class_of(model, s, policy))
    return {name: Recurrence(_class_of(model, name, policy)) for name in model.mdp.states}


def _period(model: Model, s: Any, policy: Any = None) -> Period:
    """The period of state s."""
    period = Period(_class_of(model, s, policy))
    if not period.value:
        name = model.mdp.states[period.of.state]
        raise TutorError(
            f"state {name} has no period, as no run comes back to it. Ask about another state."
        )
    return period


CALLS = (
    Call("class_of", _class_of, Example("class_of('gate')", _EXAMPLE_MODEL)),
    Call("recurrence", _recurrence, Example("recurrence('gate')", _EXAMPLE_MODEL)),
    Call("period", _period, Example("period('yard')", _EXAMPLE_MODEL)),
)
