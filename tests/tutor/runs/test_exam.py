import os

import pytest

from tests.learner import CHAIN, new_tutor, pinned, question, said
from tui_mdp import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.tries import first_tries
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.exam_list import exam_list


@pytest.fixture
def exam(tutor, lesson_file):
    return tutor.quiz([lesson_file(CHAIN)], exam=True, minutes=10)


def ending(run):
    return " ".join(to_text(ending_of(run).text, 200).split())


def paper(exam, *answers):
    for answer in answers:
        exam.submit(answer, whole=True)
    return ending(exam.hand_in())


def test_nothing_is_given_away_until_it_is_handed_in(exam):
    assert exam.submit("20; 30").kind == "kept"
    assert "your V" in pinned(exam) and "1 a₁ 20 2 a₂ 30" in pinned(exam)
    exam.back()
    assert "✗" not in said(exam.turn) and "24.09" not in said(exam.turn) + pinned(exam)
    assert exam.tutor.store.skills() == []


def test_an_unreadable_answer_is_pointed_out(exam):
    assert exam.submit("2.4.0; 1").kind == "retry"
    assert exam.plan.place == 0


def test_answers_can_be_changed_and_the_last_counts(exam):
    exam.submit("1; 2")
    exam.go_to(0)
    assert "3 out of 3" in paper(exam, "24.09; 25.91", "23.41", "a2")


@pytest.mark.parametrize(
    ("answers", "total", "credits"),
    [
        (["20; 30", "25.25", "a1"], "2 out of 3", 2),
        (["20; 30", "23.41", "a2"], "2 out of 3", 0),
        (["20; 30", "26", "a2"], "1 out of 3", 0),
        (["24.09; 30", "26.17", "a2"], "2.5 out of 3", 1),
        (["0; 0", "0.5", ""], "0 out of 3", 0),
        (["10; 10", "9.5", ""], "0 out of 3", 0),
    ],
)
def test_a_later_step_earns_credit_from_an_earlier_slip(exam, answers, total, credits):
    marked = paper(exam, *answers)
    assert total in marked and marked.count("follows correctly from your own") == credits
    assert "515/22" in marked


@pytest.mark.parametrize(
    ("earlier", "later", "answers"),
    [
        ("G('E1')", "mean_return()", ["10", "7"]),
        ("TD('B', alpha=1/4, k=2)", "TD('A', alpha=1/4, k=3)", ["4", "1.75"]),
        ("V('B', k=1)", "V('A', k=2)", ["10", "8"]),
    ],
)
def test_credit_follows_through_returns_updates_and_sweeps(
    tutor, lesson_file, earlier, later, answers
):
    model = """[models.m]\ndiscount = 0.5\nepisodes = [
      { states = ["A", "B", "end"], rewards = [4, 8] },
      { states = ["A", "B", "end"], rewards = [2, 4] }]"""
    path = lesson_file(model + question("a", earlier) + question("b", later, "follows = true"))
    assert "1 out of 2" in paper(tutor.quiz([path], exam=True), *answers)


def test_it_resumes_with_its_answers_and_its_time(exam, clock):
    clock.now += 120
    exam.submit("24.09; 25.91")
    clock.now += 5000  # away from it
    again = new_tutor(clock).quiz(exam=True)
    assert (again.plan.place, again.seconds_left) == (1, 480)
    assert "3 out of 3" in paper(again, "23.41", "a2")


def test_time_running_out_hands_in_what_has_been_typed(exam, clock):
    exam.turn.cell.draft = "24.09"
    clock.now += 601
    exam.save()
    assert exam.at_end and "Time is up. 0.5 out of 3" in paper(exam)


def test_a_clock_going_back_gives_no_extra_time(exam, clock):
    clock.now += 60
    exam.save()
    clock.now -= 3600
    assert exam.seconds_left == 540


def test_an_edited_question_is_asked_again_and_the_others_stand(exam, lesson_file, clock):
    exam.submit("24.09; 25.91")
    exam.submit("23.41")
    lesson_file(CHAIN.replace("Q(1, 'a2'", "Q(2, 'a1'"))
    again = new_tutor(clock).quiz(exam=True).go_to(1)
    assert "has been edited" in said(again.turn)
    assert "3 out of 3" in paper(again, "23.09", "a2")


def test_no_help_is_given(exam):
    assert exam.available() == {
        Action.ANSWER,
        Action.NEXT_CELL,
        Action.SKIP,
        Action.JUMP,
        Action.PAPER,
    }
    for ask in (exam.hint, exam.unfold, exam.toggle_watching, exam.proceed) * 6:
        ask()
    assert all(cell.is_open and not cell.hints for cell in exam.turn.cells)
    assert not (exam.in_steps or exam.watching or exam.turn.helped)


def right_first_time(store):
    return [each.is_right_first_time for each in first_tries(store.tries.in_lesson("mine"))]


def test_a_blank_answer_counts_against_the_learner(tutor, lesson_file):
    path = lesson_file("".join(question(f"q{n}", "1 + 1") for n in range(5)))
    assert "1 out of 5" in paper(tutor.quiz([path], exam=True), "2")
    assert sorted(right_first_time(tutor.store)) == [False] * 4 + [True]
    assert sum(tutor.store.activity().values()) == 1


