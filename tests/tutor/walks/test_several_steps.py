"""What the walks of n-step TD and TD(λ) draw and say."""

import re

from tests.learner import pinned, play, question, said, walk
from tui_mdp.render.speech import spoken
from tui_mdp.render.terminal.layout import to_text

RUN = """
[models.m]
discount = 0.5
episodes = [{ states = ["A", "B", "A", "C", "end"], rewards = [3, 5, 7, 9] }]
"""


def at_step(tutor, lesson_file, call, step):
    run = tutor.learn(lesson_file(RUN + walk(call)))
    play(run, until=lambda run: run.turn.card.step == step)
    return run


def notes_in_picture(run):
    """Each note of the picture, with what stands above its middle."""
    top, under = to_text(run.panels(12)[0].blocks, 200).splitlines()
    pieces = list(re.finditer(r"\S+", top))

    def above(note):
        middle = (note.start() + note.end()) // 2
        return next(piece[0] for piece in pieces if piece.start() <= middle < piece.end())

    return [(above(note), note[0]) for note in re.finditer(r"\S+", under)]


def test_the_picture_has_the_rewards_and_the_estimate_of_the_target(tutor, lesson_file):
    run = at_step(tutor, lesson_file, "td(0.5, n=2)", "2")
    assert notes_in_picture(run) == [("─5→", "×1"), ("─7→", "×γ"), ("(C)", "γ²·V(C)")]
    speech = to_text(spoken(run.panels(12)[0].blocks), 200)
    assert "paying 7 (weight γ), to C (γ²·V(C))" in speech


def test_the_traces_are_shown_with_the_visits_that_make_them(tutor, lesson_file):
    run = at_step(tutor, lesson_file, "td(0.5, lam=0.8)", "3-update")
    assert notes_in_picture(run) == [("(A)", "(γλ)²"), ("(B)", "γλ"), ("(A)", "1")]
    assert re.search(r"A \S+ 1.16 B \S+ 0.4 C 0 0$", pinned(run))
    assert [part.label for part in run.turn.card.parts] == ["new V(A)", "new V(B)"]


def test_a_walk_opens_with_its_convention(tutor, lesson_file):
    assert "accumulate" in said(at_step(tutor, lesson_file, "td(0.5, lam=0.8)", "start").turn)


def test_a_question_states_the_convention_and_its_working_has_the_picture(tutor, lesson_file):
    run = tutor.learn(lesson_file(RUN + question("q", "TD('B', alpha=0.5, n=2)")))
    assert "in time order" in pinned(run) and "×γ" not in pinned(run)
    assert "×γ" in to_text(run.turn.cell.part.working(), 200)


def test_the_estimates_that_move_are_asked_in_the_order_of_the_table(tutor, lesson_file):
    run = at_step(tutor, lesson_file, "td(0.5, lam=0.5)", "4-update")
    assert [part.label for part in run.turn.card.parts] == ["new V(A)", "new V(B)", "new V(C)"]
