"""Runs a learner's code so that a crash, an endless loop or `input()` cannot harm the kernel.

The code runs on the thread that asked, and a `watchdog` thread stops it with a signal. Where no
signal can wake that thread, as on Windows, the code runs on a helper. A browser tab has no threads,
so there `inline` does the watching. Only killing the process stops a long loop in C.
"""

from collections.abc import Callable
from contextlib import chdir
from typing import TypeVar

from lldtictactoe.running.browser import IN_A_BROWSER
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.inline import SLOWNESS, run_inline
from lldtictactoe.running.stopping import Stop
from lldtictactoe.running.streams import streams_led_to
from lldtictactoe.running.watch import TimeLimit, Watch
from lldtictactoe.running.watchdog import can_be_signalled, run_here, run_on_a_helper

TIMEOUT = 1.5
"""Seconds that the work may take from one heartbeat to the next."""

T = TypeVar("T")


def guarded(
    work: Callable[[Watch], T],
    timeout: float = TIMEOUT,
    tick: Callable[[], None] = lambda: None,
) -> T:
    """Return what the work returns. Raise `Failure` if it does not run to its end, for any reason.

    The streams and the working folder are put back afterwards. `tick` is called again and again
    while the work runs.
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

    with streams_led_to(watch), chdir("."):
        if IN_A_BROWSER:
            run_inline(attempt, TimeLimit(watch, timeout, tick, SLOWNESS))
        else:
            run = run_here if can_be_signalled() else run_on_a_helper
            run(attempt, TimeLimit(watch, timeout, tick))
    if watch.failure:
        raise watch.failure
    if errors:
        raise errors[0]
    if not results:
        raise Failure(Status.CRASHED, "your code was stopped before the check could finish.")
    return results[0]
