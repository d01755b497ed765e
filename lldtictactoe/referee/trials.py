"""Plays scripts on an answer, under the guard, and cuts one that goes wrong down to a few steps."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice, zip_longest
from typing import Any, Generic, Protocol, Self, TypeVar

from lldtictactoe.display.waiting import CheckProgress
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.guard import TIMEOUT, guarded
from lldtictactoe.running.watch import Watch

T = TypeVar("T")
MOST_STEPS = 20_000
"""How many steps to play in looking for a smaller script."""
MOST_HANGS = 12
SHORT = 24
"""The most steps in a script that is short enough to try every way of cutting it."""


class AnyScript(Protocol):
    """Steps to play in order: the moves of a game, or calls to an object."""

    @property
    def steps(self) -> tuple[Any, ...]: ...

    def with_steps(self, steps: tuple[Any, ...]) -> Self: ...


class Comparison(Protocol):
    """A new object of the answer's beside a reference. A method raises if the two disagree."""

    def step(self, step: Any, /) -> None:
        """Take one step on both, and compare them."""

    def finish(self) -> None:
        """Compare whatever is left after the last step."""


S = TypeVar("S", bound=AnyScript)


class ScriptFailure(Failure, Generic[S]):
    """A failure with the script that led to it, up to the step that went wrong."""

    def __init__(self, script: S, cause: Failure, printed: str = "") -> None:
        super().__init__(cause.status, cause.text, cause.symptom, cause.seen, cause.error)
        self.script, self.printed = script, printed
        self.hung = cause.status == Status.TIMED_OUT


class Trials(Generic[S]):
    """Plays scripts on one answer. `compare` starts the comparison for a script."""

    def __init__(self, compare: Callable[[S], Comparison], timeout: float = TIMEOUT) -> None:
        self._compare, self.timeout = compare, timeout
        self.games = self.steps = 0
        """How many scripts have been played to their end, and how many steps in all."""
        self.progress = CheckProgress()
        self._working: set[str] = set()
        self._at: tuple[S, int]  # The script being played, and how many of its steps have begun.

    def first_failure(
        self, scripts: Iterable[S], timeout: float | None = None
    ) -> ScriptFailure[S] | None:
        """Play the scripts one after another, and stop at the first that goes wrong."""
        return self.failure_together(([script] for script in scripts), timeout)

    def failure_together(
        self, groups: Iterable[Iterable[S]], timeout: float | None = None
    ) -> ScriptFailure[S] | None:
        """Do as `first_failure` does, but play each group side by side, a step of each in turn."""

        def play(watch: Watch) -> ScriptFailure[S] | None:
            return next(filter(None, (self._attempt(group, watch) for group in groups)), None)

        try:
            return self.guard(play, timeout)
        except Failure as failure:
            return self._so_far(failure)

    def all_failures(self, scripts: Iterable[S]) -> dict[S, ScriptFailure[S] | None]:
        """Play every script, right or wrong. Raise `Failure` if the answer has to be stopped."""
        return self.guard(lambda watch: {each: self._attempt([each], watch) for each in scripts})

    def guard(self, work: Callable[[Watch], T], timeout: float | None = None) -> T:
        """Run the work under the guard. `random` is seeded meanwhile, so that a verdict repeats."""
        state = random.getstate()
        random.seed(0)
        try:
            return guarded(work, timeout or self.timeout, self.progress.show)
        finally:
            random.setstate(state)

    def _attempt(self, scripts: Iterable[S], watch: Watch) -> ScriptFailure[S] | None:
        random.seed(0)
        watch.printed = ""
        try:
            for _ in zip_longest(*[self._play(script, watch) for script in scripts]):
                pass
        except (Exception, SystemExit) as error:
            return self._so_far(describe_crash(error), watch.printed)
        return None

    def _play(self, script: S, watch: Watch) -> Iterator[None]:
        """Play one script, and pause after each step so that another can be played beside it."""
        self._at = (script, 0)
        watch.heartbeat()
        comparison = self._compare(script)
        for number, step in enumerate(script.steps, start=1):
            self._at = (script, number)
            self.steps += 1
            watch.heartbeat()
            self._step(comparison, step)
            yield
        self._at = (script, len(script.steps))
        comparison.finish()
        self.games += 1

    def _step(self, comparison: Comparison, step: Any) -> None:
        """Take the step. A method that has worked before is no stub, whatever it raises now."""
        method = step if isinstance(step, str) else getattr(step, "method", "move")
        try:
            comparison.step(step)
        except NotImplementedError as error:
            raise describe_crash(error, is_started=method in self._working) from None
        self._working.add(method)

    def _so_far(self, failure: Failure, printed: str = "") -> ScriptFailure[S]:
        script, begun = self._at
        return ScriptFailure(script.with_steps(script.steps[:begun]), failure, printed)


class Shrinker(Generic[S]):
    """Shrinks the failures of one answer. `smaller` gives the scripts to try in place of one."""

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

    def shrink(self, failure: ScriptFailure[S]) -> ScriptFailure[S]:
        """Return a failure that no smaller script shows, or the smallest found within the limits.

        Waiting for a hang is slow, so a hang gets a shorter timeout and only a few tries. It never
        takes the place of a failure that did not hang.
        """
        place = 0
        while self._hangs < MOST_HANGS:
            timeout = self._trials.timeout / 15 if failure.hung else None
            found = self._trials.first_failure(self._untried(failure.script, place), timeout)
            if found is None:
                break
            place = next(reversed(self._tried.values()))  # The last one tried has failed.
            if found.hung:
                self._hangs += 1
            if failure.hung or not found.hung:
                failure = found
            elif self._hangs > 1:
                break
        return failure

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


def shortest_failure(
    trials: Trials[S], scripts: Iterable[S], most_steps: int | None = None
) -> ScriptFailure[S] | None:
    """Return the first script that goes wrong, with needless steps dropped, or None if none does.

    A hang is returned as it was found, since each try would have to wait for it.
    """

    def with_fewer_steps(script: S) -> Iterator[S]:
        cuts = chain(without_a_stretch(script.steps), without_a_few(script.steps))
        return map(script.with_steps, cuts)

    failure = trials.first_failure(scripts)
    if failure is None or failure.hung or failure.status == Status.NOT_STARTED:
        return failure
    return Shrinker(trials, with_fewer_steps, most_steps).shrink(failure)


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
