import pytest

from tests.ssh.rig import make_key
from tui_mdp.ssh.records import class_folder, progress_file
from tui_mdp.ssh.roster import Roster, fingerprint_of


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Student Two", "not a public key"),
        ("ssh-ed25519 AAAA Student Two", "damaged"),
        ("{other}", "the student's name"),
        ('from="127.0.0.1" {other} Student Two', "would not be enforced"),
        ("{key} Student Two", "this key is Student One's"),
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
    assert Roster(path).learner("SHA256:x") is None  # while the file is missing
    path.touch()
    assert Roster(path).learner("SHA256:x") is None
    assert Roster(path, is_open=True).learner("SHA256:x") == "SHA256:x"


def test_every_name_has_a_file_of_its_own_in_the_class_folder():
    names = ["../../up", "a b", "a-b", "A B", "学生", "学员", "x" * 200]
    paths = set(map(progress_file, names))
    assert len(paths) == len(names) and {path.parent for path in paths} == {class_folder()}
