"""The equations that define a value in the limit, and how they are solved by hand."""

from dataclasses import replace
from functools import cached_property

from tui_mdp.content.blocks import Block, paragraph
from tui_mdp.content.numbers import is_finite
from tui_mdp.expr.tree import Node, Quantity, add, multiply
from tui_mdp.immutable import immutable
from tui_mdp.mdp.linear.substitution import equation, involved_states
from tui_mdp.mdp.planning.lookahead import Lookahead, StateValue
from tui_mdp.tutor.topics import solving
from tui_mdp.tutor.topics.backup_trees import BackupTrees
from tui_mdp.tutor.topics.defining import DefiningEquations
from tui_mdp.tutor.topics.policy_trials import from_the_end
from tui_mdp.tutor.working.calculation import Calculation
from tui_mdp.tutor.working.elimination import bellman_system
from tui_mdp.tutor.working.loops import describe_loops
from tui_mdp.tutor.working.notation import Notation

MAX_UNKNOWNS = 4  # the most that anyone solves by hand
_HOW_TO_SOLVE = "Every state has such an equation, and they hold all at once."
_HOW_TO_OPTIMISE = (
    "Try a policy and solve its equations. If some action then beats it, switch and solve again."
)


def bellman_equation(notation: Notation, lookahead: Lookahead, state: int) -> Calculation:
    """A state's unknown value, equal to a backup of the other unknowns."""
    record = StateValue(lookahead, state)
    tree = BackupTrees(notation, with_unknowns=True).state_value(record)
    meaning = f"the equation for {notation.state(state)}"
    return Calculation(notation.unknowns[state], meaning, tree, record.value)


@immutable
class Equations(DefiningEquations):
    """The Bellman equations that one state's value depends on."""

    record: StateValue
    notation: Notation

    @cached_property
    def lookahead(self) -> Lookahead:
        """The backup whose equations they are: the policy's, or else an optimal policy's."""
        own = self.record.lookahead
        return replace(own, policy=own.policy or own.greedy)

    @cached_property
    def states(self) -> list[int]:
        """The states whose equations are needed, or none if those cannot be solved by hand."""
        lookahead = self.lookahead
        assert lookahead.policy
        if not (self.record.options and lookahead.model.exact):
            return []
        chain = lookahead.model.under(lookahead.policy)
        states = involved_states(chain, self.record.state, MAX_UNKNOWNS) or []
        return states if all(is_finite(lookahead.sweep.after[s]) for s in states) else []

    @cached_property
    def looping(self) -> list[int]:
        """Those of the states that lead back to the one asked about, so are solved with it."""
        assert self.lookahead.policy
        chain = self.lookahead.model.under(self.lookahead.policy)
        reads = {state: set(equation(chain, state).weights) for state in self.states}
        found: set[int] = set()
        for _ in reads:
            found = {state for state in reads if reads[state] & {*found, self.record.state}}
        return [state for state in self.states if state in found]

    @property
    def has_maximum(self) -> bool:
        """Whether the best actions are still to be found, so that they cannot simply be solved."""
        own = self.record.lookahead
        return not own.policy and own.model.has_choices

    @property
    def is_solved_by_hand(self) -> bool:
        return bool(self.states)

    @property
    def advice(self) -> str:
        return _HOW_TO_OPTIMISE if self.has_maximum else _HOW_TO_SOLVE

    @property
    def own(self) -> Calculation:
        """The equation of the state that is asked about."""
        return bellman_equation(self.notation, self.record.lookahead, self.record.state)

    def isolated(self) -> Node:
        """The state's own equation solved for its value, in terms of the other states' values."""
        lookahead = self.record.lookahead
        if not self.record.options:
            return Quantity(0)
        assert self.lookahead.policy
        form = equation(lookahead.model.under(self.lookahead.policy), self.record.state).isolated()
        terms: list[Node] = [Quantity(form.constant)]
        for state, weight in form.weights.items():
            other = StateValue(lookahead, state)
            terms.append(multiply(Quantity(weight), Quantity(other.value, source=other)))
        return add(terms)

    def solved_forms(self) -> list[Node]:
        """The value as it is solved for by hand: in full, and then from the other states' values.

        There are none if it cannot be solved by hand.
        """
        state, backups = self.record.state, BackupTrees(self.notation)
        trees = {
            each: backups.without_subresults(StateValue(self.lookahead, each))
            for each in self.states
        }
        if not trees:
            return []
        names = {each: self.notation.state(each) for each in trees}
        return solving.solved_forms(trees, names, state)

    def stated(self) -> list[Block]:
        """The equations with their numbers, or nothing if that would give the policy away."""
        return [] if self.has_maximum else self._equations()

    def solution(self, places: int) -> list[Block]:
        """The whole working of the value, or nothing if that must end in a backup."""
        if self.states and not self.has_maximum:
            return self._solved(places)
        if not is_finite(self.record.value):
            assert self.lookahead.policy
            return describe_loops(self.notation, self.lookahead.policy)
        return []

    def origin(self, places: int) -> list[Block]:
        """Where the values come from that an optimal value's backup reads."""
        if not (self.has_maximum and self.record.options):
            return []
        if not self.states:
            return [paragraph("The values ahead are optimal too: sweep until they settle.")]
        assert self.lookahead.policy
        choices = self.notation.choices(self.lookahead.policy, self.states)
        if not choices:
            return self._solved(places)
        return [
            paragraph(f"Try the policy that takes {choices}:"),
            *self._solved(places),
            paragraph("It is optimal, as no action beats it in any state. Here:"),
        ]

    def _equations(self) -> list[Block]:
        return [bellman_equation(self.notation, self.lookahead, s).numbers(2) for s in self.states]

    def _solved(self, places: int) -> list[Block]:
        """One after another from the end if the policy never loops, and otherwise together."""
        notation, lookahead = self.notation, self.lookahead
        assert lookahead.policy
        chain = lookahead.model.under(lookahead.policy)
        if (ahead := from_the_end(chain, self.record.state, MAX_UNKNOWNS)) is None:
            return [
                *self._equations(),
                bellman_system(notation, lookahead, self.states).elimination(places),
            ]
        blocks: list[Block] = []
        for state in [*ahead, self.record.state]:
            record = StateValue(lookahead, state)
            tree = BackupTrees(notation).state_value(record)
            backup = Calculation(notation.value(lookahead, state), "", tree, record.value)
            blocks.append(backup.worked(places, with_formula=not ahead))
        return blocks
