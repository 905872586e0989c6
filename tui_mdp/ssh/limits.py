"""How much of the server a class, and each learner in it, may take."""

import resource
import signal
import threading
import time
from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True)
class Limits:
    """Times are in seconds."""

    seats: int = 200  # connections that are logged in; as many again may be logging in
    per_learner: int = 4
    login: float = 60
    idle: float = 3600
    keepalive: float = 20  # a link is dead once three of these go unanswered
    cpu: float = 60
    cpu_period: float = 180
    memory: int = 768 * MB
    file_size: int = 256 * MB


def confine(limits: Limits) -> None:
    """Hold this process to one learner's share."""
    _set(resource.RLIMIT_DATA, limits.memory)
    _set(resource.RLIMIT_FSIZE, limits.file_size)
    _set(resource.RLIMIT_CORE, 0)
    threading.Thread(target=_ration_cpu, args=[limits], daemon=True).start()


def _ration_cpu(limits: Limits) -> None:
    """A ration that is renewed, because any total would in the end cut off an honest session.

    When it runs out the kernel ends the process, even in the middle of a call into C.
    """
    while True:
        signal.setitimer(signal.ITIMER_PROF, limits.cpu)
        time.sleep(limits.cpu_period)


def allow_descriptors(limits: Limits) -> None:
    """Make room for three at each seat, one for each who is logging in, and the server's own."""
    _set(resource.RLIMIT_NOFILE, 4 * limits.seats + 256)


def _set(kind: int, wanted: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    resource.setrlimit(kind, (allowed, ceiling))
