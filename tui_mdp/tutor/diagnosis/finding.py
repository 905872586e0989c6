"""What is said about a wrong answer, and the bound on the work of finding it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tui_mdp.content.blocks import Line, line
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import TextSpan
from tui_mdp.immutable import immutable
from tui_mdp.work import Budget, only

_UNITS = 16_000  # for one reading; past that, less is said


@immutable
class Finding:
    """What is said about a wrong answer, and which stretches of it are marked."""

    words: Line
    marked: Sequence[TextSpan] = ()
    is_tentative: bool = False  # whether the calculation is still worth asking for


def tentative(words: Line) -> Finding:
    """The finding of a cause that fits, but could do so by chance."""
    return Finding(line(words, " The match may be chance."), is_tentative=True)


@contextmanager
def as_far_as_possible(units: int = _UNITS) -> Iterator[None]:
    """A context for diagnosis, which is simply left off if it is too long or cannot be done."""
    with suppress(TutorError, ArithmeticError, RecursionError), only(Budget(units)):
        yield
