"""Questions unfold into steps that reach the hard part, and their hints are true."""

import re

import pytest

from tests.learner import BUNDLED, question, said
from tui_mdp import load_lesson
from tui_mdp.course.calls.table import Result
from tui_mdp.expr.tree import Extreme, children, quantities
from tui_mdp.expr.tree_value import value_of
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.building import parts_of
from tui_mdp.tutor.questions.steps import steps_to, unfolded
from tui_mdp.tutor.questions.unfolding import Unfolding
from tui_mdp.tutor.topics.explain import calculation_of
from tui_mdp.tutor.working.breakdown import is_compound


def asked(lesson, page):
    return parts_of(load_lesson(lesson).page(page))[0]


def labels(part):
    return [step.label for step in steps_to(part)]


# Each of these reads one number off the screen, or is one operation on numbers that it prints.
NOTHING_SMALLER = {
    "read-probability",
    "missing-probability",
    "total",
    "count-policies",
    "clock-in-state",
    "one-route",
    "act-on-it",
}


def check_that_the_steps_reach_the_key(part):
    """The last step comes to the key, and reads only what is given and what the steps found."""
    found, key = unfolded(part), part.underlying.key
    for step in found.steps:
        assert step.judge(step.answer).kind == "right", step.label
        assert not step.key.result or step.key.result != key.result, step.label
    names = [(step.label, step.about) for step in found.steps]
    assert len(set(names)) == len(names)
    if not found.last:  # the last step is a judgement, and says which
        assert found.advice != Unfolding().advice
        return
    tree, values = found.last.tree, [step.key.value for step in found.steps]
    if isinstance(tree, Extreme) and tree.names:
        best = zip(tree.names, tree.options, strict=True)
        assert {name for name, each in best if value_of(each) == value_of(tree)} == set(key.value)
    else:
        assert value_of(tree) == pytest.approx(key.value)
    on_screen = [record.value for record in part.underlying.givens.stated]
    for leaf in quantities(tree):
        is_read_off = isinstance(leaf.source, Result) and calculation_of(leaf.source).is_lookup
        assert leaf.is_given or is_read_off or leaf.value in [*values, *on_screen], leaf.symbol


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_every_computed_question_has_steps_that_end_at_its_key(path):
    for page in (page for page in load_lesson(path).pages if page.spec.answer is not None):
        turn = Turn(page_card(page))
        part = turn.cell.part
        if not turn.can_unfold:
            assert page.id in NOTHING_SMALLER
            assert not any(map(is_compound, children(part.key.tree)))
            continue
        check_that_the_steps_reach_the_key(part)
        turn.unfold()
        assert "Last step." not in to_text(feedback.stated(turn))
        while turn.in_steps:
            assert turn.active.submit(turn.active.cell.part.answer).kind == "right", page.id
            turn.leave_step()
        assert "Last step." in to_text(feedback.stated(turn))
        assert turn.submit(part.answer).kind == "right"
        assert "Last step." not in to_text(feedback.stated(turn))


def test_an_endless_sum_unfolds_through_its_factor_and_its_tail():
    assert labels(asked("returns", "for-ever")) == ["1 / (1 − γ)"]
    assert labels(asked("returns", "late-tail"))[-2:] == ["1 / (1 − γ)", "the endless part"]


@pytest.mark.parametrize(
    ("lesson", "page"), [("policy-iteration", "first-value"), ("bellman-equation", "self-loop")]
)
def test_the_steps_of_a_loop_give_its_value(lesson, page):
    part = asked(lesson, page)
    *_, constant, weight = (step.key.value for step in steps_to(part))
    assert constant / (1 - weight) == part.key.value


def test_an_optimal_value_begins_with_a_policy_that_is_then_improved():
    part = asked("policy-iteration", "optimal-cost")
    values = [step.key.value for step in steps_to(part) if step.label.startswith("V(2)")]
    assert values[0] > values[-1] == part.key.value


def test_values_that_are_not_on_screen_are_derived_and_those_that_are_are_not():
    hidden = asked("finite-horizon", "fixed-plan")
    assert labels(hidden) == ["V₁(shop)", "V₂(shop)", "V₃(shop)"]
    assert "21" not in to_text([block for hint in hidden.hints() for block in hint])
    assert labels(asked("q-values", "advantage")) == ["Q(good, tune)"]


def test_a_formulas_hints_are_in_the_questions_own_symbols():
    formula, numbers = map(to_text, asked("returns", "one-step").hints())
    assert "r₄ + γ·G₅" in formula and "2 + 0.9·40" in numbers


def values(part):
    return [float(step.key.value) for step in steps_to(part)]


def test_a_formula_unfolds_in_the_numbers_that_its_question_prints():
    assert labels(asked("policy-value", "gamble")) == ["0.4·3", "0.6·0.3"]
    assert values(asked("beliefs", "hundred-pipes")) == [16, 36]


