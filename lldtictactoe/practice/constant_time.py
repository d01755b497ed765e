"""Judging "constant time".

Counting the lines that run is exact, and the same on any machine. It cannot see a loop inside a
builtin such as `row.count(...)`, so the median call is also timed, with a very wide margin.
"""

import sys
import time
from collections.abc import Callable
from math import inf
from statistics import median
from types import FrameType
from typing import Any

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.guard import Watch, guarded

SMALL, MEDIUM = 5, 201

Call = Callable[..., Any]
Workload = Callable[[int, Call], None]
"""Plays at some scale, making each call to the answer as `call(function, *arguments)`."""


def require_constant(workload: Workload, name: str, large: int) -> None:
    """The slack allows for branches that only the larger game takes, and for a busy machine."""
    grows = f"Your answers are right, but the work grows with {name}"

    def costs(watch: Watch, meter: Call, scale: int, most: float = inf) -> list[int]:
        readings = []

        def call(function: Call, *arguments: object) -> Any:
            result, cost = meter(function, *arguments)
            readings.append(cost)
            watch.beat()
            if cost > most:
                raise objection(
                    f"{grows}: a call ran {cost:,} lines at {name} = {scale}, far more than any "
                    f"at {name} = {SMALL}. Look for a loop over cells."
                )
            return result

        workload(scale, call)
        return readings

    def is_slower(watch: Watch) -> bool:
        few = median(cost for _ in range(20) for cost in costs(watch, _nanoseconds, SMALL))
        return median(costs(watch, _nanoseconds, large)) > 4 * few + 3_000

    def measure(watch: Watch) -> None:
        costs(watch, _lines, MEDIUM, most=2 * max(costs(watch, _lines, SMALL)) + 20)
        if all(is_slower(watch) for _ in range(3)):
            raise objection(
                f"{grows}: a call takes many times as long at {name} = {large:,}. Look for a loop "
                "inside a builtin, such as `count`, `max`, `in`, `join` or a slice."
            )

    guarded(measure, patience=4)


def _lines(function: Call, *arguments: object) -> tuple[Any, int]:
    total, previous = 0, sys.gettrace()

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal total
        total += event == "line"
        return count

    sys.settrace(count)
    try:
        return function(*arguments), total
    finally:
        sys.settrace(previous)


def _nanoseconds(function: Call, *arguments: object) -> tuple[Any, int]:
    start = time.perf_counter_ns()
    return function(*arguments), time.perf_counter_ns() - start
