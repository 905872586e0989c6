"""Finds a miscopied number, a swap, an extra factor or a wrong operation, by putting it right."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, islice, pairwise, product
from math import copysign

from tui_mdp.expr.tree import Power, Product, Quotient, Role, Sum
from tui_mdp.expr.tree_value import value_from
from tui_mdp.expr.values import ExpressionError
from tui_mdp.tutor.diagnosis.differences import Comparison, Difference, Kind
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same
from tui_mdp.tutor.diagnosis.terms import Factor
from tui_mdp.work import spend

_MOST_STRANGE = 3  # typed numbers that are not the problem's, each of which is tried
_MOST_SWAPPED = 8  # typed numbers, each pair of which is tried
_MOST_MENDS = 25  # of two numbers at once
_OPERATIONS = (Sum, Product, Quotient, Power)


def repaired(typed: Piece, key: Piece) -> Comparison | None:
    """The one error, if a strange number need only be one of the key's for all to come right."""
    strange = [leaf for leaf in typed.leaves if not leaf.is_data]
    data = [leaf for leaf in key.leaves if leaf.is_given and leaf.role is not Role.COUNT]
    wanted = {abs(leaf.value): leaf for leaf in reversed(data) if abs(leaf.value) not in (0, 1)}
    if len(strange) > _MOST_STRANGE or len(typed.leaves) - len(strange) < 2:
        return None
    # A number that is typed wherever the key has it would only fit here by chance.
    spare = Counter(abs(leaf.value) for leaf in data) - Counter(leaf.value for leaf in typed.leaves)
    wanted = {size: leaf for size, leaf in wanted.items() if size in spare}
    for number in strange:
        for size, leaf in wanted.items():
            others_fit = (_is_piece_of(each, key) for each in strange if each is not number)
            if comes_to(typed, {number: size}, key) and all(others_fit):
                difference = Difference(Kind.NUMBER, (Factor(number),), (Factor(leaf),))
                others = [(each, key) for each in typed.leaves if each is not number]
                return Comparison([difference], others)
    return None


def twice_repaired(typed: Piece, key: Piece) -> Comparison | None:
    """The two errors, if its two strange numbers can be made the key's in just one right way."""
    strange = [leaf for leaf in typed.leaves if not leaf.is_data and leaf.value not in (0, 1)]
    if len(strange) != 2 or sum(1 for leaf in typed.leaves if leaf.is_data) < 3:
        return None
    given = [leaf for leaf in key.leaves if leaf.is_given and leaf.meaning]
    data = {abs(leaf.value): leaf for leaf in reversed(given)}
    choices = [[size for size in data if (0 < size < 1) == each.is_share] for each in strange]
    mends = (dict(zip(strange, sizes, strict=True)) for sizes in product(*choices))
    right = [mend for mend in islice(mends, _MOST_MENDS) if comes_to(typed, mend, key)]
    if len(right) != 1 or 0 in right[0].values():
        return None
    differences = [
        Difference(Kind.NUMBER, (Factor(number),), (Factor(data[size]),))
        for number, size in right[0].items()
    ]
    return Comparison(differences, [(each, key) for each in typed.leaves if each not in strange])


def _is_piece_of(number: Piece, key: Piece) -> bool:
    """Whether a typed number is a piece of the key, 1 minus one, or the product of two."""
    values = {1.0, *(piece.value for piece in key.everything)}
    spend(len(values) ** 2)
    known = {one * other for one in values for other in values}
    known |= {1 - each for each in values if 0 < each < 1}
    return any(map(number.stands_for, known))


def unswapped(typed: Piece, key: Piece, only_weights: bool) -> Comparison | None:
    """The one error, if two numbers need only change places for all to come right.

    Exchanging two weights is the same as exchanging what they weigh, so weights are tried first.
    """
    wanted = [
        each for each in key.everything if each.meaning or each.is_complement or not each.parts
    ]
    numbers = [
        (number, place)
        for number in _numbers_in(typed)
        if number.is_share or not only_weights
        if (place := next((each for each in wanted if _is_copy(number, each)), None))
    ]
    numbers.sort(key=lambda pair: not pair[0].is_share)
    for (one, its_place), (other, other_place) in combinations(numbers[:_MOST_SWAPPED], 2):
        sizes = {one: other_place.value, other: its_place.value}
        are_alike = one.is_share == other.is_share or not (one.is_complement or other.is_complement)
        is_pair = are_alike and one.value != other.value and one not in other.everything
        if is_pair and comes_to(typed, sizes, key):
            differences = [
                Difference(Kind.NUMBER, (Factor(one),), (Factor(other_place),)),
                Difference(Kind.NUMBER, (Factor(other),), (Factor(its_place),)),
            ]
            rest = [(each, key) for each in _numbers_in(typed) if each not in sizes]
            return Comparison(differences, rest)
    return None


