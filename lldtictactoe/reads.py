"""Measuring a win checker by the cells it reads, which unlike time is the same on any machine."""

from collections.abc import Iterable

from lldtictactoe.board import Board, Mark
from lldtictactoe.win import WinCheckerFactory


class WatchedBoard(Board):
    """A board that lists every cell that is read."""

    def __init__(self, size: int = 3, k: int | None = None) -> None:
        super().__init__(size, k)
        self.reads: list[tuple[int, int]] = []

    def __getitem__(self, cell: tuple[int, int]) -> Mark | None:
        mark = super().__getitem__(cell)
        self.reads.append(cell)
        return mark


def cells_read(
    win_checker: WinCheckerFactory, size: int, k: int, moves: Iterable[tuple[int, int]]
) -> list[list[tuple[int, int]]]:
    """For each move of a game, the cells that the checker read to judge it."""
    board, checker, mark = WatchedBoard(size, k), win_checker(size, k), Mark.X
    reads = []
    for row, col in moves:
        board.place(mark, row, col)
        board.reads = []
        checker.placed(board, mark, row, col)
        reads.append(board.reads.copy())
        mark = mark.other
    return reads
