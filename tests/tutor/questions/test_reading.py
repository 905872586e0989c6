"""Counts, symbols, units, other words for options, and the domains of unknowns."""

import pytest

from tests.learner import MACHINE
from tui_mdp import load_lesson
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.named import NamePart, TruthPart

PARAMS = """
[params]
gamma = 0.5
slip = 0.2
grip = "1 - slip"
n = { default = 3, range = [2, 6] }
pay = { default = 1, range = [1, 2] }
length = 4

[models.walk]
discount = "gamma"
episodes = [{ states = ["A", "B", "end"], rewards = [2, 8] }]
"""
MOVES = ["up", "down", "left", "right"]


@pytest.fixture
def part(lesson_file):
    """A function that builds the first part of a question with this answer."""

    def build(answer, more="", ask="Find it.", model=PARAMS):
        page = f"[[pages]]\nid = 'q'\nask = '''{ask}'''\nanswer = \"{answer}\"\n{more}"
        return page_card(load_lesson(lesson_file(f"{model}\n{page}")).page("q")).parts[0]

    return build


def kinds(part, *typed):
    """The kind of verdict that each typed answer gets."""
    return [part.judge(text).kind for text in typed]


def test_a_count_needs_the_very_number(part):
    count = part("1 + 2", "decimals = 0")
    assert set(kinds(count, "3", "3.0", "6/2", "11/4 ≈ 3", "3 steps", "√3·√3")) == {"right"}
    assert set(kinds(count, "2.75", "3.9", "3.01", "2", "inf")) == {"wrong"}


def test_a_whole_value_may_be_worked_from_rounded_ones(part):
    value = part("G('E1')", "decimals = 0")
    assert [value.judge(text, False).kind for text in ("5.99", "6.9")] == ["right", "wrong"]


def test_the_discount_and_the_rate_may_be_typed(part):
    assert kinds(part("G('E1')"), "2 + 8γ", "2 + 8 gamma", "2γ + 8") == ["right", "right", "wrong"]
    assert kinds(part("TD('B', alpha=0.25)"), "α(8 + γ·0)", "8 alpha") == ["right", "right"]
    assert part("G('E1')").echo("8γ") == "= 4"


@pytest.mark.parametrize(
    ("ask", "typed", "verdict"),
    [
        ("It slips with chance {@ slip @}.", "10 slip", "right"),
        (r"With $\epsilon = 0.2$, how many?", "10ε", "right"),
        ("Take p = 1/5 and x = 7.", "10p", "right"),
        ("Take p = 1/5 and x = 7.", "1 x 2", "right"),
        ("How many?", "10 slip", "retry"),
        ("Take 1 − p = 0.2.", "10p", "retry"),
        ("Take p = 0.2 + q.", "10p", "retry"),
        ("First p = 0.2, and then p = 0.4.", "10p", "retry"),
    ],
)
def test_a_symbol_is_read_only_if_its_value_is_on_screen(part, ask, typed, verdict):
    assert part("10 * slip", ask=ask).judge(typed).kind == verdict


@pytest.mark.parametrize(
    ("answer", "more"), [("gamma", ""), ("(G('E1') - 2) / 8", ""), ("G([0, 1])", "show = []")]
)
def test_a_symbol_never_gives_the_key_away(part, answer, more):
    asked = part(answer, more)
    assert kinds(asked, "γ", "0.5") == ["retry", "right"] and asked.echo("γ") == ""


def test_units_are_ignored_but_factors_are_not(part):
    value = part("G('E1')")
    units = ["$6", "£6.00", "6 €", "6 days", "6 dollars per day", "6/step", "np.float64(6.0)"]
    assert set(kinds(value, *units, "array([6.])", "Fraction(12, 2)")) == {"right"}
    assert set(kinds(value, "6 million", "6 thirds", "6 beta")) == {"retry"}


