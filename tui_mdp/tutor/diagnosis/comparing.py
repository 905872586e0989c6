"""Compares a typed calculation with the key's, whichever sub-results it gives as one number.

A sub-result may be typed as a number or spelt out. The likeliest choice for each is tried first,
and then each is changed in turn, keeping whatever makes the two calculations more alike.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from tui_mdp.expr.tree import Extreme, Function, Negative, Power, Product, Quantity, Quotient, Sum
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.pairing import Pairing
from tui_mdp.tutor.diagnosis.pieces import Piece, chain_from
from tui_mdp.tutor.diagnosis.terms import Factor, Term, multiplied_out
from tui_mdp.work import Budget, TooMuchWork, limit

_UNITS = 11_000  # for one search, which then gives the best that it has found
_ONE_PLAIN_ERROR = 1.0  # a comparison that costs no more than this is not worth improving
_COST_OF_ANOTHER_FORM = 0.1
_MOST_CHANGES = 8
_WORTH_OF_EVIDENCE = 0.03  # in cost, for each typed number that a comparison accounts for


def closest(typed: Piece, forms: Sequence[Piece]) -> Comparison:
    """The comparison with whichever form of the key the typed calculation is most like."""
    with limit(Budget(_UNITS)):
        best = compare(typed, forms[0])
        handicap = _COST_OF_ANOTHER_FORM  # until the usual form has been beaten
        with suppress(TooMuchWork):
            for form in forms[1:]:
                if best.differences and _rank(found := compare(typed, form), handicap) < _rank(
                    best
                ):
                    best, handicap = found, 0
    return best


def compare(typed: Piece, key: Piece) -> Comparison:
    """The simplest account of how the typed calculation differs from this form of the key's."""
    choices = list(_choices(key))
    whole = {piece for piece in choices if _seems_whole(piece, typed, key)}
    best = _compare_keeping(typed, key, whole)
    for piece in _visible(key, whole, choices)[:_MOST_CHANGES]:
        if best.cost <= _ONE_PLAIN_ERROR and best.is_convincing and not best.doubts:
            break
        is_given_as_one = piece in whole and isinstance(piece.node, Quantity | Extreme)
        if is_given_as_one and _unexplained(typed, best) < 2:
            continue  # one number cannot be its calculation spelt out
        try:
            found = _compare_keeping(typed, key, whole ^ {piece})
        except TooMuchWork:
            break
        if _rank(found) < _rank(best):
            best, whole = found, whole ^ {piece}
    return best


def _rank(found: Comparison, handicap: float = 0) -> tuple[bool, bool, float]:
    """What orders comparisons, the most believable first."""
    cost = found.cost + found.doubts + handicap - _WORTH_OF_EVIDENCE * found.evidence
    return bool(found.differences), not found.is_convincing, round(cost, 6)


def _unexplained(typed: Piece, found: Comparison) -> int:
    """How many typed numbers agree with nothing in the key."""
    return len(set(typed.leaves).difference(*(mine.leaves for mine, _ in found.agreeing)))


def _choices(key: Piece) -> Iterator[Piece]:
    """The pieces that may be typed as one number: named ones, maxima, and sums in brackets."""
    for piece in key.everything:
        if piece.parts and (piece.is_named or isinstance(piece.node, Extreme)):
            yield piece
        yield from _bracketed_sums(piece)


def _bracketed_sums(piece: Piece) -> list[Piece]:
    if not isinstance(piece.node, Product | Quotient | Negative):
        return []
    return [part for part in piece.parts if isinstance(part.node, Sum)]


def _visible(key: Piece, whole: Collection[Piece], choices: Collection[Piece]) -> list[Piece]:
    """The choices that make a difference, since they do not lie within a piece kept whole."""
    shown = dict.fromkeys(piece for term in multiplied_out(key, whole) for piece in term.within)
    return [piece for piece in shown if piece in choices and piece is not key]


