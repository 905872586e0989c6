"""The values that an unknown can take, as its parameter declares them."""

from fractions import Fraction
from math import floor

from tui_mdp.content.numbers import format_input
from tui_mdp.course.page import Page
from tui_mdp.course.params import range_of, varying_params
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number


@immutable
class Domain:
    """The numbers from `low` to `high`, or only the whole ones."""

    low: Number
    high: Number
    whole: bool = False

    def __contains__(self, value: Number) -> bool:
        if self.whole and value % 1:
            return False
        return self.low <= value <= self.high

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {format_input(self.low)} to {format_input(self.high)}"

    def at(self, share: Fraction) -> Number:
        """The value that is this share of the way through, for a share from 0 to 1."""
        if self.whole:
            return min(self.low + floor((self.high - self.low + 1) * share), self.high)
        return self.low + (self.high - self.low) * share


def declared_ranges(page: Page) -> dict[str, Domain]:
    """The domain of each of the page's unknowns that has a `range`."""
    domains = {}
    for name, param in varying_params(page.lesson.source).items():
        if name in page.spec.unknowns and param.range:
            low, high, step = range_of(param, page.lesson.params, page.lesson.spare())
            if low < high:
                domains[name] = Domain(low, high, whole=not (low % 1 or step % 1))
    return domains


def spans_of_choices(page: Page) -> dict[str, Domain]:
    """The domain, from least choice to greatest, of each of the page's unknowns with `choices`."""
    domains = {}
    for name, param in varying_params(page.lesson.source).items():
        if name in page.spec.unknowns and param.choices:
            numbers = sorted(set(filter(is_number, map(page.value, param.choices))))
            if len(numbers) > 1:
                whole = numbers != [0, 1] and not any(number % 1 for number in numbers)
                domains[name] = Domain(numbers[0], numbers[-1], whole)
    return domains
