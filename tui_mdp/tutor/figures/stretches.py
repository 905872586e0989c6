"""Pictures of an episode that show which of its rewards and estimates a calculation uses."""

from collections.abc import Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Block, Chain, Panel, line, paragraph
from tui_mdp.content.numbers import superscript
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.learning.episodes import Episode
from tui_mdp.mdp.learning.lambda_return import LambdaReturn
from tui_mdp.mdp.learning.n_step import NStepReturn
from tui_mdp.mdp.learning.traces import TraceUpdate
from tui_mdp.tutor.figures.episodes import episode_chains, episodes_panel
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.tables import estimates_table, with_note_if_cut
from tui_mdp.tutor.working.notation import Notation, notation_of

_MOST_CHAINS = 5  # of a λ-return's n-step returns


def _raised(base: str, power: int) -> str:
    """The base to a power, as it is written by hand: 1, γ, γ², …"""
    if power < 2:
        return base if power else "1"
    return (f"({base})" if len(base) > 1 else base) + superscript(power)


def _chain(notation: Notation, episode: Episode) -> Chain:
    [chain] = episode_chains(notation, [episode])
    assert isinstance(chain, Chain)
    return chain


def _with_notes(chain: Chain, notes: dict[int, str]) -> Chain:
    """The chain with a note under the state at each of these time steps."""
    steps = [replace(step, note=notes.get(t, "")) for t, step in enumerate(chain.steps, 1)]
    return replace(chain, steps=steps, start_note=notes.get(0, ""))


def return_chain(notation: Notation, record: NStepReturn) -> Chain:
    """The episode, with a weight under each reward that the return uses, and its estimate."""
    stretch, discount = record.stretch, notation.symbols.discount
    chain = _chain(notation, stretch.episode)
    steps = [
        replace(step, weight=_raised(discount, t - stretch.t), current=True)
        if t in record.rewards.steps
        else step
        for t, step in enumerate(chain.steps)
    ]
    notes = {}
    if record.last.estimates:
        estimate = notation.entry(record.last.entry_read)
        notes[stretch.t + record.delay] = f"{_raised(discount, record.delay)}·{estimate}"
    return _with_notes(replace(chain, steps=steps), notes)


def lambda_chains(notation: Notation, record: LambdaReturn) -> list[Block]:
    """A chain for each n-step return of a λ-return, which stops where that return does."""
    t, chains = record.stretch.t, list[Block]()
    for term in record.terms[:_MOST_CHAINS]:
        part = term.n_step_return
        whole = return_chain(notation, part)
        steps = whole.steps[t : t + part.n]
        if len(steps) == part.n:
            start = whole.steps[t - 1].state if t else whole.start
            chains.append(Chain(line(f"{part.n}-step", style="strong"), steps, start))
    return with_note_if_cut(chains, len(chains), len(record.terms), "returns")


def trace_chain(notation: Notation, updates: Sequence[TraceUpdate]) -> Chain:
    """The episode at one step, with what each visit adds to the traces of these updates."""
    stretch = updates[0].error.one_step.n_step_return.stretch
    chain, decay = _chain(notation, stretch.episode), f"{notation.symbols.discount}λ"
    steps = [replace(step, current=t == stretch.t) for t, step in enumerate(chain.steps)]
    notes = {stretch.t - age: _raised(decay, age) for update in updates for age in update.ages}
    return _with_notes(replace(chain, steps=steps), notes)


def return_panels(model: Model, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
    """The episodes of the n-step returns and λ-returns asked for, and the estimates along them."""
    stretches = [each.stretch for each in asked if isinstance(each, NStepReturn | LambdaReturn)]
    episodes = [episodes_panel(model, list(dict.fromkeys(each.episode for each in stretches)))]
    if len(stretches) < len(asked):
        episodes = Figure(model).panels(request)
    visits = (visit for stretch in stretches for visit in stretch.visits)
    table = {entry: value for visit in visits for entry, value in visit.estimates}
    notation = notation_of(model)
    blocks = estimates_table(notation, table, notation.symbols.value, request.places, None)
    panels, conventions = [*episodes, Panel("Estimates", blocks)], []
    if any(stretch.visits[-1].estimates for stretch in stretches):
        conventions.append("An episode that is cut short ends in the estimate of its last state.")
    if any(isinstance(each, LambdaReturn) for each in asked):
        conventions.append("The longest n-step return takes all the weight that is left.")
    if conventions:
        panels.append(Panel("Convention", [paragraph(" ".join(conventions))]))
    return panels
