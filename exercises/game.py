"""Your design goes here, with any classes and names, and in as many files as you like.

The referee knows only `new_game`, and the `play`, `mark_at` and `winner` of what it returns.
If your names differ, return a small adapter:

    class Adapter:
        def __init__(self, size, k):
            self.match = MyMatch(size, k)

        def play(self, row, col):
            return self.match.take_turn((row, col))  # "OK", "WIN", "DRAW" or a refusal

        def mark_at(self, row, col):
            return self.match.grid[row][col]  # "X", "O" or None

        def winner(self):
            return self.match.champion  # "X", "O" or None
"""


def new_game(size: int, k: int) -> object:
    raise NotImplementedError
