"""Undo is two new methods. The turn is derived and the scan stores nothing, so both follow.

Left out, and why:
- The counters. The line scan is right for every K, and they only speed up K = N.
- `WinChecker.removed` and the checker factory. Both exist for the counters, which keep state.
- Checks on size and K, `GameStatus` and the read-only views. Nobody has asked for them.
- Cell, State and Singleton. No likely change would be smaller for them.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Mark(StrEnum):
    X = "X"
    O = "O"


class MoveResult(StrEnum):
    OK = "OK"
    WIN = "WIN"
    DRAW = "DRAW"
    OCCUPIED = "OCCUPIED"
    OUT_OF_BOUNDS = "OUT_OF_BOUNDS"
    GAME_OVER = "GAME_OVER"


class Board:
    """Owns the cells: each holds at most one mark."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._marks: dict[tuple[int, int], Mark] = {}

    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self._size and 0 <= col < self._size

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self._marks.get((row, col))

    def is_empty(self, row: int, col: int) -> bool:
        return (row, col) not in self._marks

    def is_full(self) -> bool:
        return len(self._marks) == self._size * self._size

    def place(self, mark: Mark, row: int, col: int) -> None:
        if not (self.in_bounds(row, col) and self.is_empty(row, col)):
            raise ValueError(f"({row}, {col}) is not a free cell")
        self._marks[row, col] = mark

    def clear(self, row: int, col: int) -> None:
        del self._marks[row, col]


class WinChecker(Protocol):
    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        """The mark was just put on the board. Does it win?"""


class LineScanWinChecker:
    """Walks outward from the move, so it costs O(K) on any board."""

    def __init__(self, k: int) -> None:
        self._k = k

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for way in (1, -1):
                r, c = row + way * down, col + way * right
                while run < self._k and board.mark_at(r, c) == mark:
                    run += 1
                    r, c = r + way * down, c + way * right
            if run == self._k:
                return True
        return False


@dataclass(frozen=True)
class Player:
    """Whoever sits in a seat. The seat gives the mark."""

    name: str


class Game:
    """Owns the turn and the end."""

    def __init__(self, board: Board, checker: WinChecker, seats: dict[Mark, Player]) -> None:
        self._board = board
        self._checker = checker
        self._seats = seats
        self._moves: list[tuple[int, int]] = []
        self.winner: Mark | None = None

    @property
    def to_move(self) -> Mark:
        marks = list(self._seats)
        return marks[len(self._moves) % len(marks)]

    @property
    def current_player(self) -> Player:
        return self._seats[self.to_move]

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self._board.mark_at(row, col)

    def play(self, row: int, col: int) -> MoveResult:
        if self.winner or self._board.is_full():
            return MoveResult.GAME_OVER
        if not self._board.in_bounds(row, col):
            return MoveResult.OUT_OF_BOUNDS
        if not self._board.is_empty(row, col):
            return MoveResult.OCCUPIED

        mark = self.to_move
        self._board.place(mark, row, col)
        self._moves.append((row, col))
        if self._checker.placed(self._board, mark, row, col):
            self.winner = mark
            return MoveResult.WIN
        return MoveResult.DRAW if self._board.is_full() else MoveResult.OK

    def undo(self) -> None:
        if self._moves:
            self._board.clear(*self._moves.pop())
            self.winner = None


def new_game(size: int, k: int) -> Game:
    seats = {Mark.X: Player("First"), Mark.O: Player("Second")}
    return Game(Board(size), LineScanWinChecker(k), seats)
