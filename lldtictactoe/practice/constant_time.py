"""Judging "constant time".

Counting the lines that run is exact, and the same on any machine. It cannot see a loop inside a
builtin such as `row.count(...)`, so the median call is also timed, with a very wide margin.
"""

import time
from collections.abc import Callable
from math import inf
from statistics import median
from typing import Any

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.effort import count_lines
from lldtictactoe.practice.guard import Watch, guarded

SMALL, MEDIUM = 5, 201

Call = Callable[..., Any]
Workload = Callable[[int, Call], None]
"""Plays at some scale, making each call to the answer as `call(function, *arguments)`."""


def require_constant(workload: Workload, name: str, large: int) -> None:
    """The slack allows for branches that only the larger game takes, and for a busy machine."""

    grows = f"Your answers are right, but the work grows with {name}"

    def measure(watch: Watch) -> None:
        def costs(
            meter: Callable[..., tuple[Any, int]], scale: int, most: float = inf
        ) -> list[int]:
            readings = []

            def call(function: Call, *arguments: object) -> Any:
                result, cost = meter(function, *arguments)
                readings.append(cost)
                watch.beat()
                if cost > most:
                    raise objection(
                        f"{grows}: a call ran {cost:,} lines at {name} = {scale}, far more "
                        "than any "
                        f"at {name} = {SMALL}. Look for a loop over cells."
                    )
                return result

            workload(scale, call)
            return readings

        def slower() -> bool:
            few = median(cost for _ in range(20) for cost in costs(_nanoseconds, SMALL))
            return median(costs(_nanoseconds, large)) > 4 * few + 3_000

        costs(count_lines, MEDIUM, most=2 * max(costs(count_lines, SMALL)) + 20)
        if all(slower() for _ in range(3)):
            raise objection(
                f"{grows}: a call takes many times as long at {name} = {large:,}. Look for a loop "
                "inside a builtin, such as `count`, `max`, `in`, `join` or a slice."
            )

    guarded(measure, patience=4)


def _nanoseconds(function: Call, *arguments: object) -> tuple[Any, int]:
    start = time.perf_counter_ns()
    return function(*arguments), time.perf_counter_ns() - start
