"""Two ways to run work while another thread watches it, and stops it if it takes too long."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from queue import SimpleQueue
from types import FrameType

from lldtictactoe.running.crashes import stack_of
from lldtictactoe.running.stopping import Stop, StoppableThread, frames_of_the_work, stoppable
from lldtictactoe.running.watch import TICK, TimeLimit

TICK_COST = TICK + sys.getswitchinterval()  # Waking includes waiting for a busy thread to pause.
RETRY = 0.5
"""Seconds for the work to clean up, before it is told again to stop."""

_helpers = threading.local()


def can_be_signalled() -> bool:
    """Return whether a signal can wake this thread, even while it sleeps or waits for a lock."""
    return sys.platform != "win32" and threading.current_thread() is threading.main_thread()


def run_here(work: Callable[[], None], limit: TimeLimit) -> None:
    """Run the work on this thread, where the learner's own connections and settings are."""
    me, ended, interrupts = threading.get_ident(), threading.Event(), []

    def watch() -> None:
        _watch(me, ended, limit)
        while not ended.is_set():
            signal.pthread_kill(me, signal.SIGURG)  # Outside a handler, this one does nothing.
            ended.wait(RETRY)

    def stop(number: int, frame: FrameType | None) -> None:
        if number == signal.SIGINT:  # A bare `except:` would swallow a KeyboardInterrupt.
            interrupts.append(number)
        if frames_of_the_work(frame):
            raise Stop

    # With this context, a notebook shows the watchdog's progress bar in the right cell.
    watchdog = threading.Thread(target=copy_context().run, args=[watch], daemon=True)
    with _handling(signal.SIGURG, stop), _handling(signal.SIGINT, stop), _outside_any_event_loop():
        watchdog.start()
        stoppable(work)
        ended.set()
        watchdog.join()
    if interrupts:
        signal.raise_signal(signal.SIGINT)


def run_on_a_helper(work: Callable[[], None], limit: TimeLimit) -> None:
    """Run the work on a second thread, which is left behind if it blocks.

    The same thread serves until it has to be stopped, since SQLite and the like insist on that.
    """
    helper = vars(_helpers).pop("idle", None) or _Helper()
    context, ended = copy_context(), threading.Event()
    helper.jobs.put((lambda: context.run(work), ended))
    try:
        _watch(helper.ident or 0, ended, limit)
    finally:
        if ended.is_set():
            _helpers.idle = helper
        else:
            helper.jobs.put(None)
            helper.stop()
    for variable, value in context.items():
        variable.set(value)


class _Helper(StoppableThread):
    def __init__(self) -> None:
        super().__init__(self._serve)
        self.jobs: SimpleQueue[tuple[Callable[[], None], threading.Event] | None] = SimpleQueue()
        self.start()

    def _serve(self) -> None:
        for work, ended in iter(self.jobs.get, None):
            stoppable(work)
            ended.set()


def _watch(thread: int, ended: threading.Event, limit: TimeLimit) -> None:
    """Look at the thread again and again, until its work ends or has a failure."""
    while not (ended.wait(TICK) or limit.watch.failure):
        limit.look(lambda: stack_of(sys._current_frames()[thread]), longest_gap=TICK_COST)


@contextmanager
def _handling(number: int, handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Handle the signal, unless it is ignored. Afterwards, undo any handler of the learner's."""
    earlier = signal.getsignal(number)
    if earlier != signal.SIG_IGN:
        signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, earlier or signal.SIG_DFL)


@contextmanager
def _outside_any_event_loop() -> Iterator[None]:
    """Let the work call `asyncio.run`, which refuses to start inside a kernel's own loop."""
    asyncio = sys.modules.get("asyncio")
    with ExitStack() as afterwards:
        if asyncio and (loop := asyncio._get_running_loop()):
            if task := asyncio.current_task():  # From Python 3.14, a thread has only one.
                asyncio._leave_task(loop, task)
                afterwards.callback(asyncio._enter_task, loop, task)
            asyncio._set_running_loop(None)
            afterwards.callback(asyncio._set_running_loop, loop)
        yield
