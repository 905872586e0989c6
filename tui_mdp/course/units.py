"""A course as home needs it: its units, and their dates."""

from collections.abc import Sequence
from datetime import datetime

from tui_mdp.immutable import immutable


@immutable
class Unit:
    """A titled group of lessons. Its dates are in seconds since the epoch."""

    title: str
    lessons: Sequence[str] = ()  # their ids, in order
    opens: float | None = None
    due: float | None = None

    def is_open(self, now: float) -> bool:
        """Return whether its lessons can be studied at this time."""
        return self.opens is None or self.opens <= now

    def dates(self, now: float) -> str:
        """Return the dates that still matter, such as "opens 1 Feb 2027", or else nothing."""
        if self.opens is not None and not self.is_open(now):
            return f"opens {format_date(self.opens)}"
        return "" if self.due is None else f"due {format_date(self.due)}"


@immutable
class Course:
    """What a course file says. One with faults has them in `problem`, and no units."""

    path: str
    title: str = ""
    units: Sequence[Unit] = ()
    problem: str = ""


def format_date(seconds: float) -> str:
    """Return the local date, with the time unless that is the first or last minute of the day."""
    moment = datetime.fromtimestamp(seconds)
    day, time = f"{moment.day} {moment:%b %Y}", f"{moment:%H:%M}"
    return day if time in ("00:00", "23:59") else f"{day}, {time}"
