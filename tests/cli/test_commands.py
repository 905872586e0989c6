"""What scripts see: standard output, standard error and the exit status."""

import json
import sys

import pytest

from tests.learner import MACHINE, play, question
from tui_mdp.cli.main import main


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mdp-tutor", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def data(command):
    def run(name, *arguments):
        status, out, err = command(name, "--json", *arguments)
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


def test_eval_prints_exact_values(data, command):
    values = data("eval", "policy-iteration", "V(policy=mu0)", "-V(1)", "best(1)", "1 < 2", "inf")
    assert values == [{"1": "265/11", "2": "285/11"}, "-425/58", ["a2"], True, "inf"]
    assert command("eval", "policy-iteration", "V(1)", "1/8")[1] == "425/58 ≈ 7.327586\n0.125\n"


def test_a_seed_draws_other_numbers_and_always_the_same(data):
    drawn = [data("eval", "policy-iteration", "V(1)", "--seed", seed) for seed in "121"]
    assert drawn[0] == drawn[2] != drawn[1]


def test_solve_prints_the_optimum_or_the_whole_working(data, command):
    assert data("solve", "policy-iteration") == {
        "values": {"1": "425/58", "2": "445/58"},
        "policy": {"1": ["a2"], "2": ["a1"]},
    }
    steps = command("solve", "policy-iteration", "--steps")[1]
    places = [steps.index(figure) for figure in ("265/11", "515/22", "425/58", "is optimal")]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("answer", "verdict", "mistakes"),
    [
        ("23,41", "right", []),
        ("25.95", "wrong", ["no-discount"]),
        ("-3", "wrong", []),
        ("23.4", "right", []),
        ("23", "retry", []),
        ("V(1)", "retry", []),
    ],
)
def test_grade_gives_the_key_and_records_nothing(data, lesson_file, answer, verdict, mistakes):
    path = lesson_file(MACHINE + question("q", "Q(1, 'a2', policy=mu0)"))
    graded = data("grade", path, "q", "--", answer)
    assert (graded["verdict"], graded["mistakes"]) == (verdict, mistakes)
    assert "515/22" in graded["message"]
    assert data("progress")["activity"] == {}


def test_list_and_progress_take_in_a_folder_of_lessons(data, command, tutor, lesson_file, tmp_path):
    play(tutor.learn(lesson_file('title = "Mine"' + question("q", "2"))))
    assert data("list", "--lessons", str(tmp_path))[-1]["title"] == "Mine"
    assert "1/1  ✓" in command("--lessons", str(tmp_path), "progress")[1]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["learn", "policy-iteraton"], 1, "Did you mean policy-iteration?"),
        (["solve", "absent.toml"], 1, "absent.toml"),
        (["eval", "policy-iteration", "V(1, policy=mu00)"], 1, "Did you mean mu0?"),
        (["grade", "policy-iteration", "by-hand", "1"], 1, "not a graded question"),
        (["review"], 1, "nothing to review yet"),
        (["list", "--lessons", "absent"], 1, "no such folder"),
        (["step"], 2, "Give a LESSON"),
        (["eval", "policy-iteration", "--jsn", "1"], 2, "--jsn"),
        (["grade", "--jsn", "policy-iteration", "first-value", "1"], 2, "--jsn"),
        (["quiz", "--count", "0"], 2, "--count"),
    ],
)
def test_problems_go_to_standard_error(command, arguments, status, words):
    got, out, err = command(*arguments)
    assert (got, out) == (status, "") and words in err
