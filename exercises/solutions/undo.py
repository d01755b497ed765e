from collections import Counter

from lldtictactoe import Board, Mark


class LineCounters:
    """How many marks each player has on each line."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.counts: Counter[tuple[Mark, str]] = Counter()

    def add(self, mark: Mark, row: int, col: int) -> bool:
        """Does this mark fill a line?"""
        lines = self.lines_through(row, col)
        for line in lines:
            self.counts[mark, line] += 1  # All of them, even after one is full.
        return any(self.counts[mark, line] == self.size for line in lines)

    def remove(self, mark: Mark, row: int, col: int) -> None:
        for line in self.lines_through(row, col):
            self.counts[mark, line] -= 1

    def lines_through(self, row: int, col: int) -> list[str]:
        lines = [f"row {row}", f"column {col}"]
        if row == col:
            lines.append("diagonal")
        if row + col == self.size - 1:
            lines.append("anti-diagonal")
        return lines


class UndoGame:
    def __init__(self, size: int, k: int) -> None:
        self.board = Board(size)
        self.counters = LineCounters(size)
        self.moves: list[tuple[int, int]] = []
        self.winner: Mark | None = None

    @property
    def turn(self) -> Mark:
        """Derived, so undo has one thing fewer to put back."""
        return Mark.X if len(self.moves) % 2 == 0 else Mark.O

    def play(self, row: int, col: int) -> str:
        if self.winner or self.board.is_full():
            return "GAME_OVER"
        if not self.board.in_bounds(row, col):
            return "OUT_OF_BOUNDS"
        if not self.board.is_empty(row, col):
            return "OCCUPIED"

        mark = self.turn
        self.board.place(mark, row, col)
        self.moves.append((row, col))
        if self.counters.add(mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.board.is_full() else "OK"

    def undo(self) -> None:
        if not self.moves:
            return
        row, col = self.moves.pop()
        self.board.clear(row, col)
        self.counters.remove(self.turn, row, col)  # The turn is now the undone move's again.
        self.winner = None

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self.board[row, col]
