"""The command that enrols a class."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui_mdp.cli.output import say

if TYPE_CHECKING:
    from tui_mdp.classroom.enrolment import Enrolment
    from tui_mdp.classroom.students import Student


@click.command()
@click.argument("list_file", metavar="[LIST.csv]", type=Path, required=False)
@click.option("--codes", metavar="FILE", type=Path, help="Where to write the list with its codes.")
@click.option("--id", "id_heading", metavar="HEADING", help="The column that has students' IDs.")
@click.option("--renew", metavar="ID", multiple=True, help="Give a listed student a new code.")
@click.option("--revoke", metavar="ID", multiple=True, help="Cancel a code. This takes no list.")
def enrol(
    list_file: Path | None,
    codes: Path | None,
    id_heading: str | None,
    renew: tuple[str, ...],
    revoke: tuple[str, ...],
) -> None:
    """Give each student on a class list a code to log in with.

    The list is a CSV file from Canvas, Moodle or a spreadsheet. Enrolling again adds students and
    corrects names. It changes nobody's code or progress.
    """
    from tui_mdp.classroom import enrolment
    from tui_mdp.classroom.class_list import read_class_list

    if revoke and not (list_file or codes or renew):
        say(f"Revoked, with their work kept: {_names(enrolment.revoke(revoke))}.")
    elif list_file and codes and not revoke:
        done = enrolment.enrol(read_class_list(list_file, id_heading), codes, renew)
        say("\n".join(_describe(done, codes)))
    else:
        raise click.UsageError("Give LIST.csv with --codes CODES.csv, or --revoke ID alone.")


def _describe(done: Enrolment, codes: Path) -> Iterator[str]:
    """The lines that tell the instructor what enrolling did, and what to do next."""
    from tui_mdp.content.numbers import format_count

    added = format_count(len(done.added), "new student")
    yield f'Enrolled {added}. IDs are from the column "{done.id_heading}".'
    if done.kept:
        yield f"Enrolled before, with the same code and progress: {len(done.kept)}."
    for former, student in done.renamed:
        yield f"Renamed: {former} is now {_names([student])}."
    if done.renewed:
        yield f"Given a new code, in place of the old: {_names(done.renewed)}."
    if done.revoked:
        yield f"Still revoked, until you --renew ID: {_names(done.revoked)}."
    if done.unlisted:
        yield f"Not on this list, but let in until you --revoke ID: {_names(done.unlisted)}."
    if done.blank:
        blank = format_count(done.blank, "earlier code")
        yield f"Left blank: {blank}, of which only hashes are kept. If one is lost, --renew ID."
    yield f"Wrote {codes}. Send each student their own code, then run: {_serving_command()}"


def _serving_command() -> str:
    """Return the command that serves the course in this folder, or else the bundled one."""
    from tui_mdp.course.catalogue import toml_files
    from tui_mdp.course.file.course_file import is_course_file

    has_course = any(map(is_course_file, toml_files(Path())))
    return "mdp-tutor serve --lessons ." if has_course else "mdp-tutor serve"


def _names(students: Sequence[Student]) -> str:
    return "; ".join(f"{student.name} ({student.id})" for student in students)


COMMANDS = [enrol]