def _is_copy(number: Piece, wanted: Piece) -> bool:
    return wanted.value >= 0 and number.stands_for(wanted.value)


def surplus(typed: Piece, key: Piece) -> Comparison | None:
    """The one error, if a calculation in a form of its own is right without one of its factors."""
    products = (piece for piece in typed.everything if isinstance(piece.node, Product))
    for factor in (factor for each in products for factor in each.parts):
        rest = [(each, key) for each in typed.leaves if each not in factor.leaves]
        if len(rest) > 1 and comes_to(typed, {factor: 1}, key):
            return Comparison([Difference(Kind.EXTRA_FACTOR, (Factor(factor),))], rest)
    return None


def undiscounted(typed: Piece, key: Piece) -> Comparison | None:
    """The one error, if a calculation in a form of its own lacks just one step's discount."""
    discount = next((leaf for leaf in key.leaves if leaf.role is Role.DISCOUNT), None)
    if discount and len(typed.leaves) > 2 and is_same(typed.value * discount.value, key.value):
        difference = Difference(Kind.MISSING_FACTOR, (), (Factor(discount),))
        return Comparison([difference], [(each, key) for each in typed.leaves])
    return None


def _numbers_in(typed: Piece) -> list[Piece]:
    """The typed numbers in order. A fraction is one, and 1 − x is one as well as its parts."""
    if typed.is_fraction or not typed.parts:
        return [typed]
    within = [number for part in typed.parts for number in _numbers_in(part)]
    return [*within, typed] if typed.is_complement else within


def wrong_operation(typed: Piece, key: Piece) -> tuple[Piece, Piece, type] | None:
    """Two typed pieces that are joined by the wrong operation, and the kind of node for theirs.

    The key must join the same two numbers, and all must come right once the learner does so too.
    """
    joined = [piece for piece in key.everything if isinstance(piece.node, _OPERATIONS)]
    for piece in (each for each in typed.everything if isinstance(each.node, _OPERATIONS)):
        for first, second in pairwise(piece.parts):
            for wanted in joined:
                is_other = type(wanted.node) is not type(piece.node)
                if is_other and (value := _joined(first, second, wanted)) is not None:
                    changed = {first: value, second: 0 if isinstance(piece.node, Sum) else 1}
                    if comes_to(typed, changed, key):
                        return first, second, type(wanted.node)
    return None


def _joined(first: Piece, second: Piece, wanted: Piece) -> float | None:
    """What the key's operation makes of these two pieces, if it has both and has them alike."""
    values = [_unrounded(first, wanted), _unrounded(second, wanted)]
    places = [
        next((n for n, part in enumerate(wanted.parts) if is_same(part.value, value)), None)
        for value in values
    ]
    is_in_order = isinstance(wanted.node, Sum | Product) or places == [0, 1]
    if None in places or places[0] == places[1] or not is_in_order:
        return None
    return float(value_from(wanted.node, values))


def _unrounded(number: Piece, key: Piece) -> float:
    """The value of a typed piece or, if it is one of the key's rounded, the exact value."""
    exact = (each.value for each in key.everything if number.is_rounding_of(each.value))
    return copysign(next(exact, number.value), number.value)


def comes_to(typed: Piece, changed: Mapping[Piece, float], key: Piece) -> bool:
    """Whether the calculation comes to the key with these of its pieces changed, and unrounded."""
    spend(4 * len(typed.everything))
    sizes = {leaf: _unrounded(leaf, key) for leaf in typed.leaves if leaf.last_place} | {**changed}
    try:
        return is_same(value_with(typed, sizes), key.value)
    except ExpressionError:  # such as a division by zero
        return False


def value_with(piece: Piece, changed: Mapping[Piece, float]) -> float:
    """What the piece comes to with these of its pieces changed."""
    if piece in changed:
        return changed[piece]
    values = [value_with(part, changed) for part in piece.parts]
    if values == [part.value for part in piece.parts]:
        return piece.value
    return float(value_from(piece.node, values))
