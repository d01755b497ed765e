from threading import Lock

from lldtictactoe import Game, Mark


class MySharedGame:
    def __init__(self, game: Game) -> None:
        self._game, self._lock = game, Lock()
        self.version = 0

    def play(self, seat: Mark, row: int, col: int, version: int) -> str:
        with self._lock:
            if version != self.version:
                return "STALE"
            if seat != self._game.to_move:
                return "NOT_YOUR_TURN"
            result = self._game.play(row, col)
            if result.accepted:
                self.version += 1
            return result

    def undo(self) -> None:
        with self._lock:
            if self._game.undo() is not None:
                self.version += 1
