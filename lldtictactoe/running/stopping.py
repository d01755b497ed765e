"""Stops a learner's code, even in a loop that catches every exception."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from types import FrameType
from typing import Any

from lldtictactoe.foundation.whose_code import is_library

WAIT = 0.01
"""Seconds that a thread gets to end, after each of ten requests to stop."""

_this_thread = threading.local()


class Stop(BaseException):
    """Ends `stoppable` work. If the learner catches it, their very next line raises it again."""

    def __init__(self) -> None:
        _this_thread.is_stopping = True
        _trap_next_line()

    def __del__(self) -> None:
        _trap_next_line()


def stoppable(work: Callable[[], object]) -> None:
    """Run the work until it returns, or until `Stop` is raised in it."""
    tracer, _this_thread.is_stopping = sys.gettrace(), False
    try:
        work()
    except Stop:
        pass
    finally:
        _this_thread.is_stopping = False
        sys.settrace(tracer)


def frames_of_the_work(top: FrameType | None) -> list[FrameType]:
    """Return the frames from this one up to `stoppable`. Outside such work, there are none."""
    frames = [frame for frame, _ in traceback.walk_stack(top)] if top else []
    inside = list(takewhile(lambda frame: frame.f_code is not stoppable.__code__, frames))
    return inside if len(inside) < len(frames) else []


class StoppableThread(threading.Thread):
    def __init__(self, work: Callable[[], object]) -> None:
        super().__init__(target=stoppable, args=[work], daemon=True)

    def stop(self) -> None:
        """Raise `Stop` in the thread. One that is asleep or blocked ends only when it wakes."""
        if self.ident is None:
            return
        for _ in range(10):
            self.join(WAIT)
            if not self.is_alive():
                return
            _raise_in(self.ident, Stop)
        # The thread is blocked. On Python 3.11 its undelivered exception leaves a flag set, which
        # makes any traced code spin for ever. Delivering an exception to this thread clears it.
        with suppress(_Delivered):
            _raise_in(threading.get_ident(), _Delivered)
            while True:
                pass


class _Delivered(BaseException):
    pass


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _trap_next_line() -> None:
    """Make the next line of the learner's that runs on this thread raise `Stop`.

    A bare `except:` in a loop swallows any exception that is raised inside its `try`. A trace
    function can raise at the next line instead, which is outside it. Python drops a trace function
    that raises, so each `Stop` sets it again, both when it is made and when it is deleted. Library
    frames are left alone, because they have to clean up.
    """
    if getattr(_this_thread, "is_stopping", False):
        for frame in frames_of_the_work(sys._getframe(2)):
            if not is_library(frame.f_code.co_filename):
                frame.f_trace = _raise_stop
                sys.settrace(lambda *_: None)


def _raise_stop(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise Stop
    return _raise_stop
