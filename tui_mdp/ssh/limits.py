"""How much of the server a class, and each learner in it, may take."""

import logging
import resource
import signal
import threading
import time
from contextlib import suppress

from tui_mdp.immutable import immutable

log = logging.getLogger(__name__)

MB = 2**20
_REFUSED = (OSError, ValueError)  # Python raises the second for EINVAL and EPERM


@immutable
class Limits:
    """The limits on connections and on each learner's process. Times are in seconds."""

    seats: int = 200  # connections that are logged in; as many again may be logging in
    per_learner: int = 4
    login: float = 120
    code_tries: int = 3  # on one connection
    wrong_codes: int = 20  # from one address in a minute, before each is slow and is its last try
    wrong_code_wait: float = 3
    access_check: float = 30  # between looks at whether a connection's code or key is withdrawn
    idle: float = 3600
    keepalive: float = 20  # a link is dead once three of these go unanswered
    cpu: float = 60
    cpu_period: float = 180
    memory: int = 768 * MB
    file_size: int = 256 * MB


def confine(limits: Limits) -> None:
    """Hold this process to one learner's share, as far as the system allows."""
    for kind, wanted in _kernel_limits(limits).values():
        with suppress(*_REFUSED):
            _set_soft_limit(kind, wanted)
    threading.Thread(target=_limit_cpu, args=[limits], daemon=True).start()


def warn_of_refusals(limits: Limits) -> None:
    """Log each limit that `confine` will have to do without, as macOS refuses that on memory."""
    for name, (kind, wanted) in _kernel_limits(limits).items():
        before = resource.getrlimit(kind)
        try:
            _set_soft_limit(kind, wanted)
            resource.setrlimit(kind, before)
        except _REFUSED as error:
            log.warning("This system refuses to limit %s (%s). Serving without.", name, error)


def _kernel_limits(limits: Limits) -> dict[str, tuple[int, int]]:
    """The kind and size of each of the kernel's limits on a learner, by its name in the log."""
    return {
        "a learner's memory": (resource.RLIMIT_DATA, limits.memory),
        "the size of files": (resource.RLIMIT_FSIZE, limits.file_size),
        "core dumps": (resource.RLIMIT_CORE, 0),
    }


def _limit_cpu(limits: Limits) -> None:
    """Allow this process so much CPU time in each period, for as long as it runs.

    The allowance is renewed because any total would in the end cut off an honest session. When it
    runs out the kernel ends the process, even in the middle of a call into C.
    """
    while True:
        signal.setitimer(signal.ITIMER_PROF, limits.cpu)
        time.sleep(limits.cpu_period)


def allow_descriptors(limits: Limits) -> None:
    """Raise the limit on open files to suit the number of connections.

    Each learner takes four, and each client who is logging in takes one.
    """
    try:
        _set_soft_limit(resource.RLIMIT_NOFILE, 5 * limits.seats + 256)
    except _REFUSED as error:
        log.warning("This system refuses more open files (%s). Some seats may stay empty.", error)


def _set_soft_limit(kind: int, wanted: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    resource.setrlimit(kind, (allowed, ceiling))
