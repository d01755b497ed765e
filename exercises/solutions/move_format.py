class TicTacToe:
    """One total for each line: player 1 adds 1, and player 2 takes 1 away."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._rows, self._cols = [0] * n, [0] * n
        self._diagonal = self._anti_diagonal = 0

    def move(self, row: int, col: int, player: int) -> int:
        step = 1 if player == 1 else -1
        self._rows[row] += step
        self._cols[col] += step
        if row == col:
            self._diagonal += step
        if row + col == self._n - 1:
            self._anti_diagonal += step
        totals = (self._rows[row], self._cols[col], self._diagonal, self._anti_diagonal)
        return player if step * self._n in totals else 0
