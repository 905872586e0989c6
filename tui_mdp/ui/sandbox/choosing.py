"""Choosing what to open in the sandbox."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from textual.screen import Screen

from tui_mdp.course.catalogue import Catalogue
from tui_mdp.course.lesson import Lesson, open_lesson
from tui_mdp.course.model import Model
from tui_mdp.mdp.model import MDP
from tui_mdp.text.blocks import Span, line, paragraph
from tui_mdp.text.numbers import count, given
from tui_mdp.text.spans import padded, size
from tui_mdp.tutor.sandbox.draft import Draft
from tui_mdp.ui.sandbox.screen import RESCUED, SandboxScreen
from tui_mdp.ui.screens.menu import MenuScreen, menu


class Choice(NamedTuple):
    name: str
    about: str
    draft: Callable[[], Draft]


def opening_screen(lesson: Lesson | None, catalogue: Catalogue | None) -> Screen[Any]:
    """A list to choose from, unless there is no choice. With no catalogue, no file is looked for."""
    models = [model for model in lesson.models.values() if model.has_states] if lesson else []
    choices = [Choice(model.name, _about(model), partial(Draft.of, model)) for model in models]
    choices.append(Choice("A blank grid", "to build your own", Draft.blank))
    if catalogue and os.path.isfile(rescued := catalogue.home / RESCUED):
        about = "as they were when you last quit without saving"
        choices.append(
            Choice("Unsaved edits", about, lambda: Draft.of(open_lesson(rescued).model()))
        )
    if not lesson and len(choices) == 1:
        return SandboxScreen(Draft.blank())
    lacking = "This lesson has no model with states. " * bool(lesson and not models)
    return ChoosingScreen(f"{lacking}What would you like to experiment with?", choices)


def _about(model: Model) -> str:
    what = count(len(model.mdp.states), "state")
    if not isinstance(model.body, MDP):
        what += ", counted from episodes"
    elif model.grid:
        what = f"{len(model.grid.cells[0])}×{len(model.grid.cells)} grid"
    return f"{what}, {model.symbols.discount} = {given(model.discount)}"


class ChoosingScreen(MenuScreen[None]):
    HELP = "The sandbox works on a copy, so the lesson itself is never changed."

    def __init__(self, lead: str, choices: list[Choice]) -> None:
        super().__init__()
        self.lead, self.choices = lead, choices

    @property
    def length(self) -> int:
        return len(self.choices)

    def draw(self) -> None:
        names = max(size(line(choice.name)) for choice in self.choices) + 2
        rows = [line(padded(line(c.name), names), Span(c.about, "muted")) for c in self.choices]
        self.head.show(line("Sandbox", style="title"))
        self.desk.show([paragraph(self.lead), menu(rows, self.current)])

    def action_choose(self) -> None:
        self.app.attempt(lambda: SandboxScreen(self.choices[self.current].draft()), replacing=self)
