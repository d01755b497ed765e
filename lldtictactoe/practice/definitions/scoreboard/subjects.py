"""One right subject of the Observer pattern, and others that each differ by one mistake."""

from contextlib import suppress
from typing import Any

from lldtictactoe.game import Game, GameStatus, MoveResult


class RightSubject:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.listeners: list[Any] = []

    def subscribe(self, listener: object) -> None:
        self.listeners.append(listener)

    def unsubscribe(self, listener: object) -> None:
        with suppress(ValueError):
            self.listeners.remove(listener)

    def play(self, row: int, col: int) -> MoveResult:
        result = self.game.play(row, col)
        if self.is_an_ending(result):
            self.tell("game_ended", self.game.winner)
        return result

    def undo(self) -> None:
        reopens, winner = self.undo_reopens(), self.game.winner
        self.game.undo()
        if reopens:
            self.tell("game_reopened", winner)

    def is_an_ending(self, result: MoveResult) -> bool:
        return result in (MoveResult.WIN, MoveResult.DRAW)

    def undo_reopens(self) -> bool:
        return self.game.status != GameStatus.IN_PROGRESS

    def tell(self, event: str, winner: object) -> None:
        for listener in self.to_tell(event):
            getattr(listener, event)(winner)

    def to_tell(self, event: str) -> Any:
        return (each for each in self.listeners.copy() if each in self.listeners)


class LiveListAtTheEnd(RightSubject):
    careless_at = "game_ended"

    def to_tell(self, event: str) -> Any:
        return self.listeners if event == self.careless_at else super().to_tell(event)


class LiveListAtUndo(LiveListAtTheEnd):
    careless_at = "game_reopened"


class PlainCopyAtTheEnd(RightSubject):
    careless_at = "game_ended"

    def to_tell(self, event: str) -> Any:
        return self.listeners.copy() if event == self.careless_at else super().to_tell(event)


class PlainCopyAtUndo(PlainCopyAtTheEnd):
    careless_at = "game_reopened"


class RemovesTheLast(RightSubject):
    def unsubscribe(self, listener: object) -> None:
        del self.listeners[-1:]


class TellsAgain(RightSubject):
    def is_an_ending(self, result: MoveResult) -> bool:
        return self.game.status != GameStatus.IN_PROGRESS


class DrawEndsNothing(RightSubject):
    def is_an_ending(self, result: MoveResult) -> bool:
        return result == MoveResult.WIN


class DrawReopensNothing(RightSubject):
    def undo_reopens(self) -> bool:
        return self.game.winner is not None


class TellsEveryUndo(RightSubject):
    def undo_reopens(self) -> bool:
        return bool(self.game.moves)


class TellsAnIdleUndoToo(RightSubject):
    def undo_reopens(self) -> bool:
        return True


class ReadsWinnerLate(RightSubject):
    def tell(self, event: str, winner: object) -> None:
        super().tell(event, self.game.winner)


class TellsBeforeUndo(RightSubject):
    def undo(self) -> None:
        if self.undo_reopens():
            self.tell("game_reopened", self.game.winner)
        self.game.undo()


FAULTY_SUBJECTS: dict[str, list[type]] = {
    "skips-a-listener": [LiveListAtTheEnd, LiveListAtUndo],
    "told-after-leaving": [PlainCopyAtTheEnd, PlainCopyAtUndo],
    "removes-the-last": [RemovesTheLast],
    "ending-told-again": [TellsAgain],
    "draw-not-told": [DrawEndsNothing, DrawReopensNothing],
    "every-undo-told": [TellsEveryUndo, TellsAnIdleUndoToo],
    "winner-read-too-late": [ReadsWinnerLate],
    "told-too-early": [TellsBeforeUndo],
}
