"""Which keys have opened each learner's record, so that it can follow a change of their name.

A record's note is a file beside it: the learner's name, and then a fingerprint on each line.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tui_mdp.classroom.records import class_folder, progress_file
from tui_mdp.classroom.students import ACCOUNT_PREFIX

_SUFFIX = ".keys"


def note_file(name: str) -> Path:
    """Return the path of the note that is beside this learner's progress file."""
    return progress_file(name).with_suffix(_SUFFIX)


def note_key(name: str, fingerprint: str) -> None:
    """Note that this key opens the record of this name."""
    path = note_file(name)
    path.touch(0o600)
    keys = dict.fromkeys([*_lines(path)[1:], fingerprint])
    path.write_text("\n".join([name, *keys]), "utf-8")


def former_names(names: Mapping[str, str]) -> dict[str, str]:
    """Return, for each name that has no record yet, the name that its keys' record is still under.

    `names` is the roster, by fingerprint. A record stays where it is while the roster has its name,
    if it is an enrolled student's, or if several learners with no record now have its keys.
    """
    found, current = {}, set(names.values())
    for path in sorted(class_folder().glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime):
        old, *keys = _lines(path) or [""]
        if old in current or old.startswith(ACCOUNT_PREFIX) or not progress_file(old).exists():
            continue
        owners = {names[key] for key in keys if key in names}
        without_record = [name for name in owners if not progress_file(name).exists()]
        if len(without_record) == 1:
            found[without_record[0]] = old
    return found


def _lines(path: Path) -> list[str]:
    """Return the lines of a note, or none if it cannot be read."""
    with suppress(OSError, UnicodeError):
        return path.read_text("utf-8").split("\n")
    return []
