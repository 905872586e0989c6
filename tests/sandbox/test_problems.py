"""A learner's own problems: their lessons' keys, what is typed for them, and their keeping."""

import shutil
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from click.testing import CliRunner

from tui_mdp.classroom.records import make_class_folder, open_record
from tui_mdp.classroom.report import class_report
from tui_mdp.cli.main import cli
from tui_mdp.content.words import words_of
from tui_mdp.course.typed_rows.reading import read_rows
from tui_mdp.errors import TutorError
from tui_mdp.sandbox.draft import Draft
from tui_mdp.sandbox.problems.keeping import MOST_PROBLEMS, OwnProblems
from tui_mdp.sandbox.problems.problem import Method, Problem
from tui_mdp.sandbox.problems.samples import Sample, read_samples
from tui_mdp.sandbox.problems.settings import SETTINGS
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.runs.tutor import Tutor

# The racing car of Berkeley's CS 188, whose first two sweeps are published.
RACING = """cool slow cool 1 1; cool fast cool .5 2; cool fast warm .5 2
warm slow cool .5 1; warm slow warm .5 1; warm fast hot 1 -10"""


def problem(rows=RACING, **typed):
    made = Problem.blank().with_rows(read_rows(rows) if rows else [])
    for word, text in typed.items():
        made = next(each for each in SETTINGS if each.word == word).typed(made, text)
    return made


@pytest.fixture
def learner(tutor):
    make_class_folder()
    made = Tutor(tutor.catalogue, open_record("ada"))
    yield made
    made.store.close()


def keys(learner, made):
    problems = OwnProblems(learner)
    run = problems.quiz(problems.keep(made))
    turns = {item.page: run.cards_at(n).turn for n, item in enumerate(run.plan.items)}
    return {page: [cell.part.key.value for cell in turn.cells] for page, turn in turns.items()}


def finish(run):
    """Answer everything rightly, and return how many answers that took."""
    answers = 0
    while not run.at_end:
        assert run.turn.card.step != "broken", words_of(run.turn.card.text)
        if run.turn.is_asking:
            answers += run.submit(run.turn.cell.part.answer).kind == "right"
        else:
            run.proceed()
    return answers


def test_sweeps_have_the_published_values_and_take_start_values_in_place(learner):
    found = keys(learner, problem(method="value", discount="1", sweeps="2"))
    assert (found["sweep-1"], found["sweep-2"]) == ([2, 1], [3.5, 2.5])
    made = problem(method="value", discount="1/2", inplace="yes", start="V(warm) = 8")
    assert keys(learner, made)["sweep-1"] == [4, 4]  # 2 + (0 + 8)/4, and then 1 + (4 + 8)/4
    made = problem(method="evaluation", discount="1/2", policy="fast", start="4, 8, 0")
    assert keys(learner, made)["sweep-1"] == [5, -10]


@pytest.mark.parametrize(
    ("method", "start", "samples", "expected"),
    [
        ("td", "b: 4", "a 2 b -1 end", [2, Fraction(3, 2)]),
        ("td", "b: 4", "a 2 b; b -1 end", [2, Fraction(3, 2)]),
        ("q-l", "b go: 4; Q(b, stay) = 8", "(a, go, 2, b), (b, go, -1, end)", [3, Fraction(3, 2)]),
        ("q-l", "", "b go end -2\na stay b 0", [-1, 0]),  # stay, untried in b, is still worth 0
        ("sarsa", "b go: 4; b stay: 8", "a go 2 b go -1 end", [2, Fraction(3, 2)]),
    ],
)
def test_samples_need_no_rows(learner, method, start, samples, expected):
    made = problem("", method=method, discount="0.5", samples=samples, start=start)
    assert [value for [value] in keys(learner, made).values()] == expected


@pytest.mark.parametrize("text", ["1,1 up -1 1,2", "((1,1), up, -1, (1,2))", "(1,1) up -1 (1,2)"])
def test_samples_name_a_grid_s_cells(text):
    assert read_samples(text, Draft.blank_grid().model.mdp) == [Sample("1,1", "up", -1, "1,2")]


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("on_grid", [False, True])
def test_every_method_is_walked_quizzed_and_written_out(learner, method, on_grid):
    made = problem(samples="cool fast 2 warm; warm fast -10 hot", sweeps="2")
    if on_grid:
        made = Problem(Draft.blank_grid(), sweeps=1, samples="1,1 up -1 1,2 up 0 1,3 right")
    problems = OwnProblems(learner)
    made = problems.keep(replace(made, method=method))
    assert finish(problems.walk(made)) and finish(problems.quiz(made))
    assert words_of(problems.solution(made))


