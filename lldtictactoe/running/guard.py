"""Runs a learner's code so that a crash, an endless loop or `input()` cannot harm the kernel.

The code runs on a second thread while this one watches, so Ctrl-C always reaches the watcher.
A sleeping or blocked thread is left behind. Only killing the process stops a long loop in C.
A browser tab has no threads, so there `inline` does the watching.
"""

import sys
from collections.abc import Callable
from contextlib import chdir
from typing import TypeVar

from lldtictactoe.running.browser import IN_A_BROWSER
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.inline import SLOWNESS, run_inline
from lldtictactoe.running.stopping import Stop, StoppableThread
from lldtictactoe.running.streams import streams_led_to
from lldtictactoe.running.supervisor import TICK, Supervisor
from lldtictactoe.running.watch import Watch

TIMEOUT = 1.5
"""Seconds that the work may take from one heartbeat to the next."""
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

    run, slowness = (run_inline, SLOWNESS) if IN_A_BROWSER else (_run_on_a_thread, 1)
    with streams_led_to(watch), chdir("."):
        run(attempt, Supervisor(watch, patience or timeout, tick, slowness))
    if watch.failure:
        raise watch.failure
    if errors:
        raise errors[0]
    if not results:
        raise Failure(Status.CRASHED, "your code was stopped before the check could finish.")
    return results[0]


def _run_on_a_thread(work: Callable[[], None], supervisor: Supervisor) -> None:
    """Run the work on a second thread, until it ends or its watch has a failure."""
    worker = StoppableThread(work)
    try:
        worker.start()
        while not (supervisor.watch.failure or worker.ended.wait(TICK)):
            supervisor.look(worker.stack, longest_gap=TICK_COST)
    finally:
        worker.stop()
