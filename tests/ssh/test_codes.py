"""Logging in with a code, from the real OpenSSH client."""

import csv
import itertools
import shutil
import socket

import pytest
from click.testing import CliRunner

from tests.ssh.servers import Server, make_key
from tests.terminal import Terminal
from tui_mdp.classroom.roster import Roster
from tui_mdp.cli.main import cli
from tui_mdp.ssh.announcement import announcement, public_name
from tui_mdp.ssh.code_login import WrongCodes

DONE, NOT_BEGUN = "Sums. 1 of 3 solved", "Sums. 0 of 3 solved"
ANSWER = "sums\n42\n:quit\n"
WRONG = "aaaaa-aaaaa-aaaaa-aaaaa"
_ids = itertools.count(1)


def run_enrol(home, *arguments):
    command = ["enrol", *map(str, arguments)]
    result = CliRunner().invoke(cli, command, env={"MDP_TUTOR_HOME": str(home)})
    assert result.exit_code == 0, result.exception


def code_for(home, name="A Student", number=None):
    """Enrol one student, by default under a new ID, and return their cell in the codes file."""
    listed, codes = home.with_name("list.csv"), home.with_name("codes.csv")
    listed.write_text(f"Name,ID\n{name},{number or next(_ids)}\n")
    run_enrol(home, listed, "--codes", codes)
    return next(csv.DictReader(codes.read_text("utf-8-sig").splitlines()))["code"]


@pytest.fixture(scope="module")
def served(openssh, tmp_path_factory, course):
    """A server for an enrolled class and a roster."""
    folder = tmp_path_factory.mktemp("enrolled")
    (folder / "roster").write_text(f"{make_key(folder / 'key')} Key Holder\n")
    code_for(folder / "home")
    with Server.serving(folder / "home", "--lessons", course, "--roster", folder / "roster") as one:
        yield one


def test_a_code_gets_in_and_resumes(served):
    code = code_for(served.home)
    assert "Right." in served.pipe_with_code(code, "sums\n42\n\n").stdout
    with Terminal(served.ssh_asking()) as terminal:
        terminal.sees("Code:")
        terminal.type(f"{WRONG}\r")
        terminal.sees(r"That code is wrong(.*\n)*.*Code:")
        terminal.type(f" {code.upper().replace('-', ' ')}\r")
        terminal.sees("Find second")
    assert code[:5].upper().encode() not in terminal.raw
    assert code not in served.log.read_text()


def test_a_wrong_empty_or_revoked_code_is_refused(served):
    code = code_for(served.home, number="gone")
    run_enrol(served.home, "--revoke", "gone")
    for typed in (WRONG, "", code):
        session = served.pipe_with_code(typed)
        assert (session.returncode, session.stdout) == (255, "")
        assert "Your instructor can give you a new one" in session.stderr


def test_revoking_a_code_ends_its_open_session_and_no_other(openssh, home):
    codes = [code_for(home, number=number) for number in ("gone", "kept")]
    with (
        Server.limited(home, access_check=0.05) as server,
        Terminal(server.ssh_asking(), term="dumb") as gone,
        Terminal(server.ssh_asking(), term="dumb") as kept,
    ):
        for terminal, code in zip((gone, kept), codes, strict=True):
            terminal.sees("Code:")
            terminal.type(f"{code}\r")
            terminal.sees("Home:")
        run_enrol(home, "--revoke", "gone")
        gone.sees("Your code is no longer in use")
        gone.ends()
        kept.type("formulas softmax\r")
        kept.sees("temperature")


def test_namesakes_are_apart_and_a_corrected_name_keeps_its_record(served):
    one, other = (code_for(served.home, "Same Name", number) for number in ("s1", "s2"))
    served.pipe_with_code(one, ANSWER)
    assert NOT_BEGUN in served.pipe_with_code(other).stdout
    code_for(served.home, "Corrected Name", "s1")
    assert DONE in served.pipe_with_code(one).stdout


def test_a_key_offered_before_a_code_does_not_decide_who_logs_in(served, tmp_path):
    key = served.home.with_name("key")
    assert "Right." in served.pipe(key, ANSWER).stdout
    public = shutil.copy(f"{key}.pub", tmp_path / "borrowed.pub")
    public.chmod(0o600)
    session = served.pipe_with_code(code_for(served.home, "Key Holder"), "", "-v", key=public)
    assert f"Server accepts key: {public}" in session.stderr
    assert NOT_BEGUN in session.stdout
    assert served.pipe_with_code(WRONG, key=public).returncode == 255


def test_many_wrong_codes_cost_tries_but_never_keep_a_right_one_out(openssh, home):
    code = code_for(home)
    with Server.limited(home, wrong_codes=3, wrong_code_wait=0.01) as server:
        server.pipe_with_code(WRONG)
        assert server.log.read_text().count("A wrong code") == 3
        server.pipe_with_code(WRONG)
        assert server.log.read_text().count("A wrong code") == 4
        assert "Home:" in server.pipe_with_code(code).stdout


def test_wrong_codes_count_by_address_and_are_forgotten():
    wrong = WrongCodes()
    sent = [("hall", 0), ("hall", 30), ("home", 31), ("hall", 61), ("hall", 200)]
    assert [wrong.add(*each) for each in sent] == [1, 2, 1, 2, 1]


def test_an_enrolled_class_is_served_with_no_option_and_to_no_stranger(home, monkeypatch):
    calls = []
    monkeypatch.setattr("tui_mdp.ssh.server.serve", lambda *given: calls.append(given))
    monkeypatch.setattr("logging.Logger.addHandler", lambda *_: None)
    monkeypatch.setattr(socket, "getfqdn", lambda: "tutor.example.edu")
    CliRunner().invoke(cli, ["serve"])
    code_for(home)
    CliRunner().invoke(cli, ["serve"])
    CliRunner().invoke(cli, ["serve", "--name", "mdp.example.edu"])
    assert [(address.host, address.name, roster.is_open) for address, roster, *_ in calls] == [
        ("127.0.0.1", "127.0.0.1", True),
        ("0.0.0.0", "tutor.example.edu", False),
        ("0.0.0.0", "mdp.example.edu", False),
    ]


@pytest.mark.parametrize("own", ["3f9a1c", "localhost.localdomain", "laptop.local"])
def test_a_name_that_students_cannot_use_is_asked_for(own, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda: own)
    said = announcement("0.0.0.0", 2222, public_name("0.0.0.0"), "SHA256:x", Roster(None))
    assert own not in said and "--name" in said


def test_where_keys_are_taken_too_the_greeting_does_not_say_that_a_code_is_needed(served):
    greeting = served.pipe_with_code(code_for(served.home), ":quit\n").stderr
    assert "by your SSH key, or else" in greeting and "by the code" not in greeting
