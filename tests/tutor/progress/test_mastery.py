from collections import Counter
from random import Random

import pytest

from tests.learner import DAY, MACHINE, play, question, wrong_answer
from tui_mdp import TutorError
from tui_mdp.tutor.runs.report import as_data, remedies
from tui_mdp.tutor.runs.suggestions import suggestions

TWO_SKILLS = "[params]\nx = { default = 3, range = [2, 900] }\n" + "".join(
    question(f"{skill}{n}", f"x + {n}", f'skill = "{skill}"')
    for skill in ("easy", "hard")
    for n in range(3)
)


@pytest.fixture
def installed(home):
    def install(text):
        (home / "lessons").mkdir(parents=True, exist_ok=True)
        (home / "lessons" / "mine.toml").write_text(text)
        return "mine"

    return install


def skills(tutor):
    return {skill.name: skill for skill in tutor.store.skills()}


def test_only_unaided_first_tries_raise_mastery(tutor, installed):
    run = tutor.learn(
        installed(
            MACHINE + question("a", "V(1)", 'skill = "a"') + question("b", "V(2)", 'skill = "b"')
        )
    )
    run.hint()
    play(run)
    assert (skills(tutor)["a"].mastery, skills(tutor)["b"].mastery) == (0, 0.5)


def test_rereading_the_same_numbers_does_not_count_again(tutor, installed, clock):
    name = installed(TWO_SKILLS)
    play(tutor.learn(name))
    clock.now += 3 * DAY
    play(tutor.learn(name))
    assert skills(tutor)["easy"].tries == 3
    play(tutor.quiz([name]))
    assert skills(tutor)["easy"].tries == 6


def test_over_a_month_weak_skills_come_back_sooner(tutor, installed, clock):
    random, due_days = Random(1), Counter()

    def study(run):
        def answer(part):
            slips = run.page(run.plan.place).skill == "hard" and random.random() < 0.6
            return wrong_answer(part) if slips and not run.turn.cell.was_wrong else part.answer

        play(run, answer)

    study(tutor.learn(installed(TWO_SKILLS)))
    for _ in range(30):
        clock.now += DAY
        if due := [skill.name for skill in tutor.due(tutor.lessons())]:
            due_days.update(due)
            assert suggestions(tutor, tutor.standings())[0].label.startswith("Review")
            run = tutor.review()
            assert run.page(0).skill == due[0]
            study(run)
    assert due_days["hard"] >= 3 * max(due_days["easy"], 1)
    assert skills(tutor)["easy"].level == "mastered" != skills(tutor)["hard"].level
    assert skills(tutor)["hard"].due < skills(tutor)["easy"].due <= clock.now + 21 * DAY


def test_a_clock_that_goes_back_neither_fails_nor_hides_reviews(tutor, installed, clock):
    play(tutor.learn(installed(TWO_SKILLS)))
    clock.now -= 400 * DAY
    assert len(tutor.due(tutor.lessons())) == 2
    play(tutor.review())
    assert tutor.due(tutor.lessons()) == [] and not tutor.store.problem


def test_review_needs_something_to_have_been_learnt(tutor):
    with pytest.raises(TutorError, match="nothing to review"):
        tutor.review()


def test_a_frequent_mistake_can_be_practised(tutor, installed):
    run = tutor.learn(
        installed(MACHINE + question("v", "V(1)") + question("q", "Q(1, 'a2', policy=mu0)"))
    )
    run.skip()
    run.submit("25.95")
    assert as_data(tutor)["mistakes"] == {"no-discount": 1}
    (remedy,) = remedies(tutor)
    assert [item.page for item in remedy.start().plan.items] == ["q"]
