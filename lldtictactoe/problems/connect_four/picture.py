"""Sets up a learner's Connect Four for the clickable board."""

from functools import partial
from typing import Any

from lldtictactoe.any_game import NewGame, read_mark
from lldtictactoe.problems.connect_four.drivers import winning_columns
from lldtictactoe.problems.connect_four.stages import CORE, SURPRISES
from lldtictactoe.problems.problem import Playable
from lldtictactoe.referee.rules import ColumnSetup, ReferenceGame
from lldtictactoe.running.naming import known_as


def playable(new_game: NewGame, stage: str) -> Playable:
    setup, with_computer = (CORE | SURPRISES)[stage].example, stage == "computer"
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
