"""Says what is wrong with a typed calculation, and which pieces of it to mark."""

from collections.abc import Sequence
from functools import cached_property

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.expr.tree import Negative, Role, Subtotal, TextSpan
from tui_mdp.expr.values import shorten
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Error, Kind
from tui_mdp.tutor.diagnosis.identity import identity_of, row_of
from tui_mdp.tutor.diagnosis.phrases import (
    describe,
    describe_factors,
    missing_terms,
    series,
    words_for,
)
from tui_mdp.tutor.diagnosis.pieces import Piece, has_divided, is_same, spans_of, steps_between
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.terms import Factor, is_payoff_of_an_outcome, size_of

_OPENINGS = {
    Kind.NUMBER: "One number is out",
    Kind.SIGN: "One sign is out",
    Kind.MISSING_TERM: "Something is missing",
    Kind.MISSING_FACTOR: "Something is missing",
}


@immutable
class Wording:
    """The words for one comparison of a typed text with its reference."""

    text: str
    typed: Piece
    comparison: Comparison
    reference: Reference

    def marked(self) -> list[TextSpan]:
        """The stretches of the text that are at fault, in order."""
        differences = (each for error in self.comparison.errors for each in error.differences)
        return spans_of(
            [piece for difference in differences for piece in self._at_fault(difference)]
        )

    def summary(self) -> Line:
        """How much is wrong and, if that is sure, that the rest is right."""
        errors = self.comparison.errors
        if self._replaced_term:
            return line("One term is out; the rest is right.")
        if self._other_row:
            return line("The chances are out; the rest is right.")
        if not self.comparison.is_complete:
            return line("More than one thing is out.") if len(errors) > 1 else ()
        opening = "Two things are out"
        if len(errors) == 1:
            is_single = len(errors[0].differences) == 1
            opening = _OPENINGS.get(errors[0].differences[0].kind, "") if is_single else ""
        return line(f"{opening or 'One thing is out'}; the rest is right.")

    def details(self) -> Line:
        """A sentence or two on each error."""
        sentences = list(map(self._error, self.comparison.errors))
        if self._replaced_term:
            typed, needed = self._replaced_term
            place = line("In place of the marked ", self._quote([typed]))
            sentences = [line(place, " you need ", describe(needed.piece), ".")]
        if self._other_row:
            sentences = [self._other_row]
        if len(sentences) == 2 and sentences[0] == sentences[1]:
            sentences[1] = line("The same goes for the other.")
        first, *others = dict.fromkeys(sentences)
        said = line(first, *(line(" ", other) for other in others))
        wanted = (factor.piece for each in self.comparison.differences for factor in each.wanted)
        places = (piece for piece in wanted if not isinstance(piece.node, Subtotal))
        if any(map(self.reference.reads_the_answer, places)):
            return line(said, " The unknown is then on both sides, so solve for it.")
        return said

    @cached_property
    def _other_row(self) -> Line:
        """The sentences on wrong chances that are another move's, if they are all that is wrong."""
        differences = self.comparison.differences
        are_numbers = all(
            each.kind is Kind.NUMBER and len(each.typed) == len(each.wanted) == 1
            for each in differences
        )
        if not are_numbers or len(self.comparison.errors) < 2:
            return ()
        typed = dict.fromkeys(each.typed[0] for each in differences)
        wanted = [each.wanted[0].piece for each in differences]
        row = row_of([factor.piece for factor in typed], self.reference)
        if not row or any(piece.role is not Role.PROBABILITY for piece in wanted):
            return ()
        said = line("The marked numbers are ", row)
        return line(said, ". There you need ", series(list(map(words_for, wanted))), ".")

    @property
    def _replaced_term(self) -> tuple[Factor, Factor] | None:
        """A typed term and the key's, if all that is wrong is that one stands for the other."""
        differences = self.comparison.differences
        extra = {each.typed[0] for each in differences if each.kind is Kind.EXTRA_TERM}
        missing = {each.wanted[0] for each in differences if each.kind is Kind.MISSING_TERM}
        is_in_one_sum = len({each.holder for each in differences}) == 1
        if len(extra) == len(missing) == 1 and len(self.comparison.errors) == 2 and is_in_one_sum:
            typed, wanted = extra.pop(), missing.pop()
            if typed.piece.value * wanted.piece.value > 0:
                return typed, wanted
        return None

    def _at_fault(self, difference: Difference) -> list[Piece]:
        """The typed pieces to mark. For a missing factor, that is any term which alone lacks it."""
        if difference.kind is not Kind.MISSING_FACTOR:
            return [factor.piece for factor in difference.typed]
        term = difference.typed_term
        return [term.unsigned] if term and term is not self.typed else []

    def _error(self, error: Error) -> Line:
        differences = error.differences
        first = differences[0]
        if error.is_swap:
            return self._swap(first, differences[1])
        if powers := [each for each in differences if each.kind is Kind.POWER]:
            return self._power(powers[0], differences)
        match first.kind:
            case Kind.SIGN:
                return self._sign(first)
            case Kind.MISSING_FACTOR:
                return self._missing_factor(differences)
            case Kind.EXTRA_FACTOR:
                return self._extra_factor(differences)
            case Kind.MISSING_TERM:
                return missing_terms(differences)
            case Kind.EXTRA_TERM:
                return self._extra_term(first.typed[0].piece)
            case Kind.UNWEIGHTED:
                said = line("Multiplying by the marked ", self._quote(first.typed))
                rule = " counts each term in full, but each has its own weight, such as "
                return line(said, rule, describe_factors(first.wanted), ".")
            case Kind.UPSIDE_DOWN:
                verb = "Divide" if first.wanted[0].divides else "Multiply"
                return line(verb, " by the marked ", self._quote(first.typed), " instead.")
            case Kind.REVERSED:
                return line(
                    "The subtraction of the marked ",
                    self._quote(first.typed),
                    " is the wrong way round. Which is taken from which?",
                )
            case Kind.DIRECTION:
                needed = words_for(first.wanted[0].piece)
                return line("You have picked from the wrong end: this takes ", needed, ".")
        return self._number(differences)

    def _number(self, differences: Sequence[Difference]) -> Line:
        first = differences[0]
        quoted, factors = self._quote(first.typed), first.wanted
        if all(factor.divides for factor in first.typed):
            is_average = len({round(size_of(each.wanted), 9) for each in differences}) > 1
            if is_average or not any(factor.divides for factor in factors):
                return self._divided_for_multiplied(differences)
            factors = tuple(Factor(factor.piece, not factor.divides) for factor in factors)
        if shared := self._shared_weight(differences):
            return shared
        wanted = line(describe_factors(factors), self._surprise(factors))
        if not factors[0].piece.meaning and is_same(size_of(factors), abs(self.reference.value)):
            wanted = line("another number")  # it would be the key
        if identity := identity_of(first, self.typed, self.comparison, self.reference):
            return line("The marked ", quoted, " is ", identity, ". There you need ", wanted, ".")
        return line("In place of the marked ", quoted, " you need ", wanted, ".")

    def _shared_weight(self, differences: Sequence[Difference]) -> Line:
        """The sentence on one typed number that multiplies terms which need different ones."""
        first = differences[0]
        sizes = {round(size_of(each.wanted), 9) for each in differences}
        is_also_right = any(
            mine is first.typed[0].piece and mine.stands_for(key.value)
            for mine, key in self.comparison.agreeing
        )
        if len(first.typed) > 1 or not (len(sizes) > 1 or is_also_right):
            return ()
        said = line("The marked ", self._quote(first.typed), " gives several terms the same weight")
        return line(said, ", but each has its own. One needs ", describe_factors(first.wanted), ".")

    def _divided_for_multiplied(self, differences: Sequence[Difference]) -> Line:
        said = line("Dividing by the marked ", self._quote(differences[0].typed))
        weight = describe_factors(differences[0].wanted)
        if len({each.wanted for each in differences}) == 1:
            return line(said, " is out. Multiply instead by ", weight, ".")
        if not differences[0].typed[0].piece.value.is_integer():
            return line(said, " is out.")
        if any(factor.piece.role is Role.COUNT for factor in differences[0].wanted):
            return line(
                said, " takes a plain average, but some terms count more often than others."
            )
        rule = " takes a plain average, but each term has its own weight, such as "
        return line(said, rule, weight, ".")

    def _surprise(self, wanted: Sequence[Factor]) -> str:
        """A remark that what is wanted is 0 or 1, which is easily overlooked."""
        piece = wanted[0].piece
        is_told = len(wanted) == 1 and piece.meaning and piece.value != self.reference.value
        return f" (here {piece.value:.0f})" if is_told and piece.value in (0, 1) else ""

    def _swap(self, first: Difference, second: Difference) -> Line:
        both = line(self._quote(first.typed), " and ", self._quote(second.typed))
        said = line("The marked ", both, " have changed places.")
        if not (named := [each for each in (first, second) if each.wanted[0].piece.meaning]):
            return said
        place = line(" Where you have ", self._quote(named[0].typed), ", you need ")
        return line(said, place, describe_factors(named[0].wanted), ".")

    def _sign(self, difference: Difference) -> Line:
        wanted = difference.wanted[0].piece
        said = line("The marked ", self._quote(difference.typed), " has the wrong sign")
        if not wanted.meaning and not isinstance(wanted.node, Negative):
            return line(said, ".")
        if isinstance(wanted.node, Negative):
            return line(said, ": that term is taken away.")
        if difference.is_signed_as_wanted:
            return line(said, " in the end: another minus turns it round.")
        sign = "negative" if wanted.value < 0 else "positive"
        return line(said, ": ", words_for(wanted), f" is {sign}, and keeps its sign.")

    def _power(self, power: Difference, differences: Sequence[Difference]) -> Line:
        wanted = power.wanted[0].piece
        shifts = {steps_between(each.ratio, abs(wanted.base.value)) for each in differences}
        said = line("The power of ", words_for(wanted.base))
        if len(shifts) > 1:
            said = line(said, " is wrong in the marked terms.")
        else:
            (steps,) = shifts
            place = "each marked term" if len(differences) > 1 else "the marked term"
            said = line(said, f" is {abs(steps)} too {'high' if steps > 0 else 'low'} in {place}.")
        if power.key_term and power.key_term.role in (Role.REWARD, Role.COST):
            return line(
                said, f" It counts how many steps ahead a {power.key_term.role.value} comes."
            )
        return said

    def _missing_factor(self, differences: Sequence[Difference]) -> Line:
        factor = differences[0].wanted[0]
        lacking = [Factor(piece) for each in differences for piece in self._at_fault(each)]
        place = line("the marked ", self._quote(lacking), " ") if lacking else "it all "
        verb = "divide" if factor.divides else "multiply"
        term = differences[0].key_term
        if len(lacking) == 1 and term and is_payoff_of_an_outcome(term, factor):
            said = line("You count ", place, "in full, but it comes with only one outcome. ")
            return line(said, "Multiply it by ", describe(factor.piece), ".")
        elsewhere = [mine for mine, key in self.comparison.agreeing if key is factor.piece]
        if elsewhere and lacking and elsewhere[0].stands_for(factor.piece.value):
            name = line(self._quote([Factor(elsewhere[0])]), self._known_as(factor.piece))
            return line("Your ", name, f" must {verb} ", place, "too. Is a bracket missing?")
        wanted = describe(factor.piece)
        if len({each.wanted[0].piece.node for each in differences}) > 1:
            in_order = sorted(differences, key=lambda each: spans_of(self._at_fault(each)))
            wanted = series([words_for(each.wanted[0].piece) for each in in_order], 2)
            if len(spans_of([each.piece for each in lacking])) > 1:
                return line(f"You still have to {verb} ", place, "by a factor each: ", wanted, ".")
        if factor.divides and has_divided(self.typed):
            return line("Besides your own division, divide ", place, "by ", wanted, ".")
        return line(f"You still have to {verb} ", place, "by ", wanted, ".")

    def _extra_factor(self, differences: Sequence[Difference]) -> Line:
        first = differences[0]
        number = first.typed[0].piece
        places = [key for mine, key in self.comparison.agreeing if mine is number]
        in_place = (key for key in places if key.is_given and number.stands_for(key.value))
        known = next(in_place, None) or self.reference.what_is(number, Role.OTHER)
        name = line(self._quote(first.typed), self._known_as(known))
        verb = "divide" if first.typed[0].divides else "multiply"
        term = first.key_term if places or len(differences) == 1 else None
        if term and term.unsigned.is_named and term not in self.reference.forms:
            is_chance = known and known.role is Role.PROBABILITY and not first.typed[0].divides
            if is_chance and term.role in (Role.REWARD, Role.COST):
                said = line("You count ", words_for(term), " only with the marked ", name)
                return line(said, ", but it is paid whichever outcome follows.")
            return line("The marked ", name, f" should not {verb} ", words_for(term), ".")
        return line("The marked ", name, f" is a factor too many: do not {verb} by it there.")

    def _extra_term(self, term: Piece) -> Line:
        number = term.unsigned
        known = None if number.parts else self.reference.what_is(number, Role.VALUE)
        said = line("The marked ", self._quote([Factor(term)]), self._known_as(known))
        used = {abs(mine.value) for mine, _ in self.comparison.agreeing}
        if all(abs(leaf.value) in used for leaf in term.leaves):
            return line(said, " is a term too many: the sum has fewer like it than you have.")
        return line(said, " is a term too many: it has no place in this sum.")

    def _known_as(self, known: Piece | None) -> Line:
        return line(" (", words_for(known), ")") if known and known.meaning else ()

    def _quote(self, factors: Sequence[Factor]) -> Line:
        """The learner's own typing of these factors."""
        spans = spans_of([factor.piece for factor in factors])
        return series([line(Span(shorten(self.text[a:b], 30), "strong")) for a, b in spans])
