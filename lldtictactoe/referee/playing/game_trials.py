"""Plays games on an answer through its driver, beside the referee's own game, and draws both."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from lldtictactoe.display.picture import Picture
from lldtictactoe.referee.playing.drivers import Choice, Driver
from lldtictactoe.referee.rules import Cell, ReferenceGame, Setup, Step, as_grid
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.referee.trials import ScriptFailure, Trials
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status
from lldtictactoe.running.guard import TIMEOUT
from lldtictactoe.running.watch import Watch

MakeDriver = Callable[[Any, Setup], Driver]
GameFailure = ScriptFailure[Script]


class GameTrials(Trials[Script]):
    def __init__(self, driver: MakeDriver, answer: Any, timeout: float = TIMEOUT) -> None:
        super().__init__(self._start, timeout)
        self.driver, self.answer = driver, answer
        self.closely = True
        """Whether to read every cell of a board up to 5×5 after every step."""

    def record(self, script: Script) -> list[Picture]:
        """Draw the answer's own board at the start and after each step, as far as it gets."""
        pictures: list[Picture] = []

        def play(watch: Watch) -> None:
            reference, driver = ReferenceGame(script.setup), self.driver(self.answer, script.setup)
            pictures.append(Picture(as_grid(driver.marks(reference), script.setup), "Yours."))
            for step in script.steps:
                watch.heartbeat()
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

    def makes_one_object(self, setup: Setup) -> bool:
        """Return whether two new games are the very same object."""
        with suppress(Failure):
            drivers = self.guard(lambda _: [self.driver(self.answer, setup) for _ in range(2)])
            first, second = (getattr(driver, "game", None) for driver in drivers)
            return first is second is not None
        return False

    def _start(self, script: Script) -> "GameComparison":
        closely = self.closely and script.setup.area <= 5 * 5
        return GameComparison(self.driver(self.answer, script.setup), script, closely)

    def _play(self, script: Script, watch: Watch) -> Iterator[None]:
        watch.slack = 1 + script.setup.area // 100  # A call may take longer on a large board.
        return super()._play(script, watch)


class GameComparison:
    """Compares one game with the reference.

    After a move it reads the cell that changed. It reads every cell after a refusal, an undo and
    the last step, and after every step if it is to look closely.
    """

    def __init__(self, driver: Driver, script: Script, closely: bool) -> None:
        self._driver, self._closely = driver, closely
        self._reference, self._cells = ReferenceGame(script.setup), script.setup.cells()
        self._steps_left = len(script.steps)
        driver.look(self._reference, self._cells if closely or not script.steps else [])

    def step(self, step: Step) -> None:
        driver, reference = self._driver, self._reference
        outcome = reference.apply(step)
        driver.step(step, outcome, reference)
        self._steps_left -= 1
        if self._closely or outcome.cell is None or step == "undo" or not self._steps_left:
            driver.look(reference, self._cells)
        else:
            driver.look(reference, [outcome.cell])

    def finish(self) -> None:
        self._driver.finish(self._reference)


def side_by_side(
    script: Script, theirs: Sequence[Picture], seen: object
) -> tuple[tuple[Picture, Picture | None], ...]:
    """Pair each right position with the answer's own.

    For a strategy, add its move beside a better one.
    """
    if not isinstance(seen, Choice):
        return tuple(zip_longest(script.pictures(), theirs))
    game, _ = replay(script)

    def after(cell: Cell, words: str) -> Picture:
        grid = as_grid(game.marks | {cell: game.to_move}, game.setup)
        return Picture(grid, f"{words} {game.to_move}{game.setup.spell(cell)}.", cell)

    choice = after(seen.right, "It should play"), after(seen.chosen, "Yours plays")
    return (*((picture, None) for picture in script.pictures()), choice)
