"""The key under which the log keeps what happens on one page of one run."""

from typing import NamedTuple


class RunPage(NamedTuple):
    """One page of one run, with what the log records about both."""

    run: str
    mode: str
    lesson: str
    page: str
    take: str  # tells apart the times that one run sets the page
    skill: str
    version: str = ""  # of the question: see `course/versions.py`