def _seems_whole(piece: Piece, typed: Piece, key: Piece) -> bool:
    """Whether the learner seems to have this piece of the key as a single factor."""
    has_extreme = any(isinstance(each.node, Extreme) for each in typed.everything)
    if has_extreme and isinstance(piece.core.node, Extreme):
        return True
    if piece in chain_from(key):
        return False
    if piece.is_complement or any(leaf.stands_for(piece.value) for leaf in typed.leaves):
        return True
    if not isinstance(piece.node, Quantity | Extreme):
        return False
    inner = [leaf.value for leaf in piece.leaves if leaf.value]
    outer = Counter(abs(leaf.value) for leaf in _leaves_outside(key, piece))
    left_over = Counter(abs(leaf.value) for leaf in typed.leaves) - outer
    return left_over.total() < 2 or not any(abs(value) in left_over for value in inner)


def _leaves_outside(key: Piece, piece: Piece) -> Iterator[Piece]:
    """The key's numbers, other than those within this piece or within other sub-results."""
    if key is not piece:
        if isinstance(key.node, Quantity) and piece not in key.everything:
            yield key
        else:
            for part in [key.winner] if isinstance(key.node, Extreme) else key.parts:
                yield from _leaves_outside(part, piece)


def _compare_keeping(typed: Piece, key: Piece, whole: Collection[Piece]) -> Comparison:
    """The comparison in which these pieces of the key are single factors."""
    terms = multiplied_out(key, whole)
    found = [
        Pairing(multiplied_out(typed, kept), terms, _compare_inside).comparison()
        for kept in _typed_choices(typed, terms)
    ]
    return min(found, key=_rank)


def _typed_choices(typed: Piece, key: Sequence[Term]) -> list[set[Piece]]:
    """The sets of typed pieces to try as single factors, such as 3/4 or a sum that the key has."""
    factors = [factor for term in key for factor in term.factors]
    sums = [part for piece in typed.everything for part in _bracketed_sums(piece)]
    always = {piece for piece in typed.everything if isinstance(piece.node, Extreme)}
    always |= {piece for piece in sums if piece.is_complement}
    if not any(factor.divides and not factor.piece.parts for factor in factors):
        always |= {piece for piece in typed.everything if piece.is_fraction}
    known = {piece for piece in sums if any(piece.stands_for(f.piece.value) for f in factors)}
    return [always | known, always] if known - always else [always]


def _compare_inside(typed: Piece, named: Piece) -> Comparison | None:
    """The comparison of two factors that are the same operation, if that is convincing."""
    key = named.core
    match typed.node, key.node:
        case Sum(), Sum():
            found = compare(typed, key)
            is_plain = found.is_convincing and found.is_narrow and found.is_complete
            return found if found.agreeing and (len(found.errors) <= 1 or is_plain) else None
        case Extreme(kind), Extreme(wanted_kind):
            found = _compare_options(typed, key)
            if kind != wanted_kind:
                found.differences.append(
                    Difference(Kind.DIRECTION, (Factor(typed),), (Factor(key),))
                )
            return found
        case Power(), Power() if not typed.parts[0].stands_for(key.parts[0].value):
            found = Comparison()
            for mine, wanted in zip(typed.parts, key.parts, strict=True):
                found.include(_compare_arguments(mine, wanted))
            return found
        case Function(name), Function(wanted_name) if name == wanted_name:
            return _compare_arguments(typed.parts[0], key.parts[0])
    return None


def _compare_arguments(typed: Piece, key: Piece) -> Comparison:
    """The comparison of two pieces that stand in the same place, however unlike they are."""
    found = compare(typed, key)
    if found.is_convincing:
        return found
    return Comparison([Difference(Kind.NUMBER, (Factor(typed),), (Factor(key),))])


def _compare_options(typed: Piece, key: Piece) -> Comparison:
    """The comparison of two lists of options, each typed one with the one that it is most like."""
    found, mine, wanted = Comparison(), list(typed.parts), list(key.parts)
    for option in list(mine):
        if same := [each for each in wanted if option.stands_for(each.value)]:
            found.include(_compare_arguments(option, same[0]))
            mine.remove(option)
            wanted.remove(same[0])
    for option in mine:
        if not wanted:
            found.differences.append(Difference(Kind.EXTRA_TERM, (Factor(option),)))
            continue
        each_way = [(_compare_arguments(option, each), each) for each in wanted]
        best, partner = min(each_way, key=lambda pair: _rank(pair[0]))
        found.include(best)
        wanted.remove(partner)
    if key.winner in wanted:
        found.differences.append(Difference(Kind.MISSING_TERM, (), (Factor(key.winner),)))
    return found
