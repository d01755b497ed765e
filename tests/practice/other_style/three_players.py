from collections import deque


class PartyGame:
    """The board is one string with a wall after each row. Refuses by raising."""

    def __init__(self, rows, cols, k, marks):
        self.rows, self.cols, self.k = rows, cols, k
        self.text = ("." * cols + "#") * rows
        self.queue, self.winner = deque(marks), None

    def play(self, row, col):
        inside = row in range(self.rows) and col in range(self.cols)
        if self.winner or not inside or self.mark_at(row, col):
            raise ValueError("illegal move")
        mark, at = self.queue[0], row * (self.cols + 1) + col
        self.queue.rotate(-1)
        self.text = self.text[:at] + mark + self.text[at + 1 :]
        steps = 1, self.cols, self.cols + 1, self.cols + 2
        if any(mark * self.k in self.text[at % step :: step] for step in steps):
            self.winner = mark
            return "WIN"
        return "OK" if "." in self.text else "DRAW"

    def mark_at(self, row, col):
        return self.text[row * (self.cols + 1) + col].strip(".") or None
