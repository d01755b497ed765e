"""Judges whether an answer's calls take constant time.

Counting the lines that run is exact, and the same on any machine. It cannot see a loop inside a
builtin such as `row.count(...)`, so the median call is also timed, with a very wide margin.
"""

import time
from collections.abc import Callable
from math import inf
from statistics import median
from types import FrameType
from typing import Any

from lldtictactoe.running.failure import objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.tracing import tracing
from lldtictactoe.running.watch import Watch

SMALL, MEDIUM = 5, 201

Caller = Callable[..., Any]
"""Calls a function with some arguments, as in `call(checker.placed, board, mark, 0, 0)`."""
Workload = Callable[[int, Caller], None]
"""Plays at some scale, such as a board's size, and makes each call through the `Caller`."""


def require_constant(workload: Workload, name: str, large: int) -> None:
    """Raise `Failure` if a call does more work as the scale grows.

    `name` is the scale's, such as "N".

    The margins are wide, to allow for branches that only a larger game takes and for a busy
    machine.
    """
    grows = f"Your answers are right, but the work grows with {name}"

    def costs(watch: Watch, meter: Caller, scale: int, most: float = inf) -> list[int]:
        readings = []

        def call(function: Callable[..., Any], *arguments: object) -> Any:
            result, cost = meter(function, *arguments)
            readings.append(cost)
            watch.heartbeat()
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

    guarded(measure, timeout=4)


def _lines(function: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    """Call the function. Return its result, and how many lines it ran."""
    total = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal total
        total += event == "line"
        return count

    with tracing(count):
        return function(*arguments), total


def _nanoseconds(function: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    """Call the function. Return its result, and how long it took."""
    start = time.perf_counter_ns()
    return function(*arguments), time.perf_counter_ns() - start
