"""Reading a class list, as Canvas, Moodle or a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from tui_mdp.content.safe import printable
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable

# Headings are matched without capitals, accents, spaces or punctuation. The best ID comes first.
_IDS = (
    r"(student|matric(ulation)?|registration|roll|candidate)(id|number|no|nr|num|idnumber)"
    r"|matrikel(nummer|nr)|numeroetudiant",
    r"id",
    r"sisuserid|sisid|idnumber|idnummer|orgdefinedid|userid|uid|sid",
    r"sisloginid|login(id)?|username|netid",
    r"(student)?email(address|adresse)?",
    r"identifier|integrationid",
)
_FULL_NAME = r"(student|full|studentfull)?name|student|nom|nombre"
_FIRST_NAME = r"(first|given|fore)names?|first|vorname|prenom"
_LAST_NAME = r"(last|family|sur)name|last|nachname|nomdefamille|apellidos?"
_IDENTIFYING = "|".join([*_IDS, _FULL_NAME, _FIRST_NAME, _LAST_NAME, "section|rootaccount"])
# Canvas's row of points and its test student, and a spreadsheet's sum.
_NOT_A_STUDENT = re.compile(r"points possible|student, test|test student|total\W*\d*", re.I)
_POSTING = re.compile(r"(manual posting|muted|\(read only\))?", re.I)  # Canvas, under a heading
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)
_LARGEST = 20 * 2**20  # bytes


@immutable
class Row:
    """One row of the list: the line that it starts on, and its cells."""

    line: int
    cells: list[str]
    spans_lines: bool = False


@immutable
class ClassList:
    """A class list's headings and its students' rows, each with a cell for every heading."""

    path: Path
    headings: list[str]
    rows: list[Row]
    id_columns: list[int]  # those that could serve as the ID, the best first

    def name_in(self, row: Row) -> str:
        """The student's name, or "" if the list has no column of names."""
        first, last, full = (
            _columns(self.headings, pattern)[:1]
            for pattern in (_FIRST_NAME, _LAST_NAME, _FULL_NAME)
        )
        columns = first + last if first and last else first + full + last
        return " ".join(row.cells[column] for column in columns).strip()

    def identifying_cells(self, row: Row) -> dict[str, str]:
        """The cells that say who a student is, by heading. Marks and the like are left out."""
        columns = sorted({*_columns(self.headings, _IDENTIFYING), *self.id_columns})
        return {self.headings[column]: row.cells[column] for column in columns}

    def id_in(self, row: Row, column: int) -> str:
        """The student's ID, which is an error if it is missing or a spreadsheet has rounded it."""
        found, heading = row.cells[column], self.headings[column]
        if not any(map(str.isalnum, found)):
            raise TutorError(
                f'{self.path}:{row.line}: this row has no "{heading}". Fill it in, or remove '
                "the row."
            )
        if _ROUNDED.fullmatch(found):
            raise TutorError(
                f"{self.path}:{row.line}: a spreadsheet has rounded the ID to {found}. Use the "
                "list as it was downloaded, or format that column as text."
            )
        return found


def read_class_list(path: Path, id_heading: str | None = None) -> ClassList:
    """The class list in a CSV file. Its headings are the first row that names an ID column."""
    text = _read(path)
    patterns = [re.escape(_plain(id_heading))] if id_heading else _IDS
    for separator in ",;\t":
        rows = _split(path, text, separator)
        for index, row in enumerate(rows):
            if ids := [column for pattern in patterns for column in _columns(row.cells, pattern)]:
                students = [each for each in rows[index + 1 :] if _is_student(each, row.cells)]
                if not students:
                    raise TutorError(f"{path}: no student is listed under the headings.")
                fitted = [_fit(path, each, len(row.cells)) for each in students]
                return ClassList(path, row.cells, fitted, ids)
    wanted = f'"{id_heading}"' if id_heading else "ID, Student number, Email or the like"
    raise TutorError(
        f"{path}: no column is headed {wanted}. Names alone cannot keep students apart. "
        "Add a column of IDs, or give its heading with --id HEADING."
    )


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST:
            raise TutorError(f"{path}: this is too large for a class list, which may have 20 MB.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise TutorError(f"{path}: the class list cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TutorError(f'{path}: this is not UTF-8 text. Save it as "CSV UTF-8".') from None


def _split(path: Path, text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            rows.append(Row(line, [_tidy(cell) for cell in cells], reader.line_num > line))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TutorError(f"{path}:{line}: {error}. Save it as CSV again.") from None
    return rows


def _tidy(cell: str) -> str:
    """A cell on one line, without the ="…" or apostrophe that makes a spreadsheet keep text."""
    text = unicodedata.normalize("NFC", printable(" ".join(cell.split())))
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", text)


def _plain(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def _columns(headings: Sequence[str], pattern: str) -> list[int]:
    return [index for index, text in enumerate(headings) if re.fullmatch(pattern, _plain(text))]


def _is_student(row: Row, headings: Sequence[str]) -> bool:
    if row.cells == headings or all(map(_POSTING.fullmatch, row.cells)):
        return False
    return not _NOT_A_STUDENT.fullmatch(next(filter(None, row.cells)))


def _fit(path: Path, row: Row, width: int) -> Row:
    """The row with one cell for each heading."""
    if row.spans_lines and len(row.cells) < width:
        raise TutorError(f"{path}:{row.line}: a quotation mark is not closed. Close or remove it.")
    if any(row.cells[width:]):
        raise TutorError(
            f"{path}:{row.line}: this row has more cells than there are headings. "
            'Put a name that has a comma in quotes: "Surname, Name".'
        )
    return Row(row.line, (row.cells + [""] * width)[:width])
