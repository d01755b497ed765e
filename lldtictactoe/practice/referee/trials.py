"""Playing scripts on an answer, under guard."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, TypeVar

from lldtictactoe.display.picture import Picture
from lldtictactoe.display.waiting import Waiting
from lldtictactoe.practice.crashes import Failure, describe_crash
from lldtictactoe.practice.drivers import Driver
from lldtictactoe.practice.guard import PATIENCE, Watch, guarded
from lldtictactoe.practice.rules import (
    Outcome,
    ReferenceGame,
    Script,
    Setup,
    Situation,
    as_grid,
    replay,
)
from lldtictactoe.practice.verdict import Status

T = TypeVar("T")
MakeDriver = Callable[[Any, Setup], Driver]


@dataclass(frozen=True)
class Fault:
    script: Script
    """It ends at the step that went wrong."""
    failure: Failure
    printed: str = ""

    @cached_property
    def reference(self) -> ReferenceGame:
        return replay(self.script)[0]

    @cached_property
    def outcome(self) -> Outcome:
        return replay(self.script)[1][-1] if self.script.steps else Outcome(Situation.IDLE, (), "X")

    @property
    def situation(self) -> Situation | None:
        return self.outcome.situation if self.script.steps else None

    @property
    def symptom(self) -> str:
        return self.failure.symptom

    @property
    def seen(self) -> Any:
        return self.failure.seen

    @property
    def hung(self) -> bool:
        return self.failure.status == Status.TIMED_OUT


class Trials:
    def __init__(self, driver: MakeDriver, answer: Any, patience: float = PATIENCE) -> None:
        self.driver, self.answer, self.patience = driver, answer, patience
        self.games = self.steps = 0
        self.waiting = Waiting()
        self.closely = True
        """Whether to read all of a small board after every step, or only when in doubt."""
        self._at: tuple[Script, int]

    def first_fault(self, scripts: Iterable[Script], patience: float | None = None) -> Fault | None:
        return self.fault_together(([script] for script in scripts), patience)

    def fault_together(
        self, groups: Iterable[Iterable[Script]], patience: float | None = None
    ) -> Fault | None:
        """The games of each group are played at once, a step of each in turn."""

        def play(watch: Watch) -> Fault | None:
            return next(filter(None, (self._attempt(group, watch) for group in groups)), None)

        try:
            return self.guard(play, patience)
        except Failure as failure:
            return self._fault(failure)

    def all_faults(self, scripts: Iterable[Script]) -> dict[Script, Fault | None]:
        """Raises Failure if the answer has to be stopped."""
        return self.guard(lambda watch: {each: self._attempt([each], watch) for each in scripts})

    def record(self, script: Script) -> list[Picture]:
        """The answer's own board and word at the start and after each step, while it has any."""
        pictures: list[Picture] = []

        def play(watch: Watch) -> None:
            reference, driver = ReferenceGame(script.setup), self.driver(self.answer, script.setup)
            pictures.append(Picture(as_grid(driver.marks(reference), script.setup), "Yours."))
            for step in script.steps:
                watch.beat()
                try:
                    driver.step(step, reference.apply(step), reference)
                    caption = driver.caption()
                except Exception as error:
                    crashed = describe_crash(error).status == Status.CRASHED
                    caption = "Yours crashes." if crashed else driver.caption()
                pictures.append(Picture(as_grid(driver.marks(reference), script.setup), caption))

        with suppress(Failure):
            self.guard(play)
        return pictures

    def guard(self, work: Callable[[Watch], T], patience: float | None = None) -> T:
        """`random` is seeded, so that a verdict repeats. The learner's own state is put back."""
        state = random.getstate()
        random.seed(0)
        try:
            return guarded(work, patience or self.patience, self.waiting.show)
        finally:
            random.setstate(state)

    def _attempt(self, scripts: Iterable[Script], watch: Watch) -> Fault | None:
        random.seed(0)
        watch.printed = ""
        try:
            for _ in zip_longest(*[self._play(script, watch) for script in scripts]):
                pass
        except (Exception, SystemExit) as error:
            return self._fault(describe_crash(error), watch.printed)
        return None

    def _play(self, script: Script, watch: Watch) -> Iterator[None]:
        """After a move only its cell is read. After a refusal, an undo or the end, all are."""
        setup, steps = script
        reference, cells = ReferenceGame(setup), setup.cells()
        closely = self.closely and setup.area <= 25
        self._at, watch.slack = (script, 0), 1 + setup.area // 100
        watch.beat()
        driver = self.driver(self.answer, setup)
        driver.look(reference, cells if closely or not steps else [])
        for done, step in enumerate(steps, start=1):
            outcome = reference.apply(step)
            self._at = (script, done)
            self.steps += 1
            watch.beat()
            driver.step(step, outcome, reference)
            if closely or outcome.cell is None or step == "undo" or done == len(steps):
                driver.look(reference, cells)
            else:
                driver.look(reference, [outcome.cell])
            yield
        self._at = (script, len(steps))
        driver.finish(reference)
        self.games += 1

    def _fault(self, failure: Failure, printed: str = "") -> Fault:
        (setup, steps), done = self._at
        return Fault(Script(setup, steps[:done]), failure, printed)
