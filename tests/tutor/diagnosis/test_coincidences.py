"""Wrong answers that happen to equal what another mistake gives are not told that story."""

import json

import pytest
from click.testing import CliRunner

from tui_mdp.cli.main import cli


def graded(question, answer):
    result = CliRunner().invoke(cli, ["grade", "--json", *question.split("/"), "--", answer])
    return json.loads(result.output)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("policy-iteration/own-values", "1=1.82, 2=6"),  # the other cell belies the mistake
        ("finite-horizon/final-value", "trade=3, move=3"),  # one cell repeats the other
    ],
)
def test_no_cause_is_given_for_a_doubtful_match(question, answer):
    verdict = graded(question, answer)
    assert (verdict["verdict"], verdict["mistakes"], verdict["diagnosis"]) == ("wrong", [], "")


@pytest.mark.parametrize(
    ("question", "answer", "mistakes"),
    [
        ("features/one-step", "3.6, 1.8", ["next-features"]),
        ("features/one-step", "0.1*18*2, 2.4", ["next-features"]),
        ("markov-chains/planned-days", "0.8*0.8*0.95", []),
        ("markov-chains/mixed-start", "0.32", ["ways-out"]),
        ("markov-chains/three-state-shares", "1/3, 1/3, 1/3", ["equal-shares", "ways-out"]),
        ("beliefs/quiet", "0.8*0.2/(0.8*0.2 + 0.25*0.8)", ["other-observation"]),
    ],
)
def test_only_the_mistakes_that_the_whole_answer_shows_are_named(question, answer, mistakes):
    verdict = graded(question, answer)
    assert verdict["diagnosis"] and verdict["mistakes"] == mistakes


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("policy-iteration/read-the-matrix", "0.5 + 0.25*2 + 0.75*1", "The marked 0.5 "),
        (
            "grid-worlds/next-to-goal",
            "0.9*(0.8*10 + 0.1*-10)",
            "The marked 10 is the value of (4,2)",
        ),
        ("learning-from-episodes/monte-carlo", "(3*13 - 1)/4", "In place of the marked 4"),
        ("shaping-behaviour/loophole", "16", "in the divisor"),
    ],
)
def test_a_number_is_not_taken_for_another_of_its_size(question, answer, words):
    assert words in graded(question, answer)["diagnosis"]


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("features/two-rooms", "6, 5", "Check which number is whose"),
        ("features/two-rooms", "11, 18", "Each of these is what you get if you give the wrong"),
        ("features/one-step", "3.6, 2.4", "all out by the same factor"),
        ("ending/time-to-home", "7, 4", "Your V(cafe) follows rightly from your V(road)"),
        ("value-iteration/second-sweep-q", "2 + 5, 0.8*(0.6*5 + 0.4*2)", "For Q₂(cool, fast): "),
    ],
)
def test_the_cells_of_a_table_are_read_together(question, answer, words):
    assert words in graded(question, answer)["diagnosis"]


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("value-iteration/second-sweep", "5 + 0.8*5", "In place of the marked 5"),
        ("bellman-equation/from-a-guess", "4 + 0.8*(0.25*20 + 0.75*12)", "changed places"),
        ("q-learning/q-second-step", "3.1", "which has been updated since"),
        ("markov-chains/two-state-shares", "0.9", "the chance of staying in sound"),
        ("beliefs/act-on-it", "50/18", "50 and 18 have changed places"),
        ("ending/never-home", "cafe=inf, road=inf", "An infinite total needs"),
        ("policy-iteration/own-values", "1.82; 60", "if you leave out the case"),
        ("ending/stay-or-quit", "quit", "The best immediate reward is that of quit"),
        ("grids-from-courses/mud-reward", "0.8*(-1) + 0.2*6", "right in C leads to M"),
    ],
)
def test_what_is_certain_is_said(question, answer, words):
    verdict = graded(question, answer)
    assert words in verdict["diagnosis"]


def test_a_doubtful_mistake_is_told_as_such_and_is_not_recorded():
    verdict = graded("ending/time-to-home", "3, 8")
    assert verdict["diagnosis"].endswith("The match may be chance.")
    assert verdict["mistakes"] == []


def test_two_doubtful_mistakes_are_both_told():
    verdict = graded("value-iteration/first-sweep", "5; 4")
    assert ", or if you use values from this same sweep. The match may" in verdict["diagnosis"]
    assert verdict["mistakes"] == []
