"""Labels and lists: which cell each typed answer goes to."""

from random import Random

import numpy as np
import pytest

from tests.learner import CHAIN, MACHINE, question, said
from tui_mdp import load_lesson
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn

# Q(dry, wait) = 1, Q(dry, water) = −2.5, Q(wet, wait) = 4 and Q(wet, water) = 3, after one sweep.
GARDEN = """
[models.garden]
discount = 0.5
transitions = [
  ["dry", "wait", "dry", 1, 1], ["dry", "water", "wet", 1, -2.5],
  ["wet", "wait", "dry", 1, 4], ["wet", "water", "wet", 1, 3],
]
"""
DRY = "Q('dry', k=1)"


@pytest.fixture
def ask(lesson_file):
    """A function that starts a turn at a question with this answer."""

    def turn(answer, model=GARDEN):
        return Turn(page_card(load_lesson(lesson_file(model + question("q", answer))).page("q")))

    return turn


def statuses(turn):
    """Each cell's status and number of wrong tries."""
    return [(cell.status, cell.tries) for cell in turn.cells]


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(
    "typed",
    [
        "1; -2,5",
        "1, -2.5",
        "1,-2.5",
        "1 and -2.5",
        "Q(s, water) = -2.5 and Q(s, wait) = 1",
        "1, -2,5",
        "1\n-2.5",
        "(1, -2.5)",
        "[1,-2.5]",
        "[2 - 1, max(-2.5, -3)]",
        "Q = [1 -2.5]",
        str(np.array([1, -2.5])),
        repr(np.array([1, -2.5], dtype=np.float32)),
        repr(np.array([[1], [-2.5]])),
        "[np.float64(1.0), np.float64(-2.5)]",
        "{'water': -2.5, 'wait': 1}",
        "water=-2.5; wait=1",
        "water = -2.5, wait = 1",
        "water=-2.5 wait=1",
        "Q(water)=-2.5; Q_wait=1",
        "Q(dry,water) = -5/2 = -2.5; q1(dry, wait) = 1",
        "water: -2.5; 1",
        "2γ; -5/2 = -2.5",
    ],
)
def test_a_table_may_be_typed_or_pasted_in_many_ways(ask, typed, whole):
    turn = ask(DRY)
    assert turn.submit(typed, whole).kind == "right", said(turn)
    assert turn.is_over


@pytest.mark.parametrize(
    "typed", ["[[1, -2.5], [4, 3]]", "[[ 1.  -2.5]\n [ 4.   3. ]]", "1 -2.5; 4 3"]
)
def test_a_matrix_is_read_by_rows(ask, typed):
    turn = ask("Q(k=1)")
    assert turn.submit(typed).kind == "right" and turn.is_over


def test_labels_the_wrong_way_round_are_wrong(ask):
    turn = ask(DRY)
    assert turn.submit("water=1; wait=-2.5", whole=True).kind == "wrong"
    assert statuses(turn) == [("open", 1), ("open", 1)]


@pytest.mark.parametrize("label", ["V(2)", "v2", "v₂", "V_2", "2", "state 2", "V(2, policy=mu0)"])
def test_a_label_sends_a_number_past_the_cell_in_focus(ask, label):
    turn = ask("V(policy=mu0)", MACHINE)
    assert turn.submit(f"{label} = 25.91").kind == "right"
    assert statuses(turn) == [("open", 0), ("right", 0)]
    assert turn.submit(f"{label} = 25.91").kind == "retry" and "already settled" in said(turn)
    assert turn.submit("V = 265/11 = 24.09").kind == "right" and turn.score is True


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [
        (DRY, "prune=1; wait=-2.5", "“prune” is not asked for"),
        (DRY, "wait=1, prune=-2.5", "“prune” is not asked for"),
        (DRY, "Q(wet, wait) = 4", "not asked for"),
        (DRY, "Q2(dry, wait) = 1.5", "not asked for"),
        (DRY, "wait=1; wait=-2.5", "given twice"),
        (DRY, "[1, 2, 3]", "Give 2 answers"),
        (DRY, "1, 05", "decimal comma"),
        ("Q(k=1)", "wait = 1", "more than one cell"),
        ("V('dry', k=1)", "V(wet) = 4", "not V(wet)"),
        ("V('dry', k=1)", "wet = 1", "not wet"),
        ("best('dry', k=1)", "π(wet) = wait", "not π(wet)"),
    ],
)
def test_what_fits_no_cell_costs_no_try(ask, answer, typed, words):
    turn = ask(answer)
    assert turn.submit(typed).kind == "retry" and words in said(turn)
    assert set(statuses(turn)) == {("open", 0)}


