"""The kinds of walk that a page can ask for, and the limits on their length."""

from dataclasses import field
from typing import Any, Generic, TypeVar

from tui_mdp.course.models.model import Model
from tui_mdp.course.values import as_whole
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.estimates import Replay, Update
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import Lookahead

MAX_ROUNDS = 100
MAX_UPDATES = 300

U = TypeVar("U", bound=Update, covariant=True)


@immutable
class Walk:
    """An algorithm to be stepped through, on a model."""

    model: Model
    states: tuple[int, ...] | None  # those that the learner computes; None leaves it to the tutor
    decimals: int | None = field(default=None, kw_only=True)  # that its page asks for

    @property
    def places(self) -> int:
        """The fewest decimals that its values are shown to."""
        return max(self.decimals or 0, 2)


@immutable
class PolicyWalk(Walk):
    """Policy iteration from a first policy, until it is stable or for so many rounds."""

    start: Policy
    rounds: int | None = None

    def lookahead(self, policy: Policy) -> Lookahead:
        """The backup by which a round improves this policy."""
        return Lookahead(self.model.mdp, policy)


@immutable
class SweepWalk(Walk):
    """Sweeps of backups over every state."""

    sweeps: Lookahead  # with a policy, iterative evaluation; with none, value iteration
    has_horizon: bool = False  # the last sweep is the answer, not a step toward a limit


@immutable
class SampleWalk(Walk, Generic[U]):
    """Updates of a table of estimates, made from the steps of episodes."""

    replay: Replay[U]


def as_rounds(k: Any) -> int:
    """The number of rounds that a walk's `k` asks for, which must be within the limit."""
    if (rounds := as_whole(k, "k", least=1)) > MAX_ROUNDS:
        raise TutorError(f"a walk has at most {MAX_ROUNDS} rounds, not {rounds:,}. Lower k.")
    return rounds


def asked_states(model: Model, states: Any) -> tuple[int, ...] | None:
    """The states that a walk's `states` lists, in the model's order and without terminal ones."""
    if states is None:
        return None
    if not isinstance(states, list):
        raise TutorError("states is a list, such as states=['a', 'b'].")
    return tuple(s for s in sorted(set(map(model.state, states))) if model.mdp.pairs(s))


def count_updates(replay: Replay[Update]) -> int:
    """How many updates the replay makes."""
    steps = sum(episode.count * len(episode.rewards) for episode in replay.model.episodes)
    return steps if replay.k is None else min(steps, replay.k)


def sample_walk(model: Model, replay: Replay[U], states: Any) -> SampleWalk[U]:
    """A walk through a replay's updates, unless they are too many."""
    if (updates := count_updates(replay)) > MAX_UPDATES:
        raise TutorError(f"a walk has at most {MAX_UPDATES} updates, not {updates:,}. Set k=.")
    return SampleWalk(model, asked_states(model, states), replay)
