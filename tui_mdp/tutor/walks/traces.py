"""TD(λ) and SARSA(λ), a step at a time: first its TD error, and then the updates by it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from tui_mdp.content.blocks import Block, Blocks, Panel, Quote, paragraph
from tui_mdp.content.numbers import equated, format_result
from tui_mdp.course.calls.table import Result, SampleUpdate
from tui_mdp.course.calls.walks import SampleWalk, count_updates
from tui_mdp.mdp.learning.estimates import Entry
from tui_mdp.mdp.learning.traces import TraceUpdate
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.estimates import estimates_panel
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.stretches import trace_chain
from tui_mdp.tutor.figures.tables import estimates_table
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.explain import calculation_of
from tui_mdp.tutor.topics.n_step import NStepTopic
from tui_mdp.tutor.topics.traces import VISITS_TITLE
from tui_mdp.tutor.walks.fading import MOST_ASKED, YOUR_TURN, FadingSupport
from tui_mdp.tutor.walks.samples import MOST_STEPS, SampleGuide, sample_panels
from tui_mdp.tutor.working.calculation import with_subtotals_worked_out
from tui_mdp.tutor.working.notation import notation_of

STAGES = ("Start", "Error", "Update", "Result")
_PLACES = 4  # of δ and the traces, so that an update from them as shown comes out right
_RULE = "new = old + α·δ·e"


class TraceGuide(SampleGuide):
    """Two cards for each step of the episodes: its TD error, and the estimates that it moves."""

    def cards(self) -> Script:
        walk, replay = self.walk, self.walk.replay
        base = replace(self.base_card(), stages=STAGES)
        rule = paragraph(
            "Each step has one TD error, δ: its one-step target less the estimate that it began "
            "from. Every estimate then moves in proportion to its trace, e:"
        )
        yield self.opening_card(base, [rule, Quote([paragraph(_RULE, style="math")])])
        steps = _Steps(walk, base, dict(replay.initial))
        for number, updates in enumerate(islice(replay.run_by_step(), MOST_STEPS), 1):
            yield from steps.cards(number, [u for u in updates if isinstance(u, TraceUpdate)])
        yield self.closing_card(base)

    def units_to_print(self) -> float:
        longest = max(len(episode.rewards) for episode in self.walk.replay.model.episodes)
        return super().units_to_print() + MOST_STEPS * min(longest, MOST_STEPS) * 5000


@dataclass
class _Steps:
    """The maker of each step's cards, with the table and the help as they stand."""

    walk: SampleWalk[SampleUpdate]
    base: Card
    table: dict[Entry, Number]
    fading: FadingSupport = field(default_factory=FadingSupport)
    example: Blocks = ()  # the working of the last TD error

    def cards(self, number: int, updates: Sequence[TraceUpdate]) -> Script:
        """The cards of one step. Its first update is that of the estimate it began from."""
        card = replace(self.base, status=f"{self.base.status} · step {number}")
        yield from self._error(card, number, updates[0])
        yield from self._updates(card, number, updates)
        self.table |= {update.entry: update.value for update in updates}

    def _is_asked(self, number: int, update: TraceUpdate) -> bool:
        """Whether the learner works it out. Left to the tutor, the first step is an example."""
        walk = self.walk
        if walk.states is None:
            return number > 1 or count_updates(walk.replay) == 1
        return walk.model.mdp.index[update.entry[0]] in walk.states

    def _error(self, card: Card, number: int, own: TraceUpdate) -> Script:
        model, one_step = self.walk.model, own.error.one_step
        part = part_for(Result(own.error, model))
        sample = paragraph(NStepTopic(one_step, model).sample_in_words())
        pin = partial(sample_panels, self.walk, dict(self.table), None, one_step, _PLACES)
        card = replace(card, step=f"{number}-error", stage=1, pin=pin)
        if self._is_asked(number, own):
            lead = self.fading.lead("error", self.example, part.hints()[0][0])
            text = [sample, paragraph(YOUR_TURN, "work out the TD error.")]
            self.fading.note("error", (yield replace(card, lead=lead, text=text, parts=[part])))
        else:
            yield replace(card, text=[sample, *part.working()])
        self.example = part.working()

    def _updates(self, card: Card, number: int, updates: Sequence[TraceUpdate]) -> Script:
        asked = [update for update in updates if self._is_asked(number, update)][:MOST_ASKED]
        asked.sort(key=lambda update: list(self.table).index(update.entry))
        pin = partial(_trace_panels, self.walk, dict(self.table), updates)
        card = replace(card, step=f"{number}-update", stage=2, pin=pin)
        error = equated("δ", format_result(updates[0].error.value, _PLACES))
        text: list[Block] = [paragraph(f"With {error}, each estimate that has a trace moves:")]
        text += [self._worked(update) for update in updates if update not in asked]
        if not asked:
            yield replace(card, text=text)
            return
        if len(asked) == len(updates):
            text = [paragraph(YOUR_TURN, f"with {error}, move each estimate that has a trace.")]
        else:
            text.append(paragraph(YOUR_TURN, "update the rest."))
        parts = [part_for(Result(update, self.walk.model)) for update in asked]
        lead = self.fading.lead("update", (), paragraph(_RULE, style="math"))
        working = [self._worked(update) for update in asked]
        turn = yield replace(card, lead=lead, text=text, parts=parts, working=working)
        self.fading.note("update", turn)

    def _worked(self, update: TraceUpdate) -> Block:
        """An update's working, with δ and the trace as single numbers."""
        whole = calculation_of(Result(update, self.walk.model))
        tree = with_subtotals_worked_out(whole.tree)
        return replace(whole, tree=tree).worked(_PLACES, with_formula=False)


def _trace_panels(
    walk: SampleWalk[SampleUpdate],
    table: Mapping[Entry, Number],
    updates: Sequence[TraceUpdate],
    request: PanelRequest,
) -> list[Panel]:
    """The episode with its visits so far, the estimates before the step, and the traces."""
    model, replay, notation = walk.model, walk.replay, notation_of(walk.model)
    title = notation.symbols.value if replay.method == "TD" else notation.symbols.q
    visits = Panel(VISITS_TITLE, [trace_chain(notation, updates)])
    traces: dict[Entry, Number] = {update.entry: update.trace for update in updates}
    if replay.method == "TD" and not model.grid:
        columns: dict[Entry, Number] = {**table}
        columns |= {(state, "e"): traces.get((state, None), 0) for state, _ in table}
        blocks = estimates_table(notation, columns, title, _PLACES, None)
        return [visits, Panel(f"{title} and traces", blocks)]
    return [
        visits,
        estimates_panel(model, replay, table, title, _PLACES),
        Panel("Traces, where not 0", estimates_table(notation, traces, "e", _PLACES, None)),
    ]