def test_it_shows_and_marks_the_decimals_asked_for(learner):
    problems = OwnProblems(learner)
    made = problems.keep(problem(method="value", discount="6/7", decimals="5"))
    assert "3.28571" in words_of(problems.solution(made))  # 2 + 6/7 × 1.5
    run = problems.walk(made)
    while not run.turn.is_asking:
        run.proceed()
    assert "5 decimals" in run.turn.cell.part.guide


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"policy": "cool: fly"}, "no action in cool called fly"),
        ({"method": "value", "start": "1; 2; 3; 4"}, "Give 2 in the order"),
        ({"method": "value", "start": "hot: 3"}, "hot is terminal"),
        ({"samples": "cool fast 2 warm; hot slow 1 cool"}, "Sample 2: hot is terminal"),
        ({"samples": "cool fast 2 warm;" * 51}, "There can be 50"),
        ({"method": "sarsa", "samples": "cool fast 2 warm"}, "action chosen in warm"),
        ({"method": "td"}, "needs some"),
    ],
)
def test_what_cannot_be_worked_is_told(learner, typed, said):
    with pytest.raises(TutorError, match=said):
        keys(learner, problem(**typed))


def test_a_walk_resumes_until_its_problem_changes(learner):
    problems = OwnProblems(learner)
    made = problems.keep(problem())
    first = problems.walk(made).plan.id
    assert problems.open(made.number) == made
    assert learner.interrupted().plan.id == problems.walk(made).plan.id == first
    assert problems.walk(replace(made, policy="fast")).plan.id != first


def test_problems_are_limited_and_reach_nobody_else(learner):
    problems = OwnProblems(learner)
    kept = [problems.keep(problem()) for _ in range(MOST_PROBLEMS)]
    with pytest.raises(TutorError, match="the limit"):
        problems.keep(problem())
    problems.delete(7)
    assert problems.keep(problem()).number == 7
    finish(problems.quiz(kept[0]))
    other = Tutor(learner.catalogue, open_record("bo"))
    assert OwnProblems(other).numbers() == []
    other.store.close()
    report = class_report(learner.lessons())
    assert (report.questions, report.warnings) == ([], [])


def test_mangled_settings_give_only_our_own_messages(learner):
    random, problems = Random(0), OwnProblems(learner)
    scraps = [*"()[]:;,='\"\\$ -9", "{@", "1/0", "inf", "hot", "1e999", "->"]
    typed = {"samples": "cool fast 2 warm slow", "start": "cool: 2", "policy": "warm: slow"}
    for _ in range(150):
        word = random.choice(list(typed))
        text = list(typed[word])
        for _ in range(2):
            at = random.randrange(len(text) + 1)
            text[at : at + random.randint(0, 4)] = [random.choice(scraps)]
        method, rows = random.choice(list(Method)), random.choice([RACING, ""])
        with suppress(TutorError):
            made = problem(
                rows, method=method.value, **{"samples": typed["samples"], word: "".join(text)}
            )
            run = problems.quiz(problems.keep(replace(made, number=1)))
            assert run.turn.card.step != "broken", (made, words_of(run.turn.card.text))


def test_line_mode_takes_rows_mends_one_and_marks_a_quiz():
    rows = ["own", "a go b .5 2", "a stay a", "", "1: a go b 1 2", ""]
    lines = [*rows, "method value", "sweeps 1", "quiz", "2", ":home", "own", "quit"]
    said = " ".join(CliRunner().invoke(cli, ["--plain"], "\n".join(lines)).output.split())
    for words in ("sum to 0.5", "Right.", "1. value iteration, γ = 0.9, 2 rows"):
        assert words in said


def test_the_summary_shows_that_a_misspelt_state_has_become_terminal():
    assert problem(RACING.replace("fast warm", "fast wram")).size == (
        "6 rows: cool, warm; terminal: wram, hot"
    )
    chain = "; ".join(f"s{number} go s{number + 1}" for number in range(9))
    assert problem(chain).size == "9 rows: s0, s1, s2, s3, …; terminal: s9"


def test_a_walk_resumes_on_its_own_problem_once_the_folder_has_moved(learner, tmp_path):
    problems = OwnProblems(learner)
    problems.walk(kept := problems.keep(problem()))
    folder = shutil.copytree(learner.store.path.parent, tmp_path / "moved")
    problems.walk(problems.keep(replace(problem("x go x 1 1"), number=kept.number)))
    moved = Tutor(learner.catalogue, Store(folder / learner.store.path.name))
    assert "cool" in OwnProblems(moved).walk(kept).turn.card.model.mdp.states
