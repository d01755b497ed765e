"""Four ways to tell whether a move wins, behind one interface."""

from collections.abc import Callable
from typing import Protocol

from lldtictactoe.board import Board, Mark, Move

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class WinChecker(Protocol):
    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        """The mark was just put on the board. Does it win?"""

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        """The mark was just taken off the board."""


WinCheckerFactory = Callable[[int, int], WinChecker]


class FullScanWinChecker:
    """Tries every run of K cells on the board. Slow, and hard to get wrong."""

    def __init__(self, size: int, k: int) -> None:
        self._size, self._k = size, k

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        span = range(self._size)
        mine = {(r, c) for r in span for c in span if board[r, c] == mark}
        return any(
            all((r + i * down, c + i * right) in mine for i in range(self._k))
            for r, c in mine
            for down, right in DIRECTIONS
        )

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        pass


class FullLineWinChecker:
    """Reads the row, the column and the diagonals through the move: O(N)."""

    def __init__(self, size: int, k: int) -> None:
        require_whole_lines(size, k)
        self._size = size

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        span = range(self._size)
        lines = [[board[row, i] for i in span], [board[i, col] for i in span]]
        if row == col:
            lines.append([board[i, i] for i in span])
        if row + col == self._size - 1:
            lines.append([board[i, self._size - 1 - i] for i in span])
        return any(line.count(mark) == self._size for line in lines)

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        pass


class CounterWinChecker:
    """Counts each player's marks on each line, and never reads the board: O(1)."""

    def __init__(self, size: int, k: int) -> None:
        require_whole_lines(size, k)
        self._size = size
        self.counts: dict[tuple[Mark, str, int], int] = {}

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        won = False
        for line in self._lines_through(mark, row, col):
            count = self.counts[line] = self.counts.get(line, 0) + 1
            if count == self._size:
                won = True  # No early return: `removed` lowers every one of these lines.
        return won

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        for line in self._lines_through(mark, row, col):
            self.counts[line] -= 1

    def _lines_through(self, mark: Mark, row: int, col: int) -> list[tuple[Mark, str, int]]:
        lines = [(mark, "row", row), (mark, "column", col)]
        if row == col:
            lines.append((mark, "diagonal", 0))
        if row + col == self._size - 1:
            lines.append((mark, "anti-diagonal", 0))
        return lines


class LineScanWinChecker:
    """Walks outward from the move and stops once a run reaches K: at most 4K reads."""

    def __init__(self, size: int, k: int) -> None:
        self._k = k

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        for down, right in DIRECTIONS:
            run = 1
            for way in (1, -1):
                r, c = row + way * down, col + way * right
                while run < self._k and board.in_bounds(r, c) and board[r, c] == mark:
                    run += 1
                    r, c = r + way * down, c + way * right
            if run == self._k:
                return True
        return False

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        pass


def choose_win_checker(size: int, k: int) -> WinChecker:
    """The cheapest checker that is right for this game."""
    if k == size:
        return CounterWinChecker(size, k)
    return LineScanWinChecker(size, k)


def require_whole_lines(size: int, k: int) -> None:
    if k != size:
        raise ValueError(f"this checker needs k equal to size, not k={k} with size={size}")


def winning_run(board: Board, row: int, col: int) -> tuple[Move, ...]:
    """The longest unbroken run through a marked cell, if it has K cells or more."""

    def walk(down: int, right: int) -> list[Move]:
        cells = []
        r, c = row + down, col + right
        while board.in_bounds(r, c) and board[r, c] == board[row, col]:
            cells.append(Move(r, c))
            r, c = r + down, c + right
        return cells

    runs = [
        [Move(row, col), *walk(down, right), *walk(-down, -right)] for down, right in DIRECTIONS
    ]
    longest = max(runs, key=len)
    return tuple(sorted(longest)) if len(longest) >= board.k else ()
