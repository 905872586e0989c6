"""What a question says when the learner comes back to it after a wrong answer."""

import pytest

from tests.learner import CHAIN, MACHINE, new_tutor, question, said
from tui_mdp.plain import narration
from tui_mdp.render.terminal.layout import to_text

VALUE = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")
CHOICE = """[[pages]]
id = "c"
ask = "Which is even?"
shuffle = false
choices = [{ text = "one", why = "It is odd." }, { text = "two", right = true }, { text = "nine" }]
"""


def tried(tutor, path, *answers):
    run = tutor.learn(path)
    for answer in answers:
        run.submit(answer)
    return run


@pytest.mark.parametrize(
    "lesson, answers, words",
    [
        (VALUE, ["25.95"], "leave out the discount"),
        (VALUE, ["7"], "How did you get 7?"),
        (VALUE, ["7", "0.5 + 0.7(1/4*24.09 + 3/4*25.91)"], "has cost you nothing"),
        (CHAIN, ["25.91; 24.09"], "which number is whose"),
        (CHOICE, ["a"], "It is odd."),
    ],
)
def test_the_diagnosis_comes_back_and_nothing_is_logged(tutor, lesson_file, lesson, answers, words):
    path = lesson_file(lesson)
    before = tried(tutor, path, *answers).turn
    after = new_tutor().learn(path)
    assert words in said(after.turn) and said(after.turn) == said(before)
    assert words in to_text(narration.page(after), 1000)
    assert len(new_tutor().learn(path).turn.journal.past("")) == len(before.journal.past(""))


def test_the_focus_stays_in_the_cell_that_was_being_typed_in(tutor, lesson_file):
    path = lesson_file(CHAIN)
    run = tried(tutor, path, "2")
    run.shift_focus(1)
    run.turn.cell.draft = "25."
    run.save_drafts()
    turn = new_tutor().learn(path).turn
    assert turn.verdict.kind == "wrong" and turn.cell.draft == "25."


def test_an_answer_that_an_edit_has_made_right_is_not_called_wrong(tutor, lesson_file):
    tried(tutor, lesson_file(question("q", "6 * 7")), "43")
    assert "Not right" not in said(new_tutor().learn(lesson_file(question("q", "43"))).turn)
