"""A model, its values and its estimates as tables."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress

from tui_mdp.content.blocks import (
    Block,
    CutShort,
    Entries,
    Entry,
    Line,
    MarkedCell,
    Span,
    Table,
    TableCell,
    line,
)
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, format_short
from tui_mdp.mdp.learning import estimates
from tui_mdp.mdp.model import MDP, Number, Policy
from tui_mdp.tutor.working.notation import Notation

MAX_ROWS = 120
_MAX_OUTCOMES = 12

Column = Callable[[int], str | Line]  # by state


def with_note_if_cut(blocks: list[Block], shown: int, total: int, noun: str) -> list[Block]:
    """The blocks and, if they show fewer than the total, a note that says so."""
    return [*blocks, CutShort(shown, total, noun)] if shown < total else blocks


def state_cell(name: str, in_focus: bool) -> Line:
    """The cell that names a row's state, which stands out if it is in focus."""
    return line(name, style="strong accent" if in_focus else "")


def _action_with_chance(notation: Notation, pair: int, chance: Number) -> str:
    action = notation.action(pair)
    return action if chance == 1 else f"{action} {notation.chance(chance)}"


def _shared_reward(mdp: MDP, pair: int) -> Number | None:
    """The reward of the pair's outcomes, if all have the same."""
    rewards = {reward for _, _, reward in mdp.outcomes(pair)}
    return rewards.pop() if len(rewards) == 1 else None


def _payoff_role(mdp: MDP, payoff: Number) -> str:
    return "cost" if mdp.sign * payoff < 0 else "reward"


def _outcomes(notation: Notation, pair: int, with_rewards: bool) -> Entries:
    """Where the pair leads, and with what chances."""
    outcomes, entries = notation.model.mdp.outcomes(pair), []
    for successor, chance, reward in outcomes[:_MAX_OUTCOMES]:
        arrow = (
            Span("→ ", "muted")
            if chance == 1
            else line(Span(notation.chance(chance), "probability"), Span(" → ", "muted"))
        )
        paid = f" ({format_input(reward)})" if with_rewards else ""
        entries.append(Entry(line(arrow, notation.state(successor) + paid)))
    return Entries(entries, cut_short=len(outcomes) > _MAX_OUTCOMES)


def chances_of(policy: Policy) -> dict[int, Number]:
    """The chance that the policy takes each of its pairs."""
    return dict(zip(policy.pairs, policy.weights or [1] * len(policy.pairs), strict=True))


def model_table(
    notation: Notation,
    pairs: Sequence[int],
    policy: Policy | None,
    focus: int | None,
    named: int | None = None,
) -> list[Block]:
    """A table of these state-action pairs, with their rewards and outcomes.

    The policy's actions are marked, and the state `focus` and the pair `named` stand out.
    """
    mdp = notation.model.mdp
    chances = chances_of(policy) if policy else {}
    rewards = {pair: _shared_reward(mdp, pair) for pair in pairs[:MAX_ROWS]}
    rows: list[list[TableCell]] = []
    previous = None
    for pair, reward in rewards.items():
        state = int(mdp.state_of[pair])
        style = "strong accent" if pair == named else "accent" if pair in chances else ""
        action = line(_action_with_chance(notation, pair, chances.get(pair, 1)), style=style)
        rows.append(
            [
                state_cell("" if state == previous else notation.state(state), state == focus),
                MarkedCell(action) if pair in chances else action,
                ()
                if reward is None
                else line(format_input(reward), style=_payoff_role(mdp, reward)),
                _outcomes(notation, pair, with_rewards=reward is None),
            ]
        )
        previous = state
    symbol = notation.symbols.reward
    leads_to = f"leads to (with {symbol})" if None in rewards.values() else "leads to"
    has_choices = len(mdp.action_names) > 1
    has_shared_rewards = any(reward is not None for reward in rewards.values())
    kept = [True, has_choices, has_shared_rewards and notation.model.has_rewards, True]
    header = [line(name) for name in compress(["s", "a", symbol, leads_to], kept)]
    table = Table(header, [list(compress(row, kept)) for row in rows], ruled=True)
    return with_note_if_cut([table], len(rows), len(mdp.action), "rows")


def state_table(
    notation: Notation,
    states: Sequence[int],
    columns: Mapping[str, Column],
    focus: int | None = None,
) -> list[Block]:
    """A table with a row for each of these states, and these named columns."""
    rows = [
        [state_cell(notation.state(state), state == focus)]
        + [line(column(state)) for column in columns.values()]
        for state in states[:MAX_ROWS]
    ]
    table = Table([line(name) for name in ("s", *columns)], rows)
    return with_note_if_cut([table], len(rows), len(notation.model.mdp.live), "states")


def estimates_table(
    notation: Notation,
    table: Mapping[estimates.Entry, Number],
    unnamed: str,
    places: int,
    focus: str | None,
) -> list[Block]:
    """A table of estimates, with a row for each state and a column for each action.

    `unnamed` heads the column of those that belong to no action.
    """
    states = list(dict.fromkeys(state for state, _ in table))
    actions = dict.fromkeys(action for _, action in table)
    rows = [
        [state_cell(notation.place(state), state == focus)]
        + [
            line(format_short(table[state, a], places) if (state, a) in table else "")
            for a in actions
        ]
        for state in states[:MAX_ROWS]
    ]
    header = [line("s"), *(line(format_name(action) if action else unnamed) for action in actions)]
    return with_note_if_cut([Table(header, rows)], len(rows), len(states), "states")


def policy_column(notation: Notation, policy: Policy) -> Callable[[int], str]:
    """A column for `state_table`: the policy's actions in each state, with their chances."""

    def actions(state: int) -> str:
        used = policy.at(notation.model.mdp, state)
        return ", ".join(_action_with_chance(notation, pair, chance) for pair, chance in used)

    return actions