@pytest.mark.parametrize("minutes", [float("nan"), float("inf"), -1, 0, 1e300])
def test_a_time_limit_that_is_no_length_of_time_is_refused(tutor, minutes):
    with pytest.raises(TutorError, match="above 0 and up to 10,000"):
        tutor.quiz(exam=True, minutes=minutes)
    assert tutor.store.unfinished() is None


@pytest.mark.parametrize("wish", [{"names": ["returns"]}, {"most": 3}, {"seed": 0}, {"minutes": 5}])
def test_asking_for_a_new_exam_gives_one_and_keeps_the_open_one(exam, clock, wish):
    exam.submit("24.09; 25.91")
    tutor = new_tutor(clock)
    new = tutor.quiz(exam=True, **wish)
    assert new.plan.id != exam.plan.id and "This is a new exam" in said(new.turn)
    assert "3 out of 3" in paper(exam_list(tutor)[1].start(), "23.41", "a2")


def test_an_exam_that_is_resumed_in_place_of_a_new_one_says_so(exam, clock):
    assert "that you left open" in said(new_tutor(clock).quiz(exam=True).turn)
    exam.go_to(3)
    assert "that you left open" in ending(new_tutor(clock).quiz(exam=True))


def test_a_second_copy_cannot_reopen_it_or_hand_it_in_again(exam, clock):
    second = new_tutor(clock).interrupted()
    assert "3 out of 3" in paper(exam, "24.09; 25.91", "23.41", "a2")
    assert second.submit("1; 2").kind == "retry"
    second.go_to(0).leave()
    assert second.at_end and "another window" in paper(second) and "3 out of 3" in paper(second)
    store = new_tutor().store
    assert store.unfinished() is None and right_first_time(store) == [True] * 3


def test_two_copies_that_hand_in_at_the_same_moment_record_one_paper(exam, clock, monkeypatch):
    exam.submit("24.09; 25.91")
    second = new_tutor(clock).interrupted()
    commit = second.tutor.store.commit

    def overtaken():
        paper(exam, "23.41", "a2")
        commit()

    monkeypatch.setattr(second.tutor.store, "commit", overtaken)
    assert "3 out of 3" in paper(second)
    store = new_tutor().store
    assert [result.points for result in store.results()] == [3]
    assert right_first_time(store) == [True] * 3


def test_a_dead_links_process_neither_spends_the_time_nor_hands_in(exam, clock):
    exam.turn.cell.draft = "7"
    live = new_tutor(clock).interrupted()
    live.submit("24.09; 25.91")
    live.leave()
    clock.now += 5000
    exam.save()
    exam.leave()
    again = new_tutor(clock).quiz(exam=True)
    assert (again.plan.place, again.seconds_left) == (1, 600)
    assert "3 out of 3" in paper(again, "23.41", "a2")


def test_the_copy_that_hands_in_has_the_answers_given_in_the_other(exam, clock):
    exam.go_to(2)
    other = new_tutor(clock).interrupted().go_to(0)
    other.submit("24.09; 25.91")
    other.submit("23.41")
    assert "3 out of 3" in paper(exam, "a2")


@pytest.mark.parametrize(
    ("spoilt", "words"),
    [
        (CHAIN + "oops", "Missing from mine: v, q and pick"),
        (CHAIN.replace("'a2', policy=mu0", "'a2', policy=mu1"), "Did you mean mu0?"),
        (CHAIN.replace('id = "q"', 'id = "renamed"'), "Missing from mine: q."),
    ],
)
def test_a_fault_in_a_lesson_holds_the_hand_in_until_it_is_mended(
    exam, lesson_file, clock, spoilt, words
):
    for answer in ("24.09; 25.91", "23.41", "a2"):
        exam.submit(answer)
    lesson_file(spoilt)
    again = new_tutor(clock).interrupted()
    assert words in paper(again) and not again.tutor.store.results()
    lesson_file(CHAIN)
    assert "3 out of 3" in paper(again)


def test_a_held_exam_takes_no_answers_after_its_time(exam, lesson_file, clock):
    exam.submit("24.09; 25.91")
    lesson_file(CHAIN.replace("best(1", "best(7"))
    again = new_tutor(clock).interrupted()
    clock.now += 601
    assert again.submit("23.41").kind == "retry" and again.go_to(1).at_end
    assert "Time is up. 1 question cannot be marked" in ending(again)
    marked = ending(ending_of(again).offers[0].start())
    assert "1 out of 2" in marked and "leaves out 1 question" in marked


def test_an_exam_whose_lesson_is_gone_can_be_given_up(exam, clock):
    exam.submit("24.09; 25.91")
    os.remove(exam.plan.items[0].path)
    again = new_tutor(clock).quiz(exam=True)
    assert "no such file" in paper(again)
    assert "without being marked" in ending(ending_of(again).offers[0].start())
    assert exam_list(again.tutor) == []
