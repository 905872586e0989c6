"""The first half of a round: set up the policy's equations, and solve them."""

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.numbers import format_series, is_finite
from tui_mdp.mdp.linear.substitution import equation
from tui_mdp.mdp.planning.lookahead import StateValue
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.equation import EquationPart
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.walks.fading import SMALL_MODEL, YOUR_TURN, FadingSupport, example_and_asked
from tui_mdp.tutor.walks.round import EVALUATE, WalkRound
from tui_mdp.tutor.working.elimination import bellman_system
from tui_mdp.tutor.working.loops import describe_loops


def evaluation(round_: WalkRound, fading: FadingSupport) -> Script:
    """The cards on which the policy's equations are written and then solved."""
    notation = round_.notation
    worked, asked = example_and_asked(round_.walk.states, round_.instructive, round_.number == 1)
    for state in asked:
        part = _equation(round_, state)
        example = [block for other in worked for block in _equation(round_, other).working()]
        lead = fading.lead("equation", example, part.formula)
        ask = [paragraph(YOUR_TURN, f"write the equation for {notation.named(state)}.")]
        card = round_.card(f"equation.{state}", EVALUATE, ask, round_.unsolved, parts=[part])
        fading.note("equation", (yield replace(card, lead=lead)))
        worked = [state]
    small = len(round_.live) <= SMALL_MODEL and round_.mdp.exact
    if small and all(map(is_finite, round_.lookahead.sweep.after)):
        yield _by_hand(round_) if asked else _demonstrated(round_)
    else:
        yield _by_solver(round_)


def _equation(round_: WalkRound, state: int) -> EquationPart:
    return EquationPart.of(round_.model, round_.lookahead, state)


def _by_solver(round_: WalkRound) -> Card:
    def backup(state: int) -> Blocks:
        return [
            explain.calculation_of(round_.result(StateValue(round_.lookahead, state))).worked(
                round_.walk.places
            )
        ]

    words = "Every state has such an equation. Solved together, they give the values shown."
    text = describe_loops(round_.notation, round_.policy) or [paragraph(words)]
    card = round_.card("solve", EVALUATE, text, round_.solved)
    return replace(round_.with_cursor(card), inspect=backup)


def _demonstrated(round_: WalkRound) -> Card:
    notation, lookahead, live = round_.notation, round_.lookahead, round_.live
    text = [block for state in live for block in _equation(round_, state).working()]
    text += [
        *describe_loops(notation, round_.policy),
        bellman_system(notation, lookahead, live).elimination(round_.walk.places),
    ]
    return round_.card("solve", EVALUATE, text, round_.solved)


def _by_hand(round_: WalkRound) -> Card:
    notation, lookahead, live = round_.notation, round_.lookahead, round_.live

    chain = round_.mdp.under(round_.policy)
    unsolved = [state for state in live if equation(chain, state).weights] or live

    def pin(request: PanelRequest) -> list[Panel]:
        return replace(round_.solved if request.done else round_.unsolved, local=False).panels(
            request
        )

    wanted = format_series([notation.unknowns[state] for state in unsolved])
    ask = paragraph(YOUR_TURN, f"solve for {wanted}. The algebra is optional: ? twice shows it.")
    start = "Solve one equation for its own unknown, and put that into the others."
    card = round_.card(
        "solve",
        EVALUATE,
        [
            *bellman_system(notation, lookahead, live).multiplied_out(),
            *describe_loops(notation, round_.policy),
            ask,
        ],
        round_.unsolved,
        parts=[
            part_for(
                round_.result(StateValue(lookahead, s)), round_.walk.decimals, notation.unknowns[s]
            )
            for s in unsolved
        ],
        optional=True,
        counts=False,
        hints=[[paragraph(start)]],
        working=[bellman_system(notation, lookahead, live).elimination(round_.walk.places)],
    )
    return replace(card, pin=pin)
