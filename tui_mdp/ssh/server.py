"""Listens for a class, until it is told to stop."""

import asyncio
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import asyncssh

from tui_mdp.classroom.records import make_class_folder
from tui_mdp.classroom.roster import Roster
from tui_mdp.classroom.served_folders import note_served
from tui_mdp.errors import TutorError
from tui_mdp.ssh import terminal
from tui_mdp.ssh.announcement import announcement
from tui_mdp.ssh.connection import Connection, ServerState
from tui_mdp.ssh.limits import Limits, allow_descriptors, warn_of_refusals
from tui_mdp.ssh.processes import ForkServer
from tui_mdp.ssh.renaming import note_keys
from tui_mdp.ssh.session import RESUME

_WINDOW = 2**16  # bytes of typing that a client may send ahead of the tutor
_MOST_KEYS = 20  # an agent offers all that it has, one by one


class Address(NamedTuple):
    """Where the server listens, and the host name that students are told, if one is known."""

    host: str
    port: int
    name: str


def host_key() -> asyncssh.SSHKey:
    """The server's private key.

    Made on first use and then kept, since clients distrust a key that changes.
    """
    path = make_class_folder() / "host_key"
    try:
        path.touch(0o600)
        path.chmod(0o600)
        if not path.stat().st_size:
            asyncssh.generate_private_key("ssh-ed25519").write_private_key(path)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "this is not a private key"
        mend = "Restore it from a backup, or move it away to have a new one made."
        raise TutorError(f"{path}: {cause}. {mend}") from None


def serve(
    address: Address,
    roster: Roster,
    folders: Sequence[Path],
    limits: Limits,
    say: Callable[[str], None],
) -> None:
    """Serve the tutor over SSH until SIGINT or SIGTERM. `say` prints how to connect."""
    note_keys(roster.names())  # a roster that cannot be read is found out now
    key = host_key()
    allow_descriptors(limits)
    warn_of_refusals(limits)
    with closing(ForkServer(folders)) as fork_server:
        state = ServerState(roster, fork_server, limits)
        asyncio.run(_serve_until_stopped(address, key, state, folders, say))


async def _serve_until_stopped(
    address: Address,
    key: asyncssh.SSHKey,
    state: ServerState,
    folders: Sequence[Path],
    say: Callable[[str], None],
) -> None:
    if not await state.fork_server.wait_until_ready():
        raise TutorError("The tutor could not be loaded, for the reason given above.")
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    listener = await _listen(address.host, address.port, key, state)
    note_served(folders)  # only now, so that a server which fails to start changes nothing
    port = listener.sockets[0].getsockname()[1]
    say(announcement(address.host, port, address.name, key.get_fingerprint(), state.roster))
    died = asyncio.create_task(state.fork_server.wait_until_dead())
    died.add_done_callback(lambda _: stop.set())
    await stop.wait()
    listener.close()
    connections = list(state.logged_in)
    for connection in connections:
        connection.dismiss(f"The server is shutting down. {RESUME}")
    await asyncio.gather(*(connection.wait_closed() for connection in connections))
    if died.done():
        raise TutorError("The process that starts learners' tutors was killed. Serve again.")


async def _listen(
    host: str, port: int, key: asyncssh.SSHKey, state: ServerState
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            backlog=state.limits.seats,
            server_factory=lambda: Connection(state),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            accept_env=terminal.ACCEPTED,
            line_editor=False,
            encoding=None,
            window=_WINDOW,
            max_startups=state.limits.seats,
            max_auth_tries=_MOST_KEYS,
            login_timeout=0,  # Connection keeps the time, until a session has started
            keepalive_interval=state.limits.keepalive,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address here"
        raise TutorError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
        ) from None
