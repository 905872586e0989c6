"""The commands for people who write lessons."""

import glob
import json
import os
from dataclasses import asdict
from pathlib import Path

import click

from tui_mdp.cli.options import Settings, pass_settings, with_json, with_lessons
from tui_mdp.cli.output import say, say_json
from tui_mdp.cli.progress_bar import progress_bar
from tui_mdp.errors import TutorError
from tui_mdp.work import tracked


def _expand_pattern(name: str) -> list[str]:
    """The files that a pattern such as *.toml names: Windows's shells leave that to the program."""
    return [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _named_lesson_files(settings: Settings, names: tuple[str, ...]) -> list[Path]:
    """The lesson files that these patterns, folders and ids name, each once."""
    from tui_mdp.course.catalogue import toml_files

    files: list[Path] = []
    for name in [match for typed in names or (".",) for match in _expand_pattern(typed)]:
        if not os.path.isdir(name):
            files.append(settings.catalogue().locate(name))
        elif found := [p for p in toml_files(Path(name)) if p.name != "pyproject.toml"]:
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
    """Report every fault of each lesson, and of a course file.

    PATH is a file, a folder or a lesson's id. Default: the lessons in this folder.
    """
    from tui_mdp.authoring.check import note_clashes, report_on
    from tui_mdp.authoring.check_course import note_unknown_foundations, report_on_course
    from tui_mdp.course.file.course_file import is_course_file

    with progress_bar():
        reports = [
            report_on_course(path, settings.folders)
            if is_course_file(path)
            else report_on(path, seed)
            for path in tracked(_named_lesson_files(settings, paths), "Checking")
        ]
    note_clashes(reports, settings.catalogue().every_lesson())
    note_unknown_foundations(reports, settings.folders)
    if as_json:
        say_json([asdict(fault) for report in reports for fault in report.faults])
        for report in reports:
            for sentence in report.left_undone:
                say(f"note: {report.path}: {sentence}", error=True)
    else:
        for report in reports:
            for fault in report.faults:
                say(str(fault), error=True)
            say(str(report), error=not report.is_sound)
    if not all(report.is_sound for report in reports):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("name")
@click.option(
    "--template",
    type=click.Choice(["matrices", "rows", "grid", "episodes"]),
    help="How the model is written. Default: matrices.",
)
@click.option("--from", "original", metavar="LESSON", help="Copy this lesson instead.")
@with_lessons
@pass_settings
def new(settings: Settings, name: str, template: str | None, original: str | None) -> None:
    """Start a lesson: write NAME.toml here. It never overwrites."""
    from tui_mdp.authoring.starting import start_lesson

    if template and original:
        raise click.UsageError("Give --template or --from, not both.")
    catalogue = settings.catalogue()
    copied = catalogue.locate(original) if original else None
    path = start_lesson(name, template or "matrices", copied, catalogue)
    typed = f'"{path}"' if " " in str(path) else path
    say(f"Wrote {path}. Edit it, and then:\n  mdp-tutor check {typed}\n  mdp-tutor preview {typed}")


@click.command()
def schema() -> None:
    """Print the JSON Schema of a lesson, for an editor to complete keys with."""
    from tui_mdp.course.file.lesson_spec import json_schema

    click.echo(json.dumps(json_schema(), indent=2))


@click.command()
@click.argument("names", metavar="LESSON...", nargs=-1, required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["html", "exam", "gift"], case_sensitive=False),
    default="html",
    show_default=True,
    help="A worksheet and its key, an exam and its answers, or questions for Moodle.",
)
@click.option("--title", default="Exam", help="The heading of an exam.")
@click.option("--variants", type=click.IntRange(1, 100), help="So many, each with fresh numbers.")
@click.option("--seed", type=int, help="Draw the numbers from this seed, or from this one on.")
@click.option("--no-reading", is_flag=True, help="Leave the reading pages off the worksheet.")
@click.option("-o", "--out", metavar="DIR", type=Path, default=".", help="Write in this folder.")
@with_lessons
@pass_settings
def export(
    settings: Settings,
    names: tuple[str, ...],
    kind: str,
    title: str,
    variants: int | None,
    seed: int | None,
    no_reading: bool,
    out: Path,
) -> None:
    """Write a worksheet with a worked key, an exam, or questions for Moodle.

    An exam takes several lessons, or single questions with their marks: returns/discounted=2.
    """
    from tui_mdp.authoring.export.exam import read_pick
    from tui_mdp.authoring.export.files import export_exam, export_lesson

    locate = settings.catalogue().locate
    with progress_bar():
        if kind == "exam":
            picks = [read_pick(name, locate) for name in names]
            files, losses = export_exam(picks, title, out, variants or 1, seed)
        elif len(names) == 1:
            files, losses = export_lesson(
                locate(names[0]), kind, out, variants, seed, not no_reading
            )
        else:
            raise click.UsageError("Give one lesson. Only --format exam takes several.")
    for file in files:
        say(f"Wrote {file}")
    for loss in losses:
        say(f"note: {loss}", error=True)


COMMANDS = [new, check, export, schema]
