"""Reads a wrong calculation, and decides what can truthfully be said about it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Node, Power, Product, Quantity, Quotient, Sum, TextSpan
from tui_mdp.expr.values import is_number, shorten
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.brackets import misplaced_factor, missing_brackets
from tui_mdp.tutor.diagnosis.carried import carried_mistakes
from tui_mdp.tutor.diagnosis.causes import (
    Cause,
    gives,
    other_answers,
)
from tui_mdp.tutor.diagnosis.comparing import closest
from tui_mdp.tutor.diagnosis.differences import Comparison, Kind
from tui_mdp.tutor.diagnosis.finding import Finding, as_far_as_possible
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import wrong_value
from tui_mdp.tutor.diagnosis.pieces import (
    Piece,
    is_same,
    named_parts,
    spans_of,
    typed_piece,
)
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.repairs import (
    repaired,
    surplus,
    twice_repaired,
    undiscounted,
    unswapped,
    wrong_operation,
)
from tui_mdp.tutor.diagnosis.reversals import reversal
from tui_mdp.tutor.diagnosis.shapes import same_shape
from tui_mdp.tutor.diagnosis.terms import size_of
from tui_mdp.tutor.diagnosis.unmatched import can_be_told, unmatched
from tui_mdp.tutor.diagnosis.wording import Wording
from tui_mdp.tutor.topics.mistakes import WRONG_DIRECTION
from tui_mdp.tutor.topics.topic import WrongMethod
from tui_mdp.work import spend

_MOST_OTHERS = 10  # other questions that a calculation with several errors is compared with
_UNITS_FOR_OTHERS = 6_000
_UNITS_FOR_TWO = 4_000
_TELLING_NUMBERS = 2  # that another question has and this one lacks, to show that it was meant
_RESHAPING = (Kind.EXTRA_FACTOR, Kind.MISSING_TERM)
_NEEDED = {Sum: "added", Product: "multiplied", Quotient: "divided, the first by the second"}


@immutable(eq=False)
class Working:
    """A typed calculation, held against the right one."""

    text: str  # all that was typed
    tree: Node
    reference: Reference

    @cached_property
    def _typed(self) -> Piece:
        leaves = (leaf for form in self.reference.forms for leaf in form.leaves)
        return typed_piece(self.tree, list(leaves))

    @cached_property
    def comparison(self) -> Comparison:
        """How it differs from the form of the key that it is most like."""
        found = closest(self._typed, self.reference.forms)
        if self._takes_the_answer_as_known(found) and len(self.reference.forms) > 1:
            solved = closest(self._typed, self.reference.forms[1:])
            if solved.is_convincing and len(solved.errors) == 1 and solved.is_narrow:
                found = solved
        typed, usual = self._typed, self.reference.forms[0]
        wrong = [each.typed[0].piece for each in found.differences if each.kind is Kind.NUMBER]
        if not (found.is_convincing and found.is_narrow and len(found.errors) <= 1):
            only_weights = found.is_convincing and not found.is_vague
            is_plain = only_weights and found.is_complete and found.is_in_place
            mended = None if is_plain else repaired(typed, usual)
            mended = mended or unswapped(typed, usual, only_weights)
            if not (mended or found.is_convincing):
                mended = surplus(typed, usual) or undiscounted(typed, usual)
            return mended or self._with_two_errors(found) or found
        is_swap = any(error.is_swap for error in found.errors)
        if found.is_vague or (is_swap and not all(piece.is_share for piece in wrong)):
            return unswapped(typed, usual, only_weights=not found.is_vague) or found
        if is_swap and any(mine in wrong for mine, _ in found.agreeing):  # right for other terms
            return unswapped(typed, usual, only_weights=False) or found
        return found

    def _with_two_errors(self, found: Comparison) -> Comparison | None:
        """A plainer account than the one that was found, of a calculation with two errors."""
        typed, forms = self._typed, self.reference.forms
        with as_far_as_possible(_UNITS_FOR_TWO):
            if not (found.is_convincing and found.is_complete):
                found = same_shape(typed, forms) or twice_repaired(typed, forms[0]) or found
            elif any(each.kind in _RESHAPING for each in found.differences):
                found = same_shape(typed, forms) or found
            return reversal(typed, forms, found) or found
        return None

    def _takes_the_answer_as_known(self, found: Comparison) -> bool:
        """Whether the comparison has the learner using the very value that is asked for."""
        agreeing = (key for _, key in found.agreeing if not key.parts)
        return bool(found.differences) and any(map(self.reference.reads_the_answer, agreeing))

    @property
    def has_one_error(self) -> bool:
        """Whether it is the right calculation but for one thing."""
        return self.comparison.is_convincing and len(self.comparison.errors) == 1

    @property
    def _has_one_plain_error(self) -> bool:
        return self.has_one_error and self.comparison.is_narrow and not self.comparison.is_vague

    def misbracketed(self) -> Finding | None:
        """The bracket that is missing or misplaced, unless a plainer error tells the same."""
        if self._has_one_plain_error:
            return None
        facts = self.text, self._typed, self.reference.forms[0]
        return missing_brackets(*facts) or misplaced_factor(*facts)

    @property
    def takes_a_mean(self) -> bool:
        """Whether it divides some sum by the number of its terms."""
        pieces = self._typed.everything
        divisors = {each.parts[1].value for each in pieces if isinstance(each.node, Quotient)}
        return any(isinstance(each.node, Sum) and len(each.parts) in divisors for each in pieces)

    def bears_out(self, method: WrongMethod[Any]) -> bool:
        """Whether its wrong numbers for sub-results could have come of this method."""
        for wrong in (each for each in self.comparison.differences if each.kind is Kind.NUMBER):
            node = wrong.wanted[0].piece.node
            source = node.source if isinstance(node, Quantity) else None
            if source and method.mistake is WRONG_DIRECTION and wrong.typed[0].piece.is_data:
                return False  # the number may simply have been copied from the wrong place
            if isinstance(source, Result):
                value = wrong_value(method, Key.of(source))
                if not (is_number(value) and gives(abs(float(value)), size_of(wrong.typed), 2)):
                    return False
        return True

    def ambiguous_number(self) -> Finding | None:
        """Its one error, if that is a number which could have been copied from several places."""
        first = self.comparison.differences[0] if self.has_one_error else None
        if not first or first.kind is not Kind.NUMBER:
            return None
        number, role = first.typed[0].piece, first.wanted[0].piece.role
        return self.errors() if self.reference.is_ambiguous(number, role) else None

    def is_form_of(self, forms: Sequence[Piece]) -> bool:
        """Whether it is one of these calculations, rounding apart."""
        return self.has_only_data_of(forms) and not closest(self._typed, forms).differences

    def has_only_data_of(self, forms: Sequence[Piece]) -> bool:
        """Whether these calculations use each of the problem's numbers that it does."""
        theirs = [piece.value for form in forms for piece in form.everything if piece.value]
        theirs += [1 / value for value in theirs]  # a divisor may be typed as a factor
        fractions = [piece for piece in self._typed.everything if piece.is_fraction]
        digits = {part for fraction in fractions for part in fraction.parts}
        data = (leaf for leaf in named_parts(self._typed) if leaf.is_data and leaf not in digits)
        return all(any(map(leaf.stands_for, theirs)) for leaf in data)

    def too_rounded(self) -> list[TextSpan]:
        """The rounded numbers, if they are all that is wrong."""
        numbers = [leaf for piece in self.comparison.rounded for leaf in piece.leaves]
        rounded = [number for number in numbers if number.last_place]
        return [] if self.comparison.differences else spans_of(rounded)

    def errors(self, after: Line = ()) -> Finding | None:
        """Its errors, if enough of it is right to be sure of them. They follow any other words."""
        if can_be_told(self._typed, self.comparison) and self.comparison.is_convincing:
            return self._told(after)
        return None

    def _told(self, after: Line = ()) -> Finding:
        wording = Wording(self.text, self._typed, self.comparison, self.reference)
        if self._is_negated:
            said = "The marked terms have the wrong signs. Which is taken from which?"
            return Finding(line(said), wording.marked())
        opening = after or wording.summary()
        return Finding(line(opening, " " if opening else "", wording.details()), wording.marked())

    @property
    def _is_negated(self) -> bool:
        """Whether it is the right calculation with the sign of each of its terms reversed."""
        kinds = [difference.kind for difference in self.comparison.differences]
        is_opposite = self._typed.value * self.reference.value < 0
        has_its_size = gives(-self.reference.value, self._typed.value, 2)
        return len(kinds) > 1 and set(kinds) == {Kind.SIGN} and is_opposite and has_its_size

    def after_naming(self, named: Line, is_sure: bool = True) -> Finding:
        """The words that name its mistake, and then its error if it has just one.

        A factor that is missing or extra says more than a choice of mistakes does.
        """
        kinds = {each.kind for each in self.comparison.differences}
        if not is_sure and kinds <= {Kind.MISSING_FACTOR, Kind.EXTRA_FACTOR}:
            named = () if self.has_one_error else named
        return (self.errors(after=named) if self.has_one_error else None) or Finding(named)

    def finding(self, places: int) -> Finding | None:
        """What it rightly works out instead, or what is wrong in it, or both if that is short."""
        if not (other := self.other_answer(places)):
            found = self._misjoined() or self._carried_mistake() or self._nearly_another_answer()
            return found or self.errors()
        if not self.has_one_error or (other.is_part and len(self.comparison.differences) > 1):
            return Finding(other.words())
        kind = self.comparison.differences[0].kind
        if other.is_part or kind in (Kind.SIGN, Kind.POWER) or self.reference.is_of_counts:
            return self.errors()
        is_within = kind is Kind.MISSING_FACTOR and self._told().marked
        if kind is Kind.MISSING_TERM or is_within:  # the other's terms only look like this one's
            return Finding(other.words())
        return self.errors(after=other.words())

    def _misjoined(self) -> Finding | None:
        """The two pieces that are joined by the wrong operation, if that is all that is wrong."""
        in_each = (wrong_operation(self._typed, form) for form in self.reference.forms)
        if self._has_one_plain_error or not (found := next(filter(None, in_each), None)):
            return None
        one, other, kind = found
        spans = spans_of([one, other])
        first, second = (Span(shorten(self.text[a:b], 30), "strong") for a, b in spans)
        said = "The numbers are right, but one operation is not. "
        if kind is Power:
            return Finding(
                line(said, "Raise the marked ", first, " to the power ", second, "."), spans
            )
        return Finding(
            line(said, "The marked ", first, " and ", second, f" are to be {_NEEDED[kind]}."), spans
        )

    def _carried_mistake(self) -> Finding | None:
        """The mistake in working out its sub-results that gives exactly its value, if any."""
        causes = carried_mistakes(self.reference)
        cause = next((each for each in causes if is_same(each.value, self._typed.value)), None)
        return self.after_naming(cause.words()) if cause else None

    def _nearly_another_answer(self) -> Finding | None:
        """The other question that it answers but for one error, if it has that one's numbers."""
        own = [piece.value for form in self.reference.forms for piece in form.everything]
        foreign = [leaf for leaf in self._typed.leaves if not any(map(leaf.stands_for, own))]
        if self.has_one_error or len({leaf.value for leaf in foreign}) < _TELLING_NUMBERS:
            return None
        with as_far_as_possible(_UNITS_FOR_OTHERS):
            others = (each for each in other_answers(self.reference) if not each.is_part)
            for other in islice(others, _MOST_OTHERS):
                forms = other.forms() if other.forms else []
                theirs = [piece.value for form in forms for piece in form.everything]
                spend(10 * len(theirs))
                shared = {leaf.value for leaf in foreign if any(map(leaf.stands_for, theirs))}
                if len(shared) < _TELLING_NUMBERS:
                    continue
                found = closest(self._typed, forms)
                agreeing = {leaf for mine, _ in found.agreeing for leaf in mine.leaves}
                telling = {leaf.value for leaf in foreign if leaf in agreeing}
                is_near = len(found.errors) == 1 and found.evidence > self.comparison.evidence
                if is_near and found.is_narrow and len(telling) >= _TELLING_NUMBERS:
                    marked = Wording(self.text, self._typed, found, self.reference).marked()
                    lead = "what is marked" if marked else "one thing that is left out"
                    said = line(f"Apart from {lead}, this answers another question. ")
                    return Finding(line(said, other.words()), marked)
        return None

    def other_answer(self, places: int) -> Cause | None:
        """The other question, option or part of which it is the right calculation, if any."""
        others = (each for each in other_answers(self.reference) if self._works_out(each, places))
        return next(others, None)

    def _works_out(self, other: Cause, places: int) -> bool:
        if not (other.forms and gives(other.value, self._typed.value, min(places, 2))):
            return False
        forms = other.forms()
        numbers = [leaf.value for leaf in forms[0].leaves if leaf.value not in (0, 1)]
        shares_a_number = any(any(map(leaf.stands_for, numbers)) for leaf in self._typed.leaves)
        return bool(forms[0].parts) and shares_a_number and self.is_form_of(forms)

    def has_rounded_numbers(self) -> bool:
        """Whether it holds a number that looks like a rounded result from somewhere else."""
        return any(0 < leaf.last_place <= 0.01 for leaf in self._typed.leaves)

    def last_resort(self) -> Finding:
        """What can still be said when little of it is right: its errors, or what it leaves out."""
        if can_be_told(self._typed, self.comparison) and self.comparison.is_plausible:
            return self._told()
        return unmatched(self.text, self._typed, self.reference)
