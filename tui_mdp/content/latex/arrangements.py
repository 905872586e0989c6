"""What stands beside, over and under what in a displayed formula. A renderer measures it."""

from __future__ import annotations

from collections.abc import Sequence

from tui_mdp.immutable import immutable


@immutable
class Beside:
    """Parts that follow one another from left to right."""

    parts: Sequence[Arrangement]


@immutable
class Limits:
    """A base with a note over it, under it, or both."""

    base: Arrangement
    above: str | None
    below: str | None


@immutable
class Braced:
    """A base with a horizontal brace over it, under it, or both."""

    base: Arrangement
    above: bool
    below: bool


@immutable
class Quotient:
    """A numerator over a denominator."""

    top: Arrangement
    bottom: Arrangement


@immutable
class Fenced:
    """A part between brackets that are as tall as it is."""

    left: str
    inside: Arrangement
    right: str


@immutable
class Array:
    """Rows and columns. The columns take their alignments from `aligns` in turn."""

    cells: Sequence[Sequence[Arrangement]]
    aligns: str
    spaced: bool  # whether the columns stand apart, as a matrix's do


Arrangement = str | Beside | Limits | Braced | Quotient | Fenced | Array
