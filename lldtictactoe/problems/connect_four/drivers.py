"""Drivers that play the referee's scripts on a Connect Four. Only a step's column is used."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.scripted_computer import ScriptedComputerDriver
from lldtictactoe.referee.rules import WAYS, Cell, Outcome, ReferenceGame, Setup
from lldtictactoe.running.failure import objection


class DropDriver(GameDriver):
    method = "drop"

    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.cols, setup.k)

    def move(self, cell: Cell, outcome: Outcome, reference: ReferenceGame) -> object:
        return self.game.drop(cell[1])


class DropComputerDriver(ScriptedComputerDriver, DropDriver):
    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.cols, setup.k, computer=self.computer)

    def choose(self, board: Any, me: Any) -> Any:
        _, col = super().choose(board, me)
        return col


class WinningCellsDriver(DropDriver):
    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        super().look(reference, cells)
        right = set()
        if reference.winner:
            runs = [reference.run(list(reference.marks)[-1], way) for way in WAYS]
            right = {cell for run in runs if len(run) >= reference.setup.k for cell in run}
        _compare("winning_cells()", self.game.winning_cells(), right, tuple)


class HintDriver(DropDriver):
    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        super().look(reference, cells)
        right = set() if reference.over else winning_columns(reference, reference.to_move)
        _compare("winning_columns()", self.game.winning_columns(), right, int)


def winning_columns(reference: ReferenceGame, mark: str) -> set[int]:
    """Return the columns in which this mark would win at once."""
    return {col for row, col in reference.free() if reference.wins((row, col), mark)}


def _compare(call: str, given: Any, right: set[Any], read: Callable[[Any], object]) -> None:
    """Raise `Failure` unless the answer gave exactly these items, in any collection and order."""
    try:
        items = [read(item) for item in given]
    except (TypeError, ValueError):
        items = None
    if items is None or set(items) != right:
        shown = given if items is None else items
        raise objection(f"`{call}` should give {sorted(right)}, but it gave {shown!r:.120}.")
