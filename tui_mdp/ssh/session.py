"""One SSH session: starts the learner's process, and relays between it and the client."""

import asyncio
import logging
import os
import select
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import cast

import asyncssh

from tui_mdp.ssh import terminal
from tui_mdp.ssh.input_relay import InputRelay
from tui_mdp.ssh.limits import Limits
from tui_mdp.ssh.processes import NOT_STARTED, ForkServer, read_output

log = logging.getLogger(__name__)

RESUME = "Your answers are saved. Connect again to carry on."
_STOPPED = "The tutor was stopped, perhaps for taking more than its share of the server."
_NOT_STARTED = "The tutor could not be started. Try again in a minute, or tell your instructor."
_RETRY = 0.1  # seconds between looks at a link that is full


class Session(asyncssh.SSHServerSession[bytes]):
    """A learner's shell session, which runs the tutor in a process of its own.

    What is not overridden here is refused, subsystems such as SFTP among it.
    """

    def __init__(
        self, name: str, fork_server: ForkServer, limits: Limits, on_activity: Callable[[], None]
    ) -> None:
        """Prepare a session, which calls `on_activity` whenever the learner does something."""
        self._name, self._fork_server, self._limits = name, fork_server, limits
        self._on_activity = on_activity
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._relay: asyncio.Task[None] | None = None
        self._input: InputRelay | None = None
        self._pty: int | None = None
        self._has_drawn = False
        self._window_open = asyncio.Event()
        self._window_open.set()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command, but only so that the refusal can say what to do."""
        return True

    def session_started(self) -> None:
        """Start the learner's process and relay its output, or refuse a command."""
        assert self._channel
        if self._channel.get_command() is not None:
            self.dismiss(terminal.NO_COMMANDS)
            return
        self._on_activity()
        held = ExitStack()
        try:
            output, control = self._start(self._channel, held)
        except Exception as error:  # asyncssh would drop the link, and log nothing
            held.close()
            self._not_started(repr(error))
            return
        self._relay = asyncio.create_task(self._relay_output(self._channel, output, control))
        self._relay.add_done_callback(lambda _: held.close())

    def _start(self, channel: asyncssh.SSHServerChannel[bytes], held: ExitStack) -> tuple[int, int]:
        """Fork the learner's process.

        Return the descriptors of its terminal and its control socket, which `held` closes.
        """
        term = channel.get_terminal_type()
        if term is None:
            ours, theirs = (end.detach() for end in socket.socketpair())
        else:
            erase = channel.get_terminal_mode(asyncssh.PTY_VERASE)
            ours, theirs = terminal.open_pty(*channel.get_terminal_size()[:2], erase)
            self._pty = ours
        held.callback(os.close, ours)
        held.callback(self._detach)
        os.set_blocking(ours, False)
        settings = terminal.settings_for(term, channel.get_environment())
        try:
            control = self._fork_server.fork(theirs, self._name, settings, self._limits)
        finally:
            os.close(theirs)
        self._input = InputRelay(channel, ours)
        return ours, held.enter_context(control).fileno()

    def _detach(self) -> None:
        """Forget the terminal's descriptor, whose number will soon be another learner's."""
        if self._input:
            self._input.stop_waiting()
        self._input = self._pty = None

    async def _relay_output(
        self, channel: asyncssh.SSHServerChannel[bytes], output: int, control: int
    ) -> None:
        """Send the process's output to the client, no faster than the client reads it."""
        link = select.poll()
        link.register(cast(socket.socket, channel.get_extra_info("socket")), select.POLLOUT)
        while data := await read_output(output):
            if channel.is_closing():
                return
            self._has_drawn |= b"\x1b" in data
            channel.write(data)
            await self._window_open.wait()
            while not link.poll(0):  # a client can offer a vast window, and still not read
                await asyncio.sleep(_RETRY)
        self._end(channel, await read_output(control))

    def _end(self, channel: asyncssh.SSHServerChannel[bytes], report: bytes) -> None:
        """Close the session as the process's last report says, and log the cause of a failure."""
        cause = report[1:].decode()
        if not report:
            log.warning("%s: their process was killed.", self._name)
            self.dismiss(f"{_STOPPED} {RESUME}")
        elif report[0] == NOT_STARTED:
            self._not_started(cause)
        else:
            if cause:
                log.warning("%s: their tutor failed: %s. See errors.log.", self._name, cause)
            channel.exit(report[0])

    def _not_started(self, cause: str) -> None:
        log.warning("%s: their tutor could not be started: %s.", self._name, cause)
        self.dismiss(_NOT_STARTED)

    def dismiss(self, reason: str) -> None:
        """End the session, and leave the client's terminal as it was found."""
        if self._relay:
            self._relay.cancel()
        if channel := self._channel:
            newline = "\n" if channel.get_terminal_type() is None else "\r\n"
            with suppress(BrokenPipeError):
                if self._has_drawn:
                    channel.write(terminal.RESTORE)
                fresh_line = newline if self._relay else ""
                channel.write_stderr(f"{fresh_line}{reason}{newline}".encode())
                channel.exit(1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._input:
            self._on_activity()
            self._input.write(data)

    def eof_received(self) -> bool:
        if self._input:
            self._input.end()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._pty is not None:
            terminal.resize(self._pty, width, height)

    def pause_writing(self) -> None:
        self._window_open.clear()

    def resume_writing(self) -> None:
        self._window_open.set()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._relay:
            self._relay.cancel()
