class PartyGame:
    def __init__(self, rows: int, cols: int, k: int, marks: str) -> None:
        self._rows, self._cols, self._k, self._marks = rows, cols, k, marks
        self._cells: dict[tuple[int, int], str] = {}
        self.winner: str | None = None

    def play(self, row: int, col: int) -> str:
        if self.winner or self._is_full():
            return "GAME_OVER"
        if not (0 <= row < self._rows and 0 <= col < self._cols):
            return "OUT_OF_BOUNDS"
        if self.mark_at(row, col):
            return "OCCUPIED"

        mark = self._marks[len(self._cells) % len(self._marks)]
        self._cells[row, col] = mark
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            if (
                self._walk(row, col, down, right) + 1 + self._walk(row, col, -down, -right)
                >= self._k
            ):
                self.winner = mark
                return "WIN"
        return "DRAW" if self._is_full() else "OK"

    def mark_at(self, row: int, col: int) -> str | None:
        return self._cells.get((row, col))

    def _is_full(self) -> bool:
        return len(self._cells) == self._rows * self._cols

    def _walk(self, row: int, col: int, down: int, right: int) -> int:
        """How many of the next cells in this direction hold the same mark."""
        steps = 1
        while self.mark_at(row + steps * down, col + steps * right) == self.mark_at(row, col):
            steps += 1
        return steps - 1
