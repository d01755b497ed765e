"""Runs a learner's code so that a crash, an endless loop or `input()` cannot harm the kernel.

The code runs on a second thread while this one watches, so Ctrl-C always reaches the watcher.
A sleeping or blocked thread is left behind. Only killing the process stops a long loop in C.
"""

import sys
import time
from collections.abc import Callable
from contextlib import chdir
from typing import TypeVar

from lldtictactoe.running.crashes import Stack, describe_crash, describe_hang
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.stopping import Stop, StoppableThread
from lldtictactoe.running.streams import streams_led_to
from lldtictactoe.running.watch import Watch

TIMEOUT = 1.5
"""Seconds that the work may take from one heartbeat to the next."""
TOTAL_SECONDS = 120
TICK = 0.01
"""Seconds between two looks at the work."""
TICK_COST = TICK + sys.getswitchinterval()  # Waking includes waiting for a busy worker to pause.

T = TypeVar("T")


def guarded(
    work: Callable[[Watch], T],
    timeout: float = TIMEOUT,
    tick: Callable[[], None] = lambda: None,
    *,
    patience: float | None = None,
) -> T:
    """Return what the work returns. Raise `Failure` if it does not run to its end, for any reason.

    The streams and the working folder are put back afterwards. `tick` is called on this thread
    while the work runs. `patience` is the name that `timeout` had in earlier releases.
    """
    watch = Watch()
    results: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work(watch))
        except Stop:
            raise
        except KeyboardInterrupt as interrupt:
            errors.append(interrupt)
        except BaseException as error:
            errors.append(describe_crash(error))

    worker = StoppableThread(attempt)
    with streams_led_to(watch), chdir("."):
        try:
            worker.start()
            _supervise(worker, watch, patience or timeout, tick)
        finally:
            worker.stop()
    if watch.failure:
        raise watch.failure
    if errors:
        raise errors[0]
    if not results:
        raise Failure(Status.CRASHED, "your code was stopped before the check could finish.")
    return results[0]


def _supervise(
    worker: StoppableThread, watch: Watch, timeout: float, tick: Callable[[], None]
) -> None:
    """Wait until the worker ends or fails. If it takes too long, give the watch a failure.

    No wait counts for more than ten ticks, so a laptop that sleeps times nothing out.
    """
    heartbeats, spent = 0, 0.0
    stacks: list[Stack] = []  # Where the worker was at each tick since its last heartbeat.
    while spent < TOTAL_SECONDS:
        start = time.monotonic()
        if worker.ended.wait(TICK) or watch.failure:
            return
        spent += min(time.monotonic() - start, 10 * TICK)
        if watch.heartbeats == heartbeats:
            stacks.append(worker.stack())
        else:
            heartbeats, stacks = watch.heartbeats, []
        if len(stacks) * TICK_COST > timeout * watch.slack:
            watch.failure = describe_hang(stacks[len(stacks) // 2 :])
            return
        tick()
    text = f"the check ran out of time after {TOTAL_SECONDS} seconds."
    watch.failure = Failure(Status.TIMED_OUT, text, Symptom.OUT_OF_TIME)
