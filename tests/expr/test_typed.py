import math
import random
from fractions import Fraction as F

import pytest

from tui_mdp.content import numbers
from tui_mdp.expr.typed.answers import Unreadable, read_equation, read_formula, read_number
from tui_mdp.expr.values import is_number

READINGS = {
    F(265, 11): [
        "265/11",
        "24 1/11",
        "265/11 ≈ 24.09",
        "V(1, policy=mu0) = 265÷11 ≈ 24.091 ≈ 24.1",
        "2 + 0.9(3/4·265/11 + 1/4×285/11)",
        "2 + 0,9 [¾ x 265/11 + ¼(285/11)]",
    ],
    F("24.09"): ["24,09", "V(1)=24.09", "24.09.", "24.09…", "24.09...", "２４．０９", "+024.09"],
    F("0.272"): [".272", "0,272", "27.2%", "0.8(−0.3) + 0.8^3", "0.8³ – 0.24", "272E-3", "~0.272"],
    F("0.705"): ["≈ 0.705", "\u00a00.705\u2009", "v ≈ 0.705…", "$0.705$"],
    F("6.96"): ["V ← 5 + 0.2(4 + 0.9*12 - 5)", "V(a)←6.96", "V <- 6.96"],
    F("24.2"): ["265/11 ≈ 24.2", "1/0 = 24.2"],
    F(515, 22): ["Q(1,a₂) = 515/22 ≈ 23.41"],
    F(2, 3): ["2/3 ≈ 0.66", "2/3 = 67%", "⅔"],
    F(-3, 2): ["-1 1/2", "−1½", "—1.5", "-3·2⁻¹", "min(-1,5; 0,5)"],
    F("1234.5"): ["1,234.5", "1.234,5", "1234,500"],
    10**6: ["1,000,000", "10**6", "1e6"],
    6: ["2 x 3", "2x3", "(2)(3)", "(2)3", "2+3 = 6", "2√9", "sqrt(4)(3)", "abs(-6)", "√4·3"],
    5: ["2+3 = 5", "max(1,5)", "MAX(1, 5, 2)", "min(7.5,5,6.5)", "max(1, 2(2,5))"],
    -4: ["-2^2", "-2²"],
    512: ["2^3^2", "512 min", "512hrs"],
    math.inf: ["inf", "∞", "+Infinity", "infinite"],
    -math.inf: ["-inf", "−∞"],
}
UNREADABLE = {
    "": "Type an answer",
    "v =": "after the =",
    "7,328": "7.328 or 7328",
    "max(1,5, 2)": "one number or two",
    "max(24,09)": "one number or two",
    "3 4": "side by side",
    "3 265/11": "side by side",
    "1/2 1/4": "side by side",
    "5 % 2": "side by side",
    "24, 09": "one number",
    "23; 20": "Only one number",
    "2.4.09": "single decimal point",
    "V(1, policy=mu0)": "“V” is not a number",
    "2x": "“x” is not a number",
    "x <= 3": "inequality",
    "1/0": "zero",
    "9^9^9^9": "digits",
    "1e999999999": "digits",
    "√-1": "no real root",
    "[/": "still open",
    "1)": "never opened",
    "1 +": "missing",
    "1 + 2 + …": "no meaning",
    "(" * 200 + "1" + ")" * 200: "nested",
    "+".join(["9^9999/7^9999"] * 30): "too much",
    "1" * 501: "500 characters",
}
SPELLINGS = {
    "gamma": "gamma",
    "v1": "1",
    "v(1)": "1",
    "v2": "2",
    "v12": "12",
    "v(running hot)": "running hot",
    "v(1,1)": "1,1",
    "v(-1)": "-1",
    "v(a)": "a",
    "v(A)": "A",
    "s": "s",
}
POINT = {"gamma": F(1, 2), "1": 8, "2": 12, "12": 5, "running hot": 7, "1,1": 9, "-1": 11}
POINT |= {"a": 13, "A": 17, "s": 19}
FORMULAS = {
    8: ["V1", "v_1", "v₁", "v_{1}", "V[1]", "V( 1 )", "G = v1", "V = 2/3v2"],
    4: ["γ v1", "γv₁", "\\gamma \\cdot v1", "Gamma(v1)", "v1(1-γ)", "16γ²", "2γ^2v1", "v2-v1"],
    9: ["(2 + 5γ)/(1 − γ)", "V(1, 1)", "v_{1,1}", "3/4v2", "v1 + 1"],
    F("12.9"): ["3 + 0.9(1/4 v1 + 3/4 v2)", "3 + 0.9·(1/4·v₁ + 3/4·v₂)"],
    5: ["v12", "v₁₂"],
    7: ["V(Running Hot)", "v_running_hot"],
    11: ["v(−1)", "v₋₁"],
    13: ["V(a)", "v_a"],
    17: ["V(A)", "max(v(a), v(A))"],
    38: ["sqrt(4)s", "2 x s"],
}


