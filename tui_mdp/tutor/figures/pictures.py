"""Which pictures a model has: its state diagram or its matrices, and a state's backup tree."""

from tui_mdp.content.blocks import Blocks, Diagram
from tui_mdp.content.graphs import BackupTree, Graph, Matrices
from tui_mdp.mdp.model import MDP
from tui_mdp.tutor.figures.graphs import Marks, model_graph
from tui_mdp.tutor.working.notation import Notation

# Past these, a picture would fit no window, and is not worth laying out.
_MOST_STATES = 14
_MOST_PAIRS = 20
_MOST_ARROWS = 60
_MOST_MATRIX_ROWS = 8
_MOST_LEAVES = 16


def near(mdp: MDP, state: int) -> list[int]:
    """The state, and those that it can lead to in one step."""
    return sorted({state, *(s for pair in mdp.pairs(state) for s, _, _ in mdp.outcomes(pair))})


def _whole_graph(notation: Notation, marks: Marks, bare_payoffs: bool = False) -> Graph:
    mdp = notation.model.mdp
    return model_graph(
        notation, marks, range(len(mdp.states)), range(len(mdp.action)), bare_payoffs
    )


def state_diagram(notation: Notation, marks: Marks, stand_in: Blocks) -> Diagram | None:
    """The model's state diagram, unless the model is far too large for one."""
    mdp = notation.model.mdp
    if (
        len(mdp.states) > _MOST_STATES
        or len(mdp.action) > _MOST_PAIRS
        or len(mdp.next) > _MOST_ARROWS
    ):
        return None
    return Diagram(_whole_graph(notation, marks), stand_in)


def transition_matrices(notation: Notation, marks: Marks) -> Matrices | None:
    """The model's matrices, if it was given as matrices and they are small enough to read."""
    model, symbols = notation.model, notation.symbols
    if not model.in_matrices or len(model.mdp.states) > _MOST_MATRIX_ROWS:
        return None
    graph = _whole_graph(notation, marks, bare_payoffs=True)
    return Matrices(graph, symbols.probability, symbols.reward)


def backup_tree(notation: Notation, marks: Marks) -> BackupTree | None:
    """The tree of the state that is lit, unless there is none or it has too many outcomes."""
    mdp = notation.model.mdp
    if marks.state is None:
        return None
    pairs = mdp.pairs(marks.state)
    if not 0 < mdp.first_outcome[pairs.stop] - mdp.first_outcome[pairs.start] <= _MOST_LEAVES:
        return None
    states = near(mdp, marks.state)
    reads_best = marks.value_of(marks.state) and not marks.chosen
    graph = model_graph(notation, marks, states, pairs)
    return BackupTree(graph, states.index(marks.state), mdp.objective if reads_best else "")
