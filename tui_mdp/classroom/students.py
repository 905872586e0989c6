"""The students who are enrolled, as the class's folder keeps them."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from tui_mdp.classroom.records import class_folder, make_class_folder, replace_privately
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable

_FORMAT = 1
ACCOUNT_PREFIX = "id:"


@immutable
class Student:
    """One enrolled student. The ID never changes, and the rest follows the latest class list."""

    id: str
    name: str
    columns: dict[str, str]  # the class list's cells that say who this is, by heading, in order
    code_hash: str = ""  # empty once the code is revoked

    @property
    def account(self) -> str:
        """The name that their progress is kept under, as a roster's learner's is under theirs."""
        return f"{ACCOUNT_PREFIX}{self.id}"


def students_file() -> Path:
    """The path of the file that lists the enrolled students."""
    return class_folder() / "students.json"


def enrolled() -> list[Student]:
    """Everyone who has been enrolled, in that order, whether or not their code is revoked."""
    path = students_file()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise TutorError(f"{path}: a later version wrote this file. Upgrade mdp-tutor.")
        return [Student(**fields) for fields in stored["students"]]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise TutorError(f"{path}: {error.strerror}. Run this as the server's user.") from None
    except (ValueError, TypeError, KeyError):
        mend = "Restore it from a backup, or move it away and enrol again, which gives new codes."
        raise TutorError(f"{path}: this file is damaged. {mend}") from None


def save_students(students: Iterable[Student]) -> None:
    """Replace the list of students in one step, so that a running server never reads half of it."""
    stored = {"format": _FORMAT, "students": [asdict(student) for student in students]}
    draft = make_class_folder() / "students.new"
    content = json.dumps(stored, ensure_ascii=False, indent=1).encode()
    try:
        replace_privately(students_file(), draft, content)
    except OSError as error:
        raise TutorError(f"{draft}: {error.strerror}. Run this as the server's user.") from None