def pairs(table):
    return [(text, want) for want, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "want"), pairs(READINGS))
def test_numbers(text, want):
    assert read_number(text) == want


def test_undefined():
    assert math.isnan(read_number("Undefined"))


@pytest.mark.parametrize(("text", "words"), UNREADABLE.items(), ids=lambda text: text[:20])
def test_unreadable_input_says_why(text, words):
    with pytest.raises(Unreadable) as caught:
        read_number(text)
    assert words in str(caught.value)


@pytest.mark.parametrize(("text", "want"), pairs(FORMULAS))
def test_formulas(text, want):
    assert read_formula(text, SPELLINGS)(POINT) == want


@pytest.mark.parametrize("text", ["v3", "v13", "2 beta", "v1.5", "γ2"])
def test_an_unknown_word_lists_the_names(text):
    with pytest.raises(Unreadable, match="gamma, v1, v2"):
        read_formula(text, SPELLINGS)


def test_operators_are_not_taken_for_style():
    spellings = {name: name for name in ("x", "x2", "y", "xy")}
    assert read_formula("x^2 + x-y", spellings).names == {"x", "y"}


def test_a_formula_can_fail_at_one_point():
    formula = read_formula("1/(1-γ)", SPELLINGS)
    assert formula.names == {"gamma"}
    with pytest.raises(Unreadable, match="zero"):
        formula({"gamma": 1})


def test_equations():
    left, right = read_equation("v₂ = anything = 3 + γ v1", SPELLINGS)
    assert (left.names, right(POINT)) == ({"2"}, 7)
    assert read_equation("v1", SPELLINGS)[0] is read_equation("= v1", SPELLINGS)[0] is None


def test_every_displayed_number_reads_back():
    rng = random.Random(3)
    for _ in range(600):
        value = F(rng.randint(-(10**5), 10**5), rng.choice([1, 3, 8, 11, 1000, 5840, 10**9 + 7]))
        value *= F(10) ** rng.choice([0, 0, 0, -3, 4, -40, 40])
        value = rng.choice([value, value, float(value)])
        places = numbers.places_for(value)
        shown = [
            show(value)
            for show in (numbers.format_result, numbers.format_short, numbers.format_input)
        ]
        last_bit = F(math.ulp(value)) if isinstance(value, float) else 0
        for text in [*shown, numbers.format_fixed(value, places)]:
            assert abs(read_number(text) - F(value)) <= F(1, 2) / 10**places + last_bit, text
        if "/" in shown[0]:
            assert read_number(shown[0]) == value
    for value in (math.inf, -math.inf, math.nan):
        assert repr(read_number(numbers.format_result(value))) == repr(value)


def test_mangled_answers_give_a_number_or_our_own_error():
    rng = random.Random(4)
    texts = [text for text, _ in pairs(READINGS) + pairs(FORMULAS)] + [*UNREADABLE, "\0\x1b\ud800"]
    read = 0
    for _ in range(4000):
        a, b = rng.sample(texts, 2)
        joint = rng.choice(["", "", *"+-/^=,.% ()e0"])
        text = a[: rng.randint(0, len(a))] + joint + b[rng.randint(0, len(b)) :]
        for reader in (read_number, lambda text: read_formula(text, SPELLINGS)(POINT)):
            try:
                assert is_number(reader(text)), text
                read += 1
            except Unreadable as error:
                assert str(error).isprintable()
    assert read > 1000
