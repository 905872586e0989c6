"""The app beside an empty Textual app, posting and harlequin: python -m tests.benchmarks app"""

import os
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.tables import row, table
from tests.benchmarks.timing import (
    TUTOR,
    drain,
    first_frame,
    in_turns,
    opened,
    p95,
    painted,
)
from tests.learner import BUNDLED, new_tutor, question, wrong_answer
from tui_mdp import load_lesson
from tui_mdp.startup import collect_garbage, freeze_after_imports, tune_process
from tui_mdp.tutor.cards.library import fresh
from tui_mdp.tutor.cards.pages import page_card

EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
TYPED = "0123456789" * 4
LESSONS = ["policy-value", "shaping-behaviour", "features"]
SIZES = [(80, 24), (140, 40)]
GRID_SIDE, SEED = 20, 100


def starting(peers, scratch):
    programs = {
        "An empty Textual app": ([sys.executable, "-c", EMPTY], "ready"),
        "Home": ([TUTOR], "Start here"),
        "A walk, opened directly": ([TUTOR, "step", "policy-iteration"], "Evaluate"),
        **peers,
    }
    found = in_turns(
        {
            name: partial(first_frame, command, scratch / str(n), words)
            for n, (name, (command, words)) in enumerate(programs.items())
        },
        turns=7,
    )
    empty, home = (found[name][0] for name in list(programs)[:2])
    table("First frame", "ms", "÷ empty", "÷ home", "Peak MB")
    for name, (taken, memory) in found.items():
        row(name, f"{taken:.0f}", f"{taken / empty:.2f}", f"{taken / home:.2f}", f"{memory:.0f}")


def typing(command, words, home, first=""):
    with opened(command, home) as terminal:
        terminal.sees(words)
        drain(terminal, 0.4)
        terminal.type(first)
        drain(terminal, 0.4)
        times = [painted(terminal, key, 0.1) for key in TYPED]
        assert TYPED[:10] in terminal.text
        return times


def answering(lesson, size, home):
    """A wrong try and then the key, at every question. A twin of the run supplies them."""
    os.environ["MDP_TUTOR_HOME"] = f"{home}-twin"
    twin, verdicts, nexts = new_tutor().learn(lesson), [], []
    shutil.copytree(f"{home}-twin", home)
    with opened([TUTOR, "learn", lesson], home) as terminal:
        terminal.sees("Help")
        terminal.resize(*size)
        drain(terminal, 0.5)
        while not twin.at_end:
            drain(terminal, 0.2)  # far less than anyone takes to read
            if twin.turn.is_asking:
                cell = twin.turn.cell
                text = (not cell.was_wrong and wrong_answer(cell.part)) or cell.part.answer
                twin.submit(text)
                terminal.type(f"\x05\x15{text}")
                drain(terminal)
                verdicts.append(painted(terminal, "\r"))
            else:
                key = ">" if twin.turn.is_over else "\r"
                twin.proceed()
                nexts.append(painted(terminal, key))
        terminal.sees("Lesson complete")
    return verdicts, nexts


def keys(peers, scratch):
    ours = [TUTOR, "step", "policy-iteration"], "Evaluate", scratch / "typing", "\r\r"
    times = {"Typing": typing(*ours)}
    times |= {f"Typing in {name}": typing(*peer, scratch / name) for name, peer in peers.items()}
    for size in SIZES:
        window = f"{size[0]}×{size[1]}"
        played = [answering(lesson, size, scratch / f"{lesson}-{window}") for lesson in LESSONS]
        times[f"Verdict, {window}"] = [taken for verdicts, _ in played for taken in verdicts]
        times[f"Next page, {window}"] = [taken for _, nexts in played for taken in nexts]
    table("Key to paint", "Keys", "Median, ms", "p95, ms")
    for name, taken in times.items():
        row(name, len(taken), f"{median(taken):.1f}", f"{p95(taken):.1f}")


def large_grid(folder):
    """The path of a lesson that asks about a slippery grid."""
    cells = [["."] * GRID_SIDE for _ in range(GRID_SIDE)]
    cells[0][-1], cells[1][-1], cells[-1][0] = "10", "-10", "S"
    grid = "\n".join(map(" ".join, cells))
    near = f"'{GRID_SIDE - 1},{GRID_SIDE}'"
    asked = {"sweep": f"V({near}, k=5)", "value": f"V({near})", "q": f"Q({near}, 'right')"}
    path = folder / "large-grid.toml"
    path.write_text(
        f"[models.m]\ndiscount = 0.9\nslip = 0.2\nstep_reward = -0.1\ngrid = '''\n{grid}\n'''\n"
        + "".join(question(name, answer) for name, answer in asked.items())
    )
    return path


def first_wrong_answer(lesson, page):
    """The milliseconds that it takes to grade, when no mistake has been worked out yet."""
    part = page_card(fresh(lesson, [], SEED).page(page.id), SEED).parts[0]
    text = wrong_answer(part) if part.options else "98765"
    collect_garbage()  # as the app does between keys
    start = time.perf_counter()
    part.judge(text or part.answer)
    return 1000 * (time.perf_counter() - start)


def grading(scratch):
    tune_process()
    freeze_after_imports()
    table("Grading with diagnosis", "Questions", "Median, ms", "Slowest, ms")
    groups = {"The course": BUNDLED, f"A {GRID_SIDE}×{GRID_SIDE} grid": [large_grid(scratch)]}
    for name, paths in groups.items():
        times = {
            f"{lesson.id}/{page.id}": first_wrong_answer(lesson, page)
            for lesson in map(load_lesson, paths)
            for page in lesson.pages
            if page.is_graded
        }
        slowest = max(times, key=times.get)
        row(name, len(times), f"{median(times.values()):.1f}", f"{times[slowest]:.1f} ({slowest})")


def main(posting="", harlequin=""):
    """Each peer is the path of its command."""
    peers = {"posting": ([posting], "Send"), "harlequin": ([harlequin], "Query Editor")}
    peers = {name: peer for name, peer in peers.items() if peer[0][0]}
    with tempfile.TemporaryDirectory() as scratch:
        starting(peers, Path(scratch))
        keys(peers, Path(scratch))
        grading(Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
