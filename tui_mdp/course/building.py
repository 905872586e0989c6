"""Builds a model from its part of a lesson file, finding all of its faults as it goes."""

from collections.abc import Callable
from dataclasses import replace

from tui_mdp.course.episodes import read_episodes
from tui_mdp.course.grids import read_grid
from tui_mdp.course.model import Model
from tui_mdp.course.reader import Reader
from tui_mdp.course.schema import ModelSpec
from tui_mdp.course.tables import read_matrices, read_rows
from tui_mdp.course.values import as_share
from tui_mdp.mdp.model import Number

_BODIES: dict[str, tuple[Callable[[Reader, ModelSpec, Number], Model], set[str]]] = {
    "transitions": (read_rows, {"states", "terminal"}),
    "actions": (read_matrices, {"states", "terminal"}),
    "grid": (read_grid, {"slip", "step_reward", "bump_reward", "pay", "jumps"}),
    "episodes": (read_episodes, {"offered", "map"}),
}
_COMMON = {"discount", "objective", "symbols", "policies"}


def build_model(reader: Reader, spec: ModelSpec) -> Model:
    bodies = [key for key in _BODIES if key in spec.model_fields_set]
    if len(bodies) != 1:
        found = f"this has {' and '.join(bodies)}" if bodies else "this has none"
        reader.note(f"a model has one of transitions, actions, grid and episodes; {found}.")
        reader.finish()
    read, keys = _BODIES[bodies[0]]
    for key in sorted(spec.model_fields_set - _COMMON - keys - {*bodies}):
        reader.note(f"{key} has no meaning in a model with {bodies[0]}. Remove it.", key)
    discount: Number = 0
    with reader.at("discount"):
        discount = as_share(reader.evaluate(spec.discount), "the discount")
    model = replace(read(reader, spec, discount), symbols=spec.symbols)
    policies = {}
    for name, table in spec.policies.items():
        with reader.at("policies", name):
            policies[name] = model.policy(
                {
                    state: choice
                    if isinstance(choice, str)
                    else {action: reader.evaluate(p) for action, p in choice.items()}
                    for state, choice in table.items()
                }
            )
    reader.finish()
    return replace(model, policies=policies)
