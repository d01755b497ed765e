"""Cuts a failing script down until no step can be spared, so that it is easy to follow."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice
from typing import Generic, TypeVar

from lldtictactoe.referee.trials import Fault, S, Trials

T = TypeVar("T")

MOST_STEPS = 20_000
"""How many steps to play in looking for a smaller script."""
MOST_HANGS = 12
SHORT = 24
"""The most steps in a script that is short enough to try every way of cutting it."""


class Shrinker(Generic[S]):
    """Shrinks the faults of one answer. `smaller` gives the scripts to try in place of one."""

    def __init__(
        self, trials: Trials[S], smaller: Callable[[S], Iterable[S]], most_steps: int | None = None
    ) -> None:
        self._trials, self._smaller = trials, smaller
        self._limit = trials.steps + (most_steps or MOST_STEPS)
        self._hangs = 0
        self._tried: dict[S, int] = {}
        """Each script that has been tried, with its place among the others that `smaller` gave."""

    @property
    def gave_up(self) -> bool:
        return self._trials.steps > self._limit

    def shrink(self, fault: Fault[S]) -> Fault[S]:
        """Return a fault that no smaller script shows, or the smallest found within the limits.

        Waiting for a hang is slow, so a hang gets a shorter timeout and only a few tries. It never
        takes the place of a fault that did not hang.
        """
        place = 0
        while self._hangs < MOST_HANGS:
            timeout = self._trials.timeout / 15 if fault.hung else None
            found = self._trials.first_fault(self._untried(fault.script, place), timeout)
            if found is None:
                break
            place = next(reversed(self._tried.values()))  # The last one tried has failed.
            if found.hung:
                self._hangs += 1
            if fault.hung or not found.hung:
                fault = found
            elif self._hangs > 1:
                break
        return fault

    def _untried(self, script: S, first_place: int) -> Iterator[S]:
        """Yield the smaller scripts. For a long one, start at the cut that last worked."""
        numbered = enumerate(self._smaller(script))
        skipped = list(islice(numbered, first_place if len(script.steps) > SHORT else 0))
        for place, candidate in chain(numbered, skipped):
            if self.gave_up:
                return
            if candidate not in self._tried:
                self._tried[candidate] = place
                yield candidate


def without_a_stretch(steps: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Yield the steps with a run of neighbours left out, the longest runs first.

    Most lengths are even, which leaves each later move of a game with the same player.
    """
    for length in (64, 32, 16, 8, 4, 3, 2, 1) if len(steps) < 100 else (64, 16, 1):
        for start in range(0, len(steps) - length + 1, max(1, length // 2)):
            yield steps[:start] + steps[start + length :]


def without_a_few(steps: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Yield a short script's steps with any two left out, and a very short one's with any three."""
    if 2 <= len(steps) <= SHORT:
        yield from combinations(steps, len(steps) - 2)
    if 3 <= len(steps) <= SHORT // 2:
        yield from combinations(steps, len(steps) - 3)
