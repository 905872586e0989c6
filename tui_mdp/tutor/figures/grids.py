"""A grid world with arrows and a heat map."""

import math
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Literal

from tui_mdp.content.numbers import format_input, format_signed
from tui_mdp.content.tiles import Grid, Side, Tile
from tui_mdp.mdp.grid import FLOOR, MOVES, WALL, Cell, GridWorld, RewardRule
from tui_mdp.mdp.model import MDP, Number


def actions_by_state(mdp: MDP, pairs: Collection[int]) -> dict[str, list[str]]:
    """These pairs' actions, by the name of their state."""
    actions: dict[str, list[str]] = {}
    for pair in pairs:
        actions.setdefault(mdp.states[mdp.state_of[pair]], []).append(mdp.action_name(pair))
    return actions


def _heats(values: Mapping[str, Number], sign: int) -> dict[str, float]:
    """Each cell's heat: its value over the largest in size. Undefined values have none."""
    merits = {name: sign * float(value) for name, value in values.items()}
    largest = max(map(abs, filter(math.isfinite, merits.values())), default=0) or 1
    return {
        name: max(-1, min(merit / largest, 1))
        for name, merit in merits.items()
        if not math.isnan(merit)
    }


def _cell_rewards(world: GridWorld) -> dict[str, RewardRule]:
    """The last rule that pays for every move from each cell, or for every move into it."""
    rules = (rule for rule in world.rewards if not (rule.source and rule.target))
    return {name: r for r in rules for name in world.cells_called(r.source or r.target or "")}


def _side_rewards(world: GridWorld) -> dict[str, list[Side]]:
    """What the rules between two cells pay for leaving each cell by each side."""
    sides: dict[str, list[Side]] = {}
    if not any(rule.source and rule.target for rule in world.rewards):
        return sides
    for (row, column), name in world.open_cells.items():
        for move, (down, across) in MOVES.items() if world.is_floor(name) else ():
            target = world.open_cells.get((row + down, column + across))
            rule = world.rule_for(name, target) if target else None
            if rule and rule.source and rule.target:
                sides.setdefault(name, []).append(Side(move, format_signed(rule.reward)))
    return sides


def _label(cell: Cell, rule: RewardRule | None) -> str:
    if not isinstance(cell, str):
        return format_signed(cell)
    letter = "" if cell == FLOOR else cell
    return f"{letter} {format_signed(rule.reward)}".lstrip() if rule else letter


def _tones(
    world: GridWorld, rules: Mapping[str, RewardRule], sign: int
) -> dict[str, Literal["good", "bad"]]:
    """Whether each end, and each cell that sends the agent away, is one to seek or to avoid."""
    step, ends = sign * world.step_reward, dict[str, Number]()
    for name, cell in world.contents.items():
        if not isinstance(cell, str):
            ends[name] = sign * cell
        elif cell in world.terminal:
            ends[name] = sign * rules[name].reward if name in rules else step
    best = max(ends.values(), default=0)
    tones: dict[str, Literal["good", "bad"]] = {}
    for name, merit in ({jump.source: sign * jump.reward for jump in world.jumps} | ends).items():
        if merit < min(step, 0) or (name in ends and merit <= 0 and merit < best):
            tones[name] = "bad"
        elif merit > 0 or (name in ends and step < 0):
            tones[name] = "good"
    return tones


def slip_chances(world: GridWorld, move: str) -> list[Side]:
    """The chance that this move goes ahead, and that it slips to either side."""
    aside = world.slip / Fraction(2)
    sides = ("left", "right") if move in ("up", "down") else ("up", "down")
    chances = {move: 1 - world.slip} | dict.fromkeys(sides, aside)
    return [Side(way, format_input(chance)) for way, chance in chances.items() if chance]


def grid_picture(
    world: GridWorld,
    *,
    actions: Mapping[str, Collection[str]] | None = None,
    texts: Mapping[str, str | float] | None = None,
    heat: Mapping[str, Number] | None = None,
    sign: int = 1,
    selected: str | None = None,
    q_values: Mapping[str, Mapping[str, str | float]] | None = None,
    agent: str | None = None,
    move: str | None = None,
    trail: Mapping[str, str] | None = None,
    route: Collection[str] = (),
) -> Grid:
    """The world as a grid of tiles.

    Each mapping is by cell name: the actions to show, the value (a float is rounded to fit), the
    number that sets the heat, each move's Q-value, and the move by which the agent last left.
    `sign` is −1 where lower numbers are better. The chances of `move` stand round the agent.
    """
    heats = _heats({name: v for name, v in (heat or {}).items() if name in world.contents}, sign)
    rules, paying_sides = _cell_rewards(world), _side_rewards(world)
    tones = _tones(world, rules, sign)

    def tile(name: str, cell: Cell) -> Tile:
        if cell == WALL:
            return Tile(wall=True, selected=name == selected)
        is_floor = world.is_floor(name)
        sides = (q_values or {}).get(name, {})
        return Tile(
            _label(cell, rules.get(name)),
            tuple((actions or {}).get(name, ())) if is_floor else (),
            (texts or {}).get(name, ""),
            heats.get(name),
            terminal=not is_floor,
            selected=name == selected,
            tone=tones.get(name),
            agent=name == agent,
            trail=(trail or {}).get(name, ""),
            on_route=name in route,
            rewards=tuple(paying_sides.get(name, ())),
            q_values=tuple(Side(way, q) for way, q in sides.items() if way in MOVES),
            chances=tuple(slip_chances(world, move)) if move and is_floor and name == agent else (),
        )

    rows = enumerate(world.cells)
    return Grid([[tile(world.name(r, c), cell) for c, cell in enumerate(row)] for r, row in rows])
