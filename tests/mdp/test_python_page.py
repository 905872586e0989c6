"""The examples of docs/python.md print what their comments say."""

import re
from pathlib import Path

import pytest

from tui_mdp import solve

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_examples(tmp_path, monkeypatch, capsys):
    (tmp_path / "machine.toml").write_text(blocks("toml")[0], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    code = "\n".join(blocks("python"))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def frozen_lake(lake=("SFFF", "FHFH", "FFFH", "HFFG")):
    """Gymnasium's FrozenLake from its documented rules: ahead or to either side, a third each."""
    side, cells = len(lake), "".join(lake)

    def outcome(state, direction):
        if cells[state] in "HG":
            return 1 / 3, state, 0, True
        down, right = [(0, -1), (1, 0), (0, 1), (-1, 0)][direction % 4]
        row, column = state // side + down, state % side + right
        reached = row * side + column if 0 <= row < side and 0 <= column < side else state
        return 1 / 3, reached, int(cells[reached] == "G"), cells[reached] in "HG"

    return {
        state: {a: [outcome(state, a + veer) for veer in (-1, 0, 1)] for a in range(4)}
        for state in range(len(cells))
    }


@pytest.mark.parametrize("discount", [0.9, 0.99, 1])
def test_the_gymnasium_recipe_on_frozen_lake(discount):
    names, table = {}, frozen_lake()
    exec("\n".join(blocks("python")[:2]), names)
    result = solve(names["from_gymnasium"](table, discount))
    values = [0] * len(table)  # of the policy, by plain sweeps: a greedy one might never arrive
    for _ in range(1500):
        used = (table[state][result.policy[state]] for state in table)
        values = [sum(p * (r + discount * values[s]) for p, s, r, _ in own) for own in used]
    assert result.values[:-1] == pytest.approx(values, abs=1e-9)
    for state, offers in table.items():
        q = [sum(p * (r + discount * values[s]) for p, s, r, _ in o) for o in offers.values()]
        assert max(q) == pytest.approx(values[state], abs=1e-9)
    assert discount < 1 or result.values[0] == pytest.approx(14 / 17)
