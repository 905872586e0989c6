import pytest

from tui_mdp.expr.names import fold, match_name


@pytest.mark.parametrize(
    "alike",
    [
        ["a1", "A1", "a₁", "a_1", "a 1", "$a_1$", "a_{1}", "'a1'", "“a1”", " Ａ１ "],
        ["gamma", "γ", "Γ", "\\gamma"],
        ["mu0", "μ⁰", "$\\mu^0$"],
        ["café", "cafe\u0301", "CAFÉ"],
        ["1,1", "(1, 1)", "1 1"],
        ["slow down", "slow-down", "Slow_Down"],
        ["-1", "−1"],
    ],
)
def test_case_and_style_are_ignored(alike):
    assert len({fold(name) for name in alike}) == 1


def test_meaning_is_kept():
    names = ["1", "-1", "1.5", "15", "1,1", "11", "s", "s'", "a-1", "a1"]
    assert len({fold(name) for name in names}) == len(names)


def test_the_exact_spelling_wins_and_a_tie_matches_nothing():
    names = ["a1", "A1", "up", "_"]
    typed = ["A1", " a1 ", "a_1", "UP", "down", ""]
    assert [match_name(text, iter(names)) for text in typed] == ["A1", "a1", None, "up", None, None]
