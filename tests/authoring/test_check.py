"""The faults and warnings that `check` finds in a lesson file."""

import json
import re
from pathlib import Path

import pytest

from tests.authoring.commands import run
from tests.learner import MACHINE, question, walk
from tui_mdp.authoring.check import check_file

VARYING = "[params]\ng = { default = 0.9, choices = [0.9, 0.5] }\n" + MACHINE.replace("0.9", '"g"')


def text(value):
    """The TOML of a reading page whose text is this TOML value."""
    return f"\n[[pages]]\ntext = {value}\n"


def found(source):
    """The faults and warnings of a lesson with this source."""
    Path("x.toml").write_text(source, "utf-8")
    return check_file(Path("x.toml"))


@pytest.mark.parametrize(
    ("pages", "words"),
    [
        (question("q", "Q(1, 'a2', policy=mu0)", 'expect = "512/22"'), "515/22 ≈ 23.41"),
        (question("q", "V(1, policy=mu0)", "expect = 24.11"), "265/11"),
        (question("q", "V()", "expect = [7.33, 7.7]"), "for 2,"),
        (question("q", "best(1)", 'expect = "a1"'), "key is a₂"),
        (question("q", "V(1) > 7", "expect = false"), "key is true"),
        (question("q", "1 / (1 - g)", 'unknowns = ["g"]\nexpect = "1 / g"'), "solver's key"),
        (question("q", "g > 1", 'unknowns = ["g"]\nexpect = { g = 0 }'), "do not make"),
        (question("q", "V(1)", "choices = [7.67, 8.67]"), "no choice is right"),
        (question("q", "V(1)", "choices = [7.32, 7.33]"), "7.32 and 7.33"),
        (question("q", "V(1, policy=mu1)"), "Did you mean mu0?"),
        (question("q", "V(1, polcy=mu0)"), "Did you mean policy?"),
        (question("q", "Q(1, a2)"), "go in quotes: 'a2'"),
        (question("q", "V(1)", 'show = ["machin"]'), "Did you mean machine?"),
        (question("q", "V(1)", 'hint = ["a"]'), "Did you mean hints?"),
        (question("q", "V(1)", 'explain = "{@ V(9) @}"'), "no state 9"),
        (question("q", "V(1)") * 2, "has the id q too"),
        (question("q", "__import__('os').getcwd()"), "__import__"),
        (question("q", "open('x.toml')"), "no name open"),
        (question("q", "9^9^9"), "digits"),
        (question("q", "sum(1 for a in range(9999) for b in range(9999))"), "limit of work"),
        (walk("policy_iteraton()"), "Did you mean policy_iteration?"),
        (walk("td(alpha=0.5)"), "has no episodes"),
        ('[[pages]]\nid = "c"\nask = "?"\nchoices = [{ text = "a" }, { text = "b" }]', "no choice"),
        (text(r'"$\frac{1}{2}$"'), "double quotes turn \\frac"),
        (text(r'"$\nu$"'), "double quotes turn \\nu"),
        (text(r'"$\gamma$"'), "three single quotes"),
        (text("'Add $V(s')$.'"), "A prime"),
        (text(r"'''$\gama$'''"), "Did you mean \\gamma?"),
        (text(r"'''With $\gamma = 1, go.'''"), "outside any formula"),
        (text(r"'''With \(\gamma\).'''"), "outside any formula"),
        (text(r'"\u001b[2J"'), "control character"),
    ],
    ids=lambda value: value[-24:],
)
def test_faults(pages, words):
    [fault] = found(MACHINE + pages)
    assert words in fault.message and not fault.warning and "\x1b" not in str(fault)


@pytest.mark.parametrize(
    "pages",
    [
        question("q", "V(1, policy=mu0)", "expect = 24.09"),
        question("q", "V()", "expect = { 2 = '445/58' }"),
        question("q", "best()", "expect = ['A2', 'a_1']"),
        text(r"'''It costs $5 or $6. Type `\gamma`, in C:\Users.'''"),
    ],
)
def test_what_is_sound_passes_in_silence(pages):
    assert found(MACHINE + pages) == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (MACHINE + question("q", "Q(1, 'a1', values={1: 4, 2: 4})"), "even if you"),
        (MACHINE + question("q", "V(1)", "text = 'It is {@ V(1) @}.'"), "own key"),
        (MACHINE + question("q", "V(1)", "hints = ['Aim for 7.33.']"), "own key"),
        (MACHINE + question("q", "V(1)", "unknowns = ['gama']"), "does not depend on gama"),
        ("title = 'Part {@ 1 @}'\n" + MACHINE, "just as it is typed"),
    ],
    ids=lambda value: value[-24:],
)
def test_warnings_alone_exit_0(source, words):
    assert any(words in fault.message for fault in found(source))
    status, said = run("check", "x.toml")
    assert status == 0 and "warning" in said


def test_faults_of_every_kind_come_together_in_order():
    source = (
        MACHINE.replace("objective", "objetive").replace("0.9", "0,9").replace('"3/4"', "0.7", 1)
        + question("a", "V(1, policy=mu1)")
        + text("'''\nFine.\n$\\gama$ and\n{@ V(7) @}\n'''")
    )
    lines = source.split("\n")
    marks = ("objetive", "0,9", "0.7", "mu1", "gama", "V(7)")
    assert [fault.line for fault in found(source)] == [
        next(n for n, line in enumerate(lines, 1) if mark in line) for mark in marks
    ]


def test_a_fault_under_a_draw_names_a_seed_that_shows_it():
    [fault] = found(VARYING + question("q", "V(1)", "choices = [7.33, 9]"))
    seed = fault.message.split()[2]
    assert "(g = 0.5): no choice is right" in fault.message
    assert run("eval", "x.toml", "g", "--seed", seed) == (0, "0.5\n")


