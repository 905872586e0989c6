"""Who gets in, and that they get the tutor and nothing else."""

import os
import re
import select
import shutil
import socket
import stat

import pytest

from tests.ssh.servers import Server, make_key
from tests.terminal import COMMAND, Terminal, finished

DONE, NOT_BEGUN = "Sums. 1 of 3 solved", "Sums. 0 of 3 solved"
ANSWER = "sums\n42\n:quit\n"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        yield ours


def test_the_host_key_is_private_and_announced(server):
    path = server.home / "class" / "host_key"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert finished(["ssh-keygen", "-lf", path]).stdout.split()[1] in server.said
    assert f"ssh -p {server.port} 127.0.0.1" in server.said


def test_two_keys_with_one_user_name_are_kept_apart(server, enrol):
    one, other = enrol(), enrol()
    assert "Right." in server.pipe(one, ANSWER).stdout
    assert NOT_BEGUN in server.pipe(other).stdout
    assert DONE in server.pipe(one, "", "-l", "somebody-else").stdout


def test_two_keys_with_one_name_on_the_roster_share_progress(server, enrol):
    server.pipe(enrol("Two Laptops"), ANSWER)
    assert DONE in server.pipe(enrol("Two Laptops")).stdout


def test_removing_a_roster_line_ends_its_open_session_and_no_other(openssh, home, tmp_path):
    roster = tmp_path / "roster"
    lines = [f"{make_key(tmp_path / name)} {name}\n" for name in ("gone", "kept")]
    roster.write_text("".join(lines))
    make_key(tmp_path / "guest")
    with (
        Server.limited(home, roster=roster, access_check=0.05) as server,
        Terminal(server.ssh(tmp_path / "gone"), term="dumb") as gone,
        Terminal(server.ssh(tmp_path / "kept"), term="dumb") as kept,
        Terminal(server.ssh(tmp_path / "guest"), term="dumb") as guest,
    ):
        for terminal in (gone, kept, guest):
            terminal.sees("Home:")
        roster.unlink()  # as some editors do in saving, which must dismiss nobody
        kept.type("formulas softmax\r")
        kept.sees("temperature")
        (tmp_path / "draft").write_text(lines[1])
        (tmp_path / "draft").replace(roster)
        gone.sees("Your key is no longer on the roster")
        gone.ends()
        guest.type("formulas softmax\r")
        guest.sees("temperature")
        assert server.log.read_text().count("was dismissed") == 1


def test_a_key_that_is_offered_but_not_held_counts_for_nothing(server, enrol, tmp_path):
    owner, borrower = enrol(), enrol()
    server.pipe(owner, ANSWER)
    public = shutil.copy(f"{owner}.pub", tmp_path / "borrowed.pub")
    os.chmod(public, 0o600)
    session = server.pipe(public, "", "-v", "-i", borrower)
    assert f"Server accepts key: {public}" in session.stderr
    assert NOT_BEGUN in session.stdout


@pytest.mark.parametrize("has_key", [True, False])
def test_a_stranger_is_refused_and_told_what_to_do(server, tmp_path, has_key):
    make_key(tmp_path / "stranger")
    session = server.pipe(tmp_path / "stranger" if has_key else None)
    assert (session.returncode, session.stdout) == (255, "")
    assert "ssh-keygen" in session.stderr and "to your instructor" in session.stderr


def test_a_key_struck_off_the_roster_is_refused_at_once(server, enrol):
    key, roster = enrol(), server.home.parent / "roster"
    assert server.pipe(key).returncode == 0
    roster.write_text("".join(roster.read_text().splitlines(keepends=True)[:-1]))
    assert server.pipe(key).returncode == 255


def test_a_command_is_refused(server, enrol, tmp_path):
    session = server.pipe(enrol(), command=["touch", tmp_path / "made"])
    assert (session.returncode, session.stdout) == (1, "")
    assert "the tutor and nothing else" in session.stderr
    assert not (tmp_path / "made").exists()


