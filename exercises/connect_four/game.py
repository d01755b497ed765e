"""Your Connect Four goes here, with any classes and names, and in as many files as you like.

The referee knows only `new_game`, and the `drop`, `mark_at` and `winner` of what it returns.
"""


def new_game(rows: int, cols: int, k: int) -> object:
    raise NotImplementedError
