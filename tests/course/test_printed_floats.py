"""Probabilities that a program printed stand for the fractions that it meant."""

from fractions import Fraction as F

import pytest

from tui_mdp import load_lesson, solve


def gambles(*chances):
    """An action for each pair of chances, which pays 1 with the first of them."""
    rows = (
        f'["s", "a{i}", "end", {win}, 1], ["s", "a{i}", "end", {lose}, 0]'
        for i, (win, lose) in enumerate(chances)
    )
    return f'[models.m]\ndiscount = 0.9\nterminal = ["end"]\ntransitions = [{", ".join(rows)}]\n'


@pytest.mark.parametrize(
    ("win", "lose", "meant"),
    [
        ("0.33333333333333337", "0.6666666666666666", F(1, 3)),
        ("0.333333333333333", "0.666666666666667", F(1, 3)),
        ("0.09999999999999998", "0.9", F(1, 10)),
        ("1.428571428571428492e-01", '"6/7"', F(1, 7)),
        (3.0**-13, 1 - 3.0**-13, F(1, 3**13)),
        (0.1**7, 1 - 0.1**7, F(1, 10**7)),
        (5 / 6**9, 1 - 5 / 6**9, F(5, 6**9)),
        ("1.0000000000000002", "0", 1),
        ("0.09090909090909", "0.90909090909091", F("0.09090909090909")),
        ("0.7310585786300049", "0.2689414213699951", F("0.7310585786300049")),
    ],
)
def test_only_long_decimals_near_a_simple_fraction_change(lesson_file, win, lose, meant):
    lesson = load_lesson(lesson_file(gambles((win, lose))))
    assert solve(lesson.model().mdp).values["s"] == meant


def test_a_tiny_chance_is_not_taken_for_none(lesson_file):
    lesson = load_lesson(lesson_file(gambles(("1e-20", '"1 - 1e-20"'))))
    assert lesson.evaluate("V('s')") * 10**20 == pytest.approx(1)


def test_noise_breaks_no_tie(lesson_file):
    text = gambles((1 / 3, 2 / 3), (1 - 2 / 3, 1 - 1 / 3), (0.3333, 0.6667))
    assert list(load_lesson(lesson_file(text)).evaluate("best('s')")) == ["a0", "a1"]


def test_long_decimals_that_add_up_keep_their_tie(lesson_file):
    """The simplest fractions within 1e-15 of the first two do not add up to that of the third."""
    rows = [
        '["s", "split", "a", 0.1234567890123456, 1], ["s", "split", "b", 0.2, 1]',
        '["s", "whole", "a", 0.3234567890123456, 1]',
        '["s", "split", "c", 0.6765432109876544, 0], ["s", "whole", "c", 0.6765432109876544, 0]',
    ]
    model = '[models.m]\ndiscount = 0.9\nterminal = ["a", "b", "c"]\n'
    lesson = load_lesson(lesson_file(f"{model}transitions = [{', '.join(rows)}]"))
    assert list(lesson.evaluate("best('s')")) == ["split", "whole"]


def test_slips_and_policies_are_read_so_too(lesson_file):
    lesson = load_lesson(lesson_file(f'[models.g]\ndiscount = 1\ngrid = ". 1"\nslip = {2 / 3}'))
    assert lesson.evaluate("P('1,1', 'right', '2,1')") == F(1, 3)
    text = gambles((1, 0), (0, 1)) + f"policies.p = {{ s = {{ a0 = {1 / 3}, a1 = {1 - 1 / 3} }} }}"
    assert load_lesson(lesson_file(text)).evaluate("V('s', policy=p)") == F(1, 3)
