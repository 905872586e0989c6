"""What was solved is kept apart from what was shown, and belongs to the question that was asked."""

import sqlite3
from contextlib import closing

import pytest

from tests.learner import MACHINE, new_tutor, play, question, walk
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.progress.store import FILE_NAME
from tui_mdp.tutor.progress.tries import first_tries
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.report import standing_cell, standing_words

THREE = MACHINE + question("a", "V(policy=mu0)") + question("b", "V(1)") + question("c", "7")
VARIED = "[params]\nx = { default = 3, range = [2, 900] }\n" + question("a", "x + 1")
WALK = MACHINE + walk("policy_iteration(start=mu0)")


@pytest.fixture
def install(home):
    def write(text):
        (home / "lessons").mkdir(parents=True, exist_ok=True)
        (home / "lessons" / "mine.toml").write_text(text)
        return "mine"

    return write


def outcomes():
    standing = new_tutor().standings()[-1]
    return standing.unaided, standing.helped, standing.shown


def give_up(run):
    while not run.at_end:
        run.hint() if run.turn.is_asking else run.proceed()


def watch(run):
    while not run.at_end:
        if run.turn.is_asking:
            run.turn.show("watched")
            run.save()
        run.proceed()


def unaided(tutor):
    play(tutor.learn("mine"))


def hinted(tutor):
    run = tutor.learn("mine")
    while not run.turn.is_asking:
        run.proceed()
    run.hint()
    play(run)


def shown(tutor):
    give_up(tutor.learn("mine"))


def watched(tutor):
    watch(tutor.learn("mine"))


def wrong_twice(tutor):
    run = tutor.learn("mine")
    play(run, lambda part: f"900 + {run.turn.cell.tries}")


def shown_then_retyped(tutor):
    shown(tutor)
    play(tutor.learn("mine", afresh=True))


def solved_then_shown(tutor):
    unaided(tutor)
    give_up(tutor.learn("mine", afresh=True))


def half_shown_then_retyped(tutor):
    run = tutor.learn("mine")
    run.turn.show()
    run.leave()
    play(tutor.learn("mine", afresh=True))


def shown_then_half_solved(tutor):
    shown(tutor)
    run = tutor.learn("mine", afresh=True)
    run.hint()
    run.submit(run.turn.cell.part.answer)


def shown_then_a_like_one(tutor):
    run = tutor.learn("mine")
    while run.turn.is_asking:
        run.hint()
    play(run)


