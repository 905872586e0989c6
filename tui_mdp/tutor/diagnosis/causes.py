"""Finds what could have led to a wrong number, and trusts it only if chance could hardly have."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.content.numbers import places_for
from tui_mdp.course.calls.table import Result
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Extreme, Product, Quantity, Quotient, Role, Sum
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.phrases import describe, series, what_gives, words_for
from tui_mdp.tutor.diagnosis.pieces import Piece, chain_from, decimals_in, named_parts
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.single_errors import SingleError, single_errors
from tui_mdp.tutor.topics.table import topic_of

_MOST_CHANCE = 0.15  # that a number as round as the learner's has so good an explanation


@immutable
class Cause:
    """One way of arriving at a wrong number."""

    value: float
    words: Callable[[], Line]
    forms: Callable[[], Sequence[Piece]] | None = None  # its calculation, if it is a right one
    is_part: bool = False  # whether it is a part of the key's calculation
    is_datum: bool = False  # whether that part is one of the problem's own numbers
    error: SingleError | None = None  # if it is the key's calculation done wrongly
    neighbour: Callable[[], Line] | None = None  # names it, if it is the key of another question

    @property
    def is_common(self) -> bool:
        """Whether learners often go this way."""
        return not self.error or self.error.rarity == 0


def other_answers(reference: Reference) -> Iterator[Cause]:
    """The right answers to other things: another option, a neighbour, or a part of the key."""
    whole = reference.workable
    if whole:
        yield from _other_options(whole)
    yield from _neighbours(reference)
    if whole:
        yield from _parts(whole, are_worked_out=True)
        yield from _parts(whole, are_worked_out=False)
    if whole is not reference.forms[0]:  # an equation has data that its solution does not show
        yield from _parts(reference.forms[0], are_worked_out=False)


def miscalculations(reference: Reference) -> Iterator[Cause]:
    """The key's own calculation with one thing done wrongly, the likeliest first."""
    return map(_from_error, single_errors(reference.workable) if reference.workable else [])


def forms_of(result: Result) -> Sequence[Piece]:
    """The forms of a result's calculation."""
    return Reference.of(Key.of(result)).forms


def gives(wrong: float, number: float, places: int) -> bool:
    """Whether a learner who arrived at `wrong` would type this number."""
    return abs(wrong - number) < 0.999 * 10.0 ** -max(places, 2 if abs(wrong) >= 1 else 0)


def is_beyond_chance(number: float, key: float, likelier: Sequence[float], places: int) -> bool:
    """Whether a match is telling: few numbers as round as this one would find so likely a cause.

    `likelier` holds the values of the causes that come before the one that matches.
    """
    decimals = min(decimals_in(number), max(places, places_for(number)))
    reach = 2 * max(abs(number), abs(key))
    taken = {
        round(value, decimals)
        for value in [number, *likelier]
        if value * number >= 0
        and abs(value) <= reach
        and gives(value, round(value, decimals), places)
    }
    return len(taken) <= max(1, _MOST_CHANCE * reach * 10**decimals)


def either_of(causes: Sequence[Cause]) -> Line:
    """The sentence that names the likeliest two of these miscalculations, which give one value."""
    first, *others = (cause.error for cause in causes if cause.error)
    return _what_gives([first, *(error for error in others if error.rarity <= first.rarity + 1)])


def shared_error(cells: Sequence[tuple[Reference, float, int]]) -> Line:
    """The sentence that names one error which gives each of these numbers, each to its places."""
    first, *others = (
        [
            error.words()
            for error in (single_errors(reference.workable) if reference.workable else [])
            if gives(error.value, number, places)
        ]
        for reference, number, places in cells
    )
    words = next((each for each in first if all(each in other for other in others)), None)
    return line("Each of these is what you get if you ", words, ".") if words else ()


def _what_gives(errors: Sequence[SingleError]) -> Line:
    first, *others = dict.fromkeys(error.words() for error in errors)
    return what_gives([first, *others[:1]])


def _from_error(error: SingleError) -> Cause:
    return Cause(error.value, partial(_what_gives, [error]), error=error)


def _other_options(whole: Piece) -> Iterator[Cause]:
    """The options that lose, where the key is the best of several."""

    def words(option: Piece, kind: str) -> Line:
        better = "higher" if kind == "max" else "lower"
        return line("That is ", describe(option), f". Another option comes out {better}.")

    for piece in chain_from(whole):
        if isinstance(piece.node, Extreme):
            for option in (each for each in piece.parts if each.meaning or each.parts):
                yield Cause(
                    option.value,
                    partial(words, option, piece.node.kind),
                    partial(list, [option]),
                    is_part=True,
                )


def _parts(whole: Piece, are_worked_out: bool) -> Iterator[Cause]:
    """Stopping at a part of the calculation: at one that is worked out, or at one that is given."""

    def words(part: Piece) -> Line:
        said = line("That is ", describe(part), ". It is right so far, but it is only one part.")
        if not part.parts:
            said = line("That is just ", words_for(part), ", which is one part of the calculation.")
        return line(said, _what_remains(top, part))

    *_, top = chain_from(whole)
    waiting = list(top.parts)
    for part in waiting:
        if not isinstance(part.node, Quantity):
            waiting += part.parts
        if part.value and _is_worth_naming(part) and bool(part.parts) == are_worked_out:
            is_datum = part.is_given and part.role is not Role.COUNT and part.value != 1
            yield Cause(part.value, partial(words, part), partial(list, [part]), True, is_datum)


def _what_remains(whole: Piece, part: Piece) -> Line:
    """The sentence that says what the calculation reads besides this part, if that has names."""
    terms = [each for each in whole.parts if each is not part and each.value]
    is_one_of_two = isinstance(whole.node, Sum) and part in whole.parts and len(terms) == 1
    if is_one_of_two and (terms[0].meaning or terms[0].parts):
        return line(" It leaves out ", describe(terms[0]), ".")
    used = {piece.meaning for piece in [part, *named_parts(part)]}
    others = [each for each in named_parts(whole, without=part) if each.meaning not in {"", *used}]
    others = [each for each in others if each.value != whole.value or each.is_given]
    if not others:
        return ()
    return line(" The answer also depends on ", series(list(map(words_for, others)), 2), ".")


def _is_worth_naming(part: Piece) -> bool:
    """Whether someone might stop at this part, and would know it by its words or its formula."""
    if isinstance(part.node, Sum):
        return part.node.typical is None
    return bool(part.meaning) or isinstance(part.node, Product | Quotient | Extreme)


def _neighbours(reference: Reference) -> Iterator[Cause]:
    """Answering a neighbouring question."""

    def words(result: Result, distinction: str) -> Line:
        said = line("That is ", name(result, distinction))
        if distinction:
            return line(said, ", which is not what is asked for here.")
        asked = Span(topic_of(reference.results[0]).label(), "math")
        return line(said, ". This asks for ", asked, ".")

    def name(result: Result, distinction: str) -> Line:
        topic = topic_of(result)
        what = f" {distinction}" if distinction else f", {topic.meaning()}"
        return line(Span(topic.label(), "math"), what)

    for result, distinction in reference.neighbours if reference.is_one_result else ():
        with suppress(TutorError, ArithmeticError):
            if is_number(value := result.value) and value:  # a 0 is a guess
                yield Cause(
                    float(value),
                    partial(words, result, distinction),
                    partial(forms_of, result),
                    neighbour=partial(name, result, distinction),
                )
