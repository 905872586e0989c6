"""A general equation as a key: what an answer to it may use, and whether one means the same."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from tui_mdp.errors import TutorError
from tui_mdp.expr.general.parser import parse
from tui_mdp.expr.general.spelling import plainly
from tui_mdp.expr.general.tables import Letters, Tables
from tui_mdp.expr.general.terms import (
    REWARD,
    Entry,
    Greek,
    Letter,
    Operation,
    Over,
    Term,
    free_letters,
    renamed,
    walk,
)
from tui_mdp.expr.tree import TextSpan
from tui_mdp.expr.typed.notation import Unreadable
from tui_mdp.expr.typed.traced import TracedText
from tui_mdp.immutable import immutable
from tui_mdp.work import DEFAULT_UNITS, Budget, TooMuchWork, limit, only, spend

MAX_LENGTH = 300
_SIZES = (2, 3, 3, 2, 4, *(2, 3) * 14)  # of the draws; a misplaced max gets past about half of them
_UNITS = 600_000  # for one side's values on all the draws
_SIGN = re.compile(r"\+=|[=←]")
_NAME = re.compile(r"[A-Za-z][A-Za-z ]{0,19}(?:_t)?")


class Misplaced(Unreadable):
    """The error that one piece of an equation has no meaning there."""

    def __init__(self, message: str, span: TextSpan | None) -> None:
        super().__init__(message)
        self.span = span


class SampledAction(Misplaced):
    """The error that an update reads the action taken next, where the key reads them all."""


class Sides(NamedTuple):
    """An equation as it was typed."""

    left: Term | str  # a name, such as target; empty if only the right-hand side was typed
    sign: str
    right: Term


def read_sides(text: str) -> Sides:
    """The sides of a typed equation. Raises `Unreadable` if it cannot be read."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"That is longer than {MAX_LENGTH} characters. Write it more simply.")
    typed = plainly(text)
    signs = list(_SIGN.finditer(typed.text))
    if len(signs) > 1:
        raise Unreadable("Write one equation, with one = and none inside brackets.")
    last = typed.between(signs[0].end() if signs else 0, len(typed.text)).stripped()
    if not last.text:
        raise Unreadable("Type the right-hand side.")
    if not signs:
        return Sides("", "=", parse(last))
    left, right = _left_side(typed.between(0, signs[0].start()).stripped()), parse(last)
    if signs[0][0] == "+=" and not isinstance(left, str):
        return Sides(left, "←", Operation("add", parts=(left, right), span=typed.span()))
    return Sides(left, signs[0][0][-1], right)


def _left_side(typed: TracedText) -> Term | str:
    return typed.text if not typed.text or _NAME.fullmatch(typed.text) else parse(typed)


@cache  # all keys are tried on the same tables, so each entry is drawn once
def _tables(is_policy_fixed: bool, is_reward_by_state: bool) -> list[Tables]:
    return [
        Tables(seed, size, is_policy_fixed, is_reward_by_state) for seed, size in enumerate(_SIZES)
    ]


