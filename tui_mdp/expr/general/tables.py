"""Seeded random tables for p, pi, r, v and q, and the exact value of a term on them."""

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import assert_never

from tui_mdp.expr.general.terms import REWARD, Constant, Entry, Greek, Letter, Operation, Over, Term
from tui_mdp.immutable import immutable
from tui_mdp.work import spend

Letters = Mapping[str, int]  # the state, action or reward that each letter stands for

_UNITS_PER_TERM = 6
_FINENESS = 997  # of the random numbers


@immutable(eq=False)
class Tables:
    """One random draw of every table. An entry is drawn when it is first read.

    Chances sum to 1, and every form of p and r comes from one p(s′,r|s,a), so that r(s,a) is the
    mean of r(s,a,s′). There are as many actions as states, so swapped letters still have a value.
    """

    seed: int
    size: int  # the number of states, of actions, and of rewards
    is_policy_fixed: bool = False  # whether it has one action for each state
    is_reward_by_state: bool = False  # whether r(s) is all that there is to a reward
    _entries: dict[tuple[str, tuple[int, ...]], Fraction] = field(default_factory=dict)

    def pick(self, name: str) -> int:
        """The state or action that this name stands for."""
        return Random(f"{self.seed} {name}").randrange(self.size)

    def value(self, term: Term, letters: Letters) -> Fraction:
        """The term's value. An r that no sum runs over is the reward of the step s, a, s′."""
        spend(_UNITS_PER_TERM)
        match term:
            case Constant(value):
                return value
            case Greek(name):
                return self._entry(name)
            case Letter() if REWARD in letters:
                return self._entry("paid", letters[REWARD])
            case Letter():
                return self._entry("r", *map(self.pick, ("s", "a", "s'")))
            case Entry(table):
                return self._entry(table, *(self._index(part, letters) for part in term.parts))
            case Over(kind, letter):
                each = (self.value(term.parts[0], {**letters, letter: n}) for n in range(self.size))
                return sum(each, Fraction()) if kind == "sum" else _EXTREMES[kind](each)
            case Operation():
                return _operated(term, [self.value(part, letters) for part in term.parts])
            case _:
                assert_never(term)

    def _index(self, term: Term, letters: Letters) -> int:
        if isinstance(term, Letter):
            return letters[term.name]
        return self.pick(f"action {self._index(term.parts[0], letters)}")

    def _entry(self, table: str, *at: int) -> Fraction:
        if (table, at) not in self._entries:
            self._entries[table, at] = self._drawn(table, at)
        return self._entries[table, at]

    def _drawn(self, table: str, at: tuple[int, ...]) -> Fraction:
        """A new entry, which agrees with the others."""
        every, entry = range(self.size), self._entry
        match table, at:
            case "pi", (state, action) if self.is_policy_fixed:
                return Fraction(action == self.pick(f"action {state}"))
            case "pi", (state, _):
                return entry("weight", *at) / sum(entry("weight", state, n) for n in every)
            case "p", (state, action, _, _):
                return entry("weight", *at) / entry("total", state, action)
            case "total", _:
                return sum((entry("weight", *at, *n) for n in product(every, every)), Fraction())
            case "p", _:
                return sum((entry("p", *at, paid) for paid in every), Fraction())
            case "r", (state, *_) if self.is_reward_by_state:
                return entry("paid", state)
            case "r", (_, _, _):
                return sum(entry("p", *at, n) * entry("paid", n) for n in every) / entry("p", *at)
            case "r", _:
                return sum((entry("p", *at, n) * entry("r", *at, n) for n in every), Fraction())
        random = Random(f"{self.seed} {table} {at}")
        if table in ("v", "q", "paid"):
            # On one scale with the spread of mean rewards, so that neither always decides a max.
            size = 5 * _FINENESS if table == "paid" else _FINENESS
            return Fraction(random.randint(-size, size), 100)
        return Fraction(random.randrange(1, _FINENESS), _FINENESS)


_EXTREMES = {"max": max, "min": min}


def _operated(operation: Operation, values: list[Fraction]) -> Fraction:
    match operation.kind:
        case "add":
            return sum(values[1:], values[0])
        case "multiply":
            return prod(values[1:], start=values[0])
        case "negate":
            return -values[0]
        case "invert":
            spend(values[0].denominator.bit_length())  # sums of inverses have very long digits
            return 1 / values[0]
        case _:
            assert_never(operation.kind)
