"""Judging "constant time" by counting the lines that run, which is the same on any machine."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from lldtictactoe.practice.crashes import objection


def lines_run(function: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    """The result of the call, and how many lines of Python it ran."""
    lines = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += event == "line"
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return function(*arguments), lines
    finally:
        sys.settrace(previous)


def require_constant(most_lines: Callable[[int], int], name: str, small: int, large: int) -> None:
    """The slack allows for branches that only the larger game takes."""
    few, many = most_lines(small), most_lines(large)
    if many > 2 * few + 20:
        raise objection(
            f"Your answers are right, but the work grows with {name}: one call ran {few:,} "
            "lines at "
            f"{name} = {small} and {many:,} at {name} = {large:,}. Look for a loop over cells."
        )
