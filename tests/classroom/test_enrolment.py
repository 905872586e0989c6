"""A class list in, and a code for each student out."""

import csv

import pytest
from click.testing import CliRunner

from tests.ssh.servers import make_key
from tui_mdp.classroom.codes import hash_code
from tui_mdp.classroom.students import enrolled, students_file
from tui_mdp.cli.main import cli
from tui_mdp.errors import TutorError

PLAIN = "Name,ID\nStudent One,0101\nÉlève Deux,0102\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77)
,,,,,Manual Posting
    Points Possible,,,,,10.00
Student One,0101,s1,one,A,9
Élève Deux,0102,,two,A,
"Student, Test",999,,4fe1,A,
"""
MOODLE = """"First name",Surname,"ID number",Institution,"Email address","Course total (Real)"
Student,One,0101,,one@example.edu,-
Élève,Deux,0102,,two@example.edu,-
"""
SHEET = (
    '\ufeffAI, spring;;\r\n;;\r\nNo.;Full name;Student No.\r\n1; Student  One ;="0101"\r\n;;\r\n'
    "2;Élève Deux;0102\r\n2;Élève Deux;0102\r\nTotal: 2;;\r\n"
)


@pytest.fixture
def enrol(tmp_path):
    def run(text, *options, codes="codes.csv"):
        (tmp_path / "list.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        command = ["enrol", str(tmp_path / "list.csv"), "--codes", str(tmp_path / codes), *options]
        said = CliRunner().invoke(cli, command, catch_exceptions=False).stdout
        return said, list(csv.DictReader((tmp_path / codes).read_text("utf-8-sig").splitlines()))

    return run


@pytest.mark.parametrize("text", [PLAIN, PLAIN.replace(",", "\t"), CANVAS, MOODLE, SHEET])
def test_lists_as_they_are_saved(enrol, text):
    _, rows = enrol(text)
    assert [(s.id, s.name) for s in enrolled()] == [("0101", "Student One"), ("0102", "Élève Deux")]
    assert {hash_code(row["code"]) for row in rows} == {s.code_hash for s in enrolled()}
    assert not [row for row in rows if row["code"] in students_file().read_text("utf-8")]


def test_the_lists_own_id_columns_are_kept_and_its_marks_are_not(enrol):
    enrol(CANVAS)
    assert list(enrolled()[0].columns) == CANVAS.split(",")[:5]


def test_moodle_without_id_numbers_goes_by_email_even_once_it_has_them(enrol):
    enrol(MOODLE.replace("0102", ""))
    enrol(MOODLE)
    assert [student.id for student in enrolled()] == ["one@example.edu", "two@example.edu"]


def test_enrolling_again_adds_and_updates_and_loses_no_code(enrol):
    _, (one, two) = enrol(PLAIN)
    said, rows = enrol("Name,ID\nStudent Uno,101\nStudent Three,103\n")
    assert [rows[0]["code"], rows[2]] == [one["code"], two]
    assert [student.id for student in enrolled()] == ["0101", "0102", "103"]
    assert "Student One is now Student Uno" in said and "--revoke ID: Élève Deux" in said
    said, rows = enrol(PLAIN, codes="other.csv")
    assert [row["code"] for row in rows] == ["", ""] and "2 earlier codes" in said
    assert enrolled()[0].code_hash == hash_code(one["code"])


def test_a_revoked_code_stays_revoked_until_it_is_renewed(enrol):
    _, before = enrol(PLAIN)
    CliRunner().invoke(cli, ["enrol", "--revoke", "0101"])
    said, rows = enrol(PLAIN)
    assert rows[0]["code"] == enrolled()[0].code_hash == "" and "Still revoked" in said
    _, rows = enrol(PLAIN, "--renew", "0101")
    assert hash_code(rows[0]["code"]) == enrolled()[0].code_hash != hash_code(before[0]["code"])
    assert rows[1] == before[1]


def test_no_cell_is_a_formula_and_another_code_column_is_kept(enrol):
    _, (row,) = enrol("Name,Kennung,@x,Code\n=1+1,7,a;-2,CS1\n", "--id", "kennung")
    assert (row["Name"], row["'@x"], row["Code in the list"]) == ("'=1+1", "a;'-2", "CS1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\nStudent Five\n", "--id HEADING"),
        ("Name,ID\n", "no student"),
        ("Name,ID\nA,5\nB,\n", ':3: this row has no "ID"'),
        ("Name,ID\nA,5\nB,5\n", ":3: B has the same ID as A"),
        ("Name,ID\nA,1.23E+11\n", "rounded"),
        ("Name,ID\nFive, Student,5\n", "more cells"),
        ('Name,ID\n"A,5\nB,6\n', ":2: a quotation mark"),
        ("Name,ID\nÉ,5\n".encode("cp1252"), "CSV UTF-8"),
        ("Name,Student ID\nStudent One,s1\n", "enrolled already, with the ID 0101"),
    ],
)
def test_a_doubtful_list_changes_nothing(enrol, tmp_path, text, cause):
    enrol(CANVAS)
    before = enrolled(), (tmp_path / "codes.csv").read_bytes()
    with pytest.raises(TutorError, match=cause):
        enrol(text)
    assert (enrolled(), (tmp_path / "codes.csv").read_bytes()) == before


@pytest.mark.parametrize("codes", ["list.csv", "marks.csv", "missing/codes.csv", "."])
def test_nobody_is_enrolled_unless_the_codes_can_be_written_without_loss(enrol, tmp_path, codes):
    (tmp_path / "marks.csv").write_text("ID,postcode\n")
    with pytest.raises(TutorError, match="--codes"):
        enrol(PLAIN, codes=codes)
    assert not enrolled()


def test_the_last_line_serves_the_course_in_this_folder(enrol, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert enrol(PLAIN)[0].endswith("mdp-tutor serve\n")
    (tmp_path / "course.toml").write_text('[[units]]\ntitle = "One"\nlessons = ["q-values"]')
    assert enrol(PLAIN)[0].endswith("mdp-tutor serve --lessons .\n")


@pytest.mark.parametrize("command", [["serve", "--keys"], ["report"]])
@pytest.mark.parametrize(
    "name, is_double", [("one, student", True), ("0101", True), ("id:0101", False), ("One", False)]
)
def test_a_key_that_gives_a_student_a_second_record(enrol, tmp_path, command, name, is_double):
    enrol(PLAIN)
    (tmp_path / "roster").write_text(f"{make_key(tmp_path / 'key')} {name}\n")
    result = CliRunner().invoke(cli, [*command, "--roster", str(tmp_path / "roster")])
    assert result.exit_code == 0
    assert ("write id:0101" in " ".join(result.stderr.split())) == is_double
