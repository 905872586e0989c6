import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from tests.learner import CHAIN, DAY, MACHINE, Clock, new_tutor, play, question, said
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.formula_help import note_look_at_formulas
from tui_mdp.tutor.runs.practice import skipping_test
from tui_mdp.tutor.runs.suggestions import suggestions
from tui_mdp.tutor.runs.tutor import Tutor

PARAMS = """
[params]
n = { default = 1, range = [1, 500] }
unused = { default = 1, range = [1, 500] }
"""
VARYING = PARAMS + question("double", "2 * n").replace("Find double", "Double {@ n @}")
FIXED = PARAMS + question("fact", "42")
CHOICE = """
[[pages]]
id = "pick"
ask = "Which?"
choices = [{ text = "This", right = true }, { text = "That" }]
"""


@pytest.fixture
def student(lesson_file, tmp_path, clock):
    """Sets a lesson as homework that is due in a day, and gives a student's tutor."""
    due = datetime.fromtimestamp(Clock().now + DAY).isoformat()
    lesson_file(f'[[units]]\ntitle = "Week 1"\nlessons = ["mine"]\ndue = {due}', "course")

    def begin(text, seed=0):
        lesson_file(text)
        store = Store(tmp_path / f"{seed}.sqlite3")
        return Tutor(Catalogue([tmp_path]), store, clock, Random(seed))

    return begin


def points(tutor):
    return tutor.scores()[0].points


def solve(run):
    run.submit(run.turn.cell.part.answer)


def give_up(run):
    while run.turn.is_asking:
        run.hint()


def test_each_student_has_their_own_numbers_and_keeps_them(student):
    asked = [said(student(VARYING, seed).learn("mine").turn) for seed in (0, 1, 2, 0)]
    assert len(set(asked)) == 3 and asked[0] == asked[3]


@pytest.mark.parametrize("helped", [give_up, lambda run: run.submit("-1")])
def test_help_earns_nothing_and_new_numbers_then_earn_the_point(student, helped):
    tutor = student(VARYING)
    helped(run := tutor.learn("mine"))
    solve(run)
    assert points(tutor) == 0
    solve(again := tutor.homework())
    assert points(tutor) == 1 and "1 of 1 point" in again.position
    with pytest.raises(TutorError, match="Nothing is left"):
        tutor.homework()


def test_a_question_solved_only_as_homework_counts_as_solved(student):
    solve((tutor := student(VARYING)).homework())
    assert (points(tutor), tutor.standings()[0].unaided) == (1, 1)


def test_a_key_seen_in_a_quiz_earns_nothing_and_is_not_set_again(student):
    tutor = student(
        VARYING.replace("n = { default = 1, range = [1, 500]", "n = { default = 1, range = [1, 3]")
    )
    give_up(quiz := tutor.quiz(seed=1))
    solve(tutor.quiz(seed=1))
    assert points(tutor) == 0
    seen = quiz.turn.cell.part.answer
    assert all(tutor.homework().turn.cell.part.answer != seen for _ in range(8))


def test_a_key_seen_while_an_exam_is_open_earns_nothing_in_it(student):
    tutor = student(VARYING)
    exam = tutor.quiz(["mine"], seed=1, exam=True)
    give_up(tutor.quiz(seed=1))
    solve(exam)
    exam.hand_in()
    assert points(tutor) == 0


@pytest.mark.parametrize("text", [FIXED, PARAMS + CHOICE])
def test_a_question_that_cannot_vary_counts_its_first_try(student, text):
    tutor = student(text)
    run = tutor.learn("mine")
    assert "Only your first try" in said(run.turn)
    give_up(run)
    solve(tutor.learn("mine", afresh=True))
    solve(tutor.quiz())
    assert points(tutor) == 0
    assert "Homework" not in [each.heading for each in suggestions(tutor, tutor.standings())]
    solve((other := student(text, 1)).learn("mine"))
    assert points(other) == 1


def test_work_is_late_by_when_it_is_answered(student, clock):
    tutor = student(VARYING)
    run = tutor.learn("mine")
    clock.now += DAY + 1
    solve(run)
    assert points(tutor) == 0 and tutor.standings()[0].solved == 1
    assert "past due" in run.position


def test_looking_ahead_to_a_page_that_gives_the_key_is_help(student):
    tutor = student(CHAIN)
    run = tutor.learn("mine")
    run.skip()
    run.back()
    play(run)
    assert [each.credit.name for each in tutor.scores()[0].questions] == [
        "SPENT",
        "EARNED",
        "EARNED",
    ]


