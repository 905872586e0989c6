"""The keys for playing and watching. Of those that share a key, the first that applies has it."""

from textual.binding import Binding, BindingType

from tui_mdp.mdp.grid import MOVES
from tui_mdp.tutor.live.lab import Lab
from tui_mdp.tutor.live.live import Live
from tui_mdp.tutor.live.play import Play
from tui_mdp.tutor.live.pulling import Pulling

LETTERS = "abcdefghijkl"  # of a state's actions; Left and Right bring any others to the front
_POLICY = "Set a policy, state by state. Where you set nothing, it acts at random."

PLAY_HELP = (
    "You are the agent. You choose an action, chance decides what comes of it, and the discounted "
    "rewards add up to the run's return. Over many runs, no mean can beat the best possible.\n"
    "You can also set a policy and let it play. Nothing here is marked."
)
PULL_HELP = (
    "A bandit. Each arm pays by chance, and its bar is the mean of what it has paid you. The true "
    "means are shown once your pulls are used up. Nothing here is marked."
)
WATCH_HELP = (
    "An algorithm at work. Turning a dial keeps what it has learned, and Again forgets that. At "
    "the two lowest speeds, one that learns from episodes is shown move by move.\n"
    "Its best route is where its greedy moves lead when none slips. Nothing here is marked."
)

BINDINGS: list[BindingType] = [
    Binding("up", "move('up')", "Move", key_display="←↑↓→", tooltip="Move, or set that arrow"),
    *(Binding(way, f"move('{way}')", show=False) for way in MOVES if way != "up"),
    Binding("a", "choose(0)", "Take the action that has this letter", show=False, key_display="a…"),
    *(Binding(key, f"choose({at})", show=False) for at, key in enumerate(LETTERS) if at),
    Binding("left", "more_actions(-1)", "Other actions", show=False),
    Binding("right", "more_actions(1)", "Other actions"),
    Binding("space", "pause", "Pause"),
    Binding("space", "play", "Play", tooltip="Let it run. Once it has stopped, this runs it on."),
    Binding("enter", "finish_policy", "Done", tooltip="Stop setting the policy"),
    Binding("p", "finish_policy", show=False),
    Binding("full_stop", "next_state(1)", "Next state", key_display="."),
    Binding("comma", "next_state(-1)", "The state before", show=False),
    Binding("v", "values", "Values", tooltip="Show or hide the best values and actions"),
    Binding("v", "plot", "Give the plot all the room, or bring the pictures back", show=False),
    Binding("p", "set_policy", "Policy", tooltip=_POLICY),
    Binding("space", "run_policy", "Run policy", tooltip="Let your policy play"),
    Binding("space", "run_at_random", "Let it play at random", show=False),
    Binding("full_stop", "step", "Step", key_display=".", tooltip="One step, at this speed"),
    Binding("r", "again", "Again", tooltip="Begin again, with new luck"),
    Binding("right", "turn(1)", "Turn", key_display="←→", tooltip="Turn the dial in ‹ ›"),
    Binding("left", "turn(-1)", show=False),
    Binding("down", "next_dial(1)", "Dial", key_display="↑↓", tooltip="Choose another dial"),
    Binding("up", "next_dial(-1)", show=False),
    Binding("plus,equals_sign", "speed(1)", "Faster", show=False),
    Binding("minus", "speed(-1)", "Slower", show=False),
]


def applies(
    action: str,
    parameters: tuple[object, ...],
    live: Live | None,
    is_playing: bool,
    first_action: int,
) -> bool:
    """Return whether a key's action applies, where the action at `first_action` is lettered a."""
    if action == "pause":
        return is_playing
    if isinstance(live, Lab):
        if action == "play":
            return not is_playing and live.can_go_on
        if action == "plot":
            return live.has_plot
        return action in ("step", "again", "speed", "turn", "next_dial")
    if isinstance(live, Pulling):
        if action == "choose":
            return parameters[0] in range(len(live.names))
        return action in ("values", "again")
    if not isinstance(live, Play):
        return False
    is_setting, lettered = live.cursor is not None, list(live.offered)[first_action:]
    match action, parameters:
        case "move", _:
            return is_steered(live)
        case "choose", (int(index),):
            return not is_steered(live) and index < len(lettered)
        case "more_actions", _:
            return len(live.offered) > len(LETTERS)
        case "finish_policy" | "next_state", _:
            return is_setting
        case "set_policy", _:
            return not is_setting and live.game.mdp.has_choices
        case "run_policy" | "run_at_random", _:
            is_meant = is_setting or not live.is_random or action == "run_at_random"
            return is_meant and not is_playing and live.can_go_on
        case "step", _:
            return not is_setting and live.game.run.by_policy
    return action in ("values", "again", "speed")


def is_steered(play: Play) -> bool:
    """Whether the actions on offer are a grid's moves, which the arrow keys make."""
    return play.game.model.world is not None and play.offered.keys() <= MOVES.keys()
