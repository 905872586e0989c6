"""Models given as recorded episodes."""

from tui_mdp.course.model import Model
from tui_mdp.course.reader import Reader
from tui_mdp.course.schema import EpisodeSpec, ModelSpec
from tui_mdp.course.values import as_whole
from tui_mdp.errors import TutorError, suggest
from tui_mdp.mdp.episodes import Episode, Experience
from tui_mdp.mdp.model import Number


def read_episodes(reader: Reader, spec: ModelSpec, discount: Number) -> Model:
    given = spec.episodes or []
    states = {state for episode in given for state in episode.states}
    steps = sum(len(episode.rewards) for episode in given)
    reader.afford(len(states), steps + len(states) * len(spec.offered), "episodes")
    episodes: dict[str, Episode] = {}
    offered = dict.fromkeys(spec.offered)
    for index, episode in enumerate(given):
        name = episode.name or f"E{index + 1}"
        with reader.at("episodes", index):
            if name in episodes:
                raise TutorError(f"two episodes are named {name}. Rename one.")
            _check_lengths(episode, given[0])
            for action in episode.actions:
                if offered and action not in offered:
                    raise TutorError(f"{action} is not in offered. {suggest(action, offered)}")
            episodes[name] = Episode(
                name,
                tuple(reader.number(source, "episodes", index) for source in episode.rewards),
                as_whole(reader.evaluate(episode.count), "count", least=1),
                tuple(episode.states),
                tuple(episode.actions),
            )
    if spec.offered and not given[0].actions:
        reader.note("offered needs episodes that record their actions. Add them.", "offered")
    if len(episodes) < len(given) or ("offered",) in reader.faulty:
        raise reader.failure()
    experience = Experience(tuple(episodes.values()), discount, spec.objective, tuple(offered))
    return Model(reader.name, experience)


def _check_lengths(episode: EpisodeSpec, first: EpisodeSpec) -> None:
    steps, states, actions = len(episode.rewards), len(episode.states), len(episode.actions)
    if (states or first.states or actions) and states != steps + 1:
        raise TutorError(
            f"{steps} rewards need {steps + 1} states, from the first to the last, not {states}."
        )
    if (actions or first.actions) and actions not in (steps, steps + 1):
        raise TutorError(f"{steps} rewards need {steps} actions, not {actions}.")
    if (states and not first.states) or (actions and not first.actions):
        raise TutorError("the first episode records less than this one. Give all the same keys.")
