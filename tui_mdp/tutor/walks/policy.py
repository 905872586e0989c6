"""Policy iteration by hand: policy, evaluate, improve, stable?"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from tui_mdp.course.scope import Result
from tui_mdp.course.walks import PolicyWalk
from tui_mdp.mdp.bellman import greedy
from tui_mdp.mdp.lookahead import BestActions, Lookahead, QValue, StateValue
from tui_mdp.mdp.model import Policy
from tui_mdp.text.blocks import Block, Blocks, Table, line, paragraph
from tui_mdp.text.numbers import brief, is_finite, superscript
from tui_mdp.tutor.card import Card, Panel, Script, Sight
from tui_mdp.tutor.key import Key
from tui_mdp.tutor.pictures.panels import Figure
from tui_mdp.tutor.pictures.tables import policy_column
from tui_mdp.tutor.questions.equation import EquationPart
from tui_mdp.tutor.questions.named import NamePart, TruthPart
from tui_mdp.tutor.questions.steps import part_for
from tui_mdp.tutor.turn import Turn
from tui_mdp.tutor.walks import policy_ending
from tui_mdp.tutor.walks.fading import SMALL, YOUR_TURN, Fading, shared_out, telling_states
from tui_mdp.tutor.working import explain, systems
from tui_mdp.tutor.working.notation import notation

STAGES = ("Policy", "Evaluate", "Improve", "Stable?")
_MOST_ACTIONS = 4  # that the learner computes in one state


def policy_script(walk: PolicyWalk) -> Script:
    fading, rounds, policy = Fading(), list[Lookahead](), walk.start
    for number in count(1):
        round_ = _Round(walk, number, policy, fading)
        rounds.append(round_.step)
        yield round_.opening()
        yield from round_.evaluation()
        chosen = yield from round_.improvement()
        yield round_.stability(chosen)
        if round_.gains and chosen not in [earlier.policy for earlier in rounds]:
            policy = chosen
        elif escape := policy_ending.escape(walk.model, round_.step):
            policy, why = escape
            yield round_.card("stall", 3, why, round_.solved)
        else:
            break
        if number == walk.rounds:
            break
    text = policy_ending.summary(walk.model, rounds, None if policy == round_.policy else policy)
    yield replace(
        round_.inspectable("end", len(STAGES), text),
        inspect=round_.spelled_out if walk.model.grid else None,
    )


class _Round:
    def __init__(self, walk: PolicyWalk, number: int, policy: Policy, fading: Fading) -> None:
        self.walk, self.number, self.policy, self.fading = walk, number, policy, fading
        self.model, self.mdp, self.n = walk.model, walk.model.mdp, notation(walk.model)
        self.step = Lookahead(self.mdp, policy)
        self.live: list[int] = self.mdp.live.tolist()
        self.improved = greedy(self.mdp, self.step.sweep.q, keep=policy)
        self.gains = [
            s for s in self.live if not all(self.step.tied[p] for p, _ in policy.at(self.mdp, s))
        ]
        self.telling = telling_states(
            self.step, [s in self.gains for s in range(len(self.mdp.states))]
        )
        self.name, self.next_name = (
            self.n.symbols.policy + superscript(number + i) for i in (-1, 0)
        )
        self.unsolved = Figure(
            self.model,
            policy,
            self.name,
            title="So far",
            columns={self.n.symbols.value: self.n.unknowns.__getitem__},
        )
        self.solved = replace(self.unsolved, columns={}, values=self.step.sweep.after)

    def card(self, step: str, stage: int, text: Blocks, figure: Figure, **more: Any) -> Card:
        places = max((part.places for part in more.get("parts", ())), default=2)

        def pin(sight: Sight) -> list[Panel]:
            return replace(figure, places=places).panels(sight)

        status = f"{self.n.aim} · round {self.number}"
        return Card(
            step=f"{self.number}.{step}",
            text=text,
            pin=pin,
            status=status,
            stages=STAGES,
            stage=stage,
            model=self.model,
            **more,
        )

    def inspectable(self, step: str, stage: int, text: Blocks) -> Card:
        return self.card(
            step, stage, text, self.solved, inspect=self.spelled_out, state=self.telling[0]
        )

    def result(self, record: QValue | StateValue | BestActions) -> Result:
        return Result(record, self.model)

    def spelled_out(self, state: int) -> Blocks:
        return (
            explain.working(self.result(BestActions(self.step, state)), 2)
            if self.mdp.pairs(state)
            else [paragraph("A terminal state: it is worth 0.")]
        )

    def opening(self) -> Card:
        n, marks = self.n, "the arrows" if self.model.grid else "▸ in the model"
        if self.number > 1:
            text = [
                paragraph(
                    f"Round {self.number} does the same with the new policy, {self.name}. Its actions differ, so its values must be found afresh."
                )
            ]
        else:
            text = [
                paragraph(
                    f"Start from the policy {self.name}, shown by {marks}. Any policy will do."
                ),
                paragraph(
                    f"Each round evaluates the policy, by solving one equation per state. Then it improves the policy, by taking the action with the {n.most} {n.symbols.q} in each state. When that changes nothing, you are done."
                ),
            ]
        return self.card("policy", 0, text, replace(self.unsolved, local=False))

    def evaluation(self) -> Generator[Card, Turn, None]:
        n = self.n
        worked, asked = shared_out(self.walk.states, self.telling, self.number == 1)
        for state in asked:
            part = EquationPart.of(self.model, self.step, state)
            example = [
                b for s in worked[-1:] for b in EquationPart.of(self.model, self.step, s).working()
            ]
            support = self.fading.support("equation", example, part.hints()[0][-1])
            ask = paragraph(YOUR_TURN, f"write the equation for state {n.state(state)}.")
            turn = yield self.card(
                f"equation.{state}", 1, [*support, ask], self.unsolved, parts=[part]
            )
            self.fading.note("equation", turn)
            worked = [state]
        yield self._solution(bool(asked))

    def _solution(self, asks: bool) -> Card:
        n, values = self.n, self.step.sweep.after
        loops = systems.loops_named(n, self.policy)
        by_hand = len(self.live) <= SMALL and self.mdp.exact
        if not by_hand or not all(map(is_finite, values)):
            words = f"There is one such equation for each of the {len(self.live)} states. Solved together, they give the values shown."
            return self.card(
                "solve",
                1,
                loops or [paragraph(words)],
                self.solved,
                state=self.telling[0],
                inspect=lambda s: [
                    explain.tell(self.result(StateValue(self.step, s)), 2).worked(2)
                ],
            )
        equations = systems.multiplied_out(n, self.step, self.live)
        solving = systems.elimination(n, self.step, self.live, 2)
        if not asks:
            set_up = [
                b for s in self.live for b in EquationPart.of(self.model, self.step, s).working()
            ]
            return self.card("solve", 1, [*set_up, *loops, *solving], self.solved)
        parts = [
            part_for(self.result(StateValue(self.step, s)), label=n.unknowns[s]) for s in self.live
        ]
        ask = paragraph(YOUR_TURN, "solve these or, to skip the algebra, ask to be shown.")
        start = [paragraph("Solve one equation for its own unknown, and put that into the others.")]
        card = self.card(
            "solve",
            1,
            [*equations, *loops, ask],
            self.unsolved,
            parts=parts,
            optional=True,
            counts=False,
            hints=[start],
            working=solving,
        )
        return replace(
            card, pin=lambda sight: (self.solved if sight.done else self.unsolved).panels(sight)
        )

    def _q_table(self, states: Sequence[int]) -> Table:
        """To as many places as it takes to tell the best action from the rest."""
        n, q = self.n, self.step.sweep.q
        rows = []
        for state in states:
            pairs = self.mdp.pairs(state)
            distinct = len({str(q[pair]) for pair in pairs})
            places = next(
                (p for p in range(2, 12) if len({brief(q[i], p) for i in pairs}) == distinct), 2
            )
            values = "   ".join(f"{n.action(p)}:\xa0{brief(q[p], places)}" for p in pairs)
            rows.append([line(f"{n.symbols.q} in {n.state(state)}", style="muted"), line(values)])
        return Table([], rows)

    def improvement(self) -> Generator[Card, Turn, Policy]:
        n, mdp = self.n, self.mdp
        chosen = self.telling if self.walk.states is None else self.walk.states
        asked = [state for state in chosen if len(mdp.pairs(state)) > 1]
        if not asked:
            if len(self.live) > SMALL:
                lead = paragraph(f"Each state takes the action with the {n.most} {n.symbols.q}.")
                yield self.inspectable("improve", 2, [lead])
            else:
                shown = [block for state in self.live for block in self.spelled_out(state)]
                yield self.card("improve", 2, shown, self.solved)
            return self.improved
        example: list[int] = []
        for state in asked:
            pairs = list(self._contenders(state))
            if self.number == 1 and state == asked[0] and self.walk.states is None:
                example = [pairs.pop(0)]
            parts = [part_for(self.result(QValue(self.step, pair))) for pair in pairs]
            places = max(part.places for part in parts)
            worked = [
                explain.tell(self.result(QValue(self.step, p)), places).worked(places)
                for p in example
            ]
            support = self.fading.support("q", worked, parts[0].hints()[0][0])
            what = "the other action" if len(pairs) == 1 else "each action"
            ask = paragraph(
                YOUR_TURN,
                f"value {what} in state {n.state(state)}: take it once, then follow {self.name}.",
            )
            self.fading.note(
                "q", (yield self.card(f"q.{state}", 2, [*support, ask], self.solved, parts=parts))
            )
            example = pairs[-1:]
        picks = [
            NamePart(
                label=f"{self.next_name}({n.arguments(mdp.states[state])})",
                key=Key.of(self.result(BestActions(self.step, state))),
                names=list(mdp.offered(state)),
                compares_given=True,
            )
            for state in asked
        ]
        ask = paragraph(
            YOUR_TURN, f"in each state, pick the action with the {n.most} {n.symbols.q}."
        )
        turn = yield self.card("pick", 2, [self._q_table(asked), ask], self.solved, parts=picks)
        policy = dict(zip(self.live, self.improved.pairs, strict=True))
        for state, part, cell in zip(asked, picks, turn.cells, strict=True):
            if cell.status == "right":
                policy[state] = mdp.offered(state)[part.chosen(cell.answer)[0]]
        return Policy(tuple(policy.values()))

    def _contenders(self, state: int) -> Iterator[int]:
        """The policy's own action first, then the others, or the best of them if there are many."""
        own = [pair for pair, _ in self.policy.at(self.mdp, state)][:1]
        others = [pair for pair in self.mdp.pairs(state) if pair not in own]
        best = sorted(others, key=lambda pair: -self.mdp.sign * self.step.sweep.q[pair])
        yield from own + sorted(best[: _MOST_ACTIONS - 1])

    def stability(self, chosen: Policy) -> Card:
        n = self.n
        figure = replace(
            self.solved, local=False, columns={self.next_name: policy_column(n, chosen)}
        )
        changed = [s for s in self.live if chosen.at(self.mdp, s) != self.policy.at(self.mdp, s)]
        compare: list[Block] = []
        if self.model.grid or len(self.live) > SMALL:
            figure = replace(self.solved, policy=chosen, policy_name=self.next_name)
            compare = [
                paragraph(
                    f"Every state has had the same test. {self.next_name} differs from {self.name} in {systems.listed(n, changed) or 'no state'}."
                )
            ]
        if self.gains:
            why = f"A better action was found in {systems.listed(n, self.gains)}, so {self.name} was not optimal, and {self.next_name} has yet to be tested."
        elif changed:
            why = "The only changes are between tied actions, which gain nothing. Going on could swap them for ever."
        else:
            why = f"{self.next_name} is {self.name} again, so another round would only repeat this one."
        if self.walk.states == ():
            return self.card("stable", 3, [*compare, paragraph(why)], figure)
        ask = paragraph(
            YOUR_TURN, f"compare {self.next_name} with {self.name}. Does the algorithm stop here?"
        )
        if changed and not self.gains:
            ask = paragraph(
                ask.spans, " A change counts only if the new action is strictly better."
            )
        part = TruthPart(label="Stop?", key=Key(not self.gains), names=("yes", "no"))
        return self.card(
            "stable", 3, [*compare, ask], figure, parts=[part], explain=[paragraph(why)]
        )
