"""A model that is not a grid, as rows of exact numbers that are quick to edit."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.episodes import ONLY_ACTION, Episode
from tui_mdp.mdp.model import MDP, Number, Objective, Row


class Outcome(NamedTuple):
    """One way that an action can turn out."""

    next: str
    chance: Number  # one that has been turned down to 0 stays, so that it can be turned up again
    reward: Number


class Offer(NamedTuple):
    """A row of a table model: a state, one of its actions, and that action's outcomes."""

    state: str
    action: str
    outcomes: tuple[Outcome, ...]


@immutable
class TableModel:
    """A model as a table, with its rows in the order of the MDP's pairs.

    A state with no row is terminal.
    """

    states: tuple[str, ...]
    offers: tuple[Offer, ...]

    @staticmethod
    def of(mdp: MDP) -> TableModel:
        """An MDP as a table."""

        def offer(pair: int) -> Offer:
            ways = (
                Outcome(mdp.states[s], as_exact(p), as_exact(r)) for s, p, r in mdp.outcomes(pair)
            )
            return Offer(mdp.states[mdp.state_of[pair]], mdp.action_name(pair), tuple(ways))

        return TableModel(tuple(mdp.states), tuple(map(offer, range(len(mdp.action)))))

    @staticmethod
    def unrolled(episodes: Sequence[Episode]) -> TableModel:
        """A table for episodes with no states, with a state for each of their steps.

        All leave from `start`, as often as they were seen, so its value is their mean return.
        """
        total, first, offers = sum(episode.count for episode in episodes), [], []
        for episode in episodes:
            paid, *later = map(as_exact, episode.rewards or (0,))
            names = [*(f"{episode.name} t={t + 1}" for t in range(len(later))), "end"]
            first.append(Outcome(names[0], Fraction(episode.count, total), paid))
            for state, after, reward in zip(names, names[1:], later, strict=False):
                offers.append(Offer(state, ONLY_ACTION, (Outcome(after, 1, reward),)))
        offers.insert(0, Offer("start", ONLY_ACTION, tuple(first)))
        return TableModel((*(offer.state for offer in offers), "end"), tuple(offers))

    @property
    def rows(self) -> list[Row]:
        """A transition for each outcome, as a lesson file lists them."""
        return [Row(state, action, *way) for state, action, ways in self.offers for way in ways]

    @property
    def terminals(self) -> list[str]:
        """The states that have no row."""
        live = {offer.state for offer in self.offers}
        return [state for state in self.states if state not in live]

    def model(self, discount: Number, objective: Objective) -> MDP:
        """The table as an MDP."""
        return MDP.from_rows(self.states, self.rows, discount, objective)


BLANK = TableModel(("start", "end"), (Offer("start", "go", (Outcome("end", 1, 1),)),))


def as_exact(number: Number) -> Number:
    """The simple fraction that a float was rounded from, or else the decimal that it prints as."""
    if not isinstance(number, float):
        return number
    simple = Fraction(number).limit_denominator(10**7)
    return simple if float(simple) == number else Fraction(repr(float(number)))
