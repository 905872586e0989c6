"""The commands that can take seconds, as they grow: python -m tests.benchmarks commands"""

import os
import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.tables import row, table
from tests.benchmarks.timing import TUTOR, finishing
from tests.learner import BUNDLED, play, wrong_answer
from tui_mdp.classroom.records import make_class_folder, open_record, progress_file
from tui_mdp.course.catalogue import COURSE, Catalogue
from tui_mdp.tutor.runs.tutor import Tutor

EXPORTED, VARIANTS = "policy-iteration", (10, 100)
STUDIED, STUDENTS = BUNDLED[:6], (30, 300)


def study():
    """The path of a record with a wrong try and then the key at each question of some lessons."""
    tutor = Tutor(Catalogue(), open_record("student 0"))
    for path in STUDIED:
        run = tutor.learn(str(path))
        play(run, lambda part, run=run: None if run.turn.cell.was_wrong else wrong_answer(part))
    tutor.store.close()
    return progress_file("student 0")


def fill_class(record, size):
    for name in (f"student {number}" for number in range(1, size)):
        shutil.copy(record, progress_file(name))
        open_record(name).close()


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["MDP_TUTOR_HOME"] = home

        def measure(title, count, *arguments):
            [taken] = finishing([TUTOR, *map(str, arguments)], home)
            row(title.format(count), f"{taken / 1000:.1f}", f"{taken / count:.0f}")

        finishing([TUTOR, "list"], home)  # which fills the cache of outlines
        table("From launch", "Seconds", "ms each")
        measure("`check` on the course's {} lessons", len(BUNDLED), "check", COURSE)
        for count in VARIANTS:
            options = "--variants", count, "--out", Path(home, "out")
            measure("`export` of {} variants", count, "export", EXPORTED, *options)
        make_class_folder()
        record = study()
        for count in STUDENTS:
            fill_class(record, count)
            measure("`report` on {} students", count, "report")


if __name__ == "__main__":
    main()
