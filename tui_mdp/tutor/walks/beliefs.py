"""Tracking a belief, a step at a time: predict, weigh by the observation, and normalise."""

from dataclasses import replace
from functools import partial

from tui_mdp.content.blocks import Block, Panel, Span, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input, format_series
from tui_mdp.course.calls.beliefs import BeliefWalk
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.mdp.beliefs import Belief, BeliefStep, Prediction, WeighedPrediction
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.beliefs import (
    chances_panel,
    format_chance,
    moves_panel,
    observations_panel,
    tracking_panels,
)
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.explain import calculation_of
from tui_mdp.tutor.topics.givens import PINNED
from tui_mdp.tutor.walks.fading import MOST_ASKED, SMALL_MODEL, YOUR_TURN
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.working.notation import notation_of

STAGES = ("Start", "Predict", "Weigh", "Normalise", "Result")
_UNITS_PER_STATE = 12_000
_OPENING = (
    "Each step has three parts. Predict where the action leads. Weigh each state by the chance "
    "of the observation there. Then normalise: divide by the total, so that the chances sum to 1."
)

Stage = type[Prediction] | type[WeighedPrediction] | type[Belief]


class BeliefGuide(WalkGuide[BeliefWalk]):
    """Three cards for each action and its observation."""

    def cards(self) -> Script:
        steps, notation = self.walk.steps, notation_of(self.walk.model)
        base = Card(stages=STAGES, model=self.walk.model)
        yield replace(base, step="start", text=[paragraph(_OPENING)], pin=self._opening_panels)
        for step in steps:
            card = replace(base, status=f"step {step.number} of {len(steps)}")
            yield from self._step_cards(card, step)
        result = Span(f"This is the belief after {format_count(len(steps), 'step')}.", "strong")
        panels = [
            chances_panel(notation, "Belief at the start", steps[0].prior),
            chances_panel(notation, "Belief now", steps[-1].posterior),
        ]
        last = (Belief(steps[-1], state) for state in _telling_states(steps[-1]))
        stated = (part_for(Result(belief, self.walk.model)).stated for belief in last)
        text: list[Block] = [paragraph(result), *stated]
        yield replace(base, step="end", stage=len(STAGES), text=text, pin=lambda _: panels)

    def _step_cards(self, card: Card, step: BeliefStep) -> Script:
        model, notation = self.walk.model, notation_of(self.walk.model)
        action, seen = format_name(step.action), format_name(step.observation)
        ask = partial(self._card, card, step)
        predicted = chances_panel(notation, "Predicted", step.predicted)
        yield ask(
            Prediction,
            f"The action is “{action}”." if len(model.mdp.action_names) > 1 else "A step passes.",
            "predict the chance of arriving in each state.",
            [chances_panel(notation, "Belief", step.prior), moves_panel(notation, step)],
        )
        yield ask(
            WeighedPrediction,
            f"The observation is “{seen}”.",
            "weigh each prediction by the chance of observing that there.",
            [predicted, observations_panel(model.observations, [step.action])],
        )
        products = [
            f"from {format_input(likelihood)} × {format_chance(chance)}"
            for likelihood, chance in zip(step.likelihoods, step.predicted, strict=True)
        ]
        yield ask(
            Belief,
            f"The weights add up to the chance of “{seen}”, and not to 1.",
            "normalise them.",
            [chances_panel(notation, "Weights", step.weighed, products)],
        )

    def _card(
        self, card: Card, step: BeliefStep, stage: Stage, news: str, task: str, panels: list[Panel]
    ) -> Card:
        """The card of one part of a step. With no state to ask about, it shows the working."""
        model, chosen = self.walk.model, self.walk.states
        number = (Prediction, WeighedPrediction, Belief).index(stage) + 1
        name = f"{step.number}/{STAGES[number].lower()}"
        card = replace(card, step=name, stage=number, pin=lambda _: panels)
        results = [Result(stage(step, state), model) for state in chosen or _telling_states(step)]
        working: list[Block] = [calculation_of(each).worked(2, False) for each in results]
        if chosen == ():
            return replace(card, text=[paragraph(news), *working])
        found = [] if stage is Prediction else range(len(step.prior))
        givens = PINNED.after(Result(Prediction(step, state), model) for state in found)
        parts = [replace(part_for(each), givens=givens) for each in results]
        text = [paragraph(news), paragraph(YOUR_TURN, task)]
        return replace(card, text=text, parts=parts, working=working)

    def _opening_panels(self, request: PanelRequest) -> list[Panel]:
        """All that the walk needs, so that it can be worked on paper."""
        return tracking_panels(notation_of(self.walk.model), self.walk.steps)

    def instruction(self) -> str:
        steps = [
            f"({format_name(s.action)}, {format_name(s.observation)})" for s in self.walk.steps
        ]
        return (
            f"From the belief shown, the actions and observations are {format_series(steps)}. "
            "For each, give the prediction, the weights and the new belief."
        )

    def works_out(self, record: Record) -> bool:
        return isinstance(record, Belief) and record.step in self.walk.steps

    def units_to_print(self) -> float:
        mdp = self.walk.model.mdp
        return len(self.walk.steps) * (SMALL_MODEL * _UNITS_PER_STATE + 300 * len(mdp.next))


def _telling_states(step: BeliefStep) -> list[int]:
    """All the states of a small model, or else the few that end up likeliest."""
    states = range(len(step.prior))
    if len(states) <= SMALL_MODEL:
        return list(states)
    return sorted(sorted(states, key=step.posterior.__getitem__)[-MOST_ASKED:])
