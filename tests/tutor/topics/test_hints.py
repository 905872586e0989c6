"""What the hints, labels and workings of the later lessons say."""

import pytest

from tests.learner import BUNDLED
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.library import lesson_at
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn


def card(lesson, question):
    (path,) = (path for path in BUNDLED if path.stem.endswith(lesson))
    return page_card(lesson_at(path).page(question))


def text(blocks):
    return " ".join(to_text(blocks, 1000).split())


@pytest.mark.parametrize(("question", "error"), [("q-update", "δ = "), ("runaway", "δ₂ = ")])
def test_the_first_hint_defines_the_error_that_a_weight_moves_by(question, error):
    assert error in text(card("features", question).parts[0].hints()[0])


def test_the_second_hint_reaches_the_last_step_but_gives_no_result():
    hint = text(card("features", "q-update").parts[0].hints()[1])
    assert hint.endswith("w₁ = 4 + 0.1·δ·3") and "14.3" not in hint
    hint = text(card("several-steps", "news-by-trace").parts[0].hints()[1])
    assert hint.endswith("V(depot) = old + 0.2·(40 − 0)·(0.9·0.6)²")


def test_a_return_from_partway_is_named_for_its_state():
    (part,) = card("several-steps", "past-the-end").parts
    assert part.label == "3-step G(E₁, bridge)"
    for typed in ("G = 41", "G_1 = 41", "G(E1) = 41", "G(bridge) = 41", f"{part.label} = 41"):
        assert part.judge(typed).kind == "right", typed


def test_actions_are_offered_in_the_order_of_their_features():
    assert [each[0].text for each in card("features", "greedy").parts[0].options] == [
        "rug",
        "tiles",
    ]


def test_a_fraction_is_not_written_twice_running():
    assert "(6 + 1) = 6/7 ≈" in text(card("the-long-run", "generous-gain").parts[0].working())


@pytest.mark.parametrize(
    ("lesson", "question", "answer", "said"),
    [
        ("from-episodes", "count-a-chance", "3/4", "the number of steps from station."),
        ("exploring", "eps-tie", "0.7 + 0.3/3", "how many actions tie for best."),
        ("off-policy", "weighted", "(48 + 9.6)/(1.6+0.4)", "how often E₂ was seen."),
        ("several-steps", "fading-trace", "0.54^2", "γ·λ"),
    ],
)
def test_feedback_uses_no_name_that_the_learner_has_not_met(lesson, question, answer, said):
    assert said in text(card(lesson, question).parts[0].judge(answer).message)


def test_a_table_s_working_solves_for_each_unknown_once():
    turn = Turn(card("building-models", "roof-value"))
    assert text(feedback.working(turn)).count("gather v(leaky)") == 1
