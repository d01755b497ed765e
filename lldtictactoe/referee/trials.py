"""Plays scripts on an answer, under the guard, and reports where each one goes wrong."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Generic, Protocol, Self, TypeVar

from lldtictactoe.display.waiting import Waiting
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.guard import TIMEOUT, guarded
from lldtictactoe.running.watch import Watch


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
T = TypeVar("T")


@dataclass(frozen=True)
class Fault(Generic[S]):
    """A script on which the answer went wrong, and how."""

    script: S
    """It ends at the step that went wrong."""
    failure: Failure
    printed: str = ""

    @property
    def symptom(self) -> str:
        return self.failure.symptom

    @property
    def seen(self) -> Any:
        return self.failure.seen

    @property
    def hung(self) -> bool:
        return self.failure.status == Status.TIMED_OUT


class Trials(Generic[S]):
    """Plays scripts on one answer. `compare` starts the comparison for a script."""

    def __init__(self, compare: Callable[[S], Comparison], timeout: float = TIMEOUT) -> None:
        self._compare, self.timeout = compare, timeout
        self.games = self.steps = 0
        """How many scripts have been played to their end, and how many steps in all."""
        self.waiting = Waiting()
        self._working: set[str] = set()
        self._at: tuple[S, int]  # The script being played, and how many of its steps have begun.

    def first_fault(self, scripts: Iterable[S], timeout: float | None = None) -> Fault[S] | None:
        """Play the scripts one after another, and stop at the first that goes wrong."""
        return self.fault_together(([script] for script in scripts), timeout)

    def fault_together(
        self, groups: Iterable[Iterable[S]], timeout: float | None = None
    ) -> Fault[S] | None:
        """Do as `first_fault` does, but play each group side by side, a step of each in turn."""

        def play(watch: Watch) -> Fault[S] | None:
            return next(filter(None, (self._attempt(group, watch) for group in groups)), None)

        try:
            return self.guard(play, timeout)
        except Failure as failure:
            return self._fault(failure)

    def all_faults(self, scripts: Iterable[S]) -> dict[S, Fault[S] | None]:
        """Play every script, right or wrong. Raise `Failure` if the answer has to be stopped."""
        return self.guard(lambda watch: {each: self._attempt([each], watch) for each in scripts})

    def guard(self, work: Callable[[Watch], T], timeout: float | None = None) -> T:
        """Run the work under the guard. `random` is seeded meanwhile, so that a verdict repeats."""
        state = random.getstate()
        random.seed(0)
        try:
            return guarded(work, timeout or self.timeout, self.waiting.show)
        finally:
            random.setstate(state)

    def _attempt(self, scripts: Iterable[S], watch: Watch) -> Fault[S] | None:
        random.seed(0)
        watch.printed = ""
        try:
            for _ in zip_longest(*[self._play(script, watch) for script in scripts]):
                pass
        except (Exception, SystemExit) as error:
            return self._fault(describe_crash(error), watch.printed)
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

    def _fault(self, failure: Failure, printed: str = "") -> Fault[S]:
        script, begun = self._at
        return Fault(script.with_steps(script.steps[:begun]), failure, printed)
