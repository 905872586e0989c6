"""Makes the typical mistakes with two-state chains, from closed forms."""

from fractions import Fraction
from itertools import product


def _chance(random):
    return Fraction(random.choice([11, 17, 23, 31, 43]), 100)


def _matrix(p, q):
    return [[float(1 - p), float(p)], [float(q), float(1 - q)]]


def distributions(random):
    p, q = 1 - _chance(random), 1 - _chance(random)

    def after(k):
        return 1000 * p * (1 - (1 - p - q) ** k) / (p + q)

    model = f'states = ["a", "b"]\nchain = {_matrix(p, q)}\n'
    wrong = [("step-off-by-one", after(3)), ("ways-out", 1000 * q * (2 - p - q))]
    return model, "1000 * distribution('a', k=2)['b']", after(2), wrong


def gains(random):
    ps, qs = [[_chance(random), 1 - _chance(random)] for _ in "ab"]
    ra, rb = random.sample(range(500, 900), 2), random.sample(range(10, 400), 2)
    gain = {
        (i, j): (qs[j] * ra[i] + ps[i] * rb[j]) / (ps[i] + qs[j])
        for i, j in product((0, 1), (0, 1))
    }
    i, j = max(gain, key=gain.get)
    wrong = [
        ("equal-shares", Fraction(ra[i] + rb[j], 2)),
        ("myopic-policy", gain[ra.index(max(ra)), rb.index(max(rb))]),
        ("wrong-direction", min(gain.values())),
    ]
    model = 'discount = 1\nstates = ["a", "b"]\n' + "".join(
        f"actions.x{n} = {{ matrix = {_matrix(ps[n], qs[n])}, reward = {[ra[n], rb[n]]} }}\n"
        for n in (0, 1)
    )
    return model, "gain()", gain[i, j], wrong


def biases(random):
    p, q, (ra, rb) = _chance(random), _chance(random), random.sample(range(100, 900), 2)
    gain = (q * ra + p * rb) / (p + q)
    model = f'states = ["a", "b"]\nchain = {_matrix(p, q)}\nreward = {[ra, rb]}\n'
    wrong = [("no-gain", ra / p), ("added-gain", (ra + gain) / p)]
    return model, "bias('a', zero='b')", (ra - gain) / p, wrong


def hitting_times(random):
    p, q = _chance(random), _chance(random)
    rows = [[float(1 - p), float(p), 0], [0, float(1 - q), float(q)], [0, 0, 1]]
    model = f'states = ["a", "b", "c"]\nchain = {rows}\n'
    return model, "100 * hit_time('a', to='c')", 100 / p + 100 / q, [("no-waiting", 200)]


def hitting_chances(random):
    p, q = _chance(random), _chance(random)
    rows = [[0, float(p), float(1 - p), 0], [0, 0, float(q), float(1 - q)]]
    model = f'states = ["a", "b", "c", "d"]\nchain = {[*rows, [0, 0, 1, 0], [0, 0, 0, 1]]}\n'
    wrong = [("not-avoided", 1000 * (1 - p + p * q))]
    return model, "1000 * hit_chance('a', to='c', before='b')", 1000 * (1 - p), wrong


def _rings(lengths, tail):
    """Rings of these lengths through state 0, which also leads down a tail with no way back."""
    size = 1 + sum(length - 1 for length in lengths) + tail
    rows, start = [[0] * size for _ in range(size)], 1
    for length in [*lengths, tail + 1]:
        rows[0][start] = f"1/{len(lengths) + 1}"
        last = start + length - 2
        for state in range(start, last):
            rows[state][state + 1] = 1
        rows[last][last if last == size - 1 else 0] = 1
        start = last + 1
    return f"states = {list(range(size))}\nchain = {rows}\n"


def class_sizes(random):
    ring, tail = random.randint(2, 5), random.randint(1, 3)
    wrong = [("one-way", 137 * (ring + tail))]
    return _rings([ring], tail), "137 * len(class_of(0))", 137 * ring, wrong


def periods(random):
    period = random.randint(1, 3)
    wrong = [("shortest-way-back", 137 * 2 * period)]
    return _rings([2 * period, 3 * period], 1), "137 * period(0)", 137 * period, wrong


CHAIN_MAKERS = [distributions, gains, biases, hitting_times, hitting_chances, class_sizes, periods]
