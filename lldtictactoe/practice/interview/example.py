"""A clickable board that runs the learner's file, set up for the current requirement."""

from functools import partial
from pathlib import Path
from typing import Any

from lldtictactoe.any_game import NewGame, read_mark
from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.practice.board_view import PracticeBoard
from lldtictactoe.practice.interview.connect_four.drivers import winning_columns
from lldtictactoe.practice.interview.loader import load_new_game
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.interview.requirements import AGENDAS
from lldtictactoe.practice.interview.tic_tac_toe import options
from lldtictactoe.practice.rules import ColumnSetup, ReferenceGame
from lldtictactoe.strategies import BlockingStrategy

Grid = list[list[object]]


def example_board(path: Path, stage: str, problem: Problem = Problem.TIC_TAC_TOE) -> PracticeBoard:
    setup, new_game = AGENDAS[problem].requirements[stage].example, load_new_game(path)
    with_computer = stage == "computer"
    if problem == Problem.CONNECT_FOUR:
        start = partial(_ClickAColumn, new_game, with_computer, cols=setup.cols)
    else:
        start = partial(_tic_tac_toe, partial(new_game, **options(setup)), with_computer)
    cols = None if setup.cols == setup.rows else setup.cols
    computer = "O" if with_computer else ""
    return PracticeBoard(
        start, setup.rows, setup.k, cols=cols, marks=setup.marks, computer=computer
    )


def _tic_tac_toe(new_game: NewGame, with_computer: bool, size: int, k: int) -> Any:
    return new_game(size, k, computer=_CellChooser(k)) if with_computer else new_game(size, k)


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


class _CellChooser:
    """The colleague's computer player for Tic-Tac-Toe."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: Grid, me: object) -> Move:
        rows = ("".join(read_mark(mark, "A cell") or "." for mark in row) for row in grid)
        return BlockingStrategy().choose(Board.parse("/".join(rows), self._k), Mark.O)


class _ColumnChooser:
    """The one for Connect Four. It wins if it can, else blocks, else plays near the middle."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: Grid, me: object) -> int:
        position = ReferenceGame(ColumnSetup(len(grid), len(grid[0]), self._k))
        for row, col in position.setup.cells():
            if mark := read_mark(grid[row][col], "A cell"):
                position.marks[row, col] = mark
        urgent = winning_columns(position, "O") or winning_columns(position, "X")
        columns = urgent or {col for _, col in position.free()}
        return min(columns, key=lambda col: abs(col - position.setup.cols // 2))
