import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.learner import MACHINE, play, question
from tests.ssh.servers import make_key
from tui_mdp.classroom.records import open_record, progress_file
from tui_mdp.classroom.served_folders import note_served
from tui_mdp.cli.main import cli
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.tutor.runs.practice import skipping_test
from tui_mdp.tutor.runs.tutor import Tutor

UNDISCOUNTED = "0.5 + 1/4 * 265/11 + 3/4 * 285/11"


@pytest.fixture
def report(lesson_file, tmp_path):
    """Of three learners, one is always right, and two leave out the discount in `hard`."""
    pages = question("easy", "2") + question("hard", "Q(1, 'a2', policy=mu0)")
    path = lesson_file(f'title = "Mine"\n{MACHINE}{pages}')
    for name, slips in [("One", False), ("Two", True), ("Three", True)]:
        run = Tutor(Catalogue([tmp_path]), open_record(name)).learn(path)
        play(run, until=lambda run: run.plan.place)
        run.submit(UNDISCOUNTED if slips else "515/22")

    def invoke(*arguments):
        command = ["report", "--lessons", *map(str, [tmp_path, *arguments])]
        return CliRunner().invoke(cli, command, catch_exceptions=False)

    return invoke


def test_who_has_done_what_the_hardest_questions_and_the_mistakes(report):
    found = json.loads(report("--json").stdout)
    done = {who["name"]: (who["done"]["mine"], who["right"]) for who in found["learners"]}
    assert done == {"One": (2, 2), "Two": (1, 1), "Three": (1, 1)}
    assert [(q["page"], q["right"], q["tries"]) for q in found["questions"]] == [
        ("hard", 1, 3),
        ("easy", 3, 3),
    ]
    assert found["mistakes"] == [
        {"id": "no-discount", "times": 2, "learners": 2, "mostly_in": "mine/hard"}
    ]
    assert "mine/hard 33% of 3 3" in " ".join(report().stdout.split())


def test_the_absent_are_listed_and_a_damaged_file_is_named(report, tmp_path):
    (tmp_path / "roster").write_text(f"{make_key(tmp_path / 'key')} Absent\n")
    progress_file("Two").write_bytes(b"not a database" * 100)
    result = report("--roster", tmp_path / "roster")
    assert "Not begun: 1 of 3 Absent" in " ".join(result.stdout.split())
    assert result.stdout.count("Absent") == 1
    assert "Three" in result.stdout and progress_file("Two").name in result.stderr


