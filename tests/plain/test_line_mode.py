import io
import re
import sys
from types import SimpleNamespace

import pytest

from tests.learner import CHAIN, MACHINE, new_tutor, question, walk, wrong_answer
from tui_mdp.plain.session import converse

DRAWING = re.compile(r"[\x00-\x09\x0b-\x1f─-◿✓✗↻↑↓\xa0]")
QUESTION = MACHINE + question("q", "Q(1, 'a2', policy=mu0)")


@pytest.fixture
def talk(monkeypatch, capsys, clock):
    """Starts the program anew, types these lines, and gives all that was said."""

    def talk(*lines, start=lambda tutor: tutor.interrupted()):
        typed = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        tutor = new_tutor(clock)
        converse(tutor, start(tutor))
        return " ".join(capsys.readouterr().out.split())

    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return talk


@pytest.fixture
def mine(home):
    def write(text):
        (home / "lessons").mkdir(parents=True, exist_ok=True)
        (home / "lessons" / "mine.toml").write_text(f'title = "Mine"\n{text}', "utf-8")

    return write


def typing(monkeypatch, line):
    keyboard = SimpleNamespace(readline=lambda most: line().encode())
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=keyboard, isatty=lambda: False))


@pytest.mark.parametrize("lesson", ["policy-iteration", "grid-worlds", "returns", "q-learning"])
def test_a_whole_lesson_is_said_in_words(tutor, lesson, monkeypatch, capsys):
    run = tutor.learn(lesson)

    def line():
        if run.at_end or not run.turn.is_asking:
            return "" if run.at_end else "\n"
        cell = run.turn.cell
        return f"{(not cell.was_wrong and wrong_answer(cell.part)) or cell.part.answer}\n"

    typing(monkeypatch, line)
    converse(tutor, run)
    said = capsys.readouterr().out
    assert "Lesson complete." in said and "Not right" in said and "Right." in said
    assert not DRAWING.findall(said)


def test_a_wrong_answer_is_diagnosed_and_keeps_the_key_back(talk, mine):
    mine(QUESTION)
    said = talk("mine", "what?", "0.5 + 1/4 * 265/11 + 3/4 * 285/11")
    assert "Not counted." in said and "Not right. This is what you get if" in said
    assert "1 more try" in said and "515/22" not in said
    resumed = talk("515/22")
    assert "You tried 0.5 +" in resumed and "Right. Q(1,a₂) = 515/22" in resumed


def test_hints_end_in_the_answer_and_steps_can_be_left(talk, mine):
    mine(QUESTION)
    assert talk("mine", ":steps", "<", ":quit").count("Step 1 of") == 1
    assert "515/22" not in talk("mine", "?", ":quit")
    assert "515/22" in talk("mine", *"????")


def test_a_table_is_answered_by_the_cell_or_whole(talk, mine):
    mine(CHAIN)
    said = talk("mine", "1", "2", "3", "285/11", ":quit")
    assert re.search(r"Not right for .*\(1\) = 265/11.*: 285/11 Right\.", said)
    said = talk("afresh mine", "265/11; 3")
    assert "(right)" in said and "3 (wrong)" in said


def test_a_word_that_could_be_an_answer_is_not_a_command(talk, mine):
    model = MACHINE.replace("a1", "quit").replace("a2", "help")
    mine(model + question("pick", "best(1, policy=mu0)"))
    said = talk("mine", "quit", "help", "quit", "never read")
    assert "Not right" in said and "Right." in said and "never read" not in said


def test_help_lists_what_applies_and_the_rest_says_so(talk, mine):
    mine(QUESTION)
    listed, _, rest = talk("mine", "help", ":watch", "<", ":nonsense").partition(": :watch")
    assert ":steps break" in listed and ":paper" not in listed and ":policy" not in listed
    assert rest.count("does nothing here") == 3


def test_a_walk_can_be_watched_inspected_and_begun_again(talk, mine):
    mine(MACHINE + walk("policy_iteration(start=mu0)"))
    said = talk("walk mine", "", ":model", ":policy a1", ":policy a2; a1", ":quit")
    assert said.count("state: 1; action: a₁ (marked)") == 2  # at first, and on request
    assert "for each of these states" in said and "state: 1; action: a₂ (marked)" in said
    mine(MACHINE + walk("value_iteration(k=1)"))
    said = talk("afresh mine", ":watch", "3", *[""] * 3, ":state", ":state 7", ":state 2")
    assert "as in :state 1" in said and "has no state 7" in said
    assert "Q₁(2,a₁)" in said.rpartition(":state 2")[2]


