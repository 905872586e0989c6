"""`solve` beside QuantEcon, mdpsolver and sympy: python -m tests.benchmarks solver"""

import argparse
import os
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks import solver_models as models
from tests.benchmarks import solver_peers as peers
from tests.benchmarks.tables import row, table
from tui_mdp import MDP, solve
from tui_mdp.mdp.planning.optimal import optimum

REPEATS, TURNS = 9, 3
WARM_UPS = 2  # untimed runs before each turn, since the last entrant's arrays fill the caches
COLD_STARTS = 3
SCRIPT = """
import numpy as np
arrays = np.load("rental.npz")
P, R = arrays["P"], arrays["R"]
"""
SOLVING = {
    "Ours": "from tui_mdp import MDP, solve; print(solve(MDP.from_arrays(P, R, 0.9)).values[0])",
    "QuantEcon": (
        "from quantecon.markov import DiscreteDP; s, a = np.nonzero(~np.isnan(R)); "
        "print(DiscreteDP(R[s, a], P[a, s], 0.9, s, a).solve('mpi', epsilon=1e-6).v[0])"
    ),
}


def problems(rng):
    """Each as (name, P, R, discount). The seed varies the sizes as well."""
    for cars in rng.integers(12, 17), 18, 20, rng.integers(22, 27):
        yield f"Car rental, {cars} cars, dense", *models.jacks_car_rental(int(cars)), 0.9
    for about, actions, successors, discount in [
        (1_100, 8, 10, 0.95),
        (5_000, 4, 5, 0.99),
        (18_000, 6, 8, 0.99),
    ]:
        P, R = models.random_sparse(rng, int(about * rng.uniform(0.8, 1.2)), actions, successors)
        yield f"Random, {actions} actions, {successors} successors", P, R, discount
    floor = models.scattered_walls(rng, rng.integers(95, 125))
    yield "Maze of scattered walls", *models.maze(floor), 0.99
    yield "Maze of corridors", *models.maze(models.corridors(rng, rng.integers(120, 150))), 0.999
    for side, discount in (rng.integers(55, 75), 0.95), (rng.integers(90, 120), 0.99):
        yield "Open grid", *models.maze(np.ones((side, side), bool)), discount


def other_problems(rng):
    """Kinds on which less is to be gained, or on which one method alone does badly."""
    yield "Forest", *models.forest(rng.integers(3_000, 7_000)), 0.96
    yield "Queue", *models.queue(rng.integers(1_000, 3_000)), 0.99
    side = rng.integers(60, 90)
    yield "Grid of rough ground", *models.rough_ground(rng, np.ones((side, side), bool)), 0.99
    yield "Small grid", *models.maze(np.ones((rng.integers(14, 20),) * 2, bool)), 0.99
    P, R = models.random_sparse(rng, rng.integers(3_000, 5_000), 3, 2)
    yield "Random, 3 actions, 2 successors", P, R, 0.99


def reference(P, R, discount):
    """Optimal values, with a check that uses none of the solvers."""
    values = optimum(MDP.from_arrays(P, R, discount)).values
    q = R + discount * np.column_stack([matrix @ values for matrix in P])
    assert np.abs(np.nanmax(q, axis=1) - values).max() / (1 - discount) < 1e-7
    return values


def timed(method, clock):
    start = clock()
    values = method.run()
    return 1000 * (clock() - start), values


