import os

import pytest

from tests.learner import CHAIN, MACHINE, new_tutor, play, question, said, walk, wrong_answer
from tui_mdp import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.suggestions import suggestions

READING = '\n[[pages]]\ntext = "Read this."\n'
FIRST, SECOND = question("first", "V(1, policy=mu0)"), question("second", "V(2, policy=mu0)")
VARIED = (
    "[params]\nx = { default = 3, range = [2, 90] }\n[models.m]\ndiscount = 0.7\n"
    'episodes = [{ rewards = [1, "x", 5] }]\n' + question("g", "G('E1')")
)


def test_the_place_and_the_tries_outlast_the_program(tutor, lesson_file):
    path = lesson_file(MACHINE + READING + FIRST + SECOND)
    run = tutor.learn(path)
    play(run, until=lambda run: run.plan.place == 2)
    run.submit("3")
    again = new_tutor().interrupted()
    assert "Find second" in said(again.turn) and again.turn.cell.tries == 1
    again.back()
    assert "Right" in said(again.turn)


def test_leaving_on_purpose_offers_to_continue_but_does_not_insist(tutor, lesson_file):
    tutor.learn(lesson_file('title = "Mine"' + MACHINE + FIRST)).leave()
    assert new_tutor().interrupted() is None
    assert suggestions(tutor, tutor.standings())[0].label == "Continue: Mine"


def test_a_walk_resumes_at_its_step_and_from_its_chosen_start(tutor, lesson_file):
    path = lesson_file(MACHINE + walk("policy_iteration(start=mu0)"))
    run = tutor.learn(path)
    run.restart("a1; a1")
    play(run, until=lambda run: run.turn.card.step == "1.q.1")
    assert said(new_tutor().learn(path).turn) == said(run.turn)


def test_rewording_and_reordering_keep_progress(tutor, lesson_file):
    run = tutor.learn(lesson_file(MACHINE + FIRST + SECOND))
    play(run, until=lambda run: run.plan.place == 1)
    edited = MACHINE + READING + SECOND.replace("Find", "Now find") + FIRST
    again = new_tutor().learn(lesson_file(edited))
    assert "Now find second" in said(again.turn)
    again.skip()
    assert again.turn.is_over and again.turn.score


def test_a_page_or_a_lesson_may_vanish_under_saved_progress(tutor, lesson_file):
    path = lesson_file(MACHINE + FIRST + SECOND + question("third", "V(1)"))
    play(tutor.learn(path), until=lambda run: run.plan.place == 1)
    lesson_file(MACHINE + FIRST + question("third", "V(1)"))
    assert "Find third" in said(new_tutor().interrupted().turn)
    os.remove(path)
    assert new_tutor().interrupted() is None
    assert suggestions(tutor, tutor.standings())[0].label.startswith("Start here")
    assert ("mine", "first") in tutor.store.finished_pages()


def test_a_broken_page_says_where_and_the_rest_still_works(tutor, lesson_file):
    run = tutor.learn(lesson_file(MACHINE + question("bad", "V(1, policy=mu1)") + FIRST))
    assert "mine.toml:13" in said(run.turn) and "Did you mean mu0?" in said(run.turn)
    assert play(run)[-1].score


def test_a_lesson_with_anothers_id_does_not_share_its_progress(tutor, lesson_file):
    with pytest.raises(TutorError, match="policy-iteration is taken"):
        tutor.learn(lesson_file(MACHINE + FIRST, "policy-iteration"))


def test_being_shown_is_followed_by_a_like_problem(tutor, lesson_file):
    run = tutor.learn(lesson_file(VARIED))
    shown = run.turn
    while shown.is_asking:
        run.hint()
    run.proceed()
    assert run.turn.is_asking and run.turn.cell.part.answer != shown.cell.part.answer
    assert play(run)[-1].score


def test_like_problems_differ_and_come_to_an_end(tutor, lesson_file):
    run = tutor.learn(lesson_file(VARIED))
    keys = [turn.cell.part.answer for turn in play(run, wrong_answer)]
    assert len(keys) == len(set(keys)) == 3


def test_a_quiz_is_scored_and_what_was_missed_comes_back_whole(tutor, lesson_file):
    run = tutor.quiz([lesson_file(CHAIN + question("other", "V(1)"))], seed=3)
    order = [item.page for item in run.plan.items]
    assert order in (["v", "q", "pick", "other"], ["other", "v", "q", "pick"])
    play(run, lambda part: wrong_answer(part) if part.label == "V*(1)" else part.answer)
    ending = ending_of(run)
    assert "3 of 4" in to_text(ending.text)
    assert [item.page for item in ending.offers[0].start().plan.items] == ["other"]


def test_a_seed_gives_the_same_quiz_on_any_machine(tutor, lesson_file):
    """The figures are pinned: a change here would change every printed worksheet and saved exam."""
    path = lesson_file(VARIED)
    draws = [tutor.quiz([path], seed=seed).turn.card.params["x"] for seed in (1, 2, 1)]
    assert draws == ["32", "56", "32"]


def test_fresh_numbers_avoid_those_where_a_mistake_lands_on_the_key(tutor, lesson_file):
    """With x = -3.5 the later rewards cancel, so stopping at the first would be right."""
    path = lesson_file(VARIED.replace("range = [2, 90]", "choices = [-3.5, 4]"))
    assert {tutor.quiz([path], seed=seed).turn.card.params["x"] for seed in range(12)} == {"4"}


def test_the_count_beside_a_skills_bar_is_of_what_the_bar_shows(tutor, lesson_file):
    quiz = tutor.quiz([lesson_file(question("q", "6 * 7"))])
    quiz.submit("5")
    quiz.submit("42")
    quiz.proceed()
    summary = " ".join(to_text(ending_of(quiz).summary).split())
    assert "solved unaided" in summary and summary.endswith("■■■■■■■■■■ 1 of 1 0")


def test_a_reopened_question_says_why_it_counts_as_helped(tutor, lesson_file):
    path = lesson_file(question("q", "6 * 7"))
    tutor.learn(path).turn.note_help("formulas")
    assert "formula sheet open" in to_text(tutor.learn(path).turn.notice)


def test_home_does_not_count_an_exams_list_as_its_last_question(tutor, lesson_file):
    tutor.quiz([lesson_file(CHAIN)], exam=True).open_paper()
    assert suggestions(tutor, tutor.standings())[0].place == "not handed in"


def test_pages_with_no_title_are_named_for_what_they_are(tutor, lesson_file):
    walking = walk("policy_iteration(start=mu0)")
    run = tutor.learn(lesson_file(f'title = "My lesson"\n{MACHINE}{READING}{FIRST}{walking}'))
    assert [entry.title for entry in run.contents()] == ["Page 1", "Question 1", "Walk"]
    offers = ending_of(run.go_to(3)).offers
    assert "Page 1 of My lesson" in [offer.label for offer in offers]
