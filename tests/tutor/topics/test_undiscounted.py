"""With no discount, all that shows or grades the optimal actions agrees on them."""

import pytest

from tests.learner import pinned, play, question, said, walk
from tui_mdp import load_lesson
from tui_mdp.mdp.planning.lookahead import Lookahead, QValue
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.sandbox.commands import describe_view, run_command
from tui_mdp.sandbox.draft import Draft
from tui_mdp.sandbox.sandbox import Sandbox
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.solution import solution
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.diagnosis.follow_through import followed

HEAD = '[models.m]\ndiscount = 1\nterminal = ["end"]\npolicies.lazy = { s = "idle" }\n'
DELAY = HEAD + 'transitions = [["s", "idle", "s", 1, 0], ["s", "work", "end", 1, 7]]\n'
ENDLESS = HEAD + 'transitions = [["s", "idle", "s", 1, 2], ["s", "work", "s", 1, 3]]\n'
both = pytest.mark.parametrize("model", [DELAY, ENDLESS], ids=["delay", "endless"])


@both
def test_plain_best_is_optimal_and_any_other_is_greedy(lesson_file, model):
    lesson = load_lesson(lesson_file(model))
    assert list(solution(lesson, None)["policy"]["s"]) == ["work"]
    assert list(lesson.evaluate("best('s', values=V())")) == ["idle", "work"]
    assert lesson.evaluate("[best() == lazy, best() == {'s': 'work'}]") == [False, True]


def test_actions_that_are_each_optimal_may_not_be_so_together(lesson_file):
    lesson = load_lesson(lesson_file('[models.g]\ndiscount = 1\npay = "entry"\ngrid = "1 . . 1"'))
    assert list(lesson.evaluate("best('2,1')")) == ["left", "right"]
    assert lesson.evaluate("best() == {'2,1': 'right', '3,1': 'right'}")
    assert not lesson.evaluate("best() == {'2,1': 'right', '3,1': 'left'}")


@pytest.mark.parametrize(
    ("model", "why"), [(DELAY, "never collects"), (ENDLESS, "close enough to 1")], ids=["0", "inf"]
)
def test_the_verdict_and_the_working_say_why_a_tied_action_is_wrong(lesson_file, model, why):
    card = page_card(load_lesson(lesson_file(model + question("q", "best('s')"))).page("q"))
    verdict = Turn(card).submit("idle")
    assert (verdict.kind, list(verdict.mistakes)) == ("wrong", [])
    assert why in to_text(verdict.message, 1000) and "work" not in to_text(verdict.message)
    assert why in to_text(card.parts[0].working(), 1000)


def test_following_through_from_tied_values_does_not_excuse_a_delay(lesson_file):
    text = DELAY.replace("7]]", '7], ["s", "quit", "end", 1, 1]]') + question("q", "best('s')")
    lesson = load_lesson(lesson_file(text))
    step = Lookahead(lesson.model().mdp)
    beliefs = {QValue(step, pair): q for pair, q in enumerate([7, 7, 2])}
    assert list(followed(page_card(lesson.page("q")).parts[0].key, beliefs)) == ["work"]


@both
def test_policy_iteration_ends_on_the_optimal_action(tutor, lesson_file, model):
    run = tutor.step(lesson_file(model + walk("policy_iteration(start=lazy, states=[])")))
    assert "π¹ is optimal" in said(play(run)[-1])


@both
def test_value_iteration_ends_on_the_optimal_action(tutor, lesson_file, model):
    run = tutor.step(lesson_file(model + walk("value_iteration(k=1, states=[])")))
    play(run, until=lambda run: run.turn.card.step == "end")
    assert "idle or work" not in pinned(run) and pinned(run).count("work") == 2


@both
def test_the_sandbox_marks_only_the_optimal_action(lesson_file, model):
    sandbox = Sandbox(Draft.of(load_lesson(lesson_file(model)).model()))
    assert to_text(describe_view(sandbox), 1000).count(" best") == 1
    while sandbox.draft.following != "lazy":
        run_command(sandbox, "p")
    assert "worse than optimal" in to_text(describe_view(sandbox), 1000)
