"""Which states of a chain reach which: communicating classes, recurrence and periods.

Only whether a move can happen matters here, and never its chance. A state reaches itself.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from math import gcd

from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.chain import MarkovChain
from tui_mdp.work import spend

RECURRENT, TRANSIENT = "recurrent", "transient"
_FEWEST_LISTED = 6  # lengths of a way back


def successors(chain: MarkovChain, state: int) -> list[int]:
    """The states that one move can lead to."""
    spend(1 + len(chain.rows[state]))
    return [other for other, chance in chain.rows[state].items() if chance]


def distances(chain: MarkovChain, start: int) -> dict[int, int]:
    """The fewest moves from the start to each state that it reaches."""
    found, order = {start: 0}, [start]
    for state in order:
        for other in successors(chain, state):
            if other not in found:
                found[other] = found[state] + 1
                order.append(other)
    return found


@immutable
class StateSet(ABC):
    """The record of some states that are linked to one state in some way."""

    chain: MarkovChain
    names: tuple[str, ...]  # of all the states
    state: int

    @property
    @abstractmethod
    def members(self) -> frozenset[int]:
        """The states of the set."""

    @property
    def value(self) -> tuple[str, ...]:
        """Their names, in the order of the model."""
        return tuple(self.names[state] for state in sorted(self.members))


@immutable
class Reach(StateSet):
    """The record of the states that one state reaches or, `backward`, of those that reach it."""

    backward: bool = False

    @cached_property
    def members(self) -> frozenset[int]:
        chain = self.chain.transposed if self.backward else self.chain
        return frozenset(distances(chain, self.state))


@immutable
class CommunicatingClass(StateSet):
    """The record of the states that a state reaches, and that reach it."""

    @cached_property
    def ahead(self) -> Reach:
        """The states that it reaches."""
        return Reach(self.chain, self.names, self.state)

    @cached_property
    def behind(self) -> Reach:
        """The states that reach it."""
        return Reach(self.chain, self.names, self.state, backward=True)

    @property
    def members(self) -> frozenset[int]:
        return self.ahead.members & self.behind.members

    @property
    def beyond(self) -> frozenset[int]:
        """The states that it reaches with no way back. A closed class has none."""
        return self.ahead.members - self.members


@immutable
class Recurrence:
    """The record of whether a run from a state is sure to come back to it."""

    of: CommunicatingClass

    @property
    def value(self) -> tuple[str]:
        """The word for it. With finitely many states, a state recurs if its class is closed."""
        return (TRANSIENT if self.of.beyond else RECURRENT,)


@immutable
class Period:
    """The record of the greatest common divisor of the lengths of the ways back to a state."""

    of: CommunicatingClass

    @cached_property
    def value(self) -> int:
        """The period, or 0 if there is no way back."""
        chain, members = self.of.chain, self.of.members
        far = distances(chain, self.of.state)
        # Every way back is made of moves within the class, and is as long as their detours.
        moves = ((s, other) for s in members for other in successors(chain, s) if other in members)
        return gcd(*(far[state] + 1 - far[other] for state, other in moves))

    @property
    def shortest(self) -> int:
        """The fewest moves that lead back to the state."""
        chain, own = self.of.chain, self.of.state
        far = distances(chain, own)
        return 1 + min(far[state] for state in far if own in successors(chain, state))


@immutable
class WaysBack:
    """The record of the numbers of moves after which a run can be back where it began."""

    period: Period

    @cached_property
    def _listed(self) -> tuple[int, list[int]]:
        chain, own = self.period.of.chain, self.period.of.state
        here, moves, lengths = {own}, 0, list[int]()
        while moves < _FEWEST_LISTED or gcd(*lengths) != self.period.value:
            here, moves = {other for s in here for other in successors(chain, s)}, moves + 1
            if own in here:
                lengths.append(moves)
        return moves, lengths

    @property
    def most(self) -> int:
        """The most moves that are looked at, which is enough to show the period."""
        return self._listed[0]

    @property
    def value(self) -> tuple[str, ...]:
        """Those numbers of moves, as names to choose among."""
        return tuple(map(str, self._listed[1]))
