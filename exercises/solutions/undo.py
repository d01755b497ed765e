from collections import Counter


class UndoGame:
    def __init__(self, size: int, k: int) -> None:
        self.size = size
        self.cells: dict[tuple[int, int], str] = {}
        self.counts: Counter[tuple[str, str]] = Counter()
        self.moves: list[tuple[int, int]] = []
        self.winner: str | None = None

    @property
    def turn(self) -> str:
        """Derived, like `is_full`, so undo has two things fewer to put back."""
        return "XO"[len(self.moves) % 2]

    def is_full(self) -> bool:
        return len(self.moves) == self.size * self.size

    def play(self, row: int, col: int) -> str:
        if self.winner or self.is_full():
            return "GAME_OVER"
        if not (0 <= row < self.size and 0 <= col < self.size):
            return "OUT_OF_BOUNDS"
        if (row, col) in self.cells:
            return "OCCUPIED"

        mark = self.cells[row, col] = self.turn
        self.moves.append((row, col))
        for line in self.lines_through(row, col):
            self.counts[mark, line] += 1  # All of them, even after one has won.
            if self.counts[mark, line] == self.size:
                self.winner = mark
        if self.winner:
            return "WIN"
        return "DRAW" if self.is_full() else "OK"

    def undo(self) -> None:
        if not self.moves:
            return
        row, col = self.moves.pop()
        mark = self.cells.pop((row, col))
        for line in self.lines_through(row, col):
            self.counts[mark, line] -= 1
        self.winner = None

    def mark_at(self, row: int, col: int) -> str | None:
        return self.cells.get((row, col))

    def lines_through(self, row: int, col: int) -> list[str]:
        lines = [f"row {row}", f"column {col}"]
        if row == col:
            lines.append("diagonal")
        if row + col == self.size - 1:
            lines.append("anti-diagonal")
        return lines
