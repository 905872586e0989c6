"""The note, in the class's folder, of the lesson folders that were last served."""

import json
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tui_mdp.classroom.records import class_folder, replace_privately
from tui_mdp.errors import TutorError

log = logging.getLogger(__name__)

_FILE_NAME = "served.json"


def note_served(folders: Sequence[Path]) -> None:
    """Note that these folders are being served. If that fails, it is logged and serving goes on."""
    path = class_folder() / _FILE_NAME
    note = json.dumps([os.path.realpath(folder) for folder in folders]).encode()
    with suppress(OSError):
        if path.read_bytes() == note:
            return
    draft = path.with_suffix(f".{os.getpid()}")  # under OpenSSH, each login is a process
    try:
        replace_privately(path, draft, note)
    except OSError as error:
        log.warning("%s: %s. The report will need --lessons.", path, error.strerror)


def served_folders() -> list[Path] | None:
    """Return the folders that were last served, or None if there is no note. All must be there."""
    path = class_folder() / _FILE_NAME
    try:
        folders = [Path(folder) for folder in json.loads(path.read_bytes())]
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise TutorError(f"{path}: {error.strerror}. Run this as the server's user.") from None
    except (ValueError, TypeError):
        mend = "Give the class's lessons with --lessons DIR, or serve again."
        raise TutorError(f"{path}: this file is damaged. {mend}") from None
    for folder in folders:
        if not os.path.isdir(folder):
            raise TutorError(
                f"{folder}: the class was served from this folder, which is gone. "
                "Put it back, or say where its lessons are now with --lessons DIR."
            )
    return folders
