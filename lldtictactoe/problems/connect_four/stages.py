"""How each stage of Connect Four is judged, and how a learner plays their own game at it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lldtictactoe.foundation.any_game import NewGame, read_mark
from lldtictactoe.problems.connect_four.mistakes import MISTAKES
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS, Judging, Playable
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.scripted_computer import COMPUTER_NOTE, ScriptedComputerDriver
from lldtictactoe.referee.rules import WAYS, Cell, ColumnSetup, Outcome, ReferenceGame, Setup
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.crashes import known_as
from lldtictactoe.running.failure import objection

ANSWERS = INTERVIEW_ANSWERS / "connect_four"
STANDARD = ColumnSetup(6, 7, 4)
SHAPES = [(1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 5), (5, 4)]
SMALL = [ColumnSetup(rows, cols, k) for rows, cols in SHAPES for k in range(1, max(rows, cols) + 1)]
BOARDS = [*SMALL, STANDARD]
LARGE = [ColumnSetup(7, 6, 4), ColumnSetup(8, 9, 5), ColumnSetup(3, 12, 4), ColumnSetup(12, 3, 6)]
WITH_UNDO = Mix(refusals=True, undo=True)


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


JUDGING = {
    "classic": Judging(
        Referee(DropDriver, [STANDARD], Mix(refusals=True), MISTAKES),
        STANDARD,
        ANSWERS / "classic.py",
    ),
    "any-size": Judging(
        Referee(DropDriver, BOARDS + LARGE, Mix(refusals=True), MISTAKES),
        ColumnSetup(4, 5, 3),
        ANSWERS / "classic.py",
    ),
    "undo": Judging(
        Referee(DropDriver, BOARDS + LARGE, WITH_UNDO, MISTAKES), STANDARD, ANSWERS / "undo.py"
    ),
    "computer": Judging(
        Referee(DropComputerDriver, BOARDS, WITH_UNDO, MISTAKES, note=COMPUTER_NOTE),
        STANDARD,
        ANSWERS / "computer.py",
        also=("undo",),
    ),
    "winning-cells": Judging(
        Referee(WinningCellsDriver, BOARDS, WITH_UNDO, MISTAKES),
        STANDARD,
        ANSWERS / "winning_cells.py",
        also=("undo", "computer"),
    ),
    "hint": Judging(
        Referee(HintDriver, BOARDS, WITH_UNDO, MISTAKES),
        STANDARD,
        ANSWERS / "hint.py",
        also=("undo", "computer"),
    ),
}


def playable(new_game: NewGame, stage: str) -> Playable:
    setup, with_computer = JUDGING[stage].example, stage == "computer"
    start = partial(_ClickAColumn, new_game, with_computer, cols=setup.cols)
    return Playable(start, setup, "O" if with_computer else "")


class _ClickAColumn:
    """The learner's Connect Four, as a game in which any cell stands for its column."""

    def __init__(
        self, new_game: NewGame, with_computer: bool, rows: int, k: int, cols: int
    ) -> None:
        keywords = {"computer": _ColumnChooser(k)} if with_computer else {}
        self._game = new_game(rows, cols, k, **keywords)

    def play(self, row: int, col: int) -> object:
        return self._game.drop(col)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)


@known_as("Computer")
class _ColumnChooser:
    """The computer player that the interviewer supplies. It wins if it can, and else blocks."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: list[list[object]], me: object) -> int:
        position = ReferenceGame(ColumnSetup(len(grid), len(grid[0]), self._k))
        for row, col in position.setup.cells():
            if mark := read_mark(grid[row][col], "A cell"):
                position.marks[row, col] = mark
        urgent = winning_columns(position, "O") or winning_columns(position, "X")
        columns = urgent or {col for _, col in position.free()}
        return min(columns, key=lambda col: abs(col - position.setup.cols // 2))
