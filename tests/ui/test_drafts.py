"""Typing that has not been entered outlasts a dropped link."""

import asyncio

import pytest

from tests.learner import CHAIN, question
from tests.ui.seat import seated
from tui_mdp.ui.screens import run as run_screen

CHOICE = """
[[pages]]
id = "pick"
ask = "Which?"
choices = [{ text = "This", right = true }, { text = "That" }]
"""


def begin(tutor, path, is_exam):
    return tutor.quiz([path], exam=True) if is_exam else tutor.learn(path)


def drafts_on_return(tutor):
    return [cell.draft for cell in tutor.interrupted().turn.cells]


@pytest.mark.parametrize("is_exam", [False, True])
@pytest.mark.parametrize("text, keys", [(question("q", "6 * 7"), "6*(3+"), (CHOICE, ["down"])])
async def test_typing_is_saved_once_it_pauses(tutor, lesson_file, monkeypatch, is_exam, text, keys):
    monkeypatch.setattr(run_screen, "_DRAFT_DELAY", 0.01)
    run = begin(tutor, lesson_file(text), is_exam)
    async with seated(tutor, run) as seat:
        await seat.burst(*keys)
        async with asyncio.timeout(30):
            while [e.answer for e in run.turn.journal.past("")][-1:] != [
                run.turn.cell.part.kept(run.turn.cell.draft)
            ]:
                await asyncio.sleep(0.01)
        assert drafts_on_return(tutor) == [run.turn.cell.draft] != [""]


@pytest.mark.parametrize("is_exam", [False, True])
async def test_no_key_writes_and_closing_does(tutor, lesson_file, monkeypatch, is_exam):
    monkeypatch.setattr(run_screen, "_DRAFT_DELAY", 3600)
    run = begin(tutor, lesson_file(question("q", "6 * 7")), is_exam)
    async with seated(tutor, run) as seat:
        await seat.press(*"6*7")
        assert not run.turn.journal.past("")
    assert drafts_on_return(tutor) == ["6*7"]


@pytest.mark.parametrize("is_exam", [False, True])
async def test_tab_saves_the_cell_that_it_leaves(tutor, lesson_file, is_exam):
    async with seated(tutor, begin(tutor, lesson_file(CHAIN), is_exam)) as seat:
        await seat.burst(*"24.09", "tab")
        assert drafts_on_return(tutor) == ["24.09", ""]


def test_a_draft_is_no_try_and_a_checked_answer_does_not_come_back(tutor, lesson_file):
    run = tutor.learn(lesson_file(question("q", "6 * 7")))
    run.turn.cell.draft = "5"
    run.save_drafts()
    assert not tutor.store.tries.in_lesson("mine")
    run.submit("5")
    assert drafts_on_return(tutor) == [""]
