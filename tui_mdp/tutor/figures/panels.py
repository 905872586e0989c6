"""The panels that give a learner what a step needs: the model, the policy and the values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace

from tui_mdp.content.blocks import Block, Entries, Entry, Panel, Span, line, paragraph
from tui_mdp.content.numbers import HANDY, equated, format_fraction, format_result, format_short
from tui_mdp.course.models.model import Model
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.episodes import Experience
from tui_mdp.mdp.model import Array, Number, Policy
from tui_mdp.mdp.planning.lookahead import Lookahead
from tui_mdp.tutor.figures.arms import arms_panel
from tui_mdp.tutor.figures.beliefs import observations_panel
from tui_mdp.tutor.figures.episodes import episode_chains
from tui_mdp.tutor.figures.features import features_panel
from tui_mdp.tutor.figures.graphs import Marks
from tui_mdp.tutor.figures.grid_rules import grid_rules
from tui_mdp.tutor.figures.grids import actions_by_state, grid_picture
from tui_mdp.tutor.figures.pictures import backup_tree, near, state_diagram, transition_matrices
from tui_mdp.tutor.figures.request import PanelRequest, View
from tui_mdp.tutor.figures.tables import (
    Column,
    chances_of,
    model_table,
    policy_column,
    state_table,
)
from tui_mdp.tutor.working.notation import notation_of

_WIDE_GRID = 6  # columns; in a wider one, the values may not fit beneath the arrows
_SHORT_NAME = 4  # values with a longer name are named in the title, and not in every box


def _exact_if_handy(value: Number, places: int) -> str:
    return (format_result if format_fraction(value, HANDY) else format_short)(value, places)


@immutable
class Figure:
    """A model, with as much as is known of its solution."""

    model: Model
    policy: Policy | None = None
    policy_name: str = ""
    values: Array | None = None
    values_name: str = ""
    places: int = 2
    best: Sequence[int] = ()  # pairs to draw as arrows, in place of the policy's
    columns: Mapping[str, Column] = field(default_factory=dict)  # more for the table of states
    local: bool = True  # whether a state's own rows are all that its question needs
    title: str = ""  # of the table of states
    texts: Mapping[int, str] = field(default_factory=dict)  # shown in place of these values
    order: Sequence[int] = ()  # in which a sweep in place takes the states, if that is given

    def panels(self, request: PanelRequest) -> list[Panel]:
        """The panels that show the model. The first also states the order of the sweep."""
        panels = self._model_panels(request)
        if self.model.features:
            panels.append(features_panel(self.model.features))
        if self.model.observations:
            panels.append(observations_panel(self.model.observations))
        if self.order:
            states = ", ".join(map(notation_of(self.model).called, self.order))
            note = paragraph(Span("Sweep in place, in this order: ", "muted"), f"{states}.")
            panels[0] = replace(panels[0], blocks=[*panels[0].blocks, note])
        return panels

    def _model_panels(self, request: PanelRequest) -> list[Panel]:
        """The panels that show the model: its episodes, its grid, its pictures or its tables."""
        if own := request.built.get(self.model.name):
            return [own, *self.states(request.for_model(self.model))]
        if self.model.arms:
            return [arms_panel(self.model.arms.values(), notation_of(self.model).payoff)]
        if isinstance(self.model.body, Experience):
            chains = episode_chains(notation_of(self.model), self.model.body.episodes)
            return [
                Panel("Episodes", chains),
                *(self.states(request) if self.model.has_states else []),
            ]
        request = request.for_model(self.model)
        if self.model.grid:
            return [self.grid(request)]
        return self._tables(request) if request.view is View.TABLES else self._pictures(request)

    def _tables(self, request: PanelRequest) -> list[Panel]:
        if self.values is not None or self.columns:
            return [self._model_panel(request), *self.states(request)]
        if not self.policy or len(self.model.mdp.action_names) == 1:
            return [self._model_panel(request)]
        title = f"Model, marking the policy {self._policy_name}"
        return [replace(self._model_panel(request), title=title)]

    def _pictures(self, request: PanelRequest) -> list[Panel]:
        """The matrices or the diagram, then whatever they leave out, then the backup tree."""
        notation, marks = notation_of(self.model), self._marks(request)
        tree = backup_tree(notation, marks) if self.local else None
        has_room = request.view is View.ALL_PICTURES
        backup = [Panel("One step ahead", [tree])] if tree and has_room else []
        tables = self._tables(request)
        left_out = tables[1:] if self.columns else []
        if matrices := transition_matrices(notation, marks):
            values = [] if left_out else self._value_entries()
            return [Panel(self._picture_title(), [matrices, *values]), *left_out, *backup]
        stand_in = [block for panel in tables if panel not in left_out for block in panel.blocks]
        if tree and not has_room:
            stand_in = [tree, *tables[0].blocks]  # the tree has the values that are needed
        if diagram := state_diagram(notation, marks, stand_in):
            return [Panel(self._picture_title(), [diagram]), *left_out, *backup]
        return [*tables, *backup]

    def _value_entries(self) -> list[Block]:
        """The values, such as `V(1) = 3`, side by side."""
        if self.values is None:
            return []
        notation, write = notation_of(self.model), self._value_writer(_exact_if_handy)
        name = (
            self._values_name if len(self._values_name) <= _SHORT_NAME else notation.symbols.value
        )
        texts = (
            equated(f"{name}({notation.arguments(state)})", write(index))
            for index, state in enumerate(self.model.mdp.states)
        )
        return [Entries([Entry(line(text, style="value")) for text in texts])]

    def _marks(self, request: PanelRequest) -> Marks:
        """The policy and the values, with the pair that is named lit, or else the state's own."""
        mdp, chosen = self.model.mdp, dict[int, Number]()
        if self.policy:
            chosen = chances_of(self.policy)
        elif self.best:
            chosen = dict.fromkeys(self.best, 1)
        lit: list[int] = []
        if request.pair is not None:
            lit = [request.pair]
        elif request.state is not None:
            lit = [pair for pair in mdp.pairs(request.state) if pair in chosen or not self.policy]
        marks = Marks(request.state, lit, chosen)
        if self.values is None:
            return marks
        name = self._values_name if len(self._values_name) <= _SHORT_NAME else ""
        return replace(marks, value_of=self._value_writer(_exact_if_handy), value_name=name)

    @property
    def _policy_name(self) -> str:
        assert self.policy
        return self.policy_name or notation_of(self.model).policy(self.policy)

    @property
    def _values_name(self) -> str:
        return self.values_name or notation_of(self.model).symbols.value

    def _picture_title(self) -> str:
        """The picture's title, which says what its marks and any unnamed values are."""
        notes = ["Model"]
        if self.policy and len(self.model.mdp.action_names) > 1:
            notes.append(f"marking the policy {self._policy_name}")
        elif self.best and self.model.mdp.has_choices:
            notes.append("marking the best actions")
        if self.values is not None and len(self._values_name) > _SHORT_NAME:
            notes.append(f"with {self._values_name}")
        return ", ".join(notes)

    def _model_panel(self, request: PanelRequest) -> Panel:
        mdp = self.model.mdp
        pairs: Sequence[int] = range(len(mdp.action))
        if len(pairs) > request.rows and self.local and request.state is not None:
            pairs = mdp.pairs(request.state)
        elif len(pairs) > request.rows and self.policy and not self.local:
            pairs = self.policy.pairs
        blocks = model_table(
            notation_of(self.model), pairs, self.policy, request.state, request.pair
        )
        return Panel("Model", blocks)

    def _value_writer(self, write: Callable[[Number, int], str]) -> Callable[[int], str]:
        values = self.values
        assert values is not None
        return lambda state: self.texts.get(state) or write(values[state], self.places)

    def states(self, request: PanelRequest) -> list[Panel]:
        """A panel with a table of the policy and the values, or none if neither is known."""
        notation, mdp = notation_of(self.model), self.model.mdp
        columns: dict[str, Column] = {}
        if self.policy and len(mdp.action_names) > 1:
            columns[self._policy_name] = policy_column(notation, self.policy)
        if self.values is not None:
            columns[self._values_name] = self._value_writer(_exact_if_handy)
        if not (columns := columns | dict(self.columns)):
            return []
        states = list(range(len(mdp.states))) if self.values is not None else mdp.live.tolist()
        if len(states) > request.rows and self.local and request.state is not None:
            states = near(mdp, request.state)
        title = self.title or ("Policy" if self.values is None else "Values")
        return [Panel(title, state_table(notation, states, columns, request.state))]

    def grid(self, request: PanelRequest) -> Panel:
        """A panel with the grid world, its policy and values, and its rules."""
        notation, mdp, world = notation_of(self.model), self.model.mdp, self.model.grid
        assert world
        names, texts, heat, nearby = [], {}, {}, list[Block]()
        if self.policy:
            names.append(f"Policy {self._policy_name}")
        if self.values is not None:
            names.append(self._values_name)
            write = self._value_writer(format_short)
            texts = {state: write(index) for index, state in enumerate(mdp.states)}
            heat = {} if self.texts else dict(zip(mdp.states, self.values, strict=True))
            if len(world.cells[0]) > _WIDE_GRID and request.state is not None:
                cells = (
                    f"{notation.state(s)} {texts[mdp.states[s]]}" for s in near(mdp, request.state)
                )
                nearby = [Entries([Entry(line(text)) for text in ("Nearby:", *cells)])]
        picture = grid_picture(
            world,
            actions=actions_by_state(mdp, self.best or (self.policy.pairs if self.policy else ())),
            texts=texts,
            heat=heat,
            sign=mdp.sign,
            selected=None if request.state is None else mdp.states[request.state],
        )
        return Panel(
            " and ".join(names) or "Grid", [picture, *nearby, grid_rules(world, notation.payoff)]
        )


def backup_figure(model: Model, lookahead: Lookahead, request: PanelRequest) -> Figure:
    """The model's figure, with the values that the backup of the state in focus reads."""
    notation, state = notation_of(model), request.state or 0
    own = {}
    if request.own:
        for other in lookahead.model.live.tolist():
            source = lookahead.source_of(other, state)
            if source and source in request.own:
                own[other] = request.own[source]
    name = (
        "latest " + notation.symbols.value
        if lookahead.in_place
        else notation.marked(notation.symbols.value, lookahead, back=1)
    )
    return Figure(
        model,
        lookahead.policy,
        values=lookahead.seen_from(state),
        values_name=f"your {name}" if own else name,
        places=request.places,
        texts=own,
        order=lookahead.order or (),
    )
