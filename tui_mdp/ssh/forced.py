"""Serving under OpenSSH: the keys that it lets in, and the one learner whom it has let in."""

import logging
import os
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from tui_mdp.classroom.records import make_class_folder
from tui_mdp.classroom.roster import Roster
from tui_mdp.classroom.roster_lines import fingerprint_of
from tui_mdp.classroom.served_folders import note_served
from tui_mdp.errors import TutorError
from tui_mdp.ssh import terminal
from tui_mdp.ssh.learner import ServedCatalogue, error_log, run_learner
from tui_mdp.ssh.limits import Limits
from tui_mdp.ssh.renaming import claim_record
from tui_mdp.views import can_draw

log = logging.getLogger("tui_mdp")

_REMOVED = "Your key is no longer on the roster. Your answers are saved. Ask your instructor."
_MESSAGE_WAIT = 2  # seconds


def authorized_keys(roster: Roster) -> list[str]:
    """The roster's keys as lines for sshd, each allowed a terminal and nothing else."""
    return [f"restrict,pty {entry.key}" for entry in roster.entries().values()]


def serve_one(roster: Roster, folders: Sequence[Path]) -> int:
    """Run the tutor for the learner whom sshd has let in, and return the exit status."""
    if "SSH_ORIGINAL_COMMAND" in os.environ:
        raise TutorError(terminal.NO_COMMANDS)
    fingerprint = fingerprint_of(_verified_key())
    os.umask(0o077)
    with suppress(TutorError):  # the tutor will say that it cannot save, and name no path
        make_class_folder()
    log.addHandler(logging.StreamHandler(error_log()))  # standard error is the learner's
    if not (name := roster.name_of(fingerprint)):
        log.warning("%s was turned away: the key is not on the roster.", fingerprint)
        raise TutorError("Your key is not on the roster. Send its .pub file to your instructor.")
    note_served(folders)
    settings = terminal.settings_for(os.environ.get("TERM"), os.environ)
    limits = Limits()
    with ExitStack() as session:
        record = claim_record(roster, fingerprint, name, session)
        if name != fingerprint:  # the roster named it
            watched = (roster, fingerprint, limits.access_check)
            threading.Thread(target=_exit_once_removed, args=watched, daemon=True).start()
        return 1 if run_learner(record, settings, ServedCatalogue(folders), limits) else 0


def _exit_once_removed(roster: Roster, fingerprint: str, interval: float) -> None:
    """End the process when the key has left the roster. Every answer is already saved."""
    while not roster.lacks(fingerprint):
        time.sleep(interval)
    log.warning("%s was dismissed: the key is no longer on the roster.", fingerprint)
    # A client that has stopped reading would block the message, and so keep its session.
    threading.Timer(_MESSAGE_WAIT, os._exit, [1]).start()
    with suppress(OSError):
        restore = terminal.RESTORE if can_draw() else b""
        os.write(1, restore + f"\r\n{_REMOVED}\r\n".encode())
    os._exit(1)


def _verified_key() -> str:
    """The public key that sshd checked for this session.

    sshd lists the methods that succeeded, as in `publickey ssh-ed25519 AAAA…`.
    """
    with suppress(KeyError, OSError):
        for line in Path(os.environ["SSH_USER_AUTH"]).read_text().splitlines():
            method, _, key = line.partition(" ")
            if method == "publickey":
                return key
    raise TutorError(
        "--forced needs a key that OpenSSH has checked. In sshd_config, set ExposeAuthInfo yes "
        "and AuthenticationMethods publickey."
    )
