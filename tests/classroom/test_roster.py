import textwrap

import asyncssh
import pytest

from tests.ssh.servers import make_key
from tests.terminal import COMMAND, finished
from tui_mdp.classroom.records import class_folder, progress_file
from tui_mdp.classroom.roster import Roster
from tui_mdp.classroom.roster_lines import fingerprint_of
from tui_mdp.classroom.students import Student, save_students
from tui_mdp.errors import TutorError


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Student Two", "not a public key"),
        ("ssh-ed25519 AAAA Student Two", "damaged"),
        ("{other}", "the student's name"),
        ('from="127.0.0.1" {other} Student Two', "would not be enforced"),
        ("{key} Student Two", "this key is Student One's"),
        ("{other} Student Two {key} Student One", "two keys on one line"),
        ("{other} two@laptop{key} one@laptop", "two keys on one line"),
        ("{other} ???? ??????", "lost in another encoding"),
        ("{other} \ufffd\ufffd\ufffd", "lost in another encoding"),
        ("{other} \xd0\x90", "lost in another encoding"),
    ],
)
def test_a_bad_line_is_explained_and_locks_nobody_else_out(tmp_path, caplog, line, complaint):
    key, other, path = make_key(tmp_path / "a"), make_key(tmp_path / "b"), tmp_path / "roster"
    bad = line.format(key=key, other=other)
    path.write_text(f"# week 1\r\nrestrict,pty {key}  Student \x1bOne\r\n{bad}\r\n", "utf-8-sig")
    assert Roster(path).names() == {fingerprint_of(key): "Student One"}
    assert f"{path}:3: skipped" in caplog.text and complaint in caplog.text


def test_a_stranger_gets_in_only_where_the_class_is_open(tmp_path):
    path = tmp_path / "roster"
    assert Roster(path).name_of("SHA256:x") is None  # while the file is missing
    path.touch()
    assert Roster(path).name_of("SHA256:x") is None
    assert Roster(path, is_open=True).name_of("SHA256:x") == "SHA256:x"


def test_a_revoked_student_is_shut_out_whatever_key_they_have(tmp_path):
    key, path = make_key(tmp_path / "key"), tmp_path / "roster"
    path.write_text(f"{key} id:7\n")
    roster, fingerprint = Roster(path), fingerprint_of(key)
    for code_hash, name in [("a hash", "id:7"), ("", None)]:
        save_students([Student("7", "Student One", {}, code_hash)])
        assert (roster.name_of(fingerprint), roster.lacks(fingerprint)) == (name, name is None)


def test_every_name_has_a_file_of_its_own_in_the_class_folder():
    names = ["../../up", "a b", "a-b", "A B", "学生", "学员", "x" * 200]
    paths = set(map(progress_file, names))
    assert len(paths) == len(names) and {path.parent for path in paths} == {class_folder()}


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-16-le"])
def test_a_roster_that_is_not_utf8_is_refused(tmp_path, caplog, encoding):
    one, other, path = make_key(tmp_path / "a"), make_key(tmp_path / "b"), tmp_path / "roster"
    path.write_text(f"{one} Иван\n{other} Олег\n", encoding)
    with pytest.raises(TutorError, match=r"roster:1: this line is not UTF-8\. Save"):
        Roster(path).names()
    assert [Roster(path).name_of(fingerprint_of(key)) for key in (one, other)] == [None, None]
    assert "roster:2: skipped: this line is not UTF-8" in caplog.text


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["report"]])
def test_a_command_stops_at_a_line_that_is_not_utf8(tmp_path, command):
    (path := tmp_path / "roster").write_text(f"# Осень\n{make_key(tmp_path / 'a')} Иван", "cp1251")
    refusal = finished([*COMMAND, *command, "--roster", path])
    assert refusal.returncode == 1 and f"{path}:2: this line is not UTF-8" in refusal.stderr


def test_a_line_added_in_another_encoding_locks_nobody_else_out(tmp_path):
    keys, path = [make_key(tmp_path / name) for name in "abc"], tmp_path / "roster"
    encodings = ["utf-8-sig", "cp1251", "utf-8-sig"]
    lines = zip(keys, ["Иван", "Анна", "Олег"], encodings, strict=True)
    path.write_bytes(b"".join(f"{key} {name}\n".encode(how) for key, name, how in lines))
    assert [Roster(path).name_of(fingerprint_of(key)) for key in keys] == ["Иван", None, "Олег"]


@pytest.mark.parametrize("algorithm", ["ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa"])
def test_a_key_of_several_lines_is_named_once(tmp_path, caplog, algorithm):
    key = asyncssh.generate_private_key(algorithm)
    line = f"{key.export_public_key().decode().strip()} Student Two"
    key.set_comment("key-2026")
    forms = [
        ("PuTTY's format", key.export_public_key("rfc4716").decode()),
        ("a private key", key.export_private_key().decode()),
        ("a private key", f"PuTTY-User-Key-File-3: {algorithm}\nEncryption: none\nAAAA"),
        ("wrapped", f"{line[:40]}\n{line[40:]}"),
        ("wrapped", f"{line[:40]} {line[40:]}"),
        ("wrapped", line.replace(" ", "\n", 1)),
        ("wrapped", textwrap.fill(line, 50, break_on_hyphens=False)),
    ]
    sound, path = make_key(tmp_path / "a"), tmp_path / "roster"
    for complaint, text in forms:
        caplog.clear()
        path.write_text(f"{text}\n{sound} Student One\n")
        assert Roster(path).names() == {fingerprint_of(sound): "Student One"}
        (message,) = caplog.messages
        assert f"{path}:1: skipped" in message and complaint in message
