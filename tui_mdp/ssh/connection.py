"""One connection: who it is, whether it is let in, and how long it may stay."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import asyncssh

from tui_mdp.classroom.roster import Roster
from tui_mdp.ssh.announcement import WITHOUT_KEYS
from tui_mdp.ssh.code_login import WrongCodes, current_students, is_withdrawn, owner_of
from tui_mdp.ssh.limits import Limits
from tui_mdp.ssh.processes import ForkServer
from tui_mdp.ssh.renaming import claim_record
from tui_mdp.ssh.session import RESUME, Session

log = logging.getLogger(__name__)

# Said to all, before any key is tried: a client that has none gives no later chance.
_BANNER = "mdp-tutor knows you by your SSH key. No key? Make one: ssh-keygen -t ed25519\n"
_ENROL = "Permission denied? Send its .pub file to your instructor, for the roster.\n"
_CODE_BANNER = "mdp-tutor knows you by the code that your instructor gave you.\n"
_EITHER_BANNER = "mdp-tutor knows you by your SSH key, or else asks for your code.\n"
_OPEN_BANNER = f"To be asked for it, add to your ssh command: {WITHOUT_KEYS}\n"
_ASK = "Type or paste your code. It does not show as you type."
_WRONG = "That code is wrong, or is no longer in use. Your instructor can give you a new one."
_WITHDRAWN = "Your code is no longer in use."
_REMOVED = "Your key is no longer on the roster."
_HANG_UP_WAIT = 2  # seconds


@dataclass
class ServerState:
    """What all connections share, with the learner's name for each that is logged in."""

    roster: Roster
    fork_server: ForkServer
    limits: Limits
    logged_in: dict[Connection, str] = field(default_factory=dict)
    wrong_codes: WrongCodes = field(default_factory=WrongCodes)

    def refusal(self, name: str) -> str:
        """The reason why this learner may not connect now, or "" if they may."""
        if [*self.logged_in.values()].count(name) >= self.limits.per_learner:
            return "You have too many connections open. Close one, or wait for a dead one to lapse."
        if len(self.logged_in) >= self.limits.seats:
            return "The class is full. Try again later."
        return ""


class Connection(asyncssh.SSHServer):
    """One client's SSH connection, from its login until it closes.

    What is not overridden here is refused: passwords, and forwarding of every kind.
    """

    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._claimed_name: str | None = None  # of the key last offered, which may not be held
        self._claimed_key = ""  # its fingerprint
        self._code_account: str | None = None  # of the right code, once one has been typed
        self._takes_codes = bool(current_students())
        self._wrong_tries = 0
        self._greeted = False
        self._held = ExitStack()  # until the connection closes
        self._session: Session | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._access_check: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = conn.get_extra_info("peername")[0]
        self._set_deadline(self._state.limits.login, "No session was opened in time.")

    def begin_auth(self, username: str) -> bool:
        """Send the banner, once, and require a key or a code of everyone."""
        if not self._greeted:
            self._connection.send_auth_banner(self._banner())
        self._greeted = True
        return True

    def _banner(self) -> str:
        is_open = self._state.roster.is_open
        if not self._takes_codes:
            return _BANNER if is_open else _BANNER + _ENROL
        if is_open:
            return _EITHER_BANNER + _OPEN_BANNER
        return _EITHER_BANNER if self._state.roster.path else _CODE_BANNER

    def kbdint_auth_supported(self) -> bool:
        return self._takes_codes and self._wrong_tries < self._state.limits.code_tries

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        """The prompt for a code, which says so if the last was wrong."""
        return "", _WRONG if self._wrong_tries else _ASK, "", [("Code: ", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        """Whether a code is right.

        A right one never waits, as a lecture hall may share its address with someone guessing.
        """
        if not self.kbdint_auth_supported():  # a client may send more answers than were asked for
            return False
        if student := owner_of("".join(responses)):
            self._code_account = student.account
            self._watch_access(student.account, partial(is_withdrawn, student), _WITHDRAWN)
            return True
        limits = self._state.limits
        log.info("A wrong code came from %s.", self._address)
        self._wrong_tries += 1
        if self._state.wrong_codes.add(self._address, time.monotonic()) > limits.wrong_codes:
            self._wrong_tries = limits.code_tries
            self._set_deadline(limits.wrong_code_wait, _WRONG)
            await self._connection.wait_closed()
        elif self._wrong_tries >= limits.code_tries:
            self.dismiss(_WRONG)
        return False

    def _watch_access(self, name: str, is_lost: Callable[[], bool], reason: str) -> None:
        """Dismiss the learner if their code or key is withdrawn, or else look again in a while."""
        if is_lost():
            log.info("%s was dismissed: their code or key is no longer in use.", name)
            self.dismiss(f"{reason} Your answers are saved. Ask your instructor.")
        else:
            wait, loop = self._state.limits.access_check, asyncio.get_running_loop()
            self._access_check = loop.call_later(wait, self._watch_access, name, is_lost, reason)

    def public_key_auth_supported(self) -> bool:
        return bool(self._state.roster.path or self._state.roster.is_open)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether a key is let in. Anyone can offer any public key, so this proves nothing yet."""
        self._claimed_key = key.get_fingerprint()
        self._claimed_name = self._state.roster.name_of(self._claimed_key)
        return self._claimed_name is not None

    def auth_completed(self) -> None:
        """Log the learner in, or disconnect them if there are too many connections.

        Called straight after a right code, or else after the signature of the key last offered
        has been verified. A key offered before a code was never proved, and counts for nothing.
        """
        name = self._code_account or self._claimed_name
        assert name
        if refusal := self._state.refusal(name):
            log.info("%s was turned away: %s", name, refusal)
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, refusal)
        else:
            log.info("%s connected from %s.", name, self._address)
            self._state.logged_in[self] = self._code_account or claim_record(
                self._state.roster, self._claimed_key, name, self._held
            )
            if not self._code_account and name != self._claimed_key:  # the roster named it
                is_removed = partial(self._state.roster.lacks, self._claimed_key)
                self._watch_access(name, is_removed, _REMOVED)

    def session_requested(self) -> Session | bool:
        """The connection's one session, or False if it has had one or is not logged in.

        There is only one so that counting connections counts processes.
        """
        state = self._state
        if self._session or self not in state.logged_in:
            return False
        self._session = Session(
            state.logged_in[self], state.fork_server, state.limits, self._restart_idle_timer
        )
        return self._session

    def _restart_idle_timer(self) -> None:
        self._set_deadline(
            self._state.limits.idle, f"You have been idle for a long while. {RESUME}"
        )

    def _set_deadline(self, seconds: float, reason: str) -> None:
        """Dismiss the client after so many seconds, in place of any earlier deadline."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.dismiss, reason)

    def dismiss(self, reason: str) -> None:
        """Tell the client the reason, and close the connection.

        A client with a session hangs up when that ends. One that does not is cut off.
        """
        if self._session:
            self._session.dismiss(reason)
            asyncio.get_running_loop().call_later(_HANG_UP_WAIT, self._connection.abort)
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    async def wait_closed(self) -> None:
        """Wait until the connection has closed."""
        await self._connection.wait_closed()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in filter(None, [self._deadline, self._access_check]):
            timer.cancel()
        self._held.close()
        if name := self._state.logged_in.pop(self, None):
            log.info("%s left.", name)