def test_a_plain_expect_is_for_the_defaults_and_an_expression_for_every_draw():
    assert found(VARYING + question("q", "10 * g", "expect = 9")) == []
    [fault] = found(VARYING + question("q", "10 * g", "expect = 'g + 8.1'"))
    assert "--seed" in fault.message


def test_the_search_for_lucky_mistakes_leaves_no_page_unchecked():
    slow = "".join(question(f"q{n}", f"V(1, k={900 + n})") for n in range(10))
    faults = found(MACHINE + slow + question("last", "V(1)", "expect = 1"))
    assert [fault.where for fault in faults if not fault.warning] == ['pages "last", expect']
    assert re.search("lucky wrong methods stopped early on .*q9", run("check", "x.toml")[1])


def test_json_and_clashing_ids():
    for name, head in (("a", "id = 'same'"), ("b", "id = 'same'"), ("c", "id = 'returns'")):
        Path(f"{name}.toml").write_text(f"{head}\n{MACHINE}")
    status, said = run("check", "--json")
    assert status == 1
    assert [(f["file"], f["line"], f["warning"]) for f in json.loads(said)] == [
        ("b.toml", 1, False),
        ("c.toml", 1, True),
    ]


def test_a_grid_in_which_nothing_pays_is_warned_of():
    grid = "[models.g]\ndiscount = 0.9\ngrid = 'S . G'\n"
    warning, fault = found(grid + question("q", "V('1,1')", "expect = 0.81"))
    assert warning.warning and warning.line == 3 and "nothing in this grid pays" in warning.message
    assert not fault.warning
    assert found(grid + "step_reward = -1\n") == found(grid.replace("G", "1")) == []


@pytest.mark.parametrize("more", ["", "explain = '{@ V(9) @}'"])
@pytest.mark.parametrize("command", ["check", "export"])
def test_the_warning_that_explains_a_failed_expect_is_shown(command, more):
    model = "[models.m]\ndiscount = 1\nterminal = ['end']\ntransitions = [[1, 'a', 'end', 1, 2]]\n"
    found(model + question("q", "Q(1, 'a', values={'end': 5})", f"expect = 7\n{more}"))
    status, said = run(command, "x.toml")
    assert status == 1 and "expect is 7" in said and "end is terminal" in said


def test_an_image_is_warned_of():
    [warning] = found(text("'See ![the maze](maze.png), but not `![a](b)`.'"))
    assert warning.warning and "image maze.png is left out" in warning.message


def test_check_expands_a_pattern_that_the_shell_has_not():
    for name in ("a", "b", "[c]"):
        Path(f"{name}.toml").write_text(MACHINE)
    assert run("check", "?.toml", "[c].toml")[1].count("no faults") == 3


FARE = "[params]\nfare = { default = 5, range = [3, 9] }\na = { default = 2, choices = [1, 2] }\n"
FARE += VARYING.removeprefix("[params]\n")


def asking(words, answer="fare * a * g"):
    return FARE + question("q", answer).replace('"Find q."', f"'''{words} '''")


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        ("What is it when the fare is 5?", "{@ fare @} in place of 5"),
        (r"With a Fare of \$5.", "{@ fare @} in place of 5"),
        ("Take $a = 2$.", "{@ a @} in place of 2"),
        (r"Take $\gamma=0.9$.", "{@ g @} in place of 0.9"),
        ("The discount factor is 9/10.", "{@ g @} in place of 9/10"),
        ("It earns $ {{fare}} a trip.", "write {@ fare @}"),
    ],
)
def test_a_number_that_is_typed_where_it_varies_is_warned_of(words, mend):
    [warning] = found(asking(words))
    assert warning.warning and mend in warning.message and warning.where.endswith("ask")


@pytest.mark.parametrize(
    "source",
    [
        asking("The fare is {@ fare @}, for 5 trips on a 2 seater."),
        asking("Suppose that the fare is 50, and then that the fare is 5."),
        asking("The fare is 5.5, and the welfare is 5."),
        asking(r"Type `{{fare}}` or `fare = 5`, and $\frac{{a}}{2}$."),
        asking("Now the discount is 0.9.", "V(1, discount=0.9)"),
    ],
    ids=range(5),
)
def test_a_number_that_is_meant_as_typed_is_not(source):
    assert found(source) == []


def test_an_action_typed_as_the_key_with_no_model_shown_is_warned_of():
    typed = MACHINE + question("q", "'a2'", "choices = ['a1', 'a2']")
    [warning] = found(typed)
    assert warning.warning and "best(STATE)" in warning.message
    assert found(typed + 'show = ["machine"]') == []


def test_check_says_when_it_leaves_draws_untried():
    found(VARYING + question("q", "V(1)"))
    assert run("check", "x.toml")[1].endswith("2 draws.\n")
    slow = question("q", "sum(n for i in range(9999)) + sum(n for i in range(9999))")
    found("[params]\nn = { default = 1, range = [1, 999] }\n" + slow)
    assert "draws. Other draws were left untried" in run("check", "x.toml")[1]
    assert "left untried" in run("check", "x.toml", "--json")[1]
    assert "untried" not in run("check", "x.toml", "--seed", 3)[1]


def test_check_says_when_one_key_is_too_slow_for_all_of_its_wrong_methods(monkeypatch):
    found(MACHINE + question("q", "V(1, k=20)"))
    assert "stopped early" not in run("check", "x.toml")[1]
    monkeypatch.setattr("tui_mdp.tutor.diagnosis.matching._UNITS", 100)
    found(MACHINE + question("q", "V(1, k=21)"))
    assert "stopped early on q." in run("check", "x.toml")[1]