def as_format_1(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("""
            ALTER TABLE attempts DROP COLUMN version;
            ALTER TABLE attempts DROP COLUMN asked;
            ALTER TABLE attempts DROP COLUMN numbers;
            ALTER TABLE attempts DROP COLUMN framing;
            DROP TABLE new_marks;
            ALTER TABLE pages RENAME TO later;
            CREATE TABLE pages (lesson TEXT, page TEXT, PRIMARY KEY (lesson, page));
            INSERT INTO pages SELECT lesson, page FROM later;
            DROP TABLE later;
            DROP TABLE papers;
            PRAGMA user_version = 1;
        """)


@pytest.mark.parametrize(
    ("lesson", "study", "expected"),
    [
        (THREE, unaided, (3, 0, 0)),
        (THREE, hinted, (2, 1, 0)),
        (THREE, shown, (0, 0, 3)),
        (THREE, wrong_twice, (0, 0, 3)),
        (THREE, shown_then_retyped, (0, 3, 0)),
        (THREE, solved_then_shown, (3, 0, 0)),
        (THREE, half_shown_then_retyped, (2, 1, 0)),
        (THREE, shown_then_half_solved, (0, 0, 3)),
        (VARIED, shown, (0, 0, 1)),
        (VARIED, shown_then_a_like_one, (0, 1, 0)),
        (WALK, unaided, (1, 0, 0)),
        (WALK, hinted, (0, 1, 0)),
        (WALK, shown, (0, 0, 1)),
        (WALK, watched, (0, 0, 1)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_outcomes_are_the_same_from_a_log_of_format_1(
    tutor, home, install, lesson, study, expected
):
    install(lesson)
    study(tutor)
    tutor.store.close()
    assert outcomes() == expected
    as_format_1(home / FILE_NAME)
    assert outcomes() == expected


def test_being_shown_fills_no_bar(tutor, install):
    run = tutor.learn(install(THREE))
    give_up(run)
    standing = tutor.standings()[-1]
    assert to_text([standing_cell(standing)]).split() == ["□" * 10, "0/3"]
    assert standing_words(standing) == "0 of 3 solved, 3 only shown."
    ending = ending_of(run)
    assert ending.title == "End of the lesson" and to_text(ending.text).count("shown") == 3


def test_a_retry_solves_what_was_shown(tutor, install):
    run = tutor.learn(install(THREE))
    give_up(run)
    play(ending_of(run).offers[-1].start())
    assert outcomes() == (0, 3, 0)


@pytest.mark.parametrize(("lesson", "study"), [(THREE, shown), (WALK, watched)], ids=["", "walk"])
def test_keys_retyped_afresh_are_not_right_first_time(tutor, install, lesson, study):
    install(lesson)
    study(tutor)
    run = tutor.learn("mine", afresh=True)
    play(run)
    firsts = first_tries(tutor.store.tries.in_lesson("mine"))
    assert not any(each.is_right_first_time for each in firsts)
    assert sum(skill.mastery for skill in tutor.store.skills()) == 0
    assert "3 of 3 right first time" not in to_text(ending_of(run).text)


EDITED = (
    "[params]\nx = 2\nunused = 1\n"
    + MACHINE
    + question("v", "x * V(1, policy=mu0)")
    + '[[pages]]\nid = "pick"\nask = "Which one?"\nchoices = [\n'
    + '{ text = "It rizes", right = true }, { text = "It fals" }]\n'
    + question("last", "1")
)


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        ("Find v.", "Work out the value.", None),
        ("x * V(1, policy=mu0)", "x*V(1,policy=mu0)", None),
        ("unused = 1", "unused = 2", None),
        ("policies.mu0", 'policies.other = { 1 = "a2", 2 = "a2" }\npolicies.mu0', None),
        ("rizes", "rises", None),
        ("fals", "falls", None),
        ("Which one?", "Which?", None),
        ("V(1,", "V(2,", 0),
        ("x = 2", "x = 3", 0),
        ("discount = 0.9", "discount = 0.5", 0),
        ('{ 1 = "a1"', '{ 1 = "a2"', 0),
        (', right = true }, { text = "It fals"', ' }, { right = true, text = "It fals"', 1),
    ],
)
def test_only_a_replaced_question_is_asked_anew(tutor, install, old, new, replaced):
    play(tutor.learn(install(EDITED)), until=lambda run: run.plan.place == 2)
    run = new_tutor().learn(install(EDITED.replace(old, new)))
    asking = [place for place in (0, 1) if run.go_to(place).turn.is_asking]
    assert asking == ([] if replaced is None else [replaced])
    assert outcomes() == (2 - len(asking), 0, 0)
    play(run.go_to(0))
    assert outcomes() == (3, 0, 0)


def test_undoing_an_edit_brings_the_record_back(tutor, install):
    play(tutor.learn(install(THREE)))
    give_up(new_tutor().learn(install(THREE.replace('"7"', '"8"'))))
    assert outcomes() == (2, 0, 1)
    install(THREE)
    assert outcomes() == (3, 0, 0)


def test_a_question_replaced_after_an_upgrade_is_not_solved(tutor, home, install):
    play(tutor.learn(install(THREE)))
    as_format_1(home / FILE_NAME)
    assert outcomes() == (3, 0, 0)
    install(THREE.replace('"7"', '"8"'))
    assert outcomes() == (2, 0, 0)
