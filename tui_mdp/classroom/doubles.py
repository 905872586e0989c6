"""Finds the names on a roster of keys that give an enrolled student a second record."""

import re
from collections.abc import Iterable

from tui_mdp.classroom.students import ACCOUNT_PREFIX, enrolled


def words_in(name: str) -> frozenset[str]:
    """Return a name's words, so that "Two, Student" and "student two" compare as equal."""
    return frozenset(re.findall(r"\w+", name.casefold()))


def double_warnings(names: Iterable[str]) -> list[str]:
    """Return a warning for each of these names that is an enrolled student's name or ID.

    The records are not joined, as a namesake must not be given another's work.
    """
    accounts: dict[frozenset[str], list[str]] = {}
    for student in enrolled():
        for words in {words_in(student.name), words_in(student.id)}:
            accounts.setdefault(words, []).append(student.id)
    warnings = []
    for name in sorted(set(names)):
        if not name.startswith(ACCOUNT_PREFIX) and (ids := accounts.get(words_in(name))):
            mend = " or ".join(f"{ACCOUNT_PREFIX}{each}" for each in ids)
            warnings.append(
                f"{name} is enrolled as {' and '.join(ids)}, but the key of that name opens "
                f"another record. If they are one student, write {mend} as its name in the roster."
            )
    return warnings
