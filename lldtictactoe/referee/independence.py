"""Looks for data that an answer's objects share. Without any, a script goes the same each time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Generic, NamedTuple
from weakref import WeakKeyDictionary

from lldtictactoe.referee.trials import S, ScriptFailure, Trials


class Leak(NamedTuple, Generic[S]):
    """A failure in a script that went right at another time."""

    failure: ScriptFailure[S]
    beside: S | None = None
    """The script that was played in turn with it, as far as that had got."""


# Shared data outlives a check, and may leave no script that goes right in the next one.
_KNOWN: WeakKeyDictionary[Any, Leak[Any]] = WeakKeyDictionary()


class Independence(Generic[S]):
    def __init__(self, trials: Trials[S], answer: Any, scripts: Sequence[S]) -> None:
        """Give the shortest scripts first, since the first that shows a leak is reported."""
        self._trials, self._answer, self._scripts = trials, answer, scripts
        self._went_right: list[S] = []

    def leak(self) -> Leak[S] | None:
        """Play the scripts alone. Then play those that went right again, and then in pairs."""
        for script in self._scripts:
            failure = self._trials.first_failure([script], self._trials.timeout / 5)
            if failure is None:
                self._went_right.append(script)
            elif failure.hung:
                return None
            elif not self._went_right and (known := self._known()):
                return known
        return self.later_leak() or self._leak_in_a_pair()

    def later_leak(self) -> Leak[S] | None:
        failure = self._trials.first_failure(self._went_right)
        return self._remembered(Leak(failure)) if failure else None

    def _leak_in_a_pair(self) -> Leak[S] | None:
        for first, second in pairwise(self._went_right):
            if failure := self._trials.failure_together([(first, second)]):
                played = len(failure.script.steps)
                other = first.with_steps(first.steps[:played])
                if other == failure.script:  # The second script is one step behind the first.
                    other = second.with_steps(second.steps[: max(0, played - 1)])
                return self._remembered(Leak(failure, other))
        return None

    def _known(self) -> Leak[S] | None:
        with suppress(TypeError):  # Not every callable can be a weak key.
            return _KNOWN.get(self._answer)
        return None

    def _remembered(self, leak: Leak[S]) -> Leak[S]:
        with suppress(TypeError):
            _KNOWN[self._answer] = leak
        return leak
