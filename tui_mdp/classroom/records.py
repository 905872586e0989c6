"""Where a class's progress is kept: a file for each learner."""

import re
from hashlib import sha256
from pathlib import Path

from tui_mdp.course.catalogue import data_folder
from tui_mdp.errors import TutorError
from tui_mdp.tutor.progress.store import Store


def class_folder() -> Path:
    """The path of the folder with the class's progress files and the host key."""
    return data_folder() / "class"


def make_class_folder() -> Path:
    """Create the class's folder, private to its owner, if it is missing. Returns its path."""
    folder = class_folder()
    try:
        for level in (folder.parent, folder):
            level.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        mend = "Set MDP_TUTOR_HOME to a folder that you can write to."
        raise TutorError(f"{folder}: {error.strerror}. {mend}") from None
    return folder


def replace_privately(path: Path, draft: Path, content: bytes) -> None:
    """Replace a file in one step, by way of a draft, with one that only its owner can read."""
    draft.touch(0o600)
    draft.write_bytes(content)
    draft.replace(path)


def progress_file(name: str) -> Path:
    """The path of a learner's progress file.

    Its first part is for people to read. The hash keeps apart names that it would confuse.
    """
    readable = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40] or "learner"
    return class_folder() / f"{readable}-{sha256(name.encode()).hexdigest()[:24]}.sqlite3"


def open_record(name: str) -> Store:
    """A learner's progress, begun if there is none yet."""
    store = Store(progress_file(name))
    if store.setting("name") != name:
        store.keep_setting("name", name)
        store.commit()
    return store


def record_files() -> list[Path]:
    """The progress file of everyone who has connected."""
    return sorted(class_folder().glob("*.sqlite3"))
