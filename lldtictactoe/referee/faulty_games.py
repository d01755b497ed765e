"""One right game, and games that each differ from it by one mistake that people really make."""

from collections import Counter
from collections.abc import Hashable

from lldtictactoe.referee.rules import WAYS, Cell

OTHER = {"X": "O", "O": "X"}


class RightGame:
    """A correct game. Its methods are small, so that a subclass can get exactly one thing wrong."""

    def __init__(self, size: int = 3, k: int | None = None) -> None:
        self.size, self.k = size, k or size
        self.cells: dict[Cell, str] = {}
        self.moves: list[Cell] = []
        self.turn = "X"
        self.winner: str | None = None

    def play(self, row: int, col: int) -> str:
        if refusal := self.refusal(row, col):
            return refusal
        mark = self.cells[row, col] = self.turn
        self.moves.append((row, col))
        self.turn = OTHER[mark]
        if self.wins(mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.is_full() else "OK"

    def undo(self) -> None:
        if self.moves:
            self.turn = self.cells.pop(self.moves.pop(), self.turn)
            self.winner = None

    def mark_at(self, row: int, col: int) -> str | None:
        return self.cells.get((row, col))

    def refusal(self, row: int, col: int) -> str | None:
        if self.winner or self.is_full():
            return "GAME_OVER"
        if not self.in_bounds(row, col):
            return "OUT_OF_BOUNDS"
        return "OCCUPIED" if self.mark_at(row, col) else None

    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self.size and 0 <= col < self.size

    def is_full(self) -> bool:
        return len(self.cells) == self.size**2

    def wins(self, mark: str, row: int, col: int) -> bool:
        return any(self.run(mark, row, col, way) >= self.k for way in WAYS)

    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 + self.walk(mark, row, col, *way) + self.walk(mark, row, col, -way[0], -way[1])

    def walk(self, mark: str, row: int, col: int, down: int, right: int) -> int:
        steps = 1
        while steps <= self.k and self.peek(row + steps * down, col + steps * right) == mark:
            steps += 1
        return steps - 1

    def peek(self, row: int, col: int) -> str | None:
        return self.cells.get((row, col))

    def is_long(self, row: int, col: int, way: Cell) -> bool:
        """Return whether this line through the cell is as long as the board is wide."""
        return {(1, 1): row == col, (1, -1): row + col == self.size - 1}.get(way, True)


class SharedRows(RightGame):
    def mark_at(self, row: int, col: int) -> str | None:
        return next((mark for (_, c), mark in self.cells.items() if c == col), None)


class NegativeWraps(RightGame):
    def play(self, row: int, col: int) -> str:
        return super().play(row + self.size * (row < 0), col + self.size * (col < 0))


class ColumnPastEdge(RightGame):
    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self.size and col >= 0


class Overwrites(RightGame):
    def refusal(self, row: int, col: int) -> str | None:
        refusal = super().refusal(row, col)
        return None if refusal == "OCCUPIED" else refusal


class PlaysOn(RightGame):
    def play(self, row: int, col: int) -> str:
        winner, self.winner = self.winner, None
        result = super().play(row, col)
        self.winner = self.winner or winner
        return result


class RefusalCostsTurn(RightGame):
    def refusal(self, row: int, col: int) -> str | None:
        refusal = super().refusal(row, col)
        if refusal:
            self.turn = OTHER[self.turn]
        return refusal


class DrawBeforeWin(RightGame):
    def wins(self, mark: str, row: int, col: int) -> bool:
        return not self.is_full() and super().wins(mark, row, col)


class NeverDraws(RightGame):
    def is_full(self) -> bool:
        return False


class WrongWinner(RightGame):
    def play(self, row: int, col: int) -> str:
        result = super().play(row, col)
        if result == "WIN":
            self.winner = self.turn
        return result


class NoAntiDiagonal(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 if way == (1, -1) else super().run(mark, row, col, way)


class CountNeverReset(RightGame):
    def wins(self, mark: str, row: int, col: int) -> bool:
        rows = [r for (r, _), held in self.cells.items() if held == mark]
        totals = [sum(r <= limit for r in rows) for limit in range(self.size)]
        return self.size in totals or super().wins(mark, row, col)


class AlwaysThreeInARow(RightGame):
    def __init__(self, size: int = 3, k: int | None = None) -> None:
        super().__init__(size, 3)


class LongDiagonalsOnly(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return super().run(mark, row, col, way) if self.is_long(row, col, way) else 1


class CountsMarks(RightGame):
    counted: tuple[Cell, ...] = WAYS

    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        if way not in self.counted:
            return super().run(mark, row, col, way)
        reach = range(-self.size, self.size)
        return sum(self.peek(row + i * way[0], col + i * way[1]) == mark for i in reach)


class CountsLongLines(LongDiagonalsOnly, CountsMarks):
    pass


class CountsRowsAndColumns(CountsMarks):
    counted = WAYS[:2]


class CountsRows(CountsMarks):
    counted = WAYS[:1]


class WalkWrapsAllRound(RightGame):
    def peek(self, row: int, col: int) -> str | None:
        return super().peek(row % self.size, col % self.size)


class ExactlyK(RightGame):
    def wins(self, mark: str, row: int, col: int) -> bool:
        return any(self.run(mark, row, col, way) == self.k for way in WAYS)


class StaleCounters(RightGame):
    """Uses counters when K = N, and never lowers them on undo."""

    def __init__(self, size: int = 3, k: int | None = None) -> None:
        super().__init__(size, k)
        self.counts: Counter[Hashable] = Counter()

    def wins(self, mark: str, row: int, col: int) -> bool:
        if self.k < self.size:
            return super().wins(mark, row, col)
        return any([self.count(mark, line) for line in self.lines(row, col)])  # noqa: C419

    def lines(self, row: int, col: int) -> list[Hashable]:
        ways = [way for way in WAYS if self.is_long(row, col, way)]
        return [(way, row * way[1] - col * way[0]) for way in ways]

    def count(self, mark: str, line: Hashable) -> bool:
        self.counts[mark, line] += 1
        return self.counts[mark, line] == self.size


class EagerCounters(StaleCounters):
    """Stops raising counters at the first full line, although undo lowers them all."""

    def wins(self, mark: str, row: int, col: int) -> bool:
        if self.k < self.size:
            return super().wins(mark, row, col)
        return any(self.count(mark, line) for line in self.lines(row, col))

    def undo(self) -> None:
        for cell in self.moves[-1:]:
            self.counts.subtract((self.cells[cell], line) for line in self.lines(*cell))
        super().undo()


class UndoOfWinSkipsTurn(RightGame):
    def undo(self) -> None:
        won = self.winner
        super().undo()
        if won:
            self.turn = OTHER[self.turn]
