"""Home's list: the course's units and lessons, and what follows them."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

from textual.binding import Binding, BindingType

from tui_mdp.content.blocks import Span, line
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.runs.scores import Score
from tui_mdp.ui.standings import numbered_title, standing_dots
from tui_mdp.ui.widgets.grouped_menu import GroupedMenu, Row, heading_rows
from tui_mdp.ui.widgets.next_card import Offer


class CourseMenu(GroupedMenu):
    """The lessons. It always has the focus, and leaves to its screen the keys that reach a card."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.open", "Open", tooltip="Open the marked card or lesson"),
        Binding("up,k", "screen.move(-1)", "Up", show=False),
        Binding("down,j", "screen.move(1)", "Down", show=False),
        Binding("left", "screen.card(-1)", "Another card", show=False),
        Binding("right", "screen.card(1)", "Another card", show=False),
        Binding("home", "screen.card(0)", "To the top", show=False),
    ]


def course_rows(
    standings: Sequence[Standing],
    scores: Sequence[Score],
    extras: Sequence[Offer],
    now: float,
    height: int,
    is_wide: bool,
) -> list[Row]:
    """Return the roomiest rows that fit the height: with summaries, with gaps, or with neither.

    A list that must scroll in any case has gaps, if the window is wide.
    """
    for spaced, summaries in ((True, is_wide), (True, False), (False, False), (is_wide, False)):
        rows: list[Row] = []
        for unit, members in groupby(enumerate(standings), lambda pair: pair[1].lesson.unit):
            title, dates = (unit.title, unit.dates(now)) if unit else ("More lessons", "")
            if score := next((each for each in scores if each.unit == unit), None):
                dates = f"{score.deadline(now)} · {score.tally}"
            rows += heading_rows(title, dates, spaced and bool(rows))
            for index, standing in members:
                lesson = standing.lesson
                rows.append(Row(numbered_title(lesson), standing_dots(standing, now), index))
                if summaries and lesson.summary:
                    rows.append(Row(line(f"    {lesson.summary}", style="muted")))
        rows += heading_rows("Practice", spaced=spaced)
        for index, extra in enumerate(extras, len(standings)):
            rows.append(Row(line(Span(f"{extra.heading:>2}  ", "muted"), extra.subject), (), index))
        if len(rows) <= height:
            break
    has_top_margin = is_wide and len(rows) != height  # not if it alone would make the list scroll
    return [Row(), *rows] if has_top_margin else rows