def test_sftp_is_refused(server, enrol):
    session = finished(["sftp", *server.options(enrol()), "127.0.0.1"], "ls\n")
    assert session.returncode and "subsystem request failed" in session.stderr


def test_a_forward_through_the_server_is_refused(server, enrol, listener):
    session = server.pipe(enrol(), "hello", "-W", f"127.0.0.1:{listener.getsockname()[1]}")
    assert session.returncode == 255 and "open failed" in session.stderr
    assert not select.select([listener], [], [], 0)[0]


@pytest.mark.parametrize("unix", [False, True])
def test_a_forward_from_the_server_is_refused(server, enrol, listener, tmp_path, unix):
    entrance = tmp_path / "socket" if unix else "127.0.0.1:0"
    forward = f"{entrance}:127.0.0.1:{listener.getsockname()[1]}"
    session = server.pipe(enrol(), "", "-N", "-oExitOnForwardFailure=yes", "-R", forward)
    assert "remote port forwarding failed" in session.stderr


def test_only_terminal_settings_pass_from_the_client(server, enrol, tmp_path):
    sent = f"-oSetEnv=LANG=C MDP_TUTOR_HOME={tmp_path / 'elsewhere'} COLUMNS=20"
    said = server.pipe(enrol(), "glossary\n", sent).stdout
    assert said.isascii() and "gamma" in said
    assert max(map(len, said.splitlines())) > 60
    assert not (tmp_path / "elsewhere").exists()


def test_a_learner_cannot_open_a_path(server, enrol, course):
    path = course / "sums.toml"
    said = server.pipe(enrol(), f"{path}\nquiz {path}\nwalk {path}\nafresh {path}\n").stdout
    assert said.count("There is no lesson") == 3 and "Find first" not in said


def test_a_faulty_lesson_gives_away_no_path_and_no_key(server, enrol, course):
    session = server.pipe(enrol(), "torn\nflawed\n>\n:home\nexam flawed\n>\n>\n")
    said = session.stdout + session.stderr
    assert said.count("Please tell your instructor") >= 2
    assert not [secret for secret in (course.name, "flawed.toml", "31337", "mu7") if secret in said]
    assert "mu7" in server.log.read_text()


def test_the_sandbox_writes_no_file(server, enrol):
    def files():
        """All but learners' progress and drafts."""
        return {
            p
            for p in server.home.rglob("*")
            if not re.search(r"\.sqlite3|\.drafts|\.keys|\.lock", str(p))
        }

    with Terminal(server.ssh(enrol())) as terminal:
        terminal.sees("Start here")
        before = files()
        terminal.type("s")
        terminal.sees("A blank grid")
        terminal.type("\r")
        terminal.sees("Optimal values")
        terminal.type("w")
        terminal.sees("edited")
        terminal.type("\x13\r\x11")  # save, accept the name, quit
        terminal.sees("lose your edits")
        terminal.type("\x11")
        assert terminal.ends() == 0
    assert files() == before


def test_the_sandbox_gives_away_no_path_of_a_faulty_lesson(server, enrol):
    with Terminal(server.ssh(enrol())) as terminal:
        terminal.sees("Start here")
        terminal.type("s")
        terminal.sees("A blank grid")
        terminal.type("\x1b[A\r")
        terminal.sees("Please tell your instructor")
        assert "toml" not in terminal.text


def test_line_modes_sandbox_writes_no_file(server, enrol, tmp_path):
    said = server.pipe(enrol(), f"sandbox flawed\nhelp\nsave {tmp_path}/out.toml\n").stdout
    assert "There is no command save" in said and "save NAME" not in said
    assert not (tmp_path / "out.toml").exists()


def test_another_address_needs_a_roster_or_open():
    refusal = finished([*COMMAND, "serve", "--host", "tutor.invalid"])
    assert refusal.returncode == 1 and "--roster FILE" in refusal.stderr


def test_a_port_in_use_is_explained(server):
    refusal = finished([*COMMAND, "serve", "--port", server.port])
    assert refusal.returncode == 1 and "Choose another --host or --port" in refusal.stderr
    assert "Traceback" not in refusal.stderr
