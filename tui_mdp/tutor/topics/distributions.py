"""The topic of a state's chance after some steps of a chain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import isclose
from typing import Any

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input, subscript
from tui_mdp.expr.tree import Node, Quantity, Role, Subtotal, add, multiply
from tui_mdp.mdp.chains.distribution import Distribution, StateChance
from tui_mdp.tutor.figures.distributions import distribution_panel
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.chain_leaves import move_chance, of_state
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working.notation import Notation
from tui_mdp.tutor.working.quantities import symbol_for_any

WAYS_OUT = Mistake("ways-out", "use the chances of moving out of a state, instead of into it")
STEP_OFF_BY_ONE = Mistake("step-off-by-one", "take one step too many or too few")


def _by_columns(record: StateChance) -> StateChance | None:
    """The chance by the ways out, unless overlooking a way in, which is commoner, gives it too."""
    distribution = record.distribution
    if not distribution.k:
        return None
    chains = tuple(chain.transposed for chain in distribution.chains)
    wrong = replace(record, distribution=replace(distribution, chains=chains))
    before = distribution.after(distribution.k - 1)
    rows = distribution.chain_at(distribution.k).rows
    ways_in = (p * row.get(record.state, 0) for p, row in zip(before.chances, rows, strict=True))
    lost = record.value - wrong.value
    return None if any(way and isclose(lost, way) for way in ways_in) else wrong


def _more_steps(more: int, record: StateChance) -> StateChance | None:
    distribution, k = record.distribution, record.distribution.k + more
    if k < 1 or (distribution.actions and k > len(distribution.actions)):
        return None
    return replace(record, distribution=distribution.after(k))


_METHODS = (
    WrongMethod(WAYS_OUT, _by_columns),
    WrongMethod(STEP_OFF_BY_ONE, partial(_more_steps, -1), words="stop one step too soon"),
    WrongMethod(STEP_OFF_BY_ONE, partial(_more_steps, 1), words="take one step too many"),
)


def _when(k: int) -> str:
    return f"after {format_count(k, 'step')}" if k else "at the start"


def chances_panel(notation: Notation, distribution: Distribution, places: int) -> Panel:
    """A distribution as bars, under its symbol."""
    title = f"d{subscript(distribution.k)}: {_when(distribution.k)}"
    return distribution_panel(notation, title, distribution.chances, places)


def chain_panels(
    notation: Notation, distribution: Distribution, request: PanelRequest
) -> list[Panel]:
    """The model, with the policy or the list of actions that moves the distribution."""
    policy = None if distribution.actions else distribution.chains[0].policy
    panels = Figure(notation.model, policy, local=False).panels(request)
    if actions := ", ".join(map(format_name, distribution.actions)):
        panels.append(Panel("Actions, in order", [paragraph(actions)]))
    return panels


class StateChanceTopic(Topic[StateChance]):
    """The chance of being in a state after k steps: the sum over the ways in."""

    def label(self) -> str:
        letter = f"d{subscript(self.record.distribution.k)}"
        return of_state(self.notation, letter, self.record.state)

    def meaning(self) -> str:
        place = self.notation.state(self.record.state)
        return f"the chance of being in {place} {_when(self.record.distribution.k)}"

    def tree(self) -> Node:
        notation, distribution, state = self.notation, self.record.distribution, self.record.state
        if not distribution.k:
            return Quantity(self.record.value, "its chance at the start", Role.PROBABILITY)
        before = distribution.after(distribution.k - 1)
        sources = distribution.chain_at(distribution.k).columns[state]
        terms = [self._way_in(before, source) for source in sources if before.chances[source]]
        if not terms:
            return Quantity(0, "0, as no move can lead there yet", Role.PROBABILITY)
        any_move = f"{notation.symbols.probability}({notation.state(state)}|s)"
        symbols = (f"d{subscript(before.k)}(s)", any_move)
        return add(terms, multiply(*(symbol_for_any(each, Role.PROBABILITY) for each in symbols)))

    def _way_in(self, before: Distribution, source: int) -> Node:
        notation, state = self.notation, self.record.state
        earlier = self._earlier(before, source)
        move = move_chance(notation, before.chain_at(before.k + 1), source, state)
        meaning = f"the way into {notation.state(state)} from {notation.state(source)}"
        symbol = f"{earlier.symbol}·{move.symbol}"
        return Subtotal(multiply(earlier, move), symbol, meaning, Role.PROBABILITY)

    def _earlier(self, before: Distribution, state: int) -> Quantity:
        record = StateChance(before, state)
        topic = StateChanceTopic(record, self.model)
        leaf = Quantity(record.value, topic.label(), Role.PROBABILITY, topic.meaning())
        if not before.k:
            return replace(leaf, text=format_input(record.value))
        return replace(leaf, least_places=4, source=record, is_given=False)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The model and the starting chances, which give way to the result once it is found."""
        distribution = self.record.distribution
        panels = chain_panels(self.notation, distribution, request)
        shown = distribution if request.done else distribution.after(0)
        return [*panels, chances_panel(self.notation, shown, request.places)]

    def remarks(self) -> Blocks:
        if self.model.mdp.pairs(self.record.state):
            return []
        return [paragraph("A run that reaches a terminal state stays there, with chance 1.")]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _METHODS

    def neighbours(self) -> Sequence[Neighbour]:
        chances, own = self.record.distribution.chances, self.record.state
        others = (state for state, chance in enumerate(chances) if chance and state != own)
        return [Neighbour(replace(self.record, state=state)) for state in others]

    def uses_discount(self) -> bool:
        return False
