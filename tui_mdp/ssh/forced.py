"""One learner whom OpenSSH has let in, with this as its ForceCommand."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tui_mdp.errors import TutorError
from tui_mdp.ssh import terminal
from tui_mdp.ssh.limits import Limits
from tui_mdp.ssh.records import make_class_folder
from tui_mdp.ssh.roster import Roster, fingerprint_of
from tui_mdp.ssh.seat import ServedCatalogue, sit


def serve_one(roster: Roster, folders: Sequence[Path]) -> int:
    """Returns the exit status."""
    if "SSH_ORIGINAL_COMMAND" in os.environ:
        raise TutorError(terminal.NO_COMMANDS)
    if not (name := roster.learner(fingerprint_of(_proved_key()))):
        raise TutorError("Your key is not on the roster. Send its .pub file to your instructor.")
    with suppress(TutorError):  # the tutor will say that it cannot save, and name no path
        make_class_folder()
    settings = terminal.settings_for(os.environ.get("TERM"), os.environ)
    return sit(name, settings, ServedCatalogue(folders), Limits())


def _proved_key() -> str:
    """sshd lists the methods that succeeded, as in `publickey ssh-ed25519 AAAA…`."""
    with suppress(KeyError, OSError):
        for line in Path(os.environ["SSH_USER_AUTH"]).read_text().splitlines():
            method, _, key = line.partition(" ")
            if method == "publickey":
                return key
    raise TutorError(
        "--forced needs a key that OpenSSH has checked. In sshd_config, set ExposeAuthInfo yes "
        "and AuthenticationMethods publickey."
    )