@immutable(eq=False)
class GeneralEquation:
    """A key: what is on its left, and the right-hand side that an answer must equal."""

    left: Entry | str
    sign: str  # = or ←
    right: Term

    @staticmethod
    def read(text: str) -> "GeneralEquation":
        """The key that an author has written. Raises `TutorError` if it is at fault."""
        key, units = _read_key(text)
        spend(units)  # every time, so that what is accepted does not depend on the cache
        return key

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries of tables that the right-hand side reads."""
        return [term for term in walk(self.right) if isinstance(term, Entry)]

    @cached_property
    def is_update(self) -> bool:
        """Whether it is about one sampled step, whose letters need no sum or max."""
        has_rate = Greek("alpha") in walk(self.right)
        return self.sign == "←" or has_rate or isinstance(self.left, str)

    @cached_property
    def letters(self) -> list[str]:
        """The letters that are given: those on the left, and those of an update's step."""
        sides: list[Term] = [] if isinstance(self.left, str) else [self.left]
        if self.is_update:
            sides.append(self.right)
        return list(dict.fromkeys(each.name for side in sides for each in free_letters(side)))

    @cached_property
    def _given(self) -> set[str]:
        """The letters that an answer may use: a step's reward is either r or r(s,a,s′)."""
        step = {"s", "a", "s'"}
        has_reward = any(entry.table == "r" for entry in self.entries)
        is_sampled = REWARD in self.letters or (has_reward and step <= set(self.letters))
        return {*self.letters, *step, REWARD} if is_sampled else set(self.letters)

    def _has(self, table: str, letters: int) -> bool:
        return any((e.table, len(e.parts)) == (table, letters) for e in self.entries)

    @cached_property
    def _draws(self) -> list[tuple[Tables, Letters]]:
        every = _tables(self._has("pi", 1), self._has("r", 1))
        names = self._given - {REWARD}
        return [(tables, {name: tables.pick(name) for name in names}) for tables in every]

    @cached_property
    def _values(self) -> list[Fraction]:
        return [tables.value(self.right, letters) for tables, letters in self._draws]

    def equals(self, term: Term) -> bool:
        """Whether the term has the right-hand side's value, exactly, on every draw."""
        try:
            with limit(Budget(_UNITS)):
                values = self._values
            with limit(Budget(_UNITS)):
                pairs = zip(self._draws, values, strict=True)
                return all(tables.value(term, at) == value for (tables, at), value in pairs)
        except ZeroDivisionError:
            raise Unreadable("That divides by zero.") from None
        except TooMuchWork:
            raise Unreadable("That has too many sums within sums. Write it more simply.") from None

    def is_met_by(self, term: Term) -> bool:
        """Whether the term has a meaning here, and equals the right-hand side."""
        with suppress(Unreadable):
            self._check(term)
            return self.equals(term)
        return False

    def answer_in(self, text: str) -> Term:
        """The right-hand side of a typed answer. Raises `Unreadable` if it has no meaning here."""
        left, _, right = read_sides(text)
        if not isinstance(left, str):
            if not self._is_subject(left) and self._is_subject(right):
                left, right = right, left
            if not self._is_subject(left):
                raise Misplaced("That is not the left-hand side that is asked for.", left.span)
            right = renamed(right, self._renaming(left))
        self._check(right)
        return right

    def _is_subject(self, term: Term) -> bool:
        """Whether the term is the key's left-hand side, in these or other letters."""
        if isinstance(self.left, str) or not isinstance(term, Entry):
            return False
        names = {part.name for part in term.parts if isinstance(part, Letter)}
        return term.table == self.left.table and len(names) == len(self.left.parts)

    def _renaming(self, left: Term) -> dict[str, str]:
        """The exchange of letters that turns this left-hand side into the key's."""
        assert not isinstance(self.left, str)
        pairs = zip(free_letters(left), free_letters(self.left), strict=False)
        names = {theirs.name: ours.name for theirs, ours in pairs}
        displaced = [name for name in names.values() if name not in names]
        spare = [name for name in names if name not in names.values()]
        return names | dict(zip(displaced, spare, strict=False))

    def _check(self, term: Term) -> None:
        """Raise `Misplaced` at the first table or letter that the key gives no meaning to."""
        for each in walk(term):
            if isinstance(each, Entry):
                self._check_entry(each)
            elif isinstance(each, Greek) and each.name != "gamma" and each not in walk(self.right):
                raise Misplaced(f"This equation has no {each.name} in it.", each.span)
        for letter in free_letters(term):
            if letter.name == REWARD and REWARD not in self._given:
                raise Misplaced("Say which reward: r(s,a) or r(s,a,s').", letter.span)
            if letter.name not in self._given:
                raise self._unbound(letter, term)

    def _unbound(self, letter: Letter, whole: Term) -> Misplaced:
        """The error for a letter that is not given, and is under no sum or max."""
        name, overs = letter.name, [each for each in walk(whole) if isinstance(each, Over)]
        if self.is_update and name == "a'" and self._has("q", 2) and not overs:
            return SampledAction(
                "On its own, the marked a′ is the action really taken next: that is SARSA's "
                "target. Which next actions does this one look at?",
                letter.span,
            )
        cause = "It is not given, and no sum or max runs over it."
        if over := next((each for each in overs if each.letter == name), None):
            cause = f"A {over.kind} reaches over one product, so bracket all that it is for."
        return Misplaced(f"Nothing says which {name} that is. {cause}", letter.span)

    def _check_entry(self, entry: Entry) -> None:
        alike = [each for each in self.entries if each.table == entry.table]
        names = [part.name if isinstance(part, Letter) else "" for part in entry.parts]
        marks, problem = {each.mark for each in alike if each.mark}, ""
        if not (alike or (entry.table == "r" and Letter(REWARD) in walk(self.right))):
            problem = f"Write it without {entry.written or entry.table}."
        elif len(entry.parts) == 1 and entry.table == "r" and not self._has("r", 1):
            problem = "The reward here depends on the action too: r(s,a) or r(s,a,s')."
        elif len(entry.parts) == 1 and entry.table == "pi" and not self._has("pi", 1):
            problem = "The policy here may pick at random, so write its chances: pi(a|s)."
        elif [name == REWARD for name in names] != [n == 3 for n in range(len(names))]:
            problem = "The letter r is for a reward, and has its place in p(s',r|s,a)."
        elif len(names) == 4 and REWARD in self._given:
            problem = "The reward r has been seen here, so it has no chance."
        elif entry.mark and marks and entry.mark not in marks:
            problem = f"That is another version of {entry.written} than this equation reads."
        if problem:
            raise Misplaced(problem, entry.span)


@lru_cache(maxsize=64)  # a page has the same formula under every draw of its lesson
def _read_key(text: str) -> tuple[GeneralEquation, int]:
    """The key with this text, and the units of work that it takes to read and try."""
    with only(budget := Budget()):
        left, sign, right = read_sides(text)
        is_entry = isinstance(left, Entry) and all(isinstance(p, Letter) for p in left.parts)
        if not left or not (isinstance(left, str) or (isinstance(left, Entry) and is_entry)):
            raise TutorError("begin with what is defined and =, as in v(s) = max_a q(s,a).")
        key = GeneralEquation(left, sign, right)
        key._check(right)
        key.equals(right)
    return key, DEFAULT_UNITS - budget.left
