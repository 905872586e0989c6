"""What is said about each kind of slip, on the course's own questions."""

from dataclasses import replace

import pytest

from tui_mdp import load_lesson
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.diagnosis import pairing


def part_of(question):
    """The question's first part, without its author's words for wrong answers."""
    lesson, page = question.split("/")
    return replace(page_card(load_lesson(lesson).page(page)).parts[0], whys=())


def said(question, typed):
    return to_text(part_of(question).judge(typed).diagnosis, 10_000)


@pytest.mark.parametrize(
    ("question", "typed", "choices"),
    [
        ("policy-iteration/optimal-cost", "37", "a₁ in state 1, a₁ in state 2"),
        ("policy-iteration/optimal-cost", "33.85", "a₁ in state 1, a₂ in state 2"),
        ("building-models/show-value", "0.8*30", "stop in state two"),
        ("ending/endless-profit", "20", "sell in state port"),
    ],
)
def test_another_policys_value_is_told_as_that_and_is_no_mistake(question, typed, choices):
    part = part_of(question)
    assert f"under the policy that takes {choices}" in said(question, typed)
    assert not part.mistakes_to_record(part.judge(typed))


@pytest.mark.parametrize(
    ("question", "typed", "marked", "words"),
    [
        ("returns/for-ever", "G = 3/1 - 0.9", ["1 - 0.9"], "brackets are missing"),
        ("beliefs/quiet", ".2*.2/.2*.2+.8*.75", [".2*.2+.8*.75"], "brackets are missing"),
        ("policy-value/rival-value", "0.6*(-0.3+0.8) + 0.4*(1+0.8)", [], "by the discount"),
        ("off-policy/weighted", "48+9.6/1.6+.8", ["48+9.6", "1.6+.8"], "brackets are missing"),
        ("several-steps/fading-trace", "0.9*0.6^3", ["0.9*0.6"], "the power applies"),
        ("exploring/bound", "2.2 + 2*sqrt(ln(40))/12", ["12"], "belongs inside sqrt"),
        ("exploring/bound", "2.2 + sqrt(2*ln(40)/12)", ["2"], "belongs outside sqrt"),
        ("learning-from-episodes/td-update", "12 + .2(4 + .9*12 - 12)", ["12", "12"], "V(town)"),
        ("exploring/constant-rate", "5 + .2(4-5) + .2(9-5)", ["5"], "estimate after 1 reward"),
        ("markov-chains/policy-shares", ".2/(.2+.4)", [".4"], "chance of staying in flat"),
        ("ending/value-of-staying", "(2/3)*4/(1 - 2/3)", ["2/3"], "a factor too many"),
        (
            "building-models/rover-q",
            ".75(6+.9*41.69)+.25(-12+.9*36.61)",
            ["41.69", "36.61"],
            "V(low)",
        ),
        ("value-iteration/stopping", ".3*(1-.8)/.8", ["1-.8", ".8"], "changed places"),
        ("the-long-run/least-cost", ".75*2 + .25*30", [".75", ".25"], "where use in sharp leads"),
        (
            "q-values/new-values",
            "-2 + .9(.8*43.81 + .2*31.81)",
            ["43.81", "31.81"],
            "43.81 is the value of good under the policy “lazy”",
        ),
    ],
)
def test_the_faulty_piece_is_marked_and_told(question, typed, marked, words):
    assert part_of(question).judge(typed).marked_pieces == marked
    assert words in said(question, typed)


@pytest.mark.parametrize(
    ("question", "typed", "words", "untrue"),
    [
        ("q-learning/q-update", "5 + .2(-1 + .9*3 - 5)", "as SARSA does", "minimise"),
        ("q-learning/sarsa-update", "5.6", "as Q-learning does", "More than one"),
        ("off-policy/ordinary", "24", "as weighted sampling does", "as ordinary"),
        ("finite-horizon/two-days-back", "8", "one backup too soon", "too many"),
        ("policy-iteration/own-values", "1.82", "the case in which a₁ in 1 leads to 2", "columns"),
        ("exploring/constant-rate", ".8*5 + .2*9", "first reward left out", "not counted"),
        ("q-values/advantage", "31.81 - 43.81", "marked 31.81", "stop at"),
        ("q-values/first-q", ".8(-2 + .9*43.81)", "·(r + γ·V(worn))", "·r +"),
        ("q-learning/q-update", "5 + .2(-1 + .9(10+3)/2 - 5)", "average over the", "too many"),
        ("several-steps/two-step-return", "-2+.9*5+.81*40+.729*20", "term too many", "step 0"),
        ("several-steps/slow-news", "6.48", "by Monte Carlo", "if you"),
        ("returns/for-ever", "3 + .9*3 + .81*3", "stop after 3 terms", "not combined"),
        ("value-iteration/second-sweep-q", "2 + .8*2", "the value of cool", "minimise"),
        ("learning-from-episodes/td-episode", "2", "", "bracket"),
        ("markov-chains/periodic", "0.7", "chance of moving from hub to east", "if you"),
        ("bellman-equation/backup", "3 + .8*10", "by the chance that drive", "if you"),
    ],
)
def test_the_story_is_the_one_that_fits(question, typed, words, untrue):
    assert words in said(question, typed) and untrue not in said(question, typed)


@pytest.mark.parametrize(
    ("question", "typed"), [("returns/for-ever", "27"), ("building-models/show-value", "40")]
)
def test_a_number_with_two_causes_is_blamed_on_neither(question, typed):
    part = part_of(question)
    assert said(question, typed).startswith("More than one slip")
    assert not part.mistakes_to_record(part.judge(typed))


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("policy-iteration/optimal-cost", "29.23"),
        ("markov-chains/planned-days", "0.838"),
        ("markov-chains/round-period", "6"),
    ],
)
def test_what_rounding_could_hardly_give_is_not_close(question, typed):
    assert part_of(question).judge(typed).kind == "wrong"


def test_a_cell_that_follows_from_another_does_not_cast_doubt_on_its_cause():
    turn = Turn(page_card(load_lesson("ending").page("time-to-home")))
    words = to_text(turn.submit("5; 2", whole=True).diagnosis, 10_000)
    assert "stop at the immediate cost" in words and "follows rightly" in words


def test_one_cells_fraction_is_not_blamed_on_a_mistake_that_the_others_belie():
    turn = Turn(page_card(load_lesson("markov-chains").page("three-state-shares")))
    assert not turn.submit("1/3; 0.4; 0.8/3", whole=True).mistakes


def test_two_outcomes_with_one_next_state_are_told_apart():
    turn = Turn(page_card(load_lesson("building-models").page("roof-value")))
    words = to_text(turn.submit("94.74; 200", whole=True).diagnosis, 10_000)
    assert "leads to leaky with a cost of 20" in words


def test_a_long_calculation_is_not_paired_term_by_term(monkeypatch):
    compared, compare = [], pairing.compare_terms
    monkeypatch.setattr(pairing, "compare_terms", lambda *a: compared.append(a) or compare(*a))
    typed = "+".join(f"0.{n % 9 + 1}*0.9*{n + 11}" for n in range(20))
    assert part_of("policy-iteration/own-q").judge(typed).kind == "wrong"
    assert len(compared) < 20
