"""Counting steps, which unlike time are the same on any machine."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from lldtictactoe.practice.guard import Watch
from lldtictactoe.practice.review.observe.code import is_design_code

T = TypeVar("T")


def count_steps(action: Callable[[], T], watch: Watch) -> tuple[T, int]:
    """A step is a line of the design's, or of `copy`, whose work depends on what it is given."""
    steps = 0

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        counts = is_design_code(frame.f_code) or frame.f_globals.get("__name__") == "copy"
        return count if counts else None

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal steps
        if event == "line":
            steps += 1
        return count

    previous = sys.gettrace()
    watch.beat()
    sys.settrace(enter)
    try:
        return action(), steps
    finally:
        sys.settrace(previous)
