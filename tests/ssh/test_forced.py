"""`serve --forced`, in the environment that OpenSSH gives a ForceCommand."""

import os
import sys

import pytest

from tests.ssh.servers import make_key
from tests.terminal import COMMAND, Terminal, finished

_CRASHING = """
from tui_mdp.cli.main import main
from tui_mdp.tutor.runs.tutor import Tutor
Tutor.standings = lambda *_: 1 / 0
main()
"""
_WATCHFUL = """
from functools import partial
from tui_mdp.cli.main import main
from tui_mdp.ssh import forced
forced.Limits = partial(forced.Limits, access_check=0.05)
main()
"""


@pytest.fixture
def proved(tmp_path, monkeypatch):
    key = make_key(tmp_path / "key")
    (tmp_path / "auth").write_text(f"publickey {key}\n")
    monkeypatch.setenv("SSH_USER_AUTH", str(tmp_path / "auth"))
    return key


def test_the_learner_is_the_key_that_sshd_checked(proved, tmp_path, course):
    roster = tmp_path / "roster"
    command = [*COMMAND, "serve", "--forced", "--roster", roster, "--lessons", course]
    roster.touch()
    assert "not on the roster" in finished(command).stderr
    roster.write_text(f"{proved} Student One\n")
    assert "Right." in finished(command, "sums\n42\n").stdout
    assert "Student One" in finished([*COMMAND, "report"]).stdout


@pytest.mark.parametrize(
    ("environment", "words"),
    [({"SSH_ORIGINAL_COMMAND": "ls"}, "nothing else"), ({"SSH_USER_AUTH": ""}, "ExposeAuthInfo")],
)
def test_a_command_or_an_unproved_key_is_refused(proved, environment, words):
    refusal = finished([*COMMAND, "serve", "--forced"], env=os.environ | environment)
    assert (refusal.returncode, refusal.stdout) == (1, "") and words in refusal.stderr


@pytest.mark.parametrize(("term", "ready"), [("xterm-256color", "Start here"), ("dumb", "Home:")])
def test_removing_a_roster_line_ends_its_session(proved, tmp_path, term, ready):
    (roster := tmp_path / "roster").write_text(f"{proved} Student One\n")
    kept = {name: os.environ[name] for name in ("SSH_USER_AUTH", "MDP_TUTOR_HOME")}
    command = [sys.executable, "-c", _WATCHFUL, "serve", "--forced", "--roster", roster]
    with Terminal(command, term, **kept) as terminal:
        terminal.sees(ready)
        roster.write_text("")
        assert terminal.ends() == 1
        assert set(terminal.modes_left_on) <= {"raw"}  # sshd discards its terminal
    assert b"no longer on the roster" in terminal.raw


def test_a_corrected_name_keeps_its_work(proved, tmp_path, course):
    roster = tmp_path / "roster"
    command = [*COMMAND, "serve", "--forced", "--roster", roster, "--lessons", course]
    roster.write_text(f"{proved} Studnet One\n")
    finished(command, "sums\n42\n:home\nsandbox\ndiscount 0.37\n")
    roster.write_text(f"{proved} Student One\n")
    before = finished([*COMMAND, "report", "--roster", roster]).stdout
    assert "Student One" in before and "Studnet" not in before and "Not begun" not in before
    said = finished(command, "sandbox\nrestore\n").stdout
    assert "1 of 3" in said and "γ = 0.37" in said
    assert finished([*COMMAND, "report"]).stdout == before


def test_a_crash_is_told_to_the_log_and_not_to_the_learner(proved, home):
    kept = {name: os.environ[name] for name in ("SSH_USER_AUTH", "MDP_TUTOR_HOME")}
    with Terminal([sys.executable, "-c", _CRASHING, "serve", "--forced"], **kept) as terminal:
        assert terminal.ends() == 1
    assert b"Your answers are saved" in terminal.raw
    assert not [word for word in (b"Traceback", b".py", b".log", b"Zero") if word in terminal.raw]
    assert "ZeroDivisionError" in (home / "class" / "errors.log").read_text()


def test_sshd_is_given_keys_with_no_bom_and_with_a_terminal(tmp_path):
    one, two, three = (make_key(tmp_path / name) for name in "abc")
    roster = tmp_path / "roster"
    roster.write_text(f'{one} Иван\r\nrestrict {two} B\r\ncommand="sh" {three} C\r\n', "utf-8-sig")
    printed = finished([*COMMAND, "serve", "--keys", "--roster", roster])
    assert (printed.returncode, printed.stdout) == (0, f"restrict,pty {one}\nrestrict,pty {two}\n")
    assert f"{roster}:3: skipped" in printed.stderr


def test_why_a_learner_was_turned_away_is_told_to_the_log(proved, tmp_path, home):
    (roster := tmp_path / "roster").write_text(f"{proved} Иван\n", "cp1251")
    refusal = finished([*COMMAND, "serve", "--forced", "--roster", roster])
    assert refusal.returncode == 1 and str(roster) not in refusal.stderr
    assert "1: skipped: this line is not UTF-8" in (home / "class" / "errors.log").read_text()


def test_a_draft_comes_back_to_its_own_learner_alone(proved, tmp_path):
    command = [*COMMAND, "serve", "--forced"]
    finished(command, "sandbox\ndiscount 0.37\n")
    assert "γ = 0.37" in finished(command, "sandbox\nrestore\n").stdout
    (tmp_path / "auth").write_text(f"publickey {make_key(tmp_path / 'other')}\n")
    assert "no earlier edits" in finished(command, "sandbox\nrestore\n").stdout
    report = finished([*COMMAND, "report"])
    assert (report.returncode, report.stderr) == (0, "") and "drafts" not in report.stdout