def test_no_name_in_the_csv_can_act_as_a_formula(report, tmp_path):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", "a;=1", '"=1', "Zoë, Jr"]
    for name in names:
        open_record(name).close()
    report("--csv", tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        written = {row["name"] for row in csv.DictReader(file)} - {"One", "Two", "Three"}
    inert = {"'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'＝1", "a;'=1", "'\"=1", "Zoë, Jr"}
    assert written == inert


def learner(report, name):
    return next(w for w in json.loads(report("--json").stdout)["learners"] if w["name"] == name)


def test_being_shown_is_not_solving(report, tmp_path):
    run = Tutor(Catalogue([tmp_path]), open_record("Idle")).learn("mine")
    while not run.at_end:
        run.hint() if run.turn.is_asking else run.proceed()
    printed = report("--csv", tmp_path / "class.csv").stdout
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    columns = ["done", "mine (of 2)", "unaided", "with help", "shown"]
    assert [rows["Idle"][column] for column in columns] == ["0", "0", "0", "0", "2"]
    assert [rows["One"][column] for column in columns] == ["2", "2", "2", "0", "0"]
    assert "mine 4 1" in " ".join(printed.split())


def test_blank_exam_answers_count_against_the_share(report, lesson_file, tmp_path):
    path = lesson_file("".join(question(f"q{n}", "2") for n in range(5)), "five")
    exam = Tutor(Catalogue([tmp_path]), open_record("Sitter")).quiz([path], exam=True)
    exam.submit("2")
    exam.hand_in()
    assert "20% of 5" in next(row for row in report().stdout.splitlines() if "Sitter" in row)


def test_a_faulty_or_absent_lesson_is_named(report, tmp_path):
    assert report().stderr == ""
    (tmp_path / "mine.toml").write_text("[[pages]\n")
    assert "mine is left out, as it has a fault" in report().stderr
    (tmp_path / "mine.toml").unlink()
    result = report("--json")
    assert "mine is left out, though 3 learners" in result.stderr
    assert json.loads(result.stdout)["warnings"] == result.stderr.splitlines()


def test_a_file_of_format_1_is_reported_and_left_as_it_is(report, home):
    kept = Path(__file__).parents[1] / "tutor" / "progress" / "version-1"
    shutil.copytree(kept / "lessons", home / "lessons")
    file = Path(shutil.copy(kept / "progress.sqlite3", progress_file("Old")))
    assert learner(report, file.name)["done"]["kept"] == 1
    assert file.read_bytes() == (kept / "progress.sqlite3").read_bytes()


def test_wrong_answers_come_with_their_diagnosis(report):
    hard, easy = json.loads(report("--json").stdout)["questions"]
    (wrong,) = hard["wrong_answers"]
    assert (wrong["given"], wrong["learners"]) == (UNDISCOUNTED, 2)
    assert "discount" in wrong["diagnosis"] and not easy["wrong_answers"]


def test_dates_narrow_the_answers(report):
    def given(*dates):
        return len(json.loads(report("--json", "--answers", *dates).stdout)["answers"])

    assert given("--since", "2001-01-01") == 6
    assert given("--until", "2001-01-01") == given("--since", "1 Jan 2999") == 0


@pytest.mark.parametrize(
    ("option", "typed", "words"),
    [
        ("--student", "Four", "nobody has"),
        ("--lesson", "mien", "Did you mean mine"),
        ("--since", "01/02/2027", "day first"),
    ],
)
def test_a_selection_of_nothing_says_why(report, option, typed, words):
    with pytest.raises(TutorError, match=words):
        report(option, typed)


def test_a_lesson_tested_out_of_is_shown_as_that(report, tmp_path):
    exam = skipping_test(Tutor(Catalogue([tmp_path]), open_record("Quick")), "mine")
    while not exam.at_end:
        exam.submit(exam.turn.cell.part.answer)
    exam.hand_in()
    assert learner(report, "Quick")["tested_out"] == ["mine"]
    assert "Quick mine" in " ".join(report().stdout.split())


def test_a_key_that_asks_for_something_else_is_reported_as_a_new_question(report, lesson_file):
    lesson_file('[[units]]\ntitle = "Week 1"\nlessons = ["mine"]\ndue = 2999-01-01', "course")
    lesson_file(MACHINE + question("easy", "3") + question("hard", "Q(1, 'a2', k=1)"))
    result = report("--json")
    found = json.loads(result.stdout)
    assert {change["page"] for change in found["changes"]} == {"easy"}
    assert [who["scores"] for who in found["learners"]] == [[1], [0], [0]]
    assert "mine/hard is not marked again" in result.stderr


def test_a_served_folder_that_is_gone_is_named_and_no_csv_is_written(report, tmp_path):
    note_served([tmp_path / "moved"])
    result = CliRunner().invoke(cli, ["report", "--csv", str(tmp_path / "scores.csv")])
    assert f"{tmp_path / 'moved'}: the class was served from" in str(result.exception)
    assert not (tmp_path / "scores.csv").exists()
    assert "mine/hard" in report().stdout


def test_a_class_folder_with_no_note_of_its_lessons_opens_and_says_so(report):
    result = CliRunner().invoke(cli, ["report"], catch_exceptions=False)
    assert "Three" in result.stdout and "No homework is scored" in result.stderr
    assert "No homework is scored" not in report().stderr


def test_one_who_handed_in_a_blank_paper_has_begun(report, tmp_path):
    Tutor(Catalogue([tmp_path]), open_record("Sitter")).quiz(["mine"], exam=True).hand_in()
    assert "Not begun" not in report().stdout


@pytest.mark.parametrize("is_key_logged", [True, False])
def test_a_wrong_answer_in_an_exam_is_listed_with_its_key(
    report, lesson_file, tmp_path, is_key_logged
):
    path = lesson_file(question("q", "6 * 7"), "sat")
    exam = Tutor(Catalogue([tmp_path]), open_record("Sitter")).quiz([path], exam=True)
    exam.submit("77")
    exam.hand_in()
    if is_key_logged:
        assert "77: wrong; key 42" in report("--student", "Sitter").stdout
    else:
        with closing(sqlite3.connect(progress_file("Sitter"))) as file, file:
            file.execute("UPDATE attempts SET key = ''")
    (asked,) = json.loads(report("--json", "--lesson", "sat").stdout)["questions"]
    assert [(each["given"], each["key"]) for each in asked["wrong_answers"]] == [("77", "42")]
