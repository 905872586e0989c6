"""What each learner types: the bundled course, played first on a tutor of their own."""

from itertools import cycle, islice
from typing import NamedTuple

from tui_mdp.classroom.records import open_record
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.tutor.progress.store import Store
from tui_mdp.tutor.questions.choice import ChoicePart
from tui_mdp.tutor.runs.tutor import Tutor

UP, DOWN, RIGHT, LEFT, ENTER, NEXT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", ">"
WATCHED = "q-learning", "no-map"


class Key(NamedTuple):
    text: str
    kind: str
    answers: int  # how many should be on record once it has been pressed


def answers_in(store):
    return sum(store.activity().values())


def enrol(name, number, length):
    """Leaves this learner part of the way through a lesson, and returns their next keys."""
    catalogue = Catalogue()
    lessons = catalogue.outlines()
    turn, lesson = divmod(number, len(lessons))
    for store in (open_record(name), Store()):
        run = Tutor(catalogue, store).learn(lessons[lesson].path)
        run.go_to(turn * 5 % (len(run.plan.items) * 2 // 3))
    played = islice(_keys(run), length)
    return [Key(text, kind, answers_in(store)) for text, kind in played]


def enrol_watcher(name, length):
    """Leaves this learner at an algorithm, and returns keys that keep it running, and then stop it.

    They turn a dial, and begin again before the algorithm can finish.
    """
    lesson, page = WATCHED
    run = Tutor(Catalogue(), store := open_record(name)).learn(lesson)
    run.go_to([item.page for item in run.plan.items].index(page))
    assert run.turn.card.live
    texts = [*islice(cycle(["r ", RIGHT, LEFT]), length - 1), "r"]
    return [Key(text, "watching", answers_in(store)) for text in texts]


def _keys(run):
    """Options are picked blindly, so most are wrong. Typed answers are right."""
    while not run.at_end:
        turn = run.turn
        if turn.is_asking and isinstance(turn.cell.part, ChoicePart):
            yield from [(DOWN, "arrow")] * 2 + [(" ", "typing")] * turn.cell.part.takes_several
            run.submit("A")
            yield ENTER, "verdict"
        elif turn.is_asking:
            yield from ((character, "typing") for character in turn.cell.part.answer)
            run.submit(turn.cell.part.answer)
            yield ENTER, "verdict"
            continue
        elif not turn.is_over:
            run.proceed()
            yield ENTER, "verdict"
        run.skip()
        yield NEXT, "question" if not run.at_end and run.turn.cells else "reading"
    yield from cycle([(DOWN, "arrow"), (UP, "arrow")])
