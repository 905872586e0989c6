"""The baseline: the same SSH library, starting the program afresh for each connection."""

import asyncio
import os
import termios

import asyncssh

from tests.terminal import COMMAND


class AnyKey(asyncssh.SSHServer):
    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True


async def start_program(session):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, session.term_size[1::-1])
    program = await asyncio.create_subprocess_exec(
        *COMMAND,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": session.term_type},
    )
    os.close(theirs)
    await session.redirect(stdout=os.fdopen(ours, "rb", buffering=0))
    await session.wait_closed()
    if program.returncode is None:
        program.kill()


async def main():
    listener = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=AnyKey,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        process_factory=start_program,
        line_editor=False,
        encoding=None,
    )
    print(f"ssh -p {listener.get_port()}", flush=True)
    await listener.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
