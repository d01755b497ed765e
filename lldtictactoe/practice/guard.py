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
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any, NoReturn, TypeVar
from unittest.mock import patch

from lldtictactoe.display.console import CONSOLE, running_shell
from lldtictactoe.practice import crashes
from lldtictactoe.practice.crashes import Failure, Symptom
from lldtictactoe.practice.verdict import Status

PATIENCE = 1.5
"""Seconds that one call may take."""
TOTAL_SECONDS = 120
FLOOD = 1_000_000
"""Characters that one call may print."""
TICK = 0.01
TICK_COST = TICK + sys.getswitchinterval()  # Waking includes waiting for a busy worker to pause.

T = TypeVar("T")


class Watch(io.TextIOBase):
    """Stands in for the console, and hears from the work that it is making progress."""

    def __init__(self) -> None:
        self.beats = 0
        self.slack = 1
        """How many times the usual patience the calls now being made deserve."""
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
            advice = "Is a `print` in an endless loop?"
            self._forbid(Status.TIMED_OUT, f"one call printed over {FLOOD:,} characters. {advice}")
        return len(text)

    def read(self, *_: object) -> NoReturn:
        problem = "your code waits for input. Moves arrive as arguments, so remove `input()`."
        self._forbid(Status.CRASHED, problem)

    readline = read

    def _forbid(self, status: Status, problem: str) -> NoReturn:
        # Noted before raising, because a bare `except:` may swallow the exception.
        frames = crashes.own_frames(traceback.extract_stack())
        self.failure = self.failure or Failure(status, problem + frames)
        raise _Stop


def guarded(
    work: Callable[[Watch], T], patience: float = PATIENCE, tick: Callable[[], None] = lambda: None
) -> T:
    """The result of the work, or Failure. The work calls `beat` between calls to the learner."""
    worker = _Worker(work)
    with _borrowed_console(worker.watch):
        try:
            worker.start()
            _watch(worker, patience, tick)
        finally:
            worker.stop()
    if worker.interrupted:
        raise KeyboardInterrupt
    if worker.watch.failure:
        raise worker.watch.failure
    result: T = worker.result
    return result


def _watch(worker: "_Worker", patience: float, tick: Callable[[], None]) -> None:
    """Counts ticks and not the clock, so a suspended laptop does not time an answer out."""
    watch, beats, spent = worker.watch, 0, 0.0
    stacks: list[crashes.Stack] = []  # One for each tick since the last beat.
    while spent < TOTAL_SECONDS:
        start = time.monotonic()
        if worker.done.wait(TICK) or watch.failure:
            return
        spent += min(time.monotonic() - start, 10 * TICK)
        beats, stacks = watch.beats, [*stacks, worker.stack()] if watch.beats == beats else []
        if len(stacks) * TICK_COST > patience * watch.slack:
            watch.failure = crashes.describe_hang(stacks[len(stacks) // 2 :])
            return
        tick()
    problem = f"the check ran out of time after {TOTAL_SECONDS} seconds."
    watch.failure = Failure(Status.TIMED_OUT, problem, Symptom.OUT_OF_TIME)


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
            self.watch.failure = self.watch.failure or crashes.describe_crash(error)
        finally:
            self.done.set()

    def stop(self) -> None:
        self.condemned = True
        for _ in range(10):
            if self.ident is None or self.done.wait(TICK):
                return
            _raise_in(self.ident, _Stop)
        # The thread is blocked. On Python 3.11 its undelivered exception leaves a flag up, and
        # traced code then spins for ever. Delivering one to this thread takes the flag down.
        with suppress(_Settled):
            _raise_in(threading.get_ident(), _Settled)
            while True:
                pass

    def stack(self) -> crashes.Stack:
        top = sys._current_frames().get(self.ident or 0)
        frames = traceback.walk_stack(top) if top else []
        return [(frame, line or frame.f_code.co_firstlineno) for frame, line in frames][::-1]


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


class _Settled(BaseException):
    pass


class _Stop(BaseException):
    """Ends the worker. If the learner catches it, their very next line raises it again."""

    def __init__(self) -> None:
        _trap_next_line()

    def __del__(self) -> None:
        _trap_next_line()


def _trap_next_line() -> None:
    """Make the next line of the learner's that runs on this thread raise _Stop.

    A bare `except:` in a loop swallows any exception that is raised inside its `try`. A trace
    function can raise at the next line instead, which is outside it. Python drops a trace function
    that raises, so each _Stop sets it anew, both when it is made and when it is let go. Library
    frames are spared, because `threading` has to tidy up as the thread ends.
    """
    worker = threading.current_thread()
    if isinstance(worker, _Worker) and (worker.condemned or worker.watch.failure):
        for frame, _ in traceback.walk_stack(sys._getframe(2)):
            if not crashes.is_ours(frame.f_code.co_filename):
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
            stack.enter_context(CONSOLE)
        stack.enter_context(redirect_stdout(watch))
        stack.enter_context(redirect_stderr(watch))
        stack.enter_context(patch.object(sys, "stdin", watch))
        stack.enter_context(patch.object(builtins, "input", watch.read))
        if shell := running_shell():
            # In a notebook, a plain exit() would shut the kernel down.
            stack.enter_context(patch.object(shell, "ask_exit", sys.exit))
        yield
