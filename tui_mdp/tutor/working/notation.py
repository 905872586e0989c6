"""A model's states, actions, symbols and numbers, as they are written on screen."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_fraction, format_input, format_series, subscript
from tui_mdp.course.file.schema import Symbols
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.estimates import Entry
from tui_mdp.mdp.model import Number, Objective, Policy
from tui_mdp.mdp.planning.lookahead import Lookahead

_SHORT_NAME = 8  # longer ones are numbered in equations, to spare the typing


def payoff_name(objective: Objective) -> str:
    """What a model's payoffs are called: "reward" or "cost"."""
    return "reward" if objective == "max" else "cost"


def describe_aim(objective: Objective, symbols: Symbols, discount: str) -> str:
    """A model's objective and discount, for a heading: `maximise reward · γ = 0.9`."""
    verb = "maximise" if objective == "max" else "minimise"
    return f"{verb} {payoff_name(objective)} · {symbols.discount} = {discount}"


@immutable
class Notation:
    """The way in which one model's names, symbols and numbers are written."""

    model: Model

    @cached_property
    def symbols(self) -> Symbols:
        """The model's symbols. A cost is c, unless the author has a letter for it."""
        symbols = self.model.symbols
        unnamed_cost = self.model.objective == "min" and "reward" not in symbols.model_fields_set
        return symbols.model_copy(update={"reward": "c"}) if unnamed_cost else symbols

    @property
    def payoff(self) -> str:
        """The word "reward" or "cost", whichever the model has."""
        return payoff_name(self.model.objective)

    @property
    def most(self) -> str:
        """The word for the best of several values: "highest" or "lowest"."""
        return "highest" if self.model.objective == "max" else "lowest"

    @property
    def aim(self) -> str:
        """The model's objective, as a heading gives it."""
        model = self.model
        if model.is_averaged:
            return f"{self.most} average {self.payoff}"
        return describe_aim(model.objective, model.symbols, format_input(model.discount))

    @cached_property
    def _letters(self) -> dict[str, str]:
        """Each cell's letter, if every cell of the map has its own and so goes by it."""
        letters = {cell: letter for letter, cell in self.model.cell_letters.items()}
        return letters if self.model.grid and len(letters) == len(self.model.grid.contents) else {}

    def state(self, state: int) -> str:
        """The state's name, as a sentence writes it."""
        return self.place(self.model.mdp.states[state])

    def called(self, state: int) -> str:
        """The letter that names the state's cell, or else the state's own name."""
        letters = {cell: letter for letter, cell in self.model.cell_letters.items()}
        return letters.get(self.model.mdp.states[state]) or self.state(state)

    def named(self, state: int) -> str:
        """The state's name after the word "state" or "cell"."""
        return f"{'cell' if self.model.grid else 'state'} {self.state(state)}"

    def place(self, name: str) -> str:
        """A state's name in a sentence or a pair, where a cell's comma needs brackets."""
        name = self._letters.get(name, name)
        return f"({name})" if "," in name else format_name(name)

    def action(self, pair: int) -> str:
        """The name of the pair's action."""
        return format_name(self.model.mdp.action_name(pair))

    def taken(self, pair: int) -> str:
        """An action and the state that it is taken in: `fast in cool`, or `a step from cool`."""
        mdp = self.model.mdp
        how = f"{self.action(pair)} in" if len(mdp.action_names) > 1 else "a step from"
        return f"{how} {self.called(mdp.state_of[pair])}"

    def listed(self, states: Sequence[int], most: int = 6) -> str:
        """The states as a sentence lists them: `states 1, 2 and 5 more`."""
        names = [self.state(state) for state in states[:most]]
        if len(states) > most:
            names.append(f"{len(states) - most} more")
        if not names or not names[0].isdecimal():
            return format_series(names)
        return f"{'states' if len(names) > 1 else 'state'} {format_series(names)}"

    def entry(self, entry: Entry) -> str:
        """The symbol of an entry in a table of estimates: `V(bay)` or `Q(bay, sail)`."""
        state, action = entry
        letter = self.symbols.value if action is None else self.symbols.q
        return f"{letter}({self.arguments(state, action)})"

    def arguments(self, state: str, action: str | None = None) -> str:
        """The text between the brackets of V(…) or Q(…), for these names."""
        if action is None:
            return format_name(self._letters.get(state, state))
        first, second = self.place(state), format_name(action)
        separator = ", " if len(first + second) > 4 or self.model.grid else ","
        return f"{first}{separator}{second}"

    def pair(self, pair: int) -> str:
        """The text between the brackets of Q(…), without the action if there is only one."""
        mdp = self.model.mdp
        action = mdp.action_name(pair) if len(mdp.action_names) > 1 else None
        return self.arguments(mdp.states[mdp.state_of[pair]], action)

    def marked(self, letter: str, lookahead: Lookahead, back: int = 0) -> str:
        """The letter with its mark: V* if optimal, V₂ after two sweeps, and plain V otherwise."""
        if lookahead.k is not None:
            return letter + subscript(lookahead.k - back)
        is_optimal = lookahead.is_fixed_point and not lookahead.policy
        return f"{letter}*" if is_optimal and lookahead.model.has_choices else letter

    def value(self, lookahead: Lookahead, state: int | None, back: int = 0) -> str:
        """The symbol of a state's value `back` sweeps earlier, or of V(s′) if `state` is None."""
        name = "s′" if state is None else self.arguments(self.model.mdp.states[state])
        return f"{self.marked(self.symbols.value, lookahead, back)}({name})"

    def q(self, lookahead: Lookahead, pair: int) -> str:
        """The symbol of a pair's Q-value."""
        return f"{self.marked(self.symbols.q, lookahead)}({self.pair(pair)})"

    def policy(self, policy: Policy) -> str:
        """The policy's name in the lesson, or else the letter for any policy."""
        names = (name for name, known in self.model.policies.items() if known == policy)
        return format_name(next(names, self.symbols.policy))

    def choices(self, policy: Policy, states: Sequence[int]) -> str:
        """The policy's actions in those of the states that have a choice, in words."""
        mdp = self.model.mdp
        return ", ".join(
            f"{self.action(policy.at(mdp, state)[0][0])} in {self.named(state)}"
            for state in states
            if len(mdp.pairs(state)) > 1
        )

    def chance(self, p: Number) -> str:
        """A probability as text: a fraction or a decimal, whichever suits the model."""
        return (format_fraction(p, 100) if self._in_fractions else None) or format_input(p)

    @cached_property
    def _in_fractions(self) -> bool:
        """Quarters and thirds read best as fractions, and tenths as decimals."""
        if not self.model.mdp.exact:
            return False
        denominators = {Fraction(p).denominator for p in self.model.mdp.probability[:500]}
        return not any(d % 5 == 0 and 1000 % d == 0 for d in denominators)

    @cached_property
    def unknowns(self) -> list[str]:
        """What each state's value is called in equations."""
        states, letter = self.model.mdp.states, self.symbols.value.lower()
        live = [states[state] for state in self.model.mdp.live]
        if all(name.isdecimal() and name.isascii() for name in live):
            return [letter + subscript(s) if s.isdecimal() else f"{letter}({s})" for s in states]
        if all(len(name) <= _SHORT_NAME and name.replace(",", "").isalnum() for name in live):
            return [f"{letter}({self.arguments(name)})" for name in states]
        return [letter + subscript(number) for number in range(1, len(states) + 1)]

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Every way of typing an unknown or the discount, with the state's name for an id."""
        spellings = {"gamma": DISCOUNT, self.symbols.discount: DISCOUNT}
        letters = dict.fromkeys(["v", self.symbols.value.lower()])
        for name in self.model.mdp.states:
            spellings |= {f"{letter}({name})": name for letter in letters}
            spellings |= {name: name} if name.isalpha() and name not in spellings else {}
        return spellings | dict(zip(self.unknowns, self.model.mdp.states, strict=True))


DISCOUNT = "\nγ"  # an id that no state can have


@lru_cache(maxsize=64)
def notation_of(model: Model) -> Notation:
    """The notation of a model, which is made once and kept."""
    return Notation(model)
