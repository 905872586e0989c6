"""Tells when a calculation is not like the key's, and says what little can then be said."""

from tui_mdp.content.blocks import Span, line
from tui_mdp.expr.tree import Subtotal
from tui_mdp.tutor.diagnosis.differences import Comparison, Kind
from tui_mdp.tutor.diagnosis.finding import Finding
from tui_mdp.tutor.diagnosis.phrases import series, words_for
from tui_mdp.tutor.diagnosis.pieces import Piece, chain_from, has_divided, named_parts, spans_of
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.work import spend

NO_MATCH = Finding(line("I cannot match this to the calculation that is needed."))
_SMALL_COUNTS = 10  # a whole number below this may rightly count terms or steps


def can_be_told(typed: Piece, found: Comparison) -> bool:
    """Whether the comparison has errors, and does not misread a calculation in a form of its own.

    It does if it overlooks the learner's division, or takes a sub-result's terms for extra ones.
    """
    contrived = [each for each in found.differences if each.is_contrived]
    if not found.errors or any(each.typed[0].piece.parts for each in contrived):
        return False
    missing = (each for each in found.differences if each.kind is Kind.MISSING_FACTOR)
    overlooks = has_divided(typed) and any(each.wanted[0].divides for each in missing)
    has_extra = any(each.kind is Kind.EXTRA_TERM for each in found.differences)
    wanted = (each.wanted[0].piece for each in found.differences if each.kind is Kind.NUMBER)
    is_spelt_out = has_extra and any(isinstance(piece.node, Subtotal) for piece in wanted)
    return len(found.errors) == 1 or not (overlooks or contrived or is_spelt_out)


def unmatched(text: str, typed: Piece, reference: Reference) -> Finding:
    """The finding that there is no match, with any strange number or what is left out."""
    *_, top = chain_from(reference.workable or reference.forms[0])
    said = NO_MATCH.words
    if strange := _strange_numbers(typed, reference):
        may_be_a_count = strange[0].value.is_integer() and strange[0].value < _SMALL_COUNTS
        is_alone = len({number.value for number in strange}) == 1
        if may_be_a_count or not is_alone or len(typed.leaves) < 3:
            return Finding(said)
        spans = spans_of(strange)
        quoted = Span(text[spans[0].start : spans[0].end], "strong")
        return Finding(line(said, " That has no number like the marked ", quoted, "."), spans)
    if absent := _absent(typed, top):
        # A number that is not the key's own may stand for what seems to be left out.
        is_sure = all(leaf.is_data or leaf.value in (0, 1) for leaf in typed.leaves)
        if is_sure and top.parts and any(part.meaning for part in absent):
            names = [words_for(part) for part in absent if part.meaning]
            said = line(said, " It seems to leave out ", series(names, 2), ".")
    elif top.parts:
        said = line("You have the numbers that are needed, but not combined in the right way.")
    return Finding(said)


def _strange_numbers(typed: Piece, reference: Reference) -> list[Piece]:
    """The typed numbers that are no piece of the key, nor a product or a ratio of two."""
    values = {1.0, *(each.value for form in reference.forms for each in form.everything)}
    spend(len(values) ** 2)
    known = {n for a in values for b in values if b for n in (a * b, a / b)}
    numbers = (leaf for leaf in typed.leaves if leaf.value and leaf.node.span)
    return [number for number in numbers if not any(map(number.stands_for, known))]


def _absent(typed: Piece, top: Piece) -> list[Piece]:
    """The quantities of the key that are not typed, by themselves or within some result."""
    mine = typed.everything
    found = [each for each in top.everything if any(t.stands_for(each.value) for t in mine)]
    covered = {piece for each in found if each is not top for piece in each.everything}
    return [part for part in named_parts(top) if covered.isdisjoint(part.everything)]
