"""Looks for data that an answer's objects share. Without any, a script goes the same each time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Generic, NamedTuple

from lldtictactoe.inspection.heap import SharedData
from lldtictactoe.referee.trials import S, ScriptFailure, Trials
from lldtictactoe.running.failure import Failure


class Leak(NamedTuple, Generic[S]):
    """A failure in a script that went right at another time."""

    failure: ScriptFailure[S]
    beside: S | None = None
    """The script that was played in turn with it, as far as that had got."""


class Independence(Generic[S]):
    def __init__(self, trials: Trials[S], answer: Any, scripts: Sequence[S]) -> None:
        """Give the shortest scripts first, since the first that shows a leak is reported."""
        self._trials, self._scripts = trials, scripts
        self._went_right: list[S] = []
        self._at_the_start = SharedData(None)
        with suppress(Failure):  # A huge table takes too long to copy, and is no fault.
            self._at_the_start = trials.guard(lambda _: SharedData(answer))

    def leak(self) -> Leak[S] | None:
        """Play the scripts alone. Then play those that went right again, and then in pairs."""
        for script in self._scripts:
            failure = self._trials.first_failure([script], self._trials.timeout / 5)
            if failure is None:
                self._went_right.append(script)
            elif failure.hung:
                return None
        return self.later_leak() or self._leak_in_a_pair()

    def later_leak(self) -> Leak[S] | None:
        failure = self._trials.first_failure(self._went_right)
        return Leak(failure) if failure else None

    def leak_behind(self, failure: ScriptFailure[S]) -> Leak[S] | None:
        """Return a leak if the script goes right once the shared data is as it was at the start."""
        if failure.hung or not self.put_back() or self._trials.first_failure([failure.script]):
            return None
        return Leak(failure)

    def _leak_in_a_pair(self) -> Leak[S] | None:
        for first, second in pairwise(self._went_right):
            if failure := self._trials.failure_together([(first, second)]):
                played = len(failure.script.steps)
                other = first.with_steps(first.steps[:played])
                if other == failure.script:  # The second script is one step behind the first.
                    other = second.with_steps(second.steps[: max(0, played - 1)])
                return Leak(failure, other)
        return None

    def put_back(self) -> bool:
        """Restore the shared data, so that the next check goes as this one did.

        Return whether any of it had changed.
        """
        with suppress(Failure):
            return self._trials.guard(lambda _: self._at_the_start.put_back())
        return False