def test_a_percent_sign_is_the_unit_of_a_percentage(part):
    assert kinds(part("100 * slip"), "20%", "20 percent", "30%") == ["right", "right", "wrong"]
    assert kinds(part("slip"), "20%", "20 per cent", "0.2%") == ["right", "right", "wrong"]


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        (MOVES, "North", "up"),
        (MOVES, "W", "left"),
        (MOVES, "->", "right"),
        (MOVES, "↓", "down"),
        (["north", "south"], "↑", "north"),
        (["N", "E", "S", "W"], "left", "W"),
        (["left", "right", "stay"], "s", "stay"),
        (["s", "f"], "down", None),
        (["yes", "no"], "false", "no"),
    ],
)
def test_other_words_for_an_action(names, typed, meant):
    assert NamePart(key=Key(()), names=names).read(typed) == meant


def test_a_letter_with_two_meanings_names_both():
    verdict = NamePart(key=Key(("right",)), names=[*MOVES, "exit"]).judge("e")
    assert verdict.kind == "retry" and "right or exit" in to_text(verdict.message)


def test_y_and_n(lesson_file):
    page = "[[pages]]\nid='q'\nask='Is it?'\nchoices=[{text='No'}, {text='Yes', right=true}]"
    choice = page_card(load_lesson(lesson_file(page)).page("q")).parts[0]
    for asked in (choice, TruthPart(key=Key(True))):
        assert kinds(asked, "y", "True", "N", "maybe") == ["right", "right", "wrong", "retry"]


@pytest.mark.parametrize("name", ["n", "length"])
def test_a_whole_unknown_is_probed_at_whole_numbers(part, name):
    formula = part(f"G([1] * {name})", f"unknowns = ['gamma', '{name}']")
    typed = (f"(1 - γ^{name})/(1 - γ)", f"(1 - γ^({name}+1))/(1 - γ)")
    assert kinds(formula, *typed) == ["right", "wrong"]


def test_a_formula_need_hold_only_in_the_range(part):
    assert kinds(part("max(n, 2) + (n % 1)", "unknowns = ['n']"), "n", "n + 1") == [
        "right",
        "wrong",
    ]


def test_a_short_range_still_has_a_key_that_can_be_typed(part):
    assert part("G([pay, 4])", "unknowns = ['pay']").answer == "2 + pay"


def test_a_formula_may_use_the_symbols_that_stay_fixed(part):
    ask = "Here γ = {@ gamma @}, and grip is now {@ grip @}."
    formula = part("G([slip, 4])", "unknowns = ['slip']", ask)
    assert kinds(formula, "slip + 4γ", "3 - grip") == ["right", "retry"]


def test_a_witness_keeps_to_its_range_and_wholeness(part):
    claim = part("n * n > 20", "unknowns = ['n']")
    assert claim.answer == "n = 5" and "a whole number from 2 to 6" in claim.guide
    assert kinds(claim, "6", "4", "4.5", "7", "-5", "inf") == ["right", "wrong", *["retry"] * 4]


def test_a_range_that_the_lessons_own_witness_leaves_does_not_bind(part):
    claim = part("n > 8", "unknowns = ['n']\nexpect = { n = 10 }")
    assert kinds(claim, claim.answer, "9") == ["right", "right"]


def test_a_witness_goes_by_its_labels(part):
    claim = part("x > 2 * y", "unknowns = ['x', 'y']", model=MACHINE)
    assert set(kinds(claim, "5, 1", "y = 1, x = 5", "y = 1; 5", "[5 1]")) == {"right"}
    assert kinds(claim, "y = 5; 1", "z = 5; y = 1", "x = 5; x = 1") == ["wrong", "retry", "retry"]


def test_a_bound_may_be_given_as_one_where_it_is_asked_for(part):
    bound = part("length * gamma", ask="At most how large is the error?")
    assert kinds(bound, "≤ 2", "at most 2", "error <= 4 * 0.5") == ["right"] * 3
    assert kinds(bound, "≤ 3", "≥ 2") == ["wrong", "retry"]
    assert kinds(part("length * gamma"), "≤ 2") == ["retry"]


@pytest.mark.parametrize("more", ["", "unknowns = ['gamma']"])
def test_an_author_s_name_for_a_number_is_read_but_not_suggested(part, more):
    asked = part("length * gamma", more, "There are {@ length @}, and γ = {@ gamma @}.")
    assert kinds(asked, "length * gamma") == ["right"]
    assert "length" not in to_text(asked.judge("oops").message, 200)
