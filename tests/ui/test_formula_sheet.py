"""The formula sheet beside a question that asks for a formula."""

import io
import re
import sys

import pytest

from tests.ui.seat import seated
from tui_mdp.content.blocks import Maths
from tui_mdp.content.words import words_of
from tui_mdp.course.glossary import glossary_entries
from tui_mdp.plain.session import converse
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.runs.contents import PageState
from tui_mdp.tutor.runs.formula_help import note_look_at_formulas

LESSON = """
title = "Mine"
[[pages]]
id = "general"
ask = "Write v in terms of q."
formula = "v(s) = sum_a pi(a|s) q(s,a)"
[[pages]]
id = "sum"
ask = "What is 6 times 7?"
answer = 42
"""


@pytest.mark.parametrize("keys", [["ctrl+f"], ["ctrl+p", *"formula: sarsa", "enter"]])
async def test_a_look_is_help_with_a_formula_and_with_nothing_else(tutor, lesson_file, keys):
    run = tutor.learn(path := lesson_file(LESSON))
    async with seated(tutor, run) as seat:
        await seat.burst(*keys)
        await seat.press("escape")
        assert "counts as helped" in words_of(run.turn.notice)
        assert tutor.learn(path).turn.helped
        await seat.answer("sum_a pi(a|s) q(s,a)")
        await seat.press("enter", "ctrl+f", "escape")
        await seat.answer("42")
    assert [entry.state for entry in run.contents()] == [PageState.HELPED, PageState.UNAIDED]


@pytest.mark.parametrize("away", ["greater_than_sign", "escape"])
async def test_a_look_from_another_page_or_from_home_is_help_too(tutor, lesson_file, away):
    path = lesson_file(LESSON)
    async with seated(tutor, tutor.learn(path)) as seat:
        await seat.press(away, "ctrl+f")
        assert seat.app.screen.heading == "Formulas"
    again = tutor.learn(path)
    assert [again.cards_at(place).turn.helped for place in (0, 1)] == [True, False]


def test_a_look_from_line_modes_home_is_help(tutor, lesson_file, monkeypatch):
    run = tutor.learn(lesson_file(LESSON))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b":home\nformulas\n")))
    monkeypatch.setattr(tutor.store, "close", lambda: None)
    converse(tutor, run)
    assert tutor.resume(run.plan).turn.helped


def test_a_look_before_a_formula_is_asked_for_is_only_study(tutor, lesson_file):
    run = tutor.learn(
        lesson_file(LESSON.replace("[[pages]]", '[[pages]]\ntext = "Hi"\n[[pages]]', 1))
    )
    note_look_at_formulas(tutor, [run])
    run.proceed()
    assert run.turn.is_asking and not run.turn.helped


def test_the_glossary_gives_no_backup_or_target():
    assert not [entry for entry in glossary_entries() if re.search(r"γ.*[VQ]\(s′", entry[1])]


async def test_an_exam_offers_the_sheet_and_glossary_only_once_it_is_handed_in(tutor, lesson_file):
    exam = tutor.quiz([lesson_file(LESSON)], exam=True)
    async with seated(tutor, exam) as seat:
        for keys in ([], ["f1"], ["escape", "ctrl+o"]):
            await seat.press(*keys)
            before = seat.app.screen
            await seat.press("ctrl+f", "ctrl+g")
            assert seat.app.screen is before
        await seat.press("ctrl+p")
        references = ("Formula", "Glossary", "Term")
        assert not [each for each in seat.app.screen.commands if each.name.startswith(references)]
        exam.hand_in()
        await seat.press("escape", "ctrl+f")
        assert seat.app.screen.heading == "Formulas"


@pytest.mark.parametrize("is_exam", [False, True])
def test_line_mode_has_the_same_rules(tutor, lesson_file, monkeypatch, capsys, is_exam):
    path = lesson_file(LESSON)
    run = tutor.quiz([path], exam=True) if is_exam else tutor.learn(path)
    typed = b":formulas softmax\n:glossary softmax\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    converse(tutor, run)
    told = " ".join(capsys.readouterr().out.split())
    assert ("high temperature" in told) == ("counts as helped" in told) == (not is_exam)
    assert ("Boltzmann" in told) == (not is_exam)


def test_a_shown_formula_is_given_once(tutor, lesson_file):
    turn = tutor.learn(lesson_file(LESSON)).turn
    turn.show()
    conclusion = feedback.conclusion(turn)
    assert words_of(conclusion).count("π") == 1
    assert isinstance(conclusion[-1], Maths)