def test_an_exam_says_nothing_until_it_is_handed_in(talk, mine):
    mine(QUESTION)
    said = talk("exam mine", "515/22", "", "", "1", "")
    assert "Kept." in said and "Enter keeps 515/22" in said and "Right" not in said
    assert "Marked paper. 1 out of 1." in talk("hand in")


def test_a_marked_paper_is_listed_and_read_again(talk, mine):
    mine(QUESTION)
    assert "taken no exam yet" in talk("papers", "exam mine", "7", "hand in")
    mine("broken")
    said = talk("papers", "1")
    assert "0 out of 1, Exam: Mine" in said and "You gave 7. The answer: 515/22" in said


def test_an_exam_with_a_missing_question_is_not_handed_in(talk, mine):
    mine(QUESTION)
    talk("exam mine", "515/22")
    mine(QUESTION.replace("mu0)", "mu1)"))
    said = talk("hand in")
    assert "Missing from mine: q." in said and "out of" not in said


def test_an_answer_after_the_time_is_up_is_not_marked(mine, clock, monkeypatch, capsys):
    mine(QUESTION)
    tutor, lines = new_tutor(clock), iter(["515/22\n", ""])

    def late():
        clock.now += 61
        return next(lines)

    typing(monkeypatch, late)
    converse(tutor, tutor.quiz(["mine"], exam=True, minutes=1))
    assert "Time is up. 0 out of 1." in capsys.readouterr().out


def test_quiz_retry_progress_and_review(talk, mine):
    mine(question("sum", "6 * 7"))
    said = talk("review", "quiz mine", "1", "2", "3", "", "1", "42", "", "progress", "review")
    assert "nothing to review yet" in said and "0 of 1 right" in said and "1 of 1 right" in said
    assert "4 answers today" in said and "Review. Type :help" in said


def test_quitting_goes_home_next_time_but_a_cut_does_not(talk, mine):
    mine(QUESTION)
    talk("mine")
    assert talk(":quit").startswith("Mine.")
    assert "Or just Enter for this. Continue: Mine." in talk()


def test_bad_input_costs_nothing_and_is_not_echoed_raw(talk, mine):
    mine(question("sum", "6 * 7"))
    said = talk("quiz 99", "mine", "\x1b[2J\udcff", "1" * 16384 + "7", "42", "")
    assert "There is no lesson 99" in said and "\x1b" not in said
    assert "1 of 1 right first time" in said


def test_the_sandbox_opens_from_home_and_leads_back(talk, home):
    said = talk("sandbox policy-iteration", "discount 0.5", "save halved", "home", "lessons")
    assert "Optimal values" in said and (home / "lessons" / "halved.toml").exists()
    assert said.count("The lessons of mdp-tutor") == 2


def test_the_sandbox_changes_to_another_of_the_lessons_models(talk):
    said = talk("sandbox grid-worlds", "model legde", "model ledge")
    assert "Did you mean ledge?" in said and "ledge: " in said


@pytest.mark.parametrize("word", ["quit", ":quit"])
def test_quitting_the_sandbox_quits_the_tutor(talk, word):
    assert talk("sandbox", word, "lessons").endswith(f"Sandbox: {word}")


def test_a_model_is_built_a_row_at_a_time_and_outlasts_a_dropped_link(talk):
    def at(place):
        return lambda tutor: tutor.learn("building-models").go_to(place)

    said = talk("one play two .8", "hme .2", start=at(7))
    assert "Row 2: there is no state hme. Did you mean home?" in said
    said = talk(":row 2 home .2", "two play home 1 40; stop home 1 3", "", ":row 4 stop h 1 30", "")
    assert "Row 4: the reward for stop in two is too low. You have 3 more tries" in said
    assert "Right." in said and not DRAWING.search(said)
    said = talk("town .7 5", "port .3 12", "town .6 12", "port .4", "town -2", "", start=at(4))
    assert "Row 2: town, wait (next state, probability, reward):" in said and "Right." in said


def test_each_new_map_comes_with_its_rules(talk, mine):
    maps = "".join(
        f'[models.{name}]\ndiscount = 0.9\nstep_reward = -1\ngrid = "{row}"\n'
        for name, row in (("long", "S . 5"), ("short", "S 5"))
    )
    pages = (f'[[pages]]\nmodel = "{name}"\ntext = "Look."\n' for name in ("long", "long", "short"))
    mine(maps + "".join(pages))
    assert talk("", "", start=lambda tutor: tutor.learn("mine")).count("A move pays −1") == 2
