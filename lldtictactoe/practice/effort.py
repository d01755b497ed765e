"""Measuring a call by the Python that it runs, which unlike time is the same on any machine."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

LINES_PER_CALL = 10
"""Entering a function or a generator takes about as long as this many lines."""


def count_lines(function: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    """The result of the call, and how many lines it ran."""
    return _weigh({"line": 1}, function, *arguments)


def effort_of(function: Callable[..., Any], *arguments: object) -> int:
    """A count that follows time more closely than lines alone do."""
    return _weigh({"line": 1, "call": LINES_PER_CALL}, function, *arguments)[1]


def _weigh(
    weights: dict[str, int], function: Callable[..., Any], *arguments: object
) -> tuple[Any, int]:
    total = 0

    def add(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal total
        total += weights.get(event, 0)
        return add

    previous = sys.gettrace()
    sys.settrace(add)
    try:
        return function(*arguments), total
    finally:
        sys.settrace(previous)
