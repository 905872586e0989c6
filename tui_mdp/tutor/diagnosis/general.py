"""Finds the part of a general equation that is wrong, by trying small changes until one mends it.

What is said names the kind of change and marks its place. It never says what to write.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, permutations, product

from tui_mdp.content.blocks import line
from tui_mdp.expr.general.equation import GeneralEquation
from tui_mdp.expr.general.terms import (
    Entry,
    Greek,
    Letter,
    Operation,
    Over,
    Term,
    free_letters,
    is_operation,
    renamed,
    walk,
)
from tui_mdp.expr.tree import TextSpan
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.finding import Finding
from tui_mdp.work import Budget, limit, spend

_UNITS = 125_000  # for the whole search
_MOST_RENAMINGS = 9

MEANINGS = {
    "p": "the chance of each next state",
    "pi": "the policy's choice of action",
    "r": "the reward",
    "v": "a state's value",
    "q": "an action's value",
    "gamma": "the discount",
    "alpha": "the learning rate",
}
_WEIGHTS = {
    "p": "Every next state counts in full here. Are they all certain to happen?",
    "pi": "Every action counts in full here. Does the policy take them all?",
    "gamma": "The marked part counts in full here. When is it earned?",
    "alpha": "The marked part counts in full here. How far should one sample move an estimate?",
}


@immutable
class _Place:
    """One term of an answer, with the letters that are known there."""

    term: Term
    letters: tuple[str, ...]
    put: Callable[[Term], Term]  # gives the whole answer, with another term here
    is_added: bool = False  # whether it is one of several terms that are added


_Change = tuple[Term, str, TextSpan | None]  # the changed answer, what is said, what is marked


def what_differs(key: GeneralEquation, answer: Term) -> Finding:
    """Words on how a wrong answer differs from the key, with the piece at fault marked."""
    places = sorted(_places(answer, key), key=lambda place: len(list(walk(place.term))))
    kinds = (_other_letters, _other_signs, _removals, _weightings, _moves, _additions, _swaps)
    changes = (change for kind in kinds for place in places for change in kind(key, place))
    budget = Budget(_UNITS, on_overrun=lambda: None)
    with limit(budget):
        for changed, words, span in changes:
            spend(20 * len(places))
            if budget.left < 0:
                break
            if key.is_met_by(changed):
                return Finding(line(words), [span] if span else [])
    return _by_symbols(key, answer)


def name_of(term: Term) -> str:
    """The table or the setting that a term reads, or "" if it is not one symbol."""
    if isinstance(term, Entry):
        return term.table
    return term.name if isinstance(term, Greek | Letter) else ""


def _places(answer: Term, key: GeneralEquation) -> Iterator[_Place]:
    """Yield every term of the answer, but not the letters of its entries."""
    waiting = [_Place(answer, tuple(key.letters), lambda whole: whole)]
    while waiting:
        yield (place := waiting.pop(0))
        if not isinstance(place.term, Entry):
            waiting += (_inside(place, index) for index in range(len(place.term.parts)))


def _inside(place: _Place, index: int) -> _Place:
    term = place.term
    letters = (*place.letters, term.letter) if isinstance(term, Over) else place.letters

    def put(new: Term) -> Term:
        return place.put(_with_part(term, index, new))

    return _Place(term.parts[index], letters, put, is_operation(term, "add"))


def _with_part(term: Term, index: int, *new: Term) -> Term:
    """The term with these parts, if any, in place of the one at this index."""
    return replace(term, parts=(*term.parts[:index], *new, *term.parts[index + 1 :]))


@lru_cache(maxsize=16)
def _pieces(key: GeneralEquation, letters: tuple[str, ...]) -> list[Term]:
    """Each term of the key, in the letters that the answer has at some place."""
    pieces = []
    for piece in dict.fromkeys(each.term for each in _places(key.right, key)):
        unknown = sorted({letter.name for letter in free_letters(piece)} - set(letters))
        for names in islice(product(letters[::-1], repeat=len(unknown)), _MOST_RENAMINGS):
            pieces.append(renamed(piece, dict(zip(unknown, names, strict=True))))
    return pieces


def _other_letters(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    if not isinstance(entry := place.term, Entry):
        return
    for parts in islice(permutations(entry.parts), 1, None):
        words = "The marked entry has the right letters, in the wrong order."
        yield place.put(replace(entry, parts=parts)), words, entry.span
    words = f"The marked entry is {MEANINGS[entry.table]}, but not for the right state or action."
    if entry.table == "v":
        words = "The marked value is that of the wrong state."
    for names in product(dict.fromkeys(place.letters), repeat=min(len(entry.parts), 3)):
        parts = (*map(Letter, names), *entry.parts[3:])
        yield place.put(replace(entry, parts=parts)), words, entry.span


def _other_signs(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    term = place.term
    if isinstance(term, Over):
        words = f"Look at the marked {term.kind}. Is this an average, or a choice of the best?"
        if term.kind == "min" or any(
            isinstance(t, Over) and t.kind == "min" for t in walk(key.right)
        ):
            words = f"Look at the marked {term.kind}. Which of the options should count?"
        inner = term.parts[0]
        bodies = [inner, *(_times(piece, inner) for piece in _weights(key, _inside(place, 0)))]
        if is_operation(inner, "multiply"):
            bodies += (_with_part(inner, index) for index in range(len(inner.parts)))
        for kind in ("sum", "max", "min"):
            for body in bodies if kind != term.kind else ():
                yield place.put(Over(kind, term.letter, parts=(body,))), words, term.head
        if isinstance(inner, Over):
            words = f"The marked {inner.kind} is in the wrong place. What is settled first?"
            yield (
                place.put(replace(inner, parts=(replace(term, parts=inner.parts),))),
                words,
                inner.head,
            )
        words = f"The marked {term.kind} does not belong: {term.letter} is already settled."
        yield place.put(inner), words, term.head
        for letter in {each.name for each in free_letters(inner)} - {term.letter}:
            words = f"The marked {term.kind} runs over the wrong letter."
            yield place.put(replace(term, letter=letter)), words, term.head
    elif is_operation(term, "add"):
        for index, part in enumerate(term.parts):
            flipped = _with_part(term, index, Operation("negate", parts=(part,)))
            yield place.put(flipped), "The marked term has the wrong sign.", part.span


def _removals(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    if isinstance(term := place.term, Operation) and len(term.parts) > 1:
        words = f"The marked {'term' if term.kind == 'add' else 'factor'} does not belong there."
        for index, part in enumerate(term.parts):
            yield place.put(_with_part(term, index)), words, part.span


def _weights(key: GeneralEquation, place: _Place) -> Iterator[Term]:
    return (piece for piece in _pieces(key, place.letters) if name_of(piece) in _WEIGHTS)


def _times(factor: Term, term: Term) -> Term:
    return Operation("multiply", parts=(factor, term))


def _weightings(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    for weight in _weights(key, place):
        yield place.put(_times(weight, place.term)), _WEIGHTS[name_of(weight)], place.term.span


def _moves(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    """Yield the answer with a factor of this product taken out, and put on some other term."""
    if not is_operation(place.term, "multiply"):
        return
    for index, factor in enumerate(place.term.parts):
        if (name := name_of(factor)) in _WEIGHTS:
            words = f"{MEANINGS[name].capitalize()} multiplies the wrong part. What is it for?"
            for other in _places(place.put(_with_part(place.term, index)), key):
                yield other.put(_times(factor, other.term)), words, factor.span


def _additions(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    for piece in () if place.is_added else _pieces(key, place.letters):
        whole = place.put(Operation("add", parts=(place.term, piece)))
        yield whole, "The marked part lacks a term.", place.term.span


def _swaps(key: GeneralEquation, place: _Place) -> Iterator[_Change]:
    """Yield the answer with a term of the key here, unless that would replace all of it."""
    for piece in _pieces(key, place.letters):
        if (whole := place.put(piece)) is not piece:
            yield whole, "The rest is right, but the marked part is not.", place.term.span


def _as_read(key: GeneralEquation, place: _Place) -> tuple[str, tuple[Term, ...]]:
    """A symbol's name and letters, with a blank for each letter that a sum or max runs over."""
    blanks = dict.fromkeys(place.letters[len(key.letters) :], "")
    return name_of(place.term), renamed(place.term, blanks).parts


def _by_symbols(key: GeneralEquation, answer: Term) -> Finding:
    """What can be said of an answer that no one change mends."""
    ours, theirs = (
        [place for place in _places(side, key) if name_of(place.term)]
        for side in (key.right, answer)
    )
    used = {name_of(place.term) for place in theirs}
    wanted = [name_of(place.term) for place in ours]
    if missing := [name for name in wanted if name in MEANINGS and name not in used]:
        return Finding(line(f"It takes no account of {MEANINGS[missing[0]]}."))
    known = [_as_read(key, place) for place in ours]
    for place in theirs:
        is_value = name_of(place.term) in ("v", "q")  # the other tables have several right forms
        if is_value and place.term.span and _as_read(key, place) not in known:
            words = "More than one part differs. Begin with the marked value."
            return Finding(line(words), [place.term.span])
    words = "More than one part differs. Check each entry's letters, and what each bracket holds."
    return Finding(line(words))