@pytest.mark.parametrize("looks", [False, True])
def test_the_sheet_read_away_from_an_open_exam_earns_nothing_in_it(student, looks):
    tutor = student('[[pages]]\nid = "v"\nask = "Write v."\nformula = "v(s) = max_a q(s,a)"')
    (exam := tutor.quiz(["mine"], exam=True)).leave()
    if looks:
        note_look_at_formulas(tutor)
    solve(exam := tutor.resume(exam.plan))
    exam.hand_in()
    assert exam.paper.result.points == 1 and points(tutor) == (not looks)


def reading(text):
    return f'\n[[pages]]\ntext = "{text}"\n'


@pytest.mark.parametrize(
    ("answer", "text", "earned"),
    [
        ("V(1, policy=mu0)", "It is {@ V(1, policy=mu0) * 1 @}.", 0),
        ("V(1, k=1)", "So V₁(1) = 0.5.", 0),
        ("6 * 7", "It is {@ 6*7 @}.", 0),
        ("V(1, policy=mu0)", "The other is {@ V(2, policy=mu0) @}.", 1),
    ],
)
def test_reading_ahead_to_a_page_that_states_the_key_is_help(student, answer, text, earned):
    tutor = student(MACHINE + question("asked", answer) + reading(text))
    run = tutor.learn("mine")
    run.skip()
    run.back()
    solve(run)
    assert points(tutor) == earned


def test_a_fixed_key_that_is_taught_first_still_earns_its_point(student):
    tutor = student(reading("It is {@ 6 * 7 @}.") + question("asked", "6 * 7"))
    play(tutor.learn("mine"))
    assert points(tutor) == 1


def test_a_key_that_the_reading_states_is_never_set(student):
    params = "[params]\nn = { default = 1, range = [1, 2] }\n"
    text = params + reading("Twice {@ n @} is {@ 2 * n @}.") + question("double", "2 * n")
    tutor = student(text)
    run = tutor.learn("mine")
    run.proceed()
    assert run.turn.cell.part.answer == "4"
    give_up(run)
    with pytest.raises(TutorError, match="seen every key"):
        tutor.homework()


def test_a_mended_key_marks_again_on_the_logged_numbers(student):
    faulty = VARYING.replace("2 * n", "3 * n")
    run = student(faulty).learn("mine")
    run.submit(f"2 * {run.turn.card.params['n']}")
    give_up(run)
    solve(student(faulty, 1).learn("mine"))
    assert [points(student(faulty, seed)) for seed in (0, 1)] == [0, 1]
    assert [points(student(VARYING, seed)) for seed in (0, 1)] == [1, 0]
    assert [student(VARYING, seed).standings()[0].unaided for seed in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("V(1, k=1)", "V(1)"),  # the label
        ("2 * V(1, policy=mu0)", "2 * V(1, k=1)"),  # only the panels
        ("V(1, k=1)", "V(k=1)"),  # how many cells
    ],
)
def test_a_key_that_changes_what_is_shown_replaces_the_question(student, old, new):
    before, after = (MACHINE + question("v", key) for key in (old, new))
    solve(student(before).learn("mine"))
    student(before, 1).learn("mine").submit("999")
    assert [points(student(after, seed)) for seed in (0, 1, 0, 1)] == [1, 0, 1, 0]
    run = (tutor := student(after, 1)).homework()
    assert "No point" not in said(run.turn)
    play(run)
    assert points(tutor) == 1
    assert points(student(before)) == 1


@pytest.mark.parametrize(
    ("old", "new"), [("3 * V(1, k=1)", "2 * V(1, k=1)"), ("1.5", "Q(2, 'a1', k=1)")]
)
def test_a_key_that_leaves_what_was_shown_is_mended_both_ways(student, old, new):
    before, after = (MACHINE + question("v", key) for key in (old, new))
    student(before).learn("mine").submit("1.5")
    student(before, 1).learn("mine").submit("1")
    assert [points(student(before, seed)) for seed in (0, 1)] == [1, 0]
    assert [points(student(after, seed)) for seed in (0, 1)] == [0, 1]


@pytest.mark.parametrize("later_key", ["7", "9"])
def test_the_marks_of_a_mend_outlast_a_later_edit(student, later_key):
    student(FIXED).learn("mine").submit("7")
    solve(student(FIXED, 1).learn("mine"))
    mended = FIXED.replace("42", "7")
    assert [points(student(mended, seed)) for seed in (0, 1)] == [1, 0]
    edited = FIXED.replace("42", later_key).replace("Find fact", "Find the fact")
    assert [points(student(edited, seed)) for seed in (0, 1)] == [1, 0]


def test_moving_the_right_option_is_a_mend(student):
    student(CHOICE).learn("mine").submit("That")
    mended = CHOICE.replace(", right = true", "").replace('"That"', '"That", right = true')
    assert points(student(mended)) == 1


