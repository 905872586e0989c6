"""A run says what may be done, by the rules on its plan, and lists its pages."""

import pytest

from tests.learner import MACHINE, new_tutor, question
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.plan import Rules
from tui_mdp.tutor.runs.actions import Action

QUESTIONS = "".join(question(f"q{number}", "V(1, policy=mu0)") for number in range(4))
LESSON = MACHINE + '\n[[pages]]\ntitle = "Intro"\ntext = "Read this."\n' + QUESTIONS


@pytest.fixture
def run(tutor, lesson_file):
    return tutor.learn(lesson_file(LESSON)).go_to(1)


def test_going_on_does_not_give_an_open_question_away(run):
    run.proceed()
    assert run.turn.is_asking and not run.available() & {Action.PROCEED, Action.REVEAL}


def test_the_stored_rules_set_the_tries_and_the_hints(run):
    run.plan.rules = Rules(tries=3, hints=False)
    run.save()
    again = new_tutor().resume(run.tutor.store.plan(run.plan.id))
    again.hint()
    again.submit("1 + 0")
    again.submit("2 + 0")
    assert again.turn.is_asking and not again.turn.cell.hints
    again.submit("3 + 0")
    assert again.turn.was_shown


def test_the_same_number_in_other_words_costs_no_try(run):
    for answer in ("3", "3.0", "1 + 2"):
        run.submit(answer)
    assert run.turn.cell.tries == 1


def test_the_contents_outlast_the_program(run):
    run.submit("24.09")
    run.go_to(2).hint()
    run.submit("24.09")
    run.go_to(3).submit("1 + 0")
    run.submit("2 + 0")
    contents = new_tutor().interrupted().contents()
    states = [entry.state.value for entry in contents]
    assert states == ["read", "unaided", "helped", "shown", "to do"]
    assert contents[0].title == "Intro" and contents[3].is_current


def test_an_exams_contents_do_not_tell_right_from_wrong(tutor, lesson_file):
    exam = tutor.quiz([lesson_file(LESSON)], exam=True)
    exam.submit("24.09")
    exam.submit("1")
    assert [entry.state.value for entry in exam.contents()] == ["answered"] * 2 + ["to do"] * 2


def test_a_hint_is_offered_only_where_there_is_one(tutor, lesson_file):
    page = '[[pages]]\nid = "{}"\nask = "Well?"\n'
    page += 'choices = [{{ text = "Yes", right = {} }}, {{ text = "No" }}]\n'
    computed = page.format("computed", "\"Q(1, 'a2', policy=mu0) < V(1, policy=mu0)\"")
    run = tutor.learn(lesson_file(MACHINE + page.format("concept", "true") + computed))
    assert run.available() & {Action.HINT, Action.SHOW} == {Action.SHOW}
    run.go_to(1)
    assert Action.HINT in run.available()
    run.hint()
    hint = to_text(run.turn.hints()[0], 200)
    assert "Compare Q(1,a₂)" in hint and "Yes" not in hint and "23.4" not in hint
