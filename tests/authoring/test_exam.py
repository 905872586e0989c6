"""A printed exam, read back from the exported HTML."""

import re

import pytest
from click.testing import CliRunner

from tests.learner import CHAIN, MACHINE, question, walk
from tui_mdp.cli.main import cli
from tui_mdp.errors import TutorError

DOUBLING = """
[params]
n = { default = 3, choices = [11, 12, 13] }
[[pages]]
id = "double"
ask = "Double {@ n @}."
answer = "2 * n"
"""
VALUE = question("value", "V(1, policy=mu0)")
POLICY = question("policy", "best()")


@pytest.fixture
def export(tmp_path):
    def run(*arguments):
        command = ["export", "--format", "exam", "--out", str(tmp_path / "out"), *arguments]
        notes = CliRunner().invoke(cli, command, catch_exceptions=False).stderr
        return notes, {file.stem: file.read_text("utf-8") for file in (tmp_path / "out").iterdir()}

    return run


def test_each_variant_is_a_paper_whose_answers_are_in_the_table(export, lesson_file):
    one, other = lesson_file(DOUBLING, "one"), lesson_file(MACHINE + VALUE, "other")
    notes, files = export(f"{other}/value=4", one, "--variants", "3", "--title", "<b>Mid")
    assert sorted(files) == ["exam-A", "exam-B", "exam-C", "exam-answers"]
    doubled = []
    for letter in "ABC":
        paper = files[f"exam-{letter}"]
        assert f'"Variant {letter} · page " counter(page)' in paper and "Name <span" in paper
        assert re.findall(r"\[(\d) marks?\]", paper) == ["4", "1"] and "5 marks" in paper
        assert "<b>" not in paper and "24.09" not in paper
        doubled.append(str(2 * int(re.search(r"Double (\d+)", paper)[1])))
    assert re.findall("<td>(.*?)</td>", files["exam-answers"])[-3:] == doubled
    assert len(set(doubled)) == 3 and "same answer to these: other/value." in notes


def test_a_table_names_the_earlier_question_in_place_of_its_key(export, lesson_file):
    _, files = export(lesson_file(CHAIN))
    assert "(question\xa01)" in files["exam-A"] and "265/11" not in files["exam-A"]
    assert "265/11" in files["exam-answers"]


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_a_question_that_shows_anothers_key_is_refused(export, lesson_file, apart, order):
    telling = question("tells", "1", 'text = "It is {@ V(1, policy=mu0) @}."')
    one = lesson_file(MACHINE + VALUE + telling, "one")
    other = lesson_file(MACHINE + telling, "other") if apart else one
    with pytest.raises(TutorError, match="shows the other's key"):
        export(*[f"{one}/value", f"{other}/tells"][::order])


def test_a_policy_marked_in_another_lessons_copy_of_the_model_is_a_key(export, lesson_file):
    one = lesson_file(MACHINE + POLICY, "one")
    marked = MACHINE + 'policies.good = { 1 = "a2", 2 = "a1" }' + question("v", "V(1, policy=good)")
    notes, _ = export(one, lesson_file(marked, "other"))
    assert "other/v is left out" in notes


def test_a_whole_lesson_leaves_out_what_cannot_be_set(export, lesson_file):
    asked = question("value", "V(1, k=1)")
    typed = question("typed", "1", 'text = "Recall that V₁(1) = 0.5."')
    notes, files = export(lesson_file(MACHINE + asked + typed + walk("policy_iteration()")))
    assert "mine/typed is left out" in notes and "mine/walk is left out" in notes
    assert "1 question ·" in files["exam-A"]


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("/q", "straight after mine/v"), ("/pik", "Did you mean pick"), ("/v=half", "whole number")],
)
def test_a_pick_that_cannot_be_set_is_explained(export, lesson_file, ending, cause):
    with pytest.raises(TutorError, match=cause):
        export(lesson_file(CHAIN) + ending)


def test_a_hidden_probability_is_not_set_beside_its_model(export, lesson_file):
    path = lesson_file(MACHINE + question("entry", "P(1, 'a1', 2)", "show = []") + VALUE)
    assert "mine/entry is left out" in export(path)[0]
    assert "Find entry" in export(f"{path}/entry")[1]["exam-A"]


def test_paper_says_what_to_write_and_not_how_to_type_it(export):
    paper = export("q-values/write-v-from-q")[1]["exam-A"]
    assert "the right-hand side" in paper and "sum_s" not in paper


def test_exporting_again_removes_the_papers_that_have_no_answers(export, lesson_file):
    export(lesson_file(DOUBLING), "--variants", "3")
    notes, files = export(lesson_file(MACHINE + VALUE))
    assert sorted(files) == ["exam-A", "exam-answers"]
    assert re.findall(r"Removed \S*(exam-.)", notes) == ["exam-B", "exam-C"]


def test_a_file_that_is_not_as_an_export_wrote_it_is_named_and_kept(export, lesson_file, tmp_path):
    _, before = export(lesson_file(DOUBLING), "--variants", "2")
    own = {
        "exam-B": before["exam-B"].replace("Double", "Treble"),
        "exam-C": before["exam-A"],
        "exam-D": "",
        "exam-notes": before["exam-B"],
    }
    for name, text in own.items():
        (tmp_path / "out" / f"{name}.html").write_text(text, "utf-8")
    notes, files = export(lesson_file(DOUBLING))
    assert own.items() <= files.items()
    assert re.findall(r"exam-(\w+).html is not part of this export", notes) == ["B", "C", "D"]
