from copy import deepcopy
from itertools import cycle
from types import SimpleNamespace

from lldtictactoe import Board, Mark, MoveResult


def new_game(size, win_checker, strategy):
    """Closures in place of a class."""
    board, turns = Board(size), cycle([Mark.X, Mark.O])

    def play(row, col):
        if game.winner or board.is_full():
            return MoveResult.GAME_OVER
        try:
            if board[row, col]:
                return MoveResult.OCCUPIED
        except IndexError:
            return MoveResult.OUT_OF_BOUNDS
        mark = next(turns)
        board.place(mark, row, col)
        if win_checker.placed(board=board, mark=mark, row=row, col=col):
            game.winner = mark
            return MoveResult.WIN
        return MoveResult.DRAW if board.is_full() else MoveResult.OK

    game = SimpleNamespace(
        play=play,
        play_computer_turn=lambda: play(*strategy.choose(deepcopy(board), me=Mark.O)),
        mark_at=lambda row, col: board[row, col],
        winner=None,
    )
    return game
