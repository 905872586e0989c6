"""The command that opens the sandbox."""

import click

from tui_mdp.cli.options import Settings, pass_settings, with_lessons
from tui_mdp.cli.output import is_ascii
from tui_mdp.cli.studying import has_screen
from tui_mdp.errors import TutorError


@click.command()
@click.argument("lesson", required=False)
@click.option("--model", metavar="NAME", help="Open this one of the lesson's models.")
@with_lessons
@pass_settings
def sandbox(settings: Settings, lesson: str | None, model: str | None) -> None:
    """Edit a lesson's model or a blank grid, and see values and policy follow."""
    if model and not lesson:
        raise click.UsageError("--model needs a LESSON.")
    opened = settings.lesson(lesson) if lesson else None
    chosen = opened.model(model) if opened and model else None
    if not has_screen(settings):
        raise TutorError(
            "The sandbox needs a terminal. Without one, use mdp-tutor solve LESSON or "
            "mdp-tutor eval LESSON EXPR."
        )
    from tui_mdp.tutor.sandbox.draft import Draft
    from tui_mdp.ui.launch import launch
    from tui_mdp.ui.sandbox.choosing import opening_screen
    from tui_mdp.ui.sandbox.screen import SandboxScreen

    tutor = settings.tutor()
    screen = SandboxScreen(Draft.of(chosen)) if chosen else opening_screen(opened, tutor.catalogue)
    launch(tutor, screen=screen, ascii_only=is_ascii())


COMMANDS = [sandbox]
