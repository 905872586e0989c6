"""Work that would take minutes is reported before it is done, so that a budget can stop it."""

from fractions import Fraction as F

import pytest

from tests.mdp.searching import breakpoints
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.mdp.learning.episodes import Episode, Experience, Return
from tui_mdp.mdp.learning.one_step import OneStepReplay
from tui_mdp.mdp.planning.lookahead import Lookahead
from tui_mdp.mdp.planning.optimal import optimum
from tui_mdp.work import Budget, TooMuchWork, limit

LONG = F(3**2000 - 2**3100, 3**2000)
GRID = GridWorld(((".",) * 13 + (1,),) * 14, F(1, 5), -1)
LOOP = Episode("E", (1, 2), 10**12, ("A", "B", "A"))
WORK = {
    "long fractions": lambda: optimum(GRID.model(LONG)),
    "sweeps": lambda: Lookahead(GRID.model(1), k=10**12).sweep,
    "exact sweeps": lambda: Lookahead(GRID.model(LONG), k=1999).sweep,
    "sweeps in place": lambda: Lookahead(GRID.model(1), k=10**12, in_place=True).sweep,
    "breakpoints": lambda: breakpoints(GRID.model, 0, 1),
    "a long return": lambda: Return(LOOP, LONG, last=10**12, repeat=(1,)).value,
    "a late return": lambda: Return(LOOP, LONG, 10**12, 10**12, repeat=(1,)).value,
    "updates": lambda: OneStepReplay(Experience((LOOP,), LONG), "TD", LONG).latest,
}


@pytest.mark.parametrize("name", WORK)
def test_a_budget_can_stop(name):
    with limit(Budget(100_000)), pytest.raises(TooMuchWork):
        WORK[name]()
