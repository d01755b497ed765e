"""Tic-Tac-Toe, designed for an interview. These modules need the standard library only.

The model answer, to read in one sitting:  board, win, strategies, game
What the lessons set beside it:            naive, proof, search, shared_game
Small helpers that lessons import:         drawable, notation, reads

docs/contributing.md describes the folders.
"""

from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.game import Game, GameStatus, MoveResult, Player
from lldtictactoe.search import MinimaxStrategy
from lldtictactoe.shared_game import SharedGame
from lldtictactoe.strategies import (
    BlockingStrategy,
    FirstFreeStrategy,
    MoveStrategy,
    RandomStrategy,
)
from lldtictactoe.win import (
    CounterWinChecker,
    FullLineWinChecker,
    FullScanWinChecker,
    LineScanWinChecker,
    WinChecker,
    choose_win_checker,
)

__all__ = [
    "BlockingStrategy",
    "Board",
    "CounterWinChecker",
    "FirstFreeStrategy",
    "FullLineWinChecker",
    "FullScanWinChecker",
    "Game",
    "GameStatus",
    "LineScanWinChecker",
    "Mark",
    "MinimaxStrategy",
    "Move",
    "MoveResult",
    "MoveStrategy",
    "Player",
    "RandomStrategy",
    "SharedGame",
    "WinChecker",
    "choose_win_checker",
]
