"""Enrolling the students on a class list, and revoking their codes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tui_mdp.classroom.class_list import ClassList, Row
from tui_mdp.classroom.codes import hash_code, new_code
from tui_mdp.classroom.codes_file import codes_in, write_codes
from tui_mdp.classroom.doubles import words_in
from tui_mdp.classroom.students import Student, enrolled, save_students
from tui_mdp.errors import TutorError


@dataclass
class Enrolment:
    """What enrolling a list did."""

    id_heading: str
    added: list[Student] = field(default_factory=list)
    renewed: list[Student] = field(default_factory=list)
    kept: list[Student] = field(default_factory=list)  # their codes are as they were
    revoked: list[Student] = field(default_factory=list)  # listed, but still without a code
    unlisted: list[Student] = field(default_factory=list)  # not listed, but still with a code
    renamed: list[tuple[str, Student]] = field(default_factory=list)  # with the former name
    blank: int = 0  # kept codes that the file of codes does not show


def enrol(class_list: ClassList, codes_path: Path, renew: Sequence[str] = ()) -> Enrolment:
    """Add and update the listed students, and write their codes to a file.

    Only new students, and those whose IDs are in `renew`, get a new code.
    """
    students = _by_id(enrolled())
    column = _id_column(class_list, students)
    listed = _listed_students(class_list, column, students)
    renewing = {_find(listed, typed, f"in {class_list.path}") for typed in renew}
    codes = codes_in(codes_path, class_list)
    done = Enrolment(class_list.headings[column])
    for key, student in listed.items():
        if before := students.get(key):
            student = replace(student, id=before.id, code_hash=before.code_hash)
            if student.name != before.name:
                done.renamed.append((before.name, student))
        if not before or key in renewing:
            code = new_code()
            student = replace(student, code_hash=hash_code(code))
            codes[student.code_hash] = code
            (done.renewed if before else done.added).append(student)
        else:
            (done.kept if student.code_hash else done.revoked).append(student)
        students[key] = student
    done.unlisted = [each for key, each in students.items() if key not in listed and each.code_hash]
    done.blank = sum(student.code_hash not in codes for student in done.kept)
    rows = [(row.cells, students[_id_key(row.cells[column])]) for row in class_list.rows]
    for student in done.unlisted:
        if student.code_hash in codes:  # replacing the file must not lose a code not yet sent
            cells = [student.columns.get(heading, "") for heading in class_list.headings]
            cells[column] = student.id
            rows.append((cells, student))
    with_codes = [(cells, codes.get(student.code_hash, "")) for cells, student in rows]
    write_codes(codes_path, class_list.headings, with_codes)  # first, or codes could go unseen
    save_students(students.values())
    return done


def revoke(ids: Iterable[str]) -> list[Student]:
    """Cancel these students' codes, and return the students. Their records stay."""
    students = _by_id(enrolled())
    keys = [_find(students, typed, "in the class") for typed in ids]
    for key in keys:
        students[key] = replace(students[key], code_hash="")
    save_students(students.values())
    return [students[key] for key in keys]


def _id_key(text: str) -> str:
    """An ID in the form that is compared, without what a spreadsheet does to numbers."""
    number = re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", text)
    return number[1] if number else text.casefold()


def _by_id(students: Iterable[Student]) -> dict[str, Student]:
    return {_id_key(student.id): student for student in students}


def _find(students: Mapping[str, Student], typed: str, where: str) -> str:
    if _id_key(typed) not in students:
        example = next((f", such as {student.id}" for student in students.values()), "")
        raise TutorError(f"Nobody {where} has the ID {typed}. Give a student's ID{example}.")
    return _id_key(typed)


def _id_column(class_list: ClassList, known: Mapping[str, Student]) -> int:
    """The column that has the most enrolled IDs, or else the best one that has no gaps."""

    def merit(column: int) -> tuple[int, bool, bool]:
        cells = [row.cells[column] for row in class_list.rows]
        heading = class_list.headings[column]
        is_in_use = any(student.columns.get(heading) == student.id for student in known.values())
        return sum(_id_key(cell) in known for cell in cells), is_in_use, all(cells)

    return max(class_list.id_columns, key=merit)


def _listed_students(
    class_list: ClassList, column: int, known: Mapping[str, Student]
) -> dict[str, Student]:
    """The students on the list, without codes. One who is listed twice is there once."""
    listed: dict[str, Student] = {}
    keys = {_id_key(row.cells[column]) for row in class_list.rows}
    absent = [student for key, student in known.items() if key not in keys]
    for row in class_list.rows:
        found = class_list.id_in(row, column)
        student = Student(
            found, class_list.name_in(row) or found, class_list.identifying_cells(row)
        )
        if (first := listed.setdefault(_id_key(found), student)).name != student.name:
            raise TutorError(
                f"{class_list.path}:{row.line}: {student.name} has the same ID as {first.name}, "
                f"{found}. Give each their own, or choose another column with --id HEADING."
            )
        if _id_key(found) not in known:
            _refuse_second_id(class_list, row, student, absent)
    return listed


def _refuse_second_id(
    class_list: ClassList, row: Row, student: Student, absent: Iterable[Student]
) -> None:
    """Raise an error if a new student shares a name and some other ID with an enrolled one."""
    ids = {row.cells[column] for column in class_list.id_columns} - {""}
    for other in absent:
        if ids & {*other.columns.values()} and words_in(other.name) == words_in(student.name):
            raise TutorError(
                f"{class_list.path}:{row.line}: {student.name} is enrolled already, with the ID "
                f"{other.id}. Use a list that has those IDs, so that they keep their record."
            )
