"""A real server on loopback and the real OpenSSH client, for the tests and the benchmark."""

import os
import re
import select
import subprocess
import sys
import termios
import time
from contextlib import suppress

import asyncssh
import pyte

PATIENCE = 30  # seconds before a wait is called a failure
COMMAND = [sys.executable, "-m", "tui_mdp"]
_WITH_LIMITS = """
import sys
from tui_mdp.ssh.limits import Limits
from tui_mdp.ssh.roster import Roster
from tui_mdp.ssh.server import serve
serve("127.0.0.1", 0, Roster(None), sys.argv[1:], Limits(**{}), lambda s: print(s, flush=True))
"""


def until(condition):
    """For a change that sends no signal."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def make_key(path):
    """Writes the pair, and returns the public line."""
    key = asyncssh.generate_private_key("ssh-ed25519")
    path.touch(0o600)
    key.write_private_key(path)
    key.write_public_key(f"{path}.pub")
    return key.export_public_key().decode().strip()


def children(pid):
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True)
    pairs = (map(int, row.split()) for row in listed.stdout.splitlines())
    return {child for child, parent in pairs if parent == pid}


class Server:
    def __init__(self, home, command):
        self.home, self.log = home, home.with_suffix(".log")
        self.environment = os.environ | {"MDP_TUTOR_HOME": str(home)}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.said = ""
        while not (port := re.search(r"ssh -p (\d+)", self.said)):
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.said += line
        self.port = port[1]

    @classmethod
    def serving(cls, home, *arguments):
        return cls(home, [*COMMAND, "serve", "--port", "0", *arguments])

    @classmethod
    def limited(cls, home, *folders, **limits):
        return cls(home, [sys.executable, "-c", _WITH_LIMITS.format(limits), *folders])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def nursery(self):
        (pid,) = children(self.process.pid)
        return pid

    def learners(self):
        return children(self.nursery())

    def options(self, key):
        settings = [
            f"Port={self.port}",
            "User=student",
            f"IdentityFile={key or 'none'}",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
            "StrictHostKeyChecking=accept-new",
            "GlobalKnownHostsFile=none",
            f"UserKnownHostsFile={self.home.with_suffix('.hosts')}",
        ]
        return ["-F", "none", *(f"-o{setting}" for setting in settings)]

    def ssh(self, key, *options, command=()):
        return ["ssh", *self.options(key), *map(str, options), "127.0.0.1", *command]

    def pipe(self, key, typed="", *options, command=()):
        """A whole session with no terminal."""
        return finished(self.ssh(key, "-T", *options, command=command), typed)


def finished(command, typed="", **settings):
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE, **settings
    )


class Terminal:
    """A command on a pty of its own, and the screen that it has drawn."""

    def __init__(self, command, term="xterm-256color", **environment):
        self.pty, theirs = os.openpty()
        termios.tcsetwinsize(self.pty, (24, 80))
        self.process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "TERM": term, **environment},
            preexec_fn=lambda: os.login_tty(theirs),
        )
        os.close(theirs)
        self.raw = bytearray()
        self.screen = pyte.Screen(80, 24)
        self._stream, self._fed = pyte.ByteStream(self.screen), 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()
        os.close(self.pty)

    def drop(self):
        self.process.kill()
        self.process.wait()

    def type(self, keys):
        os.write(self.pty, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.pty, (rows, columns))

    def read(self):
        data = b""
        with suppress(OSError):
            data = os.read(self.pty, 2**16)
        self.raw += data
        return data

    @property
    def text(self):
        """pyte would print the tail of the kitty keyboard's codes."""
        self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", self.raw[self._fed :]))
        self._fed = len(self.raw)
        return "\n".join(self.screen.display)

    def sees(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            ready = select.select([self.pty], [], [], max(deadline - time.monotonic(), 0))[0]
            assert ready and self.read(), f"no {pattern!r} in\n{self.text}"
        return found

    def ends(self):
        """The exit status, once all has been read."""
        while select.select([self.pty], [], [], PATIENCE)[0] and self.read():
            pass
        return self.process.wait(PATIENCE)
