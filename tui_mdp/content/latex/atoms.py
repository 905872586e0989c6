"""Atoms, the units of a formula, and the spacing between them."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tui_mdp.content.latex.arrangements import Arrangement, Beside


class Kind(Enum):
    """The part that an atom plays in a formula, which decides the space round it."""

    ORDINARY = auto()
    LOOSE = auto()  # ends in a script such as ^π, which must not run into the next letter
    FRACTION = auto()
    FUNCTION = auto()
    LARGE = auto()  # takes limits: Σ, max
    BINARY = auto()
    RELATION = auto()
    TIGHT = auto()  # · and /, and a sign in front of a number
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    SPACE = auto()


class Atom(NamedTuple):
    """A symbol or a group in a formula: as text on one row, and perhaps arranged on several."""

    text: str  # on one row
    kind: Kind = Kind.ORDINARY
    tall: Arrangement | None = None  # on several rows, if that is clearer
    scripted: bool = False

    @property
    def arrangement(self) -> Arrangement:
        """The atom as it stands in a displayed formula."""
        return self.tall or self.text


Formula = Sequence[Atom]

_OPERATORS = (Kind.FUNCTION, Kind.LARGE)
_ENDS = (Kind.ORDINARY, Kind.LOOSE, Kind.FRACTION, Kind.CLOSE)
_STARTS = (Kind.ORDINARY, Kind.LOOSE, Kind.FRACTION, Kind.OPEN, *_OPERATORS)
_INFIX = (Kind.BINARY, Kind.RELATION)


def flat(formula: Formula) -> str:
    """The formula as text on one row."""
    return "".join(atom.text for atom in _spaced(formula))


def compact(formula: Formula) -> str:
    """The formula on one row with no space round its signs, as in a subscript."""
    return flat([Atom(atom.text, Kind.TIGHT) if atom.kind in _INFIX else atom for atom in formula])


def stacked(formula: Formula) -> Arrangement:
    """The formula arranged with its fractions, limits and arrays on several rows."""
    return Beside([atom.arrangement for atom in _spaced(formula)])


def joined(formula: Formula) -> Atom:
    """The formula as one atom."""
    if len(formula) == 1:
        return formula[0]
    return Atom(flat(formula), tall=stacked(formula) if is_tall(formula) else None)


def is_tall(formula: Formula) -> bool:
    """Whether any atom of the formula takes several rows when it is displayed."""
    return any(atom.tall for atom in formula)


def _spaced(formula: Formula) -> list[Atom]:
    """The formula's atoms, with the right space between each and the next."""
    atoms: list[Atom] = []
    typed = ""  # the author's own space since the last atom
    for atom in formula:
        if atom.kind is Kind.SPACE:
            typed = max(typed, atom.text, key=len)
            continue
        if atoms:
            placed = _placed(atom, atoms[-1])
            atoms += [_between(atoms[-1], placed, typed), placed]
        else:
            atoms.append(_placed(atom, Atom("", Kind.OPEN)))
        typed = ""
    return atoms


def _placed(atom: Atom, before: Atom) -> Atom:
    """The atom as it must be read after this one."""
    if before.kind not in _ENDS and atom.kind is Kind.BINARY:
        return atom._replace(kind=Kind.TIGHT)
    if before.kind not in _ENDS and atom.kind is Kind.ORDINARY and atom.text in ("|", "‖"):
        return atom._replace(kind=Kind.OPEN)
    # A computed value is one group, and must read as one: 1/(3/4), not 1/3/4; γ(−2), not γ−2.
    divisor = before.text == "/" and "/" in atom.text[1:]
    operand = before.kind in (*_ENDS, Kind.BINARY, Kind.TIGHT) and before.text[-1:] not in " |"
    if divisor or (operand and atom.kind is Kind.ORDINARY and atom.text.startswith("−")):
        return Atom(f"({atom.text})", tall=atom.tall)
    return atom


def _between(left: Atom, right: Atom, typed: str) -> Atom:
    """The space, or the product's dot, that goes between two atoms."""
    if len(typed) > 1:
        return Atom(typed)
    if left.kind is Kind.FRACTION and right.kind in _STARTS and right.text[:1] not in " |‖":
        return Atom("·", tall=" " if left.tall else None)  # 1/2 x could be 1/(2x)
    if left.text.endswith(" ") or right.text.startswith(" "):
        return Atom("")
    return Atom(" " if _wants_space(left, right, bool(typed)) else "")


def _wants_space(left: Atom, right: Atom, typed: bool) -> bool:
    if left.kind is Kind.OPEN or right.kind in (Kind.CLOSE, Kind.COMMA):
        return False
    if left.kind is right.kind is Kind.RELATION:
        return typed
    if left.kind in _INFIX or right.kind in _INFIX:
        return True
    if Kind.TIGHT in (left.kind, right.kind):
        return typed and left.kind is Kind.COMMA
    if left.kind in _OPERATORS:
        return right.kind is not Kind.OPEN or (left.kind is Kind.LARGE and left.scripted)
    if right.kind in (*_OPERATORS, Kind.FRACTION):
        return typed or left.text not in "|‖"
    return typed or (left.kind is Kind.LOOSE and right.text[:1].isalnum())
