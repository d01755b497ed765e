"""A thread that another thread can stop, even in a loop that catches every exception."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from lldtictactoe.running.crashes import Stack
from lldtictactoe.whose_code import is_library

WAIT = 0.01
"""Seconds that a thread gets to end, after each of ten requests to stop."""


class StoppableThread(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self.ended = threading.Event()
        self.is_stopping = False
        self._work = work

    def run(self) -> None:
        try:
            self._work()
        except Stop:
            pass
        finally:
            self.ended.set()

    def stop(self) -> None:
        """Raise `Stop` in the thread. One that is asleep or blocked ends only when it wakes."""
        for _ in range(10):
            if self.ident is None or self.ended.wait(WAIT):
                return
            _raise_in(self.ident, Stop)
        # The thread is blocked. On Python 3.11 its undelivered exception leaves a flag set, which
        # makes any traced code spin for ever. Delivering an exception to this thread clears it.
        with suppress(_Delivered):
            _raise_in(threading.get_ident(), _Delivered)
            while True:
                pass

    def stack(self) -> Stack:
        """Return where the thread is now."""
        top = sys._current_frames().get(self.ident or 0)
        frames = traceback.walk_stack(top) if top else []
        return [(frame, line or frame.f_code.co_firstlineno) for frame, line in frames][::-1]


class Stop(BaseException):
    """Ends a `StoppableThread`. If the learner catches it, their very next line raises it again."""

    def __init__(self) -> None:
        thread = threading.current_thread()
        if isinstance(thread, StoppableThread):
            thread.is_stopping = True
        _trap_next_line()

    def __del__(self) -> None:
        _trap_next_line()


class _Delivered(BaseException):
    pass


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _trap_next_line() -> None:
    """Make the next line of the learner's that runs on this thread raise `Stop`.

    A bare `except:` in a loop swallows any exception that is raised inside its `try`. A trace
    function can raise at the next line instead, which is outside it. Python drops a trace function
    that raises, so each `Stop` sets it again, both when it is made and when it is deleted. Library
    frames are left alone, because `threading` has to clean up as the thread ends.
    """
    thread = threading.current_thread()
    if isinstance(thread, StoppableThread) and thread.is_stopping:
        for frame, _ in traceback.walk_stack(sys._getframe(2)):
            if not is_library(frame.f_code.co_filename):
                frame.f_trace = _raise_stop
        sys.settrace(lambda *_: None)


def _raise_stop(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise Stop
    return _raise_stop
