"""The second half of a round: compute the Q-values, and pick the best actions."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Entries, Entry, Table, TableCell, line, paragraph
from tui_mdp.content.numbers import format_short
from tui_mdp.mdp.bellman import greedy
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import BestActions, QValue
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.walks.fading import SMALL_MODEL, YOUR_TURN, FadingSupport
from tui_mdp.tutor.walks.round import IMPROVE, WalkRound

_MOST_ACTIONS = 4  # that the learner computes in one state


def improvement(round_: WalkRound, fading: FadingSupport) -> Generator[Card, Turn, Policy]:
    """The cards that improve the policy. It returns the next, with the learner's pick of a tie."""
    notation, mdp = round_.notation, round_.mdp
    improved = greedy(mdp, round_.lookahead.sweep.q, keep=round_.policy)
    chosen = round_.instructive if round_.walk.states is None else round_.walk.states
    if not (asked := [state for state in chosen if len(mdp.pairs(state)) > 1]):
        yield _demonstrated(round_)
        return improved
    yield from _q_values(round_, fading, asked)
    picks = [
        NamePart(
            label=f"{round_.next_name}({notation.arguments(mdp.states[state])})",
            key=Key.of(round_.result(BestActions(round_.lookahead, state))),
            names=list(mdp.offered(state)),
            compares_given=True,
        )
        for state in asked
    ]
    ask = paragraph(
        YOUR_TURN, f"pick the action with the {notation.most} {notation.symbols.q} in each state."
    )
    text: Blocks = [_q_table(round_, asked), ask]
    turn = yield round_.card("pick", IMPROVE, text, round_.solved, parts=picks)
    policy = dict(zip(round_.live, improved.pairs, strict=True))
    for state, part, cell in zip(asked, picks, turn.cells, strict=True):
        if cell.status == "right":
            pairs = [mdp.offered(state)[name] for name in part.chosen(cell.answer)]
            policy[state] = policy[state] if policy[state] in pairs else pairs[0]
    return Policy(tuple(policy.values()))


def _demonstrated(round_: WalkRound) -> Card:
    if len(round_.live) <= SMALL_MODEL:
        text = [block for state in round_.live for block in round_.spelled_out(state)]
        return round_.card("improve", IMPROVE, text, round_.solved)
    words = (
        f"Each state takes the action with the {round_.notation.most} {round_.notation.symbols.q}."
    )
    return round_.with_cursor(round_.card("improve", IMPROVE, [paragraph(words)], round_.solved))


def _q_values(round_: WalkRound, fading: FadingSupport, asked: Sequence[int]) -> Script:
    notation, example = round_.notation, list[int]()
    for state in asked:
        pairs, what = _contenders(round_, state), "each action"
        if round_.number == 1 and state == asked[0] and round_.walk.states is None:
            example = [pairs.pop(0)]
            what = "the other actions" if len(pairs) > 1 else "the other action"
        results = (round_.result(QValue(round_.lookahead, pair)) for pair in sorted(pairs))
        parts = [part_for(result, round_.walk.decimals) for result in results]
        places = max(part.places for part in parts)
        told = (explain.calculation_of(round_.result(QValue(round_.lookahead, p))) for p in example)
        lead = fading.lead("q", [each.worked(places) for each in told], parts[0].hints()[0][0])
        words = f"value {what} in {notation.named(state)}: take it once, then follow {round_.name}."
        card = round_.card(
            f"q.{state}", IMPROVE, [paragraph(YOUR_TURN, words)], round_.solved, parts=parts
        )
        fading.note("q", (yield replace(card, lead=lead)))
        example = pairs[-1:]


def _contenders(round_: WalkRound, state: int) -> list[int]:
    """The policy's own action first, then the others, or the best of them if there are many."""
    mdp, q = round_.mdp, round_.lookahead.sweep.q
    own = round_.policy.at(mdp, state)[0][0]
    others = sorted((p for p in mdp.pairs(state) if p != own), key=lambda p: -mdp.sign * q[p])
    return [own, *sorted(others[: _MOST_ACTIONS - 1])]


def _q_table(round_: WalkRound, states: Sequence[int]) -> Table:
    """The table of Q-values, to as many places as it takes to tell the actions apart."""
    notation, q = round_.notation, round_.lookahead.sweep.q
    rows: list[list[TableCell]] = []
    for state in states:
        pairs = round_.mdp.pairs(state)
        distinct = len({format_short(q[pair], 10) for pair in pairs})
        places = next(
            d for d in range(2, 11) if len({format_short(q[p], d) for p in pairs}) == distinct
        )
        values = (
            f"{notation.action(p)}: {format_short(q[p], max(places, round_.walk.places))}"
            for p in pairs
        )
        label = line(f"{notation.symbols.q}({notation.state(state)}, a)", style="math")
        rows.append([label, Entries([Entry(line(text)) for text in values])])
    return Table([], rows)
