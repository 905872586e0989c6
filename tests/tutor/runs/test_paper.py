import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.learner import CHAIN, new_tutor
from tests.tutor.runs.test_exam import ending, paper
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.paper import _CLASSES, paper_from
from tui_mdp.tutor.progress.store import FILE_NAME
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.exam_list import exam_list

KEPT = Path(__file__).parents[1] / "progress"


def test_a_paper_opens_as_it_was_marked_though_its_lesson_is_gone(tutor, lesson_file):
    path = lesson_file(CHAIN)
    marked = paper(tutor.quiz([path], exam=True), "24.09; 30", "26.17", "a2")
    os.remove(path)
    (listed,) = exam_list(new_tutor())
    assert "2.5 out of 3 · Exam: mine" in listed.label
    assert ending(listed.start()) == marked
    assert all(words in marked for words in ("γ = 0.9", "3/4 1/4", "Find v.", "You gave 30"))


def test_papers_are_listed_latest_first_and_offer_what_was_missed(tutor, lesson_file):
    path = lesson_file(CHAIN)
    paper(tutor.quiz([path], exam=True))
    paper(tutor.quiz([path], exam=True), "24.09; 25.91", "23.41", "a2")
    latest, first = exam_list(new_tutor())
    assert "3 out of 3" in latest.label and "0 out of 3" in first.label
    assert len(ending_of(first.start()).offers[0].start().plan.items) == 3


def test_a_paper_on_the_whole_course_is_stored_without_loss(tutor):
    exam = tutor.quiz(most=40, seed=1, exam=True)
    written = exam.hand_in()._own_paper
    read = paper_from(written.result, written.content.encode())
    assert to_text(read.text) == to_text(written.text) and read.content == written.content


def test_a_paper_can_be_read_after_the_block_classes_change(tutor, lesson_file, monkeypatch):
    paper(tutor.quiz([lesson_file(CHAIN)], exam=True), "24.09; 30")
    monkeypatch.delitem(_CLASSES, "Paragraph")
    opened = exam_list(new_tutor())[0].start()
    assert "You gave 30" in ending(opened) and ending_of(opened).offers


def test_a_damaged_paper_still_has_its_points(tutor, lesson_file, home):
    paper(tutor.quiz([lesson_file(CHAIN)], exam=True), "24.09; 25.91")
    with closing(sqlite3.connect(home / FILE_NAME)) as file, file:
        file.execute("UPDATE papers SET content = substr(content, 1, 99)")
    opened = ending(exam_list(new_tutor())[0].start())
    assert "1 out of 3" in opened and "damaged" in opened


@pytest.mark.parametrize("damage", ["time = NULL", "time = 1e300", "points = 'x'"])
def test_a_damaged_result_does_not_hide_the_others(tutor, lesson_file, home, damage):
    for _ in range(2):
        paper(tutor.quiz([lesson_file(CHAIN)], exam=True))
    with closing(sqlite3.connect(home / FILE_NAME)) as file, file:
        file.execute(f"UPDATE papers SET {damage} WHERE rowid = 1")
    assert len(exam_list(new_tutor())) == 1


def test_an_exam_from_a_version_1_file_is_marked_and_kept(home):
    shutil.copytree(KEPT / "version-1", home)
    marked = paper(new_tutor().quiz(exam=True))
    assert "You gave 20" in marked and ending(exam_list(new_tutor())[0].start()) == marked


def test_the_progress_file_of_version_3_opens_whole(home):
    shutil.copytree(KEPT / "version-3", home)
    tutor = new_tutor()
    unfinished, marked = (sequel.start() for sequel in exam_list(tutor))
    assert not tutor.store.problem
    assert [cell.answer for cell in unfinished.go_to(0).turn.cells] == ["20", "30"]
    assert "0 out of 3" in ending(marked) and "You gave 20" in ending(marked)
    assert tutor.learn("kept").turn.cell.tries == 1