def test_a_parameter_that_follows_from_printed_ones_is_a_step():
    (step,) = steps_to(asked("grid-worlds", "news-travels"))
    assert (step.about, step.key.value) == ("the distance", 5)


def test_a_formula_in_unknowns_is_first_worked_with_a_round_number():
    part = asked("shaping-behaviour", "formula-in-gamma")
    assert values(part) == [0.512, 51.2]
    assert all("if γ = 0.8" in step.about for step in steps_to(part))


def test_a_search_works_out_both_sides_at_each_number_that_it_tries():
    part = asked("finite-horizon", "when-to-invest")
    assert values(part) == [-4, 3, 3, 6, 10, 9]
    assert "smallest k for which 7·(k − 1) − 4 is above 3·k" in unfolded(part).advice


def test_the_best_gain_tries_every_policy_and_names_none_as_best():
    assert values(asked("the-long-run", "least-cost")) == [12, 7.6]


def test_a_breakpoint_unfolds_into_the_two_formulas_that_meet():
    near, far = steps_to(asked("shaping-behaviour", "discount-breakpoint"))
    assert near.judge("36 gamma").kind == far.judge("100γ^3").kind == "right"
    assert far.judge("100γ^2").kind == "wrong"


def test_a_step_of_a_step_still_says_which_policy_is_tried():
    turn = Turn(page_card(load_lesson("policy-iteration").page("optimal-cost")))
    turn.unfold()
    turn.active.unfold()
    assert "policy A, which takes a₁ in state 1" in said(turn.active)


def ring(size, discount=0.9):
    """A ring of states in which a stays or moves on by one, and b moves on by two."""
    rows = [
        row
        for n in range(size)
        for row in (
            [f"s{n}", "a", f"s{n}", 0.25, n],
            [f"s{n}", "a", f"s{(n + 1) % size}", 0.75, n],
            [f"s{n}", "b", f"s{(n + 2) % size}", 1, 7 % (n + 1)],
        )
    ]
    slow = ", ".join(f's{n} = "a"' for n in range(size))
    return (
        f"[models.m]\ndiscount = {discount}\ntransitions = {rows}\npolicies.slow = {{ {slow} }}\n"
    )


def corridor(slip):
    return f'[models.m]\ndiscount = 0.9\ngrid = ". . . . . . 10"\nslip = {slip}\n'


@pytest.mark.parametrize(
    ("model", "answer"),
    [
        (ring(7), "V('s0')"),
        (ring(7), "V('s3', policy=slow)"),
        (ring(7), "V('s3', policy=uniform)"),
        (ring(7), "hit_time('s0', to='s6', policy=slow)"),
        (ring(7), "stationary(policy=uniform)['s2']"),
        (ring(7), "bias('s2', policy=slow)"),
        (ring(7), "gain()"),
        (ring(4), "hit_time('s0', to='s3', policy=uniform)"),
        (ring(3), "bias('s0', zero='s1')"),
        (corridor(0.2), "V('1,1')"),
        (corridor(0), "V('1,1')"),
    ],
)
def test_the_steps_reach_the_key_in_a_larger_model_and_do_not_state_it(lesson_file, model, answer):
    [part] = parts_of(load_lesson(lesson_file(model + question("v", answer))).page("v"))
    found = unfolded(part)
    assert found.steps and found.last
    check_that_the_steps_reach_the_key(part)
    assert part.label not in to_text(found.premise, 1000)


def test_the_values_that_are_told_are_enough_to_work_an_optimal_value_out(lesson_file):
    [part] = parts_of(load_lesson(lesson_file(ring(7) + question("v", "V('s0')"))).page("v"))
    found = unfolded(part)
    v1, v2 = map(float, re.findall(r"\d+\.\d+", to_text(found.premise, 1000)))
    worths = [0.9 * 0.75 * v1 / (1 - 0.9 * 0.25), 0.9 * v2]
    assert all(step.is_right(worth) for step, worth in zip(found.steps, worths, strict=True))
    assert part.is_right(max(worths))


def test_a_way_without_loops_is_worked_from_its_end(lesson_file):
    [part] = parts_of(load_lesson(lesson_file(corridor(0) + question("v", "V('1,1')"))).page("v"))
    assert values(part)[:6] == pytest.approx([10 * 0.9**n for n in range(6)])


COUNTED = """
[models.runs]
discount = 0.5
episodes = [
  { states = ["a", "b", "end"], actions = ["go", "go"], rewards = [0, 4], count = 3 },
  { states = ["a", "end"], actions = ["go"], rewards = [0] },
]
"""


@pytest.mark.parametrize("answer", ["V('a')", "V('a', k=2)", "Q('a', 'go')"])
def test_chances_that_must_be_counted_from_episodes_are_steps(lesson_file, answer):
    page = load_lesson(lesson_file(COUNTED + question("v", answer))).page("v")
    steps = {step.label: step.key.value for step in steps_to(parts_of(page)[0])}
    assert steps["p(b|a)"] == 0.75
