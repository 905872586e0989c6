"""The command that serves a class."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui_mdp.cli.options import Settings, pass_settings, with_lessons
from tui_mdp.cli.output import say
from tui_mdp.errors import TutorError

if TYPE_CHECKING:
    from tui_mdp.classroom.roster import Roster

with_roster = click.option(
    "--roster",
    metavar="FILE",
    type=Path,
    help="authorized_keys lines, each ending in the student's name.",
)


@click.command()
@click.option(
    "--host", help="The address to listen on: 127.0.0.1, or all once a class is enrolled."
)
@click.option("--name", metavar="HOST", help="This machine's name, as students are to type it.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True)
@with_roster
@click.option("--open", "is_open", is_flag=True, help="Let in anyone who has an SSH key.")
@click.option("--seats", type=click.IntRange(1, 10_000), help="The most connections at once.")
@click.option("--forced", is_flag=True, help="Serve one learner, as OpenSSH's ForceCommand.")
@click.option(
    "--keys", is_flag=True, help="Print the roster's keys for OpenSSH, and any bad lines."
)
@with_lessons
@pass_settings
def serve(
    settings: Settings,
    host: str | None,
    name: str | None,
    port: int,
    roster: Path | None,
    is_open: bool,
    seats: int | None,
    forced: bool,
    keys: bool,
) -> None:
    """Serve the tutor to a class over SSH."""
    if os.name != "posix":
        raise TutorError("serve needs a POSIX system, such as Linux. On Windows, run it in WSL.")
    import logging

    from tui_mdp.classroom.roster import Roster
    from tui_mdp.classroom.students import enrolled
    from tui_mdp.ssh import server
    from tui_mdp.ssh.announcement import EVERY_ADDRESS, is_loopback, public_name
    from tui_mdp.ssh.limits import Limits

    if keys:
        from tui_mdp.ssh.forced import authorized_keys

        if not roster:
            raise click.UsageError("--keys needs --roster FILE.")
        for key in authorized_keys(listed := Roster(roster)):
            click.echo(key)
        _warn_of_doubles(listed)
        return
    if forced:
        from tui_mdp.ssh.forced import serve_one

        status = serve_one(Roster(roster, is_open or not roster), settings.folders)
        raise click.exceptions.Exit(status)
    has_class = bool(enrolled())
    if host is None:
        host = EVERY_ADDRESS if has_class and not is_open else "127.0.0.1"
    if not (has_class or roster or is_open):
        if not is_loopback(host):
            raise TutorError(
                f"Other machines could reach --host {host}. Say who may connect with "
                "mdp-tutor enrol or --roster FILE, or let in anyone with --open."
            )
        is_open = True
    log = logging.getLogger("tui_mdp")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    limits = Limits(seats=seats or Limits.seats)
    address = server.Address(host, port, name or public_name(host))
    listed = Roster(roster, is_open)
    _warn_of_doubles(listed)
    server.serve(address, listed, settings.folders, limits, say)


def _warn_of_doubles(roster: Roster) -> None:
    from tui_mdp.classroom.doubles import double_warnings

    for warning in double_warnings(entry.name for entry in roster.entries().values()):
        say(warning, error=True)


COMMANDS = [serve]
