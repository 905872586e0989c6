"""Episodes as chains of steps."""

from collections.abc import Sequence

from tui_mdp.content.blocks import Block, Chain, ChainStep, Panel, line
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, superscript
from tui_mdp.course.models.model import Model
from tui_mdp.mdp.learning.episodes import Episode
from tui_mdp.tutor.figures.tables import MAX_ROWS, with_note_if_cut
from tui_mdp.tutor.working.notation import Notation, notation_of

_MAX_STEPS = 40


def episodes_panel(
    model: Model, episodes: Sequence[Episode], now: tuple[Episode, int] | None = None
) -> Panel:
    """A panel of the episodes as chains. `now` is an episode and the step of it to mark."""
    title = "Episodes" if len(episodes) > 1 else "Episode"
    return Panel(title, episode_chains(notation_of(model), episodes, now))


def episode_chains(
    notation: Notation, episodes: Sequence[Episode], current: tuple[Episode, int] | None = None
) -> list[Block]:
    """A chain for each episode. `current` is an episode, and the step of it to pick out."""
    chains: list[Block] = [
        _chain(notation, episode, current[1] if current and current[0] is episode else None)
        for episode in episodes[:MAX_ROWS]
    ]
    return with_note_if_cut(chains, len(chains), len(episodes), "episodes")


def _chain(notation: Notation, episode: Episode, current: int | None) -> Chain:
    label = line(format_name(episode.name), style="strong")
    if episode.count > 1:
        label += line(f" ×{episode.count}", style="muted")
    states = dict(enumerate(map(format_name, episode.states[: _MAX_STEPS + 1])))
    actions = dict(enumerate(map(format_name, episode.actions[: _MAX_STEPS + 1])))
    shows_weights = not states and notation.model.discount != 1
    steps = [
        ChainStep(
            format_input(reward),
            actions.get(t, ""),
            states.get(t + 1, ""),
            weight=f"{notation.symbols.discount}{superscript(t)}" if shows_weights else "",
            current=t == current,
        )
        for t, reward in enumerate(episode.rewards[:_MAX_STEPS])
    ]
    return Chain(
        label,
        steps,
        start=states.get(0, ""),
        next_action=actions.get(len(steps), ""),
        cut_short=len(episode.rewards) > _MAX_STEPS,
    )
