"""One game for two callers at once, such as two phones talking to a server."""

from enum import StrEnum
from threading import Lock
from typing import NamedTuple

from lldtictactoe.board import Board, Mark
from lldtictactoe.game import Game, GameStatus, MoveResult


class Rejection(StrEnum):
    """Why a request never reached the game."""

    STALE = "STALE"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    NOT_YOUR_MOVE = "NOT_YOUR_MOVE"

    @property
    def accepted(self) -> bool:
        return False


class Snapshot(NamedTuple):
    version: int
    board: Board
    to_move: Mark
    status: GameStatus
    winner: Mark | None


class SharedGame:
    """Each request names its seat and the version that its sender last saw."""

    def __init__(self, game: Game | None = None) -> None:
        self._game = game or Game()  # From here on, nobody else may use it.
        self._lock = Lock()
        self._version = 0  # Rises with every change, an undo included.

    def play(self, seat: Mark, row: int, col: int, version: int) -> MoveResult | Rejection:
        with self._lock:
            if version != self._version:
                return Rejection.STALE
            if self._game.status != GameStatus.IN_PROGRESS:
                return MoveResult.GAME_OVER
            if Mark(seat) != self._game.to_move:
                return Rejection.NOT_YOUR_TURN
            result = self._game.play(row, col)
            if result.accepted:
                self._version += 1
            return result

    def undo(self, seat: Mark, version: int) -> MoveResult | Rejection:
        """Take back the last move, if this seat made it."""
        with self._lock:
            if version != self._version:
                return Rejection.STALE
            if Mark(seat) == self._game.to_move or self._game.undo() is None:
                return Rejection.NOT_YOUR_MOVE
            self._version += 1
            return MoveResult.OK

    def snapshot(self) -> Snapshot:
        with self._lock:
            game = self._game
            return Snapshot(self._version, game.board, game.to_move, game.status, game.winner)
