"""A lock for a browser tab, where Python has one thread and cannot be interrupted."""

import traceback
from _thread import allocate_lock

from lldtictactoe.running.crashes import own_frames
from lldtictactoe.running.failure import Failure, Status

DEADLOCK = (
    "your code waits for a lock that is already held. There is only one thread, so nothing can "
    "release it: this is a deadlock. Look for a method that holds the lock and calls another that "
    "takes it, or for an `acquire` with no `release`."
)


class OneThreadLock:
    """Stands in for `threading.Lock`. Where that would wait for ever, this raises `Failure`."""

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self.release, self.locked = self._lock.release, self._lock.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self.locked() and blocking and timeout < 0:
            raise Failure(Status.TIMED_OUT, DEADLOCK + own_frames(traceback.extract_stack()))
        return self._lock.acquire(blocking, timeout)

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()
