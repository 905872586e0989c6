"""Works out what a view shows. It can be slow, so an app calls it on another thread."""

from tui_mdp.errors import TutorError
from tui_mdp.text.blocks import paragraph
from tui_mdp.tutor.sandbox import experiments, flips, solving
from tui_mdp.tutor.sandbox.scene import Request, Scene, View

_MAKERS = {
    View.VALUES: solving.solved,
    View.SWEEPS: solving.swept,
    View.ROUNDS: solving.improved,
    View.RACE: experiments.raced,
    View.FLIPS: flips.flipped,
    View.ROLLOUTS: experiments.rolled_out,
}


def scene_for(request: Request) -> Scene:
    """A model that cannot be solved is shown bare, with the reason."""
    try:
        return _MAKERS[request.view](request)
    except TutorError as error:
        return Scene(request.draft, "Not solved", summary=[paragraph(str(error), style="wrong")])
