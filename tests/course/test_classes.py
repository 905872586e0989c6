"""Communicating classes, recurrence and periods: their keys, and how they are asked."""

from fractions import Fraction
from math import gcd
from random import Random

import numpy as np
import pytest

from tests.learner import question
from tui_mdp import load_lesson
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.questions.building import parts_of
from tui_mdp.tutor.questions.steps import steps_to

# c and a lead to each other and on to b, from which the ways back have 4 and 6 moves.
CHAIN = """
[models.m]
states = ["c", "a", "b", "p", "q", "r", "s", "t", "in"]
chain = [
  [0, 1, 0, 0, 0, 0, 0, 0, 0],
  [0.5, 0, 0.5, 0, 0, 0, 0, 0, 0],
  [0, 0, 0, 1, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 1, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 1, 0, 0, 0],
  [0, 0, 0.5, 0, 0, 0, 0.5, 0, 0],
  [0, 0, 0, 0, 0, 0, 0, 1, 0],
  [0, 0, 1, 0, 0, 0, 0, 0, 0],
  [1, 0, 0, 0, 0, 0, 0, 0, 0],
]
"""


@pytest.fixture
def part(lesson_file):
    def make(answer, more="", model=CHAIN):
        return parts_of(load_lesson(lesson_file(model + question("q", answer, more))).page("q"))[0]

    return make


@pytest.mark.parametrize("seed", range(25))
def test_the_keys_agree_with_powers_of_the_matrix(lesson_file, seed):
    random, size = Random(seed), 6
    moves = np.zeros((size, size), int)
    for row in moves:
        row[random.sample(range(size), random.choice([1, 1, 2]))] = 1
    rows = [[str(Fraction(int(move), int(row.sum()))) for move in row] for row in moves]
    lesson = load_lesson(lesson_file(f"[models.m]\nstates = {list(range(size))}\nchain = {rows}\n"))
    powers = [np.linalg.matrix_power(moves, n) > 0 for n in range(3 * size + 1)]
    reaches = np.any(powers, axis=0)
    visits = np.linalg.matrix_power(moves / moves.sum(axis=1, keepdims=True) + np.eye(size), 512)
    for s in range(size):
        both_ways = np.flatnonzero(reaches[s] & reaches[:, s])
        assert lesson.evaluate(f"class_of({s})") == list(map(str, both_ways))
        comes_back = visits[s, s] / 2**512 > 1e-6
        assert lesson.evaluate(f"recurrence({s})") == ("recurrent" if comes_back else "transient")
        if lengths := [n for n, power in enumerate(powers) if n and power[s, s]]:
            assert lesson.evaluate(f"period({s})") == gcd(*lengths)


@pytest.mark.parametrize("typed", ["A B", "c, a", "{a, c}"])
def test_a_class_is_given_by_letters_or_by_names(part, typed):
    assert part("class_of('a')").judge(typed).kind == "right"


@pytest.mark.parametrize(
    ("typed", "said", "mistakes"),
    [
        ("A", "A state reaches itself", []),
        ("B", "there is more", []),
        ("c a b", "No path leads from b to a.", []),
        ("c a in", "No path leads from a to in.", ["one-way"]),
        ("c a b p q r s t", "No path leads from b to a.", ["one-way"]),
    ],
)
def test_a_wrong_class_is_told_a_true_reason(part, typed, said, mistakes):
    verdict = part("class_of('a')", 'select = "all"').judge(typed)
    assert verdict.kind == "wrong" and said in to_text(verdict.message, 200)
    assert list(verdict.mistakes) == mistakes


def test_a_transient_state_that_is_called_recurrent_is_shown_where_it_leaks(part):
    assert "can get to b" in to_text(part("recurrence('a')").judge("recurrent").message, 200)


def test_a_period_unfolds_into_the_lengths_of_the_ways_back(part):
    asked = part("period('b')")
    [step] = steps_to(asked)
    assert step.judge("4 6").kind == "right" and asked.judge("2").kind == "right"
    assert "shortest way back" in to_text(asked.judge("4").message, 200)


@pytest.mark.parametrize(
    ("answer", "more", "message"),
    [
        ("period('in')", "", "no run comes back to it"),
        ("class_of('a')", 'choices = ["a", "b"]', "Remove choices"),
    ],
)
def test_refusals_name_the_cause(part, answer, more, message):
    with pytest.raises(TutorError, match=message):
        part(answer, more)


def test_a_chain_with_more_states_than_letters_can_be_asked_all_but_a_class(part):
    rows = [[int(other == (state + 1) % 30) for other in range(30)] for state in range(30)]
    model = f"[models.m]\nstates = {list(range(30))}\nchain = {rows}\n"
    asked = part("period(0)", model=model)
    assert asked.key.value == 30 and steps_to(asked) == [] and asked.working()
    with pytest.raises(TutorError, match="too many to letter"):
        part("class_of(0)", model=model)
