"""Tic-Tac-Toe, designed for an interview. The model needs the standard library only."""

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
