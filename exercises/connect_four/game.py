"""Your Connect Four goes here, with any classes and names, and in as many files as you like.

The referee knows only `new_game`, and the `drop`, `mark_at` and `winner` of what it returns.
If your names differ, let `adapt` bridge them:

    from lldtictactoe.practice import adapt

    def new_game(rows, cols, k):
        match = MyMatch(rows, cols, k)
        return adapt(rows, cols=cols, move=match.take_turn, cell=match.disc_at, won=match.champion)

`help(adapt)` has the rest, such as undo, and players called 1 and 2.
If a later stage asks for another method, set it on the object that `adapt` returns.
"""


def new_game(rows: int, cols: int, k: int) -> object:
    raise NotImplementedError
