"""Your design goes here, with any classes and names, and in as many files as you like.

The referee knows only `new_game`, and the `play`, `mark_at` and `winner` of what it returns.
If your names differ, let `adapt` bridge them:

    from lldtictactoe.practice import adapt

    def new_game(size, k):
        match = MyMatch(size, k)
        return adapt(size, move=match.take_turn, cell=match.symbol_at, won=match.champion)

`help(adapt)` has the rest, such as undo, and players called 1 and 2.
If a later stage asks for another method, set it on the object that `adapt` returns.
"""


def new_game(size: int, k: int) -> object:
    raise NotImplementedError
