"""The command that opens the sandbox, in the app or in line mode."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from tui_mdp.cli.options import Settings, pass_settings, with_lessons, with_plain
from tui_mdp.cli.output import is_ascii
from tui_mdp.cli.studying import has_screen
from tui_mdp.errors import TutorError

if TYPE_CHECKING:
    from tui_mdp.course.catalogue import Catalogue
    from tui_mdp.plain.console import Console
    from tui_mdp.tutor.sandbox.sandbox import Sandbox


@click.command()
@click.argument("lesson", required=False)
@click.option("--model", metavar="NAME", help="Open this one of the lesson's models.")
@click.option("--grid", "blank", flag_value="grid", help="Open a blank grid.")
@click.option("--table", "blank", flag_value="table", help="Open a blank table, to type rows into.")
@with_plain
@with_lessons
@pass_settings
def sandbox(settings: Settings, lesson: str | None, model: str | None, blank: str | None) -> None:
    """Edit a model, and see its values and policy follow."""
    if model and not lesson:
        raise click.UsageError("--model needs a LESSON.")
    if blank and lesson:
        raise click.UsageError(f"Give a LESSON or --{blank}, not both.")
    from tui_mdp.tutor.sandbox.draft import Draft
    from tui_mdp.tutor.sandbox.sandbox import Sandbox

    opened = settings.lesson(lesson) if lesson else None

    def draft() -> Draft:
        if opened:
            return Draft.of(opened.model(model))
        return Draft.blank_table() if blank == "table" else Draft.blank_grid()

    if not has_screen(settings):
        others = list(opened.models)[1:] if opened and not model else []
        _converse(Sandbox(draft()), settings.catalogue(), others)
        return
    from tui_mdp.ui.launch import launch
    from tui_mdp.ui.sandbox.choosing import opening_screen
    from tui_mdp.ui.sandbox.screen import SandboxScreen

    tutor = settings.tutor()
    files = tutor.catalogue
    screen = SandboxScreen(draft(), files) if model or blank else opening_screen(opened, files)
    launch(tutor, screen=screen, ascii_only=is_ascii())


def _converse(sandbox: Sandbox, files: Catalogue, others: list[str]) -> None:
    """Until the learner quits or the input ends."""
    from tui_mdp.plain.console import Console, Quit
    from tui_mdp.tutor.sandbox.commands import command_list, obey, report

    console = Console(is_ascii())
    with suppress(Quit):
        console.show(report(sandbox))
        console.say(f"Other models, for --model: {', '.join(others)}." * bool(others))
        console.say("Type an edit, such as discount 0.5. Or type help, or quit.")
        while True:
            word, _, rest = (typed := _command(console, sandbox)).partition(" ")
            try:
                if word.lower() in ("help", "?"):
                    console.show([command_list(sandbox)])
                elif word.lower() == "save":
                    _save(console, sandbox, rest, files)
                else:
                    obey(sandbox, typed)
                    console.show(report(sandbox))
            except TutorError as error:
                console.say(str(error))


def _command(console: Console, sandbox: Sandbox) -> str:
    """Raises `Quit` at the end. Someone at a terminal is asked first, if edits would be lost."""
    from tui_mdp.plain.console import Quit

    with suppress(Quit):
        if (typed := console.ask("Sandbox:")).lower() not in ("q", "quit", "exit"):
            return typed
    if sandbox.is_saved or not sys.stdin.isatty() or _agrees(console, "Quit, and lose your edits?"):
        raise Quit(on_purpose=True)
    return "show"


def _agrees(console: Console, question: str) -> bool:
    return console.ask(f"{question} y or n:").lower() in ("y", "yes")


def _save(console: Console, sandbox: Sandbox, name: str, files: Catalogue) -> None:
    from tui_mdp.authoring.saving import Exists, destination, save_model

    model, path = sandbox.draft.with_policies, destination(name, files)
    try:
        save_model(model, path)
    except Exists as error:
        if not _agrees(console, f"{error} Overwrite it?"):
            raise TutorError("Not saved.") from None
        save_model(model, path, overwrite=True)
    sandbox.mark_saved()
    console.say(f"Saved as {path}")


COMMANDS = [sandbox]
