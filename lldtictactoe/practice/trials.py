"""Playing scripts on an answer, under guard."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeVar

from lldtictactoe.practice.crashes import Failure, describe_crash
from lldtictactoe.practice.drivers import Driver
from lldtictactoe.practice.effort import effort_of
from lldtictactoe.practice.guard import PATIENCE, Watch, guarded
from lldtictactoe.practice.rules import ReferenceGame, Script, Setup
from lldtictactoe.practice.verdict import Status

T = TypeVar("T")
MakeDriver = Callable[[Any, Setup], Driver]
Price = Callable[[Script], float]
"""About how much effort it takes to play a script."""

WATCHED_IN_FULL = 16
"""On a board with more cells, most steps are followed by a look at the changed cell only."""


@dataclass(frozen=True)
class Fault:
    script: Script
    """It ends at the step that went wrong."""
    failure: Failure
    situation: str
    printed: str = ""
    may_shrink: bool = False
    """True if shrinking gave up before it had tried dropping each step."""

    @property
    def symptom(self) -> str:
        return f"{self.failure.symptom} at {self.situation}"


class Trials:
    def __init__(self, make_driver: MakeDriver, answer: Any, patience: float = PATIENCE) -> None:
        self._make_driver, self._answer, self.patience = make_driver, answer, patience
        self.brief_patience = patience / 15
        self.games = self.steps = 0
        self.price: Price = lambda _: 0
        self.spent = 0.0
        """The price of what has been played."""
        self._at: tuple[Script, int, str]

    def first_fault(self, scripts: Iterable[Script], patience: float | None = None) -> Fault | None:
        return self._guard(
            lambda watch: next(filter(None, self._faults(scripts, watch)), None), patience
        )

    def all_faults(self, scripts: Sequence[Script]) -> list[Fault | None]:
        """One entry for each script. Raises Failure if the answer has to be stopped."""
        return _guarded_and_seeded(lambda watch: list(self._faults(scripts, watch)), self.patience)

    def fault_together(self, first: Script, second: Script) -> Fault | None:
        """Play two games at once, a step of each in turn."""
        return self._guard(lambda watch: self._attempt([first, second], watch), None)

    def efforts(self, script: Script) -> list[int]:
        """The effort of each step, and then of the script's end. A fault cuts the list short."""
        efforts: list[int] = []

        def count(watch: Watch) -> None:
            random.seed(0)
            steps = self._play(script, watch)
            for _ in range(len(script.steps) + 1):
                efforts.append(effort_of(next, steps, None))

        # Played once uncounted, so that what an answer caches costs the same in every check.
        fault = self.first_fault([script], self.brief_patience)
        if not (fault and fault.failure.status == Status.TIMED_OUT):
            self._guard(count, None)
        return efforts

    def _guard(self, work: Callable[[Watch], Fault | None], patience: float | None) -> Fault | None:
        try:
            return _guarded_and_seeded(work, patience or self.patience)
        except Failure as failure:
            return self._fault(failure, "")

    def _faults(self, scripts: Iterable[Script], watch: Watch) -> Iterator[Fault | None]:
        return (self._attempt([script], watch) for script in scripts)

    def _attempt(self, scripts: list[Script], watch: Watch) -> Fault | None:
        random.seed(0)
        watch.printed = ""
        try:
            for _ in zip_longest(*[self._play(script, watch) for script in scripts]):
                pass
        except (Exception, SystemExit) as error:
            fault = self._fault(describe_crash(error), watch.printed)
            self.spent += self.price(fault.script)
            return fault
        self.spent += sum(map(self.price, scripts))
        return None

    def _play(self, script: Script, watch: Watch) -> Iterator[None]:
        setup, steps = script
        reference, cells = ReferenceGame(setup), setup.cells()
        self.games += 1
        self._at = (script, 0, "start")
        watch.beat()
        driver = self._make_driver(self._answer, setup)
        small = setup.area <= WATCHED_IN_FULL
        driver.look(reference, cells if small or not steps else [])
        for done, step in enumerate(steps, start=1):
            outcome = reference.apply(step)
            self.steps += 1
            self._at = (script, done, outcome.situation)
            watch.beat()
            driver.step(step, outcome, reference)
            in_full = small or done in (1, len(steps)) or done % 32 == 0
            driver.look(reference, [outcome.cell] if outcome.cell and not in_full else cells)
            yield
        driver.finish(reference)

    def _fault(self, failure: Failure, printed: str) -> Fault:
        (setup, steps), done, situation = self._at
        return Fault(Script(setup, steps[:done]), failure, situation, printed)


def _guarded_and_seeded(work: Callable[[Watch], T], patience: float) -> T:
    """Each script seeds `random`, so that a verdict repeats. Put the learner's own state back."""
    state = random.getstate()
    try:
        return guarded(work, patience)
    finally:
        random.setstate(state)
