"""How many steps each state of a large sparse model is from a set of goals."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from tui_mdp.mdp import costs
from tui_mdp.mdp.arrays.matrices import Matrices
from tui_mdp.mdp.model import Array


def distances(model: Matrices, goals: Array) -> Array:
    """Per state, one more than the fewest steps to one of the goals; 0 if there is no way."""
    costs.charge_distances(model.moves.size)
    size, arrivals = model.merits.shape[1], model.moves.tocsc()
    root = size  # one more node, from which the search goes backwards to each goal
    offered, states = np.flatnonzero(model.merits > -np.inf), np.arange(size, dtype=np.int32)
    state_of = np.full(arrivals.shape[0], root, np.int32)
    state_of[model.rows(offered)] = np.tile(states, len(model.merits))[offered]
    sources = np.concatenate([state_of.take(arrivals.indices), goals], dtype=np.int32)
    starts = np.concatenate([arrivals.indptr, [len(sources)]], dtype=np.int32)
    graph = csr_array((np.broadcast_to(1.0, len(sources)), sources, starts), (size + 1, size + 1))
    order, found_from = breadth_first_order(graph, root)
    # The nodes at one distance are together in the order, and they find those at the next.
    finds = np.bincount(found_from[order[1:]], minlength=size + 1)[order].cumsum()
    ends = [0, 1]
    while ends[-1] < len(order):
        ends.append(1 + finds.item(ends[-1] - 1))
    steps = np.zeros(size + 1, np.int32)
    steps[order] = np.arange(len(ends) - 1).repeat(np.diff(ends))
    return steps[:size]
