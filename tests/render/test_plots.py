from math import inf, nan
from random import Random

from tui_mdp.content.blocks import unstyled
from tui_mdp.content.charts import Plot, Series
from tui_mdp.render.terminal.plots import plot_lines


def drawn(values, width=30, height=8, log=False):
    plot = Plot("Error", [Series("mine", values)], "k", log=log)
    return [unstyled(spans).rstrip() for spans in plot_lines(plot, width, height)]


def test_a_log_scale_has_a_floor_for_zero():
    rows = {row.split("┤")[0].strip(): row for row in drawn([1, 0.01, 0], height=16, log=True)}
    assert [label for label, row in rows.items() if "┤" in row and "●" in row] == [
        "1",
        "0.01",
        "≤1e−6",
    ]


def test_infinities_have_their_own_rows_and_undefined_values_none():
    rows = drawn([inf, nan, 1, -inf])[1:-2]
    assert [row.split("┤")[0].strip() for row in rows if "●" in row] == ["∞", "1", "−∞"]


def test_ticks_are_round_and_evenly_spaced():
    rows = drawn([0.37, 9.1], height=15)[1:-2]
    ticks = [(y, row.split("┤")[0].strip()) for y, row in enumerate(rows) if "┤" in row]
    assert ticks == [(1, "10"), (3, "8"), (5, "6"), (7, "4"), (9, "2"), (11, "0")]


def test_fixed_axes_are_still_while_a_series_grows():
    def axes(values):
        plot = Plot("", [Series("a", values)], "k", last=500, low=-100, high=0)
        rows = [unstyled(spans) for spans in plot_lines(plot, 60, 12)]
        return [row[:5] for row in rows], rows[-1]

    assert axes([]) == axes([-900]) == axes([-900, *[-20] * 400])


def test_any_numbers_fit_any_room():
    random = Random(0)
    for _ in range(500):
        pool = [0, 1, 1 + 1e-9, -3.5, 1e-300, 1e200, -1e200, inf, -inf, nan]
        values = random.choices(random.sample(pool, 2), k=random.choice([1, 2, 300]))
        width, height = random.randrange(24, 100), random.randrange(8, 30)
        rows = drawn(values, width, height, log=random.random() < 0.5)
        assert len(rows) <= height
        assert max(map(len, rows)) <= width
        assert "nan" not in "".join(rows)


def test_nothing_on_a_log_scale_is_labelled_below_its_floor():
    for height in range(6, 20):
        assert drawn([900, 0], height=height, log=True)[-3].lstrip().startswith("≤1e−6┤")


def ticks(rows):
    return [row.split("┤")[0].strip() for row in rows if "┤" in row]


def test_a_short_axis_hugs_its_values_and_an_empty_one_has_no_negatives():
    assert ticks(drawn([0.24, 0.05], height=6)) == ["0.3", "0.15", "0"]
    assert ticks(drawn([], height=6)) == ["1", "0.5", "0"]
