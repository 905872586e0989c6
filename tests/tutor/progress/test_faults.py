"""Whatever happens to the process or to its file, no shown answer is lost and study goes on."""

import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from tests.learner import new_tutor, play, question, said
from tui_mdp.tutor.progress.store import FILE_NAME
from tui_mdp.tutor.progress.tries import first_tries
from tui_mdp.tutor.runs.report import as_data

KEPT = Path(__file__).with_name("version-1")
QUESTIONS = 300
LONG = "".join(question(f"q{n}", "1 + 1") for n in range(QUESTIONS))
SHORT = "".join(question(f"q{n}", "1 + 1") for n in range(3))


def line_mode(path):
    """A real process that is fed far more right answers than it will get to."""
    command = [sys.executable, "-m", "tui_mdp", "learn", path]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    process.stdin.write("2\n\n" * QUESTIONS)
    process.stdin.close()
    return process


def done(name):
    return sum(lesson == name for lesson, _ in new_tutor().store.finished_pages())


def test_sigkill_at_random_moments_loses_no_answer_that_was_shown(lesson_file, home):
    random = Random(0)
    for attempt in range(5):
        with line_mode(lesson_file(LONG, f"lesson{attempt}")) as process:
            lines = [process.stdout.readline() for _ in range(random.randint(30, 200))]
            process.kill()
            shown = ("".join(lines) + process.stdout.read()).count("Right.")
        assert 0 < shown <= done(f"lesson{attempt}") < QUESTIONS
    with closing(sqlite3.connect(home / FILE_NAME)) as file:
        assert file.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_two_copies_at_once_both_keep_everything(lesson_file):
    lesson = "".join(question(f"q{n}", "1 + 1") for n in range(40))
    copies = [line_mode(lesson_file(lesson, name)) for name in ("one", "two")]
    for process in copies:
        with process:
            assert "not being saved" not in process.stdout.read()
    assert (done("one"), done("two")) == (40, 40)


def test_a_second_copy_on_the_same_question_cannot_undo_a_right_answer(lesson_file):
    path = lesson_file(SHORT)
    first, second = new_tutor().learn(path), new_tutor().learn(path)
    assert first.turn.is_asking and second.turn.is_asking
    first.submit("2")
    second.submit("7")
    assert "Right" in said(new_tutor().learn(path).turn)


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_is_reported_and_caught_up_with(tutor, lesson_file):
    run = tutor.learn(lesson_file(SHORT))
    with full_disk():
        play(run, until=lambda run: run.plan.place == 2)
        problem = tutor.store.problem
    assert "not being saved" in problem and done("mine") == 0
    play(run)
    assert not tutor.store.problem and done("mine") == 3


def test_a_data_folder_that_cannot_be_made(home, lesson_file):
    home.write_text("a file is in the way")
    tutor = new_tutor()
    assert all(turn.score for turn in play(tutor.learn(lesson_file(SHORT))))
    assert "not being saved" in tutor.store.problem


@contextmanager
def read_only(file):
    connect = sqlite3.connect  # permissions would not stop root

    def connect_read_only(name, **how):
        return connect(f"file:{name}?mode=ro" if name == file else name, uri=True, **how)

    with patch("sqlite3.connect", connect_read_only):
        yield


@contextmanager
def locked(file):
    with (
        closing(sqlite3.connect(file)) as other,
        patch("tui_mdp.tutor.progress.database._WAIT", 0),
    ):
        other.execute("BEGIN EXCLUSIVE")
        yield


def at(place):
    return lambda run: run.plan.place == place


def test_a_read_only_file_still_shows_its_progress(tutor, home, lesson_file):
    path = lesson_file(SHORT)
    play(tutor.learn(path), until=at(1))
    with read_only(home / FILE_NAME):
        run = new_tutor().learn(path)
        assert run.plan.place == 1 and len(play(run)) == 2
    assert "readonly" in run.tutor.store.problem


