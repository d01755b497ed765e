"""The ten-minute draft. Its bugs are the subject of lesson 01, so they stay."""

from collections.abc import Callable


class NaiveTicTacToe:
    def __init__(self, size: int = 3) -> None:
        self.cells = [["."] * size for _ in range(size)]
        self.turn = "X"

    def run(self, read: Callable[[], str] = input) -> str:
        while True:
            row, col = map(int, read().split())
            self.cells[row][col] = self.turn
            if self.has_won():
                return self.turn
            self.turn = "O" if self.turn == "X" else "X"

    def has_won(self) -> bool:
        c = self.cells
        lines = [
            [c[0][0], c[0][1], c[0][2]],
            [c[1][0], c[1][1], c[1][2]],
            [c[2][0], c[2][1], c[2][2]],
            [c[0][0], c[1][0], c[2][0]],
            [c[0][1], c[1][1], c[2][1]],
            [c[0][2], c[1][2], c[2][2]],
            [c[0][0], c[1][1], c[2][2]],
            [c[0][2], c[1][1], c[2][0]],
        ]
        return [self.turn] * 3 in lines


class NaiveAdapter:
    """Feeds the draft's loop one move at a time, so that a board can be put in front of it."""

    def __init__(self, draft: NaiveTicTacToe) -> None:
        self._draft = draft
        self.winner: str | None = None

    def play(self, row: int, col: int) -> str:
        if self.winner:
            return "GAME_OVER"
        try:
            self.winner = self._draft.run(read=iter([f"{row} {col}"]).__next__)
        except StopIteration:  # The loop asked for another move, so this one did not win.
            return "OK"
        return "WIN"

    def mark_at(self, row: int, col: int) -> str | None:
        cell = self._draft.cells[row][col]
        return None if cell == "." else cell
