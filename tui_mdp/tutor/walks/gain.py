"""Average-reward policy iteration by hand: find the gain and the biases, improve, and repeat."""

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Panel, Table, line, paragraph
from tui_mdp.content.numbers import equated, format_count, format_result
from tui_mdp.course.calls.long_run import GainWalk, describe_classes
from tui_mdp.course.calls.table import Record
from tui_mdp.mdp.chains.chain import chain_of
from tui_mdp.mdp.chains.long_run import Bias, Gain, anchors
from tui_mdp.mdp.model import Policy
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.chain_equation import ChainEquationPart
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.chain_leaves import gain_symbol
from tui_mdp.tutor.topics.long_run_equations import EvaluationEquations
from tui_mdp.tutor.walks.fading import YOUR_TURN, FadingSupport, example_and_asked
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.walks.improving import improvement
from tui_mdp.tutor.walks.round import END, EVALUATE, POLICY, STABLE, WalkRound

_USUAL_ROUNDS = 5
_MOST_MENTIONED = 8  # states


class GainRound(WalkRound):
    """A round in which the values are the policy's biases."""

    def __init__(self, walk: GainWalk, number: int, policy: Policy) -> None:
        chain = chain_of(walk.model.mdp, policy)
        self.gain, zero = Gain(chain), anchors(chain, walk.zero)[0]
        super().__init__(walk, number, policy)
        self.equations = EvaluationEquations(
            Bias(self.gain, self.gain.value, zero, zero), self.notation
        )
        self.unsolved = replace(self.unsolved, columns={}, local=False)
        self.stated_gain = equated(gain_symbol(self.notation), format_result(self.gain.value))


class GainGuide(WalkGuide[GainWalk]):
    """Rounds of finding a policy's gain and biases, and improving it."""

    def cards(self) -> Script:
        walk, fading, rounds = self.walk, FadingSupport(), list[GainRound]()
        policy, ending = walk.start, ""
        while not ending:
            rounds.append(round_ := GainRound(walk, len(rounds) + 1, policy))
            yield _opening(round_)
            yield from _evaluation(round_, fading)
            policy = yield from improvement(round_, fading)
            yield _stability(round_, policy)
            ending = _reason_to_stop(rounds, policy)
        yield _summary(rounds, ending)

    def instruction(self) -> str:
        rounds = self.walk.rounds
        end = f"for {format_count(rounds, 'round')}" if rounds else "until the policy is stable"
        convention = GainRound(self.walk, 1, self.walk.start).equations.convention
        return (
            f"Run average-reward policy iteration from the marked policy, {end}. For each round, "
            f"give the gain, the biases with {convention}, and the improved policy."
        )

    def works_out(self, record: Record) -> bool:
        return isinstance(record, Gain | Bias)

    def units_to_print(self) -> float:
        return (self.walk.rounds or _USUAL_ROUNDS) * self.units_for_a_round()

    def marked_policy(self) -> Policy:
        return self.walk.start

    def reaches(self, policy: Policy) -> bool:
        return policy != self.walk.start


def _opening(round_: GainRound) -> Card:
    notation, gain = round_.notation, gain_symbol(round_.notation)
    words = (
        f"Start from the marked policy, {round_.name}. Each round finds its gain {gain} and its "
        f"biases h. Then each state takes the action with the {notation.most} "
        f"{notation.symbols.q}: the {notation.payoff}, plus the expected bias of the next state."
    )
    if round_.number > 1:
        words = f"The new policy, {round_.name}, has a gain and biases of its own."
    fixed = f"Only differences in h matter, so fix {round_.equations.convention}."
    return round_.card("policy", POLICY, [paragraph(words), paragraph(fixed)], round_.unsolved)


def _evaluation(round_: GainRound, fading: FadingSupport) -> Script:
    equations = round_.equations
    worked, asked = example_and_asked(round_.walk.states, round_.instructive, round_.number == 1)
    for state in asked:
        part = ChainEquationPart.of(equations, state)
        example = [b for s in worked for b in ChainEquationPart.of(equations, s).working()]
        lead = fading.lead("equation", example, part.equation.formula())
        ask = [paragraph(YOUR_TURN, f"write the equation for {round_.notation.named(state)}.")]
        card = round_.card(f"equation.{state}", EVALUATE, ask, round_.unsolved, parts=[part])
        fading.note("equation", (yield replace(card, lead=lead)))
        worked = [state]
    if asked and equations.is_solved_by_hand:
        yield _by_hand(round_)
    else:
        words = f"Solved together, the equations give the biases shown, and {round_.stated_gain}."
        text = [*equations.solution(2), paragraph(words)]
        yield round_.card("solve", EVALUATE, text, round_.solved)


def _by_hand(round_: GainRound) -> Card:
    equations, system = round_.equations, round_.equations.system
    biases = [replace(equations.record, state=s) for s in round_.live if s != equations.anchor]
    records: list[Record] = [round_.gain, *biases]

    def pin(request: PanelRequest) -> list[Panel]:
        return (round_.solved if request.done else round_.unsolved).panels(request)

    ask = paragraph(YOUR_TURN, f"with {equations.convention}, the equations are these. Solve them.")
    card = round_.card(
        "solve",
        EVALUATE,
        [ask, *system.multiplied_out()],
        round_.unsolved,
        parts=[part_for(round_.result(record)) for record in records],
        optional=True,
        counts=False,
        hints=[[paragraph("Put the gain's equation into the others.")]],
        working=[system.elimination(2)],
    )
    return replace(card, pin=pin)


def _stability(round_: GainRound, improved: Policy) -> Card:
    words = "No state has a better action, so the policy is stable."
    if changed := round_.improvable[:_MOST_MENTIONED]:
        choices = round_.notation.choices(improved, changed)
        words = f"The policy is not stable: {round_.next_name} takes {choices}."
    return round_.card("stable", STABLE, [paragraph(words)], round_.solved)


def _reason_to_stop(rounds: list[GainRound], improved: Policy) -> str:
    """Why the walk ends after these rounds, or nothing if it goes on."""
    last = rounds[-1]
    if not last.improvable or improved in [each.policy for each in rounds]:
        return f"{last.name} is optimal: no policy has a better gain than {last.stated_gain}."
    if len((chain := chain_of(last.mdp, improved)).classes) > 1:
        return (
            f"{last.next_name} has {describe_classes(last.model, chain)}. Each needs a gain of its "
            "own, so these equations go no further."
        )
    if len(rounds) == last.walk.rounds:
        return f"The next round would evaluate {last.next_name}."
    return ""


def _summary(rounds: list[GainRound], ending: str) -> Card:
    last = rounds[-1]
    rows = [
        [
            line(each.name, style="math"),
            line(each.stated_gain, style="value"),
            line(each.notation.choices(each.policy, each.live[:_MOST_MENTIONED])),
        ]
        for each in rounds
    ]
    text: Blocks = [Table([], rows), paragraph(ending)]
    return last.card("end", END, text, last.solved)
