"""What the panels that are pinned beside a page are drawn for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from enum import Enum, auto

import numpy as np

from tui_mdp.content.blocks import Panel
from tui_mdp.course.calls.table import Record
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import MDP


class View(Enum):
    """How a model that is not a grid is shown."""

    TABLES = auto()
    PICTURE = auto()  # its state diagram, or its matrices
    ALL_PICTURES = auto()  # and, where there is much room, the backup tree and the sweeps so far


@immutable
class PanelRequest:
    """What the panels beside a page should show: which state, how many rows, how exactly."""

    state: int | None = None  # the one in focus
    rows: int = 12  # a longer table shows only what that state needs
    done: bool = False  # whether the question is over, so that its key may be shown
    own: Mapping[Record, str] = field(default_factory=dict)  # shown in place of these records
    places: int = 2  # the fewest decimals that values must carry
    pair: int | None = None  # the state and action that the question names
    view: View = View.TABLES
    about: Model | None = None  # the model that the state and the pair are of, if that is known
    built: Mapping[str, Panel] = field(default_factory=dict)  # shown in place of these models

    def for_model(self, model: Model) -> PanelRequest:
        """The request as it bears on one of a page's models, with the pair's state in focus."""
        mdp = model.mdp
        other = self.about.mdp if self.about and self.about.has_states else mdp
        if other is not mdp and not _has_same_pairs(mdp, other):
            return replace(self, state=None, pair=None)
        if self.state is None and self.pair is not None:
            return replace(self, state=int(mdp.state_of[self.pair]))
        return self


def _has_same_pairs(one: MDP, other: MDP) -> bool:
    has_same_names = (one.states, one.action_names) == (other.states, other.action_names)
    return has_same_names and np.array_equal(one.first_pair, other.first_pair)
