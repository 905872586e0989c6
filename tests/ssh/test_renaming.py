"""A record follows the name beside its key, and goes to nobody else."""

from contextlib import ExitStack, closing

import pytest

from tests.ssh.servers import Server, make_key
from tui_mdp.classroom.key_notes import note_file
from tui_mdp.classroom.records import make_class_folder, open_record, progress_file
from tui_mdp.classroom.roster import Roster
from tui_mdp.classroom.roster_lines import fingerprint_of
from tui_mdp.ssh.renaming import claim_record


@pytest.fixture
def log_in(tmp_path):
    """With keys a and b named as given, logs one in. Returns who first had the record opened."""
    make_class_folder()
    keys, path = {key: make_key(tmp_path / key) for key in "ab"}, tmp_path / "roster"

    def first_owner(key, session=None, **names):
        path.write_text("".join(f"{keys[each]} {name}\n" for each, name in names.items()))
        with ExitStack() as own:
            name = claim_record(Roster(path), fingerprint_of(keys[key]), names[key], session or own)
            with closing(open_record(name)) as store:
                store.keep_setting("first", first := store.setting("first") or name)
                store.commit()
                return first

    return first_owner


def test_it_follows_each_change_and_leaves_the_old_name_free(log_in):
    log_in("a", a="Old")
    assert log_in("a", a="New") == log_in("a", a="Newer") == "Old"
    assert not list(progress_file("Old").parent.glob("old-*"))
    assert log_in("b", a="Newer", b="New") == "New"


def test_it_follows_to_a_second_key_that_has_never_been_used(log_in):
    log_in("a", a="Old", b="Old")
    assert log_in("b", a="New", b="New") == "Old"


def test_a_key_that_is_given_to_another_learner_takes_nothing_with_it(log_in):
    log_in("a", a="One", b="One")
    assert log_in("a", a="Two", b="One") == "Two"
    assert log_in("b", a="Two", b="One") == "One"
    assert log_in("b", a="Two", b="Uno") == "One"


def test_no_record_is_overwritten(log_in):
    log_in("a", a="One"), log_in("b", b="Two")
    assert log_in("a", a="Two", b="Two") == "Two" and progress_file("One").exists()


def test_an_enrolled_students_record_stays_theirs(log_in):
    log_in("a", a="id:7")
    assert log_in("a", a="Somebody") == "Somebody" and progress_file("id:7").exists()


def test_a_record_that_is_in_use_is_shared_and_moves_later(log_in):
    with ExitStack() as session:
        log_in("a", session, a="Old")
        assert log_in("a", a="New") == "Old" and not progress_file("New").exists()
    assert log_in("a", a="New") == "Old" and not progress_file("Old").exists()


def test_the_server_moves_a_record_that_was_begun_before_keys_were_noted(
    openssh, home, tmp_path, course
):
    key, roster = make_key(tmp_path / "key"), tmp_path / "roster"
    roster.write_text(f"{key} Old\n")
    with Server.serving(home, "--roster", roster, "--lessons", course) as server:
        server.pipe(tmp_path / "key", "sums\n42\n:quit\n")
    note_file("Old").unlink()
    with Server.serving(home, "--roster", roster, "--lessons", course) as server:
        roster.write_text(f"{key} New\n")
        assert "1 of 3" in server.pipe(tmp_path / "key").stdout
    assert not progress_file("Old").exists()
