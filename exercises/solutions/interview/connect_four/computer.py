"""A computer is a player with a strategy. It gets a copy, and its move goes through `drop`.

Left out, and why:
- A Column or Disc class. A column is a list, and a disc is only its mark.
- Counters. They cannot tell whether discs are neighbours.
- Checks on the rows, columns and K. Nobody has asked for them.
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
    """Owns the cells. Each column is a stack, so a disc cannot float. Row 0 is the top."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows = rows
        self._columns: list[list[Mark]] = [[] for _ in range(cols)]
        self._free_cells = rows * cols

    def has_column(self, col: int) -> bool:
        return 0 <= col < len(self._columns)

    def has_room(self, col: int) -> bool:
        return len(self._columns[col]) < self._rows

    def is_full(self) -> bool:
        return self._free_cells == 0

    def mark_at(self, row: int, col: int) -> Mark | None:
        """None for a free cell, and for one that is off the board."""
        height = self._rows - 1 - row
        if self.has_column(col) and 0 <= height < len(self._columns[col]):
            return self._columns[col][height]
        return None

    def drop(self, mark: Mark, col: int) -> int:
        """Returns the row where the disc lands."""
        if not (self.has_column(col) and self.has_room(col)):
            raise ValueError(f"column {col} cannot take a disc")
        self._columns[col].append(mark)
        self._free_cells -= 1
        return self._rows - len(self._columns[col])

    def lift(self, col: int) -> None:
        self._columns[col].pop()
        self._free_cells += 1

    def grid(self) -> list[list[Mark | None]]:
        """A copy, which is safe to hand out."""
        cols = range(len(self._columns))
        return [[self.mark_at(row, col) for col in cols] for row in range(self._rows)]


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


class MoveStrategy(Protocol):
    def choose(self, grid: list[list[Mark | None]], me: Mark) -> int:
        """The column that `me` should play. The grid is a copy."""


@dataclass(frozen=True)
class Player:
    """Whoever sits in a seat. The seat gives the mark; a human has no strategy."""

    name: str
    strategy: MoveStrategy | None = None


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

    def drop(self, col: int) -> MoveResult:
        if self.winner or self._board.is_full():
            return MoveResult.GAME_OVER
        if not self._board.has_column(col):
            return MoveResult.OUT_OF_BOUNDS
        if not self._board.has_room(col):
            return MoveResult.OCCUPIED

        mark = self.to_move
        row = self._board.drop(mark, col)
        self._moves.append((row, col))
        if self._checker.placed(self._board, mark, row, col):
            self.winner = mark
            return MoveResult.WIN
        return MoveResult.DRAW if self._board.is_full() else MoveResult.OK

    def play_computer_turn(self) -> MoveResult:
        strategy = self.current_player.strategy
        if strategy is None:
            raise ValueError(f"{self.current_player.name} is a human, so call drop(col)")
        return self.drop(strategy.choose(self._board.grid(), self.to_move))

    def undo(self) -> None:
        if self._moves:
            _, col = self._moves.pop()
            self._board.lift(col)
            self.winner = None


def new_game(rows: int, cols: int, k: int, computer: MoveStrategy | None = None) -> Game:
    seats = {Mark.X: Player("First"), Mark.O: Player("Second", computer)}
    return Game(Board(rows, cols), LineScanWinChecker(k), seats)
