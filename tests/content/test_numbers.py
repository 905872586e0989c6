import math
import random
from fractions import Fraction as F

import pytest

from tui_mdp.content import numbers


@pytest.mark.parametrize(
    ("value", "brief", "given", "full", "machine"),
    [
        (0, "0", "0", "0", "0"),
        (F(-3, 10), "−0.3", "−0.3", "−0.3", "-3/10"),
        (F(265, 11), "24.09", "265/11", "265/11 ≈ 24.09", "265/11"),
        (F(6464, 10000), "0.6464", "0.6464", "0.6464", "404/625"),
        (F(1, 3), "0.333", "1/3", "1/3 ≈ 0.333", "1/3"),
        (F(70531, 100003), "0.705", "0.705289", "≈ 0.705", "70531/100003"),
        (F(28028, 881), "31.81", "28028/881", "≈ 31.81", "28028/881"),
        (F(81, 181), "0.448", "81/181", "81/181 ≈ 0.448", "81/181"),
        (0.5, "0.5", "0.5", "0.5", "0.5"),
        (-0.0, "0", "0", "0", "0.0"),
        (math.inf, "∞", "∞", "∞", "inf"),
        (-math.inf, "−∞", "−∞", "−∞", "-inf"),
        (math.nan, "undefined", "undefined", "undefined", "undefined"),
    ],
)
def test_each_way_of_showing_a_number(value, brief, given, full, machine):
    assert numbers.format_short(value) == brief
    assert numbers.format_input(value) == given
    assert numbers.format_result(value) == full
    assert numbers.format_json(value) == machine


def test_halves_round_away_from_zero_and_zero_has_no_sign():
    assert numbers.format_fixed(F(125, 1000), 2) == "0.13"
    assert numbers.format_fixed(F(-5, 2), 0) == "−3"
    assert numbers.format_fixed(F(-1, 1000), 2) == "0.00"


def test_small_numbers_keep_three_significant_digits():
    values = [0, 24, F(1, 10), F(999, 10000), F(-1, 1000)]
    assert [numbers.places_for(value) for value in values] == [2, 2, 3, 4, 5]


def test_extreme_numbers_stay_short():
    assert numbers.format_short(F(1, 3 * 10**50)) == "3.33e-51"
    for value in (F(10**5000, 3), F(3, 10**5000), F(10**5000), 1e300, 5e-324):
        for show in (
            numbers.format_short,
            numbers.format_input,
            numbers.format_result,
            numbers.format_json,
        ):
            assert len(show(value)) < 500


def test_what_is_shown_is_within_half_a_unit_of_the_last_place():
    rng = random.Random(1)
    for _ in range(500):
        value = F(rng.randint(-(10**6), 10**6), rng.randint(1, 10 ** rng.randint(1, 12)))
        shown = F(numbers.format_short(value).replace("−", "-"))
        assert abs(shown - value) <= F(1, 2 * 10 ** numbers.places_for(value))
        assert F(numbers.format_json(value)) == value


def test_scripts_and_counts():
    assert numbers.subscript(-12) + numbers.superscript(30) == "₋₁₂³⁰"
    assert [numbers.format_count(n, "step") for n in (0, 1, 2)] == ["0 steps", "1 step", "2 steps"]


@pytest.mark.parametrize("power", [1, 3, 17, 400])
def test_places_change_exactly_at_a_power_of_ten(power):
    at, hair = F(1, 10**power), F(1, 10 ** (power + 30))
    for sign in (1, -1):
        places = [numbers.places_for(sign * size) for size in (at - hair, at, at + hair)]
        assert places == [power + 3, power + 2, power + 2]
