"""What every kind of model has in a lesson file, and how it is built from that."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar, Literal

from tui_mdp.course.file.document import Document
from tui_mdp.course.file.schema import Name, Num, PolicySpec, PolicyTable, Spec, Symbols, key
from tui_mdp.course.models.episode_policies import chances_in, keeps_to_what_was_tried
from tui_mdp.course.models.features import FeaturesSpec, read_features
from tui_mdp.course.models.model import Model
from tui_mdp.course.models.observations import ObservationsSpec, read_observations
from tui_mdp.course.models.reader import ModelReader
from tui_mdp.course.values import as_share
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.episodes import Experience
from tui_mdp.mdp.model import Number, Policy

_OTHER_STATES = "*"  # in a policy, the key for every state that it does not name


@immutable
class OtherModels:
    """The models of a file, for one that refers to another."""

    document: Document
    specs: Mapping[str, "ModelSpec"]
    lost_names: Collection[str]  # of those that were left out for their faults
    build: Callable[[str], Model]


class ModelSpec(Spec):
    """The keys of every model. Each kind is a subclass, which adds its own and `build_body`."""

    body_key: ClassVar[str]  # the key that makes a model one of this kind
    # The keys that can be dropped when they are at fault, so that the rest is still checked.
    spare_keys: ClassVar[frozenset[str]] = frozenset({"objective", "symbols"})

    discount: Num = key("From 0 to 1.", ...)
    objective: Literal["max", "min"] = key("max for rewards, min for costs.", "max")
    symbols: Symbols = key("The letters used in the working.", Symbols.model_construct())
    policies: dict[Name, PolicySpec] = key("By name: an action, or a table by state.", {})
    features: FeaturesSpec = key("A list of numbers for each state, or each of its actions.", {})
    observations: ObservationsSpec = key("For each state arrived in, the chance of each.", {})

    @abstractmethod
    def build_body(self, reader: ModelReader, discount: Number) -> Model:
        """The model without its symbols and policies."""

    def linked(self, model: Model, others: OtherModels) -> Model:
        """The built model, with whatever it takes from the file's other models."""
        return model

    def build(self, reader: ModelReader) -> Model:
        """The model. Its faults are left with the reader, and raised only if there is no model.

        Where a fault leaves the states and actions clear, stand-ins complete the model.
        """
        discount: Number = Fraction(1, 2)
        with reader.at("discount"):
            discount = as_share(reader.evaluate(self.discount), "the discount")
        try:
            model = replace(self.build_body(reader, discount), symbols=self.symbols)
            model = replace(
                model,
                features=read_features(reader, model, self.features),
                observations=read_observations(reader, model, self.observations),
            )
            for name, policy in self.policies.items():
                model = _with_policy(reader, model, name, policy)
        except TutorError as error:
            raise reader.failure("" if reader.faults else str(error)) from error
        return model


def _with_policy(reader: ModelReader, model: Model, name: str, spec: PolicySpec) -> Model:
    """The model with one more policy. On episodes it may take actions that were never tried."""
    if not model.has_states:
        raise reader.failure("a policy needs states. Add them to the episodes.", "policies", name)
    table = _spelt_out(reader, model, name, spec)
    if table is None:
        return replace(model, policies={**model.policies, name: model.mdp.uniform()})
    if isinstance(model.body, Experience):
        chances: dict[str, Any] = {}
        for state, choice in table.items():
            with reader.at("policies", name, state):
                chances |= chances_in(model, {state: _evaluated(reader, choice)})
        model = replace(model, policy_tables={**model.policy_tables, name: chances})
        if len(chances) < len(table) or not keeps_to_what_was_tried(model, chances):
            return model
        policy = model.mdp.uniform()
        with reader.at("policies", name):
            policy = model.policy(chances)
    else:
        policy = _build_policy(reader, model, name, table)
    return replace(model, policies={**model.policies, name: policy})


def _by_state(model: Model, spec: PolicySpec) -> PolicyTable:
    """The policy as a table by state. A bare action, or table of their chances, is for them all."""
    if isinstance(spec, str):
        return {_OTHER_STATES: spec}
    body, states = model.body, model.mdp.states
    actions = set(model.mdp.action_names)
    if isinstance(body, Experience):
        actions.update(action for state in states for action in body.actions(state))
    actions.difference_update(states)
    chances = {name: p for name, p in spec.items() if name in actions and isinstance(p, str)}
    return {_OTHER_STATES: chances} if spec and len(chances) == len(spec) else dict(spec)


def _spelt_out(
    reader: ModelReader, model: Model, name: str, spec: PolicySpec
) -> PolicyTable | None:
    """The policy by state, or None if a fault is noted in it.

    What it says for all other states goes to each of them that has a choice.
    """
    mdp, is_counted = model.mdp, isinstance(model.body, Experience)
    table = _by_state(model, spec)
    if _OTHER_STATES not in table or _OTHER_STATES in mdp.index:
        return table
    others = table.pop(_OTHER_STATES)
    reader.afford(0, 10 * len(mdp.states), "policies")
    with reader.at("policies", name):
        named = set(map(model.spelt_state, table))
        # Episodes may not have tried all of a state's actions.
        choosing = (s for s in mdp.live.tolist() if is_counted or len(mdp.pairs(s)) > 1)
        rest = [mdp.states[state] for state in choosing if mdp.states[state] not in named]
        choice = _evaluated(reader, others)
        for state in rest:  # here, so that a fault is noted once
            if is_counted:
                chances_in(model, {state: choice})
            else:
                model.weights(mdp.index[state], choice)
        return {**table, **dict.fromkeys(rest, others)}
    return None


def _evaluated(reader: ModelReader, choice: str | Mapping[str, str]) -> Any:
    """A policy's action in one state, or the values of its actions' probabilities."""
    if isinstance(choice, str):
        return choice
    return {action: reader.evaluate(source) for action, source in choice.items()}


def _build_policy(reader: ModelReader, model: Model, name: str, table: PolicyTable) -> Policy:
    """The policy that a table describes, or the uniform one if a fault is noted in it."""
    reader.afford(0, 3 * len(model.mdp.states), "policies")
    chosen: dict[str, Any] = {}
    for state, choice in table.items():
        with reader.at("policies", name, state):
            evaluated = _evaluated(reader, choice)
            model.weights(model.state(state), evaluated)
            chosen[state] = evaluated
    if len(chosen) == len(table):
        with reader.at("policies", name):
            return model.policy(chosen)
    return model.mdp.uniform()
