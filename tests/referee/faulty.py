"""The package's faulty games, and more that only tests need."""

from lldtictactoe.proof import all_lines
from lldtictactoe.referee.faulty_games import *  # noqa: F403
from lldtictactoe.referee.faulty_games import (
    AlwaysThreeInARow,
    Cell,
    Hashable,
    RightGame,
    StaleCounters,
)


class NeverWins(RightGame):
    def wins(self, mark: str, row: int, col: int) -> bool:
        return False


class EmptyLineWins(RightGame):
    def wins(self, mark: str, row: int, col: int) -> bool:
        lines = all_lines(self.size, self.k)
        return any(len({self.peek(*cell) for cell in line}) == 1 for line in lines)


class LastRowOnly(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 if way == (0, 1) and row < self.size - 1 else super().run(mark, row, col, way)


class AntiDiagonalAtTwo(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 if way == (1, -1) and row + col != 2 else super().run(mark, row, col, way)


class EightLines(AlwaysThreeInARow):
    def wins(self, mark: str, row: int, col: int) -> bool:
        return max(row, col) < 3 and super().wins(mark, row, col)

    def peek(self, row: int, col: int) -> str | None:
        return super().peek(row, col) if max(row, col) < 3 else None


class FullAtNine(RightGame):
    def is_full(self) -> bool:
        return len(self.cells) == 9


class IgnoresK(RightGame):
    def __init__(self, size: int = 3, k: int | None = None) -> None:
        super().__init__(size, size)


class WalkWrapsToNextRow(RightGame):
    def peek(self, row: int, col: int) -> str | None:
        return super().peek(*divmod(row * self.size + col, self.size))


class WalksNotAdded(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 + max(self.walk(mark, row, col, sign * way[0], sign * way[1]) for sign in (1, -1))


class WalksOneWay(RightGame):
    def run(self, mark: str, row: int, col: int, way: Cell) -> int:
        return 1 + self.walk(mark, row, col, *way)


class StaleCountersAtLeast(StaleCounters):
    def count(self, mark: str, line: Hashable) -> bool:
        return super().count(mark, line) or self.counts[mark, line] > self.size


class StaleSignedCounters(StaleCounters):
    def count(self, mark: str, line: Hashable) -> bool:
        self.counts[line] += 1 if mark == "X" else -1
        return abs(self.counts[line]) == self.size


class UndoKeepsWinner(RightGame):
    def undo(self) -> None:
        winner = self.winner
        super().undo()
        self.winner = winner


class UndoKeepsMoveCount(RightGame):
    played = 0

    def wins(self, mark: str, row: int, col: int) -> bool:
        self.played += 1
        return super().wins(mark, row, col)

    def is_full(self) -> bool:
        return self.played == self.size**2
