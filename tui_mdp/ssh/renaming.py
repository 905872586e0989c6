"""Moves a learner's files when the name beside their key is changed on the roster.

Each session holds a shared lock on its record's note, so that no file is moved while it is in use.
"""

import fcntl
import logging
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tui_mdp.classroom.key_notes import former_names, note_file, note_key
from tui_mdp.classroom.records import class_folder, progress_file
from tui_mdp.classroom.roster import Roster
from tui_mdp.errors import TutorError

log = logging.getLogger(__name__)


def note_keys(names: Mapping[str, str]) -> None:
    """Note the roster's keys beside the records that have no note."""
    unnoted = {name for name in names.values() if not note_file(name).exists()}
    with suppress(OSError):
        for fingerprint, name in names.items():
            if name in unnoted and progress_file(name).exists():
                note_key(name, fingerprint)


def claim_record(roster: Roster, fingerprint: str, name: str, session: ExitStack) -> str:
    """Return the name of the record for a proved key, and hold it in place until `session` ends.

    That is the roster's name, unless another session is still using the record under its old one.
    """
    try:
        with _locked(class_folder() / "renaming.lock", fcntl.LOCK_EX):
            if not progress_file(name).exists():
                names = {key: entry.name for key, entry in roster.entries().items()}
                if (old := former_names(names).get(name)) and not _moved(old, name):
                    name = old
            note_key(name, fingerprint)
            session.enter_context(_locked(note_file(name), fcntl.LOCK_SH))
    except (OSError, TutorError) as error:  # the tutor itself says if it cannot save
        log.warning("%s: their key could not be noted: %s", name, error)
    return name


def _moved(old: str, new: str) -> bool:
    """Give a record's files their new name unless they are in use, and return whether it did."""
    source, target = progress_file(old), progress_file(new)
    note = note_file(old)
    with suppress(BlockingIOError), _locked(note, fcntl.LOCK_EX | fcntl.LOCK_NB):
        beside = set(class_folder().glob(f"{source.stem}.*")) - {source, note}
        for path in (*beside, source, note):  # in this order, an interrupted move is made again
            path.rename(target.with_suffix(path.suffix))
        log.info("%s now has the record that was %s's.", new, old)
        return True
    return False


@contextmanager
def _locked(path: Path, operation: int) -> Iterator[None]:
    """A context that holds this kind of `flock` on a file, which is made if it is missing."""
    with path.open("a+") as file:
        fcntl.flock(file, operation)
        yield
