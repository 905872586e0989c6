"""Models given as rows, or as a matrix for each action."""

from collections import Counter
from collections.abc import Iterator

from tui_mdp.course.faults import Place
from tui_mdp.course.model import Model
from tui_mdp.course.reader import Reader
from tui_mdp.course.schema import ActionSpec, ModelSpec
from tui_mdp.course.values import as_name, as_number, as_share, summing_to_one
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.values import describe
from tui_mdp.mdp.model import MDP, Number, Row

Placed = list[tuple[Place, Row]]


def read_rows(reader: Reader, spec: ModelSpec, discount: Number) -> Model:
    rows: Placed = []
    if isinstance(spec.transitions, str):
        with reader.at("transitions"):
            rows = [(("transitions",), row) for row in _generated(reader, spec.transitions)]
    else:
        for index, (state, action, successor, *numbers) in enumerate(spec.transitions or ()):
            place = ("transitions", index)
            p, reward = (reader.number(source, *place) for source in numbers)
            rows.append((place, Row(state, action, successor, p, reward)))
    return _assemble(reader, spec, discount, rows, _names(reader, spec.states, "states"))


def _generated(reader: Reader, source: str) -> Iterator[Row]:
    rows = reader.evaluate(source)
    if not isinstance(rows, list):
        raise TutorError(f"the expression must give a list of rows, not {describe(rows)}.")
    reader.budget.spend(10 * len(rows))
    for row in rows:
        if not isinstance(row, list) or len(row) != 5:
            raise TutorError("a row has five items: [state, action, next, probability, reward].")
        state, action, successor = map(as_name, row[:3])
        p, reward = as_number(row[3], "a probability"), as_number(row[4], "a reward")
        yield Row(state, action, successor, p, reward)


def read_matrices(reader: Reader, spec: ModelSpec, discount: Number) -> Model:
    states = _names(reader, spec.states, "states")
    if not states:
        reader.note("matrices need states = […], to name their rows and columns.")
        reader.finish()
    rows: Placed = []
    for name, action in (spec.actions or {}).items():
        with reader.at("actions", name):
            rows += _matrix_rows(reader, name, action, states)
    return _assemble(reader, spec, discount, rows, states)


def _matrix_rows(reader: Reader, name: str, action: ActionSpec, states: list[str]) -> Placed:
    size, place = len(states), ("actions", name)
    rewards = [action.reward] * size if isinstance(action.reward, str) else action.reward
    if {len(action.matrix), *map(len, action.matrix)} != {size}:
        raise TutorError(f"the matrix needs {size} rows of {size} numbers, one for each state.")
    if {len(rewards), *(len(row) for row in rewards if isinstance(row, list))} != {size}:
        raise TutorError(f"reward is one number, a list of {size}, or a {size}×{size} matrix.")
    rows: Placed = []
    for i, (state, chances, paid) in enumerate(zip(states, action.matrix, rewards, strict=True)):
        for j, source in enumerate(chances):
            if p := reader.number(source, *place, "matrix", i):
                reward = reader.number(paid if isinstance(paid, str) else paid[j], *place, "reward")
                rows.append(((*place, "matrix", i), Row(state, name, states[j], p, reward)))
    return rows


def _names(reader: Reader, given: list[str] | str | None, key: str) -> list[str]:
    names = given if isinstance(given, list) else []
    if isinstance(given, str):
        with reader.at(key):
            bare_word = given.isidentifier() and given not in reader.params
            if bare_word or not isinstance(found := reader.evaluate(given), list | range):
                raise TutorError(f'expected a list. Write {key} = ["{given[:40]}"].')
            names = [as_name(name) for name in found]
    for name in (name for name, times in Counter(names).items() if times > 1):
        reader.note(f"{name} is listed twice. Remove one.", key)
    return names


def _assemble(
    reader: Reader, spec: ModelSpec, discount: Number, rows: Placed, listed: list[str]
) -> Model:
    terminal = dict.fromkeys(_names(reader, spec.terminal, "terminal"))
    body = "actions" if spec.transitions is None else "transitions"
    reader.afford(len({*listed, *terminal, *(row.state for _, row in rows)}), len(rows), body)
    reader.finish()
    pairs: dict[tuple[str, str], Placed] = {}
    for place, row in rows:
        if row.state not in terminal:
            pairs.setdefault((row.state, row.action), []).append((place, row))
        elif row.next != row.state and row.probability:  # absorbing is another way to say terminal
            reader.note(f"{row.state} is terminal, so it leads nowhere. Remove this row.", *place)
    acting = dict.fromkeys(state for state, _ in pairs)
    if not acting:
        reader.note("no state has an action. Add some transitions.", body)
    states = dict.fromkeys([*(listed or acting), *terminal])
    if spec.actions is not None:
        for name in (name for name in terminal if name not in listed):
            reader.note(f"there is no state {name}. {suggest(name, listed)}", "terminal")
    for name in (name for name in states if name not in acting and name not in terminal):
        reader.note(f"state {name} has no actions. Give it some, or list it in terminal.", "states")
    sound: list[Row] = []
    for (state, action), outcomes in pairs.items():
        for place, row in outcomes:
            if row.next not in states and row.next not in acting:
                cause = f"the next state {row.next} has no rows, and is not listed in terminal."
                reader.note(f"{cause} {suggest(row.next, states)}", *place)
        with reader.at(*outcomes[0][0]):
            if state not in states:
                raise TutorError(f"{state} is not listed in states. {suggest(state, states)}")
            chances = [as_share(row.probability, "a probability") for _, row in outcomes]
            chances = summing_to_one(chances, f"the probabilities of {action} in state {state}")
            sound += (
                r._replace(probability=p) for (_, r), p in zip(outcomes, chances, strict=True)
            )
    reader.finish()
    return Model(reader.name, MDP.from_rows(list(states), sound, discount, spec.objective))
