from collections.abc import Iterator
from typing import Protocol

from lldtictactoe import Game, GameStatus, Mark, MoveResult


class Listener(Protocol):
    def game_ended(self, winner: Mark | None) -> None: ...

    def game_reopened(self, winner: Mark | None) -> None: ...


class WatchedGame:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def play(self, row: int, col: int) -> MoveResult:
        result = self._game.play(row, col)
        if result in (MoveResult.WIN, MoveResult.DRAW):
            for listener in self._audience():
                listener.game_ended(self._game.winner)
        return result

    def undo(self) -> None:
        was_over, winner = self._game.status != GameStatus.IN_PROGRESS, self._game.winner
        self._game.undo()
        if was_over:
            for listener in self._audience():
                listener.game_reopened(winner)

    def _audience(self) -> Iterator[Listener]:
        """Yield each listener, unless it has left by the time its turn comes."""
        for listener in self._listeners.copy():  # The list may change while we loop.
            if listener in self._listeners:
                yield listener
