"""Models to open in the sandbox, and a learner who edits them at random."""

from contextlib import suppress
from functools import cache

from tests.learner import BUNDLED
from tui_mdp.course.lesson import open_lesson
from tui_mdp.errors import TutorError
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.sandbox.commands import describe_view, run_command
from tui_mdp.sandbox.draft import Cursor, Draft
from tui_mdp.sandbox.sandbox import Sandbox

SHARES = ["0", "1", "1", "1/3", "0.5", "0.999999", "1e-30", "2", "2^0.5/2"]
REWARDS = ["0", "0", "1", "-1", "-0.04", "22/7", "1e99", "-1e-20", "inf", "1; -1"]
NAMES = ["1", "2", "end", "a b", "[/b]", "γ", "x,y", "'\"\\", "start", "😀"]


@cache
def bundled():
    """Every bundled model, by "lesson/model"."""
    lessons = map(open_lesson, BUNDLED)
    return {f"{x.id}/{name}": model for x in lessons for name, model in x.models.items()}


def every_draft():
    """A draft of every bundled model but the bandits, with a blank grid and a blank table."""
    editable = (model for model in bundled().values() if not model.arms)
    return [*map(Draft.of, editable), Draft.blank_grid(), Draft.blank_table()]


def opened(name):
    """A sandbox on "grid", "table" or a bundled "lesson/model"."""
    blanks = {"grid": Draft.blank_grid, "table": Draft.blank_table}
    return Sandbox(blanks[name]() if name in blanks else Draft.of(bundled()[name]))


def after(sandbox, *commands):
    """What is said once these have been typed."""
    for command in commands:
        describe_view(sandbox)
        run_command(sandbox, command)
    return " ".join(to_text(describe_view(sandbox), 1000).split())


def edit_at_random(sandbox, random):
    """Try one random edit, which may be refused."""
    columns, rows = sandbox.draft.extent
    sandbox.move_to(Cursor(random.randrange(rows), random.randrange(columns)))
    one, other = random.sample(NAMES, 2)
    typed = {
        "d": random.choice(SHARES),
        "s": random.choice(SHARES),
        "r": random.choice(REWARDS),
        "e": random.choice(REWARDS),
        "l": random.choice(["A", "b", "none", "AB"]),
        "i": random.choice([*REWARDS, "none"]),
        "v": random.choice([*REWARDS, "up: 2", "3; left: -1", "none"]),
        "j": random.choice(["1,1: -5", "A on entry", "9,9", "none"]),
        "k": random.choice([*REWARDS, "none"]),
        "z": f"{random.randrange(6)}x{random.randrange(1, 5)}",
        "c": random.choice([f"{one}: 1/3; {other}: 2/3", f"{one}: 1", "0; 1", "1/2; 1/2"]),
    }
    with suppress(TutorError):
        key = random.choice([*sandbox.numbers, *sandbox.key_edits, "n", "undo"])
        if key in sandbox.numbers and random.random() < 0.3:
            sandbox.number_key = key
            sandbox.turn_number(random.choice([1, -1]))
        else:
            run_command(sandbox, f"{key} {typed.get(key, f'{one}: {other}')}")
