"""The topic of reaching some states of a chain, which is worked by looking one step ahead."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from tui_mdp.content.blocks import Block, Panel, paragraph
from tui_mdp.content.numbers import format_input
from tui_mdp.expr.tree import Node, Quantity, Role, add, multiply
from tui_mdp.immutable import immutable
from tui_mdp.mdp.chains.hitting import Hitting
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics import solving
from tui_mdp.tutor.topics.chain_equations import ChainEquations
from tui_mdp.tutor.topics.chain_leaves import move_chance, of_state
from tui_mdp.tutor.topics.equations import MAX_UNKNOWNS
from tui_mdp.tutor.topics.topic import Mistake, Neighbour, Topic, WrongMethod
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.elimination import LinearSystem
from tui_mdp.tutor.working.notation import Notation
from tui_mdp.tutor.working.quantities import symbol_for_any

_MOST_NAMED = 4  # targets, in words
_MOST_NEIGHBOURS = 8

NO_WAITING = Mistake("no-waiting", "leave out the steps on which the chain stays where it is")
NOT_AVOIDED = Mistake("not-avoided", "count the runs that first meet a state to be avoided")


def _without_waiting(record: Hitting) -> Hitting | None:
    """The mean time in the chain that moves on at every step, wherever it can."""
    problem = record.problem
    if problem.measure != "time":
        return None
    rows = [
        {other: p / (1 - row[state]) for other, p in row.items() if other != state}
        if 0 < row.get(state, 0) < 1
        else row
        for state, row in enumerate(problem.chain.rows)
    ]
    return replace(record, problem=replace(problem, chain=replace(problem.chain, rows=rows)))


def _avoiding_nothing(record: Hitting) -> Hitting | None:
    problem = record.problem
    return (
        replace(record, problem=replace(problem, avoided=frozenset())) if problem.avoided else None
    )


_METHODS = (WrongMethod(NO_WAITING, _without_waiting), WrongMethod(NOT_AVOIDED, _avoiding_nothing))


@immutable
class FirstStepEquations(ChainEquations):
    """The equations that give each state's chance or time from those of the states after it."""

    record: Hitting
    notation: Notation

    @property
    def _is_time(self) -> bool:
        return self.record.problem.measure == "time"

    @property
    def _letter(self) -> str:
        return "t" if self._is_time else "h"

    def _any_of(self, states: frozenset[int]) -> str:
        names = [self.notation.state(state) for state in sorted(states)]
        return " or ".join(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"])

    @cached_property
    def states(self) -> Sequence[int]:
        """The states whose equations are needed, or some of them if those are too many."""
        equations = self.record.problem.equations
        found = [self.record.state] if self.record.state in equations else []
        for state in found:
            found += [other for other in equations[state].weights if other not in found]
            if len(found) > MAX_UNKNOWNS:
                break
        return sorted(found)

    @property
    def is_solved_by_hand(self) -> bool:
        return 0 < len(self.states) <= MAX_UNKNOWNS and self.notation.model.mdp.exact

    @property
    def advice(self) -> str:
        problem, letter = self.record.problem, self._letter
        targets = self._any_of(problem.targets)
        if self._is_time:
            ends = f"{letter} is 0 in state {targets}, and ∞ where a run may never get there"
        elif problem.avoided:
            avoided = self._any_of(problem.avoided)
            ends = f"{letter} is 1 in state {targets}, and 0 in state {avoided}"
        else:
            ends = f"{letter} is 1 in state {targets}, and 0 where no path leads there"
        return f"Here {ends}. Every other state has such an equation."

    @property
    def reminder(self) -> str:
        if self._is_time:
            return "Count 1 for the first step, and add each next state's t times its chance."
        return "Add up the first steps: the chance of each, times h where it leads."

    @property
    def unknowns(self) -> list[str]:
        return [self.leaf(state).symbol for state in self.states]

    @cached_property
    def system(self) -> LinearSystem:
        leaves = {state: self.leaf(state) for state in self.states}
        return LinearSystem(
            [self.record.problem.equations[state] for state in leaves],
            {state: leaf.symbol for state, leaf in leaves.items()},
            {state: leaf.value for state, leaf in leaves.items()},
            {state: leaf.meaning for state, leaf in leaves.items()},
        )

    def solved_form(self) -> Node:
        return self.system.stages()[self.record.state].tree

    def leaf(self, state: int) -> Quantity:
        """The leaf for a state's chance or time. One that needs no equation is written as is."""
        record, problem = replace(self.record, state=state), self.record.problem
        goal = f"{self._any_of(problem.targets)} from {self.notation.state(state)}"
        meaning = f"the chance of reaching {goal}"
        if self._is_time:
            meaning = f"the mean number of steps to {goal}"
        elif problem.avoided:
            meaning += f" before {self._any_of(problem.avoided)}"
        symbol = of_state(self.notation, self._letter, state)
        leaf = Quantity(record.value, symbol, Role.VALUE, meaning)
        if state in problem.known:
            return replace(leaf, text=format_input(record.value))
        return replace(leaf, source=record)

    def worked_out(self, state: int) -> Calculation:
        notation, problem, own = self.notation, self.record.problem, self.leaf(state)
        if state in problem.targets | problem.avoided:
            return Calculation(own.symbol, own.meaning, own, own.value)
        terms = (
            multiply(move_chance(notation, problem.chain, state, successor), self.leaf(successor))
            for successor, chance in problem.chain.rows[state].items()
            if chance
        )
        any_move = f"{notation.symbols.probability}(s′|{notation.state(state)})"
        any_value = symbol_for_any(f"{self._letter}(s′)", Role.VALUE)
        tree = add(terms, multiply(symbol_for_any(any_move, Role.PROBABILITY), any_value))
        if self._is_time:
            tree = add([Quantity(1, "", Role.COUNT, "the first step"), tree])
        return Calculation(own.symbol, f"the equation for {notation.state(state)}", tree, own.value)

    def solved_forms(self) -> list[Node]:
        """The value as it is solved for from the chances of the moves, if that is done by hand."""
        if not self.is_solved_by_hand:
            return []
        trees = {state: self.worked_out(state).tree for state in self.states}
        names = {state: self.notation.state(state) for state in self.states}
        return solving.solved_forms(trees, names, self.record.state)

    def stated(self) -> list[Block]:
        if self.record.state in self.record.problem.known:
            return [paragraph("Follow the moves, and see where a run from there can get to.")]
        return super().stated()

    def solution(self, places: int) -> list[Block]:
        problem, state = self.record.problem, self.record.state
        if state in problem.known:
            own = self.leaf(state)
            return [paragraph(f"{self._why_known()}, so {own.symbol} = {own.text}.")]
        if not self.is_solved_by_hand:
            return []
        return [paragraph(self.advice), *self.stated(), self.system.elimination(places)]

    def _why_known(self) -> str:
        problem, name = self.record.problem, self.notation.state(self.record.state)
        if self.record.state in problem.targets | problem.avoided:
            return f"The run begins in {name}"
        targets = self._any_of(problem.targets)
        if self._is_time:
            return f"A run from {name} may never reach {targets}"
        first = f" before {self._any_of(problem.avoided)}" if problem.avoided else ""
        return f"No path from {name} reaches {targets}{first}"


class HittingTopic(Topic[Hitting]):
    """The chance of reaching some states, or the mean number of steps until then."""

    def label(self) -> str:
        return self.equations().leaf(self.record.state).symbol

    def meaning(self) -> str:
        return self.equations().leaf(self.record.state).meaning

    def tree(self) -> Node:
        return self.equations().worked_out(self.record.state).tree

    def equations(self) -> FirstStepEquations:
        return FirstStepEquations(self.record, self.notation)

    def other_forms(self) -> Sequence[Node]:
        return self.equations().solved_forms()

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        return Figure(self.model, self.record.problem.chain.policy, local=False).panels(request)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _METHODS

    def neighbours(self) -> Sequence[Neighbour]:
        others = [state for state in self.record.problem.equations if state != self.record.state]
        return [Neighbour(replace(self.record, state=s)) for s in others[:_MOST_NEIGHBOURS]]

    def is_trivial(self) -> bool:
        problem = self.record.problem
        return self.record.state in problem.targets | problem.avoided

    def uses_discount(self) -> bool:
        return False

    def pins_values(self, asked: Sequence[object]) -> bool:
        return False
