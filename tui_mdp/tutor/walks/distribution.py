"""A distribution carried forward by hand, one step at a time."""

from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Panel, Table, line, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_short, subscript
from tui_mdp.course.calls.chains import DistributionWalk
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.mdp.chains.distribution import StateChance
from tui_mdp.mdp.model import Policy
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.distributions import chain_panels, chances_panel
from tui_mdp.tutor.topics.givens import Givens
from tui_mdp.tutor.walks.fading import SMALL_MODEL, YOUR_TURN, FadingSupport, example_and_asked
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.working.notation import notation_of

_STAGES = ("Start", "Step")
_START, _STEP, _END = range(3)
_MOST_COLUMNS = 6


class DistributionGuide(WalkGuide[DistributionWalk]):
    """Steps in which each state collects the chance that moves into it."""

    def cards(self) -> Script:
        words = (
            "d₀ is the chance of each state at the start. At each step, a state collects from "
            "every way in: the chance of being there, times the chance of the move."
        )
        yield self._card(0, _START, [paragraph(words)])
        fading = FadingSupport()
        for k in range(1, self.walk.last.k + 1):
            yield from self._step(k, fading)
        yield replace(self._card(self.walk.last.k, _END, self._summary()), step="end")

    def instruction(self) -> str:
        steps = format_count(self.walk.last.k, "step")
        return f"Carry the distribution d₀ forward by {steps}. Give every state's chance each time."

    def works_out(self, record: Record) -> bool:
        last = self.walk.last
        return isinstance(record, StateChance) and record.distribution.after(last.k) == last

    def units_to_print(self) -> float:
        return self.walk.last.k * self.units_for_a_round()

    def marked_policy(self) -> Policy | None:
        last = self.walk.last
        return None if last.actions else last.chains[0].policy

    def _result(self, k: int, state: int) -> Result:
        return Result(StateChance(self.walk.last.after(k), state), self.walk.model)

    def _likeliest(self, k: int, most: int) -> list[int]:
        """The states that the run is likeliest to be in after k steps, in the model's order."""
        chances = self.walk.last.after(k).chances
        possible = (state for state, chance in enumerate(chances) if chance)
        return sorted(sorted(possible, key=lambda state: -chances[state])[:most])

    def _step(self, k: int, fading: FadingSupport) -> Script:
        walk, likeliest = self.walk, self._likeliest(k, SMALL_MODEL)
        worked, asked = example_and_asked(walk.states, likeliest, k == 1)
        if not asked:
            results = (self._result(k, state) for state in likeliest)
            yield self._card(k, _STEP, [explain.calculation_of(r).worked(4) for r in results])
            return
        givens = Givens().after(self._result(k - 1, s) for s in range(len(walk.last.start)))
        parts = [replace(part_for(self._result(k, state)), givens=givens) for state in asked]
        example = [explain.calculation_of(self._result(k, state)).worked(4) for state in worked]
        formula = explain.calculation_of(self._result(k, asked[0])).formula()
        action = f", with {format_name(walk.last.actions[k - 1])}" if walk.last.actions else ""
        ask = paragraph(YOUR_TURN, f"take step {k}{action}, from d{subscript(k - 1)}.")
        lead = fading.lead("step", example, formula)
        fading.note("step", (yield replace(self._card(k, _STEP, [ask]), parts=parts, lead=lead)))

    def _card(self, k: int, stage: int, text: Blocks) -> Card:
        """A card with the chances that step k reads or, once it is done, those that it gives."""
        notation, last = notation_of(self.walk.model), self.walk.last

        def pin(request: PanelRequest) -> list[Panel]:
            shown = last.after(k - 1 if stage == _STEP and not request.done else k)
            return [*chain_panels(notation, last, request), chances_panel(notation, shown, 4)]

        status, model = f"step {k} of {last.k}", self.walk.model
        return Card(
            step=str(k), text=text, pin=pin, status=status, stages=_STAGES, stage=stage, model=model
        )

    def _summary(self) -> Blocks:
        notation, last = notation_of(self.walk.model), self.walk.last
        states = self._likeliest(last.k, _MOST_COLUMNS)
        if len(last.start) <= _MOST_COLUMNS:
            states = list(range(len(last.start)))
        rows = [
            [line(f"d{subscript(k)}", style="math")]
            + [line(format_short(last.after(k).chances[state], 4)) for state in states]
            for k in range(last.k + 1)
        ]
        return [Table([line(""), *(line(notation.state(state)) for state in states)], rows)]
