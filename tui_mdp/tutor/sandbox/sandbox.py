"""One sitting in the sandbox: the model, its history, the cursor and the view. Nothing is slow."""

from collections import deque
from dataclasses import replace

from tui_mdp.errors import TutorError
from tui_mdp.mdp.grid import FLOOR, START, WALL, Cell, GridWorld
from tui_mdp.tutor.sandbox import edits
from tui_mdp.tutor.sandbox.dials import Dial, dials
from tui_mdp.tutor.sandbox.draft import OWN, UNIFORM, Choices, Cursor, Draft
from tui_mdp.tutor.sandbox.scene import Request, Scene, View
from tui_mdp.tutor.working.notation import notation
from tui_mdp.tutor.working.systems import listed

_CLOCKWISE = ["up", "right", "down", "left"]
_MOST_UNDONE = 500


class Sandbox:
    """An edit that makes no sense raises a `TutorError`, and changes nothing."""

    def __init__(self, draft: Draft, seed: int = 0) -> None:
        self.draft = self._saved = draft
        self.history: deque[Draft] = deque(maxlen=_MOST_UNDONE)
        self.view, self.cursor, self.seed = View.VALUES, Cursor(0), seed
        self.steps = dict.fromkeys(View, 0)
        self.dial_key = "g"  # of the one that was used last
        self.scene: Scene | None = None  # the latest, which may lag behind the edits
        self.answered: Request | None = None
        self.news = ""
        if isinstance(world := draft.body, GridWorld):
            starts = (at for at, name in world.open_cells.items() if world.contents[name] == START)
            self.cursor = Cursor(*next(starts, next(iter(world.open_cells))))

    @property
    def request(self) -> Request:
        start = self.draft.state_at(self.cursor) if self.view is View.ROLLOUTS else None
        return Request(self.draft, self.view, self.steps[self.view], start, self.seed)

    @property
    def dials(self) -> dict[str, Dial]:
        return dials(self.draft, self.cursor)

    @property
    def is_saved(self) -> bool:
        return replace(self.draft, following=self._saved.following) == self._saved

    def mark_saved(self) -> None:
        self._saved = self.draft

    def receive(self, request: Request, scene: Scene) -> None:
        """Show this, and say where it changes the actions."""
        old, was, self.scene, self.answered = self.scene, self.answered, scene, request
        if scene.last_step is not None:
            self.steps[request.view] = min(self.steps[request.view], scene.last_step)
        if old and was and was.view is request.view and old.actions and scene.actions:
            now = scene.actions.items()
            changed = [name for name, actions in now if old.actions.get(name, actions) != actions]
            states = [scene.draft.model.mdp.index[name] for name in changed]
            where = listed(notation(scene.draft.model), states, 4)
            self.news = self.news or f"The actions changed in {where}." * bool(states)

    def move_to(self, cursor: Cursor) -> None:
        self.cursor = cursor.within(self.draft)

    def look_at(self, view: View) -> None:
        self.view = view

    def step(self, by: int) -> None:
        self.steps[self.view] = max(self.steps[self.view] + by, 0)

    def _become(self, draft: Draft) -> None:
        """The cursor stays on its cell, though rows come and go above it."""
        grown = draft.extent[1] - self.draft.extent[1]
        self.draft = draft
        self.move_to(Cursor(self.cursor.row + grown, self.cursor.column))

    def edit(self, draft: Draft) -> None:
        if draft != self.draft:
            self.history.append(replace(self.draft))  # a copy, without the arrays built for it
            self._become(draft)

    def undo(self) -> None:
        self._become(self.history.pop())

    def turn(self, by: int) -> None:
        self.edit(self.dials[self.dial_key].turned(by))

    def set(self, text: str) -> None:
        self.edit(self.dials[self.dial_key].typed(text))

    def lay(self, cell: Cell) -> None:
        """Make the marked cell a wall or floor. A wall laid on a wall removes it."""
        world = self.draft.body
        assert isinstance(world, GridWorld)
        cell = FLOOR if self.draft.state_at(self.cursor) is None else cell
        self.edit(replace(self.draft, body=edits.with_cell(world, self.cursor, cell)))

    def next_policy(self) -> None:
        """The optimal one, the learner's own, the lesson's, then the uniform one."""
        own_first = sorted(self.draft.policies, key=lambda name: name != OWN)
        names = list(dict.fromkeys([None, *own_first, UNIFORM]))
        after = names[(names.index(self.draft.following) + 1) % len(names)]
        self.draft = replace(self.draft, following=after)
        self._show_policy()

    def choose_action(self) -> None:
        """Make the policy on show the learner's own, with another action in the marked state."""
        draft, body, choices = self.draft, self.draft.body, self._choices()
        if not isinstance(body, GridWorld):
            state, action, _ = body.offers[self.cursor.row]
            if choices.get(state) == action:
                offered = [offer.action for offer in body.offers if offer.state == state]
                if len(offered) == 1:
                    raise TutorError(f"State {state} has only one action, so there is no choice.")
                action = offered[(offered.index(action) + 1) % len(offered)]
        elif (cell := body.cells[self.cursor.row][self.cursor.column]) != WALL and isinstance(
            cell, str
        ):
            now = choices.get(state := body.name(*self.cursor))
            action = _CLOCKWISE[(_CLOCKWISE.index(now) + 1) % 4 if now in _CLOCKWISE else 1]
        else:
            raise TutorError("There is no action to choose here. Move to a floor cell.")
        policies = {**draft.policies, OWN: {**choices, state: action}}
        self.edit(replace(draft, policies=policies, following=OWN))
        self._show_policy()

    def _choices(self) -> Choices:
        """The policy on show. For the optimal one, that is the actions last drawn."""
        if self.draft.following in self.draft.policies:
            return self.draft.policies[self.draft.following]
        return {
            name: actions[0] for name, actions in (self.scene.actions if self.scene else {}).items()
        }

    def _show_policy(self) -> None:
        self.steps[View.ROUNDS] = 0
        if self.view in (View.SWEEPS, View.FLIPS):  # which have no use for a policy
            self.view = View.VALUES
