"""Unsaved edits outlast the sitting."""

import gzip
from dataclasses import replace
from random import Random

import pytest

from tests.sandbox.editing import after, edit_at_random, every_draft
from tests.sandbox.test_line_mode import typed
from tui_mdp.sandbox.draft import Draft
from tui_mdp.sandbox.draft_store import MOST_BYTES, DraftStore
from tui_mdp.sandbox.sandbox import Sandbox
from tui_mdp.sandbox.saving import lesson_text


@pytest.fixture
def sit(home):
    def open_sandbox(draft=None):
        draft = draft or Draft.blank_grid()
        return Sandbox(draft, drafts=DraftStore(home / "progress.sqlite3", None, draft.name))

    return open_sandbox


def drafts(home):
    return list(home.glob("progress.drafts/*"))


def test_any_edited_model_comes_back_exactly(sit):
    random = Random(1)
    for draft in every_draft():
        first = sit(draft)
        for _ in range(8):
            edit_at_random(first, random)
        after(first, "d 1/7")
        second = sit(draft)
        second.restore()
        assert second.draft == first.draft and not second.is_saved
        assert lesson_text(second.draft.with_policies, "x") == lesson_text(
            first.draft.with_policies, "x"
        )
        assert second.draft.symbols.model_fields_set == draft.symbols.model_fields_set
        second.undo()
        assert second.draft == draft and not sit(draft).waiting


def test_line_mode_offers_a_draft_and_takes_no_line_of_a_script(tmp_path):
    typed(["grid-worlds"], "d 0.37")
    assert "unsaved edits" not in typed(["--grid"])
    said = typed(["grid-worlds"], "d 0.21")
    assert "Type restore or discard" in said and "γ = 0.21" in said and "γ = 0.37" not in said
    said = typed(["grid-worlds"], "discard", "restore", f"save {tmp_path}/mine")
    assert "an older one too" in said and "γ = 0.37" in said
    assert "unsaved edits" not in typed(["grid-worlds"])


def test_two_copies_at_once_each_keep_their_own(sit):
    one, other = sit(), sit()
    after(one, "d 0.37")
    after(other, "d 0.21", "undo")
    assert sit().waiting.draft == one.draft


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda packed: packed[:-9],
        lambda packed: packed[:40] + bytes(8) + packed[48:],
        lambda packed: bytes(len(packed)),
        lambda _: gzip.compress(b'{"name": "grid", "body": 3, "discount": []}'),
    ],
)
def test_a_damaged_draft_is_told_once_and_stops_nothing(home, damage):
    typed(["--grid"], "d 0.37")
    (path,) = drafts(home)
    path.write_bytes(damage(path.read_bytes()))
    said = typed(["--grid"], "d 0.21")
    assert "was damaged" in said and "γ = 0.21" in said
    said = typed(["--grid"], "restore")
    assert "was damaged" not in said and "γ = 0.21" in said


def test_a_draft_that_cannot_be_written_is_tried_again(home, sit):
    home.mkdir()
    (home / "progress.drafts").touch()
    after(sandbox := sit(), "d 0.37")
    assert "cannot be written" in sandbox.drafts.problem and str(home) not in sandbox.drafts.problem
    (home / "progress.drafts").unlink()
    after(sandbox, "d 0.21")
    assert not sandbox.drafts.problem and sit().waiting.draft == sandbox.draft


def test_a_draft_past_the_limit_is_refused(home, sit):
    sandbox = sit(replace(Draft.blank_grid(), origin="x" * MOST_BYTES))
    sandbox.type_number("0.37")
    assert "1 MB" in sandbox.drafts.problem and not drafts(home)


def test_no_draft_is_deleted_to_make_room(home, sit):
    for hundredths in range(11, 41):
        sit().type_number(f"0.{hundredths}")
    assert len(drafts(home)) == 30


@pytest.mark.parametrize("limit", ["MOST_DRAFTS", "MOST_BYTES_IN_ALL"])
def test_a_full_folder_refuses_a_new_draft_and_says_so(home, sit, monkeypatch, limit):
    monkeypatch.setattr(f"tui_mdp.sandbox.draft_store.{limit}", 1)
    sit().type_number("0.37")
    (late := sit()).type_number("0.21")
    assert "too many drafts" in late.drafts.problem
    assert float(sit().waiting.draft.discount) == 0.37
    late.discard_waiting()
    late.type_number("0.22")
    assert not late.drafts.problem and float(sit().waiting.draft.discount) == 0.22
