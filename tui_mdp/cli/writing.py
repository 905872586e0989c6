"""The commands for people who write lessons."""

import os
from dataclasses import asdict
from pathlib import Path

import click

from tui_mdp.cli.options import Settings, pass_settings, with_json, with_lessons
from tui_mdp.cli.output import say, say_json
from tui_mdp.errors import TutorError


def _files(settings: Settings, names: tuple[str, ...]) -> list[Path]:
    """Each file once, however it was named."""
    from tui_mdp.course.catalogue import lesson_files

    files: list[Path] = []
    for name in names or (".",):
        if not os.path.isdir(name):
            files.append(settings.catalogue().locate(name))
        elif found := [p for p in lesson_files(Path(name)) if p.name != "pyproject.toml"]:
            files += found
        else:
            raise TutorError(
                f"{name}: no lessons (.toml files) here. Start one: mdp-tutor new NAME"
            )
    return list({os.path.realpath(path): path for path in files}.values())


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--seed", type=int, help="Try this draw of the parameters, and no other.")
@with_json
@with_lessons
@pass_settings
def check(settings: Settings, paths: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Report every fault of each lesson.

    PATH is a file, a folder or a lesson's id. Default: the lessons in this folder.
    """
    from tui_mdp.authoring.check import note_clashes, report_on

    reports = [report_on(path, seed) for path in _files(settings, paths)]
    note_clashes(reports, settings.catalogue().outlines())
    if as_json:
        say_json([asdict(fault) for report in reports for fault in report.faults])
    for report in () if as_json else reports:
        for fault in report.faults:
            say(str(fault), error=True)
        say(str(report), error=not report.is_sound)
    if not all(report.is_sound for report in reports):
        raise click.exceptions.Exit(1)


COMMANDS = [check]