def race(entrants, wanted, clock):
    """For each entrant's list of methods, the best median time in ms, and that method's name."""

    def trial(method):
        taken, values = timed(method, clock)
        return taken if np.abs(values - wanted).max() < peers.TOLERANCE else np.inf

    finalists = []
    for methods in entrants:
        trial(methods[-1])
        trial(methods[0])
        finalists.append({method: [] for method in sorted(methods, key=trial)[:2]})
    for _ in range(TURNS):
        for times in finalists:
            for _ in range(WARM_UPS):
                next(iter(times)).run()
            for method in times:
                times[method] += [trial(method) for _ in range(REPEATS // TURNS)]
    return [min((median(own), method.name) for method, own in t.items()) for t in finalists]


def in_floats(title, problems, clock):
    heads = "Ours, ms", "QuantEcon, ms", "mdpsolver, ms", "QuantEcon ÷ ours", "mdpsolver ÷ ours"
    table(title, "States", "γ", *heads)
    ratios = []
    for name, P, R, discount in problems:
        entrants = [e(P, R, discount) for e in (peers.ours, peers.quantecon, peers.mdp_solver)]
        (own, _), *others = race(entrants, reference(P, R, discount), clock)
        assert np.isfinite(own), f"{name}: our values are wrong"
        ratios.append([taken / own for taken, _ in others])
        cells = [f"{taken:.1f} ({method})" for taken, method in others]
        row(name, f"{len(R):,}", discount, f"{own:.1f}", *cells, *(f"{r:.2f}" for r in ratios[-1]))
    means = (f"**{geometric_mean(column):.2f}**" for column in zip(*ratios, strict=True))
    row("Geometric mean", *[""] * 5, *means)


def from_cold(clock):
    """Whole scripts that load the car rental, solve it and print a value. Disk caches are warm."""
    P, R = models.jacks_car_rental()
    times, printed = {name: [] for name in SOLVING}, []
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with TemporaryDirectory() as folder:
        np.savez(Path(folder, "rental.npz"), P=P, R=R)
        for _ in range(1 + COLD_STARTS):
            for name, code in SOLVING.items():
                command, start = [sys.executable, "-c", SCRIPT + code], clock()
                printed.append(float(subprocess.check_output(command, cwd=folder, env=environment)))
                times[name].append(1000 * (clock() - start))
    assert np.ptp(printed) < 2 * peers.TOLERANCE
    table("A whole script, from a cold start", "ms", "÷ ours")
    medians = {name: median(taken[1:]) for name, taken in times.items()}
    for name, taken in medians.items():
        row(name, f"{taken:,.0f}", f"{taken / medians['Ours']:.1f}")


def children_cpu_time():
    return os.times().children_user + os.times().children_system


def exactly(rng, clock):
    floor = np.ones(15 * 15, bool)
    floor[rng.choice(np.arange(45, len(floor)), len(floor) - 199, replace=False)] = False
    build = partial(models.world(floor.reshape(15, 15)).model, Fraction(9, 10))
    method = peers.Method("solve", lambda: list(solve(build()).values.values()))
    times, answers = zip(*(timed(method, clock) for _ in range(REPEATS)), strict=True)
    own, mdp = median(times), build()
    table(f"Exact values of a {len(mdp.states)}-state grid, γ = 0.9", "ms", "÷ ours")
    row("Ours", f"{own:.1f}", 1)
    starts = {"the first actions": mdp.first_actions(), "the optimal policy": optimum(mdp).policy}
    for count, (start, policy) in enumerate(starts.items(), 1):
        # lu_solve takes seconds for each system, so it is given only the one.
        for method in peers.sympy_policy_iteration(mdp, policy.pairs)[:count]:
            taken, values = timed(method, clock)
            assert values == answers[0]
            row(f"sympy, `{method.name}`, from {start}", f"{taken:,.0f}", f"{taken / own:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--cpu", action="store_true", help="use CPU time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    versions = ", ".join(f"{p} {version(p)}" for p in ("quantecon", "mdpsolver", "sympy", "scipy"))
    print(f"Seed {options.seed}, {'CPU' if options.cpu else 'elapsed'} time; {versions}.")
    in_floats("Problem", problems(np.random.default_rng(options.seed)), clock)
    in_floats("Other problems", other_problems(np.random.default_rng(options.seed)), clock)
    from_cold(children_cpu_time if options.cpu else clock)
    exactly(np.random.default_rng(options.seed), clock)


if __name__ == "__main__":
    main()
