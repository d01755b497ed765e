"""One class, a list of lists, a stored turn, and refusals by raising."""


class TicTacToe:
    def __init__(self, size, k, computer=None):
        self.rows = [[None] * size for _ in range(size)]
        self.span, self.k, self.computer = range(size), k, computer
        self.turn, self.won, self.history = "x", None, []

    def play(self, row, col):
        if self.won or row not in self.span or col not in self.span or self.rows[row][col]:
            raise ValueError("no")
        self.rows[row][col] = self.turn
        self.history.append((row, col, self.turn))
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            cells = [(row + i * down, col + i * right) for i in range(1 - self.k, self.k)]
            line = [self.rows[r][c] or "." for r, c in cells if r in self.span and c in self.span]
            if self.turn * self.k in "".join(line):
                self.won = self.turn
                return "win"
        self.turn = "o" if self.turn == "x" else "x"
        return "draw" if len(self.history) == len(self.span) ** 2 else "ok"

    def play_computer_turn(self):
        return self.play(*self.computer.choose([row[:] for row in self.rows], self.turn))

    def undo(self):
        if not self.history:
            raise ValueError("nothing to undo")
        row, col, self.turn = self.history.pop()
        self.rows[row][col] = self.won = None

    def mark_at(self, row, col):
        return self.rows[row][col]

    def winner(self):
        return self.won


new_game = TicTacToe
