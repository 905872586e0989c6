"""A model as a graph, which is what its state diagram, backup tree and matrices show."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field

from tui_mdp.content.graphs import Arrow, Graph, GraphAction, GraphState, Payoff
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, format_signed
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import SUM_TOLERANCE, Number, Row
from tui_mdp.tutor.working.notation import Notation


@immutable
class Marks:
    """What a picture shows besides the model itself."""

    state: int | None = None  # the one that is lit
    lit: Collection[int] = ()  # pairs
    chosen: Mapping[int, Number] = field(default_factory=dict)  # the policy's pairs, and chances
    value_of: Callable[[int], str] = lambda state: ""
    value_name: str = ""


def _reward(value: Number) -> Payoff:
    return Payoff(format_signed(value), bool(value < 0))


def _cost(value: Number) -> Payoff:
    return Payoff(f"c={format_input(value)}", bool(value > 0))


def _action_parts(
    outcomes: Sequence[tuple[int, Number, Number]],
    chance: Callable[[Number], str],
    payoff: Callable[[Number], Payoff | None],
) -> tuple[tuple[Arrow, ...], Payoff | None]:
    """An action's arrows, and its payoff. If the outcomes' payoffs differ, the arrows have them."""
    shared = len({reward for _, _, reward in outcomes}) == 1
    arrows = tuple(
        Arrow(target, "" if p == 1 else chance(p), None if shared else payoff(reward))
        for target, p, reward in outcomes
    )
    return arrows, payoff(outcomes[0][2]) if shared else None


def model_graph(
    notation: Notation,
    marks: Marks,
    states: Sequence[int],
    pairs: Iterable[int],
    bare_payoffs: bool = False,
) -> Graph:
    """The graph of these pairs. `states` must hold all that they lead from and to.

    A reward has its sign and a cost has its symbol, unless the payoffs are to be bare numbers.
    """
    mdp = notation.model.mdp
    place = {state: index for index, state in enumerate(states)}
    has_names = len(mdp.action_names) > 1

    def payoff(value: Number) -> Payoff | None:
        if not notation.model.has_rewards:
            return None
        is_loss = bool(mdp.sign * value < 0)
        if bare_payoffs:
            return Payoff(format_input(value), is_loss)
        if mdp.objective == "min":
            return Payoff(f"{notation.symbols.reward}={format_input(value)}", is_loss)
        return _reward(value)

    def action(pair: int) -> GraphAction:
        outcomes = [(place[target], p, reward) for target, p, reward in mdp.outcomes(pair)]
        weight = marks.chosen.get(pair, 1)
        return GraphAction(
            place[mdp.state_of[pair]],
            notation.action(pair) if has_names else "",
            *_action_parts(outcomes, notation.chance, payoff),
            chosen=has_names and pair in marks.chosen,
            weight="" if weight == 1 else notation.chance(weight),
            lit=pair in marks.lit,
        )

    boxes = (
        GraphState(notation.state(s), marks.value_of(s), not mdp.pairs(s), s == marks.state)
        for s in states
    )
    return Graph(tuple(boxes), tuple(map(action, pairs)), marks.value_name)


def draft_graph(
    states: Sequence[str], rows: Sequence[Row], terminal: Collection[str] = (), costs: bool = False
) -> Graph:
    """The graph of a model that is still being written, whatever its rows say.

    A state that only a row names is added. An action whose chances do not sum to 1 says so.
    """
    names = dict.fromkeys([*states, *(name for row in rows for name in (row.state, row.next))])
    place = {name: index for index, name in enumerate(names)}
    offers: dict[tuple[str, str], list[tuple[int, Number, Number]]] = {}
    for state, action, target, p, reward in rows:
        offers.setdefault((state, action), []).append((place[target], p, reward))
    actions = []
    for (state, action), outcomes in offers.items():
        total = sum(p for _, p, _ in outcomes)
        problem = "" if abs(float(total) - 1) <= SUM_TOLERANCE else f"sum {format_input(total)}"
        parts = _action_parts(outcomes, format_input, _cost if costs else _reward)
        actions.append(GraphAction(place[state], format_name(action), *parts, problem=problem))
    boxes = (GraphState(format_name(name), terminal=name in terminal) for name in names)
    return Graph(tuple(boxes), tuple(actions))
