"""`serve --forced`, in the environment that OpenSSH gives a ForceCommand."""

import os
import sys

import pytest

from tests.ssh.rig import make_key
from tests.terminal import COMMAND, Terminal, finished

_CRASHING = """
from tui_mdp.cli.main import main
from tui_mdp.tutor.tutor import Tutor
Tutor.suggestions = lambda *_: 1 / 0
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


def test_a_crash_is_told_to_the_log_and_not_to_the_learner(proved, home):
    kept = {name: os.environ[name] for name in ("SSH_USER_AUTH", "MDP_TUTOR_HOME")}
    with Terminal([sys.executable, "-c", _CRASHING, "serve", "--forced"], **kept) as terminal:
        assert terminal.ends() == 1
    assert b"Your answers are saved" in terminal.raw
    assert not [word for word in (b"Traceback", b".py", b".log", b"Zero") if word in terminal.raw]
    assert "ZeroDivisionError" in (home / "class" / "errors.log").read_text()
