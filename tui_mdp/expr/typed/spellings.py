"""Find the unknowns in a formula, however their names are written."""

import operator
import re
from bisect import bisect_left
from collections.abc import Iterable

from tui_mdp.expr.names import fold, unstyled
from tui_mdp.expr.typed.notation import Unreadable, tidy

_STYLE_ROOM = 16  # how much longer than its spelling a styled name can be
_MORE_DIGITS = re.compile(r"\.?\d")


class Spellings:
    """The ways of writing each unknown, indexed by their normal form."""

    def __init__(self, spellings: Iterable[tuple[str, str]], unlisted: Iterable[str] = ()) -> None:
        """Index pairs of a spelling and an id. `unlisted` names are read, but never suggested."""
        self._ids: dict[str, dict[str, str]] = {}
        listed = list(spellings)
        for spelling, name in (*listed, *((name, name) for name in unlisted)):
            written = tidy(spelling).text
            self._ids.setdefault(fold(written), {})[written] = name
        shown: dict[str, str] = {}
        for spelling, name in listed:
            shown.setdefault(name, spelling)
        self.shown = list(shown.values())  # the first spelling of each unknown
        self._sorted = sorted(self._ids)
        every = [written for alike in self._ids.values() for written in alike]
        self._longest = max(map(len, every + self._sorted), default=0) + _STYLE_ROOM
        # Folding drops these, but in a formula they are arithmetic: x^2 is not x2.
        self._operators = set("^-").difference(*every)

    def match(self, text: str, start: int) -> tuple[str, int] | None:
        """The id and the end of the longest spelling that starts here."""
        longest, depth = None, 0
        for end, char in enumerate(text[start : start + self._longest], start + 1):
            depth += (char == "(") - (char == ")")
            folded = fold(text[start:end])
            if depth < 0 or char in self._operators or not self._begins(folded.rstrip("-")):
                break
            cut_short = char != ")" and _MORE_DIGITS.match(text, end)
            if folded in self._ids and not (depth or cut_short or char in " _\\"):
                longest = end
        return None if longest is None else (self._identify(text[start:longest]), longest)

    def _begins(self, folded: str) -> bool:
        at = bisect_left(self._sorted, folded)
        return at < len(self._sorted) and self._sorted[at].startswith(folded)

    def _identify(self, written: str) -> str:
        """The exact spelling among those that fold alike, or else the closest in case."""
        alike = self._ids[fold(written)]
        if written in alike:
            return alike[written]
        letters = unstyled(written)
        scores = {each: sum(map(operator.eq, unstyled(each), letters)) for each in alike}
        best = {alike[each]: each for each in alike if scores[each] == max(scores.values())}
        if len(best) > 1:
            options = " or ".join(best.values())
            raise Unreadable(f"{written} could mean {options}. Type the one that you mean.")
        return next(iter(best))
