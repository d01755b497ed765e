"""Judging an answer whose calls are not all moves, so that the referee's scripts do not fit."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

from lldtictactoe.practice.crashes import Failure, objection
from lldtictactoe.practice.guard import guarded
from lldtictactoe.practice.verdict import Status, Verdict

Call = tuple[Any, ...]
"""The name of a method, and then its arguments."""
Trial = Callable[[Any, Sequence[Call]], None]
"""Makes the calls on a new object of the answer's class, and objects if it goes wrong."""


def judge_calls(answer: Any, trial: Trial, plans: Iterable[Sequence[Call]]) -> Verdict:
    if not callable(answer):
        raise objection("Pass the class itself, with no brackets.")

    def failure_of(calls: Sequence[Call]) -> Failure | None:
        try:
            guarded(lambda _: trial(answer, calls))
        except Failure as failure:
            return failure
        return None

    count = 0
    for calls in plans:
        if failure := failure_of(calls):
            if failure.status in (Status.NOT_STARTED, Status.TIMED_OUT):
                raise failure
            return _explain(*_shrink(calls, failure, failure_of))
        count += 1
    return Verdict.of(Status.PASSED, f"Your class agreed with the referee over {count} games.")


def _shrink(
    calls: Sequence[Call], failure: Failure, failure_of: Callable[[Sequence[Call]], Failure | None]
) -> tuple[Sequence[Call], Failure]:
    """Cut off the end, and drop one or two calls at a time, for as long as it still goes wrong."""
    shorter = [calls[:length] for length in range(len(calls))]
    for dropped in (1, 2):
        shorter += combinations(calls, max(0, len(calls) - dropped))
    for candidate in shorter:
        found = failure_of(candidate) if len(candidate) < len(calls) else None
        if found and found.status == Status.TIMED_OUT:
            return candidate, found  # Each further try could take as long.
        if found:
            return _shrink(candidate, found, failure_of)
    return calls, failure


def _explain(calls: Sequence[Call], failure: Failure) -> Verdict:
    lines = [f"  {name}({', '.join(map(str, arguments))})\n" for name, *arguments in calls]
    opening = f"After these calls on a new game:\n{''.join(lines)}" if calls else "In a new game, "
    return Verdict.of(failure.status, opening + failure.text)
