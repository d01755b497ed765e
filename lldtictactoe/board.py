"""The marks, and the board that holds them."""

from enum import StrEnum
from operator import index
from typing import NamedTuple, Self

from lldtictactoe.drawable import Drawable
from lldtictactoe.notation import read_rows

MAX_SIZE = 2_000


class Mark(StrEnum):
    X = "X"
    O = "O"

    @property
    def other(self) -> "Mark":
        return Mark.O if self == Mark.X else Mark.X


class Move(NamedTuple):
    row: int
    col: int


class Board(Drawable):
    """A square of cells, each holding at most one mark. It knows nothing of winning."""

    def __init__(self, size: int = 3, k: int | None = None) -> None:
        self.size = require_between("size", size, 1, MAX_SIZE)
        self.k = self.size if k is None else require_between("k", k, 1, self.size)
        self._marks: dict[tuple[int, int], Mark] = {}

    def in_bounds(self, row: int, col: int) -> bool:
        row, col = index(row), index(col)  # A TypeError for 1.5 or "1".
        return 0 <= row < self.size and 0 <= col < self.size

    def __getitem__(self, cell: tuple[int, int]) -> Mark | None:
        if not isinstance(cell, tuple):
            raise TypeError("a cell is a row and a column: write board[0, 0], not board[0][0]")
        if not self.in_bounds(*cell):
            raise IndexError(f"{cell} is off the {self.size}×{self.size} board")
        return self._marks.get(cell)

    def is_empty(self, row: int, col: int) -> bool:
        return self[row, col] is None

    def is_full(self) -> bool:
        return len(self._marks) == self.size * self.size

    def empty_cells(self) -> list[Move]:
        span = range(self.size)
        return [Move(row, col) for row in span for col in span if self.is_empty(row, col)]

    def place(self, mark: Mark, row: int, col: int) -> None:
        if mark not in ("X", "O"):
            raise ValueError(f"a mark is X or O, not {mark!r}")
        if not self.is_empty(row, col):
            raise ValueError(f"({row}, {col}) already holds {self[row, col]}")
        self._marks[row, col] = Mark(mark)

    def clear(self, row: int, col: int) -> None:
        if not self.is_empty(row, col):
            del self._marks[row, col]

    def copy(self) -> Self:
        twin = type(self)(self.size, self.k)
        twin._marks = self._marks.copy()
        return twin

    @classmethod
    def parse(cls, text: str, k: int | None = None) -> Self:
        rows = read_rows(text)
        board = cls(len(rows), k)
        for row, symbols in enumerate(rows):
            for col, symbol in enumerate(symbols):
                if symbol:
                    board.place(Mark(symbol), row, col)
        return board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.size, self.k, self._marks) == (other.size, other.k, other._marks)

    def __str__(self) -> str:
        span = range(self.size)
        return "/".join("".join(self[row, col] or "." for col in span) for row in span)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r}, k={self.k})"


def require_between(name: str, value: int, low: int, high: int) -> int:
    """The value, if it is an integer from low to high."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low} to {high:,}, not {value}")
    return index(value)
