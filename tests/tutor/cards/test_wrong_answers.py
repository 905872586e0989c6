"""What a wrong answer is told: the request for its calculation, an author's why, and marks."""

import re
from itertools import pairwise

import pytest

from tests.authoring.commands import run
from tests.learner import BUNDLED, new_tutor, question, wrong_answer
from tui_mdp import load_lesson
from tui_mdp.authoring.pages import check_page
from tui_mdp.render.terminal.ascii import to_ascii
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.journal import Journal
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.steps import steps_to
from tui_mdp.tutor.runs.marking import marked

LESSON = """

id = "pump"
title = "Pump"
[params]
pay = { default = 5, choices = [5, 7] }
[models.runs]
discount = 0.8
episodes = [
  { states = ["a", "b"], actions = ["go"], rewards = [3], count = 2 },
  { states = ["a", "c"], actions = ["go"], rewards = [9] },
]
[[pages]]
id = "q"
ask = "A step pays {@ pay @}, and then comes a value of 12 or, with chance 0.4, of 7."
"""
SUM = "pay + 0.8 * (0.6 * 12 + 0.4 * 7)"


class Kept(Journal):
    def __init__(self):
        self.events = []

    def past(self, step):
        return [event for event in self.events if event.step == step]

    def write(self, events, params):
        self.events += events


@pytest.fixture
def page(tmp_path):
    def written(answer=SUM, more=""):
        path = tmp_path / "pump.toml"
        path.write_text(f'{LESSON}answer = "{answer}"\n{more}', encoding="utf-8")
        return load_lesson(path).page("q")

    return written


def said(turn):
    return to_text(feedback.verdict(turn), 1000)


def test_the_calculation_that_is_asked_for_is_free_once_even_after_resuming(page):
    card, journal = page_card(page()), Kept()
    turn = Turn(card, journal)
    turn.submit("71.37")
    assert "How did you get 71.37?" in said(turn)
    turn = Turn(card, journal)
    assert "How did you get 71.37?" in said(turn)
    assert turn.submit("5 + 0.8(0.6*12 + 0.4*17)").marked_pieces == ["17"]
    turn = Turn(card, journal)
    assert turn.is_asking and turn.cell.tries == 0 and "How did you get" not in said(turn)
    turn.submit("5 + 0.8(0.6*12 + 0.4*18)")
    assert turn.cell.tries == 1


def test_only_one_unexplained_number_is_free_even_after_resuming(page):
    card, journal = page_card(page()), Kept()
    for guess, tries in [("71.37", 0), ("71.37", 0), ("72.37", 1), ("73.37", 2)]:
        turn = Turn(card, journal)
        turn.submit(guess)
        assert turn.cell.tries == tries
        assert ("How did you get" in said(turn)) == (tries == 0)
    assert turn.was_shown


def test_the_last_try_is_not_lost_to_an_unexplained_number(page):
    turn = Turn(page_card(page()))
    turn.submit("5 + 0.8(0.6*12 + 0.4*17)")
    turn.submit("71.37")
    assert turn.is_asking and "How did you get 71.37?" in said(turn)


def test_a_right_answer_after_a_free_number_counts_as_helped(tutor, lesson_file):
    lesson = lesson_file(question("q", "6 * 7 + 1"))
    run = tutor.learn(lesson)
    assert run.submit("71.37").kind == "wrong"
    resumed = new_tutor().interrupted()
    assert resumed.submit("43").kind == "right" and resumed.turn.score is False


def test_with_one_try_no_number_is_free(page):
    turn = Turn(page_card(page()), tries=1)
    turn.submit("71.37")
    assert turn.was_shown and "How did you get" not in said(turn)


def test_carets_stay_under_the_fault_in_ascii(page):
    turn = Turn(page_card(page()))
    turn.submit("5 + 0.8(0.6×12 + 0.4×17) ≈ 16.2")
    *_, typed, carets = to_ascii(to_text(feedback.verdict(turn), 1000, to_ascii)).split("\n")
    assert typed[carets.index("^") : len(carets)] == "17"


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_no_wrong_answer_is_bare_and_no_wrong_pick_records_a_cause(path):
    for page in load_lesson(path).pages:
        journal = Kept()
        turn = Turn(page_card(page), journal)
        while turn.cells and turn.cell.is_open and not turn.cell.was_wrong:
            part = turn.cell.part
            verdict = turn.submit(wrong_answer(part) or part.answer)
            assert verdict.kind == "right" or verdict.message, page.id
            assert not (part.options and any(each.mistakes for each in journal.events)), page.id
            if verdict.kind == "retry":
                break


@pytest.mark.parametrize("choices", ["", f'choices = ["{SUM}", "pay + 10"]'])
def test_an_authors_why_is_said_to_its_answer_only(page, choices):
    more = f'wrong = [{{ answer = "pay + 10", why = "The future counts less." }}]\n{choices}'
    part = page_card(page(more=more)).parts[0]
    assert "counts less" in to_text(part.judge("B" if choices else "15").message)
    assert "counts less" not in to_text(part.judge("16").message)


def test_an_authors_why_takes_the_place_of_the_tutors_cause():
    lesson = load_lesson("features")
    verdict = page_card(lesson.page("runaway")).parts[0].judge("10 + 2*0.1*(0.9*20 - 10)")
    said = to_text(verdict.message, 1000)
    assert verdict.marked_pieces == ["2"] and "first δ twice" in said and "feature" not in said


def test_an_authors_why_is_said_though_one_mistake_fits_a_whole_table():
    turn = Turn(page_card(load_lesson("learning-from-episodes").page("td-episode")))
    assert "still 0" in to_text(turn.submit("1.8; 0.8").message, 1000)


@pytest.mark.parametrize(("wrong", "fault"), [("13", "is the key"), ("'up'", "is no answer")])
def test_check_faults_a_why_that_nobody_could_be_told(page, wrong, fault):
    faults = check_page(
        page(more=f'wrong = [{{ answer = "{wrong}", why = "No." }}]'), True, True
    ).faults
    assert [fault in each.message for each in faults] == [True]


def test_a_wrong_truth_is_told_what_to_compare(page):
    assert "Compare 5·2 with 12" in to_text(
        page_card(page("pay * 2 > 12")).parts[0].judge("y").message
    )


def test_the_chances_of_an_expected_reward_are_counted_from_episodes(page):
    part = page_card(page("R('a', 'go')")).parts[0]
    assert [step.key.value * 3 for step in steps_to(part)] == [2, 1]


def test_an_authors_why_is_feedback_in_moodle(page, tmp_path):
    page(more='wrong = [{ answer = "pay + 10", why = "The future counts less." }]')
    run("export", tmp_path / "pump.toml", "--format", "gift", "-o", tmp_path)
    text = next(tmp_path.glob("*.gift.txt")).read_text(encoding="utf-8")
    assert re.search(r"=%0%15:.*counts less", text)


def test_the_marked_paper_marks_the_learners_own_typing(page):
    turn = Turn(page_card(page()))
    turn.cell.answer = "5 + 0.8(0.6*12 + 0.4*17)"
    (question,) = marked([(0, turn)])
    lines = to_text(question.blocks(1, []), 200).split("\n")
    typed, carets = next(pair for pair in pairwise(lines) if "You gave" in pair[0])
    assert typed[carets.index("^") : len(carets)] == "17"
