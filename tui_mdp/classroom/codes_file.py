"""The file that hands out codes: a class list's rows again, with a `code` column."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from tui_mdp.classroom.class_list import ClassList
from tui_mdp.classroom.codes import CODE, hash_code
from tui_mdp.classroom.spreadsheet import escape_formulas
from tui_mdp.errors import TutorError

_HEADING = "code"
_LAST_HEADING = re.compile(rf'.*[,;\t]"?{_HEADING}"?\n')


def _unwritable(path: Path, error: OSError) -> TutorError:
    return TutorError(f"{path}: {error.strerror}. Give --codes a file you can write.")


def codes_in(path: Path, class_list: ClassList) -> dict[str, str]:
    """The codes, by hash, in the class list and in the file that is about to be replaced."""
    try:
        text = path.read_text("utf-8", "replace") if path.is_file() else ""
    except OSError as error:
        raise _unwritable(path, error) from None
    is_replaceable = path.is_file() and (not text or _LAST_HEADING.match(text))
    if path.exists() and (not is_replaceable or path.samefile(class_list.path)):
        raise TutorError(f"{path}: the codes would replace this. Give --codes a new file's name.")
    cells = (cell for row in class_list.rows for cell in row.cells)
    return {hash_code(code): code for code in CODE.findall(" ".join([text, *cells]))}


def write_codes(
    path: Path, headings: Sequence[str], rows: Sequence[tuple[Sequence[str], str]]
) -> None:
    """Write each row's cells and its code, in a file that only its owner can read."""
    columns: dict[int, str] = {}
    for column, heading in enumerate(headings):
        if heading.casefold() != _HEADING:
            columns[column] = heading
        elif any(cells[column] and not CODE.fullmatch(cells[column]) for cells, _ in rows):
            columns[column] = f"{heading} in the list"  # such as the course's, and not ours
    table = [[*columns.values(), _HEADING]]
    table += [[*(cells[column] for column in columns), code] for cells, code in rows]
    try:
        path.touch(0o600)
        path.chmod(0o600)
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows(map(escape_formulas, row) for row in table)
    except OSError as error:
        raise _unwritable(path, error) from None