@pytest.mark.parametrize("label", ["V", "v1", "x", "answer", "V(s)", "V^π(dry)", "Q(dry, wait)"])
def test_a_label_that_could_be_the_one_asked_for_is_let_be(ask, label):
    assert ask("V('dry', k=1)").submit(f"{label} = 1").kind == "right"


@pytest.mark.parametrize(
    "typed",
    ["a2, a1", "a2 a1", "['a2' 'a1']", "2: a1, 1: a2", "2 → a1; 1 -> a2", "μ(2)=a1, μ(1)=a2"],
)
def test_a_table_of_actions_takes_lists_and_labels(ask, typed):
    turn = ask("best()", MACHINE)
    assert turn.submit(typed).kind == "right" and turn.is_over


def test_a_decimal_comma_in_one_cell_is_no_list(ask):
    turn = ask("V(policy=mu0)", MACHINE)
    assert turn.submit("24,09").kind == "right"
    assert statuses(turn) == [("right", 0), ("open", 0)]


def test_a_lone_comma_in_a_whole_answer_is_queried(ask):
    turn = ask("Q('wet', k=1)")
    assert turn.submit("4,3", whole=True).kind == "retry" and "one number or two" in said(turn)


@pytest.mark.parametrize("label", ["V(A)", "V(S)", "A", "v(a)"])
def test_states_named_like_placeholders_are_still_states(ask, label):
    rows = ", ".join(f'["{state}", "go", "B", 1, 1]' for state in "ABS")
    turn = ask("V('B')", f"[models.m]\ndiscount = 0.5\ntransitions = [{rows}]\n")
    assert turn.submit(f"{label} = 2").kind == "retry"


def test_cells_of_a_grid_go_by_both_coordinates(ask):
    turn = ask("{'1,2': 5, '2,1': 7}")
    assert turn.submit("V(2,1) = 7, (1, 2) = 5").kind == "right" and turn.is_over


def test_an_answer_sent_elsewhere_leaves_the_box(ask):
    turn = ask(DRY)
    turn.cell.draft = "water = -2.5"
    turn.submit(turn.cell.draft)
    assert (turn.focus, turn.cell.draft) == (0, "")


@pytest.mark.parametrize(
    "typed", [["V(2) = 25.91", "24.09", "25.91"], ["[24.09 25.91]"], ["V(2)=25.91, V(1)=24.09"]]
)
def test_an_exam_keeps_each_answer_in_its_cell(tutor, lesson_file, typed):
    exam = tutor.quiz([lesson_file(CHAIN)], exam=True)
    turn = exam.turn
    for text in typed:
        assert exam.turn is turn
        turn.cell.draft = text
        assert exam.submit(text).kind == "kept"
    assert [cell.answer for cell in turn.cells] == ["24.09", "25.91"] and exam.plan.place == 1


def test_any_jumble_gets_a_verdict(ask):
    random = Random(2)
    pieces = [*"[](){},;=: →'1γ", "wait", "Q", "-2.5", "array", "dry", "\n"]
    for answer in (DRY, "best(k=1)", "V('dry', k=1)"):
        card = ask(answer).card
        for _ in range(200):
            text = "".join(random.choices(pieces, k=random.randint(0, 8)))
            assert Turn(card).submit(text, random.random() < 0.5).kind in (
                "right",
                "wrong",
                "retry",
            )


@pytest.mark.parametrize("typed", ["V(B) = 8; V(A) = 0", "V(2,1) = 8; V(1,1) = 0", "B: 8; A: 0"])
def test_on_a_map_of_letters_cells_go_by_letter_and_may_be_typed_either_way(ask, typed):
    hall = '[models.hall]\ndiscount = 0.5\ngrid = "A B G"\nterminal = ["G"]\n'
    hall += 'rewards = [{ to = "G", reward = 8 }]\n'
    turn = ask("V(k=1)", hall)
    assert [cell.part.label for cell in turn.cells] == ["V₁(A)", "V₁(B)"]
    assert turn.submit(typed).kind == "right" and turn.is_over
    one = ask("V('B', k=1)", hall)
    assert [one.submit(f"V({cell}) = 8").kind for cell in ("1,1", "2,1")] == ["retry", "right"]


def test_a_number_that_was_read_off_rightly_has_no_working(ask):
    right, shown = ask("P('dry', 'wait', 'dry')"), ask("P('dry', 'wait', 'dry')")
    right.submit("1")
    shown.show()
    assert "the chance that" in said(shown) and "the chance that" not in said(right)
