"""Semi-gradient learning, a sample at a time: first its TD error, and then the weights."""

from dataclasses import replace
from functools import partial
from itertools import islice

from tui_mdp.content.blocks import Blocks, Panel, Quote, Span, paragraph
from tui_mdp.content.numbers import equated, format_count, format_input, format_result
from tui_mdp.course.calls.features import WeightWalk
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.mdp.learning.features import GradientStep, Vector, Weight, WeightReplay
from tui_mdp.mdp.learning.one_step import METHOD_NAMES
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.features import features_panel, weights_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.explain import calculation_of
from tui_mdp.tutor.topics.givens import PINNED
from tui_mdp.tutor.topics.linear_values import PLACES
from tui_mdp.tutor.topics.updates import OneStepTopic
from tui_mdp.tutor.topics.weights import RULE, GradientStepTopic
from tui_mdp.tutor.walks.fading import YOUR_TURN, FadingSupport
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.walks.samples import MOST_STEPS, steps_in_words

STAGES = ("Start", "Error", "Update", "Result")
_UNITS_PER_WEIGHT = 6000


class WeightGuide(WalkGuide[WeightWalk]):
    """Two cards for each step of the episodes: its TD error, and the weights that it moves."""

    def cards(self) -> Script:
        model, replay, fading = self.walk.model, self.walk.replay, FadingSupport()
        status = f"{model.symbols.discount} = {format_input(model.discount)} · {self._rate}"
        base = Card(status=status, stages=STAGES, model=model)
        steps = list(replay.run())
        target = OneStepTopic(steps[0].update, model).target_in_words()
        opening: Blocks = [
            paragraph(
                f"Each sample has a TD error, δ: its target less its estimate. The target is "
                f"{target}. All the weights then move at once:"
            ),
            Quote([paragraph(RULE, style="math")]),
        ]
        yield replace(base, step="start", text=opening, pin=partial(self._panels, replay.start))
        for done, step in enumerate(islice(steps, MOST_STEPS)):
            card = replace(base, step=str(done + 1), status=f"{status} · sample {done + 1}")
            alone = replace(replay, start=step.here.weights, skipped=done, k=1)
            yield from self._sample_cards(card, alone, fading)
        result = Span(
            f"These are the weights after {format_count(len(steps), 'sample')}.", "strong"
        )
        unseen = len(steps) - MOST_STEPS
        text = [paragraph(result, f" The other {unseen} went the same way." if unseen > 0 else "")]
        pin = partial(self._panels, steps[-1].weights)
        yield replace(base, step="end", stage=len(STAGES), text=text, pin=pin)

    def _sample_cards(self, card: Card, alone: WeightReplay, fading: FadingSupport) -> Script:
        """The two cards of a replay that has just one step."""
        model, states, step = self.walk.model, self.walk.states, alone.last
        assert step
        is_asked = states is None or model.mdp.index[step.here.entry[0]] in states
        card = replace(card, pin=partial(GradientStepTopic(step, model).panels, asked=()))
        sample = paragraph(OneStepTopic(step.update, model).sample_in_words())
        error = part_for(Result(step, model))
        first = replace(card, step=f"{card.step}/error", stage=1)
        if is_asked:
            lead = fading.lead("error", (), calculation_of(Result(step, model)).formula())
            text = [sample, paragraph(YOUR_TURN, "find its TD error.")]
            fading.note("error", (yield replace(first, lead=lead, text=text, parts=[error])))
        else:
            yield replace(first, text=[sample, *error.working()])
        weights = [Result(Weight(alone, index), model) for index in range(len(alone.start))]
        working = [calculation_of(each).worked(PLACES, with_formula=False) for each in weights]
        found = paragraph(sample.spans, f" {equated('δ', format_result(step.value, PLACES))}.")
        second = replace(card, step=f"{card.step}/update", stage=2)
        if is_asked:
            givens = PINNED.after([Result(step, model)])
            parts = [replace(part_for(each), givens=givens) for each in weights]
            lead = fading.lead("update", (), paragraph(RULE, style="math"))
            text = [found, paragraph(YOUR_TURN, "update the weights.")]
            turn = yield replace(second, lead=lead, text=text, parts=parts, working=working)
            fading.note("update", turn)
        else:
            yield replace(second, text=[found, *working])

    @property
    def _rate(self) -> str:
        return f"α = {format_input(self.walk.replay.alpha)}"

    def _panels(self, weights: Vector, request: PanelRequest) -> list[Panel]:
        replay = self.walk.replay
        return [
            episodes_panel(self.walk.model, replay.model.episodes),
            features_panel(replay.features, replay.model.states),
            weights_panel(weights),
        ]

    def instruction(self) -> str:
        replay = self.walk.replay
        return (
            f"From the weights shown, apply semi-gradient {METHOD_NAMES[replay.method]} with "
            f"{self._rate} to {steps_in_words(replay.k)}. "
            "Give each TD error, and the weights after it."
        )

    def works_out(self, record: Record) -> bool:
        return isinstance(record, Weight | GradientStep)

    def units_to_print(self) -> float:
        steps = sum(1 for _ in islice(self.walk.replay.run(), MOST_STEPS))
        return steps * (len(self.walk.replay.start) + 2) * _UNITS_PER_WEIGHT
