"""Running a learner's code so that the kernel outlives it.

The code runs on a second thread while this one watches, so Ctrl-C always reaches the watcher.
A sleeping or blocked thread is left behind. Only killing the process stops a long loop in C.
"""

import builtins
import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NoReturn, TypeVar
from unittest.mock import patch

from lldtictactoe.practice.crashes import Failure, describe_crash, is_ours, own_frames
from lldtictactoe.practice.verdict import Status

PATIENCE = 1.5
"""Seconds that one call may take."""
TOTAL_SECONDS = 60
FLOOD = 1_000_000
"""Characters that one call may print."""
TICK = 0.01
TICK_COST = TICK + sys.getswitchinterval()  # Waking includes waiting for a busy worker to pause.

T = TypeVar("T")

# JupyterLab can deliver a click on one thread while a cell runs a check on another.
_CONSOLE = threading.Lock()


class Watch(io.TextIOBase):
    """Stands in for the console, and hears from the work that it is making progress."""

    def __init__(self) -> None:
        self.beats = 0
        self.printed = ""
        """The end of what has been printed."""
        self.failure: Failure | None = None
        self._written = 0

    def beat(self) -> None:
        if self.failure:
            raise _Stop
        self.beats += 1
        self._written = 0

    def write(self, text: str) -> int:
        self.printed = (self.printed + text)[-600:]
        self._written += len(text)
        if self._written > FLOOD:
            problem = (
                f"one call printed over {FLOOD:,} characters. Is a `print` in an endless loop?"
            )
            self._forbid(Status.TIMED_OUT, problem)
        return len(text)

    def read(self, *_: object) -> NoReturn:
        problem = "your code waits for input. Moves arrive as arguments, so remove `input()`."
        self._forbid(Status.CRASHED, problem)

    readline = read

    def _forbid(self, status: Status, problem: str) -> NoReturn:
        # Noted before raising, because a bare `except:` may swallow the exception.
        self.failure = self.failure or Failure(
            status, problem + own_frames(traceback.extract_stack())
        )
        raise _Stop


def guarded(work: Callable[[Watch], T], patience: float = PATIENCE) -> T:
    """The result of the work, or Failure. The work calls `beat` between calls to the learner."""
    worker = _Worker(work)
    with _borrowed_console(worker.watch):
        try:
            worker.start()
            _watch(worker, patience)
        finally:
            worker.stop()
    if worker.interrupted:
        raise KeyboardInterrupt
    if worker.watch.failure:
        raise worker.watch.failure
    result: T = worker.result
    return result


def _watch(worker: "_Worker", patience: float) -> None:
    """Counts ticks and not the clock, so a suspended laptop does not time an answer out."""
    watch, beats, quiet = worker.watch, 0, 0
    spent = 0.0
    while spent < TOTAL_SECONDS:
        start = time.monotonic()
        if worker.done.wait(TICK) or watch.failure:
            return
        spent += min(time.monotonic() - start, 10 * TICK)
        beats, quiet = watch.beats, (quiet + 1 if watch.beats == beats else 0)
        if quiet * TICK_COST > patience:
            problem = (
                "your code did not return in time. Look for a loop that never ends, or a lock "
                "that is never released."
            )
            watch.failure = Failure(Status.TIMED_OUT, problem + worker.whereabouts())
            return
    problem = f"the check was still running after {TOTAL_SECONDS} seconds. Your code is too slow."
    watch.failure = Failure(Status.TIMED_OUT, problem)


class _Worker(threading.Thread):
    def __init__(self, work: Callable[[Watch], Any]) -> None:
        super().__init__(daemon=True)
        self.watch, self.done = Watch(), threading.Event()
        self.result: Any = None
        self.interrupted = self.condemned = False
        self._work = work

    def run(self) -> None:
        try:
            self.result = self._work(self.watch)
        except _Stop:
            pass
        except KeyboardInterrupt:
            self.interrupted = True
        except BaseException as error:
            self.watch.failure = self.watch.failure or describe_crash(error)
        finally:
            self.done.set()

    def stop(self) -> None:
        self.condemned = True
        for _ in range(10):
            if self.ident is None or self.done.wait(TICK):
                return
            thread, exception = ctypes.c_ulong(self.ident), ctypes.py_object(_Stop)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)

    def whereabouts(self) -> str:
        """Where the stuck call began. Deeper frames differ from one moment to the next."""
        frame = sys._current_frames().get(self.ident or 0)
        return own_frames(traceback.extract_stack(frame), entry_only=True) if frame else ""


class _Stop(BaseException):
    """Ends the worker. If the learner catches it, their very next line raises it again."""

    def __init__(self) -> None:
        _trap_next_line()

    def __del__(self) -> None:
        _trap_next_line()


def _trap_next_line() -> None:
    """Python drops a trace function that raises, so each _Stop sets it anew when it is let go."""
    worker = threading.current_thread()
    if isinstance(worker, _Worker) and (worker.condemned or worker.watch.failure):
        for frame, _ in traceback.walk_stack(sys._getframe(2)):
            if not is_ours(frame.f_code.co_filename):
                frame.f_trace = _raise_stop
        sys.settrace(lambda *_: None)


def _raise_stop(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise _Stop
    return _raise_stop


@contextmanager
def _borrowed_console(watch: Watch) -> Iterator[None]:
    with ExitStack() as stack:
        if not isinstance(threading.current_thread(), _Worker):
            stack.enter_context(_CONSOLE)
        stack.enter_context(redirect_stdout(watch))
        stack.enter_context(redirect_stderr(watch))
        stack.enter_context(patch.object(sys, "stdin", watch))
        stack.enter_context(patch.object(builtins, "input", watch.read))
        if shell := getattr(builtins, "get_ipython", lambda: None)():
            # In a notebook, a plain exit() would shut the kernel down.
            stack.enter_context(patch.object(shell, "ask_exit", sys.exit))
        yield
