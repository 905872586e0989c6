"""The command that reports on a class."""

from dataclasses import asdict
from datetime import time as time_of_day
from math import inf
from pathlib import Path

import click

from tui_mdp.cli.options import Settings, pass_settings, with_json, with_lessons
from tui_mdp.cli.output import say, say_json, show
from tui_mdp.cli.progress_bar import progress_bar
from tui_mdp.cli.serving import with_roster
from tui_mdp.errors import TutorError


@click.command()
@click.option(
    "--student", metavar="WHO", default="", help="One student, by ID or name, with their answers."
)
@click.option("--lesson", metavar="ID", default="", help="One lesson, with all of its questions.")
@click.option("--since", metavar="DATE", help="Only answers from this date on.")
@click.option("--until", metavar="DATE", help="Only answers up to this date.")
@click.option("--answers", is_flag=True, help="List every answer, as it was asked and given.")
@click.option("--csv", "csv_file", metavar="FILE", type=Path, help="Also write a row per learner.")
@with_roster
@with_json
@with_lessons
@pass_settings
def report(
    settings: Settings,
    student: str,
    lesson: str,
    since: str | None,
    until: str | None,
    answers: bool,
    csv_file: Path | None,
    roster: Path | None,
    as_json: bool,
) -> None:
    """Print the scores of the class that you serve, and what it got wrong.

    The lessons are those that were last served, unless --lessons is given.
    With --roster, keys' owners who have never connected are listed too.
    """
    from tui_mdp.classroom.doubles import double_warnings
    from tui_mdp.classroom.report import class_report
    from tui_mdp.classroom.report_csv import write_csv
    from tui_mdp.classroom.report_tables import as_blocks
    from tui_mdp.classroom.roster import Roster
    from tui_mdp.classroom.selection import Selection
    from tui_mdp.classroom.served_folders import served_folders

    first = _moment("--since", since, time_of_day.min) if since else -inf
    last = _moment("--until", until, time_of_day.max) if until else inf
    selection = Selection(student, lesson, first, last, answers or bool(student))
    folders = settings.folders or served_folders()
    settings.folders = folders or []
    outlines = settings.catalogue().outlines()
    for each in outlines:
        if csv_file and each.problem and each.unit and each.unit.due is not None:
            cause = f"The scores of {each.unit.title} would be wrong, so no CSV is written."
            raise TutorError(f"{each.problem}\n{cause} Mend the lesson first.")
    with progress_bar():
        found = class_report(outlines, Roster(roster).names(), selection)
    found.warnings += double_warnings(each.name for each in found.learners if not each.id)
    if folders is None and not found.homework:
        found.warnings.append(
            "No homework is scored: the class's folder does not say which lessons were served. "
            "If there is homework, give its folder with --lessons DIR."
        )
    if csv_file:
        write_csv(found, csv_file)
    if as_json:
        say_json(asdict(found))
    else:
        show(as_blocks(found, selection))
    for warning in found.warnings:
        say(warning, error=True)


def _moment(option: str, typed: str, time_if_none: time_of_day) -> float:
    from tui_mdp.course.file.dates import read_moment

    try:
        return read_moment(typed, time_if_none)
    except TutorError as error:
        raise TutorError(f"{option}: {error}") from None


COMMANDS = [report]
