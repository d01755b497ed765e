"""Python's trace hook, with which we count, pause and record the lines of a learner's code."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

Hook = Callable[[FrameType, str, Any], Any]


@contextmanager
def tracing(hook: Hook | None, instructions: bool = False) -> Iterator[None]:
    """Have Python tell the hook of each call on this thread. With None, nothing is traced.

    Pass `instructions` if the hook will set `f_trace_opcodes`, to be told of each instruction too.
    """
    if instructions:
        # Python 3.12 must hear of this before tracing starts, and any frame will do. This one
        # never runs, since one that runs untraced can crash that Python.
        (None for _ in ()).gi_frame.f_trace_opcodes = True  # type: ignore[attr-defined]
    earlier = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(earlier)
