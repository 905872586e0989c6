"""TD, Q-learning and SARSA, a sample at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from tui_mdp.content.blocks import Blocks, Panel, Span, paragraph
from tui_mdp.content.numbers import format_count, format_input, format_series
from tui_mdp.course.calls.table import Record, Result, SampleUpdate
from tui_mdp.course.calls.walks import SampleWalk, count_updates
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.learning.episodes import Episode
from tui_mdp.mdp.learning.estimates import Entry, Estimate, Update
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.episodes import episodes_panel
from tui_mdp.tutor.figures.estimates import estimates_grid, estimates_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.updates import UpdateTopic
from tui_mdp.tutor.walks.fading import YOUR_TURN, FadingSupport
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.working.notation import notation_of

STAGES = ("Start", "Update", "Result")
MOST_STEPS = 12  # that are gone through one by one
_ONE_SAMPLE = (
    "There is no model here, only what happened. Each step of an episode is one sample, "
    "and changes one estimate."
)


def steps_in_words(k: int | None) -> str:
    """The words for which steps a walk takes: the first `k`, or with None all."""
    steps = "each step" if k is None else f"the first {format_count(k, 'step')}"
    return f"{steps} of the episodes, in order and as often as each was seen"


class SampleGuide(WalkGuide[SampleWalk[SampleUpdate]]):
    """An update for each step of the episodes, by any method whose topic is an `UpdateTopic`."""

    def cards(self) -> Script:
        walk, model, fading = self.walk, self.walk.model, FadingSupport()
        base, table = self.base_card(), dict(walk.replay.initial)
        steps = list(islice(zip(walk.replay.run(), _steps(walk), strict=False), MOST_STEPS))
        opening = [paragraph(_ONE_SAMPLE)]
        if steps:
            target = _topic(steps[0][0], model).target_in_words()
            opening.append(
                paragraph(f"The estimate moves a fraction α of the way to a target: {target}.")
            )
        yield self.opening_card(base, opening)
        example: Blocks = []
        for number, (update, step) in enumerate(steps, 1):
            part = part_for(Result(update, model), walk.decimals)
            state = model.mdp.index[update.entry[0]]
            sample = paragraph(_topic(update, model).sample_in_words())
            pin = partial(sample_panels, walk, dict(table), step, update, part.places)
            status = f"{base.status} · sample {number}"
            card = replace(base, step=str(number), stage=1, status=status, pin=pin, state=state)
            asked = (number > 1 or len(steps) == 1) if walk.states is None else state in walk.states
            if asked:
                lead = fading.lead("update", example, part.hints()[0][0])
                text = [sample, paragraph(YOUR_TURN, "update the estimate.")]
                fading.note("update", (yield replace(card, lead=lead, text=text, parts=[part])))
            else:
                yield replace(card, text=[sample, *part.working()])
            table[update.entry], example = update.value, part.working()
        yield self.closing_card(base)

    def base_card(self) -> Card:
        """What every card of the walk has: its model, its stages and its settings."""
        model = self.walk.model
        discount = f"{notation_of(model).symbols.discount} = {format_input(model.discount)}"
        return Card(status=" · ".join([discount, *self._settings()]), stages=STAGES, model=model)

    def opening_card(self, base: Card, text: Blocks) -> Card:
        """The first card: this text, and then the method's convention if it has one."""
        replay = self.walk.replay
        if replay.convention:
            text = [*text, paragraph(replay.convention)]
        pin = partial(sample_panels, self.walk, replay.initial, None, None, self.walk.places)
        return replace(base, step="start", text=text, pin=pin)

    def closing_card(self, base: Card) -> Card:
        """The last card, with the estimates after every step."""
        replay, total = self.walk.replay, count_updates(self.walk.replay)
        table = replay.initial | {entry: update.value for entry, update in replay.latest.items()}
        rest = f" The other {total - MOST_STEPS} went the same way." if total > MOST_STEPS else ""
        result = Span(f"These are the estimates after {format_count(total, 'sample')}.", "strong")
        pin = partial(sample_panels, self.walk, table, None, None, self.walk.places)
        text = [paragraph(result, rest)]
        return replace(base, step="end", stage=len(base.stages), text=text, pin=pin)

    def _settings(self) -> list[str]:
        settings = self.walk.replay.settings
        return [f"{symbol} = {format_input(value)}" for symbol, value in settings.items()]

    def instruction(self) -> str:
        replay = self.walk.replay
        return (
            f"From the estimates shown, apply {replay.name} with {format_series(self._settings())} "
            f"to {steps_in_words(replay.k)}. "
            f"Give every update. {replay.convention}"
        ).rstrip()

    def works_out(self, record: Record) -> bool:
        return isinstance(record, Estimate | Update)

    def units_to_print(self) -> float:
        return count_updates(self.walk.replay) * (5000 + 300 * len(self.walk.model.mdp.states))


def _topic(update: Record, model: Model) -> UpdateTopic[Any]:
    topic = topic_of(Result(update, model))
    assert isinstance(topic, UpdateTopic)
    return topic


def _steps(walk: SampleWalk[SampleUpdate]) -> Iterator[tuple[Episode, int]]:
    for episode in walk.replay.model.episodes:
        for _ in range(episode.count):
            yield from ((episode, t) for t in range(len(episode.rewards)))


def sample_panels(
    walk: SampleWalk[SampleUpdate],
    table: Mapping[Entry, Number],
    step: tuple[Episode, int] | None,
    update: SampleUpdate | None,
    places: int,
    request: PanelRequest,
) -> list[Panel]:
    """The table, and the episodes with this step marked or else the update's own picture."""
    model, replay = walk.model, walk.replay
    notation, focus = notation_of(model), model.mdp.index[update.entry[0]] if update else None
    episodes = [step[0]] if step else replay.model.episodes
    title = notation.symbols.value if replay.method == "TD" else notation.symbols.q
    estimates = estimates_panel(model, replay, table, title, places, focus)
    picture = _topic(update, model).panels(request, []) if update else []
    chains = picture or [episodes_panel(model, episodes, step)]
    if not model.grid or replay.method == "TD" or picture:
        return [*chains, estimates]
    best = Panel(f"best {title}", [estimates_grid(model, table, places, focus)])
    return [best, estimates] if update else [*chains, best, estimates]
