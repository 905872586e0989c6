"""Which pages must be kept apart, since on paper every page can be read at once."""

from collections.abc import Iterable

from tui_mdp.course.calls.table import Record
from tui_mdp.mdp.model import Number
from tui_mdp.mdp.planning.lookahead import (
    BestActions,
    ExpectedReward,
    QValue,
    StateValue,
    TransitionProbability,
)
from tui_mdp.tutor.runs.leaks import Disclosure


def sheet_numbers(variants: list[list[Disclosure]]) -> list[int]:
    """The number of each page's sheet, such that no task tells the key of another on its sheet."""
    sheets: list[int] = []
    for index, page in enumerate(variants[0]):
        sheet = 1
        for pages in variants if page.is_task else ():
            for earlier, its_sheet in zip(pages, sheets, strict=False):
                if earlier.is_task and _must_be_apart(earlier, pages[index]):
                    sheet = max(sheet, its_sheet + 1)
                elif pages[index].builds_on(earlier):
                    sheet = max(sheet, its_sheet)
        if page.page.spec.follows and index and not variants[0][index - 1].is_task:
            sheets[-1] = sheet  # the reading that it follows goes with it
        sheets.append(sheet)
    return sheets


def _must_be_apart(earlier: Disclosure, later: Disclosure) -> bool:
    """Whether either task shows a key of the other."""
    is_stated = earlier.states_key_of(later) or later.states_key_of(earlier)
    return is_stated or later.gives_away(earlier) or later.is_given_away_by(earlier)


def cannot_share_a_paper(earlier: Disclosure, later: Disclosure) -> bool:
    """Whether either page shows a key of the other, even if their lessons differ."""
    if earlier.page.lesson is later.page.lesson:
        return _must_be_apart(earlier, later)
    pairs = ((earlier, later), (later, earlier))
    return any(one.states_key_of(other) or _shows_copy_of_key(one, other) for one, other in pairs)


def _shows_copy_of_key(page: Disclosure, other: Disclosure) -> bool:
    """Whether the page shows a key of the other, in its own lesson's copy of the model."""
    shown = _values(result.record for result in page.computed + page.pinned)
    if shown & _values(other.asked):
        return True
    cells = [record for record in other.asked if isinstance(record, BestActions)]
    return len(cells) > 1 and any(
        all(
            list(model.mdp.states) == list(cell.lookahead.model.states)
            and any(
                model.mdp.action_name(pair) in cell.value
                for pair, _ in policy.at(model.mdp, cell.state)
            )
            for cell in cells
        )
        for model, policy in page.policies
    )


def _values(records: Iterable[Record]) -> set[tuple[str, Number]]:
    """The state's name and the number, of each record that is a value or a Q-value."""
    return {
        (record.lookahead.model.states[record.state], record.value)
        for record in records
        if isinstance(record, QValue | StateValue)
    }


def asks_for_hidden_entry(page: Disclosure) -> bool:
    """Whether it asks for a probability or reward of a model that it takes care not to show."""
    is_entry = (isinstance(each, TransitionProbability | ExpectedReward) for each in page.asked)
    return page.page.spec.show == [] and any(is_entry)
