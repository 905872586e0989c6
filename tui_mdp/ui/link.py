"""The way to the learner's terminal, whether it is still there, and how much motion it can take."""

import os
import time
from collections.abc import Callable

_LOCAL_RATE, _REMOTE_RATE = 20, 10  # frames a second
WHERE_IS_THE_CURSOR = "\x1b[6n"  # a terminal answers this once it has drawn all before it
_MOST_UNANSWERED = 2
_REST_FOR_WAIT, _LONGEST_REST = 25, 0.4  # a multiple of a frame's wait, and seconds
_PATIENCE = 3.0  # seconds, after which a terminal that has never answered is taken to be keeping up
_LONGEST_SILENCE = 3.0  # seconds that a question may go unanswered before the link is taken as down


class Link:
    """A terminal, near or far. A far one is asked after each frame whether it has caught up."""

    def __init__(self, is_remote: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_far = is_remote or "SSH_CONNECTION" in os.environ
        self._clock = clock
        self.write: Callable[[str], None] | None = None  # set by a driver that reports answers
        self._unanswered, self._asked_at, self._has_answered = 0, 0.0, False
        self._silent_since: float | None = None
        self._begun_at = self._processor_time_then = self._rest_until = 0.0

    @property
    def frame_rate(self) -> int:
        """The most frames to send in a second."""
        return _REMOTE_RATE if self.is_far else _LOCAL_RATE

    @property
    def is_behind(self) -> bool:
        """Whether to skip a frame, as earlier ones are still on their way or the server is busy."""
        if self._clock() < self._rest_until:
            return True
        is_mute = not self._has_answered and self._clock() - self._asked_at > _PATIENCE
        return self._unanswered >= _MOST_UNANSWERED and not is_mute

    def frame_begun(self, lateness: float) -> None:
        """Note that work on a frame begins, so many seconds after it was due."""
        self._begun_at, self._processor_time_then = self._clock() - lateness, time.process_time()

    def frame_sent(self) -> None:
        """Ask a far terminal to say when it has drawn what has been sent.

        If the frame had to wait for a processor, so do other learners' keys. Those come first.
        """
        if self.is_far:
            work = time.process_time() - self._processor_time_then
            wait = self._clock() - self._begun_at - work
            self._rest_until = self._clock() + min(wait * _REST_FOR_WAIT, _LONGEST_REST)
        if self.is_far and self.write and self._unanswered < _MOST_UNANSWERED:
            self._unanswered, self._asked_at = self._unanswered + 1, self._clock()
            self.write(WHERE_IS_THE_CURSOR)

    def check(self) -> bool:
        """Ask the terminal whether it is there, and return whether it has been answering.

        One that has never answered may be unable to, and is taken to be there.
        """
        now = self._clock()
        if self._silent_since is None:
            self._silent_since = now
        silence = now - self._silent_since
        if self.write:
            self.write(WHERE_IS_THE_CURSOR)
        return not self._has_answered or silence < _LONGEST_SILENCE

    def answered(self) -> None:
        """Note that the terminal has answered once."""
        self._silent_since = None
        self._unanswered, self._has_answered = max(self._unanswered - 1, 0), True
