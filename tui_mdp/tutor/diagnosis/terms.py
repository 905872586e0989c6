"""Multiplies a calculation out, so that its order and its brackets no longer matter."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tui_mdp.expr.tree import Extreme, Negative, Product, Quotient, Role, Sum
from tui_mdp.tutor.diagnosis.pieces import Piece
from tui_mdp.work import spend


class Factor(NamedTuple):
    """A piece that a term is multiplied or divided by."""

    piece: Piece
    divides: bool = False

    @property
    def size(self) -> float:
        """What it multiplies the term by, without its sign."""
        return 1 / abs(self.piece.value) if self.divides else abs(self.piece.value)


@dataclass(eq=False, slots=True)
class Term:
    """A product of factors, which is added to the other terms."""

    value: float
    factors: tuple[Factor, ...]
    within: tuple[Piece, ...]  # every piece that it has a share in, each before its own parts


def size_of(factors: Sequence[Factor]) -> float:
    """The product of the factors, without its sign."""
    return math.prod(factor.size for factor in factors)


def multiplied_out(piece: Piece, whole: Collection[Piece]) -> list[Term]:
    """The terms of the piece. Those pieces that are to be kept `whole` are single factors."""
    if not piece.parts or piece in whole:
        return [_single(piece)]
    if piece.is_named:
        terms = multiplied_out(piece.parts[0], whole)
    elif isinstance(piece.node, Extreme):
        terms = multiplied_out(piece.winner, whole)
    elif isinstance(piece.node, Sum):
        terms = [term for part in piece.parts for term in multiplied_out(part, whole)]
    elif isinstance(piece.node, Negative):
        terms = multiplied_out(piece.parts[0], whole)
        terms = [Term(-term.value, term.factors, term.within) for term in terms]
    elif isinstance(piece.node, Product):
        terms = [Term(1, (), ())]
        for part in piece.parts:
            terms = _times(terms, multiplied_out(part, whole))
    elif isinstance(piece.node, Quotient):
        terms = _times(multiplied_out(piece.parts[0], whole), [_one_over(piece.parts[1], whole)])
    else:
        return [_single(piece)]
    return [Term(term.value, term.factors, (piece, *term.within)) for term in terms]


def extent(term: Term, among: Collection[Term], terms: Sequence[Term]) -> Piece:
    """The largest piece that holds this term, and no term that counts but those it is `among`."""
    spend(len(terms) * (1 + len(term.within) // 4))
    others = {piece for each in terms if each.value and each not in among for piece in each.within}
    return next((piece for piece in term.within if piece not in others), term.within[-1])


def minus_before(number: Piece, term: Term) -> Piece | None:
    """The number with its minus sign, if it has one of its own in this term."""
    return next(
        (each for each in term.within if each is not number and each.unsigned is number), None
    )


def is_payoff_of_an_outcome(term: Piece, chance: Factor) -> bool:
    """Whether the key's term is a reward or a cost, and the factor is a chance that weighs it."""
    roles = {leaf.role for leaf in term.leaves} - {Role.PROBABILITY}
    is_chance = chance.piece.role is Role.PROBABILITY and not chance.divides
    return is_chance and roles in ({Role.REWARD}, {Role.COST})


def _single(piece: Piece) -> Term:
    return Term(piece.value, (Factor(piece),), (piece,))


def _times(left: Sequence[Term], right: Sequence[Term]) -> list[Term]:
    spend(6 * len(left) * len(right))
    return [
        Term(one.value * other.value, one.factors + other.factors, one.within + other.within)
        for one in left
        for other in right
    ]


def _one_over(piece: Piece, whole: Collection[Piece]) -> Term:
    """The reciprocal of a divisor: of each of its factors, or of it all if it is a sum."""
    terms = multiplied_out(piece, whole)
    term = terms[0] if len(terms) == 1 else _single(piece)
    factors = tuple(Factor(factor.piece, not factor.divides) for factor in term.factors)
    return Term(1 / term.value, factors, term.within)