def test_a_replaced_question_keeps_its_point_and_can_be_tried_anew(student):
    solve(student(FIXED).learn("mine"))
    student(FIXED, 1).learn("mine").submit("7")
    replaced = FIXED.replace("42", "7").replace("Find fact", "Find another")
    assert [points(student(replaced, seed)) for seed in (0, 1)] == [1, 0]
    solve((tutor := student(replaced, 1)).homework())
    assert points(tutor) == 1


def test_a_table_left_half_right_is_still_worth_its_point(student):
    solve(student(CHAIN).learn("mine"))
    run = (tutor := student(CHAIN)).learn("mine")
    assert "1 point if right" in said(run.turn)
    solve(run)
    assert points(tutor) == 1


def test_work_logged_with_no_framing_is_scored_and_mended(student, tmp_path):
    solve(student(FIXED).learn("mine"))
    with closing(sqlite3.connect(tmp_path / "0.sqlite3")) as file:
        file.executescript("UPDATE attempts SET framing = ''")
    assert [points(student(text)) for text in (FIXED, FIXED.replace("42", "7"))] == [1, 0]


def test_work_in_a_file_of_format_1_is_scored(home, clock):
    shutil.copytree(Path(__file__).parents[1] / "progress" / "version-1", home)
    unit = '[[units]]\ntitle = "Week 1"\nlessons = ["kept"]\ndue = 2999-01-01'
    (home / "lessons" / "course.toml").write_text(unit)
    tutor = new_tutor(clock)
    assert points(tutor) == 1
    play(tutor.learn("kept", afresh=True))
    assert [each.credit.name for each in tutor.scores()[0].questions][:2] == ["EARNED", "SPENT"]


def ending(run):
    return " ".join(to_text(ending_of(run).text).split())


@pytest.mark.parametrize("text", [FIXED, VARYING.replace("[1, 500]", "[1, 2]")])
@pytest.mark.parametrize("begin", [skipping_test, lambda t, name: t.quiz([name], exam=True)])
def test_a_blank_in_an_exam_is_no_try_and_is_not_told_its_key(student, text, begin):
    tutor = student(text)
    for _ in range(3):
        paper = ending(begin(tutor, "mine").hand_in())
        assert "0 out of 1" in paper and "still to earn" in paper and "The answer" not in paper
    solve(run := tutor.learn("mine"))
    assert points(tutor) == 1 and tutor.standings()[0].unaided == 1 and not run.is_repeat(0)
    assert "The answer" in ending(begin(tutor, "mine").hand_in())


def test_questions_not_reached_when_time_runs_out_keep_their_points(student, clock):
    tutor = student(FIXED + question("other", "43") + CHOICE)
    exam = tutor.quiz(["mine"], exam=True, minutes=1)
    clock.now += 61
    exam.save()
    assert exam.plan.finished and len(tutor.homework().plan.items) == 3


def test_a_blank_from_before_it_was_homework_costs_no_point(student, tmp_path):
    tutor, course = student(FIXED), tmp_path / "course.toml"
    dated = course.read_text()
    course.write_text(dated.partition("due")[0])
    assert "The answer: 42" in ending(tutor.quiz(["mine"], exam=True).hand_in())
    course.write_text(dated)
    solve(tutor.homework())
    assert points(tutor) == 1


def test_a_later_questions_working_does_not_tell_the_key_of_a_blank(student):
    tutor = student(CHAIN)
    exam = tutor.quiz(["mine"], exam=True)
    exam.skip()
    exam.submit("1")
    assert "24.09" not in ending(exam.hand_in())


@pytest.mark.parametrize("is_exam", [False, True])
def test_a_quiz_or_exam_says_so_while_a_point_is_at_stake(student, is_exam):
    def begin(tutor):
        return tutor.quiz(["mine"], exam=is_exam)

    assert "Homework: 1 point" in said(begin(student(VARYING, 1)).turn)
    tutor = student(FIXED)
    run = begin(tutor)
    assert "Homework: 1 point" in said(run.turn) and "first try" in said(run.turn)
    run.submit("5")
    if is_exam:
        assert "1 answer here counts as a try at homework" in ending(run)
        assert "The answer: 42" in ending(run.hand_in())
    assert "point" not in said(begin(tutor).turn) and points(tutor) == 0


def test_half_typed_when_time_runs_out_is_no_try(student, clock):
    tutor = student(FIXED)
    exam = tutor.quiz(["mine"], exam=True, minutes=1)
    exam.turn.cell.draft = "6 *"
    clock.now += 61
    exam.save()
    assert "could not be read" in ending(exam) and "The answer" not in ending(exam)
    solve(tutor.homework())
    assert points(tutor) == 1