@pytest.mark.parametrize("fault", [locked, read_only, lambda file: full_disk()])
@pytest.mark.parametrize("age", ["new", "format 1", "current"])
def test_a_file_that_fails_at_the_start_is_caught_up_with(home, lesson_file, fault, age):
    path = lesson_file(SHORT)
    shutil.copytree(KEPT, home) if age == "format 1" else home.mkdir()
    if age == "current":
        new_tutor().store.close()
    with fault(home / FILE_NAME):
        tutor = new_tutor()
        run = tutor.learn(path)
        play(run, until=at(2))
        problem, seen = tutor.store.problem, set(tutor.store.finished_pages())
    assert "not being saved" in problem and {("mine", "q0"), ("mine", "q1")} <= seen
    assert done("mine") == 0
    play(run)
    assert not tutor.store.problem and done("mine") == 3
    assert len(first_tries(new_tutor().store.tries.in_lesson("mine"))) == 3


def test_a_read_only_file_of_format_1_shows_its_progress(home):
    shutil.copytree(KEPT, home)
    with read_only(home / FILE_NAME):
        tutor = new_tutor()
        assert tutor.standings()[-1].solved == 1 and tutor.learn("kept").plan.place == 1


def test_a_lock_that_is_gone_by_the_next_read_costs_nothing(tutor, home, lesson_file):
    path = lesson_file(SHORT)
    play(tutor.learn(path), until=at(2))
    with locked(home / FILE_NAME):
        later = new_tutor()
        assert later.store.unfinished() is None and "locked" in later.store.problem
    assert later.learn(path).plan.place == 2 and not later.store.problem


@pytest.mark.parametrize(("reached", "resumed"), [(1, 2), (3, 3)])
def test_a_failed_read_does_not_lose_the_place(tutor, home, lesson_file, reached, resumed):
    path = lesson_file(SHORT + question("last", "2"))
    play(tutor.learn(path), until=at(2))
    later = new_tutor()
    with locked(home / FILE_NAME):
        play(later.learn(path), until=at(reached))
    later.store.close()
    run = new_tutor().learn(path)
    assert run.plan.place == resumed
    play(run)
    assert new_tutor().store.unfinished() is None


def test_a_wait_for_another_copy_outlasts_sqlites_own(tutor, home):
    """The lock is let go only once SQLite has given up on it several times."""
    with closing(sqlite3.connect(home / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        readings = count()

        def clock():
            if next(readings) == 5:
                other.rollback()
            return 0

        tutor.store.keep_setting("theme", "mine")
        with patch("time.monotonic", clock):
            tutor.store.commit()
    assert not tutor.store.problem and new_tutor().store.setting("theme") == "mine"


def test_a_file_with_any_one_page_zeroed_is_never_written(tutor, home, lesson_file):
    path, file = lesson_file(SHORT), home / FILE_NAME
    play(tutor.learn(path), until=at(1))
    tutor.store.close()
    sound = file.read_bytes()
    for start in range(0, len(sound), 4096):
        damaged = sound[:start] + bytes(4096) + sound[start + 4096 :]
        file.write_bytes(damaged)
        later = new_tutor()
        play(later.learn(path))
        later.store.close()
        assert "damaged" in later.store.problem and file.read_bytes() == damaged


def newer(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")


def scribbled(file):
    data = file.read_bytes()
    file.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (newer, "newer version"),
        (scribbled, "damaged"),
        (lambda file: file.write_text("x" * 999), "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_never_written(tutor, home, lesson_file, spoil, words):
    path, file = lesson_file(SHORT), home / FILE_NAME
    play(tutor.learn(path))
    tutor.store.close()
    spoil(file)
    before, later = file.read_bytes(), new_tutor()
    assert len(play(later.learn(path))) == 3
    assert words in later.store.problem and file.read_bytes() == before


def test_the_progress_file_of_version_1_opens_whole(home):
    shutil.copytree(KEPT, home)
    tutor = new_tutor()
    data = as_data(tutor)
    assert not tutor.store.problem
    outcomes = {"unaided": 1, "helped": 0, "shown": 0, "tested_out": False}
    assert data["lessons"][-1] == {"id": "kept", "title": "kept", "done": 1, "total": 4} | outcomes
    assert data["mistakes"] == {"no-discount": 1}
    assert [(skill["name"], skill["tries"]) for skill in data["skills"]] == [("kept", 2)]
    assert tutor.store.setting("theme") == "tutor-light"
    lesson = tutor.learn("kept")
    assert lesson.plan.place == 1 and lesson.turn.cell.tries == 1
    exam = tutor.quiz(exam=True)
    assert [cell.answer for cell in exam.go_to(0).turn.cells] == ["20", "30"]
    assert len(play(tutor.review())) == 3
