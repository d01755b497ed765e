from itertools import cycle

from lldtictactoe import Board


def run_length(board, row, col, down, right):
    mark, length = board[row, col], 0
    while board.in_bounds(row, col) and board[row, col] == mark:
        row, col, length = row + down, col + right, length + 1
    return length


def has_line(board, row, col):
    return any(
        run_length(board, row, col, down, right) + run_length(board, row, col, -down, -right)
        > board.k
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    )


class Match:
    """The package's board, functions for the rule, and refusals by raising."""

    def __init__(self, size, k):
        self.board, self.marks, self.winner = Board(size, k), cycle("XO"), None

    def play(self, row, col):
        if self.winner or not self.board.in_bounds(row, col) or self.board[row, col]:
            raise ValueError("illegal move")
        self.board.place(next(self.marks), row, col)
        if has_line(self.board, row, col):
            self.winner = self.board[row, col]
            return "win"
        return "draw" if self.board.is_full() else "ok"

    def mark_at(self, row, col):
        return self.board[row, col]


new_game = Match
