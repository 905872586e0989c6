"""How soon a 30×30 grid follows an edit, as Markdown: python -m tests.benchmarks.sandbox

Each figure runs from a key's reaching a headless app to the repaint that shows the new values.
Writing that to a terminal is not included.
"""

import argparse
import asyncio
import os
import time
from fractions import Fraction
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

from textual import events

from tests.learner import new_tutor
from tui_mdp.mdp.grid import GridWorld
from tui_mdp.tutor.sandbox.draft import Cursor, Draft
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.sandbox.screen import SandboxScreen

SIDE, TARGET = 30, 100  # cells, and ms
SIZES = [(80, 24), (140, 40)]
DIALS = {"discount": "d", "slip": "s", "step reward": "r"}


def maze(random, discount):
    """A fifth of it walls, with a goal in the far corner and some pits."""
    cells = [random.choices([".", "#", -10], [79, 20, 1], k=SIDE) for _ in range(SIDE)]
    for row in cells:  # no cell is walled in, and the goal can be reached
        row[::2] = ["." if cell == "#" else cell for cell in row[::2]]
    cells[0], cells[-1][0] = ["."] * (SIDE - 1) + [10], "S"
    world = GridWorld(tuple(map(tuple, cells)), Fraction(1, 5), Fraction(-1, 25))
    return Draft("maze", world, discount)


async def timed(screen, key, clock, solved=True):
    start = clock()
    screen.app.post_message(events.Key(key, None))
    before = (screen.sandbox.request, screen.sandbox.cursor)
    while (screen.sandbox.request, screen.sandbox.cursor) == before or (
        solved and not screen.sandbox.is_current
    ):
        await asyncio.sleep(0.001)
    painted = asyncio.Event()
    screen.call_after_refresh(painted.set)
    await painted.wait()
    return 1000 * (clock() - start)


async def measure(size, discount, random, clock, repeats):
    screen = SandboxScreen(maze(random, discount), None)
    sandbox, times = screen.sandbox, {}
    async with TutorApp(new_tutor(), screen).run_test(size=size):
        while not sandbox.is_current:  # which loads scipy
            await asyncio.sleep(0.01)
        for name, key in DIALS.items() if discount < 1 else [*DIALS.items()][1:]:
            sandbox.dial_key = key
            keys = ["minus", "plus"] * (repeats // 2)
            times[name] = [await timed(screen, turn, clock) for turn in keys]
        times["wall"] = []
        for _ in range(repeats):
            sandbox.move_to(Cursor(random.randrange(1, SIDE), random.randrange(1, SIDE, 2)))
            times["wall"].append(await timed(screen, "w", clock))
        if discount < 1:
            await timed(screen, "5", clock, solved=False)
            during = times["cursor, while flips are sought"] = []
            while not sandbox.is_current or len(during) < 2:
                during.append(await timed(screen, ["left", "right"][len(during) % 2], clock, False))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--cpu", action="store_true", help="use CPU time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    print(f"Seed {options.seed}, {'CPU' if options.cpu else 'elapsed'} time, in ms.\n")
    print("| Window | γ | Edit | Median | p95 | Target | Met |\n|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as os.environ["MDP_TUTOR_HOME"]:
        for size in SIZES:
            for discount in (Fraction(99, 100), 1):
                run = measure(size, discount, Random(options.seed), clock, options.repeats)
                for name, times in asyncio.run(run).items():
                    p95 = quantiles(times, n=20, method="inclusive")[-1]
                    figures = f"{median(times):.0f} | {p95:.0f} | {TARGET}"
                    about = f"{size[0]}×{size[1]} | {float(discount):g} | {name}"
                    print(f"| {about} | {figures} | {'yes' if p95 <= TARGET else 'NO'} |")


if __name__ == "__main__":
    main()
