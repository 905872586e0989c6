import pytest
from click.testing import CliRunner

from tests.learner import said
from tests.tutor.live.examples import lesson
from tui_mdp.authoring.pages import check_page
from tui_mdp.cli.main import cli
from tui_mdp.course.lesson import load_lesson
from tui_mdp.errors import TutorError
from tui_mdp.tutor.runs.contents import PageState

PREDICTION = """id = "guess"
ask = "Which?"
choices = [{ text = "This", right = true }, { text = "That", why = "No." }]
explain = "Here is why."
watch = "value_iteration()"
"""


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('watch = "discount"', "watch is a call, with brackets, of one of value_iteration"),
        ('watch = "sarsaa()"', "Did you mean sarsa"),
        ('watch = "sarsa(epsilon=10)"', "epsilon must be from 0 to 1"),
        ('watch = "sarsa(lam=1)"', "lam"),
        ('watch = "td(episodes=10**6)"', "episodes is at most 5,000"),
        ('watch = ["td()", "td()", "td()"]', "2"),
        ('watch = "td()"\nplay = true', "a page has play or watch, not both"),
        ('play = "yes please"', "true"),
        ('play = { begin = "done" }', "cannot begin in done, which is terminal"),
        ("play = { horizon = 0 }", "horizon must be a whole number"),
        ('play = { policy = "bold" }', "no policy named bold"),
    ],
)
def test_a_fault_says_what_is_wrong(lesson_file, keys, message):
    try:
        faults = check_page(load_lesson(lesson_file(lesson(keys))).pages[0], True, True).faults
    except TutorError as error:
        faults = [error]
    assert len(faults) == 1 and message in str(faults[0]).partition("page")[2]


def test_a_prediction_comes_first_and_its_explanation_last(tutor, lesson_file):
    run = tutor.learn(lesson_file(lesson("play = true", PREDICTION)))
    assert run.turn.card.live
    run.proceed()
    assert run.contents()[0].state is PageState.READ and not run.turn.card.live
    assert run.submit(run.turn.cell.part.answer).kind == "right"
    run.proceed()
    assert run.turn.card.live and "Here is why" not in said(run.turn)
    run.proceed()
    assert "Here is why" in said(run.turn)
    run.proceed()
    assert run.at_end and run.plan.finished


@pytest.mark.parametrize(("pick", "verdict"), [("This", "Right."), ("That", "Not right.")])
def test_a_prediction_is_judged_only_after_the_watching(tutor, lesson_file, pick, verdict):
    path = lesson_file(lesson(PREDICTION))
    run = tutor.learn(path)
    run.submit(pick)
    assert f"You predicted: {pick}." in said(run.turn) and "ight" not in said(run.turn)
    run.proceed()
    run = tutor.learn(path)  # as after a dropped link
    assert run.turn.card.live and run.contents()[0].state is PageState.ANSWERED
    run.proceed()
    assert f"{verdict} You predicted: {pick}." in said(run.turn)


def test_a_wrong_prediction_is_asked_again_and_can_be_made_up_for(tutor, lesson_file):
    run = tutor.learn(lesson_file(lesson(PREDICTION)))
    run.submit("That")
    run.proceed()
    run.proceed()
    assert "No." in said(run.turn) and "Here is why" not in said(run.turn)
    run.proceed()
    assert run.submit("This").kind == "right" and "Here is why" in said(run.turn)
    assert run.contents()[0].state is PageState.HELPED


def test_line_mode_plays_and_watches(lesson_file):
    path = lesson_file(lesson('model = "toll"\nplay = true', 'watch = "policy_iteration()"'))
    output = CliRunner().invoke(cli, ["--plain", "learn", path], "dear\nfly\n\nrun\n\n").output
    assert "cost 5" in output and "possible mean: 2.00" in output and "Here you can type" in output
    assert "Stable after 3 rounds" in output and "Lesson complete" in output


def test_paper_has_a_prediction_s_outcome_only_in_the_key(lesson_file, tmp_path):
    path, out = lesson_file(lesson("play = true", PREDICTION)), tmp_path / "out"
    result = CliRunner().invoke(cli, ["export", path, "--out", str(out)])
    assert result.exit_code == 0, result.output
    shows = {file.name: "Settled after" in file.read_text("utf-8") for file in out.glob("*.html")}
    assert len(shows) == 2 and all(shown == ("key" in name) for name, shown in shows.items())
